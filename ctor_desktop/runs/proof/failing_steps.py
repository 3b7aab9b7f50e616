"""Finds the `Verify fails:` steps that a task answers, and what has changed around each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ctor_desktop.checkout.timeline import Timeline
from ctor_desktop.checkout.versions import Change, Overlap, merge_versions
from ctor_desktop.plan_file.document import Plan, Step, Task
from ctor_desktop.protocol.events import Evidence
from ctor_desktop.protocol.run import Run


@dataclass(frozen=True)
class FailingStep:
    """A check that was seen failing, and the task's checks that have passed since."""

    step: Step
    evidence: Evidence
    since: str  # the snapshot after which its tests were written
    passes: tuple[Evidence, ...]
    is_last: bool  # no later step saw the same check fail

    @property
    def is_answered(self) -> bool:
        """Whether its tests have been seen to pass since: by the same check, or by another that runs tests."""
        return any(not each.must_fail for each in self.checks)

    @property
    def checks(self) -> Sequence[Evidence]:
        """The checks that run its tests: its own if that has passed since, or else those that ran tests."""
        same = [each for each in self.passes if each.command == self.evidence.command]
        return same[-1:] or [each for each in self.passes if each.counts] or [self.evidence]

    async def changes_since(self, timeline: Timeline, start: str, now: str) -> dict[str, Change]:
        """What the agent has changed since this step, without the commits that have come in meanwhile."""
        later = await timeline.changes(self.evidence.snapshot, now)
        for path, (was, committed) in (await timeline.changes(self.evidence.base, start)).items():
            if path in later:
                seen, current = later[path]
                try:
                    later[path] = await merge_versions(was, seen, committed), current
                except Overlap:
                    later[path] = committed, current
        return {path: (seen, current) for path, (seen, current) in later.items() if seen != current}


def failing_steps(run: Run, plan: Plan, task: Task) -> Iterator[FailingStep]:
    """The task's own failing steps, and those of earlier tasks whose tests it is the first to make pass."""
    settled = [(step, run.settled[step.key]) for step in plan.order if step.key in run.settled]
    results = [(step, each) for step, record in settled for each in record.evidence]
    since, seen_failing = "", False
    for index, (step, evidence) in enumerate(results):
        is_own = step.task == task.key
        if not evidence.must_fail:
            since = evidence.snapshot if is_own and seen_failing else since
            continue
        seen_failing |= is_own
        later = results[index + 1 :]
        passes = tuple(each for other, each in later if other.task == task.key and not each.must_fail)
        elsewhere = [each.command for other, each in later if other.task != task.key and not each.must_fail]
        is_answered_here = any(each.command == evidence.command for each in passes) or (passes and not elsewhere)
        if evidence.base and (is_own or (is_answered_here and evidence.command not in elsewhere)):
            is_last = not any(each.must_fail and each.command == evidence.command for _, each in later)
            yield FailingStep(step, evidence, (is_own and since) or evidence.base, passes, is_last)
