"""What the model is told about a run: at its start, on resuming, after a compaction and after a commit."""

from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.plan_file.ticks import same_but_for_ticks
from ctor_desktop.planning.files import PlanFile, load_plan, parsed, plan_of, with_ticks
from ctor_desktop.planning.steps import next_words, required_open
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.workspace.paths import shown


def run_rules(commits: bool) -> str:
    return prompt("run", commits=prompt("run-commits" if commits else "run-no-commits"))


def run_briefing(current: PlanFile, name: str, commits: bool, quote: bool) -> str:
    parts = [run_rules(commits)]
    if quote:
        parts.append(f"The text of {name}:\n\n{current.text}")
    return "\n\n".join([*parts, next_words(current.plan, None)])


def resuming_words(run: Run) -> str:
    """A step that is settled counts as done here, though a crash may have come before its tick."""
    current = load_plan(Path(run.path))
    plan = parsed(with_ticks(current.plan, run.unticked), current.path)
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
    rules, upcoming_words = run_rules(run.commits), next_words(plan, run)
    return prompt("compacted-run", **facts, rules=rules, text=text if upcoming else "", next=upcoming_words)


def outcome_words(outcome: e.TaskClosed | e.StepFailed) -> str:
    """For the model."""
    if isinstance(outcome, e.StepFailed):
        evidence = outcome.evidence
        return f"Step {outcome.number} is not finished: {outcome.reason}.\n$ {evidence.command}\n{evidence.output}"
    if outcome.problem:
        return f"“{outcome.title}” is finished but not committed, and the person has been told. Leave git alone."
    return f"“{outcome.title}” is " + (f"committed as {outcome.commit[:7]}." if outcome.commit else "finished.")
