"""The strip for messages that start no turn."""

import re

from PySide6 import QtGui
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.ui.widgets.basics import Glyph, column, icon_button, paragraph, row
from ctor_desktop.ui.widgets.containers import Snug


class Notification(QFrame):
    """A strip that shows one message, with a button to dismiss it."""

    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Notification"))
        self.setProperty("role", "warning-card")
        self._text = paragraph()
        close = icon_button(tr("Dismiss notification"), "close", size=22)
        close.clicked.connect(self.dismissed)
        glyph, text = Glyph("info", "warning"), Snug(column(self._text, margins=(0, 2, 0, 2)), 120)
        layout = row(column(glyph, margins=(0, 3, 0, 0)), text, close, margins=(12, 8, 8, 8))
        for place in (0, 2):
            if item := layout.itemAt(place):
                item.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str) -> None:
        """Show the text and announce it to screen readers. An empty text hides the strip."""
        text = re.sub(r"`([^`\n]+)`", r"“\1”", text)  # the strip cannot show code as such
        if text != self._text.text():
            self._text.setText(text)
            self.setVisible(bool(text))
            if text:
                QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(self, text))
