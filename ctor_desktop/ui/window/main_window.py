"""The window: a bar of menus and tabs, the sidebar, the page in front, and the review dock."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QSizePolicy, QWidget

from ctor_desktop import protocol
from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.desktop.launch import reports
from ctor_desktop.ui.desktop.translation import Translation
from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.state.sessions import TabSessions
from ctor_desktop.ui.state.worker import Worker
from ctor_desktop.ui.widgets.basics import STRETCH, column, frame, icon_button, row
from ctor_desktop.ui.widgets.containers import holder
from ctor_desktop.ui.window.appearance import Appearance
from ctor_desktop.ui.window.layout_keeper import LayoutKeeper
from ctor_desktop.ui.window.pages import Pages
from ctor_desktop.ui.window.sidebar_slot import SidebarSlot
from ctor_desktop.ui.window.tab_strip import TabStrip

if TYPE_CHECKING:  # they load after the first paint
    from ctor_desktop.ui.setup.settings_dialog import SettingsDialog
    from ctor_desktop.ui.window.alerts import Alerts

MENUS = (mark("File"), mark("Session"), mark("View"), mark("Help"))


class MainWindow(QMainWindow):
    """Puts the window together and connects it to the core.

    It starts in two stages. The constructor makes only what the first paint needs, from the saved state. `_start` then
    adds the sidebar and the menus, opens the sessions and starts the core's thread.
    """

    started = Signal()  # the first paint is over

    def __init__(self, project: str | None, mode: Mode | None, full_access: bool) -> None:
        super().__init__()
        saved = SavedState()
        self.translation = Translation(self, saved)
        self.appearance = Appearance(self, saved, self.translation.in_use)
        self._worker = Worker(full_access)
        self.context = WindowContext(self._send, saved, full_access)
        self.sessions = TabSessions(self.context, mode)
        if project:
            self.sessions.create(project)
        self._alerts: Alerts | None = None
        self._settings: SettingsDialog | None = None
        self.sessions.general.connect(self.context.take)
        self.dock = ReviewDock(self, self.sessions)
        self.pages = Pages(self.context, self.sessions, self.dock)
        self.sidebar_slot = SidebarSlot(self, self.dock, saved)
        self.setCentralWidget(holder(row(self.sidebar_slot, self.pages, gap=0)))
        self.menu_bar = QMenuBar()
        self.setMenuWidget(self._make_bar())
        self._layout = LayoutKeeper(self, self.dock, saved)
        # The first paint fires this timer at once. Its interval is for a window that starts out of sight.
        self._starting = QTimer(self, singleShot=True, interval=1000)
        self._starting.timeout.connect(self._start)
        self._starting.start()

        self._worker.delivered.connect(self.sessions.take)
        self._worker.crashed.connect(self.pages.show_crash)
        self.sessions.changed.connect(self._refresh)
        self.sessions.general.connect(self._take)
        self.context.settings_wanted.connect(self.show_settings)
        self.appearance.changed.connect(self.sidebar_slot.fit)
        self.dock.keyboard_released.connect(self.pages.go_to_message)
        saved.failed.connect(self.pages.notify)
        reports().failed.connect(self.pages.notify)
        self.sidebar_slot.fit()
        self.pages.refresh()
        self._refresh()

    def shut_down(self) -> None:
        """Wait for the core to end and the saved state to be written. Call it once the window has closed."""
        self._starting.stop()
        if self._alerts:
            self._alerts.close()
        self._worker.stop()
        self.context.saved.close()

    def new_session(self) -> None:
        """Start a session in the project that is in front, or ask for a folder if there is none."""
        if self.sessions.current and self.sessions.current.state.origin:
            self.sessions.create(self.sessions.current.state.origin)
        else:
            self.pages.choose_folder()

    def show_settings(self, page: str = "model") -> None:
        if not self._settings:
            from ctor_desktop.ui.setup.settings_dialog import SettingsDialog

            self._settings = SettingsDialog(self.context.send, self)
            self._refresh()
        self._settings.show_page(page)
        self._settings.show()
        self._settings.raise_()
        self._settings.activateWindow()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._starting.isActive():
            self._starting.start(0)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._layout.keep()

    def _make_bar(self) -> QWidget:
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._menus = {title: self.menu_bar.addMenu(tr(title)) for title in MENUS}
        side, new = icon_button(tr("Show or hide sidebar"), "sidebar"), icon_button(tr("New session"), "plus")
        folder, settings = icon_button(tr("Open folder"), "folder"), icon_button(tr("Settings"), "settings")
        side.clicked.connect(self.sidebar_slot.toggle)
        new.clicked.connect(self.new_session)
        folder.clicked.connect(self.pages.choose_folder)
        settings.clicked.connect(lambda: self.show_settings())
        parts = side, row(self.menu_bar, margins=(0, 0, 12, 0)), TabStrip(self.sessions), new, STRETCH, folder, settings
        return frame("bar", row(*parts, gap=2, margins=(8, 5, 8, 6)))

    def _send(self, command: protocol.commands.Command) -> None:
        """Pass a command to the core, starting up first if that has not happened yet."""
        if self._starting.isActive():  # no command may overtake its session's Open
            self._starting.stop()
            self._start()
        self._worker.send(command)

    def _start(self) -> None:
        """Do all that the first paint could do without."""
        self.context.painted = True
        self.context.saved.start()
        self.sessions.start()
        self.context.send(protocol.commands.LoadSettings())
        self._add_sidebar_and_menus()
        self._worker.start()
        self.started.emit()

    def _add_sidebar_and_menus(self) -> None:
        from ctor_desktop.ui.window.alerts import Alerts
        from ctor_desktop.ui.window.catalog import Catalog
        from ctor_desktop.ui.window.menus import Menus, MenuTargets
        from ctor_desktop.ui.window.sidebar import Sidebar

        catalog = Catalog(self, self.context, self.sessions)
        self._alerts = Alerts(self, self.sessions, self.context.saved)
        sidebar = Sidebar(catalog, self.sessions)
        sidebar.keyboard_released.connect(self.pages.go_to_message)
        sidebar.reveal_wanted.connect(lambda: self.sidebar_slot.set_shown(True))
        self.sidebar_slot.setLayout(column(sidebar))
        self.pages.search_wanted.connect(sidebar.begin_search)
        targets = MenuTargets(
            sessions=self.sessions,
            catalog=catalog,
            pages=self.pages,
            dock=self.dock,
            sidebar=sidebar,
            sidebar_slot=self.sidebar_slot,
            appearance=self.appearance,
            translation=self.translation,
            alerts=self._alerts,
            new_session=self.new_session,
            show_settings=self.show_settings,
        )
        Menus(self.menu_bar, self._menus, targets)

    def _refresh(self) -> None:
        session = self.sessions.current
        names = dict.fromkeys((session.title, session.folder) if session else ())
        self.setWindowTitle(" – ".join([*filter(None, names), "CTOR Desktop"]))
        if self._settings:
            self._settings.set_session(session.id if session else "")
            self._settings.set_servers(session.servers if session else ())
            self._settings.set_grants(session.grants if session else None)

    def _take(self, output: protocol.signals.Output) -> None:
        """Show an output that is for no one session."""
        match output:
            case protocol.signals.SettingsFailed() | protocol.signals.GrantRefused():
                if not (self._settings and self._settings.isVisible()):
                    self.pages.notify(output.reason)
            case protocol.signals.Notice():
                self.pages.notify(output.text)
        if self._settings:
            self._settings.take(output)
