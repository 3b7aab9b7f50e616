import asyncio
import json
import random
from contextlib import suppress

import pytest

from ctor_desktop.models import client, network
from ctor_desktop.models.conversation import ContextOverflow, ModelError
from ctor_desktop.models.faults import Faults
from ctor_desktop.settings import ModelSettings
from tests.support.model_client import KEY, PROTOCOLS, refusing_address
from tests.support.model_server import Call, Hang, Raw, Say, failure
from tests.support.model_streams import STREAMS, chunk, sse

pytestmark = pytest.mark.anyio

ROUNDS = 40


def in_stream(protocol, message, **fields):
    """A reply that begins well, and then reports an error."""
    return Raw(sse([*STREAMS[protocol]("Void")[:3], {"type": "error", "error": {"message": message, **fields}}]))


async def refusal(talk, model, reply):
    model.play(reply)
    with pytest.raises(ModelError) as caught:
        await talk.reply()
    assert len(model.requests) == 1
    assert not talk.retries
    return caught.value


@pytest.mark.parametrize("status", [408, 409, 429, 500, 502, 503, 529])
async def test_a_passing_fault_is_retried_in_the_open(talk, model, status):
    model.play(failure("Not now.", status), Say("Second try."))
    assert (await talk.reply()).text == "Second try."
    assert [reason for reason, _ in talk.retries] == ["Not now."]
    assert model.requests[0] == model.requests[1]


async def test_retries_back_off_and_end(talk, model):
    model.play(*[failure("Overloaded", 529)] * 9)
    with pytest.raises(ModelError, match="Overloaded\nTry again"):
        await talk.reply()
    waits = [seconds for _, seconds in talk.retries]
    assert waits == sorted(set(waits))
    assert len(model.requests) == len(waits) + 1 == len(client.BACK_OFF) + 1


async def test_retry_after_is_honoured_and_stop_ends_the_wait(talk, model):
    model.play(failure("Slow down.", 429, {"Retry-After": "120"}))
    told = asyncio.Queue()
    task = asyncio.create_task(talk.client.reply("", ["hello"], [], print, lambda *retry: told.put_nowait(retry)))
    assert await asyncio.wait_for(told.get(), 30) == ("Slow down.", 120)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert len(model.requests) == 1


@pytest.fixture
def waits(monkeypatch):
    """The waits that were begun. Each ends at once."""

    async def wait_out(seconds):
        begun.append(seconds)

    begun = []
    monkeypatch.setattr(client, "wait_out", wait_out)
    return begun


async def test_a_limit_of_hours_is_waited_out(talk, model, waits):
    model.play(failure("Daily limit.", 429, {"Retry-After": "7200"}), Say("At last."))
    assert (await talk.reply()).text == "At last."
    assert (talk.retries, waits) == ([("Daily limit.", 7200)], [7200])


async def test_a_limit_that_names_no_wait_is_tried_ever_more_rarely(talk, model, waits):
    model.play(*[failure("Slow down.", 429)] * 22, failure("Overloaded", 529), Say("At last."))
    assert (await talk.reply()).text == "At last."
    assert waits[:19] == sorted(waits[:19])
    assert 0.8 * client.LONGEST_WAIT <= waits[21] <= client.LONGEST_WAIT
    assert waits[22] <= client.BACK_OFF[0]


@pytest.mark.parametrize(("status", "seconds", "minutes"), [(503, "7200", "120"), (429, "2592000", "43,200")])
async def test_a_wait_that_is_too_long_is_an_error(talk, model, status, seconds, minutes):
    error = await refusal(talk, model, failure("Not now.", status, {"Retry-After": seconds}))
    assert str(error) == f"Not now.\nThe server asks for a wait of {minutes} minutes."


async def test_a_stream_that_ends_early_is_retried_wherever_it_ends(talk, model):
    events = STREAMS[talk.protocol]("Void", [Call("write_file", path="half.txt")], "Hm.")
    ends = range(len(events) - (talk.protocol == "anthropic"))  # its last event only follows the stop reason
    for end in ends:
        model.play(Raw(sse(events[:end])), Say("Whole."))
        replied = await talk.reply()
        assert (end, replied.text, replied.calls) == (end, "Whole.", ())
    assert len(talk.retries) == len(ends)


async def test_a_connection_lost_in_a_reply_is_retried(talk, model):
    stream = sse(STREAMS[talk.protocol]("Void"))
    model.play(Raw(stream[:-40], headers={"Content-Length": len(stream), "Connection": "close"}), Say("Whole."))
    assert (await talk.reply()).text == "Whole."
    assert talk.deltas == [("Whole.", "")]


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_a_stream_that_stalls_is_dropped_and_retried(connect, model, monkeypatch, protocol):
    monkeypatch.setattr(network, "LOCAL_SILENCE_SECONDS", 0.5)
    model.play(hang := Hang())
    talk = connect(protocol)
    assert (await talk.reply()).text == "Done."
    assert talk.retries[0][0] == f"{model.url} stopped answering."
    assert await asyncio.to_thread(hang.dropped.wait, 30)


async def test_an_error_inside_a_stream_is_retried(talk, model):
    model.play(in_stream(talk.protocol, "Overloaded", type="overloaded_error"), Say("Whole."))
    assert (await talk.reply()).text == "Whole."
    assert talk.retries[0][0] == "Overloaded"


@pytest.mark.parametrize("reason", ["error", "insufficient_system_resource"])
async def test_a_chat_reply_that_the_server_gave_up_on_is_retried(connect, model, reason):
    model.play(Raw(sse([chunk(content="Void"), chunk(reason)])), Say("Whole."))
    assert (await connect().reply()).text == "Whole."


async def test_a_failed_response_is_retried(connect, model):
    *events, last = STREAMS["responses"]("Void")
    ending = {"status": "failed", "error": {"code": "server_error", "message": "It broke."}}
    model.play(Raw(sse([*events, {"type": "response.failed", "response": last["response"] | ending}])), Say("Whole."))
    talk = connect("responses")
    assert (await talk.reply()).text == "Whole."
    assert talk.retries[0][0] == "It broke."


@pytest.mark.parametrize("status", [{"code": 400}, {"status_code": 400}])
async def test_a_bad_request_named_inside_a_chat_stream_is_final(connect, model, status):
    assert str(await refusal(connect(), model, in_stream("chat", "Not like that.", **status))) == "Not like that."


REFUSALS = {
    "wrong key": (failure(f"Incorrect API key: {KEY}", 401), "Incorrect API key: [the key]\nCheck the key in"),
    "Gemini's wrong key": (Raw(b'[{"error": {"message": "API key not valid."}}]', 400), "valid.\nCheck the key"),
    "forbidden": (failure("Not for you.", 403), "Not for you.\nCheck that the key"),
    "no quota": (failure("Quota exceeded.", 429, code="insufficient_quota"), "exceeded.\nCheck the account's funds"),
    "no credit": (failure("Your credit balance is too low.", 400), "low.\nCheck the account's funds"),
    "no balance": (failure("Insufficient Balance", 402), "Balance\nCheck the account's funds"),
    "unknown model": (failure("The model `x` does not exist.", 404), "exist.\nCheck the model's name, “scripted”"),
    "Anthropic's unknown model": (failure("model: x", 404, type="not_found_error"), "x\nCheck the model's name"),
    "no tools": (failure("x does not support tools", 400), "tools\nChoose a model that can call tools"),
    "wrong path": (Raw(b"<html>Not here</html>", 404), "answered 404 Not Found.\nCheck the address"),
    "bare string": (Raw(b'{"error": "No models loaded."}', 400), "No models loaded."),
    "passed on": (failure("Provider error", 400, metadata={"raw": '{"message": "Bad."}'}), "Provider error: Bad."),
}


@pytest.mark.parametrize(("reply", "words"), REFUSALS.values(), ids=REFUSALS)
async def test_a_refusal_gives_the_message_and_the_fix_and_is_final(talk, model, reply, words):
    error = await refusal(talk, model, reply)
    assert words in str(error)
    assert "{" not in str(error)
    assert type(error) is ModelError


async def test_exhausted_funds_inside_a_stream_are_final(talk, model):
    error = await refusal(talk, model, in_stream(talk.protocol, "No more.", code="insufficient_quota"))
    assert str(error).startswith("No more.\nCheck the account's funds")


async def test_the_fix_names_the_variable_when_the_environment_chose(connect, model):
    error = await refusal(connect(provider="environment", key=""), model, failure("Who are you?", 401))
    assert str(error) == "Who are you?\nThis server needs a key in CTOR_API_KEY."


async def test_a_huge_message_is_cut(talk, model):
    assert len(str(await refusal(talk, model, failure("word " * 100_000, 400)))) < 700


OVERFLOWS = {
    "OpenAI": {"message": "Your input is too large.", "code": "context_length_exceeded"},
    "Anthropic": {"message": "prompt is too long: 210000 tokens > 200000 maximum"},
    "DeepSeek": {"message": "This model's maximum context length is 65536 tokens."},
    "Gemini": {"message": "The input token count (9) exceeds the maximum number of tokens allowed (8)."},
    "llama.cpp": {"message": "Try increasing it.", "type": "exceed_context_size_error"},
    "LM Studio": {"message": "The number of tokens to keep is greater than the context length"},
}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("error", OVERFLOWS.values(), ids=OVERFLOWS)
async def test_overflow_is_marked(talk, model, error, streamed):
    raised = await refusal(talk, model, in_stream(talk.protocol, **error) if streamed else failure(status=400, **error))
    assert isinstance(raised, ContextOverflow)
    assert error["message"] in str(raised)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("provider", ["ollama", "deepseek"])
async def test_a_server_that_never_answered_is_given_up_on_soon(connect, protocol, provider):
    with refusing_address() as url:
        talk = connect(protocol, provider, url=url)
        with pytest.raises(ModelError, match=f"(?i)Cannot reach {url}.\nStart {provider}, or check the address"):
            await talk.reply()
    assert len(talk.retries) == client.FIRST_CONTACT_RETRIES


async def test_a_web_page_is_named_as_no_answer(talk, model):
    model.play(*[Raw(b"<html>Sign in</html>", headers={"Content-Type": "text/html"})] * 9)
    with pytest.raises(ModelError, match=r"not a model's answer\.\nCheck the address and the protocol"):
        await talk.reply()


def damaged(events, dice):
    events = json.loads(json.dumps(events))
    holder, key = events, dice.randrange(len(events))
    while isinstance(inner := holder[key], dict | list) and inner and dice.random() < 0.85:
        holder, key = inner, dice.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    holder[key] = dice.choice([{}] if holder is events else [None, 7, "", "x", [], {}, [7]])
    return events


@pytest.mark.filterwarnings("ignore")  # the libraries remark on the damage
async def test_a_damaged_stream_gives_a_reply_or_a_plain_error(talk, model):
    dice, answered = random.Random(1), 0
    events = STREAMS[talk.protocol]("Text.", [Call("read_file", path="a")], "Hm.")
    for _ in range(ROUNDS):
        model.play(Raw(sse(damaged(events, dice))))
        with suppress(ModelError):
            replied = await talk.reply()
            assert all(isinstance(text, str) for call in replied.calls for text in vars(call).values())
            assert all(isinstance(count, int) for count in (replied.usage.input, replied.usage.output))
            answered += 1
    assert answered > ROUNDS / 2


@pytest.mark.parametrize(
    ("said", "blamed"),
    [
        ("Invalid schema for function 'mcp__notes__add_image': True is not of type 'array'.", True),
        ("tools.2.custom.input_schema: JSON schema is invalid.", True),
        ("* GenerateContentRequest.tools[0].function_declarations[2].parameters.items: missing field.", True),
        ("tools.0.custom.input_schema: JSON schema is invalid.", False),
        ("The call of mcp__notes__add_image has no result.", False),
    ],
)
def test_a_refused_schema_is_traced_to_its_mcp_server(said, blamed):
    model = ModelSettings(provider="custom", base_url="http://model.test", name="m")
    faults = Faults(model, "", tools=("read_file", "mcp__git__log", "mcp__notes__add_image"))
    assert ("of the MCP server notes" in str(faults.refused(400, {"error": {"message": said}}))) == blamed
