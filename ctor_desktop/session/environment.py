"""What a session works in: its project, the settings that hold there, its sandbox and its MCP servers."""

import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.plan_copy import temporary_copy
from ctor_desktop.git.command import working_tree
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import auto_offered
from ctor_desktop.permissions.rules import RuleError, check_rules
from ctor_desktop.protocol import slash_commands
from ctor_desktop.protocol.events import LEAD
from ctor_desktop.protocol.grants import is_grant
from ctor_desktop.protocol.signals import (
    CommandsListed,
    GrantsListed,
    JobsChanged,
    Notice,
    ProjectMissing,
    SandboxProbed,
    SandboxStatus,
    ServersChanged,
    SessionSignal,
    Untrusted,
)
from ctor_desktop.runs.files import plans_folder
from ctor_desktop.sandbox.grants import MayConnect
from ctor_desktop.sandbox.proxy import MayReach
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.sandbox.secrets import keep_agent_files_secret
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.project_grants import ProjectGrants, unused_grants
from ctor_desktop.session.project_settings import with_project
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.grants import granted
from ctor_desktop.store.locks import Claim
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system.paths import config_folder, data_folder, resolve, session_folder
from ctor_desktop.system.processes import Finished, Process
from ctor_desktop.system.view import View
from ctor_desktop.tools.jobs import Jobs
from ctor_desktop.tools.mcp import McpServers
from ctor_desktop.tools.mcp_accounts import McpAccounts
from ctor_desktop.tools.skills import find_skills
from ctor_desktop.tools.tool import RESULT_BYTES


def checked(settings: Settings) -> Settings:
    """Return the settings, or raise `SettingsError` if a permission rule in them does not parse."""
    try:
        check_rules(settings.permissions)
    except RuleError as error:
        raise SettingsError(f"{settings_file.settings_path()}: {error}") from None
    return settings


def _allowing(settings: Settings, rules: tuple[str, ...]) -> Settings:
    allow = tuple(dict.fromkeys(settings.permissions.allow + rules))
    return settings.model_copy(update={"permissions": settings.permissions.model_copy(update={"allow": allow})})


@dataclass(frozen=True)
class FrontEndOptions:
    full_access: bool = False  # --yolo
    attended: bool = True  # the window, which shows checks being tried and asks where a run should work


class Environment:
    def __init__(
        self,
        log: SessionLog,
        options: FrontEndOptions,
        accounts: McpAccounts,
        may_reach: MayReach,
        may_connect: MayConnect,
    ) -> None:
        self.options = options
        self.settings = Settings()
        self.outputs = session_folder(log.session) / "outputs"
        self.result_bytes = defaultdict[str, int](lambda: RESULT_BYTES)  # the most that a result may hold, by agent
        self.jobs = Jobs(
            lambda jobs: log.publish(JobsChanged(log.session, jobs)),
            partial(log.append, LEAD),
            log.agents.lead.history.jobs.last_number,
        )
        self.watchers: list[Callable[[], None]] = []  # called each time that the settings have been read
        self.grants = ProjectGrants(
            lambda: self.policy_context(LEAD), lambda text: log.publish(Notice(log.session, text))
        )
        self._log = log
        self._accounts = accounts
        self._may_reach, self._may_connect = may_reach, may_connect
        self._home = Path.home().resolve()
        self._app_folders = tuple(dict.fromkeys((config_folder(), data_folder())))
        self._status = SandboxStatus("", holds=False)
        self._announced: dict[type, SessionSignal] = {ProjectMissing: ProjectMissing(log.session, False)}
        self._enter_project()

    def _enter_project(self) -> None:
        log = self._log
        self.project = Path(log.state.project)
        self._plans = plans_folder(self.project, self.settings)
        self.sandbox = self.new_sandbox(self._may_reach, may_connect=self._may_connect)
        emit = partial(log.append, LEAD)
        self.checkouts = Checkouts(log.session, log.state, emit, self.sandbox, lambda: self.settings.plan)
        self.servers = McpServers(
            self.project, self._accounts, lambda servers: log.publish(ServersChanged(log.session, servers))
        )

    async def follow_project(self) -> None:
        """Move to the session's project, if the session has left a linked worktree."""
        if self.project != Path(self._log.state.project):
            await self.close()
            self._enter_project()
            await self.refresh()

    async def folder_claim(self) -> Claim:
        """The lock that whoever changes the person's working tree for a plan must hold."""
        return Claim(f"tree {await working_tree(self.project)}")

    def new_sandbox(
        self, may_reach: MayReach, rehearsal: bool = False, may_connect: MayConnect | None = None
    ) -> Sandbox:
        """Make a sandbox with a scratch layer of its own. In a rehearsal, that takes only what a run could write."""
        folder = session_folder(self._log.session) / "scratch"
        return Sandbox(self.project, folder, self._app_folders, may_reach, rehearsal, self.grants, may_connect)

    @property
    def auto_offered(self) -> bool:
        return auto_offered(self.settings, self._status)

    async def refresh(self) -> None:
        """Probe the sandbox and read the settings again. After a `SettingsError`, the old settings still hold."""
        self._announce(ProjectMissing(self._log.session, not self.project.is_dir()))
        self._status = await self.sandbox.probe()
        try:
            self.reload_settings()
        finally:
            self._log.publish(SandboxProbed(self._log.session, self._status, self.auto_offered))
        await self.grants.current()  # which warns of those that cannot be used
        for watcher in self.watchers:
            watcher()

    def reload_settings(self) -> None:
        origin = Path(self._log.state.origin)
        settings, pending = with_project(checked(settings_file.load()), origin)
        stored, written = granted(origin), tuple(filter(is_grant, settings.permissions.allow))
        self.settings = _allowing(settings, stored)
        keep_agent_files_secret(file for agent in settings.agents.values() for file in agent.files)
        idle = tuple(unused_grants((*stored, *written), self.policy_context(LEAD)))
        self._announce(GrantsListed(self._log.session, str(origin), stored, written, idle))
        self._plans = plans_folder(self.project, self.settings)
        self.servers.configure(self.settings.mcp_servers)
        if pending:
            self._announce(Untrusted(self._log.session, pending.files, pending.digest))
        skills, problems = find_skills(self.policy_context(LEAD))
        problems += pending.errors if pending else ()
        own = slash_commands()
        others = {f"/{skill.name}": skill.description for skill in skills.values() if f"/{skill.name}" not in own}
        self._announce(CommandsListed(self._log.session, (*own.items(), *sorted(others.items()))))
        if unused := ", ".join(self.settings.unused_hooks):
            problems = [*problems, tr("These hooks are not supported, and do not run: {hooks}.", hooks=unused)]
        if problems:
            self._announce(Notice(self._log.session, " ".join(problems)))

    def _announce(self, signal: SessionSignal) -> None:
        """Publish a signal unless it repeats the last of its kind, since settings are read before every turn."""
        if self._announced.get(type(signal)) != signal:
            self._announced[type(signal)] = signal
            self._log.publish(signal)

    def allow_always(self, rules: tuple[str, ...]) -> None:
        """Store allow rules: grants for this project alone, and the others in the person's settings."""
        if grants := [rule for rule in rules if is_grant(rule)]:
            self.grants.store(Path(self._log.state.origin), grants)
        if others := tuple(rule for rule in rules if not is_grant(rule)):
            settings_file.update(partial(_allowing, rules=others))
        self.reload_settings()

    def policy_context(self, agent: str) -> PolicyContext:
        """Everything that the policy needs to know to judge a call of this agent's."""
        acting, state = self._log.agents[agent], self._log.state
        plan = state.active_run.path if state.active_run else state.plan
        return PolicyContext(
            mode=acting.mode,
            settings=self.settings,
            sandbox=self._status,
            project=self.project,
            plans=self._plans,
            home=self._home,
            app_folders=self._app_folders,
            own_plan=Path(plan) if plan else None,
            outputs=self.outputs,
            full_access=self.options.full_access,
            read_only=acting.read_only,
            powershell=sys.platform == "win32",
            view=self._view(),
        )

    def _view(self) -> View:
        """Where the agent's files are kept. Plans are written in the person's folder, even from a checkout."""
        if (checkout := self.checkouts.in_use) is None:
            return View()
        view, state = checkout.copy.view, self._log.state
        plans = (self._plans, Path(state.plan or self._plans)) if state.mode is Mode.PLAN else ()
        return replace(view, stand_ins={**view.stand_ins, **{path: path for path in plans}})

    async def run(self, process: Process, profile: SandboxProfile) -> Finished:
        """Run a process in the sandbox: in the run's checkout if there is one, and otherwise in the project."""
        state = self._log.state
        candidates = dict.fromkeys((self.outputs, Path(state.plan or self.outputs)))
        readable = tuple(path for path in candidates if path.exists())
        if checkout := self.checkouts.in_use:
            # An agent that plans here may only look: the scratch layer would show it the person's folder.
            looking = SandboxProfile.READ_ONLY if profile is SandboxProfile.SCRATCH else profile
            return await checkout.run(process, looking, readable)
        folders = self.settings.plan.writable if profile is SandboxProfile.SCRATCH else ()
        writable = [resolve(self.project, folder) for folder in folders]
        protected = (Path(state.run.path),) if state.run and not state.run.finished else ()
        plan = next((path.resolve() for path in protected if path.is_file()), None)
        if not (plan and plan.is_relative_to(self.project) and profile is SandboxProfile.PROJECT):
            return await self.sandbox.run(process, profile, writable, protected, readable)
        with temporary_copy(plan) as copy:
            return await self.sandbox.run(process, profile, writable, protected, readable, copies=((plan, copy),))

    async def close(self) -> None:
        await self.jobs.stop_all()
        await self.servers.close()
        await self.checkouts.close()
        await self.sandbox.close()
