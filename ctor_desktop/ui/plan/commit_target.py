"""The part of a review that says where the run's commits will go, and offers a new branch for them."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.requests import Review
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import LineEdit, column, named, paragraph, row


class CommitTarget(QWidget):
    """A box for a new branch, its name, and a sentence on what approval then does."""

    changed = Signal()

    def __init__(self, session: SessionView, review: Review, name: str) -> None:
        """`name` is the new branch that was chosen in an earlier review of the plan, if one was."""
        super().__init__()
        self._session, self._review = session, review
        self._new = QCheckBox(tr("New branch"))
        self._new.setChecked(bool(name and review.new_branch))
        self._name = named(tr("Name of the new branch"), LineEdit(name or review.new_branch))
        self._name.setPlaceholderText(review.new_branch)
        self._meaning = paragraph(role="small")
        self.setLayout(column(row(self._new, self._name), self._meaning, gap=5, margins=(6, 6, 4, 4)))
        for part in (self._new, self._name):
            part.setVisible(bool(review.new_branch))
        self._new.toggled.connect(self.changed)
        self._name.textEdited.connect(self._take_name)
        session.changed.connect(self._follow_folder)
        self._shown = self._current

    @property
    def new_branch(self) -> str:
        """The name of the branch to start, or an empty string for none."""
        return (self._name.text().strip() or self._review.new_branch) if self._new.isChecked() else ""

    def describe(self, aside: bool) -> str:
        """Say what approval will do, and return the commits' branch. `aside` is whether the run gets a worktree."""
        current = self._shown = self._current
        target = self.new_branch or (self._review.new_branch if aside else current)
        if aside or self._session.state.worktree:
            meaning = tr(
                "Each task is committed on {branch}. Your folder stays as it is until you merge.", branch=target
            )
        elif self.new_branch:
            meaning = tr("Approval switches your folder to {branch}, with its uncommitted changes.", branch=target)
        elif target:
            meaning = tr("Each task is committed on {branch}.", branch=target)
        else:
            meaning = tr("HEAD is detached, so the commits would be on no branch. Start a new one to keep them.")
        self._meaning.setText(meaning)
        return target

    @property
    def _current(self) -> str:
        """The branch as it is now, since the person may switch while the review waits. It is empty if detached."""
        live = self._session.git.branch
        if live and self._review.new_branch:
            return live.name
        return "" if self._review.branch == "HEAD" else self._review.branch

    def _take_name(self) -> None:
        self._new.setChecked(True)
        self.changed.emit()

    def _follow_folder(self) -> None:
        if self._current != self._shown:
            self.changed.emit()
