"""The providers on offer, and the model and keys that the environment names."""

import ipaddress
import os
from dataclasses import dataclass
from pathlib import Path
from typing import get_args
from urllib.parse import urlsplit

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.settings import ModelProtocol, ModelSettings, Settings

ENVIRONMENT = "environment"  # the provider of a model that the CTOR_* variables chose
EMBEDDED = "embedded"  # a GGUF file that the app runs itself
AGENT = "agent"  # a model that an outside agent runs
CHATGPT = "chatgpt"  # OpenAI's models on the person's ChatGPT plan
OTHER = "other"
CHATGPT_USAGE_PAGE = "https://chatgpt.com/settings/usage"


@dataclass(frozen=True)
class Preset:
    """A provider that the model page offers, and what is known about its server."""

    title: str
    usual_url: str
    protocol: ModelProtocol = "chat"
    key_variable: str = ""  # empty if it needs no key
    key_page: str = ""  # where a person gets a key
    host_variable: str = ""  # says where a local server listens

    @property
    def base_url(self) -> str:
        """The server's usual address, or the one that its host variable names."""
        host = _variable(self.host_variable).strip("\"'")
        return _moved(self.usual_url, host) if host else self.usual_url


PRESETS = {
    "anthropic": Preset(
        "Anthropic", "https://api.anthropic.com", "anthropic", "ANTHROPIC_API_KEY", "console.anthropic.com"
    ),
    "openai": Preset("OpenAI", "https://api.openai.com/v1", "responses", "OPENAI_API_KEY", "platform.openai.com"),
    CHATGPT: Preset("ChatGPT", "https://chatgpt.com", "responses"),  # the address is only a name: see `at_the_api`
    "deepseek": Preset("DeepSeek", "https://api.deepseek.com", "chat", "DEEPSEEK_API_KEY", "platform.deepseek.com"),
    "openrouter": Preset("OpenRouter", "https://openrouter.ai/api/v1", "chat", "OPENROUTER_API_KEY", "openrouter.ai"),
    "gemini": Preset(
        "Gemini",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "chat",
        "GEMINI_API_KEY",
        "aistudio.google.com",
    ),
    OTHER: Preset(mark("Other"), ""),
    EMBEDDED: Preset(mark("This computer"), ""),
    "ollama": Preset("Ollama", "http://localhost:11434/v1", host_variable="OLLAMA_HOST"),
    "lmstudio": Preset("LM Studio", "http://localhost:1234/v1", host_variable="CTOR_LMSTUDIO_HOST"),
    AGENT: Preset(mark("Claude Code or Codex"), ""),
}


def chosen_model(settings: Settings) -> ModelSettings | None:
    """The model in use. The environment overrides the settings, and raises `ModelError` if it makes no sense."""
    given = [name for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY", "CTOR_PROTOCOL") if _variable(name)]
    if not given:
        return settings.model
    if missing := [name for name in ("CTOR_BASE_URL", "CTOR_MODEL") if name not in given]:
        listed = (" " + tr("and") + " ").join
        raise ModelError(
            plural(
                "{first} is set without {missing}. Set it too, or unset {given}.",
                "{first} is set without {missing}. Set them too, or unset {given}.",
                len(missing),
                first=given[0],
                missing=listed(missing),
                given=listed(given),
            )
        )
    try:
        base_url = address(_variable("CTOR_BASE_URL"))
    except ModelError as error:
        raise ModelError(tr("CTOR_BASE_URL cannot be used. {error}", error=error)) from None
    wanted = _variable("CTOR_PROTOCOL").lower() or PRESETS[preset_at(base_url)].protocol
    protocol = next((known for known in get_args(ModelProtocol) if known == wanted), None)
    if protocol is None:
        raise ModelError(tr("CTOR_PROTOCOL is “{wanted}”. Set it to chat, responses or anthropic.", wanted=wanted))
    model = ModelSettings(provider=ENVIRONMENT, base_url=base_url, protocol=protocol, name=_variable("CTOR_MODEL"))
    for saved in filter(None, (settings.model, *settings.other_models)):
        if saved.base_url.rstrip("/") == base_url:  # its headers belong to the server, whichever model is used
            return model.model_copy(update={"headers": saved.headers, "secret_headers": saved.secret_headers})
    return model


def servers(settings: Settings) -> tuple[ModelSettings, ...]:
    """List the last model used at each server that is set up, with the one in use first."""
    return _one_for_each_server(chosen_model(settings), settings.model, *settings.other_models)


def with_model(settings: Settings, model: ModelSettings) -> Settings:
    """The settings with this model chosen, and the other servers remembered."""
    others = _one_for_each_server(model, settings.model, *settings.other_models)[1:]
    return settings.model_copy(update={"model": model, "other_models": others})


def model_for(settings: Settings, choice: ModelChoice | None) -> ModelSettings | None:
    """The model for a session: its own choice if it made one, or else the model in use."""
    if choice is None:
        return chosen_model(settings)
    server = next((known for known in servers(settings) if known.base_url == choice.base_url), None)
    if server is None:
        raise ModelError(
            tr(
                "This session uses {name} at {server}, which is no longer set up.\n"
                "Choose another model for the session, or set that server up again in the model settings.",
                name=choice.name,
                server=choice.base_url,
            )
        )
    window = server.context_window if choice.name == server.name else 0  # it was given for that model alone
    return server.model_copy(update={"name": choice.name, "effort": choice.effort, "context_window": window})


def _one_for_each_server(*models: ModelSettings | None) -> tuple[ModelSettings, ...]:
    first: dict[str, ModelSettings] = {}
    for model in filter(None, models):
        first.setdefault(model.base_url, model)
    return tuple(first.values())


def embedded_model(file: Path) -> ModelSettings:
    """The settings for running a GGUF file. Its folder stands for the server, so a session can choose a file there."""
    return ModelSettings(provider=EMBEDDED, base_url=file.parent.as_uri(), name=file.name)


def embedded_folder(model: ModelSettings) -> Path:
    """The folder that holds the GGUF file of settings that `embedded_model` made."""
    from urllib.request import url2pathname  # slow to import

    return Path(url2pathname(model.base_url.removeprefix("file://")))


def address(text: str) -> str:
    """Check a server's address and normalise it, dropping the endpoint that people often paste along with it."""
    url = text.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or " " in url or not url.isprintable():
        raise ModelError(tr("The address must start with http:// or https://, as in http://localhost:8080/v1."))
    if "api-version=" in parts.query:
        raise ModelError(
            tr(
                "Azure's v1 address needs no api-version. Use {address}, with your deployment's name as the model.",
                address=f"{parts.scheme}://{parts.hostname}/openai/v1",
            )
        )
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ModelError(tr("The address must hold no password and no “?” or “#” part. A key is given separately."))
    path = parts.path.removesuffix("/chat/completions").removesuffix("/responses").removesuffix("/messages")
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"


def preset_at(base_url: str) -> str:
    """The id of the preset whose server is at this address, or `OTHER`."""
    origin = urlsplit(base_url)[:2]
    return next((name for name, preset in PRESETS.items() if urlsplit(preset.base_url)[:2] == origin), OTHER)


def preset_of(model: ModelSettings) -> str:
    """The id of the preset that says how this server behaves: the one chosen, or else the one at its address."""
    return model.provider if model.provider in PRESETS and model.provider != OTHER else preset_at(model.base_url)


def runs_locally(model: ModelSettings) -> bool:
    return is_loopback(model.base_url) or preset_of(model) in ("ollama", "lmstudio")


def key_variable(base_url: str) -> str:
    """The name of the variable that holds a key for this address, or an empty string. Each serves one address."""
    named = _variable("CTOR_BASE_URL")
    try:
        if named and _variable("CTOR_API_KEY") and address(named) == base_url:
            return "CTOR_API_KEY"
    except ModelError:
        pass  # `chosen_model` reports it
    name = PRESETS[preset_at(base_url)].key_variable
    return name if name and _variable(name) else ""


def is_loopback(base_url: str) -> bool:
    host = urlsplit(base_url).hostname or ""
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return number.is_loopback or number.is_unspecified  # servers print 0.0.0.0, and people paste it


def _moved(usual_url: str, host: str) -> str:
    """The address that a host variable names. As in Ollama, the scheme, the name or the port may be left out."""
    try:
        given = urlsplit(host if "://" in host else f"//{host}")
        port = given.port or (None if given.scheme else urlsplit(usual_url).port)
    except ValueError:
        return usual_url
    name = "localhost" if given.hostname in (None, "0.0.0.0", "::") else str(given.hostname)
    place = (f"[{name}]" if ":" in name else name) + (f":{port}" if port else "")
    return f"{given.scheme or 'http'}://{place}{given.path.rstrip('/').removesuffix('/v1')}/v1"


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
