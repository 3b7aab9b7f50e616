"""The message of a commit, and the button that commits the ticked files with it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from ctor_desktop.language import plural, tr
from ctor_desktop.protocol.git import CancelGitWork, CommitChanges, DraftMessage, GitWorkEnded
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.plan.changes.changed_files import ChangedFiles
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, column, paragraph, row


class CommitForm(QFrame):
    """Commits the files that are ticked in a list. A drafted message never replaces one that the person typed."""

    closed = Signal()

    def __init__(self, session: SessionView, files: ChangedFiles) -> None:
        super().__init__()
        self.setProperty("role", "outline")
        self.setProperty("active", True)
        self._session, self._files = session, files
        self._drafted = ""  # the last draft, which the next may replace
        self._message = MessageEdit(tr("Commit message"))
        self._message.setPlainText(session.saved.commit_message)
        self._message.textChanged.connect(self._keep_message)
        self._message.submitted.connect(self.commit)
        self._message.shift_tabbed.connect(self.focusPreviousChild)
        self._problem = paragraph(role="small")
        self._problem.hide()
        self._redraft = action(tr("Draft again"), self._draft_again, "quiet", "spark")
        self._commit = action("", self.commit, "primary")
        self._cancel = action(tr("Cancel"), self._close, "quiet", key="Esc")
        toggle = action(tr("All or none"), files.choose_all_or_none, "quiet")
        buttons = row(toggle, self._redraft, STRETCH, self._cancel, self._commit, gap=4)
        self.setLayout(column(self._message, self._problem, buttons, gap=4, margins=(8, 8, 8, 8)))
        self.setFocusProxy(self._message)
        files.choice_changed.connect(self.refresh)
        session.git.ended.connect(self._take)

    def begin(self) -> None:
        """Tick the files that the core suggests and, unless there is a message already, have one drafted."""
        self._files.choose({change.path for change in self._files.changes if change.suggested})
        if not self._text:
            self._draft()

    def refresh(self) -> None:
        git, count = self._session.git, len(self._files.chosen)
        self._commit.setText(plural("Commit {n:,} file", "Commit {n:,} files", count))
        self._commit.setEnabled(bool(count and self._text) and not git.busy)
        self._redraft.setEnabled(count > 0 and git.work is None)
        self._cancel.setVisible(not git.busy)
        hint = tr("Drafting a message…") if git.work == "draft" else tr("Describe the change")
        if hint != self._message.placeholderText():
            self._message.setPlaceholderText(hint)
            self._message.viewport().update()  # Qt does not repaint for a new placeholder

    def commit(self, hooks: bool = True) -> None:
        if self._commit.isEnabled():
            files = tuple((change.path, change.digest) for change in self._files.chosen)
            self._session.attempt(CommitChanges, files, self._text, hooks)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    @property
    def _text(self) -> str:
        return self._message.toPlainText().strip()

    def _draft(self) -> None:
        self._problem.hide()
        if paths := tuple(change.path for change in self._files.chosen):
            self._session.send(DraftMessage, paths)

    def _draft_again(self) -> None:
        self._drafted = self._text
        self._draft()

    def _take(self, ended: GitWorkEnded) -> None:
        if ended.cancelled:
            return
        if ended.work == "draft" and ended.error:
            self._problem.setText(tr("No message could be drafted. {reason}", reason=ended.error))
            self._problem.show()
        elif ended.work == "draft" and self._text in ("", self._drafted):
            self._drafted = ended.text
            self._message.selectAll()
            self._message.insertPlainText(ended.text)  # as an edit, so that Undo brings the old text back
        elif ended.work == "commit" and not ended.error:
            self._message.clear()
            self._close()

    def _keep_message(self) -> None:
        self._session.saved.commit_message = self._message.toPlainText()
        self._session.save()
        self.refresh()

    def _close(self) -> None:
        """Close the form. What the person typed stays for the next commit, and an untouched draft does not."""
        if self._session.git.work == "draft":
            self._session.send(CancelGitWork)
        if self._text == self._drafted:
            self._message.clear()
        self.closed.emit()
