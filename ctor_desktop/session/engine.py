"""The seam between a session and whatever answers the person in it.

An engine talks to a model and nothing more. It reads the conversation from the session's log and appends its replies
there. Every call goes through the toolbox, and the supervisor says whether the work may go on, so the gate, the
sandbox and the plan's rules hold for any engine.
"""

from typing import Protocol

from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.tools.tool import Result


class Engine(Protocol):
    async def check_ready(self) -> None:
        """Raise an error that says what is missing, such as a model or its key, unless a turn could start."""

    async def take_turn(self) -> None:
        """Work until there is nothing more to do. Stop cancels this, and nothing of the engine's may outlast it."""

    async def compact(self) -> None:
        """Replace the conversation with a summary."""

    async def consult(self, name: str, task: str, model: ModelChoice | None) -> Result:
        """Give a task to a read-only agent with a fresh context, and return its answer."""
