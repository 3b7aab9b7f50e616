"""The command palette: every menu action, session and `/` command, found by typing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize

from ctor_desktop.language import tr
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.entries import ListEntry
from ctor_desktop.ui.widgets.picker import Pick, Picker, matching
from ctor_desktop.ui.window.catalog import Catalog
from ctor_desktop.ui.window.menu_entry import MenuEntry
from ctor_desktop.ui.window.pages import Pages

SHOWN_OF_GROUP = 60


def show_palette(pages: Pages, sessions: TabSessions, catalog: Catalog, menu_entries: list[MenuEntry]) -> None:
    """Pop the palette up near the top of the window."""
    window = pages.window()
    groups = {
        tr("Actions"): [*_actions(menu_entries)],
        tr("Commands"): [*_commands(pages, sessions)],
        tr("Sessions"): [*_sessions(catalog, sessions)],
    }

    def offer(typed: str) -> list[ListEntry]:
        entries: list[ListEntry] = []
        for name, picks in groups.items():
            if found := matching(picks, typed)[:SHOWN_OF_GROUP]:
                entries += [ListEntry(name, heading=True), *found]
        return entries or [ListEntry(tr("Nothing matches"), heading=True)]

    size = QSize(theme.TEXT_SIZE * 40, theme.TEXT_SIZE * 30)
    corner = window.mapToGlobal(QPoint((window.width() - size.width()) // 2, 64))
    Picker(window, tr("Command palette"), tr("Type a command or a session's name"), offer).pop_up(QRect(corner, size))


def _actions(entries: list[MenuEntry]) -> Iterator[Pick]:
    for entry in entries:
        if entry.action.isEnabled():
            yield Pick(entry.title, entry.shortcut_text(1), act=entry.action.trigger)


def _commands(pages: Pages, sessions: TabSessions) -> Iterator[Pick]:
    """Offer the `/` commands. Picking one starts the draft with it, for the person to complete and send."""
    if (session := sessions.current) and not session.failure:
        for name, description in session.commands.items():
            yield Pick(name, tr(description), act=partial(pages.tab_of(session).begin_with, f"{name} "))


def _sessions(catalog: Catalog, sessions: TabSessions) -> Iterator[Pick]:
    for each in catalog.all():
        if not each.archived:
            yield Pick(each.title, Path(each.project).name, key=each.id, act=partial(sessions.reopen, each.id))
