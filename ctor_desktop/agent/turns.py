"""Starts and ends the lead's turns. Whatever goes wrong in one ends that turn and no more."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ctor_desktop.agent.errors import Declined, explain
from ctor_desktop.agent.lead import Lead
from ctor_desktop.agent.recovery import close_turn
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import JournalError
from ctor_desktop.workspace.git import GitError

# The app's own work, which Stop can end as it does a turn. If it returns True, the agent's turn follows.
Chore = Callable[[Lead], Awaitable[bool | None]]


class Turns:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._log = bench.log
        self._task: asyncio.Task[None] | None = None
        self._earlier_jobs = 0

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def check_idle(self) -> None:
        if self.running or self._log.state.waiting:
            raise Declined(tr("The agent is working or waits for you. Stop it, or answer, first."))

    def start(self, *opening: e.Event, chore: Chore | None = None) -> None:
        self._log.append(e.LEAD, *opening, e.TurnStarted())
        self._bench.gate.reconsider()
        self._earlier_jobs = len(self._bench.jobs.numbers)
        self._task = asyncio.create_task(self._run(chore, self._log.last))

    async def wait(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        """End the turn, and the background commands that it started."""
        jobs = self._bench.jobs.numbers[self._earlier_jobs :] if self.running else []
        await asyncio.gather(self.end("stopped"), *map(self._bench.jobs.stop, jobs))

    async def end(self, ending: e.Ending) -> None:
        if self._task:
            self._task.cancel()
        await self.wait()
        close_turn(self._log, e.TurnEnded(ending))

    async def _run(self, chore: Chore | None, start: int) -> None:
        try:
            lead = Lead(self._bench)
            try:
                goes_on = await chore(lead) if chore else True
                if goes_on or (lead.history.news > start and not self._log.state.waiting):  # a message came meanwhile
                    await lead.take_turn()
            finally:
                with suppress(GitError, JournalError):  # the next turn closes the span, if this cannot
                    await self._bench.environment.checkouts.recorder.close_span()
            ended = e.TurnEnded("finished")
        except Exception as error:
            ended = e.TurnEnded("failed", explain(error))
        close_turn(self._log, ended)
