"""The list of slash commands that opens above the message box."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ctor_desktop.ui import theme

WIDTH = 400


class Completions(QTreeWidget):
    """A child of the window rather than a popup, so that the keyboard and the input method stay with the box."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Commands")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTreeWidget::item { border-radius: 0; }")  # two cells make one row
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.itemClicked.connect(self._choose)

    def offer(self, commands: Mapping[str, str], window: QWidget, above: QPoint) -> None:
        self.setParent(window)
        window.installEventFilter(self)
        self.clear()
        for name, description in commands.items():
            QTreeWidgetItem(self, [name, description]).setForeground(1, QColor(theme.current().muted))
        self.setCurrentIndex(self.model().index(0, 0))
        self.ensurePolished()
        height = len(commands) * self.sizeHintForRow(0) + 2 * self.frameWidth()
        self.setGeometry(above.x(), max(0, above.y() - height - 2 * theme.GAP), WIDTH, height)
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.parent() and event.type() == QEvent.Type.Resize:  # the box has moved away
            self.hide()
        return super().eventFilter(watched, event)

    def command(self) -> str:
        return str(self.currentIndex().siblingAtColumn(0).data())

    def move_by(self, rows: int) -> None:
        self.setCurrentIndex(self.model().index((self.currentIndex().row() + rows) % self.topLevelItemCount(), 0))

    def _choose(self) -> None:
        self.chosen.emit(self.command())
