"""Runs a check on the old code, or with the old tests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ctor_desktop.checkout.timeline import NoReplay, Timeline
from ctor_desktop.checkout.versions import Change, Version, read_version
from ctor_desktop.git.command import GITLINK, GitError
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.plan_file.document import Plan
from ctor_desktop.protocol.events import Evidence
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.checks import authorize_check, check_process, evidence_of
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.proof.scripts import scripts_of
from ctor_desktop.runs.proof.task_tests import TaskTests
from ctor_desktop.system.processes import ProcessError
from ctor_desktop.tools.shell import MAX_SECONDS
from ctor_desktop.tools.tool import ToolError

LEAST_SECONDS = 30
SLOWER = 5  # a replay may take this many times as long as the check did, since it builds again
_SCRIPT_BYTES = 200_000


@dataclass(frozen=True)
class Replay:
    """What came of a replay: its evidence, or else why there is none."""

    evidence: Evidence | None = None
    obstacle: str = ""
    beside_server: bool = False  # a background command was running, which may have served the new code to it

    @property
    def passed(self) -> bool:
        return self.evidence is not None and self.evidence.status == 0

    @property
    def failed(self) -> bool:
        return self.evidence is not None and self.evidence.status != 0


class Replayer:
    """Replays checks that have passed, each in the sandbox that it passed in."""

    def __init__(self, context: RunContext, run: Run, timeline: Timeline) -> None:
        self._context = context
        self._run = run
        self._timeline = timeline
        self.allowed: dict[str, SandboxProfile] = {}  # the checks that the gate has let through in this call

    def tests_of(self, plan: Plan, commands: Sequence[str]) -> TaskTests:
        """What counts as a test for these checks, with the scripts that they run."""

        def read(path: str) -> str:
            is_outside = path.startswith(("/", "../"))
            try:
                version = None if is_outside else read_version(self._timeline.folder, path)
            except (OSError, ValueError):  # a word of a script need not be a path
                return ""
            return version.data[:_SCRIPT_BYTES].decode(errors="replace") if version else ""

        return TaskTests(plan, commands, scripts_of(commands, read))

    async def replay(
        self, checks: Sequence[Evidence], old: Mapping[str, Version | None], changes: Mapping[str, Change]
    ) -> Replay:
        """Run checks with the changed files as `old` has them, until one fails."""
        files = {path: version for path, version in old.items() if version != changes[path][1]}
        if not files:  # the old code is the code that has just passed
            return Replay(checks[-1])
        return await self._until_one_fails(checks, files)

    async def without(self, checks: Sequence[Evidence], paths: Sequence[str]) -> Replay:
        """Run checks on the new code without these files, until one fails."""
        return await self._until_one_fails(checks, dict.fromkeys(paths))

    async def _until_one_fails(self, checks: Sequence[Evidence], files: Mapping[str, Version | None]) -> Replay:
        outcomes = []
        for check in checks:
            outcomes.append(await self._attempt(check, files))
            if outcomes[-1].failed:
                return outcomes[-1]
        return next((each for each in outcomes if each.obstacle), outcomes[-1])

    async def _attempt(self, check: Evidence, files: Mapping[str, Version | None]) -> Replay:
        seconds = min(max(LEAST_SECONDS, SLOWER * check.seconds), MAX_SECONDS)
        process = check_process(check.command, self._context.project, seconds, self._context.show_output)
        try:
            if check.unproven:
                raise NoReplay(check.unproven)
            if check.command in self._run.exempt:
                raise NoReplay(tr("The check runs outside the sandbox, where programs would see the new code."))
            if any(version and version.mode == GITLINK for version in files.values()):
                raise NoReplay(tr("A changed file is too large for a snapshot, or is a submodule."))
            finished = await self._timeline.replay(files, process, await self._profile_for(check))
        except (GitError, ProcessError, ToolError, OSError) as error:
            return Replay(obstacle=str(error))
        if finished.status is None:
            return Replay(obstacle=tr("It did not end within {seconds:.0f} s.", seconds=seconds))
        return Replay(evidence_of(check.command, finished), beside_server=self._context.jobs.any_running)

    async def _profile_for(self, check: Evidence) -> SandboxProfile:
        """A replay runs nothing that the check did not, so the permission that was just given covers it."""
        if check.command not in self.allowed:
            title = tr("Run this check on the old code")
            await authorize_check(self._context, self._run, check.command, check.agents_choice, title)
            self.allowed[check.command] = self._context.profile
        return self.allowed[check.command]
