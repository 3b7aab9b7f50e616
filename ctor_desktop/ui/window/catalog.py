"""Every session that the person can go to: those in the journal, those in tabs, and drafts that were never sent."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.commands import Archive, Delete, ListSessions, Rename
from ctor_desktop.protocol.signals import Output, SessionsListed, SessionSummary
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.sessions import TabSessions

_AGES = {  # in minutes
    mark("{n}y"): 525_600,
    mark("{n}mo"): 43_800,
    mark("{n}w"): 10_080,
    mark("{n}d"): 1440,
    mark("{n}h"): 60,
    mark("{n}m"): 1,
}


class Catalog(QObject):
    """The list of sessions behind the sidebar and the palette, and the commands that change it."""

    changed = Signal()

    def __init__(self, parent: QObject, context: WindowContext, sessions: TabSessions) -> None:
        super().__init__(parent)
        self.query = ""
        self.found: tuple[SessionSummary, ...] | None = None  # None unless a search has been answered
        self._context, self._sessions = context, sessions
        self._stored: tuple[SessionSummary, ...] = ()
        self._deleting: set[str] = set()
        self._tabs: object = None
        sessions.changed.connect(self._follow_tabs)
        sessions.general.connect(self._take)
        self._follow_tabs()

    def all(self) -> list[SessionSummary]:
        """Return every session, newest first. One in which nothing was said has no time, and comes before the rest."""
        known = {each.id: each for each in self._stored}
        unsent = {
            identity: SessionSummary(identity, saved.project, saved.draft.strip()[:80], 0)
            for identity, saved in self._context.saved.unsent().items()
            if identity not in known
        }
        for session in self._sessions.all:
            if session.id in known:
                known[session.id] = replace(known[session.id], title=session.state.title or known[session.id].title)
            elif session.state.origin:
                title = session.state.title or tr("New session")
                unsent[session.id] = SessionSummary(session.id, session.state.origin, title, 0)
        return [*(each for each in unsent.values() if each.id not in self._deleting), *known.values()]

    def search(self, query: str) -> None:
        """Start a search, whose results arrive in `found`. An empty query ends the search."""
        self.query = query
        if query:
            self._context.send(ListSessions(query))
        else:
            self.found = None
            self.changed.emit()

    def reload(self) -> None:
        self._context.send(ListSessions())

    def rename(self, identity: str, title: str) -> None:
        self._context.send(Rename(identity, title))

    def archive(self, identity: str, archived: bool) -> None:
        self._context.send(Archive(identity, archived))
        if archived and (session := self._sessions.find(identity)) and not session.state.turn_open:
            self._sessions.close(session)

    def delete(self, identity: str) -> None:
        self._deleting.add(identity)
        if session := self._sessions.find(identity):
            self._sessions.close(session)
        self._context.send(Delete(identity))
        self.changed.emit()

    def _follow_tabs(self) -> None:
        """Ask for the list again when a tab opens or closes, or changes its title or activity."""
        tabs = [(each.id, each.state.title, each.activity) for each in self._sessions.all]
        if tabs != self._tabs:
            self._tabs = tabs
            self.reload()
            self.changed.emit()

    def _take(self, output: Output) -> None:
        if not isinstance(output, SessionsListed):
            return
        if not output.query:
            self._stored = output.sessions
            for identity in self._deleting - {each.id for each in output.sessions}:
                self._context.saved.forget_session(identity)  # not earlier, since the core may refuse to delete it
                self._deleting.remove(identity)
            if self.query:
                self.search(self.query)
        elif output.query == self.query:
            self.found = output.sessions
        self.changed.emit()


def age(summary: SessionSummary) -> str:
    """Say briefly how long ago the session last changed, such as "3d"."""
    if not summary.updated:
        return ""
    minutes = (time.time() - summary.updated) / 60
    for unit, length in _AGES.items():
        if minutes >= length:
            return tr(unit, n=int(minutes // length))
    return tr("now")
