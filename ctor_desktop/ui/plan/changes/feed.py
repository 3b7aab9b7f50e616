"""Keeps asking the core for the changes that a panel shows, so that they are live."""

import time

from PySide6.QtCore import QObject, QTimer, Signal

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.commands import ChangeScope, ShowChanges
from ctor_desktop.protocol.signals import ChangesShown
from ctor_desktop.ui.state.session import SessionView

POLL_SECONDS = 2  # for what the person saves or commits outside the app
REST = 20  # times as long as a reading took, so that a large repository is read less often
_CHANGING = (
    *(e.CallFinished, e.TurnEnded, e.TaskClosed, e.TaskUndone, e.TaskRedone, e.RunFinished),
    *(e.ChangeReverted, e.RevertUndone, e.ChangesCommitted, e.WorktreeEntered, e.WorktreeLeft),
)


class ChangesFeed(QObject):
    """Asks after each event that may have changed a file, and now and then besides. One question is out at a time."""

    changed = Signal()

    def __init__(self, session: SessionView, parent: QObject) -> None:
        super().__init__(parent)
        self.shown: ChangesShown | None = None  # None until the changes of the chosen scope arrive
        self._session = session
        self._wanted: tuple[str, ChangeScope] | None = None  # None while nobody is looking
        self._asked_at: float | None = None
        self._stale = False  # files may have changed since the question that is out was asked
        self._poll = QTimer(self, singleShot=True)
        self._poll.timeout.connect(self._look_around)
        session.streamed.connect(self._take)
        session.reloaded.connect(self._ask)

    def follow(self, task: str, scope: ChangeScope) -> None:
        if (task, scope) != self._wanted:
            self._wanted, self._asked_at = (task, scope), None
            if self.shown and (self.shown.task, self.shown.scope) != self._wanted:
                self.shown = None
            self._ask()

    def pause(self) -> None:
        self._wanted = None
        self._poll.stop()

    def _look_around(self) -> None:
        self._session.git.ask_for_branch()
        self._ask()

    def _ask(self) -> None:
        self._stale = self._asked_at is not None
        if self._wanted and not self._stale:
            self._asked_at = time.monotonic()
            self._session.send(ShowChanges, *self._wanted)

    def _take(self, output: object) -> None:
        if isinstance(output, e.Record) and isinstance(output.event, _CHANGING):
            self._ask()
        elif isinstance(output, ChangesShown) and (output.task, output.scope) == self._wanted:
            took = time.monotonic() - (self._asked_at or time.monotonic())
            self._poll.start(round(1000 * max(POLL_SECONDS, min(took * REST, 60))))
            self._asked_at = None
            if self._stale:
                self._ask()
            if output != self.shown:
                self.shown = output
                self.changed.emit()
