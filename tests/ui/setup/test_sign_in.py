import pytest
from PySide6.QtGui import QDesktopServices

from tests.support.core import configure
from tests.support.mcp_oauth_site import OAuthSite
from tests.support.model_server import ModelServer, Say
from tests.support.sign_in_server import SignInServer, visit


@pytest.fixture
def api():
    api = ModelServer()
    yield api
    api.close()


@pytest.fixture
def sign_ins(api, monkeypatch):
    server = SignInServer(api, monkeypatch)
    yield server
    server.close()


@pytest.fixture
def site():
    site = OAuthSite()
    yield site
    site.close()


@pytest.fixture
def opened(monkeypatch):
    """The pages that were given to the browser."""
    pages = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: pages.append(bytes(url.toEncoded()).decode()))
    return pages


def test_a_first_run_on_a_chatgpt_plan(sign_ins, api, opened, launch, project):
    window = launch(project.root)
    window.click("ChatGPT")
    window.click("Use this model")
    window.shows("Continue with ChatGPT first.")
    window.click("Continue with ChatGPT")
    window.find("Cancel sign-in")
    visit(opened.pop())
    window.shows("Signed in as me@example.com")
    window.shows("lasts only until you quit")
    window.choose("Model", "gpt-6-luna")
    window.click("Got it")
    window.click("Use this model")
    api.play(Say("At your service."))
    window.send("hello")
    window.shows("At your service.")
    window.click("Using ChatGPT plan")
    assert opened == ["https://chatgpt.com/settings/usage"]


@pytest.mark.long
def test_openrouter_is_signed_in_to_and_out_of(sign_ins, opened, launch, project):
    window = launch(project.root)
    window.click("OpenRouter")
    window.click("Sign in with OpenRouter")
    window.click("Cancel sign-in")
    window.click("Sign in with OpenRouter")
    window.until(lambda: len(opened) == 2)
    visit(opened[1])
    window.choose("Model", "maker/routed")
    window.click("Sign out")
    window.shows("The key is gone from this computer.")
    window.click("Use this model")
    window.shows("Enter your API key first.")


def test_an_mcp_server_is_signed_in_to_and_out_of(site, model, opened, launch, project):
    configure(mcpServers={"notes": {"url": site.url}})
    window = launch(project.root)
    window.shows("To use the tools of notes, sign in under Settings → MCP.")
    window.menu("Session", "MCP servers")
    window.find("notes: needs sign-in")
    assert opened == []
    window.click("Sign in")
    window.find("Cancel sign-in")
    visit(opened.pop())
    window.find("notes: ready")
    window.shows("lasts only until you quit")
    assert "To use the tools" not in window.text()
    site.access_tokens.clear()
    site.refresh_tokens.clear()
    window.click("Restart servers")
    window.shows("expired or was revoked")
    window.find("Sign in")
    window.click("Sign out")
    window.shows("The server asks you to sign in.")
    window.lacks("Sign out")
