"""A check box for one grant."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from ctor_desktop.protocol.grants import describe_grant
from ctor_desktop.ui.widgets.basics import named, paragraph, row, tooltip


class GrantBox(QWidget):
    """A box, and beside it what the grant allows. The words wrap, which a box's own text cannot."""

    def __init__(self, rule: str) -> None:
        super().__init__()
        self.rule = rule
        self.box = named(describe_grant(rule), QCheckBox())
        words = paragraph(describe_grant(rule))
        words.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        line = row(self.box, words, gap=0)
        line.setStretch(1, 1)
        self.setLayout(line)
        self.setToolTip(tooltip(rule))

    def mousePressEvent(self, event: QEvent) -> None:
        self.box.click()
