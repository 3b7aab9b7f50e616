"""Makes a view's painted controls and its links work, by mouse and by keyboard."""

from html import escape

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDesktopServices,
    QFocusEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QToolTip, QWidget

from ctor_desktop.ui.chat.backdrop import Backdrop
from ctor_desktop.ui.chat.rows import SPINNER, Control
from ctor_desktop.ui.chat.view import RowView

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ARRIVALS = {Qt.FocusReason.TabFocusReason: 1, Qt.FocusReason.BacktabFocusReason: -1}
_ACTIVATING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def copy(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


class ControlView(RowView):
    """Up and Down go from control to control and scroll between them; Enter or Space works the current one."""

    activated = Signal(object)  # a Control that the view cannot carry out itself
    file_wanted = Signal(str, int)  # a path as written, and a line or 0

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(name, parent)
        self._current: QTextCursor | None = None  # cursors, since they move with their row
        self._copied = QTextCursor()
        self._hovered: int | None = None
        self._pressed: tuple[int | None, str] = (None, "")
        self._spin = QTimer(self, singleShot=True, interval=60)
        self._spin.timeout.connect(self._turn_spinners)
        self._tick = QTimer(self, singleShot=True, interval=1200)
        self._tick.timeout.connect(self.viewport().update)
        self.setAccessibleDescription("Up and Down move between cards, code blocks and links. Enter opens or copies.")
        self.viewport().setMouseTracking(True)

    def menu_for(self, index: int) -> QMenu:
        """The context menu at this row."""
        menu = self._link_menu(index)
        menu.addAction("Copy", self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction("Select all", self.selectAll)
        return menu

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, current = self.in_sight(), self._current_index() if self.hasFocus() else None
        copied = self.page.index_at(self._copied.position()) if self._tick.isActive() else None
        with QPainter(self.viewport()) as painter:
            painter.translate(-self.scrolled())
            backdrop = Backdrop(painter, self.page)
            backdrop.panels(rows)
            for placed in rows:
                if placed.index == current or (placed.index == self._hovered and placed.row.control):
                    backdrop.highlight(placed, focused=placed.index == current)
                backdrop.row(placed, copied=placed.index == copied)
        if not self._spin.isActive() and any(placed.row.mark == SPINNER for placed in rows):
            self._spin.start()
        super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        index, link = self._under(event.position())
        self._hover(index)
        pointing = index is not None or link
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if pointing else Qt.CursorShape.IBeamCursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        direction = _ARRIVALS.get(event.reason())
        if direction and self._current_index() is None and (stops := self._stops()):
            self._make_current(stops[::direction][0])
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._current, self._pressed = None, self._under(event.position())
        self.viewport().update()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._under(event.position())[0] is None:
            super().mouseDoubleClickEvent(event)
        else:
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index, link = under = self._under(event.position())
        if event.button() != Qt.MouseButton.LeftButton or under != self._pressed or self.textCursor().hasSelection():
            return
        if index is not None:
            self._activate(index)
        elif link:
            QDesktopServices.openUrl(QUrl(link))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = event.key(), self.verticalScrollBar()
        if key in _STEPS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._step(_STEPS[key])
        elif key in _ACTIVATING and (index := self._current_index()) is not None:
            self._activate(index)
        elif key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if key == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.page.rows:
            current = self._current_index() if event.reason() == QContextMenuEvent.Reason.Keyboard else None
            self.menu_for(self.index_at(event.pos().y()) if current is None else current).popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        link = self.anchorAt(event.pos())
        QToolTip.showText(event.globalPos(), link and f"<qt>{escape(link)}</qt>", self)
        return True

    def _under(self, point: QPointF) -> tuple[int | None, str]:
        """The row whose control is at this point of the viewport, and the link there."""
        if not self.page.rows:
            return None, ""
        placed = self.placed(self.index_at(point.y() - 3))
        hit = placed.row.control and placed.target.contains(point + QPointF(self.scrolled()))
        return placed.index if hit else None, self.anchorAt(point.toPoint())

    def _hover(self, index: int | None) -> None:
        if index != self._hovered:
            self._hovered = index
            self.viewport().update()

    def _stops(self) -> list[int]:
        top, height = self.scrolled().y(), self.viewport().height()
        rows = (placed for placed in self.in_sight() if top <= placed.column.top() <= top + height - 16)
        return [placed.index for placed in rows if placed.row.control or placed.row.links]

    def _current_index(self) -> int | None:
        index = None if self._current is None else self.page.index_at(self._current.position())
        return index if index is not None and index in self._stops() else None

    def _step(self, direction: int) -> None:
        current = self._current_index()
        ahead = [stop for stop in self._stops()[::direction] if current is None or (stop - current) * direction > 0]
        if ahead:
            self._make_current(ahead[0])
        else:
            self.verticalScrollBar().setValue(self.scrolled().y() + direction * 48)

    def _make_current(self, index: int) -> None:
        self._current, value = QTextCursor(self.page.block(index)), self.scrolled().y()
        self.setTextCursor(self._current)  # a screen reader follows it
        self.verticalScrollBar().setValue(value)
        self.viewport().update()

    def _activate(self, index: int) -> None:
        match self.page.rows[index].control:
            case None:
                corner = self.placed(index).text.bottomLeft().toPoint() - self.scrolled() + QPoint(0, 4)
                self._link_menu(index).popup(self.viewport().mapToGlobal(corner))
            case Control("copy", code):
                copy(code)
                self._copied = QTextCursor(self.page.block(index))
                self._tick.start()
                self.viewport().update()
            case control:
                self.activated.emit(control)
                if self._current is not None:
                    self._make_current(index)

    def _link_menu(self, index: int) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for link in self.page.rows[index].links:
            shown = self.fontMetrics().elidedText(link, Qt.TextElideMode.ElideRight, 480).replace("&", "&&")
            menu.addAction(f"Open {shown}").triggered.connect(lambda _, to=link: QDesktopServices.openUrl(QUrl(to)))
            menu.addAction("Copy link address").triggered.connect(lambda _, to=link: copy(to))
            menu.addSeparator()
        return menu

    def _turn_spinners(self) -> None:
        for placed in self.in_sight():
            if placed.row.mark == SPINNER:
                self.viewport().update(placed.mark.toRect().translated(-self.scrolled()))
