"""Reasoning by default, and models that are newer than the libraries."""

from typing import get_args

import pytest

from ctor_desktop.models.families import NEWEST_CLAUDE, NEWEST_GPT, stand_in
from tests.support.model_client import results
from tests.support.model_server import Call, Calls, failure

pytestmark = pytest.mark.anyio
ADAPTIVE = {"type": "adaptive", "display": "summarized"}


def names_in(alias):
    return [name for each in get_args(alias) for name in ([each] if isinstance(each, str) else names_in(each))]


def test_no_model_that_the_sdks_list_needs_a_stand_in():
    from anthropic.types import Model
    from openai.types import ChatModel

    names = [*names_in(Model), *names_in(ChatModel)]
    assert {NEWEST_GPT, *NEWEST_CLAUDE.values()} <= set(names)
    assert [name for name in names if stand_in(name)] == []


@pytest.mark.parametrize(
    ("name", "newest"),
    [
        ("claude-sonnet-6", "claude-sonnet-5-6"),
        ("anthropic/claude-opus-5.7", "claude-opus-5-6"),
        ("us.anthropic.claude-haiku-6-20270301-v1:0", "claude-haiku-5-5"),
        ("claude-ballad-5", "claude-opus-5-6"),
        ("gpt-7", NEWEST_GPT),
        ("gpt-6.3-sol", NEWEST_GPT),
        ("claude-sonnet-4-20250514", ""),
        ("claude-3-7-sonnet-latest", ""),
        ("gpt-35-turbo", ""),
        ("gpt-oss:20b", ""),
        ("olmo-3", ""),
    ],
)
def test_a_newer_model_is_taken_for_its_familys_newest(name, newest):
    assert stand_in(name) == newest


@pytest.mark.parametrize("provider", ["anthropic", "environment"])
@pytest.mark.parametrize("name", ["claude-opus-4-8", "claude-sonnet-4-6", "claude-opus-5-6", "claude-opus-7"])
async def test_claude_reasons_by_default_at_its_own_effort(connect, model, provider, name):
    await connect("anthropic", provider, name).reply()
    (request,) = model.requests
    assert (request["thinking"], request["max_tokens"], request.get("output_config")) == (ADAPTIVE, 128_000, None)


async def test_haiku_gets_a_budget_by_default(connect, model):
    await connect("anthropic", "anthropic", "claude-haiku-4-5").reply()
    assert model.requests[0]["thinking"]["budget_tokens"] == 10_000


@pytest.mark.parametrize("provider", ["openai", "environment"])
@pytest.mark.parametrize(
    ("name", "effort"), [("gpt-5.2", "medium"), ("gpt-5.4", "medium"), ("gpt-6.1-sol", None), ("gpt-7", "medium")]
)
async def test_gpt_reasons_by_default_and_is_asked_for_a_summary(connect, model, provider, name, effort):
    await connect("responses", provider, name).reply()
    (request,) = model.requests
    assert (request["reasoning"].get("effort"), request["reasoning"]["summary"]) == (effort, "auto")
    assert "reasoning.encrypted_content" in request["include"]


@pytest.mark.parametrize(("name", "asked"), [("anthropic/claude-opus-4.8", True), ("openai/gpt-6.1-sol", False)])
async def test_openrouter_is_asked_to_reason_unless_the_model_does_anyway(connect, model, name, asked):
    await connect("chat", "openrouter", name).reply()
    assert model.requests[0].get("reasoning", {}).get("enabled", False) == asked


async def test_an_organisation_that_may_have_no_summary_still_gets_reasoning(connect, model):
    model.play(failure("Your organization must be verified to generate reasoning summaries.", 400))
    talk = connect("responses", "openai", "gpt-5.4")
    assert [(await talk.reply()).text for _ in range(2)] == ["Done.", "Done."]
    asked = [(request["reasoning"]["effort"], "summary" in request["reasoning"]) for request in model.requests]
    assert asked == [("medium", True), ("medium", False), ("medium", False)]


async def test_a_newer_gpt_keeps_its_effort_its_sealed_reasoning_and_a_window(connect, model):
    talk = connect("responses", "openai", "gpt-7", effort="high")
    await talk.client.learn_window()
    model.play(Calls(Call("read_file"), reasoning="Hm."))
    replied = await talk.reply()
    await talk.reply("hello", replied, *results(replied))
    assert model.requests[1]["reasoning"]["effort"] == "high"
    assert [item["encrypted_content"] for item in model.requests[1]["input"] if "summary" in item] == ["sealed"]
    assert (talk.client.window > 200_000, replied.usage.cost) == (True, None)


@pytest.mark.parametrize("adaptive", [True, False])
async def test_the_providers_list_outranks_the_name(connect, model, adaptive):
    capabilities = {
        "thinking": {"supported": True, "types": {"adaptive": {"supported": adaptive}}},
        "effort": {"supported": adaptive},
    }
    model.pages["/v1/models"] = {"data": [{"id": "claude-mini-6", "max_tokens": 48_000, "capabilities": capabilities}]}
    talk = connect("anthropic", "anthropic", "claude-mini-6", effort="high", context_window=90_000)
    await talk.client.learn_window()
    await talk.reply()
    (request,) = model.requests
    assert (request["max_tokens"], "output_config" in request) == (48_000, adaptive)
    assert request["thinking"]["type"] == ("adaptive" if adaptive else "enabled")
