"""Passes a running command's output on at a pace that a person can watch."""

import asyncio
from collections.abc import Callable

LIVE_SECONDS = 0.1
LIVE_CHARACTERS = 8_000  # at a time; a flood shows only its end


class LiveOutput:
    """Gathers output, and hands it to `show` a few times a second."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._unshown = ""

    def take(self, text: str) -> None:
        if not self._unshown:
            asyncio.get_running_loop().call_later(LIVE_SECONDS, self.flush)
        self._unshown = (self._unshown + text)[-LIVE_CHARACTERS:]

    def flush(self) -> None:
        text, self._unshown = self._unshown, ""
        if text:
            self._show(text)
