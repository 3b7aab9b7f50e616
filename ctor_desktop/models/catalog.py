"""The models that a server offers."""

import re
from typing import Any

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.faults import Faults
from ctor_desktop.models.network import get_json, http_client
from ctor_desktop.settings import ModelSettings

MAX_PAGES = 50
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|moderation|whisper|dall-e|imagen|(^|[-/])(tts|image|audio|realtime|transcribe|sora|veo)($|-)"
)


async def model_names(model: ModelSettings, key: str) -> tuple[str, ...]:
    """Those that can chat and call tools, as far as the list tells, with the newest first."""
    faults = Faults(model, key)
    try:
        async with http_client(model, key) as http:
            entries = await listed_models(http, list_url(model))
    except httpx2.HTTPError as error:
        raise faults.of_request(error) from None
    except ValueError:
        raise ModelError(
            tr(
                "{server} has no list of models.\nCheck the address (most end in /v1), or type the model's name.",
                server=model.base_url,
            )
        ) from None
    entries.sort(key=lambda entry: -created if isinstance(created := entry.get("created"), int) else 0)
    # Gemini lists "models/NAME", and is asked for NAME.
    return tuple(dict.fromkeys(re.sub("^models/(?=gem)", "", entry["id"]) for entry in entries if _can_work(entry)))


def list_url(model: ModelSettings) -> str:
    base = model.base_url.removesuffix("/v1") + "/v1" if model.protocol == "anthropic" else model.base_url
    return f"{base}/models"


async def listed_models(http: httpx2.AsyncClient, url: str) -> list[dict[str, Any]]:
    """Raises as `get_json` does."""
    entries: list[dict[str, Any]] = []
    after: dict[str, str] | None = None
    for _ in range(MAX_PAGES):
        match page := await get_json(http, url, after):
            case {"data": list(listed)} | list(listed):
                entries += [entry for entry in listed if isinstance(entry, dict) and isinstance(entry.get("id"), str)]
            case {"data": None}:
                pass  # Ollama, before any model is pulled
            case _:
                raise ValueError(url)
        match page:
            case {"has_more": True, "last_id": str(last)} if after != {"after_id": last}:
                after = {"after_id": last}
            case _:
                break
    return entries


def _can_work(entry: dict[str, Any]) -> bool:
    takes = entry.get("supported_parameters")  # OpenRouter says
    return not _NOT_FOR_CHAT.search(entry["id"].lower()) and (not isinstance(takes, list) or "tools" in takes)
