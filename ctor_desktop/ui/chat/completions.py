"""The list of slash commands that opens above the message box."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from ctor_desktop.ui import theme

WIDTH = 400
ROW_HEIGHT = 30
PADDING = 4


class Completions(QTreeWidget):
    """A child of the window rather than a popup, so that the keyboard and the input method stay with the box."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Commands")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.itemClicked.connect(self._choose)

    def offer(self, commands: Mapping[str, str], window: QWidget, above: QPoint) -> None:
        colours = theme.current()
        self.setParent(window)
        self.setStyleSheet(
            f"QTreeWidget {{ background: {colours.page}; border: 1px solid {colours.border};"
            f" border-radius: {theme.RADIUS}px; padding: {PADDING}px; }}"
            f"QTreeWidget::item {{ height: {ROW_HEIGHT}px; padding: 0 8px; border: none; border-radius: 0; }}"
            f"QTreeWidget::item:selected {{ background: {colours.accent_tint}; color: {colours.text}; }}"
        )
        self.clear()
        for name, description in commands.items():
            QTreeWidgetItem(self, [name, description]).setForeground(1, QColor(colours.muted))
        self.setCurrentIndex(self.model().index(0, 0))
        height = len(commands) * self.sizeHintForRow(0) + 2 * PADDING + 2
        self.setGeometry(above.x(), max(0, above.y() - height - 2 * theme.GAP), WIDTH, height)
        self.show()
        self.raise_()

    def command(self) -> str:
        return str(self.currentIndex().siblingAtColumn(0).data())

    def move_by(self, rows: int) -> None:
        self.setCurrentIndex(self.model().index((self.currentIndex().row() + rows) % self.topLevelItemCount(), 0))

    def _choose(self) -> None:
        self.chosen.emit(self.command())
