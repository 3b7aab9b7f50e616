"""The variables of the person's login shell, which an app that was started from the desktop lacks."""

import asyncio
import contextlib
import os
from pathlib import Path

from ctor_desktop.system import processes
from ctor_desktop.system.processes import Process, ProcessError

_START = "CTOR_ENVIRONMENT"  # parts the variables from whatever the shell's start-up files print
_OF_THE_SHELL = ("PWD", "OLDPWD", "SHLVL", "PS1", "_")
_NO_TERMINAL = ("", "dumb", "linux")  # a desktop that was started from the console inherits the last
_reading: set[asyncio.Event] = set()


async def adopt_login_environment() -> None:
    """Give the login shell's variables to every later command, unless the app was started from a terminal."""
    if os.environ.get("TERM", "") not in _NO_TERMINAL or "SHELL" not in os.environ:
        return
    argv = [os.environ["SHELL"], "-l", "-i", "-c", f"echo; echo {_START}; /usr/bin/env -0"]
    _reading.add(done := asyncio.Event())
    try:
        with contextlib.suppress(ProcessError):
            finished = await processes.run(Process(argv, Path.home(), timeout=5, split_errors=True))
            _adopt(os.fsdecode(finished.output).partition(f"\n{_START}\n")[2].split("\0")[:-1])
    finally:
        _reading.remove(done)
        done.set()


async def login_environment_read() -> None:
    """Wait for the login shell, if it is being asked for its variables."""
    for done in tuple(_reading):
        await done.wait()


def _adopt(entries: list[str]) -> None:
    """Keep what the shell's start-up files set.

    The app itself takes only the PATH and the proxies. The rest could move its data folder or change its model.
    """
    given = processes.clean_environment()
    for name, _, value in (entry.partition("=") for entry in entries):
        if not name or name in _OF_THE_SHELL or name.startswith("CTOR_") or given.get(name) == value:
            continue
        if name == "PATH":
            login = value.split(os.pathsep)
            os.environ[name] = os.pathsep.join([entry for entry in os.get_exec_path() if entry not in login] + login)
        elif name.lower().endswith("_proxy"):
            os.environ.setdefault(name, value)
        else:
            processes.LOGIN_VARIABLES[name] = value
