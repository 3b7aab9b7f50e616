"""A read-only view of rows in a centred column, which keeps the reader's place as they change."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, QRectF, Qt, QTimer, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QShowEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QFrame, QTextBrowser, QWidget

from ctor_desktop.ui.richtext.backdrop import Placed
from ctor_desktop.ui.richtext.page import SOFT_BREAK, RowDocument
from ctor_desktop.ui.richtext.rows import Row
from ctor_desktop.ui.richtext.selection import Place
from ctor_desktop.ui.widgets import theme

FILL_BATCH = 400
RESTYLING = (QEvent.Type.PaletteChange, QEvent.Type.StyleChange, QEvent.Type.FontChange)


class RowView(QTextBrowser):
    """Shows rows as selectable text. `ControlView` adds their panels, marks and controls."""

    margin = 20
    gutter = theme.GAP  # the least room on the right
    column_width = theme.COLUMN_WIDTH
    follows_end = False

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.page = RowDocument(self.document())
        self._sides = 0, 0
        self.changing = False  # true during an edit, when the rows and the document may disagree
        self._wanted: Sequence[Row] = ()
        self._filler = QTimer(self, singleShot=True, interval=20)
        self._filler.timeout.connect(self._fill_further)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setTabStopDistance(32)
        self._centre()

    def show_rows(self, rows: Sequence[Row], *, follow: bool = True) -> None:
        """Show these rows. With `follow`, a view that follows the end and is at it stays there."""
        with self._place_kept(follow=follow):
            self._show_keeping_selection(rows)
        self.viewport().update()

    def fill(self, rows: Sequence[Row]) -> None:
        """Show the rows, a batch at a time if there are very many, so that the window stays alive."""
        self._wanted = rows
        self._fill_further()

    def fill_to(self, index: int) -> None:
        """Show at once the rows that are still to come, up to this one."""
        if index >= len(self.page.rows):
            self.show_rows(self._wanted[: index + FILL_BATCH])

    def at_end(self) -> bool:
        bar = self.verticalScrollBar()
        return bar.value() >= bar.maximum() - 4

    def placed(self, index: int) -> Placed:
        bounds = self.page.bounds(index)
        column = QRectF(self._sides[0], bounds.top(), self.viewport().width() - sum(self._sides), bounds.height())
        return Placed(index, self.page.rows[index], column, self.page.block(index))

    def index_at(self, y: float) -> int:
        """The first row that ends below this height of the viewport, or else the last."""
        y += self.verticalScrollBar().value()
        return bisect_left(range(len(self.page.rows) - 1), y, key=lambda index: self.page.bounds(index).bottom())

    def in_sight(self, area: QRect | None = None) -> list[Placed]:
        """The rows in the viewport, or in this part of it, and one more on each side, whose panel may reach into it."""
        area = area or self.viewport().rect()
        first, last = self.index_at(area.top()), self.index_at(area.top() + area.height())
        return [self.placed(index) for index in range(max(first - 1, 0), min(last + 2, len(self.page.rows)))]

    def bring_into_sight(self, cursor: QTextCursor, below: int) -> None:
        """Scroll the cursor to the middle, unless it is already in sight and lower than the height `below`."""
        area, height = self.cursorRect(cursor), self.viewport().height()
        if area.top() < below or area.bottom() > height:
            self.verticalScrollBar().setValue(self.scrolled().y() + area.center().y() - height // 2)

    def scrolled(self) -> QPoint:
        return QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Answer every request for a resource with a blank image. Given None, Qt would read the file itself."""
        # With None, Qt would go on to read the file itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def createMimeDataFromSelection(self) -> QMimeData:
        """The selection as plain text, including the bullets and numbers that are only painted."""
        cursor, lines = self.textCursor(), []
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        indices = range(self.page.index_at(start), self.page.index_at(end) + 1) if self.page.rows else range(0)
        for index in indices:
            row, (first, last) = self.page.rows[index], self.page.extent(index)
            mark = f"{row.mark.text} " if row.mark and row.mark.text and start <= first and len(indices) > 1 else ""
            if row.table and start <= first and last <= end:
                lines += ["\t".join(Row(cell).text for cell in line) for line in row.table.cells]
            else:
                lines.append(mark + self._text_between(max(start, first), min(end, last)))
        data = QMimeData()
        data.setText("\n".join(lines))
        return data

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._place_kept(follow=True):
            self._centre()
            super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        with self._place_kept(follow=True):  # Qt would scroll to its cursor
            super().showEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in RESTYLING and self.page.outdated:
            with self._place_kept(follow=True):
                self.page.restyle()

    def _fill_further(self) -> None:
        self.show_rows(self._wanted[: len(self.page.rows) + FILL_BATCH])
        if len(self.page.rows) < len(self._wanted):
            self._filler.start()

    def _text_between(self, start: int, end: int) -> str:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(max(start, end), QTextCursor.MoveMode.KeepAnchor)
        text = cursor.selectedText().replace(SOFT_BREAK, "")
        # Qt marks a table's cells and its end with these characters.
        return text.replace("\ufdd0", "\t").replace("\ufdd1", "").replace("\u2029", "\t")

    def _centre(self) -> None:
        """Set the margins that centre the column.

        The scroll bar's room comes out of the right one, so the column stays put when the bar appears.
        """
        left = max(self.margin, (self.width() - self.column_width) // 2)
        right = max(left - self.width() + self.viewport().width(), self.gutter)
        if (left, right) != self._sides:
            self._sides = left, right
            form = self.document().rootFrame().frameFormat()
            form.setMargin(self.margin)
            form.setLeftMargin(left)
            form.setRightMargin(right)
            self.document().rootFrame().setFrameFormat(form)

    def _show_keeping_selection(self, rows: Sequence[Row]) -> None:
        """Qt would drop a selection in a row that is written anew, and stretch one over text added at its end."""
        cursor = self.textCursor()
        if not (cursor.hasSelection() and self.page.rows):
            self.page.show(rows)
            return
        places = [Place.at(self.page, end) for end in (cursor.anchor(), cursor.position())]
        trackers = [QTextCursor(self.document()) for _ in places]  # for an end whose text is gone
        for tracker, end in zip(trackers, (cursor.anchor(), cursor.position()), strict=True):
            tracker.setPosition(end)
            tracker.setKeepPositionOnInsert(True)
        changes = self.page.show(rows)
        anchor, position = (
            place.position(self.page, changes) or tracker.position()
            for place, tracker in zip(places, trackers, strict=True)
        )
        if (anchor, position) != (cursor.anchor(), cursor.position()):
            cursor.setPosition(anchor)
            cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)

    @contextmanager
    def _place_kept(self, *, follow: bool) -> Iterator[None]:
        """Stay at the end if the reader is there, and else keep the row at the top where it is."""
        if self.changing:  # a scroll bar that appears resizes the view, while rows and document still disagree
            yield
            return
        bar = self.verticalScrollBar()
        to_end, value = follow and self.follows_end and self.at_end(), bar.value()
        anchors = []
        if not to_end and self.page.rows and (value or self.follows_end):
            first = self.index_at(0)
            nearby = range(first, min(first + 8, len(self.page.rows)))
            anchors = [(self.page.rows[index], self.page.bounds(index).top() - value) for index in nearby]
        self.changing = True
        try:
            yield
            # Qt lays out and sets the range later, which would show as a jump.
            bar.setMaximum(max(0, int(self.document().size().height()) - self.viewport().height()))
        finally:
            self.changing = False
        places = {id(row): index for index, row in enumerate(self.page.rows)} if anchors else {}
        kept = (round(self.page.bounds(places[id(row)]).top() - offset) for row, offset in anchors if id(row) in places)
        bar.setValue(bar.maximum() if to_end else next(kept, value))
