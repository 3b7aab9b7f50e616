"""Keeps the computer from going to sleep. The screen may still go dark and lock."""

import asyncio
import logging
import sys
from pathlib import Path

from ctor_desktop.system import processes

_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED = 0x80000000, 0x1
_FOREVER = ("sleep", "2147483647")


def inhibitor(reason: str) -> list[str] | None:
    """The command that keeps this computer awake for as long as it runs, or None if there is none."""
    if sys.platform == "darwin":
        return ["caffeinate", "-i", *_FOREVER]
    if Path("/run/systemd/system").is_dir():
        return ["systemd-inhibit", "--what=sleep", "--who=CTOR Desktop", f"--why={reason}", *_FOREVER]
    return None


async def stay_awake(reason: str) -> None:
    """Keep the computer awake until this is cancelled or the app dies. It returns at once where that cannot be done."""
    if sys.platform == "win32":
        await _stay_awake_on_windows()
    elif argv := inhibitor(reason):
        try:
            problem = (await processes.run(processes.Process(argv, Path.home(), timeout=None))).text
        except processes.ProcessError as error:
            problem = str(error)
        logging.getLogger(__name__).warning("The computer cannot be kept awake: %s", problem)


_holders: set[object] = set()  # Windows keeps one flag for the thread, which all sessions share


async def _stay_awake_on_windows() -> None:
    if sys.platform == "win32":
        import ctypes

        set_state = ctypes.windll.kernel32.SetThreadExecutionState
        _holders.add(token := object())
        set_state(ctypes.c_uint(_ES_CONTINUOUS | _ES_SYSTEM_REQUIRED))
        try:
            await asyncio.Event().wait()
        finally:
            _holders.remove(token)
            if not _holders:
                set_state(ctypes.c_uint(_ES_CONTINUOUS))
