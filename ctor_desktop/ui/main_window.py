"""The window: a bar of menus and tabs, the page in front, and the review dock."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from ctor_desktop import protocol
from ctor_desktop.modes import Mode
from ctor_desktop.ui.containers import discard
from ctor_desktop.ui.context import Context
from ctor_desktop.ui.faces import Face, Welcome
from ctor_desktop.ui.layout_keeper import LayoutKeeper
from ctor_desktop.ui.menus import Menus
from ctor_desktop.ui.outside import reports
from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.saved_state import SavedState
from ctor_desktop.ui.session import Session
from ctor_desktop.ui.session_tab import SessionTab
from ctor_desktop.ui.sessions import Sessions
from ctor_desktop.ui.tab_strip import TabStrip
from ctor_desktop.ui.widgets import STRETCH, Glyph, button, frame, icon_button, row
from ctor_desktop.ui.worker import Worker

if TYPE_CHECKING:  # they bring pydantic, which loads after the first paint
    from ctor_desktop.ui.first_run import FirstRun
    from ctor_desktop.ui.setup.settings_dialog import SettingsDialog


class MainWindow(QMainWindow):
    started = Signal()  # the first paint is over

    def __init__(self, project: str | None, mode: Mode | None, full_access: bool) -> None:
        super().__init__()
        self._worker = Worker(full_access)
        self.context = Context(self._send, SavedState(), full_access)
        self.sessions = Sessions(self.context, mode)
        if project:
            self.sessions.create(project)
        self._tabs: dict[Session, SessionTab] = {}
        self._welcome: Welcome | None = None
        self._first_run: FirstRun | None = None
        self._crash: Face | None = None
        self._settings: SettingsDialog | None = None
        self._waiting: set[str] = set()
        self._pages = QStackedWidget()
        self.setCentralWidget(self._pages)
        self.dock = ReviewDock(self, self.sessions)
        self._menus = Menus(self)
        self.setMenuWidget(self._make_bar())
        self._layout = LayoutKeeper(self, self.dock, self.context.saved)
        # A window that starts out of sight is not painted.
        self._starting = QTimer(self, singleShot=True, interval=1000)
        self._starting.timeout.connect(self._start)
        self._starting.start()

        self._worker.delivered.connect(self.sessions.take)
        self._worker.crashed.connect(self._show_crash)
        self.sessions.changed.connect(self._refresh)
        self.sessions.removed.connect(self._drop_tab)
        self.sessions.general.connect(self.context.take)
        self.sessions.general.connect(self._take)
        reports().failed.connect(self.notify)
        self.context.settings_wanted.connect(self.show_settings)
        self.context.saved.failed.connect(self.notify)
        self.dock.keyboard_released.connect(self.go_to_message)
        self._refresh()

    def shut_down(self) -> None:
        """Call once the window has closed. It waits for the core and the disk."""
        self._starting.stop()
        self._worker.stop()
        self.context.saved.close()

    def tab_of(self, session: Session) -> SessionTab:
        if session not in self._tabs:
            self._tabs[session] = tab = SessionTab(session, self.dock)
            tab.close_wanted.connect(lambda: self.sessions.close(session))
            self._pages.addWidget(tab)
        return self._tabs[session]

    def go_to_message(self) -> None:
        if self.dock.isFloating() and self.dock.isActiveWindow():
            self.activateWindow()
        self._page().setFocus()

    def new_session(self) -> None:
        if self.sessions.current and self.sessions.current.state.project:
            self.sessions.create(self.sessions.current.state.project)
        else:
            self.choose_folder()

    def choose_folder(self) -> None:
        from ctor_desktop.ui.folder_dialog import FolderDialog

        start = Path(self.sessions.current.state.project).parent if self.sessions.current else Path.home()
        dialog = FolderDialog(self, start)
        dialog.fileSelected.connect(self.sessions.create)
        dialog.open()

    def show_settings(self, page: str = "model") -> None:
        if not self._settings:
            from ctor_desktop.ui.setup.settings_dialog import SettingsDialog

            self._settings = SettingsDialog(self.context.send, self)
            self._refresh()
        self._settings.show_page(page)
        self._settings.show()
        self._settings.raise_()
        self._settings.activateWindow()

    def notify(self, text: str) -> None:
        if self.sessions.current:
            self.sessions.current.notify(text)
        else:
            self._welcome_page().notification.say(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._starting.isActive():
            self._starting.start(0)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._layout.keep()

    def _make_bar(self) -> QWidget:
        new, folder = icon_button("New session", "plus"), icon_button("Open folder", "folder")
        settings = icon_button("Settings", "settings")
        new.clicked.connect(self.new_session)
        folder.clicked.connect(self.choose_folder)
        settings.clicked.connect(lambda: self.show_settings())
        parts = row(self._menus, margins=(0, 0, 12, 0)), TabStrip(self.sessions), new, STRETCH, folder, settings
        return frame("bar", row(*parts, gap=2, margins=(4, 5, 8, 6)))

    def _send(self, command: protocol.commands.Command) -> None:
        if self._starting.isActive():  # no command may overtake its session's Open
            self._starting.stop()
            self._start()
        self._worker.send(command)

    def _start(self) -> None:
        self.context.saved.start()
        self.sessions.start()
        self.context.send(protocol.commands.LoadSettings())
        self.context.send(protocol.commands.ListSessions())
        self._menus.fill()
        self._worker.start()
        self.started.emit()

    def _page(self) -> QWidget:
        session = self.sessions.current
        return self._crash or self._first_run or (self.tab_of(session) if session else self._welcome_page())

    def _refresh(self) -> None:
        session, page = self.sessions.current, self._page()
        if page is not self._pages.currentWidget() or not self.isVisible():
            self._pages.setCurrentWidget(page)
            if not isinstance(self.focusWidget(), TabStrip):
                page.setFocus()
        names = dict.fromkeys((session.title, session.folder) if session else ())
        self.setWindowTitle(" – ".join([*filter(None, names), "CTOR Desktop"]))
        if self._settings:
            self._settings.set_session(session.id if session else "")
            self._settings.set_servers(session.servers if session else ())
        waiting = {request for each in self.sessions.all for request in each.state.waiting}
        if waiting - self._waiting:
            QApplication.alert(self)
        self._waiting = waiting

    def _welcome_page(self) -> Welcome:
        if not self._welcome:
            self._welcome = Welcome()
            self._welcome.folder_wanted.connect(self.choose_folder)
            self._welcome.session_wanted.connect(self.sessions.reopen)
            self._pages.addWidget(self._welcome)
        return self._welcome

    def _drop_tab(self, session: Session) -> None:
        if tab := self._tabs.pop(session, None):
            self._pages.removeWidget(tab)
            discard(tab)
        self.context.send(protocol.commands.ListSessions())

    def _take(self, output: protocol.signals.Output) -> None:
        match output:
            case protocol.signals.SettingsLoaded(model=model):
                self._ask_for_model(model is None)
            case protocol.signals.SettingsFailed() if not (self._settings and self._settings.isVisible()):
                self.notify(output.reason)
            case protocol.signals.Notice():
                self.notify(output.text)
            case protocol.signals.SessionsListed():
                self._menus.list_sessions(output.sessions)
                if not self.sessions.all:
                    self._welcome_page().list_sessions(output.sessions)
        if self._first_run:
            self._first_run.model_page.take(output)
        if self._settings:
            self._settings.take(output)

    def _ask_for_model(self, needed: bool) -> None:
        if needed and not self._first_run:
            from ctor_desktop.ui.first_run import FirstRun

            self._first_run = FirstRun(self.context.send)
            self._pages.addWidget(self._first_run)
        elif self._first_run and not needed:
            discard(self._first_run)
            self._first_run = None
        self._refresh()

    def _show_crash(self, reason: str) -> None:
        leave = button("Quit", "primary")
        leave.clicked.connect(self.close)
        self._crash = Face(Glyph("warning", "danger", 36), "CTOR Desktop cannot go on", reason, leave)
        self._pages.addWidget(self._crash)
        self._refresh()
