"""A drop-down choice of modes, whose list says what each mode does."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.mode_names import MEANINGS

Index = QModelIndex | QPersistentModelIndex
MEANING = Qt.ItemDataRole.AccessibleDescriptionRole
PADDING = 8


def offer_modes(box: QComboBox, modes: Sequence[Mode], title_of: Callable[[Mode], str]) -> None:
    """Fill the box with these modes. In its open list, each has its meaning under its title."""
    if not isinstance(box.itemDelegate(), _WithMeaning):
        box.setItemDelegate(_WithMeaning(box))
    box.clear()
    for place, mode in enumerate(modes):
        box.addItem(title_of(mode))
        box.setItemData(place, tr(MEANINGS[mode]), MEANING)


class _WithMeaning(QStyledItemDelegate):
    """Draws an entry of the list in two lines, and keeps the list wide enough for the second."""

    def __init__(self, box: QComboBox) -> None:
        super().__init__(box)
        self._box = box

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = QFontMetrics(self._font(theme.SMALL_SIZE)).horizontalAdvance(index.data(MEANING) or "") + 4 * PADDING
        container = self._box.view().parentWidget()
        if container and container.minimumWidth() < width:
            container.setMinimumWidth(width)
        return QSize(width, theme.TEXT_SIZE + theme.SMALL_SIZE + 20)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, text_box = theme.current(), option.rect.adjusted(PADDING, 5, -PADDING, -5)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent_tint))
            painter.drawRoundedRect(option.rect, 5, 5)
        for text, size, colour, alignment in (
            (index.data(), theme.SMALL_SIZE + 1, colours.text, Qt.AlignmentFlag.AlignTop),
            (index.data(MEANING), theme.SMALL_SIZE, colours.muted, Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(self._font(size))
            painter.setPen(QColor(colour))
            painter.drawText(text_box, alignment, text)
        painter.restore()

    def _font(self, size: int) -> QFont:
        font = QFont(self._box.font())
        font.setPixelSize(size)
        return font
