"""What a view shows, as plain values: rows of styled text, some of them on rounded panels.

Colours are names of `Theme` fields and sizes are relative, so rows outlive a change of theme or zoom.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

ICON_ROOM = 24
PADDING = 12


@dataclass(frozen=True, slots=True)
class Style:
    """How a piece of text looks, and where it leads if it is a link."""

    colour: str = "text"
    size: int = 0  # pixels more than the text's own size
    weight: int = 400
    mono: bool = False
    italic: bool = False
    struck: bool = False
    chip: bool = False  # inline code, on a rounded tint
    link: str = ""


BODY = Style()
MUTED = Style("muted")
QUIET = Style("muted", -1)
SMALL = Style("muted", -2)
CODE = Style(size=-1, mono=True)


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of text in one style."""

    text: str
    style: Style = BODY


Spans = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Panel:
    """One row's share of a card. A quote is a panel with a bar in place of a fill."""

    fill: str = ""
    border: str = ""
    bar: str = ""
    pad: int = 10  # above the first row and below the last
    left: int = 0
    right: int = 0
    opens: bool = False
    closes: bool = False


@dataclass(frozen=True, slots=True)
class Mark:
    """What stands in the margin before a row: an icon, or a list item's number or bullet."""

    text: str = ""  # painted if there is no icon, and copied with the row
    icon: str = ""
    colour: str = "muted"


SPINNER = Mark(icon="spinner", colour="accent")


@dataclass(frozen=True, slots=True)
class Control:
    """What a click or Enter on a row does. Its icon stands at the row's right end."""

    kind: Literal["expand", "collapse", "open", "copy", "choose"]
    value: str = field(compare=False)  # a key, an agent's id, or code, which grows while its row stays


@dataclass(frozen=True, slots=True)
class Table:
    """A table's cells, line by line, and the alignment of each column."""

    cells: tuple[tuple[Spans, ...], ...]
    alignments: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Row:
    """One paragraph, line of code or table, with its margins and what is painted around it."""

    spans: Spans = ()
    gap: int = 0  # above it
    left: int = 0
    right: int = 0
    mark: Mark | None = None
    control: Control | None = None
    panels: tuple[Panel, ...] = ()  # outermost first
    tint: str = ""  # across its panel, as for a line of a diff
    rule: bool = False
    table: Table | None = None
    right_to_left: bool = False  # its text starts at the right, where its mark is too
    hanging: int = 0  # how many characters of code its wrapped lines are indented by
    lines: range = field(default=range(0), compare=False)  # of the markdown that it came from, counted from 1

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def cells(self) -> list[Spans]:
        return [cell for line in self.table.cells for cell in line] if self.table else [self.spans]

    @property
    def links(self) -> list[str]:
        return list(dict.fromkeys(span.style.link for cell in self.cells for span in cell if span.style.link))


def spaced(rows: list[Row], gap: int) -> list[Row]:
    """The rows, with this much room above the first."""
    return [replace(rows[0], gap=gap), *rows[1:]] if rows else []


def sourced(rows: list[Row], lines: range) -> list[Row]:
    """The rows, as made from these lines, which markdown's parser counts from 0."""
    return [replace(row, lines=range(lines.start + 1, lines.stop + 1)) for row in rows]


def indented(rows: Iterable[Row], left: int, right: int = 0) -> list[Row]:
    return [_moved(row, left, right) for row in rows]


def boxed(rows: list[Row], panel: Panel, inset: int = PADDING) -> list[Row]:
    """The rows on one panel."""
    last = len(rows) - 1
    return [
        _moved(
            row, inset, inset, replace(panel, opens=index == 0, closes=index == last) if index in (0, last) else panel
        )
        for index, row in enumerate(rows)
    ]


def _moved(row: Row, left: int, right: int, *around: Panel) -> Row:
    panels = (*around, *(replace(each, left=each.left + left, right=each.right + right) for each in row.panels))
    # Spelled out, since `replace` is several times slower and this runs for every line of code.
    return Row(
        row.spans,
        row.gap,
        row.left + left,
        row.right + right,
        row.mark,
        row.control,
        panels,
        row.tint,
        row.rule,
        row.table,
        row.right_to_left,
        row.hanging,
        row.lines,
    )
