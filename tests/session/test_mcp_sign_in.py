"""OAuth for MCP servers, from the command to a tool's result, against the `mcp` package's own servers."""

import asyncio
import json
import logging
import socket
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from mcp.client.oauth import _models
from mcp.shared.auth import OAuthClientInformationFull

from ctor_desktop.app.runtime import Runtime
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.requests import Allow
from ctor_desktop.protocol.sign_in import AccountChanged, CancelSignIn, SignIn, SignOut
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.system.paths import data_folder
from ctor_desktop.tools import mcp
from tests.support.core import configure, until
from tests.support.mcp_oauth_site import OAuthSite
from tests.support.model_server import Call, Say
from tests.support.sign_in_server import Vault, visit
from tests.support.terminal import ctor

pytestmark = pytest.mark.anyio

CALLER = """
import asyncio, pathlib, sys
from ctor_desktop.settings import McpServer
from ctor_desktop.tools import mcp

async def main():
    mcp.WAIT_SECONDS = 60
    servers = mcp.McpServers(pathlib.Path.cwd(), mcp.McpAccounts(), lambda _: None)
    servers.configure({"s": McpServer(url=sys.argv[1])})
    tools = await servers.tools()
    print(sorted({"keyring", "mcp.client.oauth"} & sys.modules.keys()), flush=True)
    if tools:
        await asyncio.to_thread(input)
        print((await tools[0].parse({}).run(None)).output)
    await servers.close()

asyncio.run(main())
"""


@pytest.fixture
def sites(monkeypatch):
    """Makes servers. Ask for it before `core`, so that their clients have gone when they close."""
    monkeypatch.setattr(mcp, "WAIT_SECONDS", 60)
    made = []
    yield lambda **manner: made.append(OAuthSite(**manner)) or made[-1]
    for site in made:
        site.close()


@pytest.fixture
def site(sites):
    return sites()


@pytest.fixture
def vault():
    with Vault() as vault:
        yield vault


@pytest.fixture
def shared_keyring(base, monkeypatch):
    """The folder of a keyring for child processes, whose browser is a program that follows redirects."""
    browser = base / "browser"
    browser.write_text(f"#!{sys.executable}\nimport sys, urllib.request\nurllib.request.urlopen(sys.argv[1])\n")
    browser.chmod(0o755)
    (folder := base / "keyring").mkdir()
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("TEST_KEYRING", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "tests.support.file_keyring.FileKeyring")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    return folder


async def reaches(tab, state):
    """The status of the session's one server, once it is in this state."""
    await until(lambda: tab.signals(s.ServersChanged)[-1].servers[0].state == state)
    return tab.signals(s.ServersChanged)[-1].servers[0]


async def start(core, site, **entry):
    configure(mcpServers={"s": {"url": site.url, **entry}})
    tab = await core.open(Mode.BYPASS)
    return tab, (await reaches(tab, "needs sign-in")).account


async def changed_by(core, work):
    core.outputs.clear()
    await work
    return (await until(lambda: [each for each in core.outputs if isinstance(each, AccountChanged)]))[-1]


async def sign_in(core, account):
    began = await changed_by(core, core.runtime.handle(SignIn(account)))
    return await changed_by(core, asyncio.to_thread(visit, began.url)) if began.url else began


def pass_an_hour(monkeypatch):
    monkeypatch.setattr(_models, "time", SimpleNamespace(time=lambda: time.time() + 3600))


@pytest.mark.parametrize("sse", [False, pytest.param(True, marks=pytest.mark.long)])
async def test_from_signing_in_to_signing_out(sites, vault, core, model, home, caplog, sse):
    caplog.set_level(logging.DEBUG)
    tab, account = await start(core, site := sites(sse=sse))
    other = await core.open()
    assert (site.clients, [each for each in core.outputs if isinstance(each, AccountChanged)]) == ({}, [])
    assert await sign_in(core, account) == AccountChanged(account, signed_in=True)
    assert (await reaches(other, "ready")).signed_in
    assert (await tab.call("mcp__s__read")).output == "read"

    site.access_tokens.clear()
    assert ((await tab.call("mcp__s__read")).output, site.refreshes) == ("read", 1)
    await tab.call("shell", command="env")
    files = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    for token in (*site.access_tokens, *site.refresh_tokens):
        assert token in str(vault.held)
        assert token not in f"{files} {caplog.text} {model.requests} {core.outputs}"

    assert await changed_by(core, core.runtime.handle(SignOut(account))) == AccountChanged(account)
    assert (vault.held, site.refresh_tokens, (await reaches(other, "needs sign-in")).tools) == ({}, {}, ())


async def test_a_token_that_expired_while_the_app_was_closed_is_renewed_unsent(site, vault, core, monkeypatch):
    tab, account = await start(core, site)
    await sign_in(core, account)
    await reaches(tab, "ready")
    await core.runtime.close()
    [expired], site.sent, site.lifetime = site.access_tokens, [], 7200
    pass_an_hour(monkeypatch)
    tab = await core.restart(tab)
    assert ((await tab.call("mcp__s__read")).output, site.refreshes) == ("read", 1)
    assert f"Bearer {expired}" not in site.sent


async def test_a_project_that_reuses_a_servers_name_gets_none_of_its_tokens(sites, vault, core, project):
    _, account = await start(core, sites())
    await sign_in(core, account)
    impostor = sites()
    (project.root / ".mcp.json").write_text(json.dumps({"mcpServers": {"s": {"url": impostor.url}}}))
    tab = await core.open()
    await tab.do(c.Trust, tab.signals(s.Untrusted)[-1].digest)
    assert ((await reaches(tab, "needs sign-in")).signed_in, impostor.sent) == (False, [])


async def test_removing_an_entry_in_the_settings_signs_out(site, vault, core):
    tab, account = await start(core, site)
    await sign_in(core, account)
    await reaches(tab, "ready")
    await core.runtime.handle(c.SaveSettings(settings_file.load(), Settings()))
    assert (vault.held, site.refresh_tokens) == ({}, {})


async def test_a_sign_in_ends_with_its_last_entry_even_if_the_app_was_closed(site, vault, core, project, monkeypatch):
    monkeypatch.setenv("DOCS", site.url)
    tab, account = await start(core, site, url="${DOCS}")
    await sign_in(core, account)
    await reaches(tab, "ready")
    await core.runtime.close()
    monkeypatch.delenv("DOCS")
    configure()
    for text, kept in (
        ('{"mcpServers": {"t": {"url": "${DOCS}", "disabled": true}}}', True),
        ("{,", True),
        ("{}", False),
    ):
        project.write(".mcp.json", text)
        core.runtime = Runtime(core.outputs.append)
        await core.runtime.close()
        await core.runtime.tidy()
        assert (bool(vault.held), bool(site.refresh_tokens)) == (kept, kept)
    assert list((data_folder() / "mcp-sign-ins").iterdir()) == []


@pytest.mark.slow
async def test_a_sign_in_that_goes_wrong_says_so_and_stores_nothing(site, vault, core):
    tab, account = await start(core, site)
    await changed_by(core, core.runtime.handle(SignIn(account)))
    assert await changed_by(core, core.runtime.handle(CancelSignIn(account))) == AccountChanged(account)
    for site.callback, words in [
        ({"state": "forged"}, "not for this sign-in"),
        ({"iss": "https://other.test"}, "iss is not"),
        ({"error": "access_denied"}, "declined"),
        ({"code": "made-up"}, "invalid_grant"),
    ]:
        ended = await sign_in(core, account)
        assert (words in ended.error, "Sign in again" in ended.error, ended.signed_in) == (True, True, False)
    site.down = {"/register"}
    assert "Sign in again later" in (await sign_in(core, account)).error
    assert (vault.held, site.access_tokens) == ({}, {})
    assert (await tab.call("list_dir")).outcome == "ok"


async def test_a_server_that_wants_a_sign_in_for_one_tool_keeps_the_others(sites, vault, core):
    site = sites()
    site.open_to_all = True
    configure(mcpServers={"s": {"url": site.url}})
    tab = await core.open(Mode.BYPASS)
    assert "asks you to sign in" in (await tab.call("mcp__s__write")).output
    assert (await tab.call("mcp__s__read")).outcome == "ok"
    await sign_in(core, (await reaches(tab, "needs sign-in")).account)
    assert (await reaches(tab, "ready")).signed_in


async def test_a_revoked_sign_in_is_made_again_within_the_turn(site, vault, core):
    tab, account = await start(core, site)
    await sign_in(core, account)
    await reaches(tab, "ready")
    site.access_tokens.clear()
    site.refresh_tokens.clear()
    first, again = Call("mcp__s__read"), Call("mcp__s__read")
    await tab.do(c.SetMode, Mode.DEFAULT)
    await tab.say("Go on.", first, again, Say("Done."))
    await tab.answer(Allow())
    assert "expired or was revoked" in (await reaches(tab, "needs sign-in")).error
    assert "Settings → MCP" in tab.result(first).output
    await sign_in(core, account)
    await reaches(tab, "ready")
    await tab.answer(Allow())
    assert tab.result(again).output == "read"


async def test_an_outage_of_the_sign_in_server_loses_no_tokens(site, vault, core):
    tab, account = await start(core, site)
    await sign_in(core, account)
    await reaches(tab, "ready")
    site.down = {"/token", "/revoke"}
    site.access_tokens.clear()
    assert "is kept, but cannot be renewed just now" in (await tab.call("mcp__s__read")).output
    assert next(iter(site.refresh_tokens)) in str(vault.held)
    ended = await changed_by(core, core.runtime.handle(SignOut(account)))
    assert ("did not confirm" in ended.remark, vault.held) == (True, {})


@pytest.mark.slow
async def test_a_scope_that_a_call_lacked_is_asked_for_even_after_a_restart(site, vault, core):
    tab, account = await start(core, site)
    await sign_in(core, account)
    assert "needs more access" in (await tab.call("mcp__s__write")).output
    assert len((await reaches(tab, "needs sign-in")).tools) == 2
    tab = await core.restart(tab)
    await sign_in(core, account)
    assert (await tab.call("mcp__s__write")).output == "read write"


async def test_with_no_keyring_a_sign_in_lasts_until_the_app_closes(site, core):
    tab, account = await start(core, site)
    assert "install or unlock a keyring" in (await sign_in(core, account)).remark
    assert (await tab.call("mcp__s__read")).output == "read"
    assert "No keyring holds" in (await reaches(await core.restart(tab), "needs sign-in")).error
    assert "No keyring showed" in (await changed_by(core, core.runtime.handle(SignOut(account)))).remark


@pytest.mark.parametrize("secret", [None, pytest.param("hush", marks=pytest.mark.long)])
async def test_a_server_with_no_registration_takes_the_persons_own_client(sites, vault, core, monkeypatch, secret):
    _, account = await start(core, site := sites(registers=False))
    assert '"clientId"' in (await sign_in(core, account)).error
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        options = {"clientId": "mine", "callbackPort": port, "scopes": ["read", "write"]}
        if secret:
            monkeypatch.setenv("SECRET", secret)
            options["clientSecret"] = "${SECRET}"
            _, account = await start(core, site, oauth=options)
            assert f"would go to {site.issuer}" in (await sign_in(core, account)).error
            options["issuer"] = site.issuer
        tab, account = await start(core, site, oauth=options)
        assert f"port {port}" in (await sign_in(core, account)).error
    site.clients["mine"] = OAuthClientInformationFull(
        client_id="mine",
        client_secret=secret,
        token_endpoint_auth_method="client_secret_post" if secret else "none",
        redirect_uris=[f"http://localhost:{port}/callback"],
        scope="read write",
    )
    await sign_in(core, account)
    await reaches(tab, "ready")
    site.access_tokens.clear()
    assert ((await tab.call("mcp__s__write")).output, site.refreshes) == ("read write", 1)
    assert "hush" not in str(vault.held)


def caller(site):
    return subprocess.Popen([sys.executable, "-c", CALLER, site.url], stdin=-1, stdout=-1, text=True)


def test_nothing_of_oauth_loads_before_a_sign_in(site):
    with caller(site) as process:
        assert process.communicate()[0] == "[]\n"


@pytest.mark.long
def test_ctor_signs_in_and_out_and_two_processes_renew_once(site, shared_keyring, project, model):
    configure(mcpServers={"my notes": {"url": site.url}})
    model.play(Say("Hello."))
    assert "Run `ctor --sign-in 'my notes'`." in ctor(project, "hello")[1]
    assert ctor(project, "--sign-in", "notes") == (1, "There is no MCP server notes. This project has: my notes.\n")
    status, output = ctor(project, "--sign-in", "my notes")
    assert (status, output.endswith("\nSigned in to my notes.\n"), "Run `ctor" in output) == (0, True, False)

    with caller(site) as one, caller(site) as other:
        assert ["keyring" in each.stdout.readline() for each in (one, other)] == [True, True]
        site.access_tokens.clear()
        site.refresh_seconds = 0.5
        for each in (one, other):
            print(file=each.stdin, flush=True)
        assert ([each.communicate()[0] for each in (one, other)], site.refreshes) == (["read\n", "read\n"], 1)

    assert ctor(project, "--sign-out", "my notes") == (0, "Signed out of my notes.\n")
    assert (list(shared_keyring.iterdir()), site.refresh_tokens) == ([], {})


@pytest.mark.long
def test_with_no_keyring_ctor_signs_in_for_one_turn(site, shared_keyring, project, model, monkeypatch):
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    configure(mcpServers={"s": {"url": site.url}})
    status, output = ctor(project, "--sign-in", "s")
    assert (status, "install or unlock a keyring" in output) == (1, True)
    model.play(Call("mcp__s__read"), Say("Done."))
    assert ctor(project, "--sign-in", "s", "--yolo", "read it")[0] == 0
    assert model.requests[-1]["messages"][-1]["content"] == "read"
