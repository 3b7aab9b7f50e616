"""Asks before a rewind, and offers to take it back afterwards."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.commands import Rewind, UndoRewind
from ctor_desktop.protocol.events import Said
from ctor_desktop.ui.chat.text import shortened
from ctor_desktop.ui.session import Session
from ctor_desktop.ui.widgets import ElidedLabel, Glyph, button, column, paragraph, row

WHAT_HAPPENS = mark("The conversation and the agent's changes to files go back. You can undo this.")


class RewindCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._record = 0  # of the message that is asked about
        self._text, self._note = ElidedLabel(), paragraph(tr(WHAT_HAPPENS), "small")
        self._go, self._cancel = button(tr("Rewind"), "primary"), button(tr("Cancel"), "quiet")
        self._undo = button(tr("Undo rewind"), icon="retry")
        self._go.clicked.connect(lambda: session.send(Rewind, self._record))
        self._undo.clicked.connect(lambda: session.send(UndoRewind))
        for signal in (self._go.clicked, self._cancel.clicked, session.reloaded):
            signal.connect(self._withdraw)
        words = column(self._text, self._note, gap=2)
        layout = row(Glyph("history"), words, self._go, self._cancel, self._undo, margins=(14, 7, 8, 7))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def ask(self, record: int) -> None:
        self._record = record
        event = next(each.event for each in self._session.records if each.number == record)
        message = shortened(event.text if isinstance(event, Said) else "", 60)
        self._text.setText(tr("Rewind to before “{message}”?", message=message))
        self.refresh()
        self._go.setFocus()

    def refresh(self) -> None:
        asking = bool(self._record)
        if not asking:
            self._text.setText(tr("Rewound to an earlier point."))
        for widget in (self._note, self._go, self._cancel):
            widget.setVisible(asking)
        self._undo.setHidden(asking)
        self.setVisible(asking or bool(self._session.state.rewound))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # or the tab would take it to reject a plan
            self._withdraw()
        else:
            super().keyPressEvent(event)

    def _withdraw(self) -> None:
        if self._record:
            self._record = 0
            self._session.changed.emit()
