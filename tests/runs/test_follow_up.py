import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.runs.status import RunState, TaskState, run_status
from tests.support.core import configure
from tests.support.model_server import Call, Say
from tests.support.script import draft, finish, first_task, second_task

pytestmark = pytest.mark.anyio


async def finished(core, **choices):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    await tab.approve(*first_task(), *second_task(), **choices)
    return tab


def edit(old, new):
    return Call("edit_file", path="greet.py", old=old, new=new)


@pytest.mark.long
async def test_a_follow_up_is_checked_and_committed_and_can_be_undone(core, model, project):
    tab = await finished(core)
    project.write("README.md", project.read("README.md") + "\nMine.\n")
    breaks = edit("upper", "lower"), finish(0, message="Greet with Hi"), Say("Changed.")
    mends = edit("lower", "upper"), edit("Hello", "Hi"), Say("Mended.")
    await tab.say("/follow-up say Hi", *breaks, *mends)
    assert model.heard("sh check.sh\nquiet")
    assert (project.subjects()[-1], project.files_of()) == ("Greet with Hi", {"greet.py"})
    assert project.git("status", "--short") == " M README.md\n"
    status = run_status(tab.state, tab.state.run)
    assert (status.state, status.tasks[-1].title, status.tasks[-1].state) == (
        RunState.FINISHED,
        "Follow-up",
        TaskState.DONE,
    )

    await tab.say("/follow-up why Hi?", Say("You asked for it."))
    assert (len(tab.events(e.RunFinished)), tab.state.run.finished, len(project.subjects())) == (2, True, 4)

    await tab.do(c.UndoTask, status.tasks[-1].key)
    assert ('"Hello "' in project.read("greet.py"), tab.state.run.finished) == (True, True)


@pytest.mark.long
async def test_on_a_branch_of_its_own_every_message_is_a_follow_up_and_merge_brings_it(core, project):
    tab = await finished(core, worktree=True)
    await tab.say("say Hi", edit("Hello", "Hi"), finish(0, message="Greet with Hi"), Say("Changed."))
    assert "Hello" in project.read("greet.py")
    await tab.do(c.LeaveWorktree, "merge")
    assert (project.subjects()[-1], '"Hi " + name.upper()' in project.read("greet.py")) == ("Greet with Hi", True)


@pytest.mark.long
async def test_a_follow_up_that_cannot_start_goes_back_with_the_cause(core, project):
    tab = await core.open(Mode.AUTO)
    await tab.say("/follow-up more")
    assert "session's run" in tab.signals(s.Returned)[-1].reason
    tab = await finished(core)
    project.git("switch", "-qc", "other", "HEAD~2")
    project.write(tab.state.run.path, tab.state.run.text)
    await tab.say("/follow-up more")
    assert "The run's work is on main, and other does not have it" in tab.signals(s.Returned)[-1].reason
    assert tab.state.run.finished


@pytest.mark.long
async def test_a_follow_up_of_a_run_with_no_commits_is_checked_too(core, model, project):
    configure(plan={"commit": False})
    tab = await finished(core)
    mends = edit("lower", "upper"), edit("Hello", "Hi"), Say("Mended.")
    await tab.say("/follow-up say Hi", edit("upper", "lower"), Say("Changed."), *mends)
    assert model.heard("sh check.sh\nquiet")
    assert [task.files for task in tab.state.run.follow_ups.values()] == [("greet.py",)]
    assert (tab.state.run.finished, project.subjects()) == (True, ["Begin"])
