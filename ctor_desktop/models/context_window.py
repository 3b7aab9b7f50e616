"""Finds out how many tokens a model can hold."""

import asyncio
from contextlib import suppress

import httpx2

from ctor_desktop.models.catalog import list_url, listed_models
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import preset_of
from ctor_desktop.models.silent_limits import SilentLimits
from ctor_desktop.settings import ModelSettings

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
        self._asked = False
        self._asking = asyncio.Lock()

    @property
    def tokens(self) -> int:
        """The window, or 0 if it is not known. A lower limit that the server enforces caps any other figure."""
        return min(filter(None, (self._expected, self._enforced)), default=0)

    def correct(self, tokens: int) -> None:
        """Record the limit that the server enforces. 0 means that it named none, and is ignored."""
        if tokens > 0:
            self._enforced = tokens

    async def learn(self) -> None:
        """Ask the server, and then the price list. Only LM Studio is asked more than once."""
        async with self._asking:
            if preset_of(self._model) == "lmstudio":  # it knows only once it has loaded the model, and may reload it
                self.correct(await self._listed(self._model.base_url.removesuffix("/v1") + "/api/v0/models"))
            elif not self._asked:
                with suppress(ModelError):  # the request itself will report the error
                    self.correct(await self._limits.check("", (), (), 0))
                if not self.tokens:
                    self._expected = await self._published()
                self._asked = True

    async def _published(self) -> int:
        """The window in the server's list of models, or else in the price list, or else 0."""
        from ctor_desktop.models.prices import listed_window

        listed = 0 if preset_of(self._model) in _LIST_NO_WINDOW else await self._listed(list_url(self._model))
        return listed or listed_window(self._model)

    async def _listed(self, url: str) -> int:
        """The window that the list at `url` gives this model, or 0."""
        try:
            async with asyncio.timeout(LIST_SECONDS):
                entries = await listed_models(self._http, url)
        except (httpx2.HTTPError, TimeoutError, ValueError):
            return 0
        figures = (entry.get(field) for entry in entries if entry["id"] == self._model.name for field in _FIELDS)
        return next((tokens for tokens in figures if isinstance(tokens, int) and tokens > 0), 0)
