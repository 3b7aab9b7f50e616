"""The bar that finds text in a transcript, and goes from match to match."""

from collections.abc import Iterator
from itertools import islice
from typing import Protocol

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit

from ctor_desktop.language import tr
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.chat.items import rows_of
from ctor_desktop.ui.chat.search import ChatSearch, is_folded, text_of
from ctor_desktop.ui.richtext.view import RESTYLING, RowView
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import LineEdit, icon_button, label, named, row

WIDTH = 400
MOST_MARKED = 300


class SearchableChat(Protocol):
    """A conversation of which only a part is rendered at a time."""

    @property
    def items(self) -> list[ChatItem]:
        """All of its items, oldest first, whether rendered or not."""

    def reach(self, item: ChatItem) -> None:
        """Render this item."""

    def extent_of(self, item: ChatItem) -> tuple[int, int] | None:
        """Where the item's text starts and ends in the document, if it is rendered."""

    def refresh(self) -> None:
        """Draw the items again."""


class FindBar(QFrame):
    """A search field over a chat. It starts at the newest match, and the next one is older, as in a terminal."""

    def __init__(self, view: RowView, chat: SearchableChat) -> None:
        """The bar searches the items of `chat`, and floats over the `view` that shows them."""
        super().__init__(view)
        self._view, self._chat = view, chat
        self._search = ChatSearch()
        self._match: tuple[ChatItem, int] | None = None  # an item, and which of its matches, from its top
        self._unfolded: ChatItem | None = None  # the item that the bar opened to show a match
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._advance)
        self.query = named(tr("Find in the chat"), LineEdit(placeholderText=tr("Find in the chat")))
        self.count = label(role="small")
        buttons = {
            tr("Next match (older)"): "chevron-up",
            tr("Previous match (newer)"): "chevron-down",
            tr("Close find"): "close",
        }
        older, newer, close = (icon_button(name, icon) for name, icon in buttons.items())
        self.setProperty("role", "outline")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setLayout(row(self.query, row(self.count, margins=(6, 0, 4, 0)), older, newer, close, gap=2))
        self.setContentsMargins(6, 6, 6, 6)
        self.query.textChanged.connect(self._start)
        older.clicked.connect(lambda: self._step(1))
        newer.clicked.connect(lambda: self._step(-1))
        close.clicked.connect(self._close)
        view.installEventFilter(self)
        view.verticalScrollBar().valueChanged.connect(self.mark)

    def open(self) -> None:
        if self.isHidden():
            self._place()
            self.show()
            self._start()
        self.query.setFocus()
        self.query.selectAll()

    def search_again(self) -> None:
        """Repeat the search because the items have changed.

        A search that is under way is left to finish, or a busy session would never let it end.
        """
        if not self.isHidden() and self._search.done:
            self._search.begin(self.query.text(), self._chat.items)
            self._timer.start(200)

    def reset(self) -> None:
        """Forget what was found and search afresh, because all the items have been replaced."""
        self._search, self._unfolded = ChatSearch(), None
        if not self.isHidden():
            self._start()

    def mark(self) -> None:
        """Colour the matches that are in sight."""
        view, colours, marks = self._view, theme.current(), []
        if self.isHidden() or view.changing:
            return
        if view.page.rows:
            sight = view.in_sight()
            others = self._matches(view.page.extent(sight[0].index)[0], view.page.extent(sight[-1].index)[1])
            tint = QColor(theme.DARK.warning)  # the light theme's is too dark to shine through
            tint.setAlpha(90)
            marks = [_mark(cursor, tint, colours.text) for cursor in islice(others, MOST_MARKED)]
            marks += [_mark(cursor, QColor(colours.accent), colours.on_accent) for cursor in self._current()]
        view.setExtraSelections(marks)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        elif event.type() in RESTYLING:  # the transcript is about to write its text afresh
            QTimer.singleShot(0, self, self.mark)
        return not self.isHidden() and self._takes(event)

    def event(self, event: QEvent) -> bool:
        return self._takes(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Step through the matches on Enter, Up and Down.

        No key is passed on, or the transcript behind the bar would obey it too.
        """
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)

    def _takes(self, event: QEvent) -> bool:
        """Handle Find Next, Find Previous and Esc, and return whether the event was one of them.

        They work from the transcript too. While the bar is open, Esc closes it and never stops the agent.
        """
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.matches(QKeySequence.StandardKey.FindNext):
            step = 1
        elif event.matches(QKeySequence.StandardKey.FindPrevious):
            step = -1
        elif event.key() == Qt.Key.Key_Escape:
            step = 0
        else:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            if step:
                self._step(step)
            else:
                self._close()
        return True

    def _place(self) -> None:
        width = min(WIDTH, self._view.width() - 40)
        self.setGeometry(self._view.width() - width - 20, theme.GAP, width, self.sizeHint().height())

    def _close(self) -> None:
        self._timer.stop()
        self._unfolded = None  # what the person found stays open
        self._view.setExtraSelections([])
        self._view.setFocus()
        self.hide()

    def _start(self) -> None:
        self._match = None
        self._fold_back()
        self._search.begin(self.query.text(), self._chat.items)
        self._advance()

    def _advance(self) -> None:
        self._search.advance()
        if not self._search.done:
            self._timer.start(0)
        self._step(0)

    def _step(self, direction: int) -> None:
        """Go to an older match (1) or a newer one (-1), or stay (0), and update the count."""
        found = self._search.found()
        total, number = sum(count for _, count in found), self._number(found)
        if total and (direction or number is None):
            number = 0 if number is None else (number + direction) % total
            self._go_to(found, number)
        more = "" if self._search.done else "…"
        if number is not None:
            self.count.setText(tr("{number:,} of {total:,}{more}", number=number + 1, total=total, more=more))
        elif self._search.done and self._search.query:
            self.count.setText(tr("No matches"))
        else:
            self.count.setText(more)
        self.mark()

    def _number(self, found: list[tuple[ChatItem, int]]) -> int | None:
        """How many matches are newer than the current one, or None if there is no current one."""
        newer = 0
        for item, count in found:
            if self._match and item is self._match[0]:
                return newer + max(count - 1 - self._match[1], 0)
            newer += count
        return None

    def _go_to(self, found: list[tuple[ChatItem, int]], number: int) -> None:
        for item, count in found:
            if number < count:
                self._match = item, count - 1 - number
                self._show(item, count)
                return
            number -= count

    def _show(self, item: ChatItem, count: int) -> None:
        """Scroll to the current match, opening the item if some of its `count` matches are folded away."""
        if item is not self._unfolded:
            self._fold_back()
        if item.within and not item.within.toggled:
            item.within.toggle()
        rows = rows_of(item)
        if is_folded(rows) and text_of(rows).count(self._search.query.lower()) < count:
            item.toggle()
            self._unfolded = item
        self._chat.reach(item)
        for cursor in self._current():
            self._view.bring_into_sight(cursor, below=self.geometry().bottom())

    def _fold_back(self) -> None:
        """Close the item that the bar opened."""
        item, self._unfolded = self._unfolded, None
        if item and not is_folded(rows_of(item)):
            item.toggle()
            self._chat.refresh()

    def _current(self) -> list[QTextCursor]:
        """The current match as a list of one cursor, or an empty list if it is not rendered."""
        if self._match is None:
            return []
        item, index = self._match
        extent = self._chat.extent_of(item)
        if extent is None:
            return []
        return list(islice(self._matches(*extent), index + 1))[-1:]

    def _matches(self, start: int, end: int) -> Iterator[QTextCursor]:
        while self._search.query:
            cursor = self._view.document().find(self._search.query, start)
            if cursor.isNull() or (start := cursor.selectionEnd()) > end:
                return
            yield cursor


def _mark(cursor: QTextCursor, behind: QColor, ink: str) -> QTextEdit.ExtraSelection:
    mark = QTextEdit.ExtraSelection()
    mark.cursor = cursor
    mark.format.setBackground(behind)
    mark.format.setForeground(QColor(ink))
    return mark
