"""A session's background commands."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import UserNotice
from ctor_desktop.protocol.signals import Job
from ctor_desktop.system.processes import Finished, Process, ProcessError
from ctor_desktop.system.screen import plain_output

KEPT_CHARACTERS = 40_000
SHOWN_CHARACTERS = 8_000
ANNOUNCE_SECONDS = 0.25
ANNOUNCED_LINKS = 3  # for each job, since tests that run in the background can start servers without end
REPORT = re.compile(r"Job (?P<number>\d{1,9}) (?P<running>is running)?")  # how a call's result on a job begins

Runner = Callable[[Process], Awaitable[Finished]]


@dataclass
class Background:
    """One background command, with the end of its output and a count of the characters not yet read."""

    id: int
    command: str
    task: asyncio.Task[None] = field(init=False)
    status: int | None = None
    tail: str = ""
    unread: int = 0
    links: dict[int, str] = field(default_factory=dict)  # where the person can open each of its ports
    announced_links: set[str] = field(default_factory=set)

    @property
    def state(self) -> str:
        """How it stands, in the words that follow its number for the model."""
        if not self.task.done():
            return "is running"
        return "was stopped" if self.status is None else f"ended with exit status {self.status}"

    def read(self) -> str:
        """Return the output since the last reading."""
        unread, self.unread = self.unread, 0
        if unread > len(self.tail):
            return f"[{unread - len(self.tail)} earlier characters are not kept]\n{plain_output(self.tail)}"
        return plain_output(self.tail[len(self.tail) - unread :])


class Jobs:
    """Starts and stops background commands, and reports their state to `on_change`.

    New output is reported at most once in `ANNOUNCE_SECONDS`. `tell` gets the chat's notice of each new server.
    Numbers go on from `last_number`, so that a job from before a restart is not taken for a new one.
    """

    def __init__(
        self, on_change: Callable[[tuple[Job, ...]], None], tell: Callable[[UserNotice], None], last_number: int
    ) -> None:
        self._last_number = last_number
        self._on_change = on_change
        self._tell = tell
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

    def start(self, command: str, process: Process, run: Runner) -> Background:
        job = Background(self._last_number + len(self._jobs) + 1, command)
        followers = partial(self._add_output, job), partial(self._set_ports, job)
        process = replace(process, timeout=None, limit=KEPT_CHARACTERS, on_output=followers[0], on_serving=followers[1])
        job.task = asyncio.create_task(self._follow(job, process, run))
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

    async def _follow(self, job: Background, process: Process, run: Runner) -> None:
        try:
            finished = await run(process)
            job.status = finished.status
            if finished.note:
                self._add_output(job, f"\n[{finished.note}]")
        except ProcessError as error:
            self._add_output(job, str(error))
        finally:
            job.links = {}

    def _set_ports(self, job: Background, ports: Mapping[int, int]) -> None:
        """Note the person's port for each of a job's servers, and give them the link of a new one."""
        job.links = {port: f"http://localhost:{theirs}" for port, theirs in ports.items()}
        for port, link in job.links.items():
            if link not in job.announced_links and len(job.announced_links) < ANNOUNCED_LINKS:
                job.announced_links.add(link)
                if ports[port] == port:
                    text = tr("A background command is serving at {link}", link=link)
                else:
                    text = tr(
                        "Port {port} is taken or reserved on your side, so the background server is at {link}",
                        port=port,
                        link=link,
                    )
                self._tell(UserNotice(text, link=link))
        self._announce()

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
                Job(
                    job.id,
                    job.command,
                    not job.task.done(),
                    job.status,
                    job.tail[-SHOWN_CHARACTERS:],
                    tuple(job.links.values()),
                )
                for job in self._jobs.values()
            )
        )
