"""The app's bookkeeping costs the model as few requests and words as it can."""

from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol import events as e
from tests.runs.test_execution import running
from tests.support.core import configure
from tests.support.model_server import Call, Calls, Say, transcript
from tests.support.script import PATH, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


def opening(model):
    return "\n".join(text for kind, _, text in transcript(model.requests[0]) if kind == "user")


async def test_a_whole_plan_can_be_carried_out_in_one_reply(core, project, model):
    tab = await running(core, Calls(*first_task(), *second_task()[:2]))
    assert (ticks(project), tab.state.run.finished, len(model.requests)) == (3, True, 2)


async def test_a_step_is_not_finished_after_its_edit_failed(core, project):
    miss, other = Call("edit_file", path="greet.py", old="absent", new="x"), Call("list_dir")
    calls = miss, other, finish(1), Call("write_file", path="later", content="")
    tab = await running(core, Calls(*calls), text="- [ ] Edit.\n- [ ] Add.\n")
    assert [tab.result(call).dropped for call in calls] == [False, False, True, True]
    assert not tab.events(e.StepSettled)


async def test_only_a_call_asks_the_person(core, project):
    question = Call("ask_user", questions=[{"question": "Loudly?"}])
    tab = await running(core, Say("Loudly?"), question)
    assert (len(tab.events(e.ReminderSent)), tab.request.items[0].text) == (1, "Loudly?")


async def test_the_model_hears_which_files_a_hook_changed(core, project, model):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\ngrep -q x README.md || echo x >> README.md; git add -u\n").chmod(
        0o755
    )
    await running(core, Call("write_file", path="a", content=""), finish(1), text="- [ ] Add.\n")
    assert model.heard("hooks changed these files for the commit: README.md.")


@pytest.mark.parametrize(
    ("old", "new", "told"), [("Say so", "Mention it", False), ("- [ ] Shout", "- [ ] Think.\n- [ ] Shout", True)]
)
async def test_new_numbers_are_mentioned_only_if_there_are_any(core, old, new, told):
    tab = await running(core, Call("edit_file", path=PATH, old=old, new=new), call := finish(9))
    await tab.approve()
    assert ("new numbers" in tab.result(call).output) is told


async def test_a_plan_with_no_steps_is_reviewed_when_it_is_sent_again(core, project):
    tab = await core.open()
    await tab.say("/plan shout", *draft("# Shout\n\nUse capitals.\n"), Call("exit_plan_mode", path=PATH))
    assert (len(tab.events(e.FindingsReturned)), "no steps" in tab.request.remark) == (1, True)
    await tab.approve(first_task()[2], Say("It shouts."))
    assert ("upper" in project.read("greet.py"), project.subjects()) == (True, ["Begin"])
    (finished,) = tab.events(e.RunFinished)
    assert (finished.complete, "no steps" in finished.report) == (True, True)


async def test_grep_gives_the_lines_around_a_match(core):
    found = await (await core.open()).call("grep", pattern="Says", context=2)
    assert found.output == "README.md:1-# greet\nREADME.md:2-\nREADME.md:3:Says hello."


def test_a_long_step_is_cut_after_a_word():
    (step,) = parse_plan(f"- [ ] {'wordy ' * 60}\n", Path("plan.md")).steps
    assert step.text.endswith(" wordy…")


async def test_a_session_opens_with_the_projects_facts(core, project, model):
    project.write("src/a\nb", "")
    project.write("pyproject.toml", "[tool.pytest.ini_options]\n")
    project.write("package.json", '{"scripts": {"test": "echo \\"Error: no test specified\\""}}')
    project.write("uv.lock", "")
    project.commit("Add the settings")
    project.write("my\nnotes", "")
    await (await core.open()).say("Hello")
    assert opening(model).splitlines()[-5:] == [
        'Files: src/ README.md greet.py "my\\nnotes" package.json pyproject.toml uv.lock',
        'Git: main; last commit "Add the settings"; uncommitted: "my\\nnotes"',
        "Tests: `uv run pytest`",
        "",
        "Hello",
    ]
    assert "load_skill" not in str(model.requests[0]["tools"])


async def test_the_facts_of_a_large_project_stay_short(core, project, model):
    for number in range(300):
        project.write(f"{number}-{'名' * 20}", "")
    await (await core.open(Mode.DEFAULT)).say("Hello")
    assert len(opening(model).encode()) < 900


async def test_the_facts_keep_to_the_persons_rules(core, project, model):
    project.write("Makefile", "test:\n")
    configure(permissions={"deny": ["git_status", "list_dir", "read_file(Makefile)"]})
    await (await core.open()).say("Hello")
    assert "The project" not in opening(model)
