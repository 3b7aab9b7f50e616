"""What a task's commit holds, and when it is made."""

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.runs.status import TaskState, run_status
from tests.support.core import configure, until
from tests.support.model_server import Call, Hang, Say
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


async def running(core, *replies, path=PATH, text=PLAN):
    core.project.write(path, text)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {path}", *replies)
    return tab


async def test_what_a_background_job_writes_is_the_tasks_work(core, project):
    job = Call("shell", command="touch made", background=True)
    await running(core, job, Call("job", id=1, wait=60), finish(1), text="- [ ] Build it.\n")
    assert project.files_of() == {"made", PATH}


async def test_a_hook_that_keeps_refusing_holds_the_run_until_the_person_goes_past_it(core, project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\n! git diff --cached | grep -q '^+.*name.upper'\n").chmod(0o755)
    tab = await running(core, *first_task(), finish(2), finish(2))
    assert (tab.request.remedies, ticks(project), project.subjects()) == (("retry", "no-hooks", "end"), 1, ["Begin"])
    await tab.answer(r.Unblock("no-hooks"), *second_task())
    assert (project.subjects(), ticks(project)) == (["Begin", "Add shouting", "Document it"], 3)
    assert tab.events(e.RunFinished)[0].complete


@pytest.mark.slow
async def test_an_agent_that_gives_up_on_a_hook_leaves_the_choice_to_the_person(core, project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\necho no licence; exit 1\n").chmod(0o755)
    tab = await running(core, *first_task(), later := finish(3), Say("I cannot."), Say("I still cannot."))
    assert (tab.result(later).outcome, "no licence" in tab.request.detail) == ("refused", True)
    await tab.answer(r.Unblock("end"))
    assert (project.subjects(), "upper" in project.read("greet.py")) == (["Begin"], True)
    assert not tab.events(e.RunFinished)[0].complete


async def test_the_running_plan_is_guarded_after_another_was_drafted(core, project):
    tab = await running(core, Say("Ready?"), path="docs/tasks.md")
    await tab.say("/plan other", draft()[0])
    await tab.say("/plan exit")
    await tab.call("edit_file", path="docs/tasks.md", old="[ ]", new="[x]", replace_all=True)
    assert ticks(project, "docs/tasks.md") == 0


@pytest.mark.slow
async def test_a_run_is_taken_up_again_after_another_plan(core, project):
    tab = await running(core, *first_task()[:2], Say("Ready?"))
    project.write("plan/other.md", "- [ ] Step\n")
    await tab.say("/plan execute plan/other.md", finish(1))
    await tab.say(f"/plan execute {PATH}", *first_task()[2:], Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


@pytest.mark.slow
async def test_resume_leaves_the_plan_mode_that_paused_the_run(core, model):
    tab = await running(core, Say("Ready?"))
    model.play(hang := Hang(), *first_task(), *second_task())
    await tab.do(c.Send, "go")
    await until(hang.reached.is_set)
    await tab.do(c.TogglePlanMode)
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.run.finished


@pytest.mark.slow
async def test_a_tick_by_hand_counts_though_the_text_changed_with_it(core, project):
    tab = await running(core, *first_task()[:3], Say("Ready?"))
    project.write(PATH, PLAN.replace("[ ]", "[x]", 2).replace("the greeting", "a greeting"))
    await tab.say("go", finish(3))
    await tab.approve(Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", PATH}


@pytest.mark.slow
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


@pytest.mark.slow
async def test_what_a_check_changes_in_a_tracked_file_is_committed_and_checked(core, project):
    check = "grep -q e long.py && sed -i s/a/A/ long.py"
    project.write("long.py", "a\nb\nc\nd\n")
    project.commit()
    edit = Call("edit_file", path="long.py", old="d", new="e")
    tab = await running(core, edit, finish(1), text=f"- [ ] Step\n  Verify: `{check}`\n")
    assert (project.git("show", "HEAD:long.py"), len(tab.events(e.CheckStarted))) == ("A\nb\nc\ne\n", 2)


@pytest.mark.slow
async def test_a_check_that_changes_a_file_every_time_still_ends(core, project):
    await running(core, finish(1), text="- [ ] Step\n  Verify: `echo again >> README.md`\n")
    assert (len(project.subjects()), project.read("README.md").count("again")) == (2, 1)


@pytest.mark.slow
async def test_new_files_of_a_check_are_left_out_until_the_agent_adds_them(core, model, project):
    text = "## Task 1: A\n- [ ] Step\n  Verify: `touch junit.xml golden.txt Cargo.lock`\n## Task 2: B\n- [ ] Keep\n"
    tab = await running(core, finish(1), Call("shell", command="git add golden.txt"), finish(2), text=text)
    assert (project.files_of("HEAD~"), project.files_of()) == ({"Cargo.lock", PATH}, {"golden.txt", PATH})
    assert model.heard("left out of commits: golden.txt, junit.xml")
    assert tab.events(e.RunFinished)[0].report.endswith("left out of the commits**\n\n- `junit.xml`")


@pytest.mark.slow
async def test_a_later_step_cannot_break_an_earlier_check_of_its_task(core, project):
    text = "# T\n- [ ] Make it\n  Verify: `test -e a`\n- [ ] Tidy\n  Verify: `true`\n"
    calls = Call("shell", command="touch a b"), finish(1), Call("shell", command="rm a"), (last := finish(2))
    tab = await running(core, *calls, Say("So?"), text=text)
    assert "step 1's command" in tab.result(last).output
    assert (ticks(project), project.subjects()) == (1, ["Begin"])


@pytest.mark.slow
async def test_a_task_that_was_marked_done_is_committed_as_unverified(core, project):
    tab = await running(core, *first_task()[:2], finish(2), finish(2), finish(2))
    await tab.answer(r.Unblock("done"), *second_task())
    assert "Plan-Verified: no" in project.git("log", "-1", "--format=%b", "HEAD~")
    assert [task.verified for task in tab.events(e.TaskClosed)] == [False, True]


async def test_the_agents_own_commits_are_folded_into_the_tasks(core, project):
    configure(plan={"signoff": True})
    own = Call("shell", command="git switch -qc side && touch a && git add a && git commit -qm Mine && touch b")
    await running(core, own, finish(1, message="feat: add two files\n\nBoth are empty."), text="- [ ] Step\n")
    assert (project.subjects(), project.files_of()) == (["Begin", "feat: add two files"], {"a", "b", PATH})
    assert "Signed-off-by: Test <test@example.invalid>" in project.git("log", "-1", "--format=%(trailers)")
    assert project.git("for-each-ref", "--format=%(refname)") == "refs/heads/main\n"


@pytest.mark.slow
async def test_changes_after_the_last_task_that_fail_its_checks_do_not_land(core, project):
    breaking = Call("edit_file", path="greet.py", old=".upper()", new="")
    tab = await running(core, *first_task(), *second_task()[:2], breaking)
    assert (tab.request.step, tab.state.run.finished, len(project.subjects())) == ("follow-up", False, 3)
    assert "upper" in project.read("greet.py")


@pytest.mark.slow
async def test_a_reworded_heading_keeps_its_evidence_and_its_commit(core, project):
    rename = Call("edit_file", path=PATH, old="Add shouting", new="Be loud")
    tab = await running(core, *first_task(), rename, *second_task()[:2])
    await tab.approve()
    assert "3 of 3 steps done, 3 of them verified" in tab.events(e.RunFinished)[0].report
    first = run_status(tab.state, tab.state.run).tasks[0]
    assert (first.title, first.state, first.can_undo) == ("Task 1: Be loud", TaskState.DONE, True)


@pytest.mark.slow
async def test_the_agent_is_told_of_the_repository_and_that_the_run_is_over(core, model, project):
    project.write(".git/hooks/commit-msg", "#!/bin/sh\n").chmod(0o755)
    project.write("notes.txt", "mine")
    tab = await running(core, *first_task(), *second_task())
    for words in ("Branch: main", "uncommitted files: notes.txt", "hooks: commit-msg", "  - Begin"):
        assert model.heard(words)
    assert (await tab.call("shell", command="cat notes.txt")).output == "mine"
    assert model.heard("its rules no longer hold")
