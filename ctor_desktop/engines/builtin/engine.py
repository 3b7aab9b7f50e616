"""The app's own engine, which implements `session.engine.Engine`."""

from collections.abc import Sequence

from ctor_desktop.engines.builtin.clients import Clients, Models
from ctor_desktop.engines.builtin.loop import Agent
from ctor_desktop.engines.builtin.subagents import SubagentPool
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.session.toolbox import Toolbox
from ctor_desktop.tools.tool import Result, Tool


class BuiltinEngine:
    """Answers the person with a model that the app calls itself, through `models`."""

    def __init__(
        self, models: Models, log: SessionLog, environment: Environment, toolbox: Toolbox, supervisor: Supervisor
    ) -> None:
        self._log = log
        self._toolbox = toolbox
        self._supervisor = supervisor
        self._clients = Clients(models, log.state, lambda: environment.settings)

    async def check_ready(self) -> None:
        await self._clients.check()

    async def take_turn(self) -> None:
        pool = self._pool()
        try:
            await self._lead(pool).work()
        finally:
            await pool.halt()

    async def compact(self) -> None:
        await self._lead(self._pool()).compact()

    async def consult(self, name: str, task: str, model: ModelChoice | None) -> Result:
        await self._toolbox.load()
        return await self._pool(model).seen_by(e.LEAD).spawn("", "explore", name, task)

    async def challenge(self, name: str, task: str, tools: Sequence[Tool]) -> Result:
        pool = SubagentPool(self._log, self._toolbox.with_only(tools), self._supervisor, self._clients, None)
        return await pool.seen_by(e.LEAD).spawn("", "challenger", name, task)

    def _pool(self, model: ModelChoice | None = None) -> SubagentPool:
        return SubagentPool(self._log, self._toolbox, self._supervisor, self._clients, model)

    def _lead(self, pool: SubagentPool) -> "Lead":
        return Lead(self._log, self._toolbox, self._supervisor, self._clients, pool)


class Lead(Agent):
    """The agent that the person talks to. Its teammates work only within its turn, and not while it plans."""

    def __init__(
        self, log: SessionLog, toolbox: Toolbox, supervisor: Supervisor, clients: Clients, pool: SubagentPool
    ) -> None:
        super().__init__(log, toolbox, supervisor, clients, pool.seen_by(e.LEAD), e.LEAD)
        self._pool = pool
        self._planning = self.state.mode is Mode.PLAN

    async def before_request(self) -> bool:
        was_planning, self._planning = self._planning, self.state.mode is Mode.PLAN
        if self._planning and not was_planning:
            await self._pool.halt()
        return await self.supervisor.before_request()

    async def after_last_reply(self, reply: e.AssistantMessage) -> bool:
        await self.log.until(lambda: self.history.has_news or not self._pool.busy)
        return self.history.has_news or await self.supervisor.after_last_reply(reply.text)
