import asyncio

import keyring
import pytest
from keyring.backends import null

from ctor_desktop.app.model_setup import ModelSetup
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import PRESETS, Preset, embedded_model
from ctor_desktop.protocol.commands import ListModels, SaveSettings, TryModel, UseModel
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.protocol.signals import ModelsListed, ModelTried
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.store import settings_file
from tests.support.model_client import KEY, PROTOCOLS, refusing_address
from tests.support.model_server import Hang, ModelServer, Raw, failure
from tests.support.sign_in_server import Vault

pytestmark = pytest.mark.anyio


@pytest.fixture
def vault():
    with Vault() as vault:
        yield vault


@pytest.fixture
def server(monkeypatch):
    """A server that no variable names. The DeepSeek preset points at it under another name."""
    server = ModelServer()
    hosted = Preset("DeepSeek", server.url.replace("127.0.0.1", "localhost"), "chat", "DEEPSEEK_API_KEY")
    monkeypatch.setitem(PRESETS, "deepseek", hosted)
    yield server
    server.close()


@pytest.fixture
def published():
    return []


@pytest.fixture
async def setup(published):
    setup = ModelSetup(published.append)
    yield setup
    await setup.close()


def at(url, provider="other", protocol="chat"):
    return ModelSettings(provider=provider, base_url=url, protocol=protocol, name="scripted")


async def key_sent(setup, server, model):
    await (await setup.client(Settings(model=model))).reply("", ["hello"], [], lambda *_: None, print)
    return (server.headers[-1]["authorization"] or "").removeprefix("Bearer ")


async def test_the_environment_needs_no_set_up(setup, model):
    assert await key_sent(setup, model, None) == KEY
    assert await setup.client(Settings()) is await setup.client(Settings())


async def test_no_model_and_no_key_name_the_fix(setup, server):
    with pytest.raises(ModelError, match=r"(?s)No model is chosen.*CTOR_BASE_URL"):
        await setup.client(Settings())
    with pytest.raises(ModelError, match=r"(?s)no key for DeepSeek.*DEEPSEEK_API_KEY"):
        await setup.client(Settings(model=at(PRESETS["deepseek"].base_url, "deepseek")))
    assert not server.headers


async def test_a_key_in_the_keyring_outlasts_the_process(setup, server, vault, published):
    await ModelSetup(published.append).keep_key(UseModel(at(f"{server.url}/"), " sk-typed\n"))
    assert vault.held == {("ctor-desktop", server.url): "sk-typed"}
    assert await key_sent(setup, server, at(server.url)) == "sk-typed"
    assert not published


async def test_without_a_keyring_the_key_is_held_in_memory_alone(setup, server, published, home):
    await setup.keep_key(UseModel(at(server.url), "sk-typed"))
    assert "only until you quit" in published[0].text
    assert await key_sent(setup, server, at(server.url)) == "sk-typed"
    assert not [path for path in home.rglob("*") if path.is_file() and b"sk-typed" in path.read_bytes()]


async def test_a_keyring_that_keeps_nothing_is_not_believed(setup, server, vault, published):
    keyring.set_keyring(null.Keyring())
    await setup.keep_key(UseModel(at(server.url), "sk-typed"))
    assert "only until you quit" in published[0].text


def with_headers(url, protocol="chat", **headers):
    return at(url, protocol=protocol).model_copy(update={"headers": headers, "secret_headers": ("X-Gate",)})


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_headers_go_with_every_request_and_secret_ones_come_from_the_keyring(setup, server, vault, protocol):
    model = with_headers(server.url, protocol, **{"anthropic-workspace-id": "wrkspc_1"})
    await ModelSetup(print).keep_key(UseModel(model, secrets={"X-Gate": "Bearer gate-token"}))
    assert vault.held == {("ctor-desktop", f"{server.url} x-gate"): "Bearer gate-token"}
    await setup.list_models(ListModels(model))
    server.play(failure("The header holds gate-token, which has expired.", 400))
    with pytest.raises(ModelError, match=r"holds \[the key\], which has expired.\nAdd or correct that header"):
        await key_sent(setup, server, model)
    sent = {(headers["anthropic-workspace-id"], headers["x-gate"]) for headers in server.headers}
    assert sent == {("wrkspc_1", "Bearer gate-token")}


async def test_forgetting_a_server_deletes_its_key_and_secret_headers(core, server, model, vault):
    await core.runtime.handle(UseModel(with_headers(server.url), "old-key", {"X-Gate": "gate-token"}))
    await core.runtime.handle(UseModel(at(model.url), "new-key"))
    loaded = settings_file.load()
    assert len(vault.held) == 3
    await core.runtime.handle(SaveSettings(loaded, loaded.model_copy(update={"other_models": ()})))
    assert list(vault.held.values()) == ["new-key"]


async def test_a_secret_header_serves_only_its_own_address(setup, server, model):
    await setup.keep_key(UseModel(with_headers(server.url), secrets={"X-Gate": "gate-token"}))
    with pytest.raises(ModelError, match="The header X-Gate has no value"):
        await key_sent(setup, model, with_headers(model.url))  # which the environment names too


@pytest.mark.parametrize("header", [{"X-Team: sk-secret": ""}, {"Host": "sk-secret"}, {"X-Team": "sk-secret\r\nA: b"}])
async def test_a_header_that_cannot_be_sent_is_explained(setup, server, header):
    with pytest.raises(ModelError, match="header") as caught:
        await key_sent(setup, server, at(server.url).model_copy(update={"headers": header}))
    assert "sk-secret" not in str(caught.value)
    assert not server.headers


async def test_a_typed_key_replaces_the_variable_and_an_empty_one_does_not(setup, server, monkeypatch):
    hosted = at(PRESETS["deepseek"].base_url, "deepseek")
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-exported\n")
    await setup.keep_key(UseModel(hosted))
    assert await key_sent(setup, server, hosted) == "sk-exported"
    await setup.keep_key(UseModel(hosted, "sk-typed"))
    assert await key_sent(setup, server, hosted) == "sk-typed"


async def test_a_key_goes_to_no_other_address(setup, server, vault, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-exported")
    await setup.keep_key(UseModel(at(PRESETS["deepseek"].base_url, "deepseek"), "sk-typed"))
    assert await key_sent(setup, server, at(server.url, "deepseek")) == ""


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_models_are_listed_and_tried(setup, server, published, protocol):
    model = at(server.url, protocol=protocol)
    await setup.list_models(ListModels(model, "sk-typed"))
    await setup.try_model(TryModel(model, "sk-typed"))
    assert published == [ModelsListed(model, ("scripted", "scripted-large")), ModelTried(model)]
    assert all("sk-typed" in str(headers) for headers in server.headers)
    assert server.requests[0]["tools"]


async def test_a_paged_list_is_read_to_its_end(setup, server, published):
    server.pages["/v1/models"] = {"data": [{"id": "a"}], "has_more": True, "last_id": "a"}
    server.pages["/v1/models?after_id=a"] = {"data": [{"id": "b"}], "has_more": True, "last_id": "b"}
    server.pages["/v1/models?after_id=b"] = {"data": [{"id": "c"}], "has_more": False, "last_id": "c"}
    await setup.list_models(ListModels(at(server.url.removesuffix("/v1"), protocol="anthropic")))
    assert published[0].names == ("a", "b", "c")
    assert server.headers[0]["anthropic-version"]


async def test_the_list_holds_what_can_work_with_the_newest_first(setup, server, published):
    server.pages["/v1/models"] = {
        "data": [
            {"id": "old", "created": 1},
            {"id": "text-embedding-3", "created": 3},
            {"id": "no/tools", "created": 4, "supported_parameters": ["temperature"]},
            {"id": "new", "created": 2, "supported_parameters": ["tools"]},
            {"id": "models/gemini-flash"},
            {"id": None},
        ]
    }
    await setup.list_models(ListModels(at(server.url)))
    assert published[0].names == ("new", "old", "gemini-flash")


@pytest.mark.parametrize(
    ("page", "words"),
    [
        (failure("Bad key sk-mistyped", 401), "Bad key [the key]\nCheck the key"),
        (Raw(b"<html></html>"), "has no list of models"),
        ({"error": "Unexpected endpoint"}, "has no list of models"),
    ],
)
async def test_a_list_that_fails_says_why(setup, server, published, page, words):
    server.pages["/v1/models"] = page
    await setup.list_models(ListModels(at(server.url), "sk-mistyped"))
    assert words in published[0].error


async def test_a_trial_ends_at_the_first_word(setup, server, published):
    server.play(hang := Hang())
    await setup.try_model(TryModel(at(server.url)))
    assert published == [ModelTried(at(server.url))]
    assert await asyncio.to_thread(hang.dropped.wait, 30)


async def test_a_trial_is_not_retried(setup, server, published):
    server.play(failure("Overloaded", 529))
    await setup.try_model(TryModel(at(server.url)))
    assert published[0].error.startswith("Overloaded")
    assert len(server.requests) == 1


async def test_an_unreachable_or_bad_address_is_answered(setup, published):
    with refusing_address() as url:
        for model in (at(url), at("nonsense")):
            await setup.list_models(ListModels(model))
            await setup.try_model(TryModel(model))
    assert [signal.error.split()[1] for signal in published] == ["reach", "reach", "address", "address"]


async def test_a_session_may_choose_a_remembered_server_and_gets_its_key(server, model, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "sk-remembered")
    remembered = ModelSettings(provider="deepseek", base_url=PRESETS["deepseek"].base_url, name="last")
    setup = ModelSetup(pytest.fail)
    client = await setup.client(Settings(other_models=(remembered,)), ModelChoice(remembered.base_url, "another"))
    await client.try_out()
    await setup.close()
    assert (server.requests[0]["model"], server.headers[0]["authorization"]) == ("another", "Bearer sk-remembered")
    assert not model.paths


async def test_the_files_beside_a_local_model_are_its_list(base):
    for name in ("a.gguf", "b.gguf"):
        (base / name).touch()
    published = []
    await ModelSetup(published.append).list_models(ListModels(embedded_model(base / "a.gguf")))
    assert published[0].names == ("a.gguf", "b.gguf")
