"""Shows the diff or the command that a person is asked to allow."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.backdrop import Backdrop
from ctor_desktop.ui.richtext.code import code_rows, diff_rows
from ctor_desktop.ui.richtext.controls import ControlView
from ctor_desktop.ui.richtext.rows import Row
from ctor_desktop.ui.richtext.text import revealed

MAX_HEIGHT = 280


class DiffView(ControlView):
    """A box for a diff or a command, shown in full and with every invisible character spelled out."""

    margin = 10
    column_width = 100_000

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(tr("Details"), parent)
        self.setStyleSheet("QTextBrowser { background: transparent; }")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def set_diff(self, text: str) -> None:
        self._replace(diff_rows(text))

    def set_code(self, text: str, language: str) -> None:
        self._replace(code_rows(revealed(text), language))

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), min(int(self.document().size().height()) + 1, MAX_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), min(self.sizeHint().height(), MAX_HEIGHT // 3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            Backdrop(painter, self.page).rounded(self.viewport().rect().toRectF(), "page", "border")
        super().paintEvent(event)

    def _replace(self, rows: list[Row]) -> None:
        self.show_rows([])
        self.fill(rows)
        self.verticalScrollBar().setValue(0)
        self.updateGeometry()
