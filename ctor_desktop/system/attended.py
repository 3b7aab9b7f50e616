"""Runs a program that the person works in, such as their editor or browser."""

import os
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.language import tr


def run_attended(
    argv: Sequence[str], folder: Path | None = None, any_status: bool = False, in_terminal: bool = False
) -> str:
    """Run a program and wait for it. Returns what went wrong, or an empty string.

    The program outlives the app, since it may hold unsaved work. With `in_terminal` it takes over the app's own
    terminal instead. With `any_status`, only a failure to start counts.
    """
    import subprocess

    from ctor_desktop.system.processes import clean_environment

    # Keep what a command may see, but with the person's own pager, editor and terminal.
    environment = {
        name: value if name.endswith("PATH") else os.environ[name]
        for name, value in clean_environment().items()
        if name in os.environ
    }
    keyboard = None if in_terminal else subprocess.DEVNULL
    try:
        status = subprocess.call(argv, cwd=folder, env=environment, stdin=keyboard, start_new_session=not in_terminal)
    except OSError as error:
        return tr("{program} could not be started: {cause}.", program=argv[0], cause=error.strerror)
    return (
        tr("{program} ended with status {status}.", program=argv[0], status=status) if status and not any_status else ""
    )
