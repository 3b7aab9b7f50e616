"""The messages are those that the providers' users have reported."""

import time

import pytest

from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.faults import Faults, PassingFault, RateLimited
from ctor_desktop.settings import ModelSettings
from tests.support.model_server import Raw, Say, failure

pytestmark = pytest.mark.anyio
FAULTS = Faults(ModelSettings(provider="other", base_url="https://models.example/v1", name="m"), "")
GEMINI = """[{"error": {"code": 429, "status": "RESOURCE_EXHAUSTED",
"message": "You exceeded your current quota, please check your plan and billing details.\\n* Quota exceeded for \
metric: generate_content_free_tier_requests, limit: %d, model: gemini-3.6-flash",
"details": [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.05s"}]}}]"""
TOO_LARGE = "Request too large for gpt-4o in organization o on tokens per min (TPM): Limit 30000, Requested 45000."
AFFORDS = (
    "This request requires more credits, or fewer max_tokens. You requested up to 65536 tokens, but can only afford "
)


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ("Rate limit reached. Please try again in 1.898s. Visit the page.", 1.898),
        ("Please try again in 20ms.", 0.02),
        ("Please try again in 1h7m12.5s. Need more tokens?", 4032.5),
        ("Please retry after 20 seconds.", 20),
        ("Your limit resets in 2 hours 5 minutes", 7500),
        ({"type": "usage_limit_reached", "message": "Used up.", "resets_in_seconds": 9000}, 9000),
        ("Too many tokens, please wait before trying again.", None),
        ("limit: 0.5 a second", None),
    ],
)
def test_a_limit_that_passes_names_its_wait(body, seconds):
    fault = FAULTS.refused(429, body)
    assert (type(fault), fault.retry_after) == (RateLimited, pytest.approx(seconds))


def test_a_time_of_reset_becomes_a_wait():
    reset = {"message": "Per day.", "metadata": {"headers": {"X-RateLimit-Reset": f"{int(time.time()) + 7200}000"}}}
    assert FAULTS.refused(429, reset).retry_after == pytest.approx(7200, abs=120)


def test_a_limit_inside_a_stream_is_one_too_and_an_overload_is_not():
    assert type(FAULTS.refused(None, {"type": "rate_limit_error", "message": "Slow down."})) is RateLimited
    assert type(FAULTS.refused(529, "Overloaded")) is PassingFault


async def test_geminis_wait_is_read_from_the_body(connect, model):
    model.play(Raw((GEMINI % 20).encode(), 429))
    talk = connect(provider="gemini")
    assert (await talk.reply()).text == "Done."
    assert [seconds for _, seconds in talk.retries] == [0.05]


async def test_a_subscriptions_allowance_comes_back(connect, model):
    model.play(failure("Used up.", 429, type="usage_limit_reached", resets_in_seconds=0))
    assert (await connect("responses").reply()).text == "Done."


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Raw((GEMINI % 0).encode(), 429), "no quota for this model"),
        (failure(TOO_LARGE, 429, code="rate_limit_exceeded"), "waiting will not help"),
        (failure(TOO_LARGE, 413, code="rate_limit_exceeded"), "waiting will not help"),
        (failure("Suspended.", 429, type="exceeded_current_quota_error"), "the account's funds"),
        (failure(AFFORDS + "300.", 402), "the account's funds"),
    ],
)
async def test_a_limit_that_cannot_pass_is_not_retried(connect, model, reply, words):
    model.play(reply)
    with pytest.raises(ModelError, match=words):
        await connect().reply()
    assert len(model.requests) == 1


async def test_openrouter_is_asked_for_a_reply_that_the_balance_covers(connect, model):
    talk = connect(provider="openrouter", name="openai/gpt-5.6-luna")
    model.play(failure(AFFORDS + "30104.", 402), Say("Short."))
    assert [(await talk.reply()).text for _ in range(2)] == ["Short.", "Done."]
    assert [request.get("max_tokens") for request in model.requests] == [None, 27093, None]
