"""The card that ends a session's branch of its own."""

from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import LeaveWorktree
from ctor_desktop.protocol.events import WorktreeEnding
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, column, paragraph, restyle, row
from ctor_desktop.ui.widgets.containers import holder, holds_keyboard


class WorktreeCard(QFrame):
    """Offers to merge, keep or discard the session's branch. Discarding asks for confirmation, in place."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self._session = session
        self._confirming = False
        self._text = paragraph()
        self._merge = action(tr("Merge"), lambda: self._leave("merge"), "primary")
        self._merge.setAccessibleName(tr("Merge"))
        keep = action(tr("Keep the branch"), lambda: self._leave("keep"))
        self._endings = holder(
            row(self._merge, keep, STRETCH, action(tr("Discard"), lambda: self._ask_to_confirm(True), "danger"))
        )
        sure = action(tr("Discard the work"), lambda: self._leave("discard"), "danger")
        # Cancel takes the place of Discard, so that a second click there destroys nothing.
        self._confirmation = holder(row(sure, STRETCH, action(tr("Cancel"), lambda: self._ask_to_confirm(False))))
        self.setLayout(column(self._text, self._endings, self._confirmation, margins=(12, 10, 12, 10)))

    def refresh(self) -> None:
        state, git = self._session.state, self._session.git
        self.setVisible(state.worktree is not None)
        if state.worktree:
            idle, branch = self._session.idle and not git.busy, state.worktree.branch
            if not idle:
                self._confirming = False
            warning = tr("This deletes the branch {branch}. Its work is kept under refs/discarded/.", branch=branch)
            self._text.setText(
                warning
                if self._confirming
                else tr("The work is on the branch {branch}, and your folder does not have it yet.", branch=branch)
            )
            into = shortened(git.branch.in_folder, 40) if git.branch and state.worktree.project == state.origin else ""
            self._merge.setText(tr("Merge into {branch}", branch=into).replace("&", "&&") if into else tr("Merge"))
            restyle(self, "role", "danger-card" if self._confirming else "accent-card")
            restyle(self._merge, "role", "primary" if state.run and state.run.finished else "")
            self._endings.setVisible(idle and not self._confirming)
            self._confirmation.setVisible(self._confirming)

    def _ask_to_confirm(self, confirming: bool) -> None:
        if holds_keyboard(self):
            self.setFocus()  # or Qt would pass the keyboard on to a button
        self._confirming = confirming
        self.refresh()

    def _leave(self, ending: WorktreeEnding) -> None:
        self._ask_to_confirm(False)
        self._session.attempt(LeaveWorktree, ending)
