"""The agent loop: answer the open calls, ask the model, and again."""

import asyncio
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, replace
from itertools import takewhile

from ctor_desktop.agent.calls import perform
from ctor_desktop.agent.context import CallContext
from ctor_desktop.agent.system_prompt import starting_events
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.models.client import ModelClient
from ctor_desktop.modes import Mode
from ctor_desktop.planning.drafting import mode_note
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Delta, Retrying
from ctor_desktop.tools.team import StartAgent
from ctor_desktop.tools.tool import Result, Team, Tool

SAME_FAILING_CALLS = 5
_VOID = "Not run: it was written before an earlier call's result was known. Send it again if it still applies."


@dataclass(frozen=True)
class Means:
    """What one turn's agents work with."""

    bench: Workbench
    client: ModelClient
    tools: Mapping[str, Tool]


class Agent:
    """The lead and the sub-agents differ only in the last three methods."""

    def __init__(self, means: Means, team: Team, agent: str) -> None:
        self.means = means
        self.log = means.bench.log
        self.member = self.log.roster[agent]
        self.history = self.member.history
        self.context = CallContext(means.bench, team, agent)

    async def work(self) -> Result | None:
        """Until there is nothing more to do. Returns the result that ended the turn, if one did."""
        while True:
            if ending := await self._answer_calls():
                return ending
            if not await self.may_go_on():
                return None
            reply = await self._request()
            if not reply.calls and not self.history.has_news and not await self.has_more_to_do(reply):
                return None

    async def _answer_calls(self) -> Result | None:
        while calls := self.history.open_calls:
            together = list(takewhile(lambda call: call.name == StartAgent.tool_name, calls))
            if together:
                await self._perform_together(together)
                continue
            result = await self._perform(calls[0])
            if result.voids_rest or result.ends_turn:
                self.context.emit(*[e.CallFinished(call.id, call.name, "interrupted", _VOID) for call in calls])
            if result.ends_turn:
                return result
        return None

    async def _perform(self, call: e.ToolCall) -> Result:
        return await perform(self.means.bench, self.context.team, self.member.id, call, self.means.tools)

    async def _perform_together(self, calls: list[e.ToolCall]) -> None:
        async with self.waiting_for_others(), asyncio.TaskGroup() as group:
            for call in calls:
                group.create_task(self._perform(call))

    async def _request(self) -> e.Replied:
        history, emit = self.history, self.context.emit
        if not history.system:
            emit(*starting_events(self.context.situation))
        if history.told_mode is not self.member.mode:
            emit(mode_note(self.context, after_planning=history.told_mode is Mode.PLAN))
        stream, seen = _Stream(self), self.log.last
        specs = [tool.spec for tool in self.means.tools.values()]
        try:
            reply = await self.means.client.reply(history.system, history.messages, specs, stream.take, stream.retry)
        except BaseException:
            if stream.text or stream.reasoning:  # the person has seen it, so it stays
                emit(e.Replied("".join(stream.text), "".join(stream.reasoning), cut_off=True, seen=seen))
            raise
        emit(reply := replace(reply, seen=seen))
        return reply

    @property
    def repeats_itself(self) -> bool:
        return len(self.history.failures) >= SAME_FAILING_CALLS

    async def may_go_on(self) -> bool:
        """Asked before each request."""
        return not self.repeats_itself

    async def has_more_to_do(self, reply: e.Replied) -> bool:
        """Asked after a reply that calls no tool."""
        return False

    def waiting_for_others(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()


class _Stream:
    def __init__(self, agent: Agent) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self._log = agent.log
        self._agent = agent.member.id

    def take(self, text: str, reasoning: str) -> None:
        self.text += filter(None, [text])
        self.reasoning += filter(None, [reasoning])
        self._log.publish(Delta(self._log.session, self._agent, text, reasoning))

    def retry(self, reason: str, seconds: float) -> None:
        self.text, self.reasoning = [], []
        self._log.publish(Retrying(self._log.session, self._agent, reason, seconds))
