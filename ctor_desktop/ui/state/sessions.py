"""The window's open sessions: their order, the one in front, and which of them an output is for."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.modes import Mode
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.session import SessionView


class TabSessions(QObject):
    """The sessions that have a tab. It passes each of the core's outputs to the session that it is for."""

    changed = Signal()  # the list has changed, or the choice of the current session, or anything in a session
    removed = Signal(object)
    recorded = Signal(object, object)  # a session and its new record
    general = Signal(object)  # an output that is for no one session

    def __init__(self, context: WindowContext, starting_mode: Mode | None) -> None:
        super().__init__()
        self._context = context
        self._starting_mode = starting_mode
        identities, current = context.saved.tabs()
        self.all = [SessionView(context, identity) for identity in dict.fromkeys(identities)]
        self.current = self.find(current) or next(iter(self.all), None)
        self._started = False
        for session in self.all:
            session.changed.connect(self.changed)

    def start(self) -> None:
        """Ask the core for every session, the one in front first."""
        self._started = True
        for session in sorted(self.all, key=lambda each: each is not self.current):
            session.open()

    def find(self, identity: str) -> SessionView | None:
        return next((session for session in self.all if session.id == identity), None)

    def create(self, project: str) -> None:
        """Start a session in this project, in the mode that the window was started with."""
        self.create_in_mode(project, self._starting_mode)

    def create_in_mode(self, project: str, mode: Mode | None) -> None:
        self._add(SessionView(self._context, os.urandom(16).hex(), project, mode))

    def reopen(self, identity: str) -> None:
        """Bring a session to the front, giving it a tab if it has none."""
        if session := self.find(identity):
            self.select(session)
        else:
            self._add(SessionView(self._context, identity))

    def select(self, session: SessionView | None) -> None:
        self.current = session
        self._context.saved.keep_tabs([each.id for each in self.all], session.id if session else "")
        self.changed.emit()

    def step(self, places: int) -> None:
        """Bring the session this many tabs away to the front, wrapping round at either end."""
        if self.current:
            self.select(self.all[(self.all.index(self.current) + places) % len(self.all)])

    def move(self, start: int, end: int) -> None:
        self.all.insert(end, self.all.pop(start))
        self.select(self.current)

    def close(self, session: SessionView) -> None:
        place = self.all.index(session)
        self.all.remove(session)
        session.close()
        neighbour = self.all[min(place, len(self.all) - 1)] if self.all else None
        self.select(neighbour if session is self.current else self.current)
        self.removed.emit(session)
        session.deleteLater()  # or the garbage collector might delete it, on the worker's thread

    def take(self, batch: list[protocol.signals.Output]) -> None:
        """Hand out a batch of the core's outputs. Each session that it changed then announces so once."""
        touched: dict[str, SessionView] = {}
        for output in _with_deltas_joined(batch):
            if not isinstance(output, protocol.events.Record | protocol.signals.SessionSignal) or not output.session:
                self.general.emit(output)
            elif session := self.find(output.session):
                session.take(output)
                if isinstance(output, protocol.events.Record):
                    self.recorded.emit(session, output)
                if not isinstance(output, protocol.signals.Delta | protocol.signals.CallOutput):
                    touched[session.id] = session
        for session in touched.values():
            session.announce()

    def _add(self, session: SessionView) -> None:
        self.all.append(session)
        session.changed.connect(self.changed)
        self.select(session)
        if self._started:
            session.open()


def _with_deltas_joined(batch: list[protocol.signals.Output]) -> Iterator[protocol.signals.Output]:
    """Join each stream's deltas between any two other outputs into one, so that the chat lays out once."""
    streams: dict[tuple[str, str], protocol.signals.Delta] = {}
    for output in batch:
        if not isinstance(output, protocol.signals.Delta):
            yield from streams.values()
            streams.clear()
            yield output
        elif before := streams.get(key := (output.session, output.agent)):
            streams[key] = replace(
                before, text=before.text + output.text, reasoning=before.reasoning + output.reasoning
            )
        else:
            streams[key] = output
    yield from streams.values()
