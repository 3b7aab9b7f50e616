"""Asks a server which models it offers."""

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
    r"embed|rerank|moderation|whisper|dall-e|imagen|^davinci-|^babbage-|(^|[-/])(tts|image|audio|realtime|transcribe|sora|veo)($|-)"
)


async def model_names(model: ModelSettings, key: str, errors: type[Faults] = Faults) -> tuple[str, ...]:
    """List the server's models that can chat and call tools, as far as its list tells, with the newest first."""
    faults = errors(model, key)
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
    entries.sort(key=_creation_time, reverse=True)
    # Gemini lists "models/NAME", and is asked for NAME.
    return tuple(dict.fromkeys(re.sub("^models/(?=gem)", "", entry["id"]) for entry in entries if _can_work(entry)))


def list_url(model: ModelSettings) -> str:
    """The address of the server's list of models."""
    base = model.base_url.removesuffix("/v1") + "/v1" if model.protocol == "anthropic" else model.base_url
    return f"{base}/models"


async def listed_models(http: httpx2.AsyncClient, url: str) -> list[dict[str, Any]]:
    """Fetch the entries of every page of a model list. Raises `httpx2.HTTPError`, or `ValueError` if it is no list."""
    entries: list[dict[str, Any]] = []
    after: dict[str, str] | None = None
    for _ in range(MAX_PAGES):
        match page := await get_json(http, url, after):
            case {"data": list(listed)} | list(listed):
                entries += [entry for entry in listed if isinstance(entry, dict) and isinstance(entry.get("id"), str)]
            case {"models": list(listed)} if "data" not in page:  # on a ChatGPT plan
                shown = (entry for entry in listed if isinstance(entry, dict) and entry.get("visibility") == "list")
                entries += [entry | {"id": entry["slug"]} for entry in shown if isinstance(entry.get("slug"), str)]
            case {"data": None}:
                pass  # Ollama sends this before any model is pulled
            case _:
                raise ValueError(url)
        match page:
            case {"has_more": True, "last_id": str(last)} if after != {"after_id": last}:
                after = {"after_id": last}
            case _:
                break
    return entries


def _creation_time(entry: dict[str, Any]) -> int:
    created = entry.get("created")
    return created if isinstance(created, int) else 0


def _can_work(entry: dict[str, Any]) -> bool:
    """Whether a listed model seems able to chat and call tools."""
    if entry.get("lifecycle") == "retired":  # Anthropic keeps these in its list
        return False
    takes = entry.get("supported_parameters")  # only OpenRouter lists these
    return not _NOT_FOR_CHAT.search(entry["id"].lower()) and (not isinstance(takes, list) or "tools" in takes)
