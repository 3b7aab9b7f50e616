"""Cards for a plan and for what came of it: steps, commits and the report."""

from dataclasses import replace

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import shown_title
from ctor_desktop.runs.proof.wording import count_words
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
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.richtext.code import code_rows, output_rows
from ctor_desktop.ui.richtext.files import linked
from ctor_desktop.ui.richtext.plan_prose import plan_rows
from ctor_desktop.ui.richtext.prose import aside, markdown_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, SMALL, Mark, Panel, Row, Span, spaced
from ctor_desktop.ui.richtext.text import file_count, lines_of, more_lines, revealed, shortened

MAX_PLAN_LINES = 2_000

_BASES: dict[e.Basis, tuple[str, str, str]] = {
    "verified": (mark("Verified"), "box-ticked", "success"),
    "unverified": (mark("Unverified"), "box-done", "muted"),
    "children": (mark("Done with its sub-steps"), "box-done", "muted"),
    "commit": (mark("Done by the commit"), "box-done", "muted"),
    "person": (mark("Marked done by you"), "box-done", "muted"),
    "skipped": (mark("Skipped"), "box", "warning"),
}


def plan_card(item: ChatItem, plan: e.RunStarted | e.RunRevised | e.PlanRejected) -> list[Row]:
    """The card for a plan that was started, revised or rejected. It opens to show the plan's text."""
    match plan:
        case e.PlanRejected():
            label, colour = tr("Rejected plan"), "danger"
        case e.RunRevised():
            label, colour = tr("Revised plan"), "accent"
        case e.RunStarted():
            label, colour = tr("Approved plan") if plan.approved else tr("Started plan"), "accent"
    title = Span(shortened(plan.title, 2 * SUBJECT_LENGTH), TITLE)
    head = header(Mark(icon="plan", colour=colour), Span(label, replace(TITLE, colour=colour, weight=600)), title)
    rows = folding(item, head, lambda: _plan_body(plan.text), starts_open=colour == "danger")
    return spaced(card(rows, Panel(border="accent" if colour == "accent" else "border")), 10)


def step_card(item: ChatItem, step: e.StepSettled | e.StepFailed, length: int = SUBJECT_LENGTH - 8) -> list[Row]:
    """The card for a step that is done or has failed. It opens to show the checks that were run."""
    if isinstance(step, e.StepFailed):
        label, icon, colour = mark("Failed"), "box-failed", "danger"
        proof: tuple[e.Evidence, ...] = (step.evidence,)
    else:
        label, icon, colour = _BASES[step.basis]
        proof = step.evidence
        if any(evidence.ran_no_test for evidence in proof):
            label = mark("Unverified: no test ran")
        elif any(evidence.on_old_code == "passes" for evidence in proof):
            label = mark("Unverified: passes on the old code too")
        elif step.basis == "verified" and any(evidence.agents_choice for evidence in proof):
            label = mark("Passed the agent's own check")
    text = shortened(shown_title(step.text).replace("`", ""), length)
    head = header(
        Mark(icon=icon, colour=colour),
        Span(tr("Step {number}", number=step.number), TITLE),
        Span(text, QUIET),
        note(tr(label), colour),
        note(tr("Outside the sandbox") if any(each.unsandboxed for each in proof) else "", "warning"),
    )
    whole = step.text if text.endswith("…") else ""
    rows = [head]
    if whole or proof:
        rows = folding(
            item,
            head,
            lambda: beneath(markdown_rows(whole, QUIET), 4) + [row for each in proof for row in evidence_rows(each)],
        )
    if isinstance(step, e.StepFailed):
        rows[1:1] = beneath([Row((Span(shortened(step.reason[:1].upper() + step.reason[1:], 400), SMALL),))], 1)
    return card(rows)


def commit_card(item: ChatItem, task: e.TaskClosed) -> list[Row]:
    """The card for a task's commit, or a warning if it failed. The task's title stands in for a missing subject."""
    title = shortened(item.subject or shown_title(task.title), SUBJECT_LENGTH)
    if task.problem:
        return alert("warning", tr("Not committed: {title}", title=title), task.problem)
    if not task.commit:
        return []
    parts = Span(tr("Committed"), TITLE), Span(task.commit[:7], SUBJECT), Span(title, QUIET)
    notes = note(file_count(len(task.files))), note("" if task.verified else tr("Unverified"), "warning")
    head = header(Mark(icon="commit", colour="accent"), *parts, *notes)
    return card(folding(item, head, lambda: _files(task.files)))


def undo_card(item: ChatItem, task: e.TaskUndone | e.TaskRedone) -> list[Row]:
    """The card for a task that was undone or redone, with a warning if that was not committed."""
    if isinstance(task, e.TaskUndone):
        verb, icon, uncommitted = tr("Undone"), "history", tr("Undone in the files, but not committed")
    else:
        verb, icon, uncommitted = tr("Redone"), "retry", tr("Redone in the files, but not committed")
    title = shortened(shown_title(task.title), SUBJECT_LENGTH)
    parts = Span(verb, TITLE), Span(task.commit[:7], SUBJECT), Span(title, QUIET)
    head = header(Mark(icon=icon, colour="accent"), *parts, note(file_count(len(task.work.paths))))
    rows = card(folding(item, head, lambda: _files(task.work.paths)) if task.work.paths else [head])
    if task.problem:
        rows += alert("warning", uncommitted, task.problem)
    return rows


def recheck_card(item: ChatItem, checked: e.Rechecked) -> list[Row]:
    """The card for checks that were run again. Broken ones come first, and make the card start open."""
    broken = [result for result in checked.results if result.objection]
    passing = [result for result in checked.results if not result.objection]
    mark = Mark(icon="box-failed", colour="danger") if broken else Mark(icon="box-ticked", colour="success")
    counts = (
        note(tr("{count:,} broken", count=len(broken)) if broken else "", "danger"),
        note(tr("{count:,} still passing", count=len(passing)) if passing else "", "success"),
        note("" if checked.results else tr("No finished step has a check that should pass now")),
    )
    head = header(mark, Span(tr("Checked again"), TITLE), *counts)

    def body() -> list[Row]:
        rows = [row for result in broken for row in _broken(result)]
        return rows + [row for result in passing for row in _passing(result.evidence)]

    return card(folding(item, head, body, starts_open=bool(broken)) if checked.results else [head])


def report_card(item: ChatItem, run: e.RunFinished) -> list[Row]:
    colour = "success" if run.complete and not run.has_doubts else "warning"
    head = header(Mark(icon="plan", colour=colour), Span(tr("Report"), replace(TITLE, colour=colour, weight=600)))
    rows = folding(item, head, lambda: spaced(markdown_rows(run.report), 8), starts_open=True)
    return spaced(card(rows, Panel(border="border")), TEXT_GAP)


def _plan_body(text: str) -> list[Row]:
    lines = lines_of(text)
    extra = len(lines) - MAX_PLAN_LINES
    rows = spaced(plan_rows("\n".join(lines[:MAX_PLAN_LINES])), TEXT_GAP)
    if extra > 0:
        more = tr("… {more}. Copy message copies them all.", more=more_lines(extra))
        rows.append(Row((Span(more, SMALL),), gap=6))
    return rows


def _files(paths: tuple[str, ...]) -> list[Row]:
    return beneath([Row((Span(revealed(path, prose=True), linked(SUBJECT, path)),)) for path in paths], 4)


def _broken(result: e.Recheck) -> list[Row]:
    reason = shortened(result.objection[:1].upper() + result.objection[1:], 400)
    said = aside(Mark(icon="close", colour="danger"), reason, replace(QUIET, colour="danger"))
    return spaced(said, 8) + evidence_rows(result.evidence)


def _passing(evidence: e.Evidence) -> list[Row]:
    command = Span(shortened(evidence.command, 200), SUBJECT)
    return [Row((command,), gap=6, left=ICON_ROOM, mark=Mark(icon="check", colour="success"))]


def evidence_rows(evidence: e.Evidence) -> list[Row]:
    status = tr("Timed out") if evidence.status is None else tr("Exit status {status}", status=evidence.status)
    status = tr("{status} (it has to fail)", status=status) if evidence.must_fail else status
    facts = tr("{status} · {seconds:.1f} s", status=status, seconds=evidence.seconds)
    facts = f"{facts} · {count_words(evidence.counts)}" if evidence.counts else facts
    command = code_rows(revealed(evidence.command), "bash")
    return beneath([*command, Row((Span(facts, SMALL),)), *spaced(output_rows(evidence.output), 6)], 6)
