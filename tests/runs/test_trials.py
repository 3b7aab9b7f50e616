from pathlib import PurePath

import pytest

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.runs.trials import try_checks
from ctor_desktop.system.processes import Finished

pytestmark = pytest.mark.anyio

RESULTS = {
    "pass": Finished(0, b"fine\n"),
    "also": Finished(0, b""),
    "fail": Finished(1, b"a line\n" * 9000 + b"a" * 99 + b"end"),
    "slow": Finished(None, b""),
    "refused": "A rule denies it.",
}


def plan_of(*tasks):
    return read_plan("".join(f"## Task {n}\n\n{steps}\n\n" for n, steps in enumerate(tasks, 1)), PurePath("p.md"))


def step(command, box=" ", label="Verify"):
    return f"- [{box}] Work. {label}: `{command}`\n"


async def tried(plan, known=(), results=RESULTS):
    async def run(command):
        return results[command]

    return [each async for each in try_checks(plan, "now", {each.command: each for each in known}, run)]


async def test_each_open_command_is_tried_once():
    got = await tried(plan_of(step("also", "x") + step("pass") + step("fail"), step("slow") + step("refused") * 2))
    assert [(each.command, each.prospect, each.output[-20:]) for each in got] == [
        ("pass", "already passes", "fine"),
        ("fail", "fails now", "a" * 17 + "end"),
        ("slow", "not tried", "It ran out of time."),
        ("refused", "not tried", "A rule denies it."),
    ]


async def test_trials_go_on_from_those_known():
    plan = plan_of(step("pass") + step("also"), step("fail"))
    first, *rest = await tried(plan)
    assert (first.hollow, rest[0].hollow) == ((), (plan.tasks[0].key,))
    assert await tried(plan, [first]) == rest


@pytest.mark.parametrize(
    ("tasks", "hollow"),
    [
        ([step("pass")], [0]),
        ([step("pass"), "- [ ] Document it."], [0]),
        ([step("fail"), step("pass")], []),
        ([step("fail"), step("pass"), "- [ ] Document it."], []),
        ([step("fail"), step("pass"), step("pass")], [1]),
        ([step("pass", label="Verify fails") + step("pass"), step("also")], []),
        ([step("pass", "x") + step("pass"), step("also")], []),
        ([step("pass") + step("refused"), step("also")], []),
    ],
)
async def test_which_tasks_prove_nothing(tasks, hollow):
    plan = plan_of(*tasks)
    assert (await tried(plan))[-1].hollow == tuple(plan.tasks[index].key for index in hollow)


@pytest.mark.parametrize(
    ("work", "output", "prospect"),
    [
        ("Add a `lint` script to `package.json`.", 'npm error Missing script: "lint"', "fails now"),
        ("Add a `build` script.", 'npm error Missing script: "lint"', "cannot run"),
        ("Run `npm install`.", "sh: 1: jest: not found", "fails now"),
        ("Run `npm install left-pad`.", "sh: 1: jest: not found", "cannot run"),
        ("安装ruff。", "bash: line 1: ruff: command not found", "fails now"),
        ("Add a test, and run ruff.", "bash: line 1: ruff: command not found", "cannot run"),
        ("Compile it.", "bash: line 1: ./build/app: No such file or directory", "fails now"),
        ("Create `web/index.js`.", "bash: line 1: cd: web: No such file or directory", "fails now"),
        ("Create `shout/__main__.py`.", "python3: No module named shout", "fails now"),
        ("Run `npm install`.", "bash: -c: line 1: syntax error near `)'", "cannot run"),
    ],
)
async def test_only_earlier_work_excuses_what_is_missing(work, output, prospect):
    results = {"it": Finished(1, output.encode())}
    assert (await tried(plan_of(f"- [ ] {work}", step("it")), results=results))[0].prospect == prospect
    assert (await tried(plan_of(step("it"), f"- [ ] {work}"), results=results))[0].prospect == "cannot run"
