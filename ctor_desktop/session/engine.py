"""The seam between a session and whatever answers the person in it.

An engine talks to a model and nothing more. It reads the conversation from the session's log and appends its replies
there. Every call goes through the toolbox, and the supervisor says whether the work may go on, so the gate, the
sandbox and the plan's rules hold for any engine.

In a turn, an engine repeats these steps, as `engines.builtin.loop.Agent.work` does:

1. Give each of the history's open calls to `Toolbox.perform`, and stop if a result has `ends_turn`. A call may be open
   from before a restart.
2. Call `Supervisor.before_request`, which delivers the person's waiting messages, and stop if it says no. Call
   `Supervisor.brief`, which adds the system prompt and any change of mode to the history, and tell
   `Toolbox.fit_results` the size of the model's window.
3. Ask the model, publishing each `Delta`. Append its `AssistantMessage`, with `seen` set to the log's last record at
   the time of the request.
4. If the reply has no calls, stop unless the history has news or `Supervisor.after_last_reply` says to go on.
"""

from collections.abc import Sequence
from typing import Protocol

from ctor_desktop.protocol.requests import ModelChoice
from ctor_desktop.tools.tool import Result, Tool


class Engine(Protocol):
    async def check_ready(self) -> None:
        """Raise an error that says what is missing, such as a model or its key, unless a turn could start."""

    async def take_turn(self) -> None:
        """Work until there is nothing more to do. Stop cancels this, and nothing of the engine's may outlast it."""

    async def compact(self) -> None:
        """Replace the conversation with a summary."""

    async def challenge(self, name: str, task: str, tools: Sequence[Tool]) -> Result:
        """Give a task to a challenger: an agent with a fresh context, and with no tools but these."""

    async def consult(self, name: str, task: str, model: ModelChoice | None) -> Result:
        """Give a task to a read-only agent with a fresh context, and return its answer."""
