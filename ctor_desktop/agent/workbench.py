"""The parts that all of a session's agents share."""

from pathlib import Path

from ctor_desktop.agent.desk import Desk
from ctor_desktop.agent.environment import Environment
from ctor_desktop.agent.gate import Gate
from ctor_desktop.agent.log import SessionLog
from ctor_desktop.agent.setup import ModelSetup
from ctor_desktop.agent.toolbox import built_in_tools
from ctor_desktop.models.client import ModelClient
from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.protocol.signals import JobsChanged
from ctor_desktop.store.locks import Claim
from ctor_desktop.tools.jobs import Jobs
from ctor_desktop.tools.tool import RESULT_BYTES, Tool
from ctor_desktop.workspace.git import working_tree


class Workbench:
    def __init__(self, log: SessionLog, models: ModelSetup, full_access: bool, attended: bool) -> None:
        self.log = log
        self.attended = attended
        self.desk = Desk(log, self._before_asking)
        self.environment = Environment(log, full_access, self._may_reach)
        self.gate = Gate(log, self.desk, self.environment)
        self.jobs = Jobs(lambda jobs: log.publish(JobsChanged(log.session, jobs)))
        self.tools: dict[str, Tool] = {}
        self.result_bytes = RESULT_BYTES
        self._models = models
        self._clients: dict[ModelChoice | None, ModelClient] = {}

    async def refresh(self) -> None:
        """Read the settings again."""
        self._clients.clear()
        await self.environment.refresh()
        self.gate.reconsider()

    async def check_model(self) -> None:
        await self._models.access(self.environment.settings, self.log.state.model)

    async def client(self, choice: ModelChoice | None = None) -> ModelClient:
        """For that model, or for the session's own as it is now."""
        choice = choice or self.log.state.model
        client = self._clients.get(choice) or await self._models.client(self.environment.settings, choice)
        self._clients[choice] = client
        return client

    def fit_results(self, window: int) -> None:
        """One result may take about a fifth of the window."""
        self.result_bytes = min(window * 3 // 5 or RESULT_BYTES, RESULT_BYTES)

    async def load_tools(self) -> None:
        self.tools = {tool.spec.name: tool for tool in (*built_in_tools(), *await self.environment.servers.tools())}

    async def tree_claim(self) -> Claim:
        return Claim(f"tree {await working_tree(self.environment.project)}")

    async def follow_project(self) -> None:
        """The session may have entered or left a worktree."""
        if self.environment.project != Path(self.log.state.project):
            await self.close()
            self.environment.settle()
            await self.refresh()
            await self.load_tools()

    async def close(self) -> None:
        await self.jobs.stop_all()
        await self.environment.close()

    async def _before_asking(self) -> None:
        """What the person saves while the agent waits for them is no part of its work."""
        await self.environment.checkouts.recorder.close_span()

    async def _may_reach(self, host: str, private: bool) -> bool:
        return await self.gate.may_reach(host, private)
