"""What the model is told about a run: at its start, on resuming, after a compaction and after a commit."""

from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.plan_file.document import Step
from ctor_desktop.plan_file.ticks import same_but_for_ticks
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked
from ctor_desktop.protocol.run import FOLLOW_UP, Run
from ctor_desktop.runs.files import PlanFile, load_plan, plan_of, with_pending_ticks
from ctor_desktop.runs.steps import next_words, required_open
from ctor_desktop.system.excerpts import failure_excerpt, last_lines
from ctor_desktop.system.paths import shown

SHOWN_CHARACTERS = 300  # of a passing check's output, from its end
EXPECTED_FAILURE_CHARACTERS = 1_200
_ADVICE = {"replay": "replay-passed", "final-run": "final-run-failed"}


def run_rules(commits: bool) -> str:
    return prompt("run", commits=prompt("run-commits" if commits else "run-no-commits"))


def run_briefing(current: PlanFile, name: str, commits: bool, quote: bool) -> str:
    text = [f"The text of {name}:\n\n{current.text}"] if quote else []
    rules = [run_rules(commits)] if current.plan.total else []
    return "\n\n".join([*rules, *text, next_words(current.plan, None)])


def resuming_words(run: Run) -> str:
    """Tell the model where a resumed run stands.

    A settled step counts as done, even if a crash came before its tick.
    """
    plan = with_pending_ticks(load_plan(Path(run.path)), run)
    return prompt("resume", next=next_words(plan, run))


def standing_words(run: Run, room: int) -> str:
    """The run as the app has recorded it, for a model that has lost its history. A long plan is quoted in part."""
    plan = plan_of(run)
    text = plan.text if same_but_for_ticks(run.text, plan.text) else run.text
    upcoming = required_open(plan, run)
    if len(text.encode()) > room and upcoming:
        lines = text.splitlines()
        start = next(task.line for task in plan.tasks if task.key == upcoming[0].task)
        text = "\n".join([*lines[: min(plan.tasks[0].line, start) - 1], "[…]", *lines[start - 1 :]])
        text = text.encode()[:room].decode(errors="ignore") + "\n[Read the file for the rest.]"
    facts = {"path": shown(Path(run.path), Path(run.project)), "done": plan.done, "total": plan.total}
    rules, upcoming_words = run_rules(run.commits) if plan.total else "", next_words(plan, run)
    return prompt(
        "compacted-run", **facts, rules=rules, text=text if upcoming or not plan.total else "", next=upcoming_words
    )


def step_words(step: Step, proof: Sequence[e.Evidence]) -> str:
    """Tells the model that a step is settled, with a little of each check's output."""
    if any(evidence.ran_no_test for evidence in proof):
        verdict = "ticked but unverified, since its check ran no test"
    elif any(evidence.on_old_code == "passes" for evidence in proof):
        verdict = "ticked but unverified, since your check passes on the old code too"
    elif any(evidence.unproven for evidence in proof) or any(evidence.is_hollow for evidence in proof):
        verdict = "ticked but unverified"
    else:
        verdict = "verified and ticked" if proof else "ticked, with no check"
    lines = [f"Step {step.number} is {verdict}."]
    for evidence in proof:
        if evidence.must_fail:  # the model should see that it fails for the right reason
            result, output = "failed, as it must", failure_excerpt(evidence.output, EXPECTED_FAILURE_CHARACTERS)
        else:
            result, output = "passed", last_lines(evidence.output, SHOWN_CHARACTERS)
        if counts := evidence.counts:
            result += f": {counts.ran} tests ran, {counts.failed} failed, {counts.skipped} skipped"
        lines.append(f"$ {evidence.command} ({result})\n{output}".strip())
    return "\n".join(lines)


def outcome_words(outcome: e.TaskClosed | e.StepFailed | Blocked) -> str:
    """Tells the model what came of closing a task, or of a check."""
    if isinstance(outcome, Blocked):
        return f"{outcome.title}. {outcome.detail}\nThe run pauses, and the person is being asked."
    if isinstance(outcome, e.TaskClosed):
        closed = f"“{outcome.title}” is " + (f"committed as {outcome.commit[:7]}." if outcome.commit else "finished.")
        doubts = outcome.proof.doubts if outcome.proof else ()
        ignored = (doubt.subject for doubt in doubts if doubt.kind == "needs-ignored")
        return "\n".join([closed, *(prompt("needs-ignored", files=each) for each in ignored)])
    subject = (
        "What changed after the last task is not committed"
        if outcome.key == FOLLOW_UP
        else f"Step {outcome.number} is not finished"
    )
    words = f"{subject}: {outcome.reason}.\n$ {outcome.evidence.command}\n{failure_excerpt(outcome.evidence.output)}"
    advice = "hook-refused" if outcome.by_hook else _ADVICE.get(outcome.stage)
    return f"{words}\n{prompt(advice)}" if advice else words


def outcome_note(outcome: e.TaskClosed | e.StepFailed | Blocked) -> e.ModelNote:
    """The same as a note, for an outcome that no call of the model's brought about."""
    return e.ModelNote(f"[CTOR] {outcome_words(outcome)}")
