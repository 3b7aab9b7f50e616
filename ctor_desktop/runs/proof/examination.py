"""Examines a finished task's tests: whether they show its change, and what the person should look at."""

import asyncio
import posixpath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ctor_desktop.checkout.diffs import diffs
from ctor_desktop.checkout.timeline import Timeline
from ctor_desktop.checkout.versions import Change
from ctor_desktop.git.command import GitError, name_files
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Plan, Task
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.checks import is_lock_file
from ctor_desktop.runs.proof.failing_steps import FailingStep, failing_steps
from ctor_desktop.runs.proof.file_doubts import Comparison, Found, doubted_files
from ctor_desktop.runs.proof.names import is_document, is_runner_configuration
from ctor_desktop.runs.proof.replay import Replay, Replayer
from ctor_desktop.runs.proof.results import output_of
from ctor_desktop.runs.proof.task_tests import Files, TaskTests
from ctor_desktop.sandbox.secrets import is_env_file
from ctor_desktop.system.text import abridged

DIFFS = 50  # for one task; further files are listed by name
DIFF_BYTES = 20_000


@dataclass(frozen=True)
class Fault:
    """Why a task cannot be closed as it is."""

    reason: str
    evidence: e.Evidence
    stage: e.FailedStage = ""


class Examination:
    """The examination of one task, on the files as they are before its commit."""

    def __init__(self, run: Run, plan: Plan, task: Task, timeline: Timeline, replayer: Replayer) -> None:
        self._run = run
        self._plan = plan
        self._task = task
        self._timeline = timeline
        self._replayer = replayer
        self._results = [each for step in run.settled.values() if step.task == task.key for each in step.evidence]
        self._passes = [each for each in {r.command: r for r in self._results}.values() if not each.must_fail]
        self.changed: set[str] = set()  # the files of the task's work, once it has been examined

    async def examine(self, now: str, waived: bool) -> e.Proof | Fault:
        """`now` is the snapshot of the files. A task that the person has `waived` is neither replayed nor refused."""
        start = await self._timeline.start()
        commands = [each.command for each in self._results] or self._plan.commands
        tests = self._replayer.tests_of(self._plan, commands)
        work = Comparison(tests, await self._timeline.changes(start, now))
        self.changed = set(work.changes)
        failing = await self._since_failing_steps(tests, start, now)
        answered = [(step, since) for step, since in failing if step.passes and step.is_last]
        if not (waived or self._task.steps) and (checks := self._checks_of_plan()):
            proof: e.Proof | Fault = await self._by_replay(checks, work)
        elif waived or not self._passes or (self._results[-1].must_fail and not answered):
            proof = e.Proof(self._shown_without_a_pass(waived))
        elif answered:
            proof = await self._after_failing_steps(answered, work)
        else:
            proof = await self._with_no_failing_step(work)
        if isinstance(proof, Fault):
            return proof
        if any(each.ran_no_test for each in self._passes):
            proof = replace(proof, shows="no-test-ran")
        others = [command for command in self._earlier_passes() if command not in commands]
        earlier = self._replayer.tests_of(self._plan, others) if others else None
        found = await asyncio.to_thread(doubted_files, work, [since for _, since in failing], earlier)
        if not waived:
            found |= await (self._disarmed_since(answered) if answered else self._disarmed_earlier(work))
        hidden = () if waived else await self._needs_ignored_files()
        return replace(proof, doubts=(*hidden, *await self._with_diffs(found), *proof.doubts))

    def _checks_of_plan(self) -> list[e.Evidence]:
        """The plan's own checks that have passed, which a follow-up must pass too."""
        return [each for each in self._earlier_passes().values() if not (each.agents_choice or each.is_hollow)]

    def _earlier_passes(self, paths: Collection[str] | None = None) -> dict[str, e.Evidence]:
        """The checks that passed in earlier tasks, by command. With `paths`, only of tasks that changed one of them."""
        run = self._run
        tasks = {key for key, task in run.tasks.items() if paths is None or task.files.intersection(paths)}
        results = (each for step in run.settled.values() if step.task in tasks for each in step.evidence)
        return {each.command: each for each in results if not (each.must_fail or each.command in run.checks.waived)}

    def _shown_without_a_pass(self, waived: bool) -> e.Showing:
        if waived:
            return "unchecked"
        if self._results:
            return "fails"
        has_checks = any(not each.must_fail for step in self._run.settled.values() for each in step.evidence)
        return "passes" if has_checks and not self._task.steps else "unchecked"

    async def _since_failing_steps(
        self, tests: TaskTests, start: str, now: str
    ) -> list[tuple[FailingStep, Comparison]]:
        found = []
        for each in failing_steps(self._run, self._plan, self._task):
            try:
                written = await self._timeline.changes(each.since, each.evidence.snapshot)
                changes = await each.changes_since(self._timeline, start, now)
            except GitError:  # its snapshot went with a lost checkout, so its tests count as never seen failing
                continue
            found.append((each, Comparison(replace(tests, failing=each.step, written=written), changes)))
        return found

    async def _after_failing_steps(
        self, answered: Sequence[tuple[FailingStep, Comparison]], work: Comparison
    ) -> e.Proof | Fault:
        """Tests that changed after their failing step must still fail on the code that this step saw."""
        is_answered = any(step.is_answered for step, _ in answered)
        proof = e.Proof("failed-before" if is_answered else "passes")
        for step, since in answered:
            old = await asyncio.to_thread(since.tests.without_code, since.changes)
            if not (changed := sorted(path for path, version in old.items() if version != since.changes[path][0])):
                continue
            replay = await self._replayer.replay(step.checks, old, since.changes)
            if replay.evidence and replay.passed and not replay.beside_server and await self._fails_again(step, since):
                reason = tr(
                    "its tests changed after step {number} saw them fail ({files}), and they now pass on the old code",
                    number=step.step.number,
                    files=name_files(changed),
                )
                return Fault(reason, replace(replay.evidence, snapshot="", must_fail=True), "replay")
            if not proof.doubts and (is_answered or not replay.failed):
                proof = _proof_by(replay)
        return proof if proof.doubts else await self._before_early_code(*answered[0], work) or proof

    async def _fails_again(self, step: FailingStep, since: Comparison) -> bool:
        """Whether the files that a failing step saw still fail. If not, the work lies outside them, as in a build."""
        seen = {path: before for path, (before, _) in since.changes.items()}
        return not (await self._replayer.replay([step.evidence], seen, since.changes)).passed

    async def _before_early_code(self, step: FailingStep, since: Comparison, work: Comparison) -> e.Proof | None:
        """Doubt a failure that came of code which was written before the failing step, and changed again after it."""
        if step.since != step.evidence.base or step.step.task != self._task.key:
            return None
        old, changes = await asyncio.to_thread(_before_the_task, since, work)
        if not changes:
            return None
        replay = await self._replayer.replay(step.checks, old, changes)
        return _proof_by(replay) if replay.passed else None

    async def _with_no_failing_step(self, work: Comparison) -> e.Proof:
        """New and changed tests should fail on the old code."""
        if any(each.on_old_code == "fails" for each in self._passes):
            return e.Proof("fails-on-old-code")
        if not (checks := [each for each in self._passes if each.on_old_code != "passes"]):
            return e.Proof("passes-on-old-code")
        return await self._by_replay(checks, work)

    async def _by_replay(self, checks: Sequence[e.Evidence], work: Comparison) -> e.Proof:
        """What these checks show on the old code, if the work has changed both tests and code."""
        old = await asyncio.to_thread(work.tests.without_code, work.changes)
        if all(version == work.changes[path][0] for path, version in old.items()):
            return e.Proof("passes", not_replayed=next((each.no_replay for each in checks if each.no_replay), ""))
        code = [path for path, version in old.items() if version != work.changes[path][1]]
        if all(is_document(path) or is_lock_file(path) for path in code):
            return e.Proof("adds-tests")
        return _proof_by(
            await self._replayer.replay([each for each in checks if each.counts] or checks, old, work.changes)
        )

    async def _disarmed_since(self, answered: Sequence[tuple[FailingStep, Comparison]]) -> Found:
        """The tests that have only gained lines since their failing step, but that still fail without those lines.

        No pattern knows every way to disarm a test, so this runs the tests as they were on the new code.
        """
        for step, since in answered:
            files, paths = await asyncio.to_thread(since.before_tests_grew)
            if paths and step.is_answered and (await self._replayer.replay(step.checks, files, since.changes)).failed:
                return {path: ("test-changed", since.changes[path]) for path in paths}
        return {}

    async def _disarmed_earlier(self, work: Comparison) -> Found:
        """The earlier tests that have only gained lines, and that the new code breaks without those lines."""
        files, grown = await asyncio.to_thread(work.before_tests_grew)
        old = {path: before for path, (before, _) in work.changes.items()}
        found: Found = {
            path: ("runner-changed" if is_runner_configuration(path) else "earlier-test", work.changes[path])
            for path in grown
            if old[path] or is_runner_configuration(path)
        }
        if not found or all(files[path] == old[path] or is_document(path) for path in files):
            return {}
        for check in (self._earlier_passes(found) | {each.command: each for each in self._passes}).values():
            replay = await self._replayer.replay([check], files, work.changes)
            # A check may fail only because it names a new test. It then fails on the old files too.
            if replay.failed and (await self._replayer.replay([check], old, work.changes)).passed:
                return found
        return {}

    async def _needs_ignored_files(self) -> tuple[e.Doubt, ...]:
        """Doubt checks that pass only with files which the agent wrote and git ignores, so would fail in a clone."""
        tasks = self._run.tasks.values()
        if not (checks := self._passes or (self._checks_of_plan() if self.changed and not self._task.steps else [])):
            return ()
        ignored = await self._timeline.ignored_work(
            self._run.edited.difference(self.changed, *(t.files for t in tasks))
        )
        paths = [path for path in ignored if not (is_document(path) or is_env_file(posixpath.basename(path)))]
        listed = {doubt.subject for task in tasks for doubt in task.doubts if doubt.kind == "needs-ignored"}
        if not paths or name_files(paths) in listed:
            return ()
        replay = await self._replayer.without(checks, paths)
        if not (replay.evidence and replay.failed):
            return ()
        return (e.Doubt("needs-ignored", name_files(paths), output_of(replay.evidence)),)

    async def _with_diffs(self, found: Found) -> list[e.Doubt]:
        by_hooks, doubts = self._run.checks.by_hooks, list[e.Doubt]()
        for path, (kind, change) in sorted(found.items(), key=lambda item: (item[1][0] == "unnamed", item[0])):
            if not (path in by_hooks or is_lock_file(path)):
                is_shown = len(doubts) < DIFFS and not is_env_file(posixpath.basename(path))  # a report gets published
                shown = await diffs({path: change}) if is_shown else ()
                detail = "".join(abridged(diff, DIFF_BYTES) for _, diff in shown)
                doubts.append(e.Doubt(kind, name_files([path]), detail))
        return doubts


def _proof_by(replay: Replay) -> e.Proof:
    if replay.evidence is None:
        return e.Proof("passes", not_replayed=replay.obstacle)
    if replay.failed:
        return e.Proof("fails-on-old-code", replay=replay.evidence)
    remark = tr("A background command may have served it the new code.") if replay.beside_server else ""
    doubt = e.Doubt("passes-on-old-code", replay.evidence.command, output_of(replay.evidence), remark)
    return e.Proof("passes-on-old-code", (doubt,))


def _before_the_task(since: Comparison, work: Comparison) -> tuple[Files, Mapping[str, Change]]:
    """The code from before the task with the tests as they are, if the failing step ran on code that is gone again."""
    tests, written = since.tests, since.tests.written
    undone = {path: (new, old) for path, (old, new) in written.items() if not tests.has_loose_tests(path)}
    early = {path for path, version in tests.without_code(undone).items() if version != written[path][0]}
    if not early.intersection(since.changes):
        return {}, {}
    whole = {path: work.changes.get(path, (written[path][0], written[path][0])) for path in early}
    return tests.without_code(since.changes) | work.tests.without_code(whole), {**since.changes, **whole}
