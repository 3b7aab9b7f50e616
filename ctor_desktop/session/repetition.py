"""Notices an agent that makes the same calls and gets the same results, alone or in a cycle."""

import re
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property

from ctor_desktop.protocol.events import CallFinished, ToolCall
from ctor_desktop.tools.jobs import REPORT

ROUNDS = 5
LONGEST_CYCLE = 10  # calls

# Durations, addresses and the names of kept outputs differ each time without being news.
_VARYING = re.compile(r"(?<![\d.])\d{1,9}(?:\.\d+)? ?(?:m?s|seconds)\b|0x[0-9a-f]{6,}|\b[0-9a-f]{8}\.txt")
_SLEEP = re.compile(r'\{"command": ?"sleep [\d.]+"')


@dataclass
class _Exchange:
    """A call and its output. The digest is made on first use, since opening a session replays every call."""

    call: ToolCall
    output: str

    @cached_property
    def digest(self) -> int:
        return hash((self.call.name, self.call.arguments, _VARYING.sub("", self.output)))


@dataclass
class Repetition:
    """An agent's latest calls. After `ROUNDS` rounds it is warned, and after one more it is stuck."""

    _latest: deque[_Exchange] = field(default_factory=lambda: deque(maxlen=LONGEST_CYCLE * ROUNDS))
    _since_warning: int | None = None  # how many calls have followed the warning, if there was one

    @property
    def cycle(self) -> list[ToolCall]:
        """One round of the calls that have just been made `ROUNDS` times, or none."""
        digests = [each.digest for each in self._latest]
        for length in range(1, len(digests) // ROUNDS + 1):
            if digests[-length * ROUNDS :] == digests[-length:] * ROUNDS:
                return [each.call for each in self._latest][-length:]
        return []

    @property
    def needs_warning(self) -> bool:
        return self._since_warning is None and bool(self.cycle)

    @property
    def is_stuck(self) -> bool:
        return self._since_warning is not None and self._since_warning >= len(self.cycle) > 0

    def note_warning(self) -> None:
        self._since_warning = 0

    def add(self, call: ToolCall, result: CallFinished) -> None:
        """Count a finished call. One that was interrupted, or that waits for a background command, does not count."""
        if call.name == "job" and (report := REPORT.match(result.output)) and report["running"]:
            if self._latest and _SLEEP.match(self._latest[-1].call.arguments):
                self._latest.pop()
        elif result.outcome != "interrupted":
            self._latest.append(_Exchange(call, result.output))
            if self._since_warning is not None:
                self._since_warning = self._since_warning + 1 if self.cycle else None
