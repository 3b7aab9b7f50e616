"""Shows one markdown text, such as a plan in review."""

from collections import Counter

from PySide6.QtWidgets import QWidget

from ctor_desktop.ui.chat.controls import ControlView
from ctor_desktop.ui.chat.plan_prose import plan_rows
from ctor_desktop.ui.chat.prose import markdown_rows
from ctor_desktop.ui.chat.rows import Row


class MarkdownView(ControlView):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__("Document", parent)

    def set_markdown(self, text: str) -> None:
        self._update(markdown_rows(text))

    def set_plan(self, text: str) -> None:
        self._update(plan_rows(text))

    def _update(self, rows: list[Row]) -> None:
        """Rows that stay keep their identity, which is what holds the reader's place and selection."""
        old, new = Counter(self.page.rows), Counter(rows)
        kept = {row: row for row, count in old.items() if count == 1 == new[row] and not row.control}
        self.fill([kept.get(row, row) for row in rows])
        if not kept:  # another text altogether
            self.verticalScrollBar().setValue(0)
