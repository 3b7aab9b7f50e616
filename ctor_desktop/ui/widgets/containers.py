"""Widgets that arrange others."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from ctor_desktop.ui.widgets.basics import STRETCH, Margins, button, column, row
from ctor_desktop.ui.widgets.icons import icon
from ctor_desktop.ui.widgets.theme import COLUMN_WIDTH


def holder(layout: QLayout) -> QWidget:
    """A transparent widget around a layout."""
    made = QWidget()
    made.setProperty("role", "clear")
    made.setLayout(layout)
    return made


def centred(layout: QLayout, width: int = COLUMN_WIDTH, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    """The layout in the middle of a row, as wide as there is room for, up to `width`."""
    inner = holder(layout)
    inner.setMaximumWidth(width)
    box = row(STRETCH, inner, STRETCH, gap=0, margins=margins)
    box.setStretch(1, 10_000)
    return box


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def holds_keyboard(widget: QWidget) -> bool:
    """Whether the focus of the widget's window is inside the widget."""
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


class Snug(QScrollArea):
    """A scroll area as tall as its content, up to `limit`.

    It scrolls past that, or when the window is short of room.
    """

    def __init__(self, layout: QLayout, limit: int) -> None:
        super().__init__(widgetResizable=True)
        self._limit = limit
        self._content = holder(layout)
        self.setWidget(self._content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        content = self._content
        height = content.heightForWidth(self.width()) if content.hasHeightForWidth() else content.sizeHint().height()
        return QSize(0, min(height, self._limit))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, min(self.sizeHint().height(), 40))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class Fold(QWidget):
    """A heading that shows or hides `body`."""

    def __init__(self, title: str, body: QWidget, *beside: QWidget, unfolded: bool = True) -> None:
        super().__init__()
        self._body = body
        self.heading = button(title, "quiet", "chevron-down")
        self.heading.setProperty("fold", True)
        self.heading.setCheckable(True)
        self.heading.setChecked(unfolded)
        self.heading.toggled.connect(self._unfold)
        self.setLayout(column(row(self.heading, STRETCH, *beside), body, gap=4))
        self._unfold(unfolded)

    def _unfold(self, unfolded: bool) -> None:
        self.heading.setIcon(icon("chevron-down" if unfolded else "chevron-right"))
        self._body.setVisible(unfolded)
