"""Sign in with ChatGPT and with OpenRouter, from the command to the model's reply."""

import asyncio
import logging
from urllib.error import HTTPError, URLError
from urllib.parse import parse_qs, urlsplit

import pytest

from ctor_desktop.models import client
from ctor_desktop.models.chatgpt_account import ChatGptAccount
from ctor_desktop.models.providers import CHATGPT, PRESETS
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.sign_in import AccountChanged, CancelSignIn, SignIn, SignOut
from ctor_desktop.settings import ModelSettings
from ctor_desktop.store import tokens
from tests.support.core import configure, until
from tests.support.model_server import Call, Raw, Say, failure
from tests.support.model_streams import responses, sse
from tests.support.sign_in_server import SignInServer, Vault, visit

pytestmark = pytest.mark.anyio

PLAN = ModelSettings(provider=CHATGPT, base_url=PRESETS[CHATGPT].base_url, protocol="responses", name="gpt-6.2-sol")


@pytest.fixture
def vault():
    with Vault() as vault:
        yield vault


@pytest.fixture
def server(model, vault, monkeypatch):
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setattr(client, "BACK_OFF", (0.001, 0.002))
    configure(model=PLAN.model_dump())
    server = SignInServer(model, monkeypatch)
    yield server
    server.close()


async def changed_by(core, command):
    core.outputs.clear()
    await core.runtime.handle(command)
    return await next_change(core)


async def next_change(core):
    changes = await until(lambda: [each for each in core.outputs if isinstance(each, AccountChanged)])
    core.outputs.clear()
    return changes[-1]


async def sign_in(core, account=CHATGPT, anew=False):
    page = (await changed_by(core, SignIn(account, anew))).url
    assert "close this page" in await asyncio.to_thread(visit, page)
    return await next_change(core)


async def test_a_chatgpt_plan_from_sign_in_to_sign_out(core, server, model, vault, home, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(tokens, "PIECE", 50)  # as on Windows, where tokens take several entries
    signed_in = await sign_in(core)
    assert (signed_in.signed_in, signed_in.name) == (True, "me@example.com")
    assert signed_in.remark.startswith("You're using your ChatGPT plan.")
    await core.runtime.handle(c.ListModels(PLAN))
    assert core.outputs[-1].names == ("gpt-6.2-sol", "gpt-6-luna")
    tab = await core.restart(await core.open())
    await tab.say("hello", read := Call("read_file", path="greet.py"), Say("It greets."))
    assert (tab.state.last_turn, "greet" in read.result) == (e.TurnEnded("finished"), True)
    assert (tab.state.context.window, tab.state.context.cost, server.refreshes) == (272_000, None, 0)
    files = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    for token in (*server.access_tokens, *server.refresh_tokens):
        assert not any(token.encode() in data for data in (*files, caplog.text.encode()))

    assert await changed_by(core, SignOut(CHATGPT)) == AccountChanged(CHATGPT, False, "me@example.com")
    assert (vault.held, server.refresh_tokens) == ({}, {})
    await tab.say("still there?")
    (returned,) = tab.signals(s.Returned)
    assert (returned.text, "not signed in to ChatGPT" in returned.reason) == ("still there?", True)


async def test_a_later_sign_in_keeps_the_registration_unless_it_is_for_another_account(core, server):
    await sign_in(core)
    assert await sign_in(core) == AccountChanged(CHATGPT, True, "me@example.com")
    await changed_by(core, SignOut(CHATGPT))
    server.claims = {"sub": "user-2", "email": "work@example.com"}
    assert "Use another account" in (await sign_in(core)).error
    assert await sign_in(core, anew=True) == AccountChanged(CHATGPT, True, "work@example.com")
    assert [asked["client_id"][:6] for asked in server.asked] == ["dynami", "oaiapp", "oaiapp", "dynami"]
    assert len({asked["ext_agent_host_id"] for asked in server.asked}) == 1


@pytest.mark.parametrize(
    ("fault", "value", "words"),
    [
        ("callback", {"error": "access_denied"}, "declined in the browser"),
        ("callback", {"state": "forged"}, "not for this sign-in"),
        ("callback", {"client_id": ""}, "did not name this app's registration"),
        ("callback", {"code": "made-up"}, "Plus or Pro"),
        ("claims", {"nonce": "replayed"}, "not valid"),
        ("claims", {"aud": "oaiapp_other"}, "not valid"),
        ("claims", {"iss": "https://other.example"}, "not valid"),
        ("claims", {"exp": 1}, "not valid"),
        ("signer", "a forger", "not valid"),
        ("failures", [(503, "Busy")], "cannot be reached"),
        ("failures", [(200, {"token_type": "Bearer"})], "cannot be read"),
    ],
)
async def test_a_sign_in_that_goes_wrong_says_why_and_keeps_nothing(core, server, vault, fault, value, words):
    setattr(server, fault, value)
    ended = await sign_in(core)
    assert (ended.signed_in, words in ended.error, vault.held) == (False, True, {})


async def test_consent_is_asked_for_again_only_after_it_was_withheld(core, server):
    server.grant = {"scope": "openid email"}
    assert "did not let the app use your ChatGPT plan" in (await sign_in(core)).error
    server.grant = {}
    assert (await sign_in(core)).signed_in
    assert [asked.get("prompt") for asked in server.asked] == [None, "consent"]


async def test_cancelling_closes_the_callback(core, server):
    page = (await changed_by(core, SignIn(CHATGPT))).url
    assert await changed_by(core, CancelSignIn(CHATGPT)) == AccountChanged(CHATGPT)
    with pytest.raises(URLError, match="refused"):
        await asyncio.to_thread(visit, page)


async def test_two_holders_of_an_expired_token_refresh_it_once(core, server):
    server.grant = {"expires_in": 1}
    await sign_in(core)
    server.grant = {}
    apps = [ChatGptAccount(tokens.Tokens()) for _ in range(3)]  # they share only the keyring and the lock's file
    (renewed,) = set(await asyncio.gather(*(app.access_token() for app in apps)))
    assert (renewed in server.access_tokens, server.refreshes) == (True, 1)


async def test_a_refused_token_is_renewed_through_an_outage_until_the_sign_in_is_revoked(core, server, vault):
    await sign_in(core)
    tab = await core.open()
    server.access_tokens.clear()
    server.failures = [(503, "Busy")]
    await tab.say("hello")
    assert (tab.state.last_turn.ending, len(tab.signals(s.Retrying)), server.refreshes) == ("finished", 1, 1)
    server.access_tokens.clear()
    server.refresh_tokens.clear()
    await tab.say("again")
    assert ("expired or was revoked" in tab.state.last_turn.error, vault.held) == (True, {})
    assert tab.events(e.UserMessage)[-1].text == "again"


def failed_in_stream(code):
    *events, last = responses("Void")
    ending = {"status": "failed", "error": {"code": code, "message": "No more."}}
    return Raw(sse([*events, {"type": "response.failed", "response": last["response"] | ending}]))


async def test_a_plans_own_errors_give_their_fix_and_are_not_retried(core, server, model):
    await sign_in(core)
    tab, limit = await core.open(), "subscription_sharing_usage_limit_exceeded"
    for reply, words in [
        (failure("No more.", 429, code=limit), "Manage usage at https://chatgpt.com/settings/usage"),
        (failed_in_stream(limit), "Usage limit reached."),
        (failure("No.", 403, code="subscription_sharing_user_not_eligible"), "cannot be used in other apps"),
        (Raw(b'{"detail": "Not in this region."}', 403), "Not in this region.\nOpenAI does not allow"),
    ]:
        await tab.say("hello", reply)
        assert words in tab.state.last_turn.error
    assert not tab.signals(s.Retrying)
    unsupported = failure("No.", 400, code="subscription_sharing_unsupported_capability", param="prompt_cache_key")
    await tab.say("hello", failure("Later.", 503, code="subscription_sharing_usage_unavailable"), unsupported)
    assert (tab.state.last_turn.ending, "prompt_cache_key" in model.requests[-1]) == ("finished", False)


async def test_a_sign_out_that_openai_does_not_confirm_still_deletes_the_tokens(core, server, vault):
    await sign_in(core)
    server.failures = [(503, "Busy")] * 2
    assert "did not confirm" in (await changed_by(core, SignOut(CHATGPT))).remark
    assert vault.held == {}


async def test_openrouter_gives_a_key_that_serves_until_sign_out(core, server, vault):
    routed = ModelSettings(provider="openrouter", base_url=PRESETS["openrouter"].base_url)
    assert await sign_in(core, "openrouter") == AccountChanged("openrouter", True)
    await core.runtime.handle(c.ListModels(routed))
    assert (core.outputs[-1].names, list(vault.held.values())) == (("maker/routed",), ["sk-or-issued"])
    assert "/settings/keys" in (await changed_by(core, SignOut("openrouter"))).remark
    await core.runtime.handle(c.ListModels(routed))
    assert ("no key for OpenRouter" in core.outputs[-1].error, vault.held) == (True, {})


async def test_openrouters_callback_takes_no_guessed_path_and_no_made_up_code(core, server, vault):
    page = (await changed_by(core, SignIn("openrouter"))).url
    (callback,) = parse_qs(urlsplit(page).query)["callback_url"]
    with pytest.raises(HTTPError, match="404") as refusal:
        await asyncio.to_thread(visit, f"{callback.rpartition('/')[0]}?code=planted")
    refusal.value.close()
    await asyncio.to_thread(visit, f"{callback}?code=made-up")
    assert ((await next_change(core)).error, vault.held) == ("The sign-in failed: Bad code. Sign in again.", {})
