"""Sub-agents: starting them, their mail, and a teammate's plan."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from ctor_desktop.assets import prompt
from ctor_desktop.engines.builtin.clients import Clients
from ctor_desktop.engines.builtin.loop import Agent
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.session.agents import AgentState
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.recovery import interruptions
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.tools.tool import Refused, Result, ToolError

AT_ONCE = 8
MAX_DEPTH = 2


class SubagentPool:
    """The sub-agents at work in one turn. A teammate that waits is only its records, so it outlasts the turn."""

    def __init__(
        self, log: SessionLog, toolbox: Toolbox, supervisor: Supervisor, clients: Clients, model: ModelChoice | None
    ) -> None:
        self.log = log
        self.places = asyncio.Semaphore(AT_ONCE)
        self._toolbox = toolbox
        self._supervisor = supervisor
        self._clients = clients
        self._model = model
        self._teammates: dict[str, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._teammates)

    def seen_by(self, agent: str) -> "PoolTeam":
        return PoolTeam(self, self.log.agents[agent])

    def is_working(self, member: AgentState) -> bool:
        return member.id in self._teammates

    async def answer_of(self, member: AgentState) -> Result:
        try:
            return await SubAgent(self._toolbox, self._supervisor, self._clients, self, member.id, self._model).answer()
        except ModelError as error:
            return Result(f"The sub-agent's request failed: {error}", "failed")

    def wake(self, member: AgentState) -> None:
        if member.kind == "teammate" and not self.is_working(member):
            self._teammates[member.id] = asyncio.create_task(self._work_apart(member))

    def post(self, sender: AgentState, recipient: AgentState, text: str) -> None:
        self.log.append(
            recipient.id, e.MailReceived(sender.name, text), e.ModelNote(prompt("mail", sender=sender.name))
        )
        self.wake(recipient)

    async def halt(self) -> None:
        tasks = list(self._teammates.values())
        for task in tasks:
            task.cancel()
        if tasks:
            await asyncio.wait(tasks)
        halted = [
            (e.LEAD, e.ModelNote(prompt("teammate-halted", name=self.log.agents[each].name)))
            for each in self._teammates
        ]
        self._teammates.clear()
        self.log.append_each([*interruptions(each for each in self.log.agents.values() if each.parent), *halted])

    async def _work_apart(self, member: AgentState) -> None:
        try:
            answer = (await self.answer_of(member)).output
        except Exception as error:
            logging.getLogger(__name__).exception("A teammate's work failed")
            self.log.append_each(interruptions([member]))
            answer = f"My work ended on an error in the app: {error!r}"
        del self._teammates[member.id]
        self.post(member, self.log.agents.lead, answer)


class SubAgent(Agent):
    def __init__(
        self,
        toolbox: Toolbox,
        supervisor: Supervisor,
        clients: Clients,
        pool: SubagentPool,
        agent: str,
        model: ModelChoice | None,
    ) -> None:
        super().__init__(pool.log, toolbox, supervisor, clients, pool.seen_by(agent), agent, model)
        self._places = pool.places
        self._has_place = False

    async def answer(self) -> Result:
        try:
            await self._take_place()
            ending = await self.work()
        finally:
            self._leave_place()
        if obstacle := self.supervisor.obstacle(self.state.id):
            return Result(f"The sub-agent was stopped. {obstacle.title}. {self.history.last_words}", "failed")
        words = "\n\n".join(filter(None, [self.history.last_words, ending.output if ending else ""]))
        return Result(words or "The sub-agent ended without an answer.")

    @asynccontextmanager
    async def waiting_for_others(self) -> AsyncIterator[None]:
        """Its place goes to its own sub-agents meanwhile, or eight parents could wait for ever."""
        self._leave_place()
        yield
        await self._take_place()

    async def _take_place(self) -> None:
        self._has_place = await self._places.acquire()

    def _leave_place(self) -> None:
        if self._has_place:
            self._has_place = False
            self._places.release()


class PoolTeam:
    """The `Team` that one agent's tools are given."""

    def __init__(self, pool: SubagentPool, member: AgentState) -> None:
        self._pool = pool
        self._log = pool.log
        self._member = member

    async def spawn(self, call: str, kind: e.AgentKind, name: str, task: str) -> Result:
        self._check_spawn(kind, name)
        agent = f"agent-{len(self._log.agents)}"
        brief = e.ModelNote(prompt(f"agent-{kind}", name=name, task=task))
        self._log.append_each([(self._member.id, e.AgentStarted(agent, call, kind, name, task)), (agent, brief)])
        if kind != "teammate":
            return await self._pool.answer_of(self._log.agents[agent])
        self._pool.wake(self._log.agents[agent])
        return Result(f"{name} is planning, and will send you its plan. To wait for it, reply without a tool call.")

    def send(self, to: str, text: str) -> None:
        recipient = self._named(to)
        if recipient is self._member:
            raise ToolError(f"You are {to}.")
        self._pool.post(self._member, recipient, text)

    def unread(self) -> Sequence[e.MailReceived]:
        return self._member.history.inbox

    def review(self, name: str, approve: bool, feedback: str) -> None:
        teammate = self._named(name)
        if teammate.parent is not self._member:
            raise Refused("Only the lead reviews a teammate's plan.")
        if not teammate.unapproved or self._pool.is_working(teammate):
            raise ToolError(f"{name} has no plan waiting for review.")
        note = e.ModelNote(prompt("teammate-approved" if approve else "teammate-revise", feedback=feedback).strip())
        self._log.append(teammate.id, *[e.ModeChanged(self._member.mode)] * approve, note)
        self._pool.wake(teammate)

    def _check_spawn(self, kind: e.AgentKind, name: str) -> None:
        if self._member.depth >= MAX_DEPTH:
            raise Refused(f"Sub-agents go at most {MAX_DEPTH} deep. Do this yourself.")
        if kind == "teammate" and self._member.parent:
            raise Refused("Only the lead starts teammates.")
        if kind == "teammate" and (not name or name in self._addresses()):
            raise ToolError("A teammate needs a name that no other has.")

    def _addresses(self) -> dict[str, AgentState]:
        return {each.name: each for each in self._log.agents.values() if each.kind == "teammate" or not each.parent}

    def _named(self, name: str) -> AgentState:
        if name not in (addresses := self._addresses()):
            raise ToolError(f"Nobody is called {name}. The names are: {', '.join(addresses)}.")
        return addresses[name]
