"""Cards for a plan and for what came of it: steps, commits and the report."""

from dataclasses import replace

from ctor_desktop.protocol import events as e
from ctor_desktop.ui.chat.cards import (
    SUBJECT,
    SUBJECT_LENGTH,
    TEXT_GAP,
    TITLE,
    alert,
    beneath,
    card,
    folding,
    header,
    note,
)
from ctor_desktop.ui.chat.code import code_rows, output_rows
from ctor_desktop.ui.chat.history import Item
from ctor_desktop.ui.chat.plan_prose import plan_rows
from ctor_desktop.ui.chat.prose import markdown_rows, plain_rows
from ctor_desktop.ui.chat.rows import QUIET, SMALL, Mark, Panel, Row, Span, spaced
from ctor_desktop.ui.chat.text import counted, revealed, shortened

_BASES: dict[e.Basis, tuple[str, str, str]] = {
    "verified": ("Verified", "box-ticked", "success"),
    "unverified": ("Unverified", "box-done", "muted"),
    "children": ("Done with its sub-steps", "box-done", "muted"),
    "commit": ("Done by the commit", "box-done", "muted"),
    "person": ("Marked done by you", "box-done", "muted"),
    "skipped": ("Skipped", "box", "warning"),
}


def plan_card(item: Item, plan: e.RunStarted | e.RunRevised | e.PlanRejected) -> list[Row]:
    match plan:
        case e.PlanRejected():
            label, colour = "Rejected plan", "danger"
        case e.RunRevised():
            label, colour = "Revised plan", "accent"
        case e.RunStarted():
            label, colour = "Approved plan" if plan.approved else "Started plan", "accent"
    title = Span(shortened(plan.title, 2 * SUBJECT_LENGTH), TITLE)
    head = header(Mark(icon="plan", colour=colour), Span(label, replace(TITLE, colour=colour, weight=600)), title)
    rows = folding(item, head, lambda: spaced(plan_rows(plan.text), TEXT_GAP), starts_open=colour == "danger")
    return spaced(card(rows, Panel(border="accent" if colour == "accent" else "border")), 10)


def step_card(item: Item, step: e.StepSettled | e.StepFailed) -> list[Row]:
    if isinstance(step, e.StepFailed):
        label, icon, colour = "Failed", "box-failed", "danger"
        proof: tuple[e.Evidence, ...] = (step.evidence,)
    else:
        label, icon, colour = _BASES[step.basis]
        proof = step.evidence
        if any(evidence.agents_choice for evidence in proof):
            label = "Passed the agent's own check"
    text = shortened(step.text.replace("`", ""), SUBJECT_LENGTH - 8)
    mark = Mark(icon=icon, colour=colour)
    head = header(mark, Span(f"Step {step.number}", TITLE), Span(text, QUIET), note(label, colour))
    whole = step.text if text.endswith("…") else ""
    rows = [head]
    if whole or proof:
        rows = folding(
            item,
            head,
            lambda: beneath(markdown_rows(whole, QUIET), 4) + [row for each in proof for row in _evidence(each)],
        )
    if isinstance(step, e.StepFailed):
        rows[1:1] = beneath([Row((Span(shortened(step.reason[:1].upper() + step.reason[1:], 400), SMALL),))], 1)
    return card(rows)


def commit_card(item: Item, task: e.TaskClosed) -> list[Row]:
    title = shortened(task.title, SUBJECT_LENGTH)
    if task.problem:
        return alert("warning", f"Not committed: {title}", task.problem)
    if not task.commit:
        return []
    parts = Span("Committed", TITLE), Span(task.commit[:7], SUBJECT), Span(title, QUIET)
    head = header(Mark(icon="commit", colour="accent"), *parts, note(counted(len(task.files), "file")))
    return card(folding(item, head, lambda: beneath(plain_rows("\n".join(task.files), SUBJECT), 4)))


def report_card(item: Item, run: e.RunFinished) -> list[Row]:
    head = header(Mark(icon="plan", colour="success"), Span("Report", replace(TITLE, colour="success", weight=600)))
    rows = folding(item, head, lambda: spaced(markdown_rows(run.report), 8), starts_open=True)
    return spaced(card(rows, Panel(border="border")), TEXT_GAP)


def _evidence(evidence: e.Evidence) -> list[Row]:
    status = "Timed out" if evidence.status is None else f"Exit status {evidence.status}"
    facts = f"{status}{' (it has to fail)' if evidence.must_fail else ''} · {evidence.seconds:.1f} s"
    command = code_rows(revealed(evidence.command), "bash")
    return beneath([*command, Row((Span(facts, SMALL),)), *spaced(output_rows(evidence.output), 6)], 6)
