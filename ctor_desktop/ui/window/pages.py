"""The middle of the window: the session in front, or whatever stands in for it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.tab.session_tab import SessionTab
from ctor_desktop.ui.widgets.basics import Glyph, button
from ctor_desktop.ui.widgets.containers import discard

if TYPE_CHECKING:  # they load when they are needed, which is rarely before the first paint
    from ctor_desktop.ui.widgets.empty_states import Welcome
    from ctor_desktop.ui.window.first_run import FirstRun


class Pages(QStackedWidget):
    """Holds a tab for each session, and the pages for a crash, a first run and a window without sessions."""

    search_wanted = Signal()

    def __init__(self, context: WindowContext, sessions: TabSessions, dock: ReviewDock) -> None:
        super().__init__()
        self._context, self._sessions, self._dock = context, sessions, dock
        self._tabs: dict[SessionView, SessionTab] = {}
        self._welcome: Welcome | None = None
        self._first_run: FirstRun | None = None
        self._crash: QWidget | None = None
        sessions.changed.connect(self.refresh)
        sessions.removed.connect(self._drop_tab)
        sessions.general.connect(self._take)

    @property
    def page(self) -> QWidget:
        """The page that belongs in front."""
        session = self._sessions.current
        return self._crash or self._first_run or (self.tab_of(session) if session else self._welcome_page())

    def tab_of(self, session: SessionView) -> SessionTab:
        """Return the session's tab, which is made on first use."""
        if session not in self._tabs:
            self._tabs[session] = tab = SessionTab(session, self._dock)
            tab.close_wanted.connect(lambda: self._sessions.close(session))
            self.addWidget(tab)
        return self._tabs[session]

    def refresh(self) -> None:
        page = self.page
        if page is not self.currentWidget() or not self.isVisible():
            self.setCurrentWidget(page)
            if not isinstance(self.window().focusWidget(), QTabBar):
                page.setFocus()

    def go_to_message(self) -> None:
        """Give the keyboard to the page in front, taking it from a floating dock if need be."""
        if self._dock.isFloating() and self._dock.isActiveWindow():
            self.activateWindow()
        self.page.setFocus()

    def choose_folder(self) -> None:
        """Ask for a folder, and start a session in it."""
        from ctor_desktop.ui.desktop.folder_dialog import FolderDialog

        start = Path(self._sessions.current.state.origin).parent if self._sessions.current else Path.home()
        dialog = FolderDialog(self.window(), start)
        dialog.fileSelected.connect(self._sessions.create)
        dialog.open()

    def notify(self, text: str) -> None:
        """Show a notice in the session in front, or on the welcome page. An empty text clears it."""
        if self._sessions.current:
            self._sessions.current.notify(text)
        else:
            self._welcome_page().notification.say(text)

    def show_crash(self, reason: str) -> None:
        """Replace every page with one that says why the core has ended."""
        from ctor_desktop.ui.widgets.empty_states import EmptyState

        leave = button(tr("Quit"), "primary")
        leave.clicked.connect(self.window().close)
        self._crash = EmptyState(Glyph("warning", "danger", 36), tr("CTOR Desktop cannot go on"), reason, leave)
        self.addWidget(self._crash)
        self.refresh()

    def _welcome_page(self) -> Welcome:
        if not self._welcome:
            from ctor_desktop.ui.widgets.empty_states import Welcome

            self._welcome = Welcome()
            self._welcome.folder_wanted.connect(self.choose_folder)
            self._welcome.search_wanted.connect(self.search_wanted)
            self.addWidget(self._welcome)
        return self._welcome

    def _drop_tab(self, session: SessionView) -> None:
        if tab := self._tabs.pop(session, None):
            self.removeWidget(tab)
            discard(tab)

    def _take(self, output: protocol.signals.Output) -> None:
        if isinstance(output, protocol.signals.SettingsLoaded):
            self._ask_for_model(output.model is None)
        if self._first_run:
            self._first_run.model_page.take(output)

    def _ask_for_model(self, needed: bool) -> None:
        if needed and not self._first_run:
            from ctor_desktop.ui.window.first_run import FirstRun

            self._first_run = FirstRun(self._context.send)
            self.addWidget(self._first_run)
        elif self._first_run and not needed:
            discard(self._first_run)
            self._first_run = None
        self.refresh()
