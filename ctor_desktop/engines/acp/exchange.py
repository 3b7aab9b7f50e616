"""One prompt to an outside agent, and all that the agent does until it has answered it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto

from ctor_desktop.engines.acp.client import Called, Content, Happening, Spoke, UsedOwnTool
from ctor_desktop.engines.acp.connection import Connection, silent
from ctor_desktop.engines.acp.memory import as_content
from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Delta
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.toolbox import NOT_RUN
from ctor_desktop.tools.tool import Result

SILENT_SECONDS = 600
CANCEL_SECONDS = 10


class Ending(Enum):
    REPLIED = auto()  # the agent has nothing more to do
    INTERRUPTED = auto()  # the app has cut it short, to tell it something in a new prompt
    OVER = auto()  # the turn ends here


class Exchange:
    """Records the agent's replies, and performs its calls one at a time.

    `perform` takes a call through the toolbox and the supervisor, and its result says if the turn must end. `replied`
    is called after each reply has been recorded.
    """

    def __init__(
        self,
        log: SessionLog,
        connection: Connection,
        perform: Callable[[e.ToolCall], Awaitable[Result]],
        replied: Callable[[], None],
    ) -> None:
        self.reply = e.AssistantMessage("", seen=log.last)  # the one that is coming in, and in the end the last
        self._log = log
        self._history = log.agents.lead.history
        self._connection = connection
        self._perform = perform
        self._replied = replied
        self._void: set[str] = set()  # calls that were written before an answer that they should have waited for
        self._interrupted = False
        self._answer: asyncio.Task[str]

    async def run(self, content: Content) -> Ending:
        self._answer = asyncio.create_task(self._connection.prompt(content))
        try:
            while happening := await self._next():
                if ending := await self._take(happening):
                    return ending
            reason = self._answer.result()
        except BaseException:
            if self.reply.text or self.reply.reasoning:  # the person has seen it, so it stays
                self._record(cut_off=True)
            raise
        finally:
            await self._interrupt()
        self._record(cut_off=reason != "end_turn")
        if reason != "end_turn":
            text = tr(
                "{agent} stopped before the end of its work ({reason}).\nTry again.",
                agent=self._connection.agent.title,
                reason=reason,
            )
            raise ModelError(text)
        return Ending.REPLIED

    async def _next(self) -> Happening | None:
        """The next thing that the agent does, or None once it has answered the prompt."""
        happenings = self._connection.client.happenings
        if not happenings.empty():
            return happenings.get_nowait()
        coming = asyncio.create_task(happenings.get())
        try:
            done, _ = await asyncio.wait(
                [coming, self._answer], timeout=SILENT_SECONDS, return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            coming.cancel()
        if not done:
            raise silent(self._connection.agent)
        return coming.result() if coming in done else None

    async def _take(self, happening: Happening) -> Ending | None:
        match happening:
            case Spoke(text, reasoning):
                self.reply = replace(
                    self.reply, text=self.reply.text + text, reasoning=self.reply.reasoning + reasoning
                )
                self._log.publish(Delta(self._log.session, e.LEAD, text, reasoning))
            case e.Usage():
                self.reply = replace(self.reply, usage=happening)
            case Called() if happening.own_id in self._void:
                happening.answer(as_content([NOT_RUN]), failed=True)
            case Called():
                return await self._call(happening)
            case UsedOwnTool(title):
                raise ModelError(
                    tr(
                        "{agent} turned to a tool of its own, “{tool}”, so the turn was stopped. It could not see or "
                        "change your project.\nTry again. If it recurs, this version does not keep its tools off.",
                        agent=self._connection.agent.title,
                        tool=title,
                    )
                )
        return None

    async def _call(self, called: Called) -> Ending | None:
        """Perform a call and answer it. If the agent cannot wait, or the person has spoken, a new prompt does that."""
        self._record(called.call)
        self.reply = e.AssistantMessage("")
        told = len(self._history.exchanged)
        impatience = asyncio.create_task(self._interrupt(after=self._connection.agent.patience))
        try:
            result = await self._perform(called.call)
        finally:
            impatience.cancel()
        if result.ends_turn:
            return Ending.OVER
        cleared = len(self._history.exchanged) < told
        if self._interrupted or self._answer.done() or self._history.has_news or cleared:
            return Ending.INTERRUPTED
        if result.voids_rest:
            self._void |= self._connection.client.announced
        self.reply = e.AssistantMessage("", seen=self._log.last)
        called.answer(as_content(self._history.messages[told:]), failed=result.outcome != "ok")
        return None

    async def _interrupt(self, after: float = 0) -> None:
        """Have the agent drop the prompt, if it has not answered yet, and forget what it was still doing."""
        await asyncio.sleep(after)
        self._interrupted = True
        if not self._answer.done():
            await self._connection.cancel()
            await asyncio.wait([self._answer], timeout=CANCEL_SECONDS)
            self._answer.cancel()
        await asyncio.gather(self._answer, return_exceptions=True)
        with suppress(asyncio.QueueEmpty):
            while True:
                self._connection.client.happenings.get_nowait()

    def _record(self, *calls: e.ToolCall, cut_off: bool = False) -> None:
        self._log.append(e.LEAD, replace(self.reply, calls=calls, cut_off=cut_off))
        self._replied()
