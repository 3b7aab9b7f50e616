"""Making, reusing and working in a run's own checkout, in a large repository."""

import asyncio
import os
import shutil
import subprocess
import time
from contextlib import closing
from statistics import median
from unittest.mock import patch

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.system.paths import checkouts_folder
from tests.benchmarks.app import adopting_orphans, reaped_cpu, scratch
from tests.benchmarks.projects import FILES, large_project
from tests.benchmarks.rows import Figure, Target, ms
from tests.support.core import Core, until
from tests.support.model_server import Call, ModelServer
from tests.support.project import Project
from tests.support.script import PATH, draft, finish

ROUNDS = 5
COMMANDS = 15
LARGE_BYTES = 10_000_000_000
PLAN = "## Task 1: Change\n\n- [ ] Change three files.\n  Verify: `true`\n"


def checkouts():
    """50,000 tracked files and an ignored `node_modules` of 50,000, through the core without its window. Making and
    reusing a checkout are the CPU of all processes, from `/plan execute` until the first request; making is a single
    run. The rest is by the clock, from the journal's times, as medians of five tasks that each change three files,
    or of 15 commands. A commit is from its last check's end until it has landed.
    """
    with (
        scratch() as base,
        closing(ModelServer()) as model,
        adopting_orphans(),
        patch.dict(os.environ, CTOR_BASE_URL=model.url),
    ):
        return asyncio.run(_measure(base, model))


async def _measure(base, model):
    small = await _commands(Core(Project(base / "small"), model))
    project = large_project(base / "project", FILES)
    project.write(".git/info/exclude", "node_modules\ndata\n")
    for number in range(FILES):
        project.write(f"node_modules/package{number // 20}/{number}.js", f"exports.value = {number};\n" * 200)
    plain_copy = _cpu_of("cp", "-a", project.root, base / "copy")
    shutil.rmtree(base / "copy")
    core = Core(project, model)
    making, *reusing = [await _start(core) for _ in range(1 + ROUNDS)]
    tasks = [await _task(core, turn) for turn in range(ROUNDS)]
    plain_commit = median(_plain_commit(project, turn) for turn in range(ROUNDS))
    large = await _commands(core)
    with_large_folder = await _with_large_folder(Core(project, model))
    return [
        Target.ratio("Making a checkout of 100,000 files", making, plain_copy, "`cp -a`", 1.5),
        Target.within("Reusing it", median(reusing), 2),
        Target.within(
            "From Approve to the first call's result, once the review has waited", median(t[0] for t in tasks), 0.5
        ),
        Target.ratio("A command there", large, small, "one in a project of two files", 1.2),
        Target.ratio(
            "Commit and landing there", median(t[1] for t in tasks), plain_commit, "`git add -A && git commit`", 4
        ),
        Figure("Reusing it beside a 10 GB ignored folder, which is lent", ms(with_large_folder)),
    ]


async def _start(core):
    """The CPU that it takes for a run to get its checkout."""
    core.project.write(PATH, PLAN)
    tab = await core.open(Mode.AUTO)
    await tab.say("Hello.")
    before = reaped_cpu()
    await tab.do(c.Send, f"/plan execute {PATH}")
    await until(lambda: tab.events(e.CheckoutOpened))
    cost = reaped_cpu() - before
    await tab.rest()
    await _end(tab)
    return cost


async def _end(tab):
    await tab.do(c.EndRun, False)
    await tab.rest()
    await tab.do(c.Close)


async def _task(core, turn):
    """The times from Approve to the first result, and of the commit with its landing."""
    path, tab = f"plan/task-{turn}.md", await core.open()
    await tab.say("/plan change", *draft(PLAN, path))
    await until(lambda: list(checkouts_folder().glob(f"*/tree/{path}")))
    await asyncio.sleep(1)
    edits = [Call("edit_file", path=name, old="value =", new=f"value ={turn}") for name in _changed_files()]
    await tab.approve(*edits, finish(1))
    await tab.do(c.Close)

    def time_of(kind, place=0):
        return [record.time for record in tab.records if isinstance(record.event, kind)][place]

    assert tab.events(e.TaskClosed)[0].commit
    return time_of(e.CallFinished, 2) - time_of(e.Answered), time_of(e.TaskClosed) - time_of(e.CheckEnded)


async def _commands(core):
    core.project.write(PATH, PLAN)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {PATH}", *(Call("shell", command=f"echo {number}") for number in range(COMMANDS)))
    asked = [each.time for each in tab.records if isinstance(each.event, e.AssistantMessage) and each.event.calls]
    answered = [each.time for each in tab.records if isinstance(each.event, e.CallFinished)]
    await _end(tab)
    await core.runtime.close()
    return median(end - start for start, end in zip(asked, answered, strict=True))


async def _with_large_folder(core):
    (folder := core.project.root / "data").mkdir()
    for number in range(100):
        subprocess.run(["fallocate", "-l", str(LARGE_BYTES // 100), folder / f"{number}.bin"], check=True)
    cost = await _start(core)
    await core.runtime.close()
    assert not list(checkouts_folder().glob("*/tree/data/*"))
    return cost


def _changed_files():
    return [f"part{number}/{number}/{number}.py" for number in range(3)]


def _cpu_of(*command):
    before = reaped_cpu()
    subprocess.run(command, check=True)
    return reaped_cpu() - before


def _plain_commit(project, turn):
    for name in _changed_files():
        project.write(name, f"value = 'plain {turn}'\n")
    began = time.monotonic()
    project.commit()
    return time.monotonic() - began
