"""A session's background commands."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from ctor_desktop.protocol.signals import Job
from ctor_desktop.system.processes import Finished, ProcessError
from ctor_desktop.system.screen import plain_output

KEPT_CHARACTERS = 40_000
SHOWN_CHARACTERS = 8_000
ANNOUNCE_SECONDS = 0.25

Launch = Callable[[Callable[[str], None]], Awaitable[Finished]]  # runs the command, given where its output goes


@dataclass
class Background:
    """One background command, with the end of its output and a count of the characters not yet read."""

    id: int
    command: str
    task: asyncio.Task[None] = field(init=False)
    status: int | None = None
    tail: str = ""
    unread: int = 0

    def read(self) -> str:
        """Return the output since the last reading."""
        unread, self.unread = self.unread, 0
        if unread > len(self.tail):
            return f"[{unread - len(self.tail)} earlier characters are not kept]\n{plain_output(self.tail)}"
        return plain_output(self.tail[len(self.tail) - unread :])


class Jobs:
    """Starts and stops background commands, and reports their state to `on_change`.

    New output is reported at most once in `ANNOUNCE_SECONDS`.
    """

    def __init__(self, on_change: Callable[[tuple[Job, ...]], None]) -> None:
        self._on_change = on_change
        self._jobs: dict[int, Background] = {}
        self._timer: asyncio.TimerHandle | None = None

    @property
    def numbers(self) -> list[int]:
        return list(self._jobs)

    @property
    def any_running(self) -> bool:
        return any(not job.task.done() for job in self._jobs.values())

    def get(self, number: int) -> Background | None:
        return self._jobs.get(number)

    def start(self, command: str, launch: Launch) -> Background:
        job = Background(len(self._jobs) + 1, command)
        job.task = asyncio.create_task(self._follow(job, launch))
        job.task.add_done_callback(lambda _: self._announce())
        self._jobs[job.id] = job
        self._announce()
        return job

    async def stop(self, number: int) -> None:
        if job := self._jobs.get(number):
            job.task.cancel()
            await asyncio.wait([job.task])

    async def stop_all(self) -> None:
        await asyncio.gather(*map(self.stop, self._jobs))

    async def _follow(self, job: Background, launch: Launch) -> None:
        try:
            job.status = (await launch(lambda text: self._add_output(job, text))).status
        except ProcessError as error:
            self._add_output(job, str(error))

    def _add_output(self, job: Background, text: str) -> None:
        job.tail = (job.tail + text)[-KEPT_CHARACTERS:]
        job.unread += len(text)
        self._timer = self._timer or asyncio.get_running_loop().call_later(ANNOUNCE_SECONDS, self._announce)

    def _announce(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._on_change(
            tuple(
                Job(job.id, job.command, not job.task.done(), job.status, job.tail[-SHOWN_CHARACTERS:])
                for job in self._jobs.values()
            )
        )
