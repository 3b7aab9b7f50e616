"""A list of one- or two-line entries under headings, as the sidebar and the pickers show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ctor_desktop.ui.widgets import icons, theme
from ctor_desktop.ui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
BUTTON_WIDTH = 30


@dataclass(frozen=True)
class ListEntry:
    """One line of an `EntryList`: something to choose, or a heading."""

    title: str
    aside: str = ""  # at the end of the line
    detail: str = ""  # a second line
    icon: tuple[str, str] | None = None  # its name and colour
    tip: str = ""
    key: str = ""  # tells it from another of the same title
    heading: bool = False  # it cannot be chosen
    marked: bool = False  # the one in use
    quiet: bool = False  # its title is muted
    button: str = ""  # the icon of a button at the line's end, shown on a heading or under the mouse


class EntryList(QListView):
    """A list of entries, one of which is chosen by a click or by Enter."""

    chosen = Signal(object)
    button_clicked = Signal(object, QPoint)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "entries")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.clicked.connect(self._choose)

    @property
    def entries(self) -> Sequence[ListEntry]:
        return self._model.entries

    @property
    def current(self) -> ListEntry | None:
        return self.entry_at(self.currentIndex())

    def entry_at(self, index: Index) -> ListEntry | None:
        return self.entries[index.row()] if index.isValid() else None

    def set_entries(self, entries: Sequence[ListEntry]) -> None:
        """Replace the entries. The current entry and the scroll bar stay where they are."""
        if list(entries) == list(self.entries):
            return
        current, place = self.current, self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.entries = entries
        self._model.endResetModel()
        for row, entry in enumerate(entries):
            if current and not entry.heading and (entry.key or entry.title) == (current.key or current.title):
                self.setCurrentIndex(self._model.index(row))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    def go_to_first(self) -> None:
        """Make the entry in use the current one, or the first entry if none is in use."""
        rows = [row for row, entry in enumerate(self.entries) if not entry.heading]
        if rows:
            in_use = next((row for row in rows if self.entries[row].marked), rows[0])
            self.setCurrentIndex(self._model.index(in_use))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = event.position().toPoint()
        entry, left = self.entry_at(self.indexAt(place)), event.button() is Qt.MouseButton.LeftButton
        if entry and entry.button and left and place.x() >= self.viewport().width() - BUTTON_WIDTH:
            self.button_clicked.emit(entry, place)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore a second click. The first has chosen, and another entry may have moved under the mouse."""

    def _choose(self, index: Index) -> None:
        if (entry := self.entry_at(index)) and not entry.heading:
            self.chosen.emit(entry)


class _Model(QAbstractListModel):
    entries: Sequence[ListEntry] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.NoItemFlags if self.entries[index.row()].heading else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.title
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return ", ".join(filter(None, (entry.aside, entry.detail)))
        return tooltip(entry.tip) if role == Qt.ItemDataRole.ToolTipRole and entry.tip else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        entry = self._view.entries[index.row()]
        gap = 8 if entry.heading and index.row() else 0
        return QSize(0, _line_height() + gap + (theme.SMALL_SIZE + 5 if entry.detail else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours, box = self._view.entries[index.row()], theme.current(), option.rect
        painter.save()
        if fill := self._fill(entry, option.state):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 6, 6)
        line = box.adjusted(8, 8 if entry.heading and index.row() else 0, -8, 0)
        line.setHeight(_line_height())
        if entry.icon:
            icons.icon(*entry.icon).paint(painter, line.left(), line.center().y() - 6, 14, 14)
            line.setLeft(line.left() + 22)
        small = self._font(theme.SMALL_SIZE)
        font = self._font(theme.SMALL_SIZE, bold=True) if entry.heading else self._font(theme.SMALL_SIZE + 1)
        if entry.detail:
            _write(painter, line.translated(0, theme.SMALL_SIZE + 5), entry.detail, small, colours.muted)
        pointed = bool(entry.button and not entry.heading and option.state & QStyle.StateFlag.State_MouseOver)
        if pointed or (entry.button and entry.heading):
            icons.icon(entry.button).paint(painter, line.right() - 13, line.center().y() - 6, 14, 14)
            line.setRight(line.right() - 22)
        if entry.aside and not pointed:
            room = max(line.width() // 3, line.width() - QFontMetrics(font).horizontalAdvance(entry.title) - 24)
            width = min(QFontMetrics(small).horizontalAdvance(entry.aside) + 2, room)
            _write(painter, line.adjusted(line.width() - width, 0, 0, 0), entry.aside, small, colours.muted)
            line.setRight(line.right() - width - 8)
        _write(painter, line, entry.title, font, colours.muted if entry.heading or entry.quiet else colours.text)
        painter.restore()

    def _fill(self, entry: ListEntry, state: QStyle.StateFlag) -> str:
        keyboard = self._view.hasFocus() or self._view.focusPolicy() is Qt.FocusPolicy.NoFocus
        if keyboard and state & QStyle.StateFlag.State_Selected:
            return theme.current().accent_tint
        lit = entry.marked or (state & QStyle.StateFlag.State_MouseOver and not entry.heading)
        return theme.current().hover if lit else ""

    def _font(self, size: int, bold: bool = False) -> QFont:
        font = QFont(self._view.font())
        font.setPixelSize(size)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        return font


def _line_height() -> int:
    return theme.TEXT_SIZE + 15


def _write(painter: QPainter, box: QRect, text: str, font: QFont, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    shown = QFontMetrics(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
