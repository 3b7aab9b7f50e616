"""The card Look at these: a line for each doubt, which opens to show its diff or output."""

from collections.abc import Sequence, Set
from dataclasses import replace

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import Doubt
from ctor_desktop.runs.proof.wording import ABOUT_FILES, doubt_words
from ctor_desktop.ui.chat.cards import CARD, TITLE, beneath, card, header, note
from ctor_desktop.ui.richtext.code import diff_rows, output_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, SMALL, Control, Mark, Row, Span, spaced
from ctor_desktop.ui.richtext.text import revealed, shortened

SHOWN = 100
SUBJECT_LENGTH = 120
_KEY = "doubt"
_SUBJECT = "\0"  # stands for the file or command while the sentence is translated


def doubt_rows(doubts: Sequence[Doubt], toggled: Set[str]) -> list[Row]:
    """The card, or no rows if there is nothing to look at. `toggled` has the keys of the lines that are open."""
    if not doubts:
        return []
    title = Span(tr("Look at these"), replace(TITLE, weight=600))
    rows = [header(Mark(icon="warning", colour="warning"), title, note(f"{len(doubts):,}", "warning"))]
    for number, doubt in enumerate(doubts[:SHOWN]):
        key = f"{_KEY} {number}"
        rows += spaced(_doubt(doubt, key, key in toggled), 8)
    if len(doubts) > SHOWN:
        rows += beneath([Row((Span(tr("And {count:,} more", count=len(doubts) - SHOWN), SMALL),))])
    return card(rows, replace(CARD, border="warning", pad=8))


def _doubt(doubt: Doubt, key: str, is_open: bool) -> list[Row]:
    before, _, after = doubt_words(doubt, lambda _: _SUBJECT).partition(_SUBJECT)
    text = replace(QUIET, colour="text")
    subject = Span(revealed(shortened(doubt.subject, SUBJECT_LENGTH)), replace(SMALL, colour="text", mono=True))
    spans = tuple(span for span in (Span(before, text), subject, Span(after, text)) if span.text)
    line = Row(spans, left=ICON_ROOM, right=ICON_ROOM)
    if not doubt.detail.strip():
        return [line]
    if not is_open:
        return [replace(line, control=Control("expand", key))]
    detail = diff_rows(doubt.detail) if doubt.kind in ABOUT_FILES else output_rows(doubt.detail)
    return [replace(line, control=Control("collapse", key)), *beneath(detail, 6)]
