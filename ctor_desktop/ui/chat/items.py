"""What each item of the transcript looks like."""

import re
from dataclasses import replace
from pathlib import PurePath

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.ui.chat.calls import agent_rows, call_rows, own_command_rows
from ctor_desktop.ui.chat.cards import (
    SUBJECT_LENGTH,
    TEXT_GAP,
    TITLE,
    TURN_GAP,
    alert,
    card,
    folding,
    header,
    quiet_fold,
    quiet_line,
)
from ctor_desktop.ui.chat.history import ChatItem, Lookups
from ctor_desktop.ui.chat.lookups import lookup_rows
from ctor_desktop.ui.chat.notices import notice_rows
from ctor_desktop.ui.chat.plans import commit_card, plan_card, recheck_card, report_card, step_card, undo_card
from ctor_desktop.ui.richtext.files import linked
from ctor_desktop.ui.richtext.prose import markdown_rows, plain_rows
from ctor_desktop.ui.richtext.remarks import remark_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, SMALL, Mark, Panel, Row, Span, boxed, spaced
from ctor_desktop.ui.richtext.text import more_characters, shortened, terminal_lines

FOLDED_LINES = 30
FOLDED_CHARACTERS = 4_000
BLOCKED_DETAIL = 600

_QUOTES_CODE = re.compile(r"^```.*^```+$", re.MULTILINE | re.DOTALL)  # as the comments on a diff do

_REMEDIES: dict[r.Remedy, str] = {
    "retry": mark("You chose to try again"),
    "skip": mark("You chose to skip the step"),
    "done": mark("You marked the step done"),
    "change": mark("You chose to change the plan"),
    "stop": mark("You chose to stop"),
    "no-hooks": mark("You chose to commit without hooks"),
    "merge": mark("You chose to let the agent resolve it"),
    "here": mark("You chose to land it on the current branch"),
    "end": mark("You chose to end the run"),
    "commit-mine": mark("You chose to commit your changes first"),
    "leave-out": mark("You chose to leave your changes out"),
    "in-place": mark("You chose to have the run work in your folder"),
    "own-checkout": mark("You chose to keep the run's own checkout"),
    "grant": mark("You granted what the commands lacked"),
    "outside": mark("You chose to run the check outside the sandbox"),
}


def rows_of(item: ChatItem) -> list[Row]:
    """The rows that show an item. They are rendered once, and kept until the item changes."""
    if item.within and not item.within.toggled:
        return []
    if item.rows is None and isinstance(item.event, Lookups):
        item.rows = lookup_rows(item, item.event.calls)
    elif item.rows is None:
        item.rows = _conversation(item) or _work(item) or notice_rows(item)
    return item.rows


def message_of(item: ChatItem) -> str:
    """What Copy message copies: the text as it was written."""
    match item.event:
        case (
            e.UserMessage()
            | e.AssistantMessage()
            | e.UserNotice()
            | e.MailReceived()
            | e.RunStarted()
            | e.RunRevised()
            | e.PlanRejected()
        ):
            return item.event.text
        case e.RunFinished(report):
            return report
        case e.Compacted(summary):
            return summary
    if item.result:
        return item.result.diff or item.result.output
    return "\n".join(row.text for row in rows_of(item))


def reasoning_rows(item: ChatItem, reasoning: str, mark: Mark, title: str) -> list[Row]:
    return quiet_fold(item, mark, title, lambda: plain_rows(reasoning.strip(), QUIET))


def reply_rows(item: ChatItem, reply: e.AssistantMessage, text: list[Row]) -> list[Row]:
    """The model's reply: its folded reasoning, the rendered `text`, and a warning if it was cut off."""
    rows = reasoning_rows(item, reply.reasoning, Mark(icon="spark"), tr("Reasoning")) if reply.reasoning.strip() else []
    rows += spaced(text, TEXT_GAP)
    if reply.cut_off and rows:
        rows += quiet_line("warning", tr("This reply was cut off"))
    return rows


def _conversation(item: ChatItem) -> list[Row]:
    """Rows for what the person or an agent said, or none for any other item."""
    match item.event:
        case e.UserMessage(text, images):
            return _bubble([*_folded(item, text.strip("\n")), *map(_image_row, images)], TURN_GAP)
        case e.AssistantMessage() as reply:
            return reply_rows(item, reply, markdown_rows(reply.text) if reply.text else [])
        case e.Answered() | e.Withdrawn() if isinstance(item.request, r.Blocked):
            return _blocked(item.request, item.event.answer if isinstance(item.event, e.Answered) else None)
        case e.Answered(_, answer):
            return _answer(item.request, answer)
        case e.MailReceived(sender, text):
            name = shortened(sender, 32)
            title = Span(tr("Message from {name}", name=name) if name else tr("Message from the lead"), TITLE)
            head = header(Mark(icon="chat"), title, Span(shortened(text, SUBJECT_LENGTH), QUIET))
            return card(folding(item, head, lambda: spaced(markdown_rows(text), 8)))
    return []


def _work(item: ChatItem) -> list[Row]:
    """The card for a call, a sub-agent or an event of a run, or no rows for any other item."""
    match event := item.event:
        case e.ToolCall():
            return call_rows(item, event)
        case e.OwnCommandStarted():
            return own_command_rows(item, event)
        case e.AgentStarted():
            return agent_rows(item, event)
        case e.RunStarted() | e.RunRevised() | e.PlanRejected():
            return plan_card(item, event)
        case e.StepSettled() | e.StepFailed():
            return step_card(item, event)
        case e.TaskClosed():
            return commit_card(item, event)
        case e.TaskUndone() | e.TaskRedone():
            return undo_card(item, event)
        case e.Rechecked():
            return recheck_card(item, event)
        case e.RunFinished():
            return report_card(item, event)
    return []


def _bubble(rows: list[Row], gap: int) -> list[Row]:
    return spaced(boxed(rows, Panel(fill="accent_tint")), gap)


def _folded(item: ChatItem, text: str) -> list[Row]:
    """Rows for the person's text. A long one shows only its start until it is opened."""
    start = "\n".join(text[:FOLDED_CHARACTERS].split("\n")[:FOLDED_LINES])
    rest = text[len(start) :].removeprefix("\n")
    if len(rest) < FOLDED_CHARACTERS // 10:
        return remark_rows(text, typed=True) if _QUOTES_CODE.search(text) else plain_rows(text)
    more = Row((Span(more_characters(len(rest)), SMALL),), gap=6, right=ICON_ROOM)
    return plain_rows(start) + folding(item, more, lambda: spaced(plain_rows(rest), 6))


def _image_row(path: str) -> Row:
    name = Span(shortened(PurePath(path).name, SUBJECT_LENGTH), linked(QUIET, path))
    return Row((name,), gap=6, left=ICON_ROOM, mark=Mark(icon="image", colour="accent"))


def _blocked(request: r.Blocked, answer: r.Answer | None) -> list[Row]:
    """Rows for a blocked run whose panel has closed: what stood in the way, and what the person chose."""
    about, *rest = [line for line in terminal_lines(request.detail) if line.strip()] or [""]
    detail = "\n".join([about.replace("`", "") if request.step else about, *rest])
    rows = alert("warning", request.title, detail if len(detail) < BLOCKED_DETAIL else f"{detail[:BLOCKED_DETAIL]}…")
    if not isinstance(answer, r.Unblock):
        return rows
    choice = (
        tr("You allowed more spending")
        if request.spending and answer.remedy == "retry"
        else tr(_REMEDIES[answer.remedy])
    )
    return rows + (_remarks((choice, answer.note)) if answer.note else quiet_line("info", choice))


def _answer(request: r.Request | None, answer: r.Answer) -> list[Row]:
    plan = request.text if isinstance(request, r.Review) else ""
    match answer:
        case r.FilesChosen(paths) if isinstance(request, r.FileChoice):
            return _remarks((request.title, ", ".join(paths) or tr("None of them")))
        case r.Replies(texts) if isinstance(request, r.Questions):
            pairs = zip(request.items, texts, strict=False)
            return _remarks(*((question.text, text) for question, text in pairs))
        case r.Revise(feedback):
            return _remarks((tr("You asked for changes"), feedback), plan=plan)
        case r.Approve(feedback=feedback) if feedback:
            return _remarks((tr("You approved, with feedback"), feedback), plan=plan)
        case r.Deny(reason) if reason:
            return _remarks((tr("You denied it"), reason))
        case r.Edited():
            return quiet_line("edit", tr("You edited the plan"))
    return []


def _remarks(*remarks: tuple[str, str], plan: str = "") -> list[Row]:
    """What the person wrote, each text under what it was about. It may quote the `plan` that they reviewed."""
    rows: list[Row] = []
    for about, text in remarks:
        rows += spaced(plain_rows(about, replace(SMALL, weight=500)), 8) + remark_rows(text, typed=True, plan=plan)
    return _bubble(spaced(rows, 0), TEXT_GAP)
