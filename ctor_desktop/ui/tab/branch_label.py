"""The part of the message bar that names the session's branch, and leads to its changes."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import ElidedLabel, Glyph, icon_button, named, row, tooltip


class BranchLabel(QWidget):
    """The branch, which has the accent colour if it is the session's own, and the button Show changes."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self._session = session
        self._glyph, self._name = Glyph("branch", size=14), named(tr("Branch"), ElidedLabel(role="small"))
        self.changes = icon_button(tr("Show changes"), "changes")
        self.changes.clicked.connect(lambda: session.git.changes_wanted.emit(None))
        self.setLayout(row(self._glyph, self._name, self.changes, gap=5))

    def refresh(self) -> None:
        branch, own = self._session.git.branch, self._session.state.worktree
        name = own.branch if own else branch.name if branch else ""
        self._name.setText(name or tr("detached HEAD"))
        self._glyph.set_icon("branch", "accent" if own else "muted" if name else "warning")
        if own:
            tip = tr("Working on {branch}, in a checkout of its own", branch=name)
        else:
            tip = tr("Working on the branch {branch}", branch=name) if name else tr("No branch is checked out")
        for part in (self._glyph, self._name):
            part.setVisible(bool(own or branch))
            part.setToolTip(tooltip(tip))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._session.git.ask_for_branch()  # another session, or the person's terminal, may have switched it
        return super().event(event)
