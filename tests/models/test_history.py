import json
import random
from dataclasses import replace

import pytest

from ctor_desktop.models import history
from ctor_desktop.protocol.events import AssistantMessage, CallFinished, ToolCall
from tests.support.model_client import PROTOCOLS, results, turns
from tests.support.model_server import Call, Calls, Raw, Say, failure, transcript
from tests.support.model_streams import chunk, sse

pytestmark = pytest.mark.anyio

SERVERS = [
    ("chat", "other", "scripted"),
    ("chat", "deepseek", "deepseek-reasoner"),
    ("chat", "openrouter", "anthropic/claude-opus-5"),
    ("chat", "gemini", "gemini-3.5-flash"),
    ("chat", "ollama", "qwen3"),
    ("responses", "other", "scripted"),
    ("responses", "openai", "gpt-6.1-sol"),
    ("anthropic", "anthropic", "claude-opus-5"),
]


async def sent_back(connect, model, reply, *server):
    """The request that follows `reply`, from a client that has only what the journal holds."""
    model.play(reply)
    replied = await connect(*server).reply()
    history._response.cache_clear()
    await connect(*server).reply("hello", replied, *results(replied), "go on")
    return model.requests[-1]


def thoughtful_call():
    return Calls(Call("read_file", path="a"), reasoning="Secret thoughts.")


def chat_call(**extra):
    return {"index": 0, "id": "a", "type": "function", "function": {"name": "f", "arguments": "{}"}, **extra}


@pytest.mark.parametrize("server", SERVERS, ids="-".join)
async def test_each_request_extends_the_last_byte_for_byte(connect, model, server):
    talk, dice, messages = connect(*server), random.Random(1), ["hello"]
    for number in range(14):
        calls = [Call("read_file", path=str(n)) for n in range(dice.randrange(3))]
        reasoning = dice.choice(["", "Hm."]) if number > 2 else ""
        model.play(Calls(*calls, text=dice.choice(["", "\n\n", "So."]), reasoning=reasoning))
        replied = await talk.reply(*messages)
        if number % 5 == 4:
            replied = AssistantMessage(dice.choice(["", "Half a"]), cut_off=True)
        messages += [replied, *results(replied), *["note"] * dice.randrange(0 if replied.calls else 1, 3)]
        if number % 4 == 3:
            await talk.reply(*messages)  # a request whose answer was lost, and then more is said
            messages.append("and another thing")
    for before, after in zip(model.requests, model.requests[1:], strict=False):
        # Where roles must alternate, words that follow a lost answer join the last message.
        growing = talk.protocol == "chat" and server[1] in ("other", "ollama") and turns(before)[-1]["role"] == "user"
        assert json.dumps(turns(after)).startswith(json.dumps(turns(before))[: -3 if growing else -1])
        for part in ("tools", "system", "instructions"):
            assert json.dumps(after.get(part)) == json.dumps(before.get(part))


async def test_anthropic_gets_its_signed_thinking_back_and_caches(connect, model):
    request = await sent_back(connect, model, thoughtful_call(), *SERVERS[-1])
    thinking = {"type": "thinking", "thinking": "Secret thoughts.", "signature": "sealed"}
    assert request["messages"][1]["content"][0] == thinking
    assert request["cache_control"]["type"] == request["system"][0]["cache_control"]["type"] == "ephemeral"
    assert "temperature" not in request


@pytest.mark.filterwarnings("ignore::pydantic_ai.models.anthropic.AnthropicStaleThinkingBlockWarning")
async def test_anthropic_recovers_when_the_tools_changed_under_its_thinking(connect, model):
    talk = connect("anthropic", "anthropic", "claude-fable-5-1")
    stale = "Invalid `signature` in `thinking` block. The block is bound to a different conversation."
    model.play(thoughtful_call(), failure(stale, 400, type="invalid_request_error"), Say("Recovered."))
    replied = await talk.reply()
    assert (await talk.reply("hello", replied, *results(replied), tools=[])).text == "Recovered."
    assert model.requests[-1]["thinking"]["block_binding"] == {"prefix_mismatch_behavior": "drop_block"}


async def test_anthropic_gets_all_results_in_the_next_message(connect, model):
    request = await sent_back(connect, model, Calls(Call("f"), Call("g")), "anthropic")
    assert [block["type"] for block in request["messages"][2]["content"]] == ["tool_result", "tool_result"]


@pytest.mark.parametrize("server", SERVERS[5:7], ids="-".join)
async def test_responses_stores_nothing_and_gets_sealed_reasoning_back(connect, model, server):
    request = await sent_back(connect, model, thoughtful_call(), *server)
    assert request["store"] is False
    assert "reasoning.encrypted_content" in request["include"]
    assert "previous_response_id" not in request
    assert request["input"][1]["encrypted_content"] == "sealed"


@pytest.mark.parametrize("server", SERVERS[:2], ids="-".join)
async def test_deepseek_gets_its_reasoning_back(connect, model, server):
    request = await sent_back(connect, model, thoughtful_call(), *server)
    assert request["messages"][2]["reasoning_content"] == "Secret thoughts."


async def test_deepseek_gets_the_field_on_calls_that_another_model_made(connect, model):
    replied = AssistantMessage("", calls=(ToolCall("a", "f", "{}"),))
    await connect(*SERVERS[1]).reply("hello", replied, *results(replied))
    assert model.requests[-1]["messages"][2]["reasoning_content"] == ""


async def test_openrouter_gets_its_reasoning_details_back_and_caches(connect, model):
    detail = {"type": "reasoning.text", "text": "Hm.", "signature": "sealed", "format": "anthropic-claude-v1"}
    stream = [chunk(reasoning="Hm.", reasoning_details=[detail]), chunk(tool_calls=[chat_call()]), chunk("tool_calls")]
    request = await sent_back(connect, model, Raw(sse(stream)), *SERVERS[2])
    assert request["messages"][2]["reasoning_details"][0].items() >= detail.items()
    assert request["cache_control"] == {"type": "ephemeral"}


@pytest.mark.parametrize("provider", ["gemini", "other"])
async def test_gemini_gets_each_signature_back(connect, model, provider):
    signed = {"google": {"thought_signature": "sealed"}}
    stream = [chunk(tool_calls=[chat_call(extra_content=signed)]), chunk("stop")]
    request = await sent_back(connect, model, Raw(sse(stream)), "chat", provider)
    assert request["messages"][2]["tool_calls"][0]["extra_content"] == signed


async def test_gemini_is_told_that_another_models_call_has_no_signature(connect, model):
    replied = AssistantMessage("", calls=(ToolCall("a", "f", "{}"),))
    await connect(*SERVERS[3]).reply("hello", replied, *results(replied))
    assert "skip_thought_signature_validator" in json.dumps(model.requests[-1])


@pytest.mark.parametrize("later", PROTOCOLS)
async def test_another_model_gets_text_and_calls_but_no_reasoning(talk, connect, model, later):
    call = Call("read_file", path="a")
    call.id = "functions.read_file:0"  # as Kimi names them, which Anthropic would refuse
    model.play(Calls(call, text="Reading.", reasoning="Secret thoughts."))
    replied = await talk.reply()
    await connect(later, name="another").reply("hello", replied, *results(replied))
    sent = json.dumps(model.requests[-1])
    assert not any(text in sent for text in ("Secret", "sealed", call.id))
    assert [(kind, text) for kind, _, text in transcript(model.requests[-1])][2:] == [
        ("assistant", "Reading."),
        ("call", ""),
        ("result", "fine"),
    ]


@pytest.mark.parametrize("text", ["", " \n", "Half a"])
async def test_a_reply_cut_off_by_stop_gives_a_valid_history(talk, model, text):
    await talk.reply("hello", AssistantMessage(text, reasoning="Secret", cut_off=True), "go on")
    said = [text for _, _, text in transcript(model.requests[-1])]
    assert "\n\n".join(said).split("\n\n") == ["Be brief.", "hello", *text.strip().splitlines(), "go on"]
    assert all(turn["content"] for turn in turns(model.requests[-1]))


async def test_a_reply_of_nothing_but_reasoning_is_left_out(talk, model):
    model.play(Say("", reasoning="Round and round", cut_off=True))
    await talk.reply("hello", await talk.reply(), "go on")
    assert "Round" not in json.dumps(model.requests[-1])


async def test_a_stored_form_that_cannot_be_used_is_rebuilt(talk, model):
    model.play(Calls(Call("read_file"), text="Reading."))
    replied = await talk.reply()
    await talk.reply("hello", replace(replied, opaque=replied.opaque[:-9]), *results(replied))
    await talk.reply("hello", replace(replied, calls=()), "go on")
    kinds = [[kind for kind, _, _ in transcript(request)][2:] for request in model.requests[1:]]
    assert kinds == [["assistant", "call", "result"], ["assistant", "user"]]


@pytest.mark.parametrize("broken", ['{"path": calc.py', "[1]", '{"n": NaN}', '{"n": 1e999}', '{"s": "\\ud800"}'])
async def test_broken_arguments_are_kept_but_go_back_as_json(talk, model, broken):
    call = Call("read_file")
    call.arguments = broken
    model.play(call)
    replied = await talk.reply()
    assert replied.calls[0].arguments == broken
    await talk.reply("hello", replied, *results(replied))
    match turns(model.requests[-1])[-2]:
        case {"tool_calls": [{"function": {"arguments": text}}]} | {"arguments": text}:
            sent = json.loads(text)
        case turn:
            sent = turn["content"][0]["input"]
    assert sent == {"invalid_json": broken}


async def test_empty_output_and_undecodable_names_can_be_sent(talk, model):
    replied = AssistantMessage("", calls=(ToolCall("a", "f", "{}"), ToolCall("b", "f", "{}")))
    outputs = CallFinished("a", "f", "ok", ""), CallFinished("b", "f", "ok", "caf\udce9.txt")
    await talk.reply("caf\udce9", replied, *outputs)
    assert [text for kind, _, text in transcript(model.requests[-1]) if kind == "result"] == [
        "(no output)",
        "caf\ufffd.txt",
    ]
