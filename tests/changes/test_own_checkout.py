import shutil

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol.requests import FilesChosen
from ctor_desktop.system.paths import checkouts_folder
from tests.changes.driving import changed_lines, changes, commit, edit, notice, revert
from tests.support.model_server import Call, Say
from tests.support.project import GREET
from tests.support.script import PATH, draft, first_task, second_task

pytestmark = pytest.mark.anyio


async def apart(core, *replies):
    tab = await core.open(Mode.AUTO)
    await tab.do(g.NewBranch, "", True)
    await tab.say("first", *(replies or [edit("Hello", "Hi")]), Say("Done."))
    return tab


@pytest.mark.long
async def test_a_session_works_apart_until_its_commits_are_merged(core, project):
    script = "#!/bin/sh\ngrep -q tidy greet.py || echo '# tidy' >> greet.py; git add greet.py\n"
    project.write(".git/hooks/pre-commit", script).chmod(0o755)
    project.write("README.md", "mine\n")
    tab = await apart(core)
    tab = await core.restart(tab)
    await tab.say("second", Call("shell", command="echo made > made.txt"), Say("Done."))
    assert (project.read("greet.py"), project.has("made.txt")) == (GREET, False)
    assert await changed_lines(tab, "turn") == {"made.txt": ["+made"]}
    assert (await commit(tab, "Say Hi", "greet.py")).error == ""
    assert list(await changes(tab, "uncommitted")) == ["made.txt"]
    assert list(await changes(tab, "session")) == ["greet.py", "made.txt"]

    await tab.do(c.LeaveWorktree, "merge")
    assert "uncommitted changes in made.txt" in notice(tab)
    await revert(tab, "branch", "made.txt")
    await tab.do(c.LeaveWorktree, "merge")
    assert tab.events(e.WorktreeLeft) == [e.WorktreeLeft("merge", "ctor/session", "main")]
    assert project.read("greet.py") == GREET.replace("Hello", "Hi") + "# tidy\n"
    assert (project.subjects(), project.git("status", "--short")) == (["Begin", "Say Hi"], " M README.md\n")


@pytest.mark.long
async def test_a_plan_sees_the_sessions_work_and_its_run_goes_on_from_it(core, project):
    tab = await apart(core)
    await tab.say("/plan shout", read := Call("read_file", path="greet.py"), *draft())
    assert ('"Hi "' in read.result, project.has(PATH)) == (True, True)
    await tab.approve(*first_task(), *second_task())
    assert (project.read("greet.py"), tab.state.run.finished) == (GREET, True)
    await tab.do(c.LeaveWorktree, "merge")
    assert ('"Hi " + name.upper()' in project.read("greet.py"), project.git("status", "--short")) == (True, "")


@pytest.mark.long
async def test_rewind_and_a_lost_checkout_go_back_to_the_work_at_a_message(core, project):
    tab = await apart(core)
    await tab.say("second", edit("Hi", "Yo"), Say("Done."))
    await tab.do(c.Rewind, next(each.number for each in tab.records if each.event == e.UserMessage("second")))
    assert '"Hi "' in (await changed_lines(tab, "uncommitted"))["greet.py"][1]
    assert '"Hi "' in (await tab.call("read_file", path="greet.py")).output
    shutil.rmtree(checkouts_folder() / tab.state.own_work.slot)
    assert '"Hi "' in (await tab.call("read_file", path="greet.py")).output
    await tab.do(c.LeaveWorktree, "discard")
    assert ('"Hi "' in project.git("show", "refs/discarded/ctor/session:greet.py"), project.read("greet.py")) == (
        True,
        GREET,
    )


@pytest.mark.long
async def test_a_conflict_changes_nothing_and_an_ignored_file_is_offered(core, project):
    project.write(".gitignore", "*.local\n")
    project.commit()
    tab = await apart(core, edit("Hello", "Hi"), Call("write_file", path="app.local", content="port=1\n"))
    await commit(tab, "Say Hi", "greet.py")
    project.write("greet.py", GREET.replace("Hello", "Hey"))
    project.commit("Say Hey")
    await tab.do(c.LeaveWorktree, "merge")
    await tab.rest()
    await tab.answer(FilesChosen(("app.local",)))
    assert "conflicts with your branch in greet.py" in tab.state.last_turn.error
    assert (project.read("app.local"), project.git("status", "--short"), project.subjects()[-1]) == (
        "port=1\n",
        "",
        "Say Hey",
    )
    assert project.git("log", "-1", "--format=%s", "ctor/session") == "Say Hi\n"
