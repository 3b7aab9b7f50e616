import asyncio
import json
from dataclasses import replace

import pytest

from ctor_desktop.models.conversation import ModelError
from ctor_desktop.protocol.events import ToolCall, Usage
from tests.support.model_client import TOOLS, results
from tests.support.model_server import Call, Calls, Hang, Raw, Say, transcript
from tests.support.model_streams import STREAMS, chunk, sse

pytestmark = pytest.mark.anyio


def piece(arguments, name=None, **fields):
    function = {"arguments": arguments} | ({"name": name} if name else {})
    return chunk(tool_calls=[{"function": function, **fields}])


async def test_text_and_reasoning_stream_and_add_up(talk, model):
    text, reasoning = "Größe 😊 and more words. " * 5, "First I should think about it for a while."
    model.play(Say(text, reasoning))
    replied = await talk.reply()
    assert (replied.text, replied.reasoning, replied.cut_off) == (text, reasoning, False)
    assert len(talk.deltas) > 4
    assert ["".join(side) for side in zip(*talk.deltas, strict=True)] == [text, reasoning]
    assert replied.usage == Usage(input=100, cached=60, output=7)
    assert list(transcript(model.requests[0])) == [("system", "", "Be brief."), ("user", "", "hello")]


async def test_parallel_calls_and_their_results(talk, model):
    calls = Call("read_file", path="a" * 100), Call("read_file", path="專案.py")
    model.play(Calls(*calls, text="Reading."))
    replied = await talk.reply()
    assert replied.calls == tuple(ToolCall(call.id, "read_file", call.arguments) for call in calls)
    await talk.reply("hello", replied, *results(replied))
    assert [call.result for call in calls] == ["fine", "fine"]


async def test_the_output_limit_marks_a_reply(talk, model):
    half = Call("read_file")
    half.arguments = '{"path": "ca'
    model.play(Say("As I was", cut_off=True), Calls(half, cut_off=True))
    words, call = await talk.reply(), await talk.reply()
    assert (words.text, words.cut_off) == ("As I was", True)
    assert (call.calls[0].arguments, call.cut_off) == (half.arguments, True)
    assert not talk.retries


async def test_a_call_cut_before_its_arguments_is_not_taken_for_one_without_any(talk, model):
    bare, cut = Call("git_status"), Call("git_diff")
    bare.arguments = cut.arguments = ""
    model.play(Calls(bare, cut, cut_off=True))
    whole, half = (await talk.reply()).calls
    assert whole.arguments == "{}"
    with pytest.raises(json.JSONDecodeError):
        json.loads(half.arguments)


@pytest.mark.parametrize("given", ["", "call_0"])
async def test_ids_are_unique_though_the_server_repeats_or_omits_them(talk, model, given):
    history = ["hello"]
    for _ in range(2):
        calls = Call("read_file", path="a"), Call("read_file", path="b")
        for call in calls:
            call.id = given
        model.play(Calls(*calls))
        replied = await talk.reply(*history)
        history += [replied, *results(replied)]
    await talk.reply(*history)
    sent = [call for kind, call, _ in transcript(model.requests[-1]) if kind == "call"]
    assert sent == [call.id for replied in history[1::3] for call in replied.calls]
    assert len(set(sent) - {""}) == 4


X, Y = '{"x": 1}', '{"x": 2}'
PARALLEL = {
    "one index": [piece(X, "f", id="a", index=0), piece(Y, "f", id="b", index=0)],
    "no index": [piece(X[:3], "f", id="a"), piece(X[3:]), piece(Y, "f", id="b")],
    "no index or id": [piece(X, "f"), piece(Y, "f")],
    "from one": [piece(X, "f", id="a", index=1), piece(Y, "f", id="b", index=2)],
    "interleaved by index": [
        *(piece("", "f", id="a", index=0), piece("", "f", id="b", index=1)),
        *(piece(X, index=0), piece(Y, index=1)),
    ],
    "interleaved by id": [
        *(piece("", "f", id="a", index=0), piece("", "f", id="b", index=0)),
        *(piece(X, id="a", index=0), piece(Y, id="b", index=0)),
    ],
    "name repeated": [piece(X[:3], "f", id="a", index=0), piece(X[3:], "f", id="a", index=0), piece(Y, "f", index=1)],
    "new id on each piece": [piece("", "f", id="a", index=0), piece(X, id="z", index=0), piece(Y, "f", index=1)],
}


@pytest.mark.parametrize("pieces", PARALLEL.values(), ids=PARALLEL)
async def test_parallel_chat_calls_are_told_apart(connect, model, pieces):
    model.play(Raw(sse([*pieces, chunk("stop")])))  # Gemini ends a turn of calls with "stop"
    replied = await connect().reply()
    assert [(call.name, call.arguments) for call in replied.calls] == [("f", X), ("f", Y)]


@pytest.mark.parametrize(("own_key", "cost"), [(False, 0.0125), (True, 0.2625)])
async def test_openrouters_charge_is_the_cost_with_what_the_persons_own_key_pays(connect, model, own_key, cost):
    *events, last = STREAMS["chat"]("Hello.")
    charge = {"cost": 0.0125, "is_byok": own_key, "cost_details": {"upstream_inference_cost": 0.25}}
    model.play(Raw(sse([*events, last | {"usage": last["usage"] | charge}])))
    assert (await connect("chat", "openrouter", "some/model").reply()).usage.cost == cost


async def test_think_tags_are_reasoning(connect, model):
    model.play(Raw(sse([*(chunk(content=text) for text in ("<think>", "hm", "</think>", "hi")), chunk("stop")])))
    replied = await connect().reply()
    assert (replied.reasoning, replied.text) == ("hm", "hi")


async def test_an_emoji_split_between_chunks_is_joined(connect, model):
    model.play(Raw(sse([chunk(content="a\ud83d"), chunk(content="\ude0a"), chunk("stop")])))
    assert (await connect().reply()).text == "a😊"


async def test_an_empty_reply_is_a_reply(talk, model):
    model.play(Say(""))
    assert (await talk.reply()).text == ""
    assert not talk.retries


async def test_a_filtered_reply_is_an_error_and_its_calls_do_not_run(talk, model):
    events = STREAMS[talk.protocol]("Well", [Call("read_file")], cut_off=True)
    stream = sse(events).replace(b'"length"', b'"content_filter"').replace(b"max_output_tokens", b"content_filter")
    model.play(Raw(stream.replace(b'"max_tokens"', b'"refusal"')))
    with pytest.raises(ModelError, match="Reword the request"):
        await talk.reply()
    assert not talk.retries


async def test_cancelling_closes_the_stream(talk, model):
    model.play(hang := Hang())
    streamed = asyncio.Event()
    task = asyncio.create_task(talk.client.reply("", ["hello"], [], lambda *_: streamed.set(), print))
    await asyncio.wait_for(streamed.wait(), 30)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await asyncio.to_thread(hang.dropped.wait, 30)
    assert (await talk.reply()).text == "Done."


async def test_conversations_share_a_client(talk, model):
    for name in "abc":
        model.play(Say(f"For {name}."), when=f"I am {name}")
    replies = await asyncio.gather(*(talk.reply(f"I am {name}") for name in "abc"))
    assert [replied.text for replied in replies] == ["For a.", "For b.", "For c."]


async def test_tools_that_change_are_sent_as_they_are_now(talk, model):
    changed = [replace(TOOLS[0], schema={"type": "object", "properties": {"line": {"type": "integer"}}})]
    for tools in (TOOLS, TOOLS, changed, []):
        await talk.reply(tools=tools)
    first, again, other, none = (json.dumps(request.get("tools")) for request in model.requests)
    assert (again, none) == (first, "null")
    assert ('"path"' in first, '"path"' in other, '"line"' in other) == (True, False, True)
