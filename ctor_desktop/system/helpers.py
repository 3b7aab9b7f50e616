"""How to start the parts of the app that are programs of their own, from source and in the packaged app alike."""

import sys
from pathlib import Path
from types import ModuleType

BUNDLE: str | None = getattr(sys, "_MEIPASS", None)  # the packaged app's libraries


def helper_argv(module: ModuleType) -> list[str]:
    """Return the command line that runs a module as `__main__`. It may import libraries, but nothing of the app."""
    if BUNDLE:
        return [str(Path(sys.executable).with_stem("ctor-helper")), module.__name__]
    return [sys.executable, "-P", str(module.__file__)]


def bare_python() -> list[str]:
    """Return the command line of a Python that has only the standard library, for the sandbox on Linux.

    `ctor-helper` would take several times as long to start, and would change the environment that the command gets.
    """
    program = Path(BUNDLE, "bare/python") if BUNDLE else Path(sys.executable).resolve()
    return [str(program), "-I", "-S", "-B", "-X", "utf8"]
