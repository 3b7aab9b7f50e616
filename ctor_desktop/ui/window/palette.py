"""The command palette: every menu action, session and `/` command, found by typing."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize

from ctor_desktop.language import tr
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.entries import ListEntry
from ctor_desktop.ui.widgets.picker import Pick, Picker, matching
from ctor_desktop.ui.window.controls import Controls
from ctor_desktop.ui.window.menus import keys_of

SHOWN_OF_GROUP = 60


def show_palette(controls: Controls) -> None:
    window = controls.window
    groups = {
        tr("Actions"): [*_actions(controls)],
        tr("Commands"): [*_commands(controls)],
        tr("Sessions"): [*_sessions(controls)],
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


def _actions(controls: Controls) -> Iterator[Pick]:
    for _, title, action in controls.menus.listed:
        if action.isEnabled():
            yield Pick(title, keys_of(action, 1), act=action.trigger)


def _commands(controls: Controls) -> Iterator[Pick]:
    if (session := controls.window.sessions.current) and not session.failure:
        for name, description in session.commands.items():
            yield Pick(name, tr(description), act=partial(controls.window.pages.tab_of(session).begin_with, f"{name} "))


def _sessions(controls: Controls) -> Iterator[Pick]:
    for each in controls.catalog.all():
        if not each.archived:
            reopen = partial(controls.window.sessions.reopen, each.id)
            yield Pick(each.title, Path(each.project).name, key=each.id, act=reopen)
