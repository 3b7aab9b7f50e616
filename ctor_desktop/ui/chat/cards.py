"""The shapes that the transcript's items share."""

from collections.abc import Callable
from dataclasses import replace

from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.richtext.remarks import marked_remark, remark_rows
from ctor_desktop.ui.richtext.rows import (
    ICON_ROOM,
    QUIET,
    SMALL,
    Control,
    Mark,
    Panel,
    Row,
    Span,
    boxed,
    indented,
    spaced,
)

CARD_GAP = 8
TEXT_GAP = 14
TURN_GAP = 22
SUBJECT_LENGTH = 64

CARD = Panel(border="border", pad=6)
TITLE = replace(QUIET, colour="text", weight=500)
SUBJECT = replace(SMALL, mono=True)


def header(mark: Mark, *parts: Span) -> Row:
    """A card's first row. Empty parts are left out."""
    spans = [span for part in parts if part.text for span in (Span("  ", QUIET), part)]
    return Row(tuple(spans[1:]), left=ICON_ROOM, right=ICON_ROOM, mark=mark)


def note(text: str, colour: str = "muted") -> Span:
    """A small word in a header, such as a state or a count."""
    return Span(text, replace(SMALL, colour=colour, weight=500))


def folding(item: ChatItem, head: Row, body: Callable[[], list[Row]], *, starts_open: bool = False) -> list[Row]:
    """The header with its control, and the body if the item is open. A closed body is never rendered."""
    is_open = not starts_open if item.toggled else starts_open
    if not is_open:
        return [replace(head, control=Control("expand", item.key))]
    return [replace(head, control=Control("collapse", item.key)), *body()]


def card(rows: list[Row], panel: Panel = CARD) -> list[Row]:
    """The rows on a rounded panel, with a gap above it."""
    *above, last = boxed(rows, panel)
    if above:  # a body needs more room below it than a header alone
        last = replace(last, panels=(replace(last.panels[0], pad=panel.pad + 3), *last.panels[1:]))
    return spaced([*above, last], CARD_GAP)


def beneath(rows: list[Row], gap: int = 8) -> list[Row]:
    """Rows under a header, in line with its text."""
    return spaced(indented(rows, ICON_ROOM), gap)


def quiet_line(icon: str, text: str) -> list[Row]:
    """A muted line with an icon, for an event that needs no card."""
    return spaced(indented(marked_remark(Mark(icon=icon), text), 12), 10)


def quiet_fold(item: ChatItem, mark: Mark, title: str, body: Callable[[], list[Row]]) -> list[Row]:
    """A muted line that opens to show `body`."""
    rows = folding(item, header(mark, Span(title, QUIET)), lambda: beneath(body(), 6))
    return spaced(indented(rows, 12, 12), 12)


def alert(colour: str, title: str, text: str) -> list[Row]:
    """A tinted card for a warning or an error, with a title and any further text."""
    mark = Mark(icon="warning", colour=colour)
    detail = beneath(remark_rows(text.strip(), replace(QUIET, colour="text")), 2) if text.strip() else []
    rows = marked_remark(mark, title, replace(TITLE, colour=colour)) + detail
    return spaced(boxed(rows, Panel(fill=f"{colour}_tint", pad=8)), 10)
