"""Rows for a run: each task as a card with its facts, its steps and their evidence."""

from dataclasses import dataclass, replace

from ctor_desktop.plan_file.document import Step, Task
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run, TaskRecord
from ctor_desktop.ui.chat.cards import CARD, TITLE, beneath, card, header, note
from ctor_desktop.ui.chat.history import Item
from ctor_desktop.ui.chat.plans import recheck_card, step_card
from ctor_desktop.ui.chat.prose import plain_rows
from ctor_desktop.ui.chat.rows import (
    ICON_ROOM,
    PADDING,
    QUIET,
    SMALL,
    SPINNER,
    Control,
    Mark,
    Row,
    Span,
    indented,
    spaced,
)
from ctor_desktop.ui.chat.text import counted, shortened

BUTTON_ROOM = 160

_MARKS = {
    "Done": Mark(icon="check", colour="success"),
    "Done before": Mark(icon="check"),
    "Skipped": Mark(icon="box", colour="warning"),
    "Broken since": Mark(icon="box-failed", colour="danger"),
    "Undone": Mark(icon="history", colour="warning"),
    "Working": SPINNER,
    "Waiting for you": Mark(icon="question", colour="accent"),
    "Next": Mark(icon="play", colour="accent"),
    "": Mark(icon="dot"),
}


@dataclass(frozen=True)
class StepShown:
    step: Step
    latest: e.StepSettled | e.StepFailed | None
    rechecks: tuple[e.Recheck, ...]
    toggled: bool


@dataclass(frozen=True)
class TaskShown:
    """All that a task's rows depend on, so that they are made again only when it changes."""

    key: str
    title: str
    state: str
    facts: str
    problem: str
    steps: tuple[StepShown, ...] | None  # None while it is folded


def is_open(step: Step, run: Run) -> bool:
    return not (step.done or step.optional or step.key in run.settled)


def task_state(task: Task, run: Run, broken: set[str]) -> str:
    """Empty if it still has work to do."""
    record, settled = run.tasks.get(task.key), [run.settled[step.key] for step in task.steps if step.key in run.settled]
    if record and record.undone:
        return "Undone"
    if any(step.key in broken for step in task.steps):
        return "Broken since"
    if any(is_open(step, run) for step in task.steps):
        return ""
    if settled:
        return "Skipped" if all(step.basis == "skipped" for step in settled) else "Done"
    return "Done before" if any(step.done for step in task.steps) else "Skipped" if run.finished else ""


def spending(seconds: float, cost: float, run: Run) -> list[str]:
    minutes, rest = divmod(round(seconds), 60)
    time = f"{minutes} min {rest} s" if minutes else f"{rest} s" if rest else "under 1 s"
    dollars = f"${cost:,.2f}+" if run.spent.unpriced else "<$0.01" if cost < 0.005 else f"${cost:,.2f}"
    return [time, dollars] if cost > 0 else [time]


def task_facts(record: TaskRecord, run: Run) -> tuple[str, str]:
    """Its commit, files, time and cost; and why it has no commit, if it should have one."""
    last = record.undone or record.closed
    files = len({path for span in record.work for path in span.paths})
    commit = [f"{'Reverted by ' * bool(record.undone)}{last.commit[:7]}"] if last and last.commit else []
    changed = [counted(files, "file")] if files and not record.undone else []
    facts = " · ".join([*commit, *changed, *spending(record.seconds, record.cost, run)])
    return facts, f"Not committed. {last.problem}" if last and last.problem else ""


def task_rows(task: TaskShown) -> tuple[list[Row], Row | None]:
    """And the row among them that has room for the task's buttons."""
    mark = _MARKS[task.state]
    head = header(mark, Span(shortened(task.title, 120), TITLE), note(task.state, mark.colour))
    head = replace(head, control=Control("expand" if task.steps is None else "collapse", task.key))
    facts = [Row((Span(task.facts, SMALL),), 7, ICON_ROOM, BUTTON_ROOM)] if task.facts else []
    problem = beneath(plain_rows(task.problem, replace(SMALL, colour="warning")), 6) if task.problem else []
    steps = [row for step in task.steps or () for row in _step_rows(step)]
    border = "accent" if mark.colour == "accent" else CARD.border
    rows = card([head, *facts, *problem, *spaced(steps, 10)], replace(CARD, border=border, pad=8))
    return rows, rows[1] if facts else None


def recheck_rows(rechecked: e.Rechecked, key: str, toggled: bool) -> list[Row]:
    return recheck_card(Item(rechecked, 0, key, toggled=toggled), rechecked)


def _step_rows(shown: StepShown) -> list[Row]:
    step, depth = shown.step, ICON_ROOM * (1 + (shown.step.parent is not None))
    if shown.latest:
        event = replace(shown.latest, number=step.number)  # a revision may have moved it
        boxed = step_card(Item(event, 0, step.key, toggled=shown.toggled), event)
        rows = indented((replace(row, panels=row.panels[1:]) for row in boxed), -PADDING, -PADDING)
    else:
        label = "Done before" if step.done else "Optional" if step.optional else ""
        parts = Span(f"Step {step.number}", replace(TITLE, colour="muted")), Span(shortened(step.text, 120), QUIET)
        rows = [header(Mark(icon="box-done" if step.done else "box"), *parts, note(label))]
    for recheck in shown.rechecks:
        said = f"Checked again: {shortened(recheck.objection, 200)}" if recheck.objection else "Still passes"
        rows += beneath([Row((note(said, "danger" if recheck.objection else "success"),))], 2)
    return spaced(indented(rows, depth), 6)
