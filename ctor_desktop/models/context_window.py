"""Finds out how many tokens a model can hold."""

import asyncio
from contextlib import suppress
from typing import Any

import httpx2

from ctor_desktop.models.catalog import list_url, listed_models
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import preset_of
from ctor_desktop.models.silent_limits import SilentLimits
from ctor_desktop.settings import ModelSettings

# Each request pays for the whole conversation, and models lose track in a very long one. So a conversation uses no
# more than this of a window, unless the person has set the window themselves.
WORKING_TOKENS = 300_000
LIST_SECONDS = 5  # the first request waits for this
# The names that LM Studio, OpenRouter, Anthropic, vLLM and Groq give the window in their lists.
_FIELDS = ("loaded_context_length", "context_length", "max_input_tokens", "max_model_len", "context_window")
_LIST_NO_WINDOW = ("openai", "deepseek", "gemini", "ollama")


class ContextWindow:
    """One model's context window, from the person's setting, the server or the price list."""

    def __init__(self, http: httpx2.AsyncClient, model: ModelSettings, limits: SilentLimits) -> None:
        self._http = http
        self._model = model
        self._limits = limits
        self._expected = model.context_window
        self._enforced = 0
        self.listed: dict[str, Any] = {}  # the model's entry in the server's list, once that has been read
        self.settled = False  # there is nothing more to learn
        self._asking = asyncio.Lock()

    @property
    def tokens(self) -> int:
        """The window, or 0 if it is not known. A lower limit that the server enforces caps any other figure."""
        return min(filter(None, (self._expected, self._enforced)), default=0)

    @property
    def working_tokens(self) -> int:
        """How much of the window a conversation may use. An unknown window is taken to be a large one."""
        return self.tokens if self._model.context_window else min(self.tokens or WORKING_TOKENS, WORKING_TOKENS)

    def correct(self, tokens: int) -> None:
        """Record the limit that the server enforces. 0 means that it named none, and is ignored."""
        if tokens > 0:
            self._enforced = tokens

    async def learn(self) -> None:
        """Ask the server, and then the price list. Only LM Studio is asked more than once."""
        async with self._asking:
            if preset_of(self._model) == "lmstudio":  # it knows only once it has loaded the model, and may reload it
                self.correct(_window_in(await self._entry(self._model.base_url.removesuffix("/v1") + "/api/v0/models")))
            elif not self.settled:
                with suppress(ModelError):  # the request itself will report the error
                    self.correct(await self._limits.check("", (), (), 0))
                wanted = not self.tokens and preset_of(self._model) not in _LIST_NO_WINDOW
                if wanted or self._model.protocol == "anthropic":  # that list also says what the model can do
                    self.listed = await self._entry(list_url(self._model))
                if not self.tokens:
                    from ctor_desktop.models.prices import listed_window

                    self._expected = _window_in(self.listed) or listed_window(self._model)
                self.settled = True

    async def _entry(self, url: str) -> dict[str, Any]:
        """This model's entry in the list at `url`, which is empty if there is none."""
        try:
            async with asyncio.timeout(LIST_SECONDS):
                entries = await listed_models(self._http, url)
        except (httpx2.HTTPError, TimeoutError, ValueError):
            return {}
        return next((entry for entry in entries if entry["id"] == self._model.name), {})


def _window_in(entry: dict[str, Any]) -> int:
    return next((tokens for tokens in map(entry.get, _FIELDS) if isinstance(tokens, int) and tokens > 0), 0)
