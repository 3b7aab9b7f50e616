"""What the core and its front ends say to each other: commands in, events and signals out."""

import importlib
from typing import TYPE_CHECKING

from ctor_desktop.language import tr

if TYPE_CHECKING:
    from ctor_desktop.protocol import commands, events, git, requests, run, signals, state

__all__ = ["commands", "events", "git", "requests", "run", "signals", "slash_commands", "state"]


def slash_commands() -> dict[str, str]:
    """The built-in `/` commands, each with its description."""
    return {
        "/plan": tr("Plan a change before making it"),
        "/plan execute": tr("Carry out a saved plan"),
        "/plan exit": tr("Leave plan mode"),
        "/diff": tr("Show what has changed"),
        "/follow-up": tr("Add a checked and committed task to the finished run"),
        "/challenge": tr("Have a fresh agent look for faults in the finished run"),
        "/compact": tr("Summarise the conversation to free the context"),
    }


if not TYPE_CHECKING:

    def __getattr__(name):
        """Import `protocol.events` and the rest on first use, as making their classes would delay the first paint."""
        if name not in __all__:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
