"""The agent loop: answer the open calls, ask the model, and again."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import takewhile

from ctor_desktop.agent import compaction
from ctor_desktop.agent.calls import perform
from ctor_desktop.agent.context import CallContext
from ctor_desktop.agent.instructions import starting_events
from ctor_desktop.agent.log import SessionLog
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.language import tr
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ContextOverflow, ImagesRefused
from ctor_desktop.modes import Mode
from ctor_desktop.planning.drafting import mode_note
from ctor_desktop.planning.obstacles import over_cap
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, ModelChoice
from ctor_desktop.protocol.signals import Delta, Retrying
from ctor_desktop.tools.team import StartAgent
from ctor_desktop.tools.tool import Result, Team

SAME_FAILING_CALLS = 5
OVERFLOWS = 2  # for one request; each compaction is sized by the history that did not fit


class Agent:
    """The lead and the sub-agents differ only in the last three methods."""

    def __init__(self, bench: Workbench, team: Team, agent: str, model: ModelChoice | None = None) -> None:
        self.bench = bench
        self.log = bench.log
        self.member = self.log.roster[agent]
        self.history = self.member.history
        self.context = CallContext(bench, team, agent)
        self._model = model

    async def work(self) -> Result | None:
        """Until there is nothing more to do. Returns the result that ended the turn, if one did."""
        while True:
            if ending := await self._answer_calls():
                return ending
            if not await self.may_go_on():
                return None
            reply = await self._reply()
            if not reply.calls and not self.history.has_news and not await self.has_more_to_do(reply):
                return None

    async def compact(self) -> None:
        """The new history is sized by the old, which may have overflowed a window that the server overstates."""
        client, size = await self._client(), compaction.estimated_tokens(self.history)
        window = max(size, compaction.SMALLEST_WINDOW)
        await compaction.compact(self.log, self.member, client, min(window, client.window or window))

    async def _answer_calls(self) -> Result | None:
        while calls := self.history.open_calls:
            together = list(takewhile(lambda call: call.name == StartAgent.tool_name, calls))
            if together:
                await self._perform_together(together)
                continue
            result = await self._perform(calls[0])
            if result.ends_turn:
                return result
        return None

    async def _perform(self, call: e.ToolCall) -> Result:
        return await perform(self.bench, self.context.team, self.member.id, call)

    async def _perform_together(self, calls: list[e.ToolCall]) -> None:
        async with self.waiting_for_others(), asyncio.TaskGroup() as group:
            for call in calls:
                group.create_task(self._perform(call))

    async def _reply(self) -> e.Replied:
        client = await self._client()
        if compaction.is_due(self.history, client.window):
            await self.compact()
        try:
            for _ in range(OVERFLOWS):
                with suppress(ContextOverflow):
                    return await self._request(client)
                await self.compact()
            return await self._request(client)
        except ImagesRefused:
            self.context.emit(e.ImagesDropped())  # or every later request would fail too
            raise

    async def _client(self) -> ModelClient:
        client = await self.bench.client(self._model)
        await client.learn_window()
        self.bench.fit_results(client.window)
        return client

    async def _request(self, client: ModelClient) -> e.Replied:
        history, emit = self.history, self.context.emit
        if not history.system:
            emit(*starting_events(self.context.situation))
        if history.told_mode is not self.member.mode:
            emit(mode_note(self.context, after_planning=history.told_mode is Mode.PLAN))
        stream, seen = _Stream(self.log, self.member.id), self.log.last
        specs = [tool.spec for tool in self.bench.tools.values()]
        try:
            reply = await client.reply(history.system, history.messages, specs, stream.take, stream.retry)
        except BaseException:
            if stream.text or stream.reasoning:  # the person has seen it, so it stays
                emit(e.Replied("".join(stream.text), "".join(stream.reasoning), cut_off=True, seen=seen))
            raise
        emit(reply := replace(reply, seen=seen))
        return reply

    def obstacle(self) -> Blocked | None:
        """A limit that only the person can lift."""
        if len(self.history.failures) < SAME_FAILING_CALLS:
            return over_cap(self.log.state.active_run, self.bench.environment.settings.plan.spending_cap)
        name, arguments = self.history.failures[-1]
        title = tr("The same call has failed {count} times in a row", count=SAME_FAILING_CALLS)
        return Blocked(title, f"{name} {arguments[:1000]}", ("retry", "stop"))

    async def may_go_on(self) -> bool:
        """Asked before each request."""
        return self.obstacle() is None

    async def has_more_to_do(self, reply: e.Replied) -> bool:
        """Asked after a reply that calls no tool."""
        return False

    def waiting_for_others(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()


class _Stream:
    def __init__(self, log: SessionLog, agent: str) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self._log = log
        self._agent = agent

    def take(self, text: str, reasoning: str) -> None:
        self.text += filter(None, [text])
        self.reasoning += filter(None, [reasoning])
        self._log.publish(Delta(self._log.session, self._agent, text, reasoning))

    def retry(self, reason: str, seconds: float) -> None:
        self.text, self.reasoning = [], []
        self._log.publish(Retrying(self._log.session, self._agent, reason, seconds))
