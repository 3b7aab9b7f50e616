"""Tells the person's saves during a span from the agent's work, by whether a call was running when a file changed."""

import contextlib
import time
from collections.abc import Collection
from pathlib import Path

from ctor_desktop.checkout.snapshots import MAX_FILE_BYTES
from ctor_desktop.checkout.versions import Signature, Version, file_status, read_version, signature
from ctor_desktop.system.folders import file_clock


class Saves:
    """What is known about the files of one span without a snapshot: their times, and what edit tools left in them."""

    def __init__(self, project: Path) -> None:
        self.edited_then_changed: set[str] = set()  # the edited files that changed again while a command ran
        self._project = project
        self._pauses: list[range] = []  # the times between calls, in nanoseconds
        self._paused_since: int | None = time.time_ns()
        self._left: dict[str, tuple[Signature | None, Version | None]] = {}

    def call_starts(self) -> None:
        if self._paused_since is not None:
            self._pauses.append(range(self._paused_since, file_clock()))
        self._paused_since = None

    def call_ends(self, edited: Collection[str], by_command: bool, is_last: bool) -> None:
        """Remember what the call left in the files that have been `edited`. `is_last` if no other call is running."""
        for path in edited:
            with contextlib.suppress(OSError):  # an unreadable file is in no snapshot either
                self._remember(path, by_command)
        if is_last:
            self._paused_since = time.time_ns()

    def overwritten(self) -> dict[str, Version | None]:
        """The edited files that have been saved since the last call ended, each as that call left it."""
        if self._paused_since is None:
            return {}
        return {path: left for path, (seen, left) in self._left.items() if signature(self._project, path) != seen}

    def was_saved(self, path: str) -> bool:
        """Whether a file last changed during the span, while no call was running."""
        if (status := file_status(self._project, path)) is None:
            return False
        is_recent = self._paused_since is not None and status.st_ctime_ns > self._paused_since
        return is_recent or any(status.st_ctime_ns in pause for pause in self._pauses)

    def _remember(self, path: str, by_command: bool) -> None:
        now, known = signature(self._project, path), self._left.pop(path, None)
        if known and known[0] == now:
            self._left[path] = known
        elif now is None or now.size <= MAX_FILE_BYTES:
            self._left[path] = now, read_version(self._project, path)
            if by_command and known and known[1] != self._left[path][1]:
                self.edited_then_changed.add(path)
