"""Where a comment is written, under the words that it concerns."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, column, row


class CommentBox(QFrame):
    """A field for a comment, with a line that says what it is about and buttons to submit or cancel it."""

    submitted = Signal()
    cancelled = Signal()

    def __init__(self, name: str, verb: str, *others: QWidget) -> None:
        """`name` is the field's accessible name, `verb` labels the submit button, and `others` go beside that."""
        super().__init__()
        self.setProperty("role", "outline")
        self.setProperty("active", True)
        self.field = MessageEdit(name)
        self.field.submitted.connect(self.submitted)
        self.field.shift_tabbed.connect(self.focusPreviousChild)
        self.setFocusProxy(self.field)
        self._subject = ElidedLabel(role="small")
        subject = row(Glyph("chat", size=14), self._subject, STRETCH, gap=6, margins=(4, 0, 0, 0))
        cancel = action(tr("Cancel"), self.cancelled.emit, "quiet", key="Esc")
        buttons = row(*others, STRETCH, cancel, action(verb, self.submitted.emit, "primary"), gap=4)
        self.setLayout(column(subject, self.field, buttons, gap=4, margins=(8, 8, 8, 8)))

    def set_subject(self, text: str) -> None:
        self._subject.setText(shortened(text, 200))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)
