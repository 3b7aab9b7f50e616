import re

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support.core import configure, until
from tests.support.model_server import Call, Hang, Say
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks

pytestmark = pytest.mark.anyio


async def running(core, *replies, text=PLAN, mode=Mode.AUTO):
    core.project.write(PATH, text)
    tab = await core.open(mode)
    await tab.say(f"/plan execute {PATH}", *replies)
    return tab


async def test_a_plan_runs_to_its_report(core, project):
    extra = Call("shell", command="echo x > extra.txt")
    late = Call("write_file", path="late.txt", content="x")
    tab = await running(core, *first_task(), extra, *second_task()[:2], late)
    assert project.subjects() == ["Begin", "Add shouting", "Document it", "Follow up on: Shout the greeting"]
    assert project.files_of("HEAD~2") == {"check.sh", "greet.py", PATH}
    assert project.files_of("HEAD~") == {"README.md", "extra.txt", PATH}
    assert (project.files_of(), project.git("status", "--short")) == ({"late.txt"}, "")
    trailers = project.git("log", "-1", "--format=%(trailers)", "HEAD~")
    assert trailers.strip() == f"Plan: {PATH}\nPlan-Task: Task 2: Document it"
    (evidence,) = tab.events(e.StepSettled)[0].evidence
    assert (evidence.command, evidence.status, evidence.output.strip()) == ("sh check.sh", 1, "quiet")
    report = tab.events(e.RunFinished)[0].report
    assert report.startswith("3 of 3 steps done, 3 of them verified.")
    assert re.findall(r"`(.+)` changed, and the plan does not name it", report) == ["extra.txt", "late.txt"]


@pytest.mark.parametrize(
    ("check", "ticked"),
    [
        ("Verify: `false | cat`", 0),
        ("Verify: `false; true`", 0),
        ("Verify: `true`\n  Verify: `false`", 0),
        ("Verify fails: `no-such-program | grep x`", 0),
        ("Verify fails: `python3 -m no_such_runner`", 0),
        ("Verify fails: `echo 'unclosed`", 0),
        ("Verify fails: `python3 -c 'import not_written_yet'` with `No module named`", 1),
    ],
)
async def test_only_the_expected_result_ticks(core, project, check, ticked):
    await running(core, finish(1), Say("So?"), text=f"- [ ] Step.\n  {check}\n")
    assert ticks(project) == ticked


async def test_every_check_of_a_step_is_kept(core):
    tab = await running(core, finish(1), text="- [ ] Step.\n  Verify: `echo a`\n  Verify: `echo b`\n")
    assert [each.output for each in tab.events(e.StepSettled)[0].evidence] == ["a\n", "b\n"]


@pytest.mark.slow
async def test_steps_without_a_check_are_told_apart(core):
    work = finish(1), finish(2, verify="false"), Call("shell", command="touch b"), finish(2, verify="test -e b")
    tab = await running(core, *work, text="- [ ] A\n- [ ] B\n")
    first, second = tab.events(e.StepSettled)
    assert (first.basis, second.basis, second.evidence[0].agents_choice) == ("unverified", "verified", True)
    assert "**Unverified**\n\n- Step 1: A" in tab.events(e.RunFinished)[0].report


@pytest.mark.slow
async def test_parents_commit_steps_and_optional_steps_need_no_call(core, project):
    text = "- [ ] 1. Build\n  - [ ] Make it\n  - [ ]* Test it\n- [ ] 2. Ship\n  - [ ] Pack it\n  - [ ] Commit\n"
    make, pack = (Call("write_file", path=name, content="x") for name in ("made", "packed"))
    tab = await running(core, early := finish(1), make, finish(2), pack, finish(5), text=text)
    assert tab.result(early).outcome == "refused"
    assert project.read(PATH) == text.replace("[ ] ", "[x] ")
    assert project.subjects() == ["Begin", "Build", "Ship"]
    assert tab.state.run.finished


async def test_a_sandboxed_command_cannot_tick(core, project):
    await running(core, Call("shell", command=f"sed -i 's/\\[ \\]/[x]/' {PATH}; echo '- [x] a' > {PATH}"), Say("So?"))
    assert project.read(PATH) == PLAN


@pytest.mark.slow
async def test_a_tick_from_outside_counts_as_unverified_and_closes_its_task(core, project):
    tab = await running(core, *first_task()[:3], Say("Is it right?"))
    project.write(PATH, PLAN.replace("[ ]", "[x]", 2))
    assert await until(lambda: tab.state.run.progress.done == 2)
    await tab.say("yes", *second_task())
    assert project.files_of("HEAD~") == {"check.sh", "greet.py", PATH}
    assert "**Unverified**\n\n- Step 2" in tab.events(e.RunFinished)[0].report


@pytest.mark.slow
async def test_one_reminder_for_each_stretch_of_progress(core, model):
    tab = await running(core, Say("Read it."), *first_task(), Say("Tired."), Say("Still tired."))
    assert len(tab.events(e.ReminderSent)) == 2
    assert tab.state.paused
    model.play(*second_task())
    await tab.do(c.Resume)
    await tab.rest()
    assert tab.state.run.finished


@pytest.mark.parametrize(("remedy", "ticked", "reported"), [("skip", 2, "Skipped"), ("done", 3, "Unverified")])
@pytest.mark.slow
async def test_three_like_failures_pause_the_run(core, project, remedy, ticked, reported):
    tab = await running(core, *first_task(), finish(3), finish(3), finish(3))
    assert tab.request.title == "Step 3 keeps failing"
    tab = await core.restart(tab)
    await tab.answer(r.Unblock(remedy))
    assert ticks(project) == ticked
    assert f"**{reported}**\n\n- Step 3" in tab.events(e.RunFinished)[0].report


@pytest.mark.slow
async def test_a_blocked_step_waits_for_advice(core, model):
    tab = await running(core, finish(1, blocked="The key is missing."))
    assert "The key is missing." in tab.request.detail
    await tab.say("it is under the mat", *first_task(), *second_task())
    assert model.heard("it is under the mat")
    assert tab.state.run.finished


@pytest.mark.slow
async def test_a_hooks_refusal_opens_the_step_again(core, project):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\ntest -e licence || { echo add a licence; exit 1; }\n").chmod(
        0o755
    )
    tab = await running(core, *(calls := first_task()), Say("What now?"))
    assert "add a licence" in tab.result(calls[-1]).output
    assert (ticks(project), project.subjects()) == (1, ["Begin"])
    await tab.say("add it", Call("write_file", path="licence", content="x"), finish(2), Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", "licence", PATH}


@pytest.mark.slow
async def test_without_an_identity_the_run_pauses_until_there_is_one(core, project):
    project.git("config", "user.useConfigOnly", "true")
    project.git("config", "--unset", "user.email")
    text = "# T\n- [ ] A\n- [ ] Commit\n"
    tab = await running(core, Call("write_file", path="a", content="x"), finish(1), text=text)
    assert "user.email" in tab.request.detail
    assert (project.read(PATH), project.has("a")) == (text, False)
    project.git("config", "user.email", "test@example.invalid")
    await tab.do(c.Resume)
    await tab.rest()
    assert (ticks(project), project.files_of(), tab.state.run.finished) == (2, {"a", PATH}, True)


async def test_commits_can_be_switched_off(core, project):
    configure(plan={"commit": False})
    tab = await running(core, *first_task(), *second_task())
    assert (project.subjects(), ticks(project), tab.state.run.finished) == (["Begin"], 3, True)


@pytest.mark.parametrize("checkout", ["copy", "in-place"])
@pytest.mark.slow
async def test_what_the_person_edits_between_turns_is_not_committed(core, project, checkout):
    configure(plan={"checkout": checkout})
    tab = await running(core, *first_task()[:3], Say("Ready?"))
    project.write("README.md", "mine\n")
    project.write("greet.py", "# mine\n\n\n" + project.read("greet.py"))
    await tab.say("yes", Call("write_file", path="made", content=""), finish(2), Say("More?"))
    assert project.files_of() == {"check.sh", "greet.py", "made", PATH}
    assert "mine" not in project.git("show", "HEAD")
    assert project.git("status", "--short") == " M README.md\n M greet.py\n"


@pytest.mark.slow
async def test_the_first_request_of_an_executed_plan_offers_the_modes(core):
    tab = await running(core, *first_task(), *second_task(), mode=Mode.DEFAULT)
    assert tab.request.modes == (Mode.AUTO,)
    await tab.answer(r.Allow(mode=Mode.AUTO))
    assert tab.state.run.finished


async def test_a_second_plan_in_place_waits_for_the_working_tree(core, model, project):
    configure(plan={"checkout": "in-place"})
    project.write(PATH, PLAN)
    project.write("plan/other.md", "# Other\n- [ ] Step\n")
    first, second = await core.open(Mode.AUTO), await core.open(Mode.AUTO)
    model.play(hang := Hang(), finish(1))
    await first.do(c.Send, f"/plan execute {PATH}")
    await until(hang.reached.is_set)
    await second.do(c.Send, "/plan execute plan/other.md")
    assert "Shout the greeting" in (await until(lambda: second.events(e.UserNotice)))[0].text
    assert len(model.requests) == 1
    await first.do(c.Stop)
    await second.rest()
    assert second.state.run.finished


@pytest.mark.parametrize("text", ["# Notes\n", "- [x] Done\n"])
async def test_a_plan_with_nothing_to_do_starts_no_run(core, model, text):
    tab = await running(core, text=text)
    assert tab.state.run is None
    assert model.heard("Offer to add steps")


@pytest.mark.parametrize("path", ["", "plan/none.md", "greet.py", "../outside.md", "plan"])
async def test_a_path_that_is_no_plan_starts_no_turn(core, model, project, path):
    project.write("../outside.md", PLAN)
    tab = await core.open(Mode.PLAN)
    await tab.say(f"/plan execute {path}")
    assert tab.signals(s.Returned)
    assert (tab.state.mode, model.requests) == (Mode.PLAN, [])


@pytest.mark.slow
async def test_planning_again_keeps_the_runs_uncommitted_work(core, project):
    tab = await running(core, *first_task()[:3], Say("Ready?"))
    await tab.say("/plan drop the docs", *draft(project.read(PATH).partition("## Task 2")[0]))
    await tab.approve(finish(2))
    assert project.files_of() == {"check.sh", "greet.py", PATH}
    assert tab.events(e.RunFinished)[0].report.startswith("2 of 2 steps done, 2 of them verified.")


@pytest.mark.slow
async def test_without_its_file_the_run_waits_and_the_session_goes_on(core, project):
    tab = await running(core, Say("Ready?"))
    (project.root / PATH).unlink()
    await tab.say("hello")
    assert (tab.state.last_turn.ending, PATH in tab.events(e.UserNotice)[0].text) == ("finished", True)
    project.write(PATH, PLAN)
    await tab.say("it is back", *first_task(), *second_task())
    assert tab.state.run.finished


async def test_a_check_in_prose_is_named_and_left_to_the_agent(core, model):
    tab = await running(core, finish(1), text="- [ ] Step.\n  Verify: the page loads\n")
    assert "the page loads" in tab.events(e.UserNotice)[0].text
    assert model.heard("cannot run these checks")
    assert tab.events(e.StepSettled)[0].basis == "unverified"
