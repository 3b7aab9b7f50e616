"""The menu bar. Every command of the window is here, with its key."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy

from ctor_desktop import protocol
from ctor_desktop.modes import Mode
from ctor_desktop.ui.session import Session

if TYPE_CHECKING:
    from ctor_desktop.ui.main_window import MainWindow

RECENT_LISTED = 25
Test = Callable[[Session], object]


class Menus(QMenuBar):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._window, self._sessions = window, window.sessions
        self._enabled: dict[QAction, Test] = {}
        self._checked: dict[QAction, Test] = {}
        self._file, self._session, self._view = (self.addMenu(title) for title in ("File", "Session", "View"))

    def fill(self) -> None:
        self._add_file_menu(self._file)
        self._add_session_menu(self._session)
        self._add_view_menu(self._view)
        for action in self.actions():  # a mnemonic would do the same, but is always underlined
            shortcut = QShortcut(QKeySequence.mnemonic(f"&{action.text()}"), self)
            shortcut.activated.connect(partial(self.setActiveAction, action))
        self._sessions.changed.connect(self._refresh)
        self._refresh()

    def list_sessions(self, sessions: tuple[protocol.signals.SessionSummary, ...]) -> None:
        self._recent.clear()
        for summary in sessions[:RECENT_LISTED]:
            title = " ".join(summary.title.split()) or "Untitled session"
            title = self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, 360)
            text = f"{title}\t{Path(summary.project).name}"
            self._add(self._recent, text.replace("&", "&&"), partial(self._sessions.reopen, summary.id))
        if not sessions:
            self._recent.addAction("None yet").setEnabled(False)

    def _add_file_menu(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "&New session", window.new_session, "Ctrl+T", "Ctrl+N")
        self._add(menu, "&Open folder…", window.choose_folder, "Ctrl+O")
        self._recent = menu.addMenu("&Recent sessions")
        menu.aboutToShow.connect(lambda: window.context.send(protocol.commands.ListSessions()))
        self._for_session(menu, "&Close session", self._sessions.close, bool, "Ctrl+W")
        menu.addSeparator()
        self._add(menu, "&Settings…", window.show_settings, "Ctrl+,").setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _add_session_menu(self, menu: QMenu) -> None:
        add, dock = partial(self._for_session, menu), self._window.dock
        plan = add(
            "&Plan mode", lambda s: s.send(protocol.commands.TogglePlanMode), lambda s: not s.failure, "Ctrl+Shift+P"
        )
        self._check(plan, lambda s: s.state.mode is Mode.PLAN)
        add("&Edit the plan under review", lambda _: dock.edit_plan(), lambda s: s.state.review, "Ctrl+G")
        progress = add("Show pro&gress", lambda s: s.dismiss_progress(not s.saved.dismissed), lambda s: s.saved.plan)
        self._check(progress, lambda s: s.saved.plan and not s.saved.dismissed)
        menu.addSeparator()
        add("&Stop", lambda s: s.send(protocol.commands.Stop), lambda s: s.state.can_stop, "Ctrl+.")
        add("&Resume", lambda s: s.send(protocol.commands.Resume), lambda s: s.state.paused or s.cut_short, "Ctrl+R")
        menu.addSeparator()
        add("&MCP servers…", lambda _: self._window.show_settings("mcp"), bool)

    def _add_view_menu(self, menu: QMenu) -> None:
        add, window = partial(self._for_session, menu), self._window
        add("Go to &message", lambda _: window.go_to_message(), bool, "Ctrl+L")
        add("Go to &conversation", lambda s: window.tab_of(s).go_to_chat(), bool, "Ctrl+Shift+L")
        add("Go to &waiting request", lambda s: window.tab_of(s).go_to_request(), lambda s: s.state.waiting, "Ctrl+J")
        menu.addSeparator()
        add("&Next session", lambda _: self._sessions.step(1), bool, "Ctrl+Tab", "Ctrl+PgDown")
        add("&Previous session", lambda _: self._sessions.step(-1), bool, "Ctrl+Shift+Tab", "Ctrl+PgUp")
        menu.addSeparator()
        review = add("&Review", lambda s: s.collapse_review(s.review_shown), lambda s: s.state.review, "Ctrl+B")
        self._check(review, lambda s: s.review_shown)
        self._add(menu, "Reset &layout", window.dock.reset)

    def _add(self, menu: QMenu, text: str, slot: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
        action.triggered.connect(lambda: slot())
        return action

    def _for_session(self, menu: QMenu, text: str, slot: Test, enabled: Test, *keys: str) -> QAction:
        action = self._add(menu, text, lambda: self._sessions.current and slot(self._sessions.current), *keys)
        self._enabled[action] = enabled
        return action

    def _check(self, action: QAction, checked: Test) -> None:
        action.setCheckable(True)
        self._checked[action] = checked

    def _refresh(self) -> None:
        session = self._sessions.current
        for action, enabled in self._enabled.items():
            action.setEnabled(bool(session and enabled(session)))
        for action, checked in self._checked.items():
            action.setChecked(bool(session and checked(session)))
