"""Weighs a step's evidence, and proves a task: examines its tests, and runs its checks on what will be committed."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkout import Checkout, Commit, Stage
from ctor_desktop.git.command import Git, GitError
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Check, Plan, Step, Task, parse_plan
from ctor_desktop.plan_file.outcomes import could_not_run
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.checks import run_check
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.proof.examination import Examination, Fault
from ctor_desktop.runs.proof.replay import Replayer
from ctor_desktop.runs.proof.results import count_doubt, output_of, ran_no_test
from ctor_desktop.system.text import abridged

HINT_BYTES = 5_000


class Prover:
    """Decides what a run's evidence is worth. It runs checks and replays, and changes none of the agent's files."""

    def __init__(self, context: RunContext, run: Run, checkout: Checkout) -> None:
        self._context = context
        self._run = run
        self._checkout = checkout
        self._timeline = context.checkouts.timeline(run, lambda: context.jobs.any_running)
        self._replayer = Replayer(context, run, self._timeline)
        self._examined: tuple[str, set[str]] = "", set()  # the last examination's snapshot, and the files of its work

    @property
    def _plan(self) -> Plan:
        return parse_plan(self._run.text, Path(self._run.path))

    # A step

    async def check(self, step: Step, check: Check) -> tuple[e.Evidence, str]:
        """Run a step's check, and note what its result is worth. Returns it with the objection, as `run_check` does."""
        if evidence := await self._fresh_pass(step, check):
            return evidence, ""
        evidence, objection = await run_check(self._context, self._run, step, check, self._checkout)
        self._replayer.allowed[check.command] = self._context.profile
        if objection:
            return evidence, objection
        if check.must_fail:
            return replace(evidence, base=await self._timeline.start()), ""
        evidence = replace(evidence, ran_no_test=ran_no_test(evidence, self._run.checks.comparable))
        return await self._replayed(evidence) if evidence.agents_choice and not evidence.ran_no_test else evidence, ""

    async def _fresh_pass(self, step: Step, check: Check) -> e.Evidence | None:
        """The pass of a plan's check that an earlier step has just had, if nothing has happened since."""
        history = self._run.checks
        last = history.latest(check.command, history.quiet_from)
        if check.must_fail or not step.checks or last is None:
            return None
        if last.status != 0 or last.must_fail or last.agents_choice:
            return None
        return last if await self._is_same(last.snapshot, await self._checkout.snapshot()) else None

    async def _replayed(self, evidence: e.Evidence) -> e.Evidence:
        """The evidence of a check that the agent chose, with what that check does on the old code."""
        changes = await self._timeline.changes(await self._timeline.start(), evidence.snapshot)
        tests = self._replayer.tests_of(self._plan, [evidence.command])
        replay = await self._replayer.replay([evidence], await asyncio.to_thread(tests.without_code, changes), changes)
        if replay.obstacle:
            return replace(evidence, no_replay=replay.obstacle)
        return replace(evidence, on_old_code="fails" if replay.failed else "passes")

    # A task

    async def examine(self, task: Task, waived: bool) -> e.Proof | Fault:
        """Test a task's tests, before its commit."""
        now, earlier = await self._checkout.snapshot(), self._run.prepared
        if earlier and earlier.proof and (earlier.task, earlier.snapshot) == (task.key, now):
            return earlier.proof
        examination = Examination(self._run, self._plan, task, self._timeline, self._replayer)
        proof = await examination.examine(now, waived)
        self._examined = now, examination.changed
        if isinstance(proof, Fault):
            return proof
        blank = self._context.secrets.blank
        return replace(proof, doubts=tuple(replace(each, detail=blank(each.detail)) for each in proof.doubts))

    async def note_hooks(self) -> None:
        """After a commit that did not go through, remember which files only its hooks changed."""
        before, work = self._examined
        if before and self._run.own_checkout:
            with contextlib.suppress(GitError):  # they are then listed with the agent's files
                if paths := (await self._timeline.differences(before, await self._checkout.snapshot())).keys() - work:
                    self._context.emit(e.HooksChanged(tuple(sorted(paths))))

    async def recheck(self, task: Task, commit: Commit | None, is_last: bool) -> bool | Fault:
        """Run each check that has not passed on just these files: the task's, and for the last task all earlier ones.

        With no commit, they run on the files as they are. Returns False if one of the task's own cannot be run.
        """
        if not (task.steps or commit or self._examined[1]):
            return True  # nothing followed the last task
        snapshot = commit.snapshot if commit else await self._checkout.snapshot()
        if (earlier := self._run.prepared) and snapshot and (earlier.task, earlier.snapshot) == (task.key, snapshot):
            return earlier.verified
        owed = [each for each in self._due(task, is_last) if not await self._has_passed(each[1].command, snapshot)]
        if not owed:
            return True
        by_key, proven = {step.key: step for step in self._plan.steps}, True
        async with self._checkout.showing(commit) if commit else contextlib.nullcontext() as stage:
            for settled, passed in owed:
                step, is_own = by_key.get(settled.key), settled.task == task.key
                is_exempt = passed.command in self._run.exempt
                sees_commit = commit is None or (stage is not None and not (stage.is_copy and is_exempt))
                if step is None or not sees_commit:
                    proven &= not is_own and (bool(task.steps) or step is None)
                    if step is None or is_own or self._run.own_checkout:
                        continue
                place = stage if sees_commit else None  # an earlier check that needs the person's folder runs there
                if fault := await self._repeat(step, passed.command, place, snapshot, is_own):
                    return await self._with_hint(fault, commit) if commit and place else fault
        return proven

    async def with_results(self, proof: e.Proof) -> e.Proof:
        """Add to a task's proof the doubts that the results of its checks raise."""
        history, doubts = self._run.checks, list(proof.doubts)
        replays = [proof.replay] if proof.replay else []
        for now in {each.command: each for each in history.current}.values():
            if now.status == 0 and (doubt := count_doubt(now, [*replays, *history.comparable])):
                doubts.append(doubt)
            runs = [each for each in history.comparable if each.command == now.command]
            for failed, passed in pairwise(runs):
                if (
                    _is_unexplained(failed)
                    and passed.status == 0
                    and await self._is_same(failed.snapshot, passed.snapshot)
                ):
                    doubts.append(e.Doubt("flaky", now.command, output_of(failed)))
        return replace(proof, doubts=tuple(dict.fromkeys(doubts)))

    def _due(self, task: Task, is_last: bool) -> Iterator[tuple[e.StepSettled, e.Evidence]]:
        """The checks that must pass on a task's commit, the task's own first. Each counts as its latest step had it."""
        run = self._run
        steps = [step for step in run.settled.values() if is_last or step.task == task.key]
        latest = {each.command: (step, each) for step in steps for each in step.evidence}
        for step, each in sorted(latest.values(), key=lambda pair: pair[0].task != task.key):
            proved_nothing = step.task != task.key and each.is_hollow
            if not (each.must_fail or proved_nothing or each.command in run.checks.waived):
                yield step, each

    async def _has_passed(self, command: str, snapshot: str) -> bool:
        last = self._run.checks.latest(command)
        return last is not None and last.status == 0 and await self._is_same(last.snapshot, snapshot)

    async def _is_same(self, first: str, second: str) -> bool:
        """Whether two snapshots hold the same files, the plan's aside."""
        try:
            return bool(first and second) and not await self._timeline.differences(first, second)
        except GitError:  # the earlier one is gone
            return False

    async def _repeat(self, step: Step, command: str, stage: Stage | None, snapshot: str, is_own: bool) -> Fault | None:
        check = Check(command, False, "")
        evidence, objection = await run_check(self._context, self._run, step, check, self._checkout, stage)
        evidence = replace(evidence, snapshot=snapshot)
        if not objection:
            self._context.emit(e.CheckRepeated(evidence))
            return None
        facts = {"number": step.number, "objection": objection}
        if is_own:
            return Fault(
                tr("when step {number}'s command ran on the files of the commit, {objection}", **facts), evidence
            )
        return Fault(tr("step {number}'s check passed earlier, but now {objection}", **facts), evidence, "final-run")

    async def _with_hint(self, fault: Fault, commit: Commit) -> Fault:
        """Add the hooks' changes to a failed check of a run in place, whose agent cannot see the commit's files."""
        if commit.snapshot:
            return fault
        git = Git(self._context.project)
        by_hooks = await git.output("diff", "--no-ext-diff", "--no-textconv", commit.before_hooks, commit.id)
        hint = prompt("checked-on-commit", diff=abridged(by_hooks.decode(errors="replace"), HINT_BYTES) or "Nothing.")
        return replace(fault, evidence=replace(fault.evidence, output=f"{fault.evidence.output}\n{hint}"))


def _is_unexplained(result: e.Evidence) -> bool:
    """Whether a check failed for another reason than a missing program or grant, which is mended outside the files."""
    return result.status != 0 and not (result.withheld or could_not_run(result.status, result.output))
