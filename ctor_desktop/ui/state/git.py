"""One tab's view of its session's branch, and of the commit or push that is going on."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication

from ctor_desktop import protocol


class GitView(QObject):
    """Folds the core's signals about git, and opens the page of a pull request."""

    changes_wanted = Signal(object)  # a scope, or None for the likeliest one
    ended = Signal(object)  # each `GitWorkEnded`

    def __init__(self, send: Callable[..., None], parent: QObject) -> None:
        super().__init__(parent)
        self.branch: protocol.git.Branch | None = None  # None outside a repository, and until the core has said
        self.in_repository = True  # as is likely, until the core has said
        self.work: protocol.git.GitWork | None = None
        self.outcome: protocol.git.GitWorkEnded | None = None  # of the last commit, push or pull request
        self._send = send
        self._opened = False

    @property
    def busy(self) -> bool:
        """Whether other work must wait. A draft gives way to it."""
        return self.work not in (None, "draft")

    def ask_for_branch(self) -> None:
        if self._opened:
            self._send(protocol.git.ShowBranch)

    def ask_for_subjects(self, records: Iterable[protocol.events.Record]) -> None:
        """Ask git for the subjects of the commits that these records' tasks made, since the journal has none."""
        closed = protocol.events.TaskClosed
        if commits := tuple(event.commit for each in records if type(event := each.event) is closed and event.commit):
            self._send(protocol.git.ShowSubjects, commits)

    def take(self, output: protocol.events.Record | protocol.signals.SessionSignal) -> None:
        e = protocol.events
        match output:
            case protocol.signals.Opened():
                self._opened = True
                self.ask_for_branch()
            case e.Record(event=e.TurnEnded() | e.RunStarted() | e.TaskUndone() | e.TaskRedone() | e.WorktreeLeft()):
                self.ask_for_branch()
            case e.Record(event=e.OwnCommandFinished()):  # it may have committed, or switched the branch
                self.ask_for_branch()
            case e.Record(event=e.TaskClosed()):
                self.ask_for_subjects([output])
            case protocol.signals.ChangesWanted():
                self.changes_wanted.emit(output.scope)
            case protocol.git.BranchShown():
                self.branch, self.in_repository = output.branch, output.branch is not None
            case protocol.git.GitWorkStarted():
                self.work, self.outcome = output.work, None
            case protocol.git.GitWorkEnded():
                self._end(output)

    def _end(self, ended: protocol.git.GitWorkEnded) -> None:
        self.work, self.outcome = None, None if ended.work == "draft" else ended
        if ended.url:
            if ended.text:
                QGuiApplication.clipboard().setText(ended.text)
            QDesktopServices.openUrl(QUrl(ended.url))
        self.ended.emit(ended)
