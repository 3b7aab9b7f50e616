"""Whose change is whose, and which commit it goes to."""

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from tests.support.core import until
from tests.support.model_server import Call, Hang, Say
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


async def running(core, *replies, path=PATH, text=PLAN):
    core.project.write(path, text)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {path}", *replies)
    return tab


async def test_what_the_person_saves_during_a_slow_command_is_not_committed(core, model, project):
    project.write("make.sh", "touch began; echo x > told; echo wrote told; touch began uv.lock; sleep 1.2\n")
    tab = await running(core, Say("Ready?"), text="- [ ] Build `began`.\n")
    model.play(Call("shell", command="sh make.sh; until [ -e ../go ]; do sleep 0.02; done"), finish(1))
    await tab.do(c.Send, "go")
    await until(lambda: project.has("began"))
    project.write("README.md", "mine")
    project.write("../go", "")
    await tab.rest()
    assert project.files_of() == {"began", "told", "uv.lock", PATH}
    assert "README.md" in tab.events(e.Told)[0].text
    await tab.do(c.UndoTask, next(iter(tab.state.run.tasks)))
    assert (project.read("README.md"), project.has("told")) == ("mine", False)


async def test_a_job_that_the_agent_waits_for_is_its_work(core, model, project):
    job = Call("shell", command="until [ -e ../go ]; do sleep 0.02; done; touch made", background=True)
    tab = await running(core, job, Say("Ready?"), text="- [ ] Build `made`.\n")
    model.play(Call("job", id=1, wait=60), finish(1))
    await tab.do(c.Send, "go")
    await until(lambda: tab.state.begun)
    project.write("../go", "")
    await tab.rest()
    assert project.files_of() == {"made", PATH}


@pytest.mark.parametrize("remedy", ["skip", "done"])
async def test_the_person_can_go_past_a_hook_that_keeps_refusing(core, project, remedy):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\n! git diff --cached | grep -q upper\n").chmod(0o755)
    tab = await running(core, *first_task(), finish(2), finish(2))
    await tab.answer(r.Unblock(remedy), *second_task())
    assert "hook refused" in tab.events(e.TaskClosed)[0].problem
    assert (project.subjects(), tab.state.run.finished) == (["Begin", "Document it"], True)


async def test_the_running_plan_is_guarded_after_another_was_drafted(core, project):
    tab = await running(core, Say("Ready?"), path="docs/tasks.md")
    await tab.say("/plan other", draft()[0])
    await tab.say("/plan exit")
    await tab.call("edit_file", path="docs/tasks.md", old="[ ]", new="[x]", replace_all=True)
    assert ticks(project, "docs/tasks.md") == 0


async def test_a_run_is_taken_up_again_after_another_plan(core, project):
    tab = await running(core, *first_task()[:2], Say("Ready?"))
    project.write("plan/other.md", "- [ ] Step\n")
    await tab.say("/plan execute plan/other.md", finish(1))
    await tab.say(f"/plan execute {PATH}", *first_task()[2:], Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


async def test_resume_leaves_the_plan_mode_that_paused_the_run(core, model):
    tab = await running(core, Say("Ready?"))
    model.play(hang := Hang(), *first_task(), *second_task())
    await tab.do(c.Send, "go")
    await until(hang.reached.is_set)
    await tab.do(c.TogglePlanMode)
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.run.finished


async def test_a_tick_by_hand_counts_though_the_text_changed_with_it(core, project):
    tab = await running(core, *first_task()[:3], Say("Ready?"))
    project.write(PATH, PLAN.replace("[ ]", "[x]", 2).replace("the greeting", "a greeting"))
    await tab.say("go", finish(3))
    await tab.approve(Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


async def test_a_skip_outlasts_a_hooks_refusal_and_the_run_still_pauses(core, project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\ntest -e mended\n").chmod(0o755)
    text = "## Task 1: A\n- [ ] Make it.\n- [ ] Ask for a signature.\n"
    text += "## Task 2: B\n- [ ] Sign.\n- [ ] More.\n## Task 3: C\n- [ ] End.\n"
    tab = await running(core, finish(1), finish(2, blocked="By hand."), text=text)
    await tab.do(c.SetPausing, True)
    mend = Call("write_file", path="mended", content="x")
    await tab.answer(r.Unblock("skip"), mend, again := finish(2), finish(1))
    assert (tab.result(again).outcome, ticks(project), project.subjects()) == ("refused", 1, ["Begin", "A"])
    await tab.say("go", finish(3), finish(4, blocked="By hand."))
    await tab.answer(r.Unblock("skip"), finish(5))
    assert (tab.state.paused, ticks(project), project.subjects()) == (True, 2, ["Begin", "A", "B"])


@pytest.mark.parametrize(("check", "committed"), [("sh run.sh", False), ("sh run.sh --fix", True)])
async def test_a_change_during_a_check_is_the_agents_only_if_the_check_formats(core, project, check, committed):
    project.write("run.sh", "sed -i '1i # meanwhile' long.py\n")
    project.write("long.py", "a\nb\nc\nd\n")
    project.commit()
    edit = Call("edit_file", path="long.py", old="d", new="e")
    await running(core, edit, finish(1), text=f"- [ ] Step\n  Verify: `{check}`\n")
    assert project.git("show", "HEAD:long.py") == "# meanwhile\n" * committed + "a\nb\nc\ne\n"
