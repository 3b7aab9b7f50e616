"""What a session works in: its project, the settings that hold there, its sandbox and its MCP servers."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from ctor_desktop.agent.log import SessionLog
from ctor_desktop.agent.project_settings import with_project
from ctor_desktop.modes import Confinement
from ctor_desktop.permissions.effects import Situation
from ctor_desktop.permissions.policy import auto_offered
from ctor_desktop.permissions.rules import RuleError, check_rules
from ctor_desktop.planning.files import plans_folder
from ctor_desktop.protocol.signals import SandboxProbed, SandboxStatus, ServersChanged, Untrusted
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.tools.mcp import McpServers
from ctor_desktop.workspace.paths import config_folder, data_folder, resolve
from ctor_desktop.workspace.processes import Finished, Process


def checked(settings: Settings) -> Settings:
    try:
        check_rules(settings.permissions)
    except RuleError as error:
        raise SettingsError(f"{settings_file.settings_path()}: {error}") from None
    return settings


class Environment:
    def __init__(self, log: SessionLog, full_access: bool, may_reach: Callable[[str, bool], Awaitable[bool]]) -> None:
        self.project = Path(log.state.project)
        self.settings = Settings()
        self._log = log
        self._full_access = full_access
        self._home = Path.home().resolve()
        self._app_folders = tuple(dict.fromkeys((config_folder(), data_folder())))
        self._status = SandboxStatus("", holds=False)
        self._announced: set[object] = set()
        self._plans = plans_folder(self.project, self.settings)
        folder = data_folder() / "sessions" / log.session
        self.outputs = folder / "outputs"
        self.sandbox = Sandbox(self.project, folder / "scratch", self._app_folders, may_reach)
        self.servers = McpServers(self.project, lambda servers: log.publish(ServersChanged(log.session, servers)))

    @property
    def auto_offered(self) -> bool:
        return auto_offered(self.settings, self._status)

    async def refresh(self) -> None:
        """Raises `SettingsError`, and then changes nothing."""
        self._status = await self.sandbox.probe()
        try:
            self.reload_settings()
        finally:
            self._log.publish(SandboxProbed(self._log.session, self._status, self.auto_offered))

    def reload_settings(self) -> None:
        self.settings, pending = with_project(checked(settings_file.load()), self.project)
        self._plans = plans_folder(self.project, self.settings)
        self.servers.configure(self.settings.mcp_servers)
        if pending and pending not in self._announced:
            self._announced.add(pending)
            self._log.publish(Untrusted(self._log.session, pending.files, pending.digest))

    def allow_always(self, rules: tuple[str, ...]) -> None:
        def add(settings: Settings) -> Settings:
            allow = tuple(dict.fromkeys(settings.permissions.allow + rules))
            return settings.model_copy(update={"permissions": settings.permissions.model_copy(update={"allow": allow})})

        settings_file.update(add)
        self.reload_settings()

    def situation(self, agent: str) -> Situation:
        member, plan = self._log.roster[agent], self._log.state.plan
        return Situation(
            mode=member.mode,
            settings=self.settings,
            sandbox=self._status,
            project=self.project,
            plans=self._plans,
            home=self._home,
            app_folders=self._app_folders,
            own_plan=Path(plan) if plan else None,
            outputs=self.outputs,
            full_access=self._full_access,
            read_only=member.read_only,
            powershell=sys.platform == "win32",
        )

    async def run(self, process: Process, confinement: Confinement, writable: tuple[Path, ...]) -> Finished:
        state = self._log.state
        if confinement is Confinement.SCRATCH:
            writable += tuple(resolve(self.project, folder) for folder in self.settings.plan.writable)
        protected = (Path(state.run.path),) if state.run and not state.run.finished else ()
        readable = tuple(path for path in (self.outputs, Path(state.plan or self.outputs)) if path.exists())
        return await self.sandbox.run(process, confinement, writable, protected, tuple(dict.fromkeys(readable)))

    async def close(self) -> None:
        await self.servers.close()
        await self.sandbox.close()
