"""The parts that all of a session's agents share."""

from ctor_desktop.agent.desk import Desk
from ctor_desktop.agent.environment import Environment
from ctor_desktop.agent.gate import Gate
from ctor_desktop.agent.log import SessionLog
from ctor_desktop.protocol.signals import JobsChanged
from ctor_desktop.tools.jobs import Jobs
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.paths import data_folder


class Workbench:
    def __init__(self, log: SessionLog, full_access: bool) -> None:
        self.log = log
        self.desk = Desk(log)
        self.environment = Environment(log, full_access, self._may_reach)
        self.gate = Gate(log, self.desk, self.environment)
        self.jobs = Jobs(lambda jobs: log.publish(JobsChanged(log.session, jobs)))
        self.checkpoints = Checkpoints(self.environment.project, data_folder() / "checkpoints")

    async def close(self) -> None:
        await self.jobs.stop_all()
        await self.environment.close()

    async def _may_reach(self, host: str, private: bool) -> bool:
        return await self.gate.may_reach(host, private)
