"""Whole turns with a model that slips."""

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from tests.support.model_server import Call, Calls, Say

pytestmark = pytest.mark.anyio

WRITTEN = '<tool_call>{"name": "write_file", "arguments": {"file_path": "a.txt", "content": "x"}}</tool_call>'


def last_words(request):
    return request["messages"][-1]["content"]


async def test_a_call_written_as_text_passes_the_gate_and_goes_back_as_a_real_one(core, model, project):
    tab = await core.open()
    await tab.say("go", Say(f"Writing it.\n{WRITTEN}"))
    assert (type(tab.request), (project.root / "a.txt").exists()) == (r.Approval, False)
    await tab.answer(r.Allow())
    reply = model.requests[-1]["messages"][-2]
    assert (reply["content"], reply["tool_calls"][0]["function"]["name"]) == ("Writing it.", "write_file")
    assert project.read("a.txt") == "x"


@pytest.mark.parametrize(
    ("slip", "to_model", "to_person"),
    [
        (Say(WRITTEN + " Done."), "as a real tool call", "writing its tool calls as text"),
        (Say("", reasoning="Hm."), "no text and no tool call", "empty replies"),
        (Say("As I was", cut_off=True), "go on from where it stopped", "output limit"),
    ],
)
async def test_a_slip_is_pointed_out_twice_and_then_fails_the_turn(core, model, slip, to_model, to_person):
    tab = await core.open()
    await tab.say("go", slip, slip, Call("list_dir", path="."), slip, Say("Recovered."))
    assert (tab.state.last_turn.ending, len(model.requests)) == ("finished", 5)
    assert to_model in last_words(model.requests[1])
    await tab.say("again", slip, slip, slip)
    assert (tab.state.last_turn.ending, len(model.requests)) == ("failed", 8)
    assert to_person in tab.state.last_turn.error


async def test_the_call_that_the_limit_cut_never_runs_even_if_the_server_closed_its_json(core, project):
    tab = await core.open(Mode.ACCEPT_EDITS)
    whole, cut = Call("write_file", path="a.txt", content="all"), Call("write_file", path="b.txt", content="hal")
    await tab.say("go", Calls(whole, cut, cut_off=True))
    assert (project.read("a.txt"), (project.root / "b.txt").exists()) == ("all", False)
    assert "output limit" in cut.result


async def test_a_cycle_of_calls_that_succeed_is_pointed_out_once_and_then_pauses(core, model):
    tab = await core.open()
    await tab.say("go", *(call for _ in range(6) for call in (Call("list_dir", path="."), Call("glob", pattern="*"))))
    assert ["the same calls 5 times" in last_words(request) for request in model.requests] == [0] * 10 + [1, 0]
    assert tab.request.detail.splitlines() == ['list_dir {"path": "."}', 'glob {"pattern": "*"}']


async def test_a_sub_agent_that_keeps_slipping_has_failed(core, model):
    model.play(*[Say("")] * 3, when="find the greeting")
    tab = await core.open()
    result = await tab.call("agent", task="find the greeting", kind="explore")
    assert (result.outcome, "empty replies" in result.output) == ("failed", True)


async def test_a_rewrite_with_a_stand_in_comment_leaves_the_file(core, project):
    tab, before = await core.open(Mode.ACCEPT_EDITS), project.read("greet.py")
    write = Call("write_file", path="greet.py", content="import os\n# ... rest of the file unchanged ...\n")
    await tab.say("go", Call("read_file", path="greet.py"), write)
    assert (project.read("greet.py"), tab.events(e.CallFinished)[-1].outcome) == (before, "failed")


async def test_an_argument_with_two_readings_is_told_its_unit(core):
    result = await (await core.open()).call("shell", command="make", timeout=3600)
    assert "timeout (integer: Seconds)" in result.output
