"""What the core and its front ends say to each other: commands in, events and signals out."""

import importlib
from typing import TYPE_CHECKING

from ctor_desktop.language import mark

if TYPE_CHECKING:
    from ctor_desktop.protocol import commands, events, requests, run, signals, state

__all__ = ["SLASH_COMMANDS", "commands", "events", "requests", "run", "signals", "state"]

SLASH_COMMANDS = {
    "/plan": mark("Plan a change before making it"),
    "/plan execute": mark("Carry out a saved plan"),
    "/plan exit": mark("Leave plan mode"),
    "/compact": mark("Summarise the conversation to free the context"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        """`protocol.events` and the rest load on first use: making their classes would delay the first paint."""
        if name not in __all__:
            raise AttributeError(name)
        return importlib.import_module(f"{__name__}.{name}")
