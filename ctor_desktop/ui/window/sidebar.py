"""Projects and their sessions, with search."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.signals import SessionSummary
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.widgets.basics import LineEdit, column, named
from ctor_desktop.ui.widgets.entries import EntryList, ListEntry
from ctor_desktop.ui.widgets.icons import icon
from ctor_desktop.ui.window.catalog import Catalog, age
from ctor_desktop.ui.window.session_prompt import SessionPrompt
from ctor_desktop.ui.window.tab_strip import SIGNS

SHOWN_OF_PROJECT = 8
ARCHIVE = "archive"  # the key of its entry; a project's is its absolute path


class Sidebar(QWidget):
    """Lists the sessions by project, and lets the person search, open, rename, archive and delete them."""

    keyboard_released = Signal()
    reveal_wanted = Signal()  # it is about to take the keyboard, and so must be in sight

    def __init__(self, catalog: Catalog, sessions: TabSessions) -> None:
        super().__init__()
        self._catalog, self._sessions = catalog, sessions
        self._summaries: dict[str, SessionSummary] = {}
        self._unfolded: set[str] = set()
        self._current = ""
        self._search = named(tr("Search sessions"), LineEdit(placeholderText=tr("Search sessions")))
        self._search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        for glyph in self._search.findChildren(QWidget):
            glyph.setAccessibleName(tr("Search"))
        self._list = EntryList(tr("Past sessions"))
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._prompt = SessionPrompt(catalog)
        self.setLayout(column(self._search, self._list, self._prompt, gap=6, margins=(8, 10, 8, 8)))
        self._prompt.hide()

        typing, clock = QTimer(self, singleShot=True, interval=120), QTimer(self, interval=60_000)
        typing.timeout.connect(lambda: catalog.search(self._search.text().strip()))
        clock.timeout.connect(catalog.reload)  # ages change, and a terminal may have added a session
        clock.start()
        self._search.textChanged.connect(lambda: typing.start())
        self._search.returnPressed.connect(self._go_to_list)
        self._search.installEventFilter(self)
        self._list.installEventFilter(self)
        self._list.chosen.connect(self._open)
        self._list.button_clicked.connect(self._press)
        self._list.customContextMenuRequested.connect(self._offer_at)
        self._prompt.ended.connect(self.keyboard_released)
        catalog.changed.connect(self._refresh)
        sessions.changed.connect(self._follow_current)
        self._refresh()

    def begin_search(self) -> None:
        self.reveal_wanted.emit()
        self._search.setFocus()
        self._search.selectAll()

    def ask_to_rename(self, session: SessionView) -> None:
        self.reveal_wanted.emit()
        self._prompt.rename(session.id, session.title)

    def ask_to_delete(self, session: SessionView) -> None:
        self.reveal_wanted.emit()
        self._prompt.delete(session.id, session.title)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress):
            return False
        entry = self._list.current if watched is self._list else None
        summary = self._summaries.get(entry.key) if entry else None
        if event.key() == Qt.Key.Key_Escape:
            self._search.clear()
            self.keyboard_released.emit()
        elif event.key() == Qt.Key.Key_Down and watched is self._search:
            self._go_to_list()
        elif event.key() == Qt.Key.Key_Delete and summary:
            self._prompt.delete(summary.id, summary.title)
        elif event.key() == Qt.Key.Key_F2 and summary:
            self._prompt.rename(summary.id, summary.title)
        else:
            return False
        return True

    def _go_to_list(self) -> None:
        self._list.setFocus()
        self._list.go_to_first()

    def _follow_current(self) -> None:
        if self._current != (self._sessions.current.id if self._sessions.current else ""):
            self._refresh()

    def _refresh(self) -> None:
        self._current = self._sessions.current.id if self._sessions.current else ""
        found = self._catalog.found
        summaries = self._catalog.all() if found is None else found
        self._summaries = {each.id: each for each in summaries}
        if found is None:
            entries = [*self._by_project([each for each in summaries if not each.archived]), *self._archive()]
        else:
            entries = list(self._by_project(found))
        nothing = tr("No sessions yet") if found is None else tr("No session matches")
        self._list.set_entries(entries or [ListEntry(nothing, heading=True)])

    def _by_project(self, summaries: Sequence[SessionSummary]) -> Iterator[ListEntry]:
        """Yield a heading and the sessions of each project, the latest first. A long list is folded."""
        projects: defaultdict[str, list[SessionSummary]] = defaultdict(list)
        for summary in summaries:
            projects[summary.project].append(summary)
        names = [Path(project).name for project in projects]
        for project, own in sorted(projects.items(), key=lambda item: -max(each.updated for each in item[1])):
            path = Path(project)
            place = path.parent.name if names.count(path.name) > 1 else ""
            tip = project + "\n" + tr("+ starts a session there")
            yield ListEntry(path.name or project, place, tip=tip, key=project, heading=True, button="plus")
            whole = project in self._unfolded or self._catalog.found is not None
            shown = [e for n, e in enumerate(own) if whole or n < SHOWN_OF_PROJECT or self._sessions.find(e.id)]
            yield from map(self._entry, shown)
            if hidden := len(own) - len(shown):
                yield ListEntry(tr("{n} more", n=hidden), icon=("chevron-down", "muted"), key=project, quiet=True)

    def _archive(self) -> Iterator[ListEntry]:
        if archived := [each for each in self._summaries.values() if each.archived]:
            arrow = "chevron-down" if ARCHIVE in self._unfolded else "chevron-right"
            yield ListEntry(tr("Archived"), str(len(archived)), icon=(arrow, "muted"), key=ARCHIVE, quiet=True)
            if ARCHIVE in self._unfolded:
                yield from (self._entry(each, Path(each.project).name) for each in archived)

    def _entry(self, summary: SessionSummary, aside: str = "") -> ListEntry:
        session = self._sessions.find(summary.id)
        glyph, colour, doing = SIGNS[session.activity] if session else ("history", "muted", "")
        return ListEntry(
            summary.title,
            aside or (tr("Archived") if summary.archived else age(summary) or ("" if session else tr("Draft"))),
            _from_match(summary.excerpt, self._catalog.query),
            icon=(glyph, colour),
            tip="\n".join(filter(None, (summary.title, tr(doing).capitalize(), summary.excerpt))),
            key=summary.id,
            marked=summary.id == self._current,
            button="more",
        )

    def _open(self, entry: ListEntry) -> None:
        """Open the entry's session, or fold or unfold the group that the entry stands for."""
        if entry.key in self._summaries:
            self._sessions.reopen(entry.key)
            self.keyboard_released.emit()
        else:
            self._unfolded ^= {entry.key}
            self._refresh()

    def _press(self, entry: ListEntry, place: QPoint) -> None:
        """Act on the button at an entry's end: start a session in a project, or open a session's menu."""
        if entry.heading:
            self._sessions.create(entry.key)
        else:
            self._offer_at(place)

    def _offer_at(self, place: QPoint) -> None:
        entry = self._list.entry_at(self._list.indexAt(place))
        if not (entry and (summary := self._summaries.get(entry.key))):
            return
        menu = QMenu(tr("Session actions"), self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Rename…"), partial(self._prompt.rename, summary.id, summary.title))
        if summary.updated:
            archive = partial(self._catalog.archive, summary.id, not summary.archived)
            menu.addAction(tr("Unarchive") if summary.archived else tr("Archive"), archive)
        menu.addAction(tr("Delete…"), partial(self._prompt.delete, summary.id, summary.title))
        menu.addSeparator()
        menu.addAction(tr("New session in this project"), partial(self._sessions.create, summary.project))
        menu.popup(self._list.viewport().mapToGlobal(place))


def _from_match(excerpt: str, query: str) -> str:
    """Cut the excerpt to start a word or so before the match, since the sidebar is narrow."""
    places = [place for word in query.lower().split() if (place := excerpt.lower().find(word)) >= 0]
    start = max(0, min(places, default=0) - 10)
    return f"…{excerpt[excerpt.find(' ', start, min(places)) + 1 or start :]}" if start else excerpt
