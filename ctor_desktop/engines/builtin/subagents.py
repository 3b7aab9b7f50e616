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
    """Runs the sub-agents of one turn, at most `AT_ONCE` at a time.

    A teammate that waits for mail has no task, only its records, so it can go on in a later turn.
    """

    def __init__(
        self, log: SessionLog, toolbox: Toolbox, supervisor: Supervisor, clients: Clients, model: ModelChoice | None
    ) -> None:
        self.log = log
        self.slots = asyncio.Semaphore(AT_ONCE)
        self._toolbox = toolbox
        self._supervisor = supervisor
        self._clients = clients
        self._model = model
        self._teammates: dict[str, asyncio.Task[None]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._teammates)

    def seen_by(self, agent: str) -> "PoolTeam":
        """The team as one agent's tools see it."""
        return PoolTeam(self, self.log.agents[agent])

    def is_working(self, agent: AgentState) -> bool:
        return agent.id in self._teammates

    async def answer_of(self, agent: AgentState) -> Result:
        """Run a sub-agent until it is done, and return its answer."""
        try:
            return await SubAgent(self._toolbox, self._supervisor, self._clients, self, agent.id, self._model).answer()
        except ModelError as error:
            return Result(f"The sub-agent's request failed: {error}", "failed")

    def wake(self, agent: AgentState) -> None:
        """Set a teammate to work in the background, unless it is working already."""
        if agent.kind == "teammate" and not self.is_working(agent):
            self._teammates[agent.id] = asyncio.create_task(self._work_in_background(agent))

    def post(self, sender: AgentState, recipient: AgentState, text: str) -> None:
        """Deliver mail, and wake the recipient."""
        self.log.append(
            recipient.id, e.MailReceived(sender.name, text), e.ModelNote(prompt("mail", sender=sender.name))
        )
        self.wake(recipient)

    async def halt(self) -> None:
        """Stop every teammate, close their open calls, and tell the lead."""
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

    async def _work_in_background(self, agent: AgentState) -> None:
        try:
            answer = (await self.answer_of(agent)).output
        except Exception as error:
            logging.getLogger(__name__).exception("A teammate's work failed")
            self.log.append_each(interruptions([agent]))
            answer = f"My work ended on an error in the app: {error!r}"
        del self._teammates[agent.id]
        self.post(agent, self.log.agents.lead, answer)


class SubAgent(Agent):
    """An agent that another has started. It holds one of the pool's slots while it works."""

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
        self._slots = pool.slots
        self._has_slot = False

    async def answer(self) -> Result:
        try:
            await self._take_slot()
            ending = await self.work()
        finally:
            self._release_slot()
        if obstacle := self.supervisor.obstacle(self.state.id):
            return Result(f"The sub-agent was stopped. {obstacle.title}. {self.history.last_words}", "failed")
        words = "\n\n".join(filter(None, [self.history.last_words, ending.output if ending else ""]))
        return Result(words or "The sub-agent ended without an answer.")

    @asynccontextmanager
    async def waiting_for_others(self) -> AsyncIterator[None]:
        """Give up the slot while its own sub-agents work. Otherwise parents could hold every slot and wait for ever."""
        self._release_slot()
        yield
        await self._take_slot()

    async def _take_slot(self) -> None:
        self._has_slot = await self._slots.acquire()

    def _release_slot(self) -> None:
        if self._has_slot:
            self._has_slot = False
            self._slots.release()


class PoolTeam:
    """The `Team` that one agent's tools are given."""

    def __init__(self, pool: SubagentPool, agent: AgentState) -> None:
        self._pool = pool
        self._log = pool.log
        self._agent = agent

    async def spawn(self, call: str, kind: e.AgentKind, name: str, task: str) -> Result:
        self._check_spawn(kind, name)
        agent = f"agent-{len(self._log.agents)}"
        brief = e.ModelNote(prompt(f"agent-{kind}", name=name, task=task))
        self._log.append_each([(self._agent.id, e.AgentStarted(agent, call, kind, name, task)), (agent, brief)])
        if kind != "teammate":
            return await self._pool.answer_of(self._log.agents[agent])
        self._pool.wake(self._log.agents[agent])
        return Result(f"{name} is planning, and will send you its plan. To wait for it, reply without a tool call.")

    def send(self, to: str, text: str) -> None:
        recipient = self._named(to)
        if recipient is self._agent:
            raise ToolError(f"You are {to}.")
        self._pool.post(self._agent, recipient, text)

    def unread(self) -> Sequence[e.MailReceived]:
        return self._agent.history.inbox

    def review(self, name: str, approve: bool, feedback: str) -> None:
        teammate = self._named(name)
        if teammate.parent is not self._agent:
            raise Refused("Only the lead reviews a teammate's plan.")
        if not teammate.unapproved or self._pool.is_working(teammate):
            raise ToolError(f"{name} has no plan waiting for review.")
        note = e.ModelNote(prompt("teammate-approved" if approve else "teammate-revise", feedback=feedback).strip())
        events = [e.ModeChanged(self._agent.mode), note] if approve else [note]
        self._log.append(teammate.id, *events)
        self._pool.wake(teammate)

    def _check_spawn(self, kind: e.AgentKind, name: str) -> None:
        if self._agent.depth >= MAX_DEPTH:
            raise Refused(f"Sub-agents go at most {MAX_DEPTH} deep. Do this yourself.")
        if kind == "teammate" and self._agent.parent:
            raise Refused("Only the lead starts teammates.")
        if kind == "teammate" and (not name or name in self._addresses()):
            raise ToolError("A teammate needs a name that no other has.")

    def _addresses(self) -> dict[str, AgentState]:
        return {each.name: each for each in self._log.agents.values() if each.kind == "teammate" or not each.parent}

    def _named(self, name: str) -> AgentState:
        if name not in (addresses := self._addresses()):
            raise ToolError(f"Nobody is called {name}. The names are: {', '.join(addresses)}.")
        return addresses[name]
