import json

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from tests.support.core import configure, until
from tests.support.model_server import Call, Calls, Hang, Say
from tests.support.script import PATH, PLAN, draft, first_task, second_task

pytestmark = pytest.mark.anyio


async def test_planning_changes_nothing_but_its_plan(core, project):
    before = project.snapshot()
    tab = await core.open(Mode.BYPASS)
    calls = [
        Call("write_file", path="new.py", content="x"),
        Call("edit_file", path="greet.py", old="Hello", new="Bye"),
        Call("shell", command="rm greet.py", unsandboxed=True),
        Call("finish_step", step=1),
        Call("rename_session", title="Other"),
    ]
    await tab.say("/plan shout", *calls, shell := Call("shell", command="rm greet.py && git commit -qam x"), *draft())
    assert {tab.result(call).outcome for call in calls} == {"refused"}
    assert tab.result(shell).outcome == "ok"
    assert "scratch" in tab.result(shell).output
    assert project.snapshot() == before
    assert project.read(PATH) == PLAN


async def test_the_scratch_layer_goes_when_planning_ends(core):
    tab = await core.open(Mode.PLAN)
    await tab.call("shell", command="touch built")
    assert (await tab.call("shell", command="ls built")).outcome == "ok"
    await tab.do(c.TogglePlanMode)
    await tab.do(c.TogglePlanMode)
    assert (await tab.call("shell", command="ls built")).outcome == "failed"


async def test_entering_names_the_unfinished_plan(core, model):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    assert model.heard("no unfinished plan yet")
    await tab.say("/plan exit")
    await tab.say("hello")
    core.project.write(PATH, PLAN + "A later remark.")
    await tab.say("/plan go on")
    assert model.heard(f"`{PATH}` (0 of 3 steps done)")
    assert model.heard("A later remark.")


async def test_leaving_by_hand_restores_the_mode_and_asks_the_model_nothing(core, model):
    tab = await core.open(Mode.ACCEPT_EDITS)
    await tab.say("/plan shout", *draft())
    await tab.say("/plan cancel")
    assert (tab.state.mode, tab.state.waiting, tab.state.turn_open) == (Mode.ACCEPT_EDITS, {}, False)
    assert len(model.requests) == 2
    await tab.say("/plan cancel")
    assert tab.signals(s.Returned)[0].reason == "Plan mode is not on."


async def test_entering_ends_the_turn_and_background_commands(core, model):
    tab = await core.open(Mode.BYPASS)
    model.play(Call("shell", command="sleep 600", background=True), hang := Hang())
    await tab.do(c.Send, "serve")
    await until(hang.reached.is_set)
    await tab.do(c.SetMode, Mode.PLAN)
    assert tab.state.last_turn.ending == "stopped"
    await until(lambda: not tab.signals(s.JobsChanged)[-1].jobs[0].running)


async def test_calls_written_before_the_agent_entered_plan_mode_do_not_run(core, project):
    tab = await core.open(Mode.BYPASS)
    await tab.say("plan it", Calls(Call("enter_plan_mode"), Call("shell", command="touch made")))
    assert tab.state.mode is Mode.PLAN
    assert not project.has("made")


@pytest.mark.parametrize("mode", [Mode.PLAN, Mode.BYPASS])
async def test_a_draft_cannot_come_with_ticks(core, project, mode):
    tab = await core.open(mode)
    result = await tab.call("write_file", path=PATH, content=PLAN.replace("[ ]", "[x]", 1))
    assert "finish_step" in result.output
    assert not project.has(PATH)


async def test_a_plan_is_its_sessions_until_the_person_names_it_elsewhere(core, project):
    first, second = await core.open(Mode.PLAN), await core.open(Mode.PLAN)
    await first.call("write_file", path=PATH, content=PLAN)
    change = {"path": PATH, "old": "Shout the", "new": "Yell the"}
    assert (await second.call("edit_file", **change)).outcome == "refused"
    await second.say(f"revise {PATH}", Call("edit_file", **change))
    assert "Yell the" in project.read(PATH)
    assert (await first.call("edit_file", path=PATH, old="Yell", new="Roar")).outcome == "refused"


@pytest.mark.slow
async def test_a_plan_in_the_data_folder_runs_and_stays_out_of_the_project(core, project, home):
    configure(plan={"location": "data"})
    path = home / "ctor/plans/shout.md"
    tab = await core.open()
    await tab.say("/plan shout", *draft(path=str(path)))
    await tab.approve(read := Call("read_file", path=str(path)), *first_task(), *second_task())
    assert tab.result(read).outcome == "ok"
    assert path.read_text().count("[x]") == 3
    assert project.files_of() == {"README.md"}
    assert not project.has("plan")


async def test_planning_really_writes_the_folders_that_the_person_listed(core, base):
    (base / "index").mkdir()
    configure(plan={"writable": ["../index"]})
    await (await core.open(Mode.PLAN)).call("shell", command="touch ../index/built")
    assert (base / "index/built").exists()


@pytest.mark.parametrize("protocol", ["chat", "responses", "anthropic"])
async def test_the_first_request_is_small(core, model, monkeypatch, protocol):
    monkeypatch.setenv("CTOR_PROTOCOL", protocol)
    await (await core.open()).say("/plan shout", Say("Hm."))
    assert len(json.dumps(model.requests[0])) < 16_000


async def test_a_rejected_plan_stays_in_the_chat(core, model):
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    await tab.answer(r.Reject())
    assert tab.events(e.PlanRejected) == [e.PlanRejected("Shout the greeting", PLAN)]
    assert (tab.state.mode, len(model.requests)) == (Mode.PLAN, 2)
