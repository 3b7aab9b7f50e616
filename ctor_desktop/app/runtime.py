"""The core as a front end sees it: commands go in, and outputs come back through `publish`."""

import asyncio
import gc
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from logging.handlers import RotatingFileHandler

from ctor_desktop.app.model_setup import ModelSetup
from ctor_desktop.app.open_sessions import OpenSessions
from ctor_desktop.app.sign_ins import Account, SignIns
from ctor_desktop.checkout.pruning import prune
from ctor_desktop.engines.chosen import ChosenEngine
from ctor_desktop.models import client
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import chosen_model, with_model
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.git import ShowBranch, ShowSubjects
from ctor_desktop.protocol.local_model import LocalModelCommand
from ctor_desktop.protocol.sign_in import AccountCommand
from ctor_desktop.session.builtin_tools import built_in_tools
from ctor_desktop.session.environment import FrontEndOptions, checked
from ctor_desktop.session.errors import UnhandledCommand, explain
from ctor_desktop.session.project_settings import listed_servers
from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.journal import JournalDamaged
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system.login import adopt_login_environment
from ctor_desktop.system.paths import log_path

# These commands may be slow and change nothing, so Stop need not wait for them.
_QUERIES = (c.FindPaths, c.ShowChanges, ShowBranch, ShowSubjects, c.ListPlans)


class Runtime:
    """Takes every command of a front end, and passes it to a session or to the set-up of models."""

    def __init__(self, publish: Callable[[s.Output], None], full_access: bool = False, attended: bool = True) -> None:
        """`attended` is for the window, which shows a plan's checks being tried and asks where a run should work."""
        self._publish = publish
        self._models = ModelSetup(publish)
        self._sessions = OpenSessions(
            publish, FrontEndOptions(full_access, attended), partial(ChosenEngine, self._models)
        )
        self._sign_ins = SignIns(publish, self._account, self._follow_account)
        self._queues: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tasks: dict[asyncio.Task[None], c.Command] = {}
        self._log_file = RotatingFileHandler(
            log_path(), maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
        )
        self._log_file.setFormatter(logging.Formatter("%(asctime)s %(name)s: %(message)s"))
        logging.getLogger("ctor_desktop").addHandler(self._log_file)

    def submit(self, command: c.Command) -> None:
        """Start on a command without waiting for it."""
        task = asyncio.create_task(self.handle(command))
        self._tasks[task] = command
        task.add_done_callback(self._tasks.pop)

    async def handle(self, command: c.Command) -> None:
        """Carry out a command, and publish any error as an output.

        One session's commands take effect in order. A turn that a command starts goes on after this returns.
        """
        try:
            if not isinstance(command, c.SessionCommand):
                return await self._handle_app(command)
            async with self._queues[command.session]:
                if not isinstance(command, _QUERIES):
                    return await self._sessions.handle(command)
            await self._sessions.handle(command)
        except Exception as error:
            self._publish(self._failure(command, error))

    async def warm_up(self) -> None:
        """Do the slow parts while the person reads the window, and not when they send their first message."""
        await adopt_login_environment()
        gc.disable()  # a collection holds the interpreter for longer than a frame
        try:
            built_in_tools()
            with suppress(ModelError, SettingsError):  # reported when they matter
                if model := chosen_model(settings_file.load()):
                    await asyncio.to_thread(client.warm_up, model)
        finally:
            gc.freeze()
            gc.enable()
        await self.tidy()

    async def tidy(self) -> None:
        """Delete the checkouts and snapshots that have expired, and the sign-ins to servers that were removed."""
        await prune()
        await self._sign_out_of_removed()

    async def close(self) -> None:
        """Finish the commands that change something, cancel the others, and close every session."""
        for task, command in self._tasks.items():
            if isinstance(command, (*_QUERIES, c.ListModels, c.TryModel, LocalModelCommand)):
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._sign_ins.close()
        await asyncio.gather(*[self.handle(c.Close(session)) for session in self._sessions.open])
        await self._models.close()
        self._sessions.close_journal()
        logging.getLogger("ctor_desktop").removeHandler(self._log_file)
        self._log_file.close()

    async def _handle_app(self, command: c.Command) -> None:
        match command:
            case c.ListSessions():
                self._publish(s.SessionsListed(self._sessions.journal.sessions(command.query), command.query))
            case c.RepairJournal():
                self._sessions.repair_journal()
            case c.LoadSettings():
                self._announce(checked(settings_file.load()))
            case c.SaveSettings():
                saved = await self._save(lambda now: checked(settings_file.merged(now, command.loaded, command.edited)))
                await self._models.forget_keys(command.loaded, saved)
                await self._sign_out_of_removed()
            case c.UseModel():
                await self._models.keep_key(command)
                await self._save(lambda now: with_model(now, command.model))
            case c.ListModels():
                await self._models.list_models(command)
            case c.TryModel():
                await self._models.try_model(command)
            case LocalModelCommand():
                await self._models.handle(command)
            case AccountCommand():
                await self._sign_ins.handle(command)
            case _:
                raise UnhandledCommand(command)

    def _account(self, name: str) -> Account:
        return self._sessions.mcp_accounts.by_id.get(name) or self._models.account(name)

    async def _follow_account(self, name: str) -> None:
        """Start an MCP server again in every session, if the person has signed in to it or out."""
        if name in self._sessions.mcp_accounts.by_id:
            await self._sessions.refresh()

    async def _sign_out_of_removed(self) -> None:
        for remark in await self._sessions.mcp_accounts.sign_out_of_removed(listed_servers):
            self._publish(s.Notice("", remark))

    async def _save(self, change: Callable[[Settings], Settings]) -> Settings:
        self._announce(saved := settings_file.update(change))
        await self._sessions.refresh()
        return saved

    def _announce(self, settings: Settings) -> None:
        self._publish(s.SettingsLoaded(settings, str(settings_file.settings_path()), chosen_model(settings)))

    def _failure(self, command: c.Command, error: Exception) -> s.Output:
        """The output that shows an error where the person gave the command."""
        reason = explain(error)
        match command:
            case c.Send():
                return s.Returned(command.session, command.text, reason)
            case c.Open() if command.session not in self._sessions.open:
                return s.OpenFailed(command.session, reason, isinstance(error, JournalDamaged))
            case c.SessionCommand() if command.session in self._sessions.open:
                return s.Notice(command.session, reason)
            case c.LoadSettings() | c.SaveSettings() | c.UseModel():
                return s.SettingsFailed(reason, str(settings_file.settings_path()))
        return s.Notice("", reason)
