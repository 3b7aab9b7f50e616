"""The core as a front end sees it: commands go in, and outputs come back through `publish`."""

import asyncio
import gc
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from logging.handlers import RotatingFileHandler
from pathlib import Path

from ctor_desktop.agent.calls import built_in_tools
from ctor_desktop.agent.environment import checked
from ctor_desktop.agent.log import SessionLog
from ctor_desktop.agent.project_settings import with_project
from ctor_desktop.agent.session import Declined, Session
from ctor_desktop.agent.setup import ModelSetup
from ctor_desktop.agent.turns import explain
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.models import client
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import chosen_model
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.journal import Journal
from ctor_desktop.store.locks import Claim
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.workspace.paths import data_folder, log_path, resolve
from ctor_desktop.workspace.processes import adopt_login_path


class Runtime:
    def __init__(self, publish: Callable[[s.Output], None], full_access: bool = False) -> None:
        self._publish = publish
        self._full_access = full_access
        self._models = ModelSetup(publish)
        self._sessions: dict[str, tuple[Session, Claim]] = {}
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: dict[asyncio.Task[None], c.Command] = {}
        self._log_file = RotatingFileHandler(
            log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
        )
        self._log_file.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        logging.getLogger("ctor_desktop").addHandler(self._log_file)

    def submit(self, command: c.Command) -> None:
        task = asyncio.create_task(self.handle(command))
        self._tasks[task] = command
        task.add_done_callback(self._tasks.pop)

    async def handle(self, command: c.Command) -> None:
        """One session's commands take effect in order. A turn that one starts goes on after this returns."""
        try:
            if isinstance(command, c.SessionCommand):
                async with self._queues[command.session]:
                    await self._handle_session(command)
            else:
                await self._handle_app(command)
        except Exception as error:
            self._publish(self._failure(command, str(error) if isinstance(error, Declined) else explain(error)))

    async def warm_up(self) -> None:
        """Do the slow imports while the person reads the window, and not when they send their first message."""
        await adopt_login_path()
        gc.disable()  # a collection holds the interpreter for longer than a frame
        try:
            built_in_tools()
            with suppress(ModelError, SettingsError):  # reported when they matter
                if model := chosen_model(settings_file.load()):
                    await asyncio.to_thread(client.warm_up, model)
        finally:
            gc.freeze()
            gc.enable()

    async def close(self) -> None:
        for task, command in self._tasks.items():
            if isinstance(command, c.ListModels | c.TryModel):
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*[self.handle(c.Close(session)) for session in self._sessions])
        await self._models.close()
        if "_journal" in vars(self):
            self._journal.close()
        logging.getLogger("ctor_desktop").removeHandler(self._log_file)
        self._log_file.close()

    @cached_property
    def _journal(self) -> Journal:
        return Journal(data_folder())

    async def _handle_session(self, command: c.SessionCommand) -> None:
        match command:
            case c.Open():
                await self._close(command.session)
                await self._open(command)
            case c.Close():
                await self._close(command.session)
            case _ if command.session in self._sessions:
                await self._sessions[command.session][0].handle(command)
            case c.Send():
                raise Declined("This session is not open.")

    async def _open(self, command: c.Open) -> None:
        claim = Claim(f"session {command.session}")
        if not claim.take():
            raise Declined("This session is open in another window or terminal. Close it there first.")
        try:
            past = self._journal.records(command.session)
            mode = command.mode if past else None
            past = past or self._begin(command)
            session = Session(
                Workbench(SessionLog(command.session, self._journal, past, self._publish), self._full_access),
                self._models,
            )
        except BaseException:
            claim.release()
            raise
        self._sessions[command.session] = session, claim
        self._publish(s.Opened(command.session, tuple(past)))
        await session.open(mode)

    def _begin(self, command: c.Open) -> list[e.Record]:
        if not command.project:
            raise Declined(f"There is no session {command.session}.")
        project = resolve(Path.cwd(), command.project)
        if not project.is_dir():
            raise Declined(f"{project} is not a folder. Choose the folder that holds the project.")
        events: list[e.Event] = [e.SessionStarted(str(project)), e.ModeChanged(command.mode or _starting_mode(project))]
        records = [e.Record(command.session, n, time.time(), e.LEAD, event) for n, event in enumerate(events, 1)]
        self._journal.append(records)
        return records

    async def _close(self, session_id: str) -> None:
        if session_id in self._sessions:
            session, claim = self._sessions.pop(session_id)
            try:
                await session.close()
            finally:
                claim.release()

    async def _handle_app(self, command: c.Command) -> None:
        match command:
            case c.ListSessions():
                self._publish(s.SessionsListed(self._journal.sessions()))
            case c.LoadSettings():
                self._announce(checked(settings_file.load()))
            case c.SaveSettings():
                await self._save(lambda now: checked(settings_file.merged(now, command.loaded, command.edited)))
            case c.UseModel():
                await self._models.keep_key(command)
                await self._save(lambda now: now.model_copy(update={"model": command.model}))
            case c.ListModels():
                await self._models.list_models(command)
            case c.TryModel():
                await self._models.try_model(command)

    async def _save(self, change: Callable[[Settings], Settings]) -> None:
        self._announce(settings_file.update(change))
        for session, _ in list(self._sessions.values()):
            with suppress(SettingsError):  # a project's own broken file is reported when its turn would start
                await session.refresh()

    def _announce(self, settings: Settings) -> None:
        self._publish(s.SettingsLoaded(settings, str(settings_file.settings_path()), chosen_model(settings)))

    def _failure(self, command: c.Command, reason: str) -> s.Output:
        match command:
            case c.Send():
                return s.Returned(command.session, command.text, reason)
            case c.Open() if command.session not in self._sessions:
                return s.OpenFailed(command.session, reason)
            case c.SessionCommand():
                return s.Notice(command.session, reason)
            case c.LoadSettings() | c.SaveSettings() | c.UseModel():
                return s.SettingsFailed(reason, str(settings_file.settings_path()))
        return s.Notice("", reason)


def _starting_mode(project: Path) -> Mode:
    try:
        return with_project(settings_file.load(), project)[0].permissions.mode
    except SettingsError:  # the session opens all the same, and says so
        return Mode.DEFAULT
