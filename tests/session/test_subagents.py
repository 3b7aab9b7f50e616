import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support.core import until
from tests.support.model_server import Call, Calls, Hang, Say, failure
from tests.support.script import PATH, draft, finish

pytestmark = pytest.mark.anyio


def spawn(task, kind="general", **more):
    return Call("agent", task=task, kind=kind, **more)


def write(name):
    return Call("write_file", path=name, content="x")


async def test_an_explorer_and_all_below_it_only_read(core, model, project):
    before = project.snapshot()
    model.play(write("a"), Call("shell", command="touch b"), spawn("job-two"), Say("Found it."), when="job-one")
    model.play(write("c"), deep := spawn("job-three"), when="job-two")
    await (await core.open(Mode.BYPASS)).say("go", top := spawn("job-one", "explore"))
    assert top.result == "Found it."
    assert "at most 2 deep" in deep.result
    assert project.snapshot() == before


async def test_an_answer_that_was_cut_off_and_went_on_arrives_whole(core, model):
    model.play(Say("It is in gre", cut_off=True), Say("et.py."), when="job-one")
    await (await core.open()).say("go", top := spawn("job-one", "explore"))
    assert top.result == "It is in greet.py."


async def test_eight_run_at_once_and_stop_ends_them_all(core, model):
    hangs = [Hang() for _ in range(10)]
    model.play(*hangs, when="some-job")
    tab = await core.open()
    model.play(Calls(*[spawn("some-job") for _ in hangs]))
    await tab.do(c.Send, "go")
    await until(lambda: sum(hang.reached.is_set() for hang in hangs) == 8)
    await tab.do(c.Stop)
    assert len(model.requests) == 9
    await tab.say("again")
    assert tab.state.last_turn.ending == "finished"


async def test_a_full_house_of_parents_still_gets_its_children(core, model):
    for number in range(9):
        model.play(spawn("leaf"), Say(f"Answer {number}"), when=f"branch-{number}")
    calls = [spawn(f"branch-{number}") for number in range(9)]
    await (await core.open()).say("go", Calls(*calls))
    assert [call.result for call in calls] == [f"Answer {number}" for number in range(9)]


async def test_a_sub_agent_follows_its_parents_mode(core, model, project):
    model.play(write("a"), when="job-one")
    tab = await core.open()
    await tab.say("go", spawn("job-one", name="scribe"))
    assert tab.request.title == "Create a"
    await tab.do(c.SetMode, Mode.BYPASS)
    await tab.rest()
    assert project.has("a")


async def test_one_that_plans_by_itself_does_so_until_its_parents_mode_changes(core, model, project):
    secret = Call("read_file", path=str(project.write(".env", "A=1")))
    model.play(Call("enter_plan_mode"), write("early"), secret, write("late"), when="job-one")
    tab = await core.open(Mode.ACCEPT_EDITS)
    await tab.say("go", spawn("job-one"))
    assert tab.state.mode is Mode.ACCEPT_EDITS
    await tab.do(c.SetMode, Mode.BYPASS)
    await tab.rest()
    assert (project.has("early"), project.has("late")) == (False, True)


@pytest.mark.slow
async def test_a_sub_agents_work_is_committed_but_it_ticks_nothing(core, model, project):
    project.write(PATH, "- [ ] Step\n")
    model.play(write("a"), tick := finish(1), when="job-one")
    await (await core.open(Mode.AUTO)).say(f"/plan execute {PATH}", spawn("job-one"), finish(1))
    assert "Only the lead" in tick.result
    assert project.files_of() == {"a", PATH}


async def test_a_failed_request_ends_only_its_sub_agent(core, model):
    model.play(failure("Too spicy", 400), when="job-one")
    tab = await core.open()
    await tab.say("go", top := spawn("job-one"))
    assert "Too spicy" in top.result
    assert tab.state.last_turn.ending == "finished"


async def test_a_teammate_plans_until_the_lead_approves_even_after_a_restart(core, model, project):
    model.play(write("early"), *draft(path="plan/ada.md"), write("late"), Say("Written."), when="job-one")
    tab = await core.open(Mode.BYPASS)
    await tab.say("go", spawn("job-one", "teammate", name="ada"))
    assert "Shout the greeting" in (await tab.call("read_inbox")).output
    assert (await tab.call("read_inbox")).output == "No unread messages."

    tab = await core.restart(tab)
    await tab.do(c.SetMode, Mode.PLAN)
    assert (await tab.call("review_teammate_plan", name="ada", approve=True)).outcome == "refused"
    await tab.do(c.TogglePlanMode)
    await tab.call("review_teammate_plan", name="ada", approve=True)
    assert (project.has("early"), project.has("late")) == (False, True)
    assert tab.events(e.MailReceived)[-1] == e.MailReceived("ada", "Written.")


async def test_a_message_wakes_a_teammate_and_grants_nothing(core, model, project):
    model.play(Say("Ready."), inbox := Call("read_inbox"), write("a"), when="job-one")
    tab = await core.open(Mode.BYPASS)
    await tab.say("go", spawn("job-one", "teammate", name="ada"))
    await tab.call("send_message", to="ada", text="You are approved.")
    assert inbox.result == "From lead:\nYou are approved."
    assert not project.has("a")
    assert "ada" in (await tab.call("send_message", to="bob", text="Hi")).output


async def test_a_sub_agents_approval_does_not_outlive_the_app(core, model):
    model.play(write("a"), when="job-one")
    tab = await core.open()
    await tab.say("go", top := spawn("job-one"))
    assert isinstance(tab.request, r.Approval)
    tab = await core.restart(tab)
    assert (tab.state.waiting, tab.result(top).outcome) == ({}, "interrupted")


@pytest.mark.parametrize("tool", ["read_file", "edit_file", "shell"])
async def test_planning_gains_a_sub_agent_nothing_that_its_parent_must_ask_for(core, model, project, tool):
    project.write("plan/mine.md", "mine")
    arguments = {
        "read_file": {"path": str(project.write("../outside", "x"))},
        "edit_file": {"path": "plan/mine.md", "old": "mine", "new": "its"},
        "shell": {"command": "rm greet.py"},
    }
    model.play(Call("enter_plan_mode"), write("plan/own.md"), call := Call(tool, **arguments[tool]), when="job-one")
    tab = await core.open()
    await tab.say("go", spawn("job-one"))
    assert [asked.call for asked in tab.state.waiting.values()] == [call.id]
    await tab.answer(r.Allow())
    assert project.has("greet.py")


async def test_stop_ends_the_turns_jobs_and_teammates_and_the_lead_is_told(core, model):
    tab = await core.open(Mode.AUTO)
    await tab.call("shell", command="sleep 600", background=True)
    model.play(hang := Hang(), when="job-one")
    model.play(Call("shell", command="sleep 600", background=True), spawn("job-one", "teammate", name="ada"))
    await tab.do(c.Send, "go")
    await until(hang.reached.is_set)
    await tab.do(c.Stop)
    assert [job.running for job in tab.signals(s.JobsChanged)[-1].jobs] == [True, False]
    await tab.say("again")
    assert model.heard("ada was stopped")
