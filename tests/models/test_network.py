import asyncio
import logging
import sys

import pytest

from ctor_desktop.models.conversation import ModelError
from tests.support.model_client import KEY, PROTOCOLS, refusing_address
from tests.support.model_server import ModelServer, Raw

pytestmark = pytest.mark.anyio
for_each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.fixture
def other_server():
    server = ModelServer()
    yield server
    server.close()


@pytest.fixture
def proxy(other_server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, other_server.url.removesuffix("/v1"))
    return other_server


@for_each_protocol
async def test_the_sdks_variables_change_nothing(connect, model, other_server, monkeypatch, protocol):
    for name in ("API_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "meant-for-another")
        monkeypatch.setenv(f"ANTHROPIC_{name}", "meant-for-another")
    for maker in ("OPENAI", "ANTHROPIC"):
        monkeypatch.setenv(f"{maker}_BASE_URL", other_server.url)
        monkeypatch.setenv(f"{maker}_CUSTOM_HEADERS", "X-Token: meant-for-another")
    await connect(protocol).reply()
    headers = model.headers[-1]
    assert (headers["x-api-key"] or headers["authorization"]).endswith(KEY)
    assert "meant-for-another" not in str(headers)
    assert "stainless" not in str(headers).lower()
    assert not other_server.headers


@for_each_protocol
async def test_without_a_key_none_is_sent(connect, model, protocol):
    await connect(protocol, key="").reply()
    assert not any(headers["authorization"] or headers["x-api-key"] for headers in model.headers)


async def test_the_key_is_in_no_log(talk, caplog):
    with caplog.at_level(logging.DEBUG):
        await talk.reply()
    assert caplog.records
    assert KEY not in caplog.text


async def test_a_redirect_is_not_followed(talk, model, other_server):
    model.play(Raw(b"", 307, {"Location": f"{other_server.url}/chat/completions"}))
    with pytest.raises(ModelError, match=r"307 Temporary Redirect\.\nThe key is sent to no other address"):
        await talk.reply()
    assert not other_server.headers


@pytest.mark.parametrize("key", ["sk-one\ntwo", "sk-“quoted”"])
async def test_a_key_that_cannot_be_a_header_is_named(connect, key):
    with pytest.raises(ModelError, match="Copy it again") as caught:
        connect(key=key)
    assert key not in str(caught.value)


@for_each_protocol
async def test_loopback_never_goes_through_the_proxy(connect, model, proxy, protocol):
    await connect(protocol).reply()
    assert len(model.requests) == 1
    assert not proxy.headers


@for_each_protocol
async def test_other_addresses_go_through_the_proxy(connect, model, proxy, monkeypatch, protocol):
    monkeypatch.setattr("ctor_desktop.models.network.is_loopback", lambda url: False)
    await connect(protocol).reply()
    assert proxy.paths[-1].startswith(model.url)
    assert not model.headers


async def test_a_proxy_that_cannot_be_used_is_named(connect, monkeypatch):
    monkeypatch.setattr("ctor_desktop.models.network.is_loopback", lambda url: False)
    with refusing_address() as url:
        monkeypatch.setenv("all_proxy", url.replace("http", "gopher"))
        with pytest.raises(ModelError, match="Check HTTPS_PROXY, ALL_PROXY"):
            connect()


@pytest.mark.parametrize(("protocol", "sdk"), [("chat", "openai"), ("anthropic", "anthropic")])
@pytest.mark.slow
async def test_only_the_sdk_in_use_is_imported_and_only_when_needed(protocol, sdk):
    program = f"""
import sys
import ctor_desktop.app.model_setup
from ctor_desktop.models.client import warm_up
from ctor_desktop.settings import ModelSettings
heavy = {{"openai", "anthropic", "pydantic_ai", "keyring"}}
print(sorted(heavy & sys.modules.keys()))
warm_up(ModelSettings(provider="other", base_url="", protocol="{protocol}"))
print(sorted(heavy & sys.modules.keys()))
"""
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, stdout=asyncio.subprocess.PIPE)
    output, _ = await process.communicate()
    assert output.decode().splitlines() == ["[]", str([sdk, "pydantic_ai"])]


async def test_a_plain_connection_is_not_used_twice(talk, model):
    """llama.cpp closes it after a stream, which the next request would show as a fault."""
    await talk.reply()
    await talk.reply()
    assert model.accepted == len(model.paths)


@for_each_protocol
async def test_a_certificate_must_be_trusted(connect, model, base, monkeypatch, protocol):
    certificate = base / "server.pem"
    subject = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes {subject}".split()
    made = await asyncio.create_subprocess_exec(*command, "-keyout", base / "server.key", "-out", certificate)
    assert await made.wait() == 0
    url = model.serve_tls(certificate, base / "server.key")

    doubting = connect(protocol, url=url)
    with pytest.raises(ModelError, match=r"(?s)certificate of .* is not trusted.*SSL_CERT_FILE"):
        await doubting.reply()
    assert not doubting.retries
    assert not model.headers
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (await connect(protocol, url=url).reply()).text == "Done."
