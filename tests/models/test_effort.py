import pytest

from ctor_desktop.models.conversation import ModelError
from tests.support.model_server import failure

pytestmark = pytest.mark.anyio
FIELDS = {"reasoning_effort", "reasoning", "output_config", "thinking"}


def effort_of(request):
    return request.get("reasoning_effort") or (request.get("reasoning") or request["output_config"])["effort"]


@pytest.mark.parametrize(
    ("protocol", "provider", "name"),
    [
        ("chat", "other", "scripted"),
        ("chat", "ollama", "gpt-oss:20b"),
        ("chat", "gemini", "gemini-2.5-pro"),
        ("chat", "openrouter", "anthropic/claude-sonnet-4.5"),
        ("responses", "openai", "gpt-6.1-sol"),
        ("responses", "other", "scripted"),
        ("anthropic", "anthropic", "claude-opus-4-6"),
    ],
)
async def test_each_protocol_has_its_own_word_for_it(connect, model, protocol, provider, name):
    await connect(protocol, provider, name, effort="low").reply()
    assert effort_of(model.requests[0]) == "low"


async def test_an_older_claude_gets_a_budget(connect, model):
    for effort in ("low", "high"):
        await connect("anthropic", "anthropic", "claude-haiku-4-5", effort=effort).reply()
    low, high = (request["thinking"]["budget_tokens"] for request in model.requests)
    assert low < high < model.requests[1]["max_tokens"]


async def test_nothing_is_sent_that_was_not_asked_for(talk, model):
    await talk.reply(tools=[])
    assert not model.requests[0].keys() & {*FIELDS, "tools", "tool_choice"}


async def test_a_model_known_to_take_none_gets_none(connect, model):
    await connect("responses", "openai", "gpt-4.1", effort="high").reply()
    assert not model.requests[0].keys() & FIELDS


@pytest.mark.parametrize("protocol", ["chat", "responses", "anthropic"])
async def test_a_refused_effort_is_left_out_from_then_on(connect, model, protocol):
    model.play(failure('"scripted" does not support thinking', 400))
    talk = connect(protocol, effort="high")
    assert [(await talk.reply()).text for _ in range(2)] == ["Done.", "Done."]
    assert [bool(request.keys() & FIELDS) for request in model.requests] == [True, False, False]


async def test_another_refusal_is_not_blamed_on_it(connect, model):
    model.play(failure("Model deep-thinking does not support tools", 400))
    with pytest.raises(ModelError, match="Choose a model that can call tools"):
        await connect(name="deep-thinking", effort="high").reply()
