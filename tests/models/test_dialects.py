"""Where servers differ from the protocol that they imitate, and what they want in order to cache."""

import json

import pytest

from ctor_desktop.models.alternation import BRIDGE
from ctor_desktop.models.catalog import model_names
from ctor_desktop.models.conversation import ModelError, Picture
from ctor_desktop.protocol.events import AssistantMessage, CallFinished, ToolCall
from ctor_desktop.settings import ModelSettings
from tests.support.model_client import TOOLS, results, write_picture
from tests.support.model_server import Call, Calls, Raw, failure, transcript
from tests.support.model_streams import anthropic, chunk, responses, sse

pytestmark = pytest.mark.anyio


async def long_cached(talk):
    return await talk.client.reply("Be brief.", ["hello"], TOOLS, print, print, long_cache=True)


@pytest.mark.parametrize("provider", ["gemini", "other"])
async def test_totals_in_every_chunk_count_once_and_include_thinking(connect, model, provider):
    def counted(event, written):
        usage = {"prompt_tokens": 35_000, "completion_tokens": written, "total_tokens": 35_400 + written}
        return event | {"usage": usage}

    model.play(Raw(sse([*(counted(chunk(content="a"), n) for n in range(1, 36)), counted(chunk("stop"), 52)])))
    used = (await connect(provider=provider, name="gemini-2.5-flash").reply()).usage
    assert (used.input, used.output) == (35_000, 452)


async def test_a_call_that_gemini_could_not_read_is_no_reply(connect, model):
    model.play(*[Raw(sse([chunk("function_call_filter: MALFORMED_FUNCTION_CALL", role="assistant")]))] * 4)
    talk = connect(provider="gemini")
    with pytest.raises(ModelError, match=r"could not read\.\nAsk for a smaller step"):
        await talk.reply()
    assert len(model.requests) == 3
    assert (await talk.reply()).text == "Done."


@pytest.mark.parametrize("reason", ["content_filter: RECITATION", "sensitive"])
async def test_a_filter_under_another_name_is_told(connect, model, reason):
    model.play(Raw(sse([chunk(content="Half"), chunk(reason)])))
    with pytest.raises(ModelError, match="The provider stopped this reply"):
        await connect().reply()


async def cut_off(talk, model, *streams):
    """Whether the reply in each of these streams counts as cut off."""
    model.play(*(Raw(sse(events)) for events in streams))
    return [(await talk.reply()).cut_off for _ in streams]


async def test_a_chat_reply_is_whole_only_if_its_ending_says_so(connect, model):
    cut = [[chunk("model_length")], [chunk("timeout")], [chunk("length"), chunk("stop")]]
    cut.append([chunk() | {"choices": [{"finish_reason": "length"}]}])
    whole = [[chunk("STOP")], [chunk("eos_token")], [chunk("tool_calls"), chunk("stop")]]
    streams = ([chunk(content="Half"), *ending] for ending in cut + whole)
    assert await cut_off(connect(), model, *streams) == [True] * 4 + [False] * 3


async def test_openrouter_is_believed_unless_its_provider_names_a_cut(connect, model):
    def ended(reason, native):
        last = chunk(reason)
        last["choices"][0]["native_finish_reason"] = native
        return [chunk(content="Half"), last]

    streams = ended("length", "stop"), ended("stop", "max_output_tokens"), ended("stop", "NATURAL_END")
    assert await cut_off(connect("chat", "openrouter", "some/model"), model, *streams) == [True, True, False]


async def test_an_anthropic_reply_with_an_unknown_ending_is_cut_off_and_one_with_none_is_retried(connect, model):
    *events, delta, stop = anthropic("Half")
    talk = connect("anthropic")
    assert await cut_off(talk, model, [*events, delta | {"delta": {"stop_reason": "time_limit"}}, stop]) == [True]
    model.play(Raw(sse([*events, stop])))
    assert ((await talk.reply()).text, len(talk.retries)) == ("Done.", 1)


async def test_an_error_in_a_chat_template_is_not_retried(connect, model):
    model.play(failure("Jinja Exception: Only user and assistant roles are supported.", 500))
    with pytest.raises(ModelError, match="chat template refuses"):
        await connect().reply()


async def test_a_model_that_needs_responses_says_so(connect):
    with pytest.raises(ModelError, match="Choose the Responses protocol"):
        await connect("chat", "openai", "gpt-6.1-sol").reply()


@pytest.mark.parametrize(
    ("provider", "name", "roles"),
    [
        ("other", "devstral", "user assistant tool assistant user"),
        ("openrouter", "mistralai/devstral-2512", "user assistant tool assistant user"),
        ("deepseek", "deepseek-chat", "user user assistant tool user user"),
    ],
)
async def test_roles_alternate_where_a_template_may_insist(connect, model, base, provider, name, roles):
    model.play(Call("read_file"))
    talk = connect("chat", provider, name)
    replied = await talk.reply("note", "hello")
    await talk.reply("note", "hello", replied, *results(replied), "look", Picture(write_picture(base / "a.png")), "so?")
    first, second = (request["messages"] for request in model.requests)
    assert " ".join(message["role"] for message in second[1:]) == roles
    assert second[: len(first)] == first
    if provider == "other":
        assert [second[1]["content"], second[-2]["content"]] == ["note\n\nhello", BRIDGE]
        assert [part.get("text") for part in second[-1]["content"]] == ["look", None, "so?"]


async def test_claudes_cache_outlasts_a_review_and_is_priced_so(connect, model):
    events = anthropic("Done.")
    written = {"cache_creation": {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 10_000}}
    events[0]["message"]["usage"] = {"input_tokens": 0, "cache_creation_input_tokens": 10_000, "output_tokens": 0}
    events[0]["message"]["usage"] |= written
    model.play(Raw(sse(events)))
    talk = connect("anthropic", "anthropic", "claude-haiku-4-5")
    assert (await long_cached(talk)).usage.cost == pytest.approx((10_000 * 2 + 7 * 5) / 10**6)
    await talk.reply()
    await long_cached(connect("chat", "openrouter", "anthropic/claude-opus-5"))
    assert [request["cache_control"].get("ttl", "5m") for request in model.requests] == ["1h", "5m", "1h"]
    assert '"5m"' not in json.dumps(model.requests[0])


async def test_openai_gets_one_cache_key_for_each_conversation(connect, model):
    talk = connect("responses", "openai", "gpt-6.1-sol")
    await talk.reply("hello", await talk.reply("hello"), "more")
    await talk.reply("another")
    first, second, other = (request["prompt_cache_key"] for request in model.requests)
    assert first == second != other


async def test_a_gateway_that_refuses_a_cache_key_gets_none(connect, model):
    model.play(failure("Unknown parameter: 'prompt_cache_key'.", 400))
    await connect("responses", "other", "gpt-5.4").reply()
    assert ["prompt_cache_key" in request for request in model.requests] == [True, False]


async def test_only_anthropic_gets_a_failed_call_marked(talk, model):
    replied = AssistantMessage("", calls=(ToolCall("a", "f", "{}"), ToolCall("b", "f", "{}")))
    await talk.reply("hello", replied, CallFinished("a", "f", "ok", "Fine."), CallFinished("b", "f", "denied", "No."))
    (request,) = model.requests
    assert [text for kind, _, text in transcript(request) if kind == "result"] == ["Fine.", "No."]
    if talk.protocol == "anthropic":
        assert [block["is_error"] for block in request["messages"][-1]["content"]] == [False, True]


@pytest.mark.parametrize(
    "refusal",
    [
        failure("Failed to call a function.", 400, code="tool_use_failed"),
        failure("Failed to parse tool call arguments as JSON", 500),
    ],
)
async def test_a_call_that_the_server_could_not_read_is_tried_twice_more(connect, model, refusal):
    model.play(*[refusal] * 4)
    with pytest.raises(ModelError, match="Ask for a smaller step"):
        await connect().reply()
    assert len(model.requests) == 3


async def test_a_retired_model_is_not_offered(model):
    model.pages["/v1/models"] = {"data": [{"id": "old", "lifecycle": "retired"}, {"id": "new", "lifecycle": "active"}]}
    assert await model_names(ModelSettings(provider="anthropic", base_url=model.url, protocol="anthropic"), "") == (
        "new",
    )


async def test_an_incomplete_response_is_cut_off_whatever_its_reason(connect, model):
    *events, last = responses("Half", cut_off=True)

    def ended(kind, details, status="incomplete"):
        ending = {"status": status, "incomplete_details": details}
        return [*events, {"type": f"response.{kind}", "response": last["response"] | ending}]

    cut = [ended("incomplete", details) for details in ({"reason": "steered"}, {"reason": None}, None)]
    streams = *cut, ended("completed", {"reason": None}), ended("completed", None, status=None)
    assert await cut_off(connect("responses"), model, *streams) == [True] * 4 + [False]


async def test_a_response_with_no_first_and_no_last_event_is_retried(connect, model):
    model.play(Raw(sse(responses("Half")[1:-1])))
    assert (await connect("responses").reply()).text == "Done."


@pytest.mark.parametrize(
    ("code", "fix"),
    [
        ("invalid_prompt", "Reword"),
        ("bio_policy", "Reword"),
        ("misalignment_policy_violation", "Reword"),
        ("data_residency_mismatch", ""),
    ],
)
async def test_a_response_that_fails_for_good_is_not_sent_again(connect, model, code, fix):
    *events, last = responses("Void")
    ending = {"status": "failed", "error": {"code": code, "message": "No."}}
    model.play(Raw(sse([*events, {"type": "response.failed", "response": last["response"] | ending}])))
    with pytest.raises(ModelError, match=rf"No\.\s*{fix}"):
        await connect("responses").reply()


async def test_openrouters_moderation_is_not_blamed_on_the_key(connect, model):
    model.play(failure("Your input was flagged.", 403, metadata={"reasons": ["violence"], "flagged_input": "kill"}))
    with pytest.raises(ModelError, match=r"flagged\.\nReword"):
        await connect("chat", "openrouter", "some/model").reply()


async def test_a_deployment_that_cannot_encrypt_reasoning_is_not_asked_to_again(connect, model):
    model.play(failure("Encrypted content is not supported with this model.", 400, param="include"))
    talk = connect("responses", name="my-deployment")
    assert [(await talk.reply()).text for _ in range(2)] == ["Done.", "Done."]
    assert [request["include"] for request in model.requests] == [["reasoning.encrypted_content"], [], []]


async def test_reasoning_that_another_account_encrypted_is_left_out(connect, model):
    talk = connect("responses", "openai", "gpt-5.4")
    refusal = failure("The encrypted content gAAA could not be verified.", 400, code="invalid_encrypted_content")
    model.play(Calls(Call("read_file"), reasoning="Hm."), refusal)
    replied = await talk.reply()
    for _ in range(2):
        assert (await talk.reply("hello", replied, *results(replied))).text == "Done."
    sent = [json.dumps(request["input"]) for request in model.requests[1:]]
    assert [("sealed" in each, "fc_0" in each) for each in sent] == [(True, True), (False, False), (True, True)]
