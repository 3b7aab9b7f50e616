"""Starts and ends a session's turns. Whatever goes wrong in one ends that turn and no more."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ctor_desktop.git.command import GitError
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.session.engine import Engine
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined, explain
from ctor_desktop.session.gate import Gate
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.recovery import close_turn
from ctor_desktop.session.supervisor import Supervisor
from ctor_desktop.store.journal import JournalError

# The app's own work, which Stop can end as it does a turn. If it returns True, the agent's turn follows.
Chore = Callable[[], Awaitable[bool | None]]


class Turns:
    """Runs one turn at a time, as a background task."""

    def __init__(
        self, log: SessionLog, environment: Environment, gate: Gate, supervisor: Supervisor, engine: Engine
    ) -> None:
        self._log = log
        self._environment = environment
        self._gate = gate
        self._supervisor = supervisor
        self._engine = engine
        self._task: asyncio.Task[None] | None = None
        self._earlier_jobs = 0

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def check_idle(self) -> None:
        if self.running or self._log.state.waiting:
            raise Declined(tr("The agent is working or waits for you. Stop it, or answer, first."))

    async def check_ready(self) -> None:
        """Read the settings again, and raise an error that says what is missing unless a turn has all that it needs."""
        environment = self._environment
        await environment.follow_project()
        await environment.refresh()
        if not environment.project.is_dir():
            raise Declined(
                tr(
                    "The project folder {project} is gone. Put it back, or point to where it is now.",
                    project=environment.project,
                )
            )
        await self._engine.check_ready()

    def start(self, *opening: e.Event, chore: Chore | None = None) -> None:
        """Record the events that open a turn, and let it go on in the background."""
        self._log.append(e.LEAD, *opening, e.TurnStarted())
        self._gate.reconsider()
        self._earlier_jobs = len(self._environment.jobs.numbers)
        self._task = asyncio.create_task(self._run(chore, self._log.last))

    def start_compaction(self) -> None:
        self.start(chore=self._engine.compact)

    async def wait(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        """End the turn, and the background commands that it started."""
        jobs = self._environment.jobs
        started = jobs.numbers[self._earlier_jobs :] if self.running else []
        await asyncio.gather(self.end("stopped"), *map(jobs.stop, started))

    async def end(self, ending: e.Ending) -> None:
        """End the turn, if there is one, and close whatever it leaves open."""
        if self._task:
            self._task.cancel()
        await self.wait()
        close_turn(self._log, e.TurnEnded(ending))

    async def _run(self, chore: Chore | None, start: int) -> None:
        try:
            await self._work(chore, start)
            ended = e.TurnEnded("finished")
        except Exception as error:
            ended = e.TurnEnded("failed", explain(error))
        close_turn(self._log, ended)

    async def _work(self, chore: Chore | None, start: int) -> None:
        """Do the chore, if there is one, and then let the engine take its turn under the supervisor."""
        try:
            goes_on = await chore() if chore else True
            newest = max([self._log.agents.lead.history.news, *self._log.state.unsent])
            message_came = newest > start and not self._log.state.waiting
            if goes_on or message_came:
                async with self._supervisor.turn() as may_start:
                    if may_start:
                        await self._engine.take_turn()
        finally:
            with suppress(GitError, JournalError):  # the next turn closes the span, if this cannot
                await self._environment.checkouts.recorder.close_span()
