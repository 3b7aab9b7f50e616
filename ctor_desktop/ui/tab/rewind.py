"""Lists the files that a rewind or an undo would change, asks, and offers to take a rewind back afterwards."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import ListRewind, Rewind, UndoRewind, UndoTask
from ctor_desktop.protocol.events import UserMessage
from ctor_desktop.protocol.signals import RestoreListed
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.tab.file_list import FileList
from ctor_desktop.ui.widgets.basics import ElidedLabel, Glyph, button, column, paragraph, row


class RewindCard(QFrame):
    """Asks for confirmation when the core lists the files that would go back, and then offers Undo rewind."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._listed: RestoreListed | None = None  # set while the card waits for confirmation
        self._text, self._note = ElidedLabel(), paragraph(role="small")
        self._files = FileList(tr("Files that go back"))
        self._go, self._cancel = button(tr("Rewind"), "primary"), button(tr("Cancel"), "quiet")
        self._undo = button(tr("Undo rewind"), icon="retry")
        self._go.clicked.connect(self._confirm)
        self._undo.clicked.connect(lambda: session.send(UndoRewind))
        for signal in (self._cancel.clicked, session.reloaded):
            signal.connect(self._withdraw)
        session.streamed.connect(self._take)
        words = column(self._text, self._note, gap=2)
        heading = row(Glyph("history"), words, self._files.toggle, self._go, self._cancel, self._undo)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self._files, margins=(14, 7, 8, 7)))

    def ask(self, record: int) -> None:
        """Ask the core which files a rewind to before this record would change. Its answer opens the card."""
        self._session.send(ListRewind, record)

    def refresh(self) -> None:
        asking, files = self._listed is not None, len(self._listed.files) if self._listed else 0
        if not asking:
            self._text.setText(tr("Rewound to an earlier point."))
        for widget in (self._note, self._go, self._cancel):
            widget.setVisible(asking)
        self._files.setVisible(files > 0)
        self._files.toggle.setVisible(files > 1)
        self._undo.setHidden(asking)
        self.setVisible(asking or bool(self._session.state.rewound))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # or the tab would take it to reject a plan
            self._withdraw()
        else:
            super().keyPressEvent(event)

    def _take(self, output: object) -> None:
        if not isinstance(output, RestoreListed):
            return
        self._listed = output
        self._text.setText(self._question(output))
        self._go.setText(tr("Undo") if output.task else tr("Rewind"))
        if not output.files:
            self._note.setText(tr("No file will change. You can undo this."))
        else:
            self._note.setText(tr("The ticked files go back. Untick any that you want to keep. You can undo this."))
        self._files.show_files(output.files)
        self.refresh()
        self._go.setFocus()

    def _question(self, listed: RestoreListed) -> str:
        if status := self._session.status if listed.task else None:
            title = next(task.title for task in status.tasks if task.key == listed.task)
            return tr("Undo “{title}”?", title=shortened(title, 60))
        event = next(each.event for each in self._session.records if each.number == listed.record)
        return tr(
            "Rewind to before “{message}”?", message=shortened(event.text if isinstance(event, UserMessage) else "", 60)
        )

    def _confirm(self) -> None:
        if listed := self._listed:
            command, subject = (UndoTask, listed.task) if listed.task else (Rewind, listed.record)
            self._session.send(command, subject, self._files.unchosen)
            self._withdraw()

    def _withdraw(self) -> None:
        if self._listed:
            self._listed = None
            self._session.changed.emit()
