"""Asks a model for a reply. If the fault may pass, it tells the caller and asks again."""

import importlib
import os
import random
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING, Any

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.context_window import ContextWindow
from ctor_desktop.models.conversation import ContextOverflow, Message, ModelError, ToolSpec
from ctor_desktop.models.faults import Faults, OptionRefused, PassingFault, RateLimited, Unreachable
from ctor_desktop.models.network import http_client
from ctor_desktop.models.silent_limits import SilentLimits
from ctor_desktop.protocol.events import AssistantMessage
from ctor_desktop.settings import ModelSettings
from ctor_desktop.system.countdown import wait_out

if TYPE_CHECKING:
    from pydantic_ai.models import Model

BACK_OFF = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 30.0)  # seconds before each retry
FIRST_CONTACT_RETRIES = 2  # a server that has never answered is more likely off, or misspelt, than busy
LONGEST_WAIT = 300
LIMIT_RETRIES = 300  # a rate limit that names no wait is tried for about a day
LONGEST_LIMIT = 8 * 24 * 3600  # enough for a weekly usage limit
REPLY_TOKENS = 1024  # room to keep in the window for the answer
WORK_TOKENS = 8000  # a smaller window cannot hold the instructions, the tools and one file

_TRIAL_TOOL = ToolSpec("wait", "Not needed here.", {"type": "object", "properties": {"seconds": {"type": "integer"}}})


def warm_up(model: ModelSettings) -> None:
    """Import what this model's protocol needs, which blocks for a second or two."""
    _connector(model)


def _connector(model: ModelSettings) -> Callable[[ModelSettings, httpx2.AsyncClient, dict[str, Any]], "Model"]:
    """The function that makes pydantic-ai's model for this protocol, given its entry in the server's list.

    Each SDK is slow to import, so only one is.
    """
    os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"
    importlib.import_module("ctor_desktop.models.exchange")  # here, so that the first request does not block on it
    if model.protocol == "anthropic":
        from ctor_desktop.models.anthropic_protocol import connect_anthropic

        return connect_anthropic
    from ctor_desktop.models.openai_protocols import connect_openai

    return connect_openai


class _Answering(Exception):
    """Ends a connection test at the model's first word, since some models would go on for minutes."""


def _hang_up(_text: str, _reasoning: str) -> None:
    raise _Answering


class ModelClient:
    """A connection to one model, which any number of conversations may use at the same time.

    Making one blocks as `warm_up` does, so do it in a thread.
    """

    def __init__(self, model: ModelSettings, key: str, transport: httpx2.AsyncBaseTransport | None = None) -> None:
        self._http = http_client(model, key, transport)
        self._connect = _connector(model)
        from ctor_desktop.models.exchange import first_options

        self._server = self._connect(model, self._http, {})
        self._faults = Faults(model, key, first_options(model))
        self._limits = SilentLimits(self._http, self._faults)
        self._has_answered = False
        self._window = ContextWindow(self._http, model, self._limits)

    @property
    def window(self) -> int:
        """The context window in tokens, or 0 if it is not known. Each reply and each overflow may correct it."""
        return self._window.tokens

    @property
    def working_window(self) -> int:
        """How many tokens a conversation may grow to, which is less than a very large window holds."""
        return self._window.working_tokens

    async def learn_window(self) -> None:
        """Find out the context window, and what else the server lists of the model.

        This never raises, and costs next to nothing after the first time.
        """
        if self._window.settled:
            return
        before = self._window.listed
        with suppress(ModelError):  # the request itself will report the error
            async with self._serving():
                await self._window.learn()
        if self._window.listed != before and self._faults.model.protocol == "anthropic":
            self._server = self._connect(self._faults.model, self._http, self._window.listed)

    async def reply(
        self,
        system: str,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec],
        on_delta: Callable[[str, str], None],
        on_retry: Callable[[str, float], None],
        long_cache: bool = False,
    ) -> AssistantMessage:
        """Get the model's next message, or raise `ModelError`.

        The reply streams to `on_delta(text, reasoning)`. Before each retry, `on_retry(reason, seconds)` is called, and
        what was streamed until then is void. `long_cache` is for a conversation that may wait for a person, since a
        prompt cache that lasts an hour costs more to write.
        """
        retries, limit_retries = count(), count()
        while True:
            try:
                return await self._attempt(system, messages, tools, REPLY_TOKENS, on_delta, long_cache)
            except ContextOverflow as overflow:
                self._window.correct(overflow.window)
                raise
            except PassingFault as fault:
                seconds = self._retry_delay(fault, next(limit_retries if isinstance(fault, RateLimited) else retries))
                on_retry(fault.reason, seconds)
            await wait_out(seconds)

    async def try_out(self) -> None:
        """Send one small request with a tool in it, and no retry. Raises `ModelError` if real work would fail too."""
        request = "This is a connection test.", ["Answer with the word OK."], [_TRIAL_TOOL]
        with suppress(_Answering):
            await self._attempt(*request, WORK_TOKENS, _hang_up)

    async def close(self) -> None:
        await self._http.aclose()

    async def _attempt(
        self,
        system: str,
        messages: Sequence[Message],
        tools: Sequence[ToolSpec],
        room: int,
        on_delta: Callable[[str, str], None],
        long_cache: bool = False,
    ) -> AssistantMessage:
        """Make one request, after checking that it leaves `room` tokens free in the window."""
        from ctor_desktop.models.exchange import exchange

        async with self._serving():
            self._window.correct(await self._limits.check(system, messages, tools, room))
            faults, reply = self._faults, None
            while reply is None:
                try:
                    reply = await exchange(self._server, faults, system, messages, tools, on_delta, long_cache)
                except OptionRefused as refused:
                    faults = replace(faults, options=refused.options)
        self._faults = replace(faults, options=faults.options.lasting())
        self._has_answered = True
        return replace(reply, usage=replace(reply.usage, window=self.window))

    def _serving(self) -> AbstractAsyncContextManager[None]:
        """A context around each request, in which a subclass keeps its server up or its token fresh."""
        return nullcontext()

    def _retry_delay(self, fault: PassingFault, retries: int) -> float:
        """How many seconds to wait after this many retries. Raises when waiting is no use."""
        limited = isinstance(fault, RateLimited)
        first_contact = isinstance(fault, Unreachable) and not self._has_answered
        usual = LIMIT_RETRIES if limited else len(BACK_OFF)
        if retries >= (FIRST_CONTACT_RETRIES if first_contact else fault.retries or usual):
            raise fault
        asked = fault.retry_after or 0
        if asked > (LONGEST_LIMIT if limited else LONGEST_WAIT):
            raise ModelError(
                tr(
                    "{reason}\nThe server asks for a wait of {minutes:,} minutes.",
                    reason=fault.reason,
                    minutes=round(asked / 60),
                )
            )
        beyond = max(retries + 1 - len(BACK_OFF), 0)
        back_off = min(BACK_OFF[retries - beyond] * 2**beyond, LONGEST_WAIT)
        return max(asked, back_off * random.uniform(0.8, 1))  # varied, since sub-agents fail together
