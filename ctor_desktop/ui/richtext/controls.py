"""Makes a view's painted controls and its links work, by mouse and by keyboard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
from PySide6.QtWidgets import QMenu, QPushButton, QToolTip, QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.backdrop import Backdrop, Placed
from ctor_desktop.ui.richtext.files import file_of
from ctor_desktop.ui.richtext.rows import SPINNER, Control, Row
from ctor_desktop.ui.richtext.view import RowView
from ctor_desktop.ui.state.drawing import drawing
from ctor_desktop.ui.widgets.basics import icon_button

OFFER_SIZE = 24

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_ARRIVALS = {Qt.FocusReason.TabFocusReason: 1, Qt.FocusReason.BacktabFocusReason: -1}
_ACTIVATING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def copy(text: str) -> None:
    QGuiApplication.clipboard().setText(text)


def _address(link: str) -> str:
    path, line = file_of(link) or (link, 0)
    return f"{path}:{line}" if line else path


@dataclass(frozen=True)
class HoverAction:
    """What the person can do with a whole block. Its button appears beside the block that they point at."""

    text: str
    icon: str
    index: int  # the block's first row
    take: Callable[[], None]
    harmless: bool = False  # if so, Enter takes it at once and opens no menu


class ControlView(RowView):
    """A view whose rows have controls and links.

    Up and Down go from control to control and scroll between them. Enter or Space works the current one.
    """

    activated = Signal(object)  # a Control that the view cannot carry out itself
    file_wanted = Signal(str, int)  # a path as written, and a line or 0

    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(name, parent)
        # The current row and the row just copied are held as cursors, since a cursor moves with its text.
        self._current: QTextCursor | None = None
        self._copied = QTextCursor()
        self._hovered: int | None = None
        self._pointer: float | None = None  # the mouse pointer's height in the viewport
        self._offer_button: QPushButton | None = None
        self._pressed: tuple[int | None, str] = (None, "")
        self._spin = QTimer(self, singleShot=True, interval=60)
        self._spin.timeout.connect(self._turn_spinners)
        self._tick = QTimer(self, singleShot=True, interval=1200)
        self._tick.timeout.connect(self.viewport().update)
        self.setAccessibleDescription(
            tr("Up and Down move between cards, code blocks and links. Enter opens or copies. Shift+Enter shows more.")
        )
        self.verticalScrollBar().valueChanged.connect(self._show_offer)
        self.viewport().setMouseTracking(True)

    def offer_at(self, index: int) -> HoverAction | None:
        """The action for the block that holds this row, if it has one. Subclasses override this."""
        return None

    def paint_beside(self, backdrop: Backdrop, rows: list[Placed]) -> None:
        """Paint in the margins beside these rows. Subclasses override this."""

    def show_rows(self, rows: Sequence[Row], *, follow: bool = True) -> None:
        super().show_rows(rows, follow=follow)
        self._show_offer()

    def menu_for(self, index: int) -> QMenu:
        """The context menu at this row."""
        menu = self._row_menu(index)
        menu.addAction(tr("Copy"), self.copy).setEnabled(self.textCursor().hasSelection())
        menu.addAction(tr("Select all"), self.selectAll)
        return menu

    @drawing()
    def paintEvent(self, event: QPaintEvent) -> None:
        rows, current = self.in_sight(event.rect()), self._current_index() if self.hasFocus() else None
        copied = self.page.index_at(self._copied.position()) if self._tick.isActive() else None
        with QPainter(self.viewport()) as painter:
            painter.translate(-self.scrolled())
            backdrop = Backdrop(painter, self.page)
            backdrop.panels(rows)
            self.paint_beside(backdrop, rows)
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
        self._pointer = event.position().y()
        self._hover(index)
        pointing = index is not None or link
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if pointing else Qt.CursorShape.IBeamCursor)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        direction = _ARRIVALS.get(event.reason())
        if direction and self._current_index() is None and (stops := self._stops()):
            self._make_current(stops[0] if direction > 0 else stops[-1])
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_offer()
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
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
        if link:
            self._follow(link)
        elif index is not None:
            self._activate(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = event.key(), self.verticalScrollBar()
        if key in _STEPS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self._step(_STEPS[key])
        elif key in _ACTIVATING and (index := self._current_index()) is not None:
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._pop_up(index)
            else:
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
        QToolTip.showText(event.globalPos(), link and f"<qt>{escape(_address(link))}</qt>", self)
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
        self._show_offer()

    def _offered(self) -> HoverAction | None:
        """The action for the block under the pointer, or with no pointer for the one that has the keyboard."""
        if self.changing or not self.page.rows:
            return None
        if self._pointer is None:
            index = self._current_index() if self.hasFocus() else None
            return None if index is None else self.offer_at(index)
        index = self.index_at(self._pointer - 6)
        near = self._pointer + self.scrolled().y() < self.page.bounds(index).bottom() + 12
        return self.offer_at(index) if near else None

    def _show_offer(self) -> None:
        offer = self._offered()
        if offer and self._offer_button is None:
            self._offer_button = icon_button(offer.text, offer.icon, size=OFFER_SIZE)
            self._offer_button.setParent(self.viewport())
            self._offer_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has Enter and the menu
            self._offer_button.clicked.connect(self._take_offer)
        if self._offer_button:
            self._offer_button.setVisible(offer is not None)
            if offer:
                column = self.placed(offer.index).column.toRect().translated(-self.scrolled())
                x = min(column.right() + 4, self.viewport().width() - OFFER_SIZE)
                self._offer_button.move(x, max(column.top() - 2, 0))

    def _take_offer(self) -> None:
        if offer := self._offered():
            offer.take()

    def _stops(self) -> list[int]:
        """The rows in sight that Up and Down stop at."""
        top, height = self.scrolled().y(), self.viewport().height()
        rows = (placed for placed in self.in_sight() if top <= placed.column.top() <= top + height - 16)
        return [placed.index for placed in rows if placed.row.control or placed.row.links or self._opens_offer(placed)]

    def _opens_offer(self, placed: Placed) -> bool:
        offer = self.offer_at(placed.index)
        return offer is not None and offer.index == placed.index

    def _current_index(self) -> int | None:
        """The row that has the keyboard, if it is still in sight."""
        index = None if self._current is None else self.page.index_at(self._current.position())
        return index if index is not None and index in self._stops() else None

    def _step(self, direction: int) -> None:
        """Go to the next stop in this direction, or scroll if none is in sight."""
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
        self._pointer = None
        self._show_offer()
        self.viewport().update()

    def _activate(self, index: int) -> None:
        """Work the row's control. For a row with none, take its harmless action or open its menu."""
        match self.page.rows[index].control:
            case None if (offer := self.offer_at(index)) and offer.harmless and not self.page.rows[index].links:
                offer.take()
            case None:
                self._pop_up(index)
            case Control("copy", code):
                copy(code)
                self._copied = QTextCursor(self.page.block(index))
                self._tick.start()
                self.viewport().update()
            case control:
                self.activated.emit(control)
                if self._current is not None and index < len(self.page.rows):
                    self._make_current(index)

    def _follow(self, link: str) -> None:
        if file := file_of(link):
            self.file_wanted.emit(*file)
        else:
            QDesktopServices.openUrl(QUrl(link))

    def _pop_up(self, index: int) -> None:
        corner = self.placed(index).text.bottomLeft().toPoint() - self.scrolled() + QPoint(0, 4)
        menu = self.menu_for(index)
        menu.popup(self.viewport().mapToGlobal(corner))
        menu.setActiveAction(next(action for action in menu.actions() if action.isEnabled()))

    def _row_menu(self, index: int) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for link in self.page.rows[index].links:
            address, copying = _address(link), tr("Copy path") if file_of(link) else tr("Copy link address")
            shown = self.fontMetrics().elidedText(address, Qt.TextElideMode.ElideRight, 480).replace("&", "&&")
            menu.addAction(tr("Open {title}", title=shown)).triggered.connect(lambda _, to=link: self._follow(to))
            menu.addAction(copying).triggered.connect(lambda _, to=address: copy(to))
            menu.addSeparator()
        if offer := self.offer_at(index):
            menu.addAction(offer.text).triggered.connect(lambda: offer.take())
            menu.addSeparator()
        return menu

    def _turn_spinners(self) -> None:
        for placed in self.in_sight():
            if placed.row.mark == SPINNER:
                self.viewport().update(placed.mark.toRect().translated(-self.scrolled()))
