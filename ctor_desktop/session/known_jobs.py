"""The background jobs that a session's agents believe to be running, as a fold over their calls."""

import json
from collections.abc import Iterator

from ctor_desktop.assets import prompt
from ctor_desktop.protocol.events import CallFinished, ModelNote, ToolCall
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.jobs import REPORT, Jobs

COMMAND_BYTES = 200


class KnownJobs:
    """What the agents have heard of their jobs. It outlasts the app, which the jobs do not."""

    def __init__(self) -> None:
        self.last_number = 0
        self._running: dict[int, str] = {}  # the command of each, by its number

    def add(self, call: ToolCall, result: CallFinished) -> None:
        """Take in a call's result, if it reports on a job."""
        if call.name not in ("shell", "job") or not (report := REPORT.match(result.output)):
            return
        number, arguments = int(report["number"]), json.loads(call.arguments)
        if call.name == "shell" and not arguments.get("background"):  # a command can print anything
            return
        self.last_number = max(self.last_number, number)
        if not report["running"]:
            self._running.pop(number, None)
        elif call.name == "shell":
            self._running[number] = arguments["command"]

    def take_note(self, note: ModelNote) -> None:
        """Forget a job once one of the notes of `endings` has been recorded."""
        self._running = {number: command for number, command in self._running.items() if _key(number) != note.source}

    def endings(self, jobs: Jobs) -> Iterator[ModelNote]:
        """A note on each job that has ended since an agent last heard of it."""
        for number, command in self._running.items():
            job = jobs.get(number)
            if job is None or job.task.done():
                ending = job.state if job else "ended when the session was closed or rewound"
                text = prompt("job-ended", number=number, ending=ending, command=abridged(command, COMMAND_BYTES))
                yield ModelNote(text, source=_key(number))


def _key(number: int) -> str:
    return f"job {number}"
