"""Every command of the window, with its keys. The palette and the sheet of shortcuts are made from these."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.ui.session import Session
from ctor_desktop.ui.window.appearance import SCHEMES

if TYPE_CHECKING:
    from ctor_desktop.ui.window.controls import Controls

Test = Callable[[Session], object]


class Menus(QObject):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        window = controls.window
        self._controls, self._window, self._sessions = controls, window, window.sessions
        self.listed: list[tuple[str, str, QAction]] = []  # each action, after its menu's title and its own
        self._enabled: dict[QAction, Test] = {}
        self._checked: dict[QAction, Callable[[], object]] = {}
        fillers = {"File": self._fill_file, "Session": self._fill_session, "View": self._fill_view}
        for menu in window.menu_bar.findChildren(QMenu):
            if fill := fillers.get(menu.title()):
                fill(menu)
                # A mnemonic would do the same, but is always underlined.
                shortcut = QShortcut(QKeySequence.mnemonic(f"&{menu.title()}"), window.menu_bar)
                shortcut.activated.connect(partial(window.menu_bar.setActiveAction, menu.menuAction()))
        self._sessions.changed.connect(self._refresh)
        window.side.toggled.connect(self._refresh)
        self._refresh()

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&New session", window.new_session, "Ctrl+T", "Ctrl+N")
        self._add(menu, "&Open folder…", window.choose_folder, "Ctrl+O")
        self._add(menu, "Search s&essions", self._controls.search, "Ctrl+Shift+F")
        self._for_session(menu, "&Close session", self._sessions.close, bool, "Ctrl+W")
        menu.addSeparator()
        self._add(menu, "&Settings…", window.show_settings, "Ctrl+,").setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _fill_session(self, menu: QMenu) -> None:
        add, dock, controls = partial(self._for_session, menu), self._window.dock, self._controls
        plan = add("&Plan mode", lambda s: s.send(c.TogglePlanMode), lambda s: not s.failure, "Ctrl+Shift+M")
        self._check_session(plan, lambda s: s.state.mode is Mode.PLAN)
        add("&Edit the plan under review", lambda _: dock.edit_plan(), lambda s: s.state.review, "Ctrl+G")
        add("P&lans", lambda _: dock.show_plans(), lambda s: s.opened, "Ctrl+Shift+O")
        add("Show r&un", lambda _: dock.show_run(), lambda s: s.state.run, "Ctrl+Shift+R")
        progress = add("Show pro&gress", lambda s: s.dismiss_progress(not s.saved.dismissed), lambda s: s.saved.plan)
        self._check_session(progress, lambda s: s.saved.plan and not s.saved.dismissed)
        menu.addSeparator()
        add("&Stop", lambda s: s.send(c.Stop), lambda s: s.state.can_stop, "Ctrl+.")
        add("&Resume", lambda s: s.send(c.Resume), lambda s: s.state.paused or s.cut_short, "Ctrl+R")
        add("Undo re&wind", lambda s: s.send(c.UndoRewind), lambda s: s.state.rewound)
        menu.addSeparator()
        add("Change m&odel…", lambda s: self._window.pages.tab_of(s).offer_models(), lambda s: s.opened, "Ctrl+Shift+K")
        add("&Compact", Session.compact, lambda s: s.opened and not (s.blank or s.state.turn_open))
        add("&MCP servers…", lambda _: self._window.show_settings("mcp"), bool)
        menu.addSeparator()
        add("Re&name session…", controls.rename, lambda s: s.opened)
        add("&Archive session", lambda s: controls.catalog.archive(s.id, True), lambda s: s.state.title)
        add("&Delete session…", controls.delete, bool)

    def _fill_view(self, menu: QMenu) -> None:
        add, window, tab_of = partial(self._for_session, menu), self._window, self._window.pages.tab_of
        self._add(menu, "Command p&alette…", self._controls.show_palette, "Ctrl+K", "Ctrl+Shift+P")
        add("&Find in conversation", lambda s: tab_of(s).find_in_chat(), lambda s: s.opened and not s.blank, "Ctrl+F")
        menu.addSeparator()
        add("Go to &message", lambda _: window.go_to_message(), bool, "Ctrl+L")
        add("Go to &conversation", lambda s: tab_of(s).go_to_chat(), bool, "Ctrl+Shift+L")
        add("Go to &waiting request", lambda s: tab_of(s).go_to_request(), lambda s: s.state.waiting, "Ctrl+J")
        add("&Next session", lambda _: self._sessions.step(1), bool, "Ctrl+Tab", "Ctrl+PgDown")
        add("&Previous session", lambda _: self._sessions.step(-1), bool, "Ctrl+Shift+Tab", "Ctrl+PgUp")
        menu.addSeparator()
        side = self._add(menu, "&Sidebar", window.toggle_sidebar, "Ctrl+Shift+B")
        self._check(side, lambda: not window.side.isHidden())
        review = add("&Review", lambda s: s.collapse_review(s.review_shown), lambda s: s.state.review, "Ctrl+B")
        self._check_session(review, lambda s: s.review_shown)
        self._add(menu, "Reset &layout", window.dock.reset)
        menu.addSeparator()
        self._fill_appearance(menu)
        alerts = self._controls.alerts
        self._check(self._add(menu, "&Desktop notifications", alerts.toggle), lambda: alerts.wanted)
        self._add(menu, "&Keyboard shortcuts", self._controls.show_shortcuts, "Ctrl+/")

    def _fill_appearance(self, menu: QMenu) -> None:
        look = self._window.appearance
        self._add(menu, "Zoom &in", lambda: look.set_zoom(look.zoom + 1), "Ctrl+=", "Ctrl++")
        self._add(menu, "Zoom &out", lambda: look.set_zoom(look.zoom - 1), "Ctrl+-")
        self._add(menu, "Reset &zoom", lambda: look.set_zoom(0), "Ctrl+0")
        menu.addSeparator()
        for scheme in SCHEMES:
            action = self._add(menu, f"{scheme.capitalize()} theme", partial(look.set_scheme, scheme))
            self._check(action, partial(lambda scheme: look.scheme == scheme, scheme))
        menu.addSeparator()

    def _add(self, menu: QMenu, text: str, slot: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: slot())
        action.triggered.connect(self._refresh)
        self.listed.append((menu.title(), text.replace("&", "").rstrip("…"), action))
        return action

    def _for_session(self, menu: QMenu, text: str, slot: Test, enabled: Test, *keys: str) -> QAction:
        action = self._add(menu, text, lambda: self._sessions.current and slot(self._sessions.current), *keys)
        self._enabled[action] = enabled
        return action

    def _check(self, action: QAction, checked: Callable[[], object]) -> None:
        action.setCheckable(True)
        self._checked[action] = checked

    def _check_session(self, action: QAction, checked: Test) -> None:
        self._check(action, lambda: self._sessions.current and checked(self._sessions.current))

    def _refresh(self) -> None:
        session = self._sessions.current
        for action, enabled in self._enabled.items():
            action.setEnabled(bool(session and enabled(session)))
        for action, checked in self._checked.items():
            action.setChecked(bool(checked()))


def keys_of(action: QAction, most: int) -> str:
    return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts()[:most])
