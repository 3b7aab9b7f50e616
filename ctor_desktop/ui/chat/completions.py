"""The list of commands or files that opens above the message box."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from ctor_desktop.ui.widgets import theme

WIDTH = 520
MAX_ROWS = 10


class Completions(QTreeWidget):
    """A list of choices above the message box.

    It is a child of the window and not a popup, so that the keyboard and the input method stay with the box.
    """

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTreeWidget::item { border-radius: 0; }")  # two cells make one row
        self.itemClicked.connect(self._choose)

    def offer(self, title: str, choices: Mapping[str, str], box: QWidget) -> None:
        """Show the choices above `box`, or hide if there are none. Each maps to its description, which may be empty."""
        if not choices:
            self.hide()
            return
        window, described = box.window(), any(choices.values())
        self.setAccessibleName(title)
        self.setParent(window)
        window.installEventFilter(self)
        self.clear()
        self.setColumnCount(2 if described else 1)
        self.setTextElideMode(Qt.TextElideMode.ElideRight if described else Qt.TextElideMode.ElideMiddle)
        for name, description in choices.items():
            QTreeWidgetItem(self, [name, " ".join(description.split())]).setForeground(1, QColor(theme.current().muted))
        if described:
            self.resizeColumnToContents(0)
        else:
            self.setColumnWidth(0, 1)
        self.setCurrentIndex(self.model().index(0, 0))
        self.ensurePolished()
        above = box.mapTo(window, QPoint(0, 0))
        height = min(len(choices), MAX_ROWS) * self.sizeHintForRow(0) + 2 * self.frameWidth()
        self.setGeometry(above.x(), max(0, above.y() - height - 2 * theme.GAP), min(WIDTH, box.width()), height)
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.parent() and event.type() == QEvent.Type.Resize:  # the box has moved away
            self.hide()
        return super().eventFilter(watched, event)

    def choice(self) -> str:
        return str(self.currentIndex().siblingAtColumn(0).data())

    def move_by(self, rows: int) -> None:
        self.setCurrentIndex(self.model().index((self.currentIndex().row() + rows) % self.topLevelItemCount(), 0))

    def _choose(self) -> None:
        self.chosen.emit(self.choice())
