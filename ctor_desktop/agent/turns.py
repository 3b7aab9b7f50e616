"""Starts and ends the lead's turns. Whatever goes wrong in one ends that turn and no more."""

import asyncio
import logging

from ctor_desktop.agent.calls import built_in_tools
from ctor_desktop.agent.lead import Lead
from ctor_desktop.agent.loop import Means
from ctor_desktop.agent.recovery import close_turn
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Notice
from ctor_desktop.store.journal import JournalError
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.workspace.files import FileError
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.paths import log_path
from ctor_desktop.workspace.processes import ProcessError

EXPLAINED = (FileError, GitError, JournalError, ModelError, ProcessError, SettingsError)


def explain(error: Exception) -> str:
    """An error in words for the person. One that we did not foresee goes to the log as well."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, EXPLAINED):
        return str(error)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return f"The app met an unexpected error ({type(error).__name__}: {error}). The details are in {log_path()}."


class Turns:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._log = bench.log
        self._task: asyncio.Task[None] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, client: ModelClient, *opening: e.Event) -> None:
        if self._log.state.turn_open:  # its end could not be stored
            close_turn(self._log, e.TurnEnded("stopped"))
        self._log.append(e.LEAD, *opening, e.TurnStarted())
        self._bench.gate.reconsider()
        self._task = asyncio.create_task(self._run(client))

    async def wait(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def end(self, ending: e.Ending) -> None:
        if self._task:
            self._task.cancel()
        await self.wait()
        close_turn(self._log, e.TurnEnded(ending))

    async def _run(self, client: ModelClient) -> None:
        try:
            tools = [*built_in_tools(), *await self._bench.environment.servers.tools()]
            await Lead(Means(self._bench, client, {tool.spec.name: tool for tool in tools})).take_turn()
            ended = e.TurnEnded("finished")
        except Exception as error:
            ended = e.TurnEnded("failed", explain(error))
        try:
            close_turn(self._log, ended)
        except JournalError as error:
            self._log.publish(Notice(self._log.session, str(error)))
