"""What a session works in: its project, the settings that hold there, its sandbox and its MCP servers."""

import sys
from functools import partial
from pathlib import Path

from ctor_desktop.agent.log import SessionLog
from ctor_desktop.agent.project_settings import with_project
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.plan_copy import temporary_copy
from ctor_desktop.modes import Confinement
from ctor_desktop.permissions.effects import Situation
from ctor_desktop.permissions.policy import auto_offered
from ctor_desktop.permissions.rules import RuleError, check_rules
from ctor_desktop.planning.files import plans_folder
from ctor_desktop.protocol import slash_commands
from ctor_desktop.protocol.events import LEAD
from ctor_desktop.protocol.signals import (
    CommandsListed,
    Notice,
    ProjectMissing,
    SandboxProbed,
    SandboxStatus,
    ServersChanged,
    SessionSignal,
    Untrusted,
)
from ctor_desktop.sandbox.proxy import MayReach
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.tools.mcp import McpServers
from ctor_desktop.tools.skills import find_skills
from ctor_desktop.workspace.paths import config_folder, data_folder, resolve, session_folder
from ctor_desktop.workspace.processes import Finished, Process
from ctor_desktop.workspace.view import View


def checked(settings: Settings) -> Settings:
    try:
        check_rules(settings.permissions)
    except RuleError as error:
        raise SettingsError(f"{settings_file.settings_path()}: {error}") from None
    return settings


class Environment:
    def __init__(self, log: SessionLog, full_access: bool, may_reach: MayReach) -> None:
        self.settings = Settings()
        self.outputs = session_folder(log.session) / "outputs"
        self._log = log
        self._full_access = full_access
        self._may_reach = may_reach
        self._home = Path.home().resolve()
        self._app_folders = tuple(dict.fromkeys((config_folder(), data_folder())))
        self._status = SandboxStatus("", holds=False)
        self._announced: dict[type, SessionSignal] = {ProjectMissing: ProjectMissing(log.session, False)}
        self.settle()

    def settle(self) -> None:
        """Take up the session's project, at the start and again after `close` when it has moved."""
        log = self._log
        self.project = Path(log.state.project)
        self._plans = plans_folder(self.project, self.settings)
        self.sandbox = self.new_sandbox(self._may_reach)
        emit = partial(log.append, LEAD)
        self.checkouts = Checkouts(log.session, log.state, emit, self.sandbox, lambda: self.settings.plan)
        self.servers = McpServers(self.project, lambda servers: log.publish(ServersChanged(log.session, servers)))

    def new_sandbox(self, may_reach: MayReach) -> Sandbox:
        return Sandbox(self.project, session_folder(self._log.session) / "scratch", self._app_folders, may_reach)

    @property
    def auto_offered(self) -> bool:
        return auto_offered(self.settings, self._status)

    async def refresh(self) -> None:
        """Raises `SettingsError`, and then changes nothing."""
        self._announce(ProjectMissing(self._log.session, not self.project.is_dir()))
        self._status = await self.sandbox.probe()
        try:
            self.reload_settings()
        finally:
            self._log.publish(SandboxProbed(self._log.session, self._status, self.auto_offered))

    def reload_settings(self) -> None:
        self.settings, pending = with_project(checked(settings_file.load()), Path(self._log.state.origin))
        self._plans = plans_folder(self.project, self.settings)
        self.servers.configure(self.settings.mcp_servers)
        if pending:
            self._announce(Untrusted(self._log.session, pending.files, pending.digest))
        skills, problems = find_skills(self.situation(LEAD))
        own = slash_commands()
        others = {f"/{skill.name}": skill.description for skill in skills.values() if f"/{skill.name}" not in own}
        self._announce(CommandsListed(self._log.session, (*own.items(), *sorted(others.items()))))
        if problems:
            self._announce(Notice(self._log.session, " ".join(problems)))

    def _announce(self, signal: SessionSignal) -> None:
        """Settings are read before every turn, and the person is told only what is new."""
        if self._announced.get(type(signal)) != signal:
            self._announced[type(signal)] = signal
            self._log.publish(signal)

    def allow_always(self, rules: tuple[str, ...]) -> None:
        def add(settings: Settings) -> Settings:
            allow = tuple(dict.fromkeys(settings.permissions.allow + rules))
            return settings.model_copy(update={"permissions": settings.permissions.model_copy(update={"allow": allow})})

        settings_file.update(add)
        self.reload_settings()

    def situation(self, agent: str) -> Situation:
        member, state = self._log.roster[agent], self._log.state
        plan = state.active_run.path if state.active_run else state.plan
        checkout = self.checkouts.in_use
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
            view=checkout.copy.view if checkout else View(),
        )

    async def run(self, process: Process, confinement: Confinement) -> Finished:
        state = self._log.state
        candidates = dict.fromkeys((self.outputs, Path(state.plan or self.outputs)))
        readable = tuple(path for path in candidates if path.exists())
        if checkout := self.checkouts.in_use:
            # A sub-agent that plans by itself may only look: the scratch layer would show it the person's folder.
            looking = Confinement.READ_ONLY if confinement is Confinement.SCRATCH else confinement
            return await checkout.run(process, looking, readable)
        folders = self.settings.plan.writable if confinement is Confinement.SCRATCH else ()
        writable = [resolve(self.project, folder) for folder in folders]
        protected = (Path(state.run.path),) if state.run and not state.run.finished else ()
        plan = next((path.resolve() for path in protected if path.is_file()), None)
        if not (plan and plan.is_relative_to(self.project) and confinement is Confinement.PROJECT):
            return await self.sandbox.run(process, confinement, writable, protected, readable)
        with temporary_copy(plan) as copy:
            return await self.sandbox.run(process, confinement, writable, protected, readable, copies=((plan, copy),))

    async def close(self) -> None:
        await self.servers.close()
        await self.checkouts.close()
        await self.sandbox.close()
