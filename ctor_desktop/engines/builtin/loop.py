"""The agent loop: answer the open calls, ask the model, and again."""

import asyncio
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import takewhile

from ctor_desktop.assets import prompt
from ctor_desktop.engines.builtin import compaction
from ctor_desktop.engines.builtin.clients import Clients
from ctor_desktop.engines.builtin.replies import slip_in, understood
from ctor_desktop.language import tr
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ContextOverflow, ImagesRefused, ModelError
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.protocol.signals import Delta, Retrying
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.tools.team import StartAgent
from ctor_desktop.tools.tool import Result, Team

OVERFLOWS = 2  # how often one request that does not fit is compacted and sent again
SLIPS = 2  # how often in a row a reply that is cut off, empty or a call in words is asked for again


class Agent:
    """One agent's loop. The lead and the sub-agents differ only in the last three methods."""

    def __init__(
        self,
        log: SessionLog,
        toolbox: Toolbox,
        supervisor: Supervisor,
        clients: Clients,
        team: Team,
        agent: str,
        model: ModelChoice | None = None,
    ) -> None:
        self.log = log
        self.supervisor = supervisor
        self.state = log.agents[agent]
        self.history = self.state.history
        self._toolbox = toolbox
        self._clients = clients
        self._team = team
        self._model = model

    async def work(self) -> Result | None:
        """Work until there is nothing more to do. Returns the result that ended the turn, if one did."""
        slips = 0
        while True:
            if ending := await self._answer_calls():
                return ending
            if not await self.before_request():
                return None
            reply = await self._reply()
            slip = slip_in(reply, self._toolbox.specs)
            slips = slips + 1 if slip else 0
            if slip and slips > SLIPS:
                raise ModelError(tr(slip.error))
            if reply.calls or self.history.has_news:
                continue
            if slip:
                self.log.append(self.state.id, e.ModelNote(prompt(slip.prompt)))
            elif not await self.after_last_reply(reply):
                return None

    async def compact(self) -> None:
        """Replace the history with a summary.

        The new history is sized by the old, which may have overflowed a window that the server overstates.
        """
        client, size = await self._client(), compaction.estimated_tokens(self.history)
        window = max(size, compaction.SMALLEST_WINDOW)
        await compaction.compact(
            self.log, self.state, client, min(window, client.working_window), self.supervisor.plan_summary
        )

    async def _answer_calls(self) -> Result | None:
        """Perform the open calls in order, but sub-agents side by side. Returns a result that ends the turn."""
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
        if call.id != self.history.cut_call:
            return await self._toolbox.perform(self.state.id, call, self._team)
        # Even valid arguments may be only a part, since some servers close the JSON that was cut.
        self.log.append(self.state.id, e.CallFinished(call.id, call.name, "failed", prompt("call-cut-off")))
        return Result(prompt("call-cut-off"), "failed")

    async def _perform_together(self, calls: list[e.ToolCall]) -> None:
        async with self.waiting_for_others(), asyncio.TaskGroup() as group:
            for call in calls:
                group.create_task(self._perform(call))

    async def _reply(self) -> e.AssistantMessage:
        """Get the model's next reply, compacting the history if it does not fit."""
        client = await self._client()
        if compaction.is_due(self.history, client.working_window):
            await self._make_room(client.working_window)
        try:
            for _ in range(OVERFLOWS):
                with suppress(ContextOverflow):
                    return await self._request(client)
                await self.compact()
            return await self._request(client)
        except ImagesRefused:
            go_on = self.history.only_notes_bring_images
            self.log.append(self.state.id, e.ImagesDropped())  # or every later request would fail too
            if not go_on:
                raise
        self.log.append(self.state.id, e.ModelNote(prompt("no-images")))
        return await self._reply()

    async def _make_room(self, window: int) -> None:
        if compaction.shortening_will_do(self.history, window):
            text = tr("Older tool results were shortened for the model, to free its context.")
            self.log.append(self.state.id, e.ResultsShortened(), e.UserNotice(text))
        else:
            await self.compact()

    async def _client(self) -> ModelClient:
        client = await self._clients.get(self._model)
        await client.learn_window()
        self._toolbox.fit_results(self.state.id, client.window)
        return client

    async def _request(self, client: ModelClient) -> e.AssistantMessage:
        """Make one request to the model, show its reply as it streams in, and record it."""
        agent, history, tools = self.state.id, self.history, self._toolbox.specs
        self.supervisor.brief(agent)
        stream, seen = _Stream(self.log, agent), self.log.last
        try:
            reply = await client.reply(
                history.system, history.messages, tools, stream.take, stream.retry, long_cache=agent == e.LEAD
            )
        except BaseException:
            if stream.text or stream.reasoning:  # the person has seen it, so it stays
                partial = e.AssistantMessage("".join(stream.text), "".join(stream.reasoning), cut_off=True, seen=seen)
                self.log.append(agent, partial)
            raise
        self.log.append(agent, reply := replace(understood(reply, tools), seen=seen))
        return reply

    async def before_request(self) -> bool:
        """Whether the agent may make another request."""
        return self.supervisor.obstacle(self.state.id) is None

    async def after_last_reply(self, reply: e.AssistantMessage) -> bool:
        """Whether the agent should be asked again, though its reply called no tool."""
        return False

    def waiting_for_others(self) -> AbstractAsyncContextManager[None]:
        """Entered while the agent waits for its own sub-agents."""
        return nullcontext()


class _Stream:
    """Shows a reply to the person as it arrives, and keeps the pieces in case it is cut off."""

    def __init__(self, log: SessionLog, agent: str) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self._log = log
        self._agent = agent

    def take(self, text: str, reasoning: str) -> None:
        if text:
            self.text.append(text)
        if reasoning:
            self.reasoning.append(reasoning)
        self._log.publish(Delta(self._log.session, self._agent, text, reasoning))

    def retry(self, reason: str, seconds: float) -> None:
        self.text, self.reasoning = [], []
        self._log.publish(Retrying(self._log.session, self._agent, reason, seconds))
