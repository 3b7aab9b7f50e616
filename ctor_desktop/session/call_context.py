"""The contexts that calls are given: a narrow one for most tools, and a wider one for those that drive a plan."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.permissions.effects import Effect, PolicyContext
from ctor_desktop.protocol.events import Event, ToolCall
from ctor_desktop.protocol.requests import Answer, Request
from ctor_desktop.protocol.signals import CallOutput
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.drafting import vet_write
from ctor_desktop.sandbox.blanking import Secrets
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.gate import Gate, PermissionRequest
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.pending_requests import PendingRequests
from ctor_desktop.system.live_output import LiveOutput
from ctor_desktop.system.processes import Finished, Process
from ctor_desktop.tools.tool import Preview, Refused, Team


class CallContext:
    """Implements `ToolContext`, which documents its methods."""

    def __init__(
        self,
        log: SessionLog,
        environment: Environment,
        gate: Gate,
        requests: PendingRequests,
        agent: str,
        call: ToolCall | None = None,
        team: Team | None = None,
    ) -> None:
        self.agent = agent
        self.call = call.id if call else ""
        self.vouched = log.vouched
        self.jobs = environment.jobs
        self.profile = SandboxProfile.READ_ONLY  # until the gate has chosen
        self._log = log
        self._environment = environment
        self._gate = gate
        self._requests = requests
        self._tool = call.name if call else ""
        self._team = team
        self._live = LiveOutput(self._publish_output)

    @property
    def project(self) -> Path:
        return self._environment.project

    @property
    def policy_context(self) -> PolicyContext:
        return self._environment.policy_context(self.agent)

    @property
    def result_bytes(self) -> int:
        return self._environment.result_bytes[self.agent]

    @property
    def team(self) -> Team:
        if self._team is None:
            raise Refused("This session has no sub-agents.")
        return self._team

    async def pass_gate(
        self, effects: Sequence[Effect], preview: Callable[[], Awaitable[Preview]], tool: str = ""
    ) -> None:
        """As `authorize`, with a preview that is worked out only if the person is asked."""
        request = PermissionRequest(self.agent, self.call, tool or self._tool, effects, preview)
        self.profile = await self._gate.authorize(request)

    async def authorize(self, *effects: Effect, preview: Preview | None = None, tool: str = "") -> None:
        async def given() -> Preview:
            return preview or Preview(tr("Let {tool} go on", tool=self._tool))

        await self.pass_gate(effects, given, tool)

    async def run(self, process: Process) -> Finished:
        return await self._environment.run(process, self.profile)

    async def ask(self, request: Request) -> Answer:
        answer = await self._requests.ask(self.agent, self.call, request)
        assert answer is not None
        return answer

    def show_output(self, text: str) -> None:
        self._live.take(text)

    def has_seen(self, path: Path, digest: str) -> bool:
        return self._log.agents[self.agent].history.files.get(str(path)) == digest

    def in_scratch(self, path: Path) -> bool:
        return self._environment.sandbox.in_scratch(path)

    def is_foreign_plan(self, path: Path) -> bool:
        return self._log.is_foreign_plan(path)

    def vet_write(self, path: Path, before: str, after: str) -> None:
        vet_write(self.policy_context, path, before, after)
        if self._environment.grants.secrets.would_be_overwritten(before, after):
            raise Refused(
                "That would put a `[secret NAME]` mark in the place of a real value. Edit the other lines only."
            )

    def _publish_output(self, text: str) -> None:
        log = self._log
        if any(call.id == self.call for call in log.agents[self.agent].history.open_calls):
            log.publish(CallOutput(log.session, self.agent, self.call, text))


class PlanCallContext(CallContext):
    """Implements `RunContext`."""

    @property
    def state(self) -> SessionState:
        return self._log.state

    @property
    def checkouts(self) -> Checkouts:
        return self._environment.checkouts

    @property
    def attended(self) -> bool:
        return self._environment.options.attended

    @property
    def secrets(self) -> Secrets:
        return self._environment.grants.secrets

    def emit(self, *events: Event) -> None:
        self._log.append(self.agent, *events)

    async def run_confined(self, process: Process, profile: SandboxProfile) -> Finished:
        return await self._environment.run(process, profile)
