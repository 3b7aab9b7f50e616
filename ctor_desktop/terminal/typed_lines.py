"""Reads the lines that the person types at a terminal while the agent works."""

import asyncio
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LINE_BYTES = 65_536


@contextmanager
def typed_lines(lines: list[str], arrived: asyncio.Event) -> Iterator[None]:
    """Within this, add each typed line to `lines` and set `arrived`.

    It reads only from a terminal that has `ctor` in the foreground. Input from a pipe or a file holds answers, and
    what is typed while `ctor` is in the background belongs to the shell.
    """
    if not _in_foreground():
        yield
        return
    loop, terminal = asyncio.get_running_loop(), sys.stdin.fileno()

    def read() -> None:
        data = b""
        with suppress(OSError):
            data = os.read(terminal, LINE_BYTES) if _in_foreground() else b""
        if not data:
            loop.remove_reader(terminal)
        elif line := data.decode(errors="replace").strip():
            lines.append(line)
            arrived.set()

    loop.add_reader(terminal, read)
    try:
        yield
    finally:
        loop.remove_reader(terminal)


def _in_foreground() -> bool:
    try:
        return sys.platform != "win32" and os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except (OSError, AttributeError, ValueError):  # the input is no terminal, or is closed
        return False
