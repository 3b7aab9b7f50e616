"""The card at the foot of the sidebar that asks for a session's new name, or whether to delete it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.widgets.basics import STRETCH, LineEdit, button, column, named, paragraph, row
from ctor_desktop.ui.window.catalog import Catalog


class SessionPrompt(QFrame):
    """Asks about one session at a time, and passes the answer to the catalog."""

    ended = Signal()

    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self.setProperty("role", "outline")
        self._session = ""
        self._question, self._note = paragraph(role="heading"), paragraph(role="small")
        self._name = named(tr("Session name"), LineEdit())
        self._rename, self._delete = button(tr("Rename"), "primary"), button(tr("Delete"), "danger")
        self._cancel = button(tr("Cancel"), "quiet")
        actions = row(self._rename, self._delete, self._cancel, STRETCH, gap=4)
        self.setLayout(column(self._question, self._note, self._name, actions, margins=(10, 10, 10, 10)))
        self._name.textChanged.connect(lambda text: self._rename.setEnabled(bool(text.strip())))
        self._name.returnPressed.connect(self._rename.click)
        self._rename.clicked.connect(lambda: catalog.rename(self._session, self._name.text()))
        self._delete.clicked.connect(lambda: catalog.delete(self._session))
        for each in (self._rename, self._delete, self._cancel):
            each.clicked.connect(self._end)

    def rename(self, session: str, title: str) -> None:
        self._ask(session, tr("Rename this session"), "")
        self._name.setText(title)
        self._name.selectAll()
        self._name.setFocus()

    def delete(self, session: str, title: str) -> None:
        warning = tr("Its conversation goes for good. The project's files stay as they are.")
        self._ask(session, tr("Delete “{title}”?", title=shortened(title, 60)), warning)
        self._cancel.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._end()

    def _ask(self, session: str, question: str, warning: str) -> None:
        """Show the card. With a `warning` it asks whether to delete, and without one it asks for a name."""
        self._session = session
        self._question.setText(question)
        self._note.setText(warning)
        deleting = bool(warning)
        self._note.setVisible(deleting)
        self._delete.setVisible(deleting)
        self._name.setHidden(deleting)
        self._rename.setHidden(deleting)
        self.show()

    def _end(self) -> None:
        self.ended.emit()
        self.hide()
