"""The messages that the model does not have yet."""

from PySide6.QtWidgets import QFrame, QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import TakeBack
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, answer_button, column, row, tooltip
from ctor_desktop.ui.widgets.containers import Snug, discard, holder

TALLEST = 110


class WaitingMessages(QFrame):
    """Lists the messages that wait for the agent's next request, each with a button that takes it back."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "accent-card")
        self.setAccessibleName(tr("Waiting messages"))
        self._session = session
        self._rows: dict[int, QWidget] = {}
        self._caption = ElidedLabel(role="small")
        self._list = column(gap=0)
        heading = row(Glyph("history", size=14), self._caption, STRETCH, gap=6)
        self.setLayout(column(heading, Snug(self._list, TALLEST), gap=0, margins=(12, 8, 6, 4)))

    def refresh(self) -> None:
        state = self._session.state
        unsent = state.unsent if isinstance(state, SessionState) else {}
        for gone in self._rows.keys() - unsent:
            discard(self._rows.pop(gone))
        for record in sorted(unsent.keys() - self._rows):
            self._rows[record] = self._make_row(record, unsent[record].text)
            self._list.addWidget(self._rows[record])
        self._caption.setText(
            tr("Waiting for the agent's next step") if state.turn_open else tr("Waiting until the agent goes on")
        )
        self.setVisible(bool(unsent))

    def _make_row(self, record: int, text: str) -> QWidget:
        words, take_back = ElidedLabel(shortened(text, 300)), answer_button(tr("Take back"), "quiet")
        words.setToolTip(tooltip(text[:2000]))
        take_back.setAccessibleDescription(words.text())
        take_back.clicked.connect(lambda: self._session.send(TakeBack, record))
        return holder(row(words, STRETCH, take_back))
