"""Shows one markdown text, such as a plan in review, with notes beside its lines. Lines count from 1."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QMetaMethod, QRectF, Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.backdrop import Backdrop, Placed
from ctor_desktop.ui.richtext.background import in_background
from ctor_desktop.ui.richtext.controls import ControlView, HoverAction
from ctor_desktop.ui.richtext.plan_prose import plan_rows
from ctor_desktop.ui.richtext.remarks import marked_remark, remark_rows
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, Control, Mark, Panel, Row, boxed, indented, spaced

LONG_TEXT_LINES = 1_000  # a longer text is read in the background

_TINTED = ("accent", "success", "warning", "danger")


@dataclass(frozen=True)
class Note:
    """A remark that is shown under the block that holds its line."""

    text: str
    colour: str  # a field of `Theme`
    icon: str = ""
    key: str = ""  # with one, the note is a card that can be activated
    typed: bool = False  # the person wrote it


class MarkdownView(ControlView):
    """A view of a plan that knows which lines of the text each row came from."""

    selection_changed = Signal()
    line_chosen = Signal(int)  # the control that emits it appears only once this is connected
    note_chosen = Signal(str)
    gutter = 30

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(tr("Document"), parent)
        self._reading: object = None  # a token for the newest text, while it is being read
        self._wanted_line = 0  # the line to scroll to once that text is shown
        self._rows: list[Row] = []  # the text's rows, without the notes
        self._sources: list[range] = []  # for each of them, its lines
        self._lines: list[range] = []  # the same for each row of the page; a note has none
        self._notes: Mapping[int, Sequence[Note]] = {}
        self._changed: frozenset[int] = frozenset()
        self.selectionChanged.connect(self.selection_changed)
        self.activated.connect(self._choose_note)

    def set_plan(self, text: str) -> None:
        """Show this text. A long one is read in the background, and a later call overtakes it."""
        reading, old = object(), self._rows
        self._reading, self._wanted_line = reading, 0

        def work() -> tuple[list[Row], list[range]]:
            rows = plan_rows(text) if reading is self._reading else []
            return _reusing(old, rows), [row.lines for row in rows]

        def show(read: tuple[list[Row], list[range]]) -> None:
            if reading is self._reading:
                self._reading, (self._rows, self._sources) = None, read
                self._draw()
                if self._wanted_line:
                    self.scroll_to_line(self._wanted_line)
                elif set(map(id, old)).isdisjoint(map(id, self._rows)):  # another text altogether
                    self.verticalScrollBar().setValue(0)

        if text.count("\n") > LONG_TEXT_LINES:
            in_background(self, work, show)
        else:
            show(work())

    def set_notes(self, notes: Mapping[int, Sequence[Note]]) -> None:
        """Show these notes, by line, in place of the earlier ones."""
        self._notes = {line: tuple(notes[line]) for line in sorted(notes)}
        self._draw()

    def set_changed_lines(self, lines: Collection[int]) -> None:
        """Draw a bar beside each block that holds one of these lines."""
        self._changed = frozenset(lines)
        self.viewport().update()

    def selected_lines(self) -> tuple[int, int] | None:
        """The first and last line of the blocks that the selection touches."""
        cursor = self.textCursor()
        if not cursor.hasSelection():
            return None
        first, last = self.page.index_at(cursor.selectionStart() + 1), self.page.index_at(cursor.selectionEnd())
        if last > first and cursor.selectionEnd() == self.page.extent(last)[0]:  # none of that row is selected
            last -= 1
        touched = [lines for lines in self._lines[first : last + 1] if lines]
        return (min(lines[0] for lines in touched), max(lines[-1] for lines in touched)) if touched else None

    def scroll_to_line(self, line: int) -> None:
        if self._reading:
            self._wanted_line = line
        elif self._rows:
            index = self._lines.index(self._sources[_holders(self._sources, [line])[line]])
            self.fill_to(index)
            self.verticalScrollBar().setValue(round(self.page.bounds(index).top()) - self.margin)

    def offer_at(self, index: int) -> HoverAction | None:
        lines = self._lines[index] if index < len(self._lines) else None
        if not lines or not self.isSignalConnected(QMetaMethod.fromSignal(self.line_chosen)):
            return None
        while index and self._lines[index - 1] == lines:
            index -= 1
        return HoverAction(
            tr("Add a comment"), "chat", index, lambda: self.line_chosen.emit(lines.start), harmless=True
        )

    def paint_beside(self, backdrop: Backdrop, rows: list[Placed]) -> None:
        bars: dict[range, QRectF] = {}
        for placed in rows:
            if not self._changed.isdisjoint(lines := self._lines[placed.index]):
                bar = QRectF(placed.column.left() - 12, placed.column.top(), 3, placed.column.height())
                bars[lines] = bar.united(bars.get(lines, bar))
        for bar in bars.values():
            backdrop.rounded(bar, "accent", "", 1.5)

    def _draw(self) -> None:
        rows, self._lines = list(self._rows), list(self._sources)
        holders = _holders(self._sources, self._notes) if rows else {}
        for line in sorted(holders, key=lambda line: (holders[line], line), reverse=True):
            index = holders[line]
            while (panels := self._rows[index].panels) and not panels[0].closes:  # never inside code or a quote
                index += 1
            while index + 1 < len(self._rows) and self._sources[index + 1] == self._sources[index]:
                index += 1
            left = panels[0].left if panels else self._rows[index].left
            notes = [row for note in self._notes[line] for row in _note_rows(note, left)]
            rows[index + 1 : index + 1] = notes
            self._lines[index + 1 : index + 1] = [range(0)] * len(notes)
        self.fill(rows)

    def _choose_note(self, control: Control) -> None:
        self.note_chosen.emit(control.value)


def _reusing(old: list[Row], new: list[Row]) -> list[Row]:
    """The new rows, with the old object wherever a row is unchanged.

    A row's identity is what holds the reader's place and selection.
    """
    before, after = Counter(old), Counter(new)
    kept = {row: row for row, count in before.items() if count == 1 == after[row] and not row.control}
    return [kept.get(row, row) for row in new]


def _holders(sources: list[range], lines: Collection[int]) -> dict[int, int]:
    """For each line, the first row of the block that holds it, or else of the nearest block before it."""
    starts = {source.start: index for index, source in reversed(list(enumerate(sources))) if source}
    ordered = sorted(starts)
    return {line: starts[ordered[max(bisect_right(ordered, line) - 1, 0)]] if starts else 0 for line in lines}


def _note_rows(note: Note, left: int) -> list[Row]:
    style = replace(QUIET, colour="text" if note.key else note.colour)
    mark = Mark(icon=note.icon, colour=note.colour)
    rows = (
        marked_remark(mark, note.text, style, typed=note.typed) if note.icon else remark_rows(note.text.strip(), style)
    )
    if note.key:
        rows[0] = replace(rows[0], control=Control("choose", note.key), right=ICON_ROOM)
        rows = boxed(rows, Panel(fill=f"{note.colour}_tint" if note.colour in _TINTED else "card", pad=5), inset=10)
    return indented(spaced(rows, 6 if note.key else 4), left)
