"""The reasons for which a run pauses and asks, each with what the person can do about it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.checkout.landing import BranchSwitched
from ctor_desktop.checkout.own import BranchConflict
from ctor_desktop.git.command import name_files
from ctor_desktop.git.trees import Conflict
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Step, parse_plan
from ctor_desktop.protocol.events import StepFailed
from ctor_desktop.protocol.requests import Blocked, Remedy
from ctor_desktop.protocol.run import FOLLOW_UP, Run, shown_title
from ctor_desktop.system.excerpts import failure_excerpt

SAME_FAILURES = 3
STEP_REMEDIES: tuple[Remedy, ...] = ("retry", "skip", "done", "change", "end")
_OUTPUT_LENGTH = 2000
_VARYING = re.compile(r"0x[0-9a-f]+|\d+[.:]\d+|\d+ ?m?s\b|/tmp/\S+")  # addresses, times and temporary names


def blocked_step(run: Run, step: Step, reason: str) -> Blocked:
    title = tr("Step {number} is blocked", number=step.number)
    return with_ways_out(Blocked(title, f"{step.text}\n\n{reason}", STEP_REMEDIES, step.key), run)


def with_ways_out(blocked: Blocked, run: Run) -> Blocked:
    """Add the offers of the grants that commands lacked, and of running the failed check outside the sandbox.

    A command that the agent chose is not let out, since the person has not reviewed it.
    """
    command = ""
    if run.failures and run.failures[-1].key == blocked.step:
        failed = run.failures[-1].evidence
        is_the_plans = not failed.agents_choice and failed.command in parse_plan(run.text, Path(run.path)).commands
        command = failed.command if is_the_plans and not failed.unsandboxed else ""
    offers: dict[Remedy, object] = {"grant": run.withheld, "outside": command}
    remedies = (*blocked.remedies, *(remedy for remedy, offer in offers.items() if offer))
    return replace(blocked, remedies=remedies, grants=run.withheld, command=command)


def left_failing(run: Run) -> Blocked | None:
    """The obstacle of a failure that the agent has given up on, if it is a hook's or the sandbox may be its cause."""
    if not (run.failures and (last := run.failures[-1]).evidence.withheld and not last.by_hook):
        return refused_commit(run)
    detail = f"{last.text}\n\n{last.evidence.command}"
    return with_ways_out(
        Blocked(tr("Step {number} is blocked", number=last.number), detail, STEP_REMEDIES, last.key), run
    )


def stuck(run: Run) -> Blocked | None:
    """The obstacle of a check that has failed three times in the same way, or a commit three times in any way."""
    recent = run.failures[-SAME_FAILURES:]
    if len(recent) < SAME_FAILURES:
        return None
    last = recent[-1]
    if all(each.by_hook for each in recent):
        return refused_commit(run)
    if last.key == FOLLOW_UP:
        detail = f"{last.evidence.command}\n{failure_excerpt(last.evidence.output, _OUTPUT_LENGTH)}"
        remedies: tuple[Remedy, ...] = (
            ("retry", "skip", "done", "end") if run.broken_check else ("retry", "done", "end")
        )
        title = tr("The changes after the last task fail the plan's checks")
        return with_ways_out(Blocked(title, detail, remedies, last.key), run)
    if not _are_alike(recent):
        return None
    detail = "\n".join(
        [last.text, "", tr("Three times in the same way, {reason}:", reason=last.reason), last.evidence.command]
    )
    if run.broken_check:
        detail += "\n\n" + tr("Skipping waives that earlier check, and finishes this step.")
    title = tr("Step {number} keeps failing", number=last.number)
    return with_ways_out(Blocked(title, detail, STEP_REMEDIES, last.key), run)


def refused_commit(run: Run) -> Blocked | None:
    """The obstacle of a commit that a hook has refused and the agent has not mended, if there is one."""
    if not (run.failures and (last := run.failures[-1]).by_hook):
        return None
    detail = f"{last.text}\n\n{failure_excerpt(last.evidence.output, _OUTPUT_LENGTH)}"
    title = tr("A hook refuses the task's commit")
    return with_ways_out(Blocked(title, detail, ("retry", "no-hooks", "end"), last.key), run)


def over_cap(run: Run | None, cap: float) -> Blocked | None:
    if not run or not cap or run.spent.cost - run.cap_from < cap:
        return None
    detail = tr("It has cost about ${cost:.2f}. Going on allows another ${cap:.2f}.", cost=run.spent.cost, cap=cap)
    return Blocked(tr("The plan has reached its spending cap"), detail, ("retry", "stop"), spending=True)


def not_landed(run: Run, title: str, error: Exception) -> Blocked:
    """The obstacle of a task that could not be committed or landed, with the remedies that fit the error."""
    remedies: tuple[Remedy, ...] = ("retry", "end")
    if isinstance(error, BranchConflict):
        remedies = ("retry", "merge", "end")
        detail = tr("New commits on your branch conflict with it in {files}.", files=name_files(error.files))
    elif isinstance(error, Conflict):
        detail = tr(
            "Your uncommitted changes overlap it in {files}. Commit, stash or undo them, then resume.",
            files=name_files(error.files),
        )
    else:
        detail = str(error)
    if isinstance(error, BranchSwitched) and run.own_checkout:
        remedies = ("retry", "here", "end")
    safe = tr("Nothing of yours has changed, and the task's work is kept.")
    heading = tr("“{title}” has not landed", title=shown_title(title))
    return Blocked(heading, f"{detail}\n{safe}", remedies, resumable=True)


def no_checkout(run: Run, error: Exception) -> Blocked:
    title = tr("The run has no checkout to work in")
    if isinstance(error, CheckoutGone):
        fix = tr("Resume makes a new one, with the work that was last saved. Any later step is done again.")
        return Blocked(title, f"{error}\n{fix}", ("retry", "end"), resumable=True)
    has_work = run.slot or run.saved
    return Blocked(title, str(error), ("retry", "end") if has_work else ("retry", "in-place", "end"), resumable=True)


def uncommitted_changes(files: Sequence[str], exempt: bool) -> Blocked:
    """The question of what to do about the person's uncommitted changes before a run starts."""
    detail = tr(
        "The plan names {files}. The run starts from your last commit, so it will not see those changes.",
        files=name_files(files),
    )
    return Blocked(
        tr("You have uncommitted changes in files that the plan names"),
        f"{detail}\n{_exempt_words()}" if exempt else detail,
        ("commit-mine", "leave-out", "in-place"),
        files=tuple(files),
    )


def exempt_checks() -> Blocked:
    return Blocked(tr("A check runs outside the sandbox"), _exempt_words(), ("in-place", "own-checkout"))


def _exempt_words() -> str:
    return tr(
        "Programs outside the sandbox, such as Docker, see your folder and not the run's own checkout. "
        "Unless the run works in your folder, a check that runs outside it counts as unverified."
    )


def _are_alike(failures: Sequence[StepFailed]) -> bool:
    return len({(each.key, each.reason, _VARYING.sub("", each.evidence.output)) for each in failures}) == 1
