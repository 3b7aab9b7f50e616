"""What the code that drives a plan may do beyond an ordinary tool: read the session's state, and record events."""

from dataclasses import dataclass
from typing import Protocol

from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.events import Event
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.sandbox.blanking import Secrets
from ctor_desktop.system.processes import Finished, Process
from ctor_desktop.tools.tool import Call, Result, ToolContext


class RunContext(ToolContext, Protocol):
    """The context of a plan's own tools, and of the app's work on a run between calls."""

    @property
    def state(self) -> SessionState: ...

    @property
    def checkouts(self) -> Checkouts: ...

    @property
    def profile(self) -> SandboxProfile:
        """The sandbox that the gate last chose for this call."""

    @property
    def attended(self) -> bool:
        """Whether the front end is the window, which may ask more than a terminal does."""

    @property
    def secrets(self) -> Secrets:
        """The granted values that no commit may add."""

    def emit(self, *events: Event) -> None:
        """Record events in one transaction."""

    async def run_confined(self, process: Process, profile: SandboxProfile) -> Finished:
        """Run a process in a sandbox that the gate has chosen for it."""


@dataclass(frozen=True)
class PlanResult(Result):
    """A result with events that no ordinary tool may record, such as a settled step."""

    events: tuple[Event, ...] = ()  # stored in one transaction with the result


class PlanCall(Call):
    """A tool that drives a plan. Only these are given a `RunContext`."""

    async def run_on_plan(self, context: RunContext) -> PlanResult:
        raise NotImplementedError
