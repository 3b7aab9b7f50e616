import pytest

from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import (
    PRESETS,
    address,
    chosen_model,
    is_loopback,
    key_variable,
    model_for,
    preset_of,
    servers,
    with_model,
)
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.settings import ModelSettings, Settings

SAVED = Settings(model=ModelSettings(provider="other", base_url="https://saved.example/v1", name="saved"))
WHOLE = {"CTOR_BASE_URL": "https://named.example/v1/", "CTOR_MODEL": "named"}


@pytest.fixture
def export(monkeypatch):
    def export(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    return export


def test_the_settings_choose_unless_the_environment_does(export):
    export(CTOR_MODEL=" ")
    assert chosen_model(Settings()) is None
    assert chosen_model(SAVED) == SAVED.model
    export(**WHOLE)
    named = ModelSettings(provider="environment", base_url="https://named.example/v1", name="named")
    assert chosen_model(SAVED) == named
    export(CTOR_PROTOCOL="Anthropic\r")
    assert chosen_model(SAVED).protocol == "anthropic"


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"CTOR_MODEL": "m"}, "CTOR_MODEL is set without CTOR_BASE_URL. Set it too, or unset CTOR_MODEL."),
        ({"CTOR_BASE_URL": "https://named.example"}, "without CTOR_MODEL"),
        ({"CTOR_API_KEY": "sk-secret"}, "without CTOR_BASE_URL and CTOR_MODEL"),
        (WHOLE | {"CTOR_PROTOCOL": "openai"}, "chat, responses or anthropic"),
        (WHOLE | {"CTOR_BASE_URL": "named.example:8080"}, "CTOR_BASE_URL cannot be used. The address must start"),
        (WHOLE | {"CTOR_BASE_URL": "https://me:sk-secret@named.example"}, "no password"),
    ],
)
def test_a_bad_or_partial_environment_is_explained(export, variables, words):
    export(**variables)
    with pytest.raises(ModelError, match=words) as caught:
        chosen_model(SAVED)
    assert "sk-secret" not in str(caught.value)


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions", "/responses", "/messages/ \n"])
def test_an_address_has_one_spelling(ending):
    assert address(f" HTTPS://Host.example/v1{ending}") == "https://host.example/v1"


@pytest.mark.parametrize(
    "text",
    ["", "http://", "ftp://h", "http://h:port", "http://h:99999", "http://[::1", "http://a b", "http://h?k=1"],
)
def test_a_bad_address_is_refused(text):
    with pytest.raises(ModelError, match="The address must"):
        address(text)


def test_a_variable_serves_only_its_own_address(export):
    export(OPENAI_API_KEY="a", CTOR_API_KEY="b", **WHOLE)
    assert key_variable(PRESETS["openai"].base_url) == "OPENAI_API_KEY"
    assert key_variable("https://named.example/v1") == "CTOR_API_KEY"
    others = ["http://api.openai.com/v1", "https://api.openai.com.example/v1", "https://api.openai.com:8443/v1"]
    assert not any(map(key_variable, [*others, "https://named.example/v2", PRESETS["deepseek"].base_url]))


def test_a_known_address_has_its_providers_habits():
    assert preset_of(ModelSettings(provider="environment", base_url="https://api.deepseek.com/v1")) == "deepseek"
    assert preset_of(SAVED.model) == "other"


def test_loopback():
    assert all(
        is_loopback(f"http://{host}:1") for host in ("localhost", "a.localhost", "127.9.0.1", "[::1]", "0.0.0.0")
    )
    assert not any(is_loopback(f"http://{host}") for host in ("localhost.example", "192.0.2.1", "127.example"))


@pytest.mark.parametrize(
    ("host", "url"),
    [
        ("", "http://localhost:11434/v1"),
        ("0.0.0.0", "http://localhost:11434/v1"),
        (":7", "http://localhost:7/v1"),
        (' "Box.example:7" ', "http://box.example:7/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://box.example/ollama/", "https://box.example/ollama/v1"),
        ("box.example:port", "http://localhost:11434/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, host, url):
    monkeypatch.setenv("OLLAMA_HOST", host)
    assert PRESETS["ollama"].base_url == url


def at(host, name="m", **fields):
    return ModelSettings(provider="other", base_url=f"https://{host}.example", name=name, **fields)


def test_each_server_is_remembered_once_with_its_last_model():
    settings = Settings()
    for model in (at("a"), at("b"), at("b", "newer"), at("c"), at("a", "back")):
        settings = with_model(settings, model)
    assert servers(settings) == (settings.model, *settings.other_models) == (at("a", "back"), at("c"), at("b", "newer"))


def test_the_environment_comes_before_the_saved_servers(model):
    assert [server.base_url for server in servers(Settings(model=at("a")))] == [model.url, "https://a.example"]


def test_a_choice_takes_its_servers_protocol_but_not_another_models_window():
    settings = Settings(model=at("a"), other_models=(at("b", protocol="responses", effort="low", context_window=9000),))
    assert model_for(settings, ModelChoice("https://b.example", "m", "low")) == settings.other_models[0]
    assert model_for(settings, ModelChoice("https://b.example", "n")) == at("b", "n", protocol="responses")
    with pytest.raises(ModelError, match=r"(?s)m at https://c.example, which is no longer set up.*Choose another"):
        model_for(settings, ModelChoice("https://c.example", "m"))


@pytest.mark.parametrize(("provider", "protocol"), [("openai", "responses"), ("anthropic", "anthropic")])
def test_a_known_address_in_the_environment_has_its_own_protocol(export, provider, protocol):
    export(CTOR_BASE_URL=PRESETS[provider].base_url, CTOR_MODEL="m")
    assert chosen_model(Settings()).protocol == protocol
    export(CTOR_PROTOCOL="chat")
    assert chosen_model(Settings()).protocol == "chat"


def test_an_azure_address_with_a_version_is_told_the_one_that_works():
    with pytest.raises(ModelError, match=r"Use https://shop\.azure\.example/openai/v1, with your deployment"):
        address("https://shop.azure.example/openai/deployments/gpt/chat/completions?api-version=2025-01-01")
