"""Rows for a run: each task as a card with its facts, its steps and their evidence."""

from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.plan_file.document import Step
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run, TaskRecord
from ctor_desktop.runs.proof.wording import proof_words
from ctor_desktop.runs.status import TaskState
from ctor_desktop.system.paths import shown as shown_path
from ctor_desktop.ui.chat.cards import CARD, TITLE, beneath, card, header, note
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.chat.plans import recheck_card, step_card
from ctor_desktop.ui.richtext.prose import plain_rows
from ctor_desktop.ui.richtext.rows import (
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
from ctor_desktop.ui.richtext.text import dollars, file_count, shortened

BUTTON_ROOM = 160
STEP_LENGTH = 44  # characters that leave room for the verdict on the same line


_STATES = {
    TaskState.OPEN: ("", Mark(icon="dot")),
    TaskState.NEXT: (mark("Next"), Mark(icon="play", colour="accent")),
    TaskState.WORKING: (mark("Working"), SPINNER),
    TaskState.WAITING: (mark("Waiting for you"), Mark(icon="question", colour="accent")),
    TaskState.NOT_LANDED: (mark("Not landed"), Mark(icon="warning", colour="warning")),
    TaskState.DONE: (mark("Done"), Mark(icon="check", colour="success")),
    TaskState.UNVERIFIED: (mark("Done, unverified"), Mark(icon="check")),
    TaskState.DONE_BEFORE: (mark("Done before"), Mark(icon="check")),
    TaskState.SKIPPED: (mark("Skipped"), Mark(icon="box", colour="warning")),
    TaskState.BROKEN: (mark("Broken since"), Mark(icon="box-failed", colour="danger")),
    TaskState.UNDONE: (mark("Undone"), Mark(icon="history", colour="warning")),
}


@dataclass(frozen=True)
class StepShown:
    """All that a step's rows depend on."""

    step: Step
    done: bool
    latest: e.StepSettled | e.StepFailed | None
    rechecks: tuple[e.Recheck, ...]
    toggled: bool


@dataclass(frozen=True)
class TaskShown:
    """All that a task's rows depend on, so that they are made again only when it changes."""

    key: str
    title: str
    state: TaskState
    facts: str
    problem: str
    proof: e.Proof | None
    steps: tuple[StepShown, ...] | None  # None while it is folded


def spending(seconds: float, cost: float, run: Run) -> list[str]:
    """Return the time taken and, if there is one, the cost."""
    minutes, rest = divmod(round(seconds), 60)
    if minutes:
        time = tr("{minutes} min {seconds} s", minutes=minutes, seconds=rest)
    else:
        time = tr("{seconds} s", seconds=rest) if rest else tr("under 1 s")
    return [time, dollars(cost, run.spent.unpriced)] if cost > 0 else [time]


def task_facts(record: TaskRecord, run: Run) -> tuple[str, str]:
    """Return a line with the task's commit, files, time and cost, and another that says why its commit failed."""
    last = record.undone or record.closed
    files = len(record.files - {shown_path(Path(run.path), Path(run.project))})
    commit = last.commit[:7] if last else ""
    if commit and record.undone:
        commit = tr("Reverted by {commit}", commit=commit)
    changed = file_count(files) if files and not record.undone else ""
    if changed and files < len(record.files):  # the chat's card counts every file of the commit
        changed = tr("{files} and the plan", files=changed)
    facts = " · ".join(filter(None, [commit, changed, *spending(record.seconds, record.cost, run)]))
    return facts, tr("Not committed. {problem}", problem=last.problem) if last and last.problem else ""


def task_rows(task: TaskShown) -> tuple[list[Row], Row | None]:
    """Return the rows of a task's card, and the one among them that has room for the task's buttons."""
    word, mark = _STATES[task.state]
    head = header(mark, Span(shortened(task.title, 120), TITLE), note(tr(word), mark.colour))
    head = replace(head, control=Control("expand" if task.steps is None else "collapse", task.key))
    facts = [Row((Span(task.facts, SMALL),), 7, ICON_ROOM, BUTTON_ROOM)] if task.facts else []
    problem = beneath(plain_rows(task.problem, replace(SMALL, colour="warning")), 6) if task.problem else []
    shows = beneath(plain_rows(proof_words(task.proof), QUIET), 6) if task.proof else []
    steps = [row for step in task.steps or () for row in _step_rows(step)]
    border = "accent" if mark.colour == "accent" else CARD.border
    rows = card([head, *facts, *problem, *shows, *spaced(steps, 10)], replace(CARD, border=border, pad=8))
    return rows, rows[1] if facts else None


def recheck_rows(rechecked: e.Rechecked, key: str, toggled: bool) -> list[Row]:
    return recheck_card(ChatItem(rechecked, 0, key, toggled=toggled), rechecked)


def _step_rows(shown: StepShown) -> list[Row]:
    step, depth = shown.step, ICON_ROOM if shown.step.parent is None else 2 * ICON_ROOM
    if shown.latest:
        event = replace(shown.latest, number=step.number)  # a revision may have moved it
        boxed = step_card(ChatItem(event, 0, step.key, toggled=shown.toggled), event, STEP_LENGTH)
        rows = indented((replace(row, panels=row.panels[1:]) for row in boxed), -PADDING, -PADDING)
    else:
        label = tr("Done before") if shown.done else tr("Optional") if step.optional else ""
        parts = (
            Span(tr("Step {number}", number=step.number), replace(TITLE, colour="muted")),
            Span(shortened(step.text, 120), QUIET),
        )
        rows = [header(Mark(icon="box-done" if shown.done else "box"), *parts, note(label))]
    for recheck in shown.rechecks:
        said = (
            tr("Checked again: {objection}", objection=shortened(recheck.objection, 200))
            if recheck.objection
            else tr("Still passes")
        )
        rows += beneath([Row((note(said, "danger" if recheck.objection else "success"),))], 2)
    return spaced(indented(rows, depth), 6)
