"""Guards against servers that would answer wrongly instead of refusing.

llama.cpp may leave out the tools, and Ollama may drop old messages.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ContextOverflow, Message, ModelError, Picture, ToolSpec
from ctor_desktop.models.faults import CONNECT_ERRORS, Faults
from ctor_desktop.models.network import get_json
from ctor_desktop.models.providers import CHATGPT, EMBEDDED, PRESETS, preset_of
from ctor_desktop.protocol.events import AssistantMessage, CallFinished

# About one token: a short word, a syllable, a run of space or JSON, or else any one character. It errs high.
_TOKEN = re.compile(r"(?: |(?<![A-Za-z0-9]))[A-Z]?[a-z]{1,9}|[aeiou][g-z]|\s+| ?[\"':,{}\[\]()]{1,2}| ?.")
_FRAME_TOKENS = 8  # what a chat template puts around each message
_PICTURE_TOKENS = 2000
_PROPS, _LOADED = "/props", "/api/ps"


class SilentLimits:
    """Asks a server, before each request, whether it would see all of it. Hosted providers are not asked."""

    def __init__(self, http: httpx2.AsyncClient, faults: Faults) -> None:
        self._http = http
        self._faults = faults
        self._name = faults.model.name
        self._root = faults.model.base_url.removesuffix("/v1")
        hosted = faults.model.provider == CHATGPT or PRESETS[preset_of(faults.model)].key_variable
        self._has_page = {_PROPS: False, _LOADED: False} if hosted else {}

    async def check(self, system: str, messages: Sequence[Message], tools: Sequence[ToolSpec], room: int) -> int:
        """Raise unless the server would see the whole request, with `room` tokens to spare.

        Returns the server's present window, or 0 if it does not say.
        """
        try:
            props = await self._page(_PROPS)
            if tools:
                self._require_tools(props)
            window = await self._ollama_window()
        except httpx2.HTTPError as error:
            raise self._faults.of_request(error) from None
        if window and (needed := estimate_tokens(system, messages, tools) + room) > window:
            raise ContextOverflow(
                tr(
                    "About {needed:,} tokens are needed, but Ollama gives {name} a window of {window:,} and would "
                    "drop the rest without a word.\n"
                    "Raise the context length in Ollama's settings, or start it with OLLAMA_CONTEXT_LENGTH={length}.",
                    needed=round(needed, -2),
                    name=self._name,
                    window=window,
                    length=max(32768, 1 << needed.bit_length()),
                ),
                window,
            )
        match props:
            case {"default_generation_settings": {"n_ctx": int(tokens)}}:
                return tokens
        return window or 0

    def _require_tools(self, props: Any) -> None:
        """Raise if llama.cpp's `/props` says that the model's chat template leaves out tools."""
        match props:
            case {"chat_template_caps": {"supports_tools": False}}:
                ours = self._faults.model.provider == EMBEDDED
                fix = (
                    tr("Load a model that can call tools.")
                    if ours
                    else tr(
                        "Load a model that can call tools, or give llama.cpp such a template with --chat-template-file."
                    )
                )
                raise ModelError(
                    tr(
                        "This model's chat template leaves out tools, so it could not read or change anything.\n{fix}",
                        fix=fix,
                    )
                )

    async def _ollama_window(self) -> int | None:
        """The window that Ollama gives this model, or None if the server is not Ollama or does not say."""
        if await self._loaded_models() is None:
            return None
        # Only a loaded model is listed. This loads it just as the request will, and generates nothing.
        await self._http.post(f"{self._root}/api/generate", json={"model": self._name})
        names = (self._name.lower(), f"{self._name.lower()}:latest")
        for entry in await self._loaded_models() or ():
            match entry:
                case {"name": str(name), "context_length": int(window)} if name.lower() in names:
                    return window
                case {"name": str(name), "size_vram": _} if name.lower() in names:
                    return self._unreported_window()
        return None  # a cloud model, or one that the request itself will find missing

    def _unreported_window(self) -> int:
        """The person's figure for an Ollama that is too old to name its window. With none, no request is safe."""
        if window := self._faults.model.context_window:
            return window
        raise ModelError(
            tr(
                "This Ollama does not say how much it keeps of a request, and drops the rest without a word.\n"
                "Update Ollama, or enter its context length as the context window in the model settings."
            )
        )

    async def _loaded_models(self) -> list[Any] | None:
        match await self._page(_LOADED):
            case {"models": list(loaded)}:
                return loaded
        self._has_page[_LOADED] = False
        return None

    async def _page(self, path: str) -> Any:
        """A page's JSON, or None on a server that has no such page."""
        if self._has_page.get(path) is False:
            return None
        try:
            page = await get_json(self._http, self._root + path)
        except ValueError:
            page = None
        except httpx2.HTTPError as error:
            if self._has_page.get(path) or _too_early(error):
                raise
            page = None
        self._has_page[path] = page is not None
        return page


def _too_early(error: httpx2.HTTPError) -> bool:
    """Whether the server is off or still loading, so that what pages it has cannot be told yet."""
    if isinstance(error, httpx2.HTTPStatusError):
        return error.response.status_code == httpx2.codes.SERVICE_UNAVAILABLE
    return isinstance(error, CONNECT_ERRORS)


def estimate_tokens(system: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> int:
    """Estimate a request's tokens from its words, digits and signs, for when no server can count them."""
    pictures = sum(isinstance(message, Picture) for message in messages)
    return pictures * _PICTURE_TOKENS + sum(map(_text_tokens, _texts(system, messages, tools)))


@lru_cache(maxsize=2048)
def _text_tokens(text: str) -> int:
    return _TOKEN.subn("", text)[1] + _FRAME_TOKENS


def _texts(system: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Iterator[str]:
    yield system
    for tool in tools:
        yield json.dumps({"type": "function", "function": vars(tool)}, ensure_ascii=False)
    for message in messages:
        if isinstance(message, str):
            yield message
        elif isinstance(message, CallFinished):
            yield message.output
        elif isinstance(message, AssistantMessage):
            yield message.reasoning + message.text
            yield from (call.name + call.arguments for call in message.calls)
