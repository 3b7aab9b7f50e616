"""The `Context` that a tool is given."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from ctor_desktop.agent.gate import Passage
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.language import tr
from ctor_desktop.modes import Confinement
from ctor_desktop.permissions.effects import Effect, Situation
from ctor_desktop.planning.drafting import vet_write
from ctor_desktop.protocol.events import Event
from ctor_desktop.protocol.requests import Answer, Request
from ctor_desktop.protocol.signals import CallOutput
from ctor_desktop.tools.tool import Preview, Team
from ctor_desktop.workspace.processes import Finished, Process

LIVE_SECONDS = 0.1
LIVE_CHARACTERS = 8_000  # at a time; a flood shows only its end


class CallContext:
    """With no call, it serves the app's own work between calls, such as a commit that a crash cut short."""

    def __init__(self, bench: Workbench, team: Team, agent: str, call: str = "", tool: str = "") -> None:
        self.agent = agent
        self.call = call
        self.team = team
        self.state = bench.log.state
        self.vouched = bench.log.vouched
        self.jobs = bench.jobs
        self.attended = bench.attended
        self.confinement = Confinement.READ_ONLY  # until the gate has chosen
        self._bench = bench
        self._tool = tool
        self._unshown = ""

    @property
    def checkouts(self) -> Checkouts:
        return self._bench.environment.checkouts

    @property
    def result_bytes(self) -> int:
        return self._bench.result_bytes

    @property
    def situation(self) -> Situation:
        return self._bench.environment.situation(self.agent)

    async def pass_gate(
        self, effects: Sequence[Effect], preview: Callable[[], Awaitable[Preview]], tool: str = ""
    ) -> None:
        passage = Passage(self.agent, self.call, tool or self._tool, effects, preview)
        self.confinement = await self._bench.gate.authorize(passage)

    async def authorize(self, *effects: Effect, preview: Preview | None = None, tool: str = "") -> None:
        async def given() -> Preview:
            return preview or Preview(tr("Let {tool} go on", tool=self._tool))

        await self.pass_gate(effects, given, tool)

    async def run(self, process: Process) -> Finished:
        return await self.run_confined(process, self.confinement)

    async def run_confined(self, process: Process, confinement: Confinement) -> Finished:
        return await self._bench.environment.run(process, confinement)

    async def ask(self, request: Request) -> Answer:
        answer = await self._bench.desk.ask(self.agent, self.call, request)
        assert answer is not None
        return answer

    def emit(self, *events: Event) -> None:
        self._bench.log.append(self.agent, *events)

    def show_output(self, text: str) -> None:
        if not self._unshown:
            asyncio.get_running_loop().call_later(LIVE_SECONDS, self._show)
        self._unshown = (self._unshown + text)[-LIVE_CHARACTERS:]

    def _show(self) -> None:
        log, text, self._unshown = self._bench.log, self._unshown, ""
        if any(call.id == self.call for call in log.roster[self.agent].history.open_calls):
            log.publish(CallOutput(log.session, self.agent, self.call, text))

    def has_seen(self, path: Path, digest: str) -> bool:
        return self._bench.log.roster[self.agent].history.files.get(str(path)) == digest

    def is_foreign_plan(self, path: Path) -> bool:
        return self._bench.log.is_foreign_plan(path)

    def vet_write(self, path: Path, before: str, after: str) -> None:
        vet_write(self.situation, path, before, after)
