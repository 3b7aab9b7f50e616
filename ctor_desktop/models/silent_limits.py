"""Servers that would answer wrongly instead of refusing: llama.cpp may drop the tools, and Ollama old messages."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import httpx2

from ctor_desktop.models.conversation import ContextOverflow, Message, ModelError, ToolSpec
from ctor_desktop.models.faults import Faults
from ctor_desktop.models.network import get_json
from ctor_desktop.models.providers import PRESETS, preset_of
from ctor_desktop.protocol.events import CallFinished

REPLY_TOKENS = 1024  # room to keep for the answer
_TOKEN = re.compile(r" ?[A-Z]?[a-z]{1,7}|\s+| ?[\"':,{}\[\]()]{1,2}| ?.")  # errs on the high side
_FRAME_TOKENS = 8  # what a chat template puts around each message


class SilentLimits:
    def __init__(self, http: httpx2.AsyncClient, faults: Faults) -> None:
        self._http = http
        self._faults = faults
        self._name = faults.model.name
        self._root = faults.model.base_url.removesuffix("/v1")
        hosted = bool(PRESETS[preset_of(faults.model)].key_variable)
        self._absent = {"/props", "/api/ps"} if hosted else set()  # pages that this server is known not to have

    async def check(self, system: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> None:
        try:
            if tools:
                await self._require_tools()
            window = await self._ollama_window()
        except httpx2.TransportError as error:
            raise self._faults.broken(error) from None
        if window and (needed := estimate_tokens(system, messages, tools) + REPLY_TOKENS) > window:
            raise ContextOverflow(
                f"This needs about {needed:,} tokens, but Ollama gives {self._name} a window of {window:,} "
                "and would drop the rest without a word.\nRaise the context length in Ollama's settings, "
                f"or start it with OLLAMA_CONTEXT_LENGTH={max(32768, 1 << needed.bit_length())}."
            )

    async def _require_tools(self) -> None:
        match await self._page("/props"):
            case {"chat_template_caps": {"supports_tools": False}}:
                raise ModelError(
                    "This model's chat template leaves out tools, so it could not read or change anything.\n"
                    "Load a model that can call tools, or give llama.cpp such a template with --chat-template-file."
                )

    async def _ollama_window(self) -> int | None:
        match await self._page("/api/ps"):
            case {"models": _}:
                # Only a loaded model is listed. This loads it just as the request will, and generates nothing.
                await self._http.post(f"{self._root}/api/generate", json={"model": self._name})
            case _:
                return None
        match await self._page("/api/ps"):
            case {"models": list(loaded)}:
                names = (self._name.lower(), f"{self._name.lower()}:latest")
                for entry in loaded:
                    match entry:
                        case {"name": str(name), "context_length": int(window)} if name.lower() in names:
                            return window
        return None

    async def _page(self, path: str) -> Any:
        if path in self._absent:
            return None
        with suppress(ValueError, httpx2.DecodingError, httpx2.ReadTimeout, httpx2.RemoteProtocolError):
            try:
                return await get_json(self._http, self._root + path)
            except httpx2.HTTPStatusError as error:
                if error.response.status_code == httpx2.codes.SERVICE_UNAVAILABLE:  # llama.cpp is loading its model
                    raise self._faults.refused(error.response.status_code, error.response.text) from None
        self._absent.add(path)
        return None


def estimate_tokens(system: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> int:
    """Ollama has no way to count, so this goes by words, digits and signs."""
    return sum(_TOKEN.subn("", text)[1] + _FRAME_TOKENS for text in _texts(system, messages, tools))


def _texts(system: str, messages: Sequence[Message], tools: Sequence[ToolSpec]) -> Iterator[str]:
    yield system
    for tool in tools:
        yield json.dumps({"type": "function", "function": vars(tool)}, ensure_ascii=False)
    for message in messages:
        if isinstance(message, str):
            yield message
        elif isinstance(message, CallFinished):
            yield message.output
        else:
            yield message.reasoning + message.text
            yield from (call.name + call.arguments for call in message.calls)
