"""Rows for a run's challenge: how it stands, and a card for each fault that the app has confirmed."""

from collections.abc import Container
from dataclasses import replace

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.challenge import ChallengeRecord, FaultState
from ctor_desktop.ui.chat.cards import CARD, SUBJECT, TITLE, beneath, card, folding, header, note
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.chat.plans import evidence_rows
from ctor_desktop.ui.plan.run_rows import BUTTON_ROOM
from ctor_desktop.ui.richtext.code import output_rows
from ctor_desktop.ui.richtext.prose import plain_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, SMALL, SPINNER, Mark, Row, Span, spaced
from ctor_desktop.ui.richtext.text import revealed, shortened

_STATES: dict[FaultState, tuple[str, str, str]] = {
    "open": (mark("Confirmed"), "box-failed", "danger"),
    "sent": (mark("Sent to be fixed"), "send", "accent"),
    "fixed": (mark("Fixed"), "box-ticked", "success"),
    "still fails": (mark("Still fails"), "box-failed", "danger"),
}


def challenge_rows(record: ChallengeRecord, working: bool, toggled: Container[str]) -> tuple[list[Row], dict[int, Row]]:
    """Return the rows, and by each fault's number the one among them that has room for its button."""
    if not record.started:
        return [], {}
    rows, places = spaced(_summary(record, working), 0), {}
    for number in record.faults:
        own = _fault_card(record, number, toggled)
        places[number] = own[1]
        rows += own
    return rows, places


def _summary(record: ChallengeRecord, working: bool) -> list[Row]:
    unfixed = sum(record.state_of(number) != "fixed" for number in record.faults)
    error = record.ended.error if record.ended else ""
    icon = Mark(icon="shield", colour="danger" if unfixed else "muted")
    if working:
        icon, words = SPINNER, tr("Trying the fix") if record.sent else tr("Looking for faults")
    elif record.ended is None or error:
        words = tr("Did not finish") if error else tr("Stopped")
    elif record.faults:
        words = plural("{n} fault to fix", "{n} faults to fix", unfixed) if unfixed else tr("All faults are fixed")
    else:
        words = tr("No fault confirmed")
    head = header(icon, Span(tr("Challenge"), TITLE), note(words, "warning" if error else "muted"))
    return card([head, *(beneath(plain_rows(shortened(error, 400), SMALL), 4) if error else [])], replace(CARD, pad=8))


def _fault_card(record: ChallengeRecord, number: int, toggled: Container[str]) -> list[Row]:
    fault, key = record.faults[number], f"fault {number}"
    word, icon, colour = _STATES[record.state_of(number)]
    title = (
        Span(tr("Fault {number}", number=number), TITLE),
        Span(shortened(fault.title, 200), replace(QUIET, colour="text")),
    )
    item = ChatItem(fault, 0, key, toggled=key in toggled)
    head, *body = folding(item, header(Mark(icon=icon, colour=colour), *title), lambda: _details(record, fault))
    before = tr("passed before this run") if fault.passed_before else tr("failed before this run too")
    facts = Row((note(tr(word), colour), Span(f" · {before}", SMALL)), 7, ICON_ROOM, BUTTON_ROOM)
    return card([head, facts, *body], replace(CARD, pad=8))


def _details(record: ChallengeRecord, fault: e.FaultConfirmed) -> list[Row]:
    rows = beneath(plain_rows(fault.detail, QUIET), 10) if fault.detail else []
    rows += evidence_rows(record.retried.get(fault.number, fault.evidence))
    for path, text in fault.files:
        rows += beneath([Row((Span(revealed(path, prose=True), SUBJECT),)), *spaced(output_rows(text), 4)], 8)
    return rows
