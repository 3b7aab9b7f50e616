"""Shows a session's outputs as plain lines."""

import json
import os
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.runs.proof.wording import doubt_words
from ctor_desktop.system.countdown import countdown_words
from ctor_desktop.system.excerpts import failure_excerpt

LINE_CHARACTERS = 160
DOUBTS = 10  # for one task; the report has the rest
FAULT_CHARACTERS = 2_000
# Models and files must not move the cursor, retitle the terminal or reorder a command that is being approved.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_BASES: dict[e.Basis, str] = {
    "verified": "verified",
    "unverified": "done, unverified",
    "children": "done with its parts",
    "commit": "done by the commit",
    "person": "marked done, unverified",
    "skipped": "skipped",
}


class Printer:
    """Writes to the terminal, and ends a half-written line of streamed text before it starts another.

    `on_unread` is called once if standard output loses its reader, as when `head` has had enough.
    """

    def __init__(self, on_unread: Callable[[], None]) -> None:
        self._on_unread = on_unread
        self._mid_line = False
        self._next_try = 0.0  # when a failed request is sent again
        self._counting = False  # the countdown stands on the line above the cursor
        self._unshown: list[e.ToolCall] = []  # the lead's calls that have not begun, and may yet be dropped

    def write(self, text: str) -> None:
        if text:
            self._counting = False
            try:
                sys.stdout.write(_harmless(text))
                sys.stdout.flush()
            except OSError:
                with Path(os.devnull).open("wb") as nowhere:  # or each later write would fail, and so would the exit
                    os.dup2(nowhere.fileno(), sys.stdout.fileno())
                self._on_unread()
            self._mid_line = not text.endswith("\n")

    def line(self, text: str = "") -> None:
        self._end_line()
        self.write(text + "\n")

    def warn(self, text: str) -> None:
        """Print a line on standard error."""
        self._counting = False
        self._end_line()
        with suppress(OSError):
            print(_harmless(text), file=sys.stderr, flush=True)

    def count_down(self) -> bool:
        """Bring the countdown up to date, if it is still the last line of a terminal. Returns whether it goes on."""
        if self._counting:
            with suppress(OSError):  # the cursor comes back to where the person may be typing
                print(
                    f"\x1b7\x1b[A\r{countdown_words(self._next_try)}.\x1b[K\x1b8", end="", file=sys.stderr, flush=True
                )
            self._counting = time.time() < self._next_try
        return self._counting

    def prompt(self) -> None:
        self.write("> ")
        self._mid_line = not sys.stdin.isatty()  # at a terminal, the person's Enter ends the line

    def take(self, output: s.Output) -> None:
        """Print one output of the core, if it is of a kind that the terminal shows."""
        match output:
            case e.Record(agent=e.LEAD):
                self._event(output.event)
            case e.Record(event=e.AssistantMessage(calls=calls)):
                self._calls(calls, f"  {output.agent}: ")
            case s.Delta(agent=e.LEAD):
                self.write(output.text)
            case s.Retrying():
                self._next_try = time.time() + output.seconds
                self.warn(f"{output.reason}\n{countdown_words(self._next_try)}.")
                self._counting = _can_redraw()
            case s.Returned(reason=""):
                self.line(f"Not sent: {_short(output.text)}")
            case s.Notice(text=text) | s.Returned(reason=text) | s.OpenFailed(reason=text):
                self.warn(text)
            case s.Untrusted():
                names = " and ".join(name for name, _ in output.files)
                self.warn(f"Left out until you trust it: the project's {names}. See it with `ctor --trust`.")

    def _end_line(self) -> None:
        if self._mid_line:
            self.write("\n")

    def _event(self, event: e.Event) -> None:
        match event:
            case e.AssistantMessage():
                self._end_line()
                self._unshown = list(event.calls)
                self._show_next_call()
            case e.CallFinished():
                self._result(event)
                self._withheld(event.withheld)
            case e.OwnCommandFinished():
                self.line(event.output)
            case e.ModeChanged():
                self.line(f"Mode: {event.mode}")
            case e.Compacted():
                self.line("The conversation was summarised to free the context.")
            case _:
                self._run_event(event)

    def _withheld(self, grants: tuple[str, ...]) -> None:
        if grants:
            self.line(f"  The sandbox has no grant of {', '.join(grants)}, which it may need.")

    def _result(self, result: e.CallFinished) -> None:
        """Print a call's failure, or else the call that comes next. One that was dropped is not shown."""
        if result.dropped:
            self._unshown.clear()
            return
        if self._unshown and self._unshown[0].id == result.call:
            self._show_next_call()
        if result.outcome == "ok":
            self._show_next_call()
        elif result.tool != "finish_step":
            last_line = result.output.strip().rpartition("\n")[2]
            self.line(f"  {result.outcome}: {_short(last_line)}")

    def _show_next_call(self) -> None:
        if self._unshown:
            self._calls((self._unshown.pop(0),), "")

    def _run_event(self, event: e.Event) -> None:
        match event:
            case e.StepSettled():
                self.line(f"Step {event.number} {_BASES[event.basis]}: {event.text}")
            case e.StepFailed():
                self.line(f"Step {event.number} is still open: {event.reason}.")
                self._withheld(event.evidence.withheld)
            case e.TaskClosed():
                self._task(event)
            case e.WorktreeEntered():
                self.line(f"Working on {event.branch}, in a checkout of its own.")
            case e.WorktreeLeft(ending="merge"):
                self.line(f"Merged {event.branch} into {event.into}.")
            case e.RunFinished():
                self.line(f"\n{event.report}")
            case e.ChallengeStarted():
                self.line("\nChallenging the run.")
            case e.FaultConfirmed():
                self._fault(event)

    def _fault(self, fault: e.FaultConfirmed) -> None:
        output = failure_excerpt(fault.evidence.output, FAULT_CHARACTERS)
        self.line(f"\nFault {fault.number}: {fault.title}\n{fault.detail}\n$ {fault.evidence.command}\n{output}")
        for path, text in fault.files:
            self.line(f"It needs {path}:\n{text.rstrip()}")
        before = "passed before this run" if fault.passed_before else "failed before this run too"
        self.line(f"It {before}. To have it fixed: ctor --resume /challenge fix {fault.number}\n")

    def _task(self, task: e.TaskClosed) -> None:
        """Print a task's commit, and its doubts without their diffs, since a run that pauses has no report yet."""
        if task.commit:
            self.line(f"Committed {task.commit[:7]}{'' if task.verified else ', unverified'}: {task.title}")
        for doubt in task.proof.doubts[:DOUBTS] if task.proof else ():
            self.line(f"  To look at: {doubt_words(doubt, _short)}")

    def _calls(self, calls: tuple[e.ToolCall, ...], indent: str) -> None:
        for call in calls:
            self.line(f"{indent}• {call.name} {_subject(call)}".rstrip())


def _can_redraw() -> bool:
    return sys.platform != "win32" and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _subject(call: e.ToolCall) -> str:
    """The argument that best says what a call is about, such as its command or path."""
    try:
        arguments = dict(json.loads(call.arguments))
    except (ValueError, TypeError, RecursionError):
        return ""
    names = ("command", "pattern", "path", "url", "query", "step", "task")
    return _short(str(next((arguments[name] for name in names if name in arguments), "")))


def _short(text: str) -> str:
    words = " ".join(text[: LINE_CHARACTERS * 2].split())
    return words if len(words) <= LINE_CHARACTERS else words[: LINE_CHARACTERS - 1] + "…"


def _harmless(text: str) -> str:
    """Replace control characters with their visible escapes."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text.replace("\r\n", "\n"))
