"""Tells the person when a session that is out of their sight waits, fails or finishes."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.state.sessions import TabSessions

if TYPE_CHECKING:
    from ctor_desktop.ui.window.notifiers import BusNotifier, TrayNotifier

# The notification for each kind of request. None quotes the request, since a locked screen may show it.
_REQUESTS = {
    r.Approval: mark("Waits for your approval in {folder}."),
    r.Questions: mark("Has a question for you in {folder}."),
    r.Review: mark("Has a plan for you to review in {folder}."),
    r.FileChoice: mark("Has a question for you in {folder}."),
    r.Blocked: mark("Cannot go on without you in {folder}."),
}


class Alerts(QObject):
    """Notifies the desktop of each session's news, and withdraws the notification once the session is in sight."""

    def __init__(self, window: QWidget, sessions: TabSessions, saved: SavedState) -> None:
        super().__init__(window)
        self._window, self._sessions, self._saved = window, sessions, saved
        self._told: set[str] = set()  # the sessions that have a notification
        self._notifier: BusNotifier | TrayNotifier | None = None
        sessions.recorded.connect(self._take)
        sessions.changed.connect(self._withdraw_seen)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusWindowChanged.connect(self._withdraw_seen)

    @property
    def wanted(self) -> bool:
        """Whether the person has desktop notifications switched on."""
        return self._saved.preference("notifications", True)

    def toggle(self) -> None:
        self._saved.keep_preference("notifications", not self.wanted)

    def close(self) -> None:
        self._sessions.recorded.disconnect(self._take)
        if self._notifier:
            while self._told:
                self._notifier.withdraw(self._told.pop())
            self._notifier.close()

    def _started_notifier(self) -> BusNotifier | TrayNotifier:
        """The notifier, which is made on first use so that its imports do not delay the first paint."""
        if self._notifier is None:
            from ctor_desktop.ui.window.notifiers import BusNotifier, TrayNotifier

            self._notifier = BusNotifier(self) if sys.platform == "linux" else TrayNotifier(self)
            self._notifier.clicked.connect(self._go_to)
        return self._notifier

    def _take(self, session: SessionView, record: e.Record) -> None:
        if (news := _news(session, record)) and not self._in_sight(session):
            QApplication.alert(self._window)
            if self.wanted:
                self._told.add(session.id)
                self._started_notifier().show(session.id, session.title, tr(news, folder=session.folder))

    def _in_sight(self, session: SessionView) -> bool:
        active = QApplication.focusWindow() is not None and not self._window.isMinimized()
        return active and session is self._sessions.current

    def _withdraw_seen(self) -> None:
        for identity in list(self._told):
            if not (session := self._sessions.find(identity)) or self._in_sight(session):
                self._told.remove(identity)
                self._started_notifier().withdraw(identity)

    def _go_to(self, identity: str) -> None:
        self._sessions.reopen(identity)
        if self._window.isMinimized():
            self._window.showNormal()
        self._window.raise_()
        self._window.activateWindow()


def _news(session: SessionView, record: e.Record) -> str:
    """The untranslated text of the notification that a record calls for, or an empty string."""
    match record.event:
        case e.Asked(request=request):
            return _REQUESTS[type(request)]
        case e.TurnEnded(ending="failed") if record.agent == e.LEAD:
            return mark("Failed in {folder}.")
        case e.TurnEnded(ending="finished") if record.agent == e.LEAD:
            paused = session.state.paused and session.state.active_run
            return mark("Paused in {folder}.") if paused else mark("Finished in {folder}.")
    return ""
