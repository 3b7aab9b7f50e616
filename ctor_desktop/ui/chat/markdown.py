"""Shows one markdown text, such as a plan in review."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.ui.chat.controls import ControlView
from ctor_desktop.ui.chat.plan_prose import plan_rows
from ctor_desktop.ui.chat.prose import markdown_rows
from ctor_desktop.ui.chat.rows import Row


@dataclass(frozen=True)
class Note:
    text: str
    colour: str  # a field of `Theme`
    icon: str = ""
    key: str = ""


class MarkdownView(ControlView):
    selection_changed = Signal()
    line_chosen = Signal(int)
    note_chosen = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Document", parent)

    def set_markdown(self, text: str) -> None:
        self._update(markdown_rows(text))

    def set_plan(self, text: str) -> None:
        self._update(plan_rows(text))

    def set_notes(self, notes: Mapping[int, Sequence[Note]]) -> None:
        self._notes = notes

    def set_changed_lines(self, lines: Collection[int]) -> None:
        self._changed = lines

    def selected_lines(self) -> tuple[int, int] | None:
        return None

    def scroll_to_line(self, line: int) -> None:
        self._line = line

    def _update(self, rows: list[Row]) -> None:
        """Rows that stay keep their identity, which is what holds the reader's place and selection."""
        old, new = Counter(self.page.rows), Counter(rows)
        kept = {row: row for row, count in old.items() if count == 1 == new[row] and not row.control}
        self.fill([kept.get(row, row) for row in rows])
        if not kept:  # another text altogether
            self.verticalScrollBar().setValue(0)
