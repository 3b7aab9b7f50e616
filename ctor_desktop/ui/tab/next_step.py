"""One line above the message box for a session that stands still: why, and the button that moves it on."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from ctor_desktop import protocol
from ctor_desktop.language import mark, tr
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, button, row

_UNFINISHED = {
    "failed": mark("The last turn failed."),
    "closed": mark("The last turn was cut short when the session closed."),
}


class RetryCard(QFrame):
    """Offers to retry a turn that failed or was cut short, unless the progress strip offers Resume."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._text = ElidedLabel()
        retry = button(tr("Retry"), icon="retry")
        retry.clicked.connect(lambda: session.send(protocol.commands.Resume))
        self.setLayout(row(Glyph("warning", "warning"), self._text, STRETCH, retry, margins=(14, 7, 8, 7)))

    def refresh(self) -> None:
        state = self._session.state
        text = _UNFINISHED.get(state.last_turn.ending, "") if state.last_turn else ""
        resume_is_offered = state.paused and state.active_run and not self._session.saved.dismissed
        self._text.setText(tr(text))
        self.setVisible(self._session.cut_short and not resume_is_offered)


class MissingProjectCard(QFrame):
    """Says that the project's folder is gone, and lets the person point to its new place."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session = session
        self._text = ElidedLabel()
        locate = button(tr("Locate folder…"), icon="folder")
        locate.clicked.connect(self._locate)
        self.setLayout(row(Glyph("warning", "warning"), self._text, STRETCH, locate, margins=(14, 7, 8, 7)))

    def refresh(self) -> None:
        self._text.setText(tr("The folder {project} does not exist.", project=self._session.state.origin))
        self.setVisible(self._session.project_missing)

    def _locate(self) -> None:
        from ctor_desktop.ui.desktop.folder_dialog import FolderDialog

        dialog = FolderDialog(self.window(), Path(self._session.state.origin).parent)
        dialog.fileSelected.connect(lambda folder: self._session.send(protocol.commands.MoveProject, folder))
        dialog.open()


class CollapsedReview(QFrame):
    """Reminds the person of a review that they have collapsed."""

    wanted = Signal()

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "accent-card")
        self._session = session
        show = button(tr("Show review"), "primary")
        show.clicked.connect(self.wanted)
        text = ElidedLabel(tr("A plan is waiting for your review."))
        self.setLayout(row(Glyph("plan", "accent"), text, STRETCH, show, margins=(14, 7, 8, 7)))

    def refresh(self) -> None:
        self.setVisible(self._session.state.review is not None and not self._session.review_shown)
