"""The parts of the window that the first paint can do without."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ctor_desktop.ui.desktop.translation import RESTART
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import column
from ctor_desktop.ui.window.alerts import Alerts
from ctor_desktop.ui.window.catalog import Catalog
from ctor_desktop.ui.window.menus import Menus
from ctor_desktop.ui.window.sidebar import Sidebar

if TYPE_CHECKING:
    from ctor_desktop.ui.window.main_window import MainWindow


class Controls(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.catalog = Catalog(self, window.context, window.sessions)
        self.alerts = Alerts(window, window.sessions, window.context.saved)
        self._sidebar = Sidebar(self.catalog, window.sessions)
        self._sidebar.keyboard_released.connect(window.go_to_message)
        window.side.setLayout(column(self._sidebar))
        window.pages.search_wanted.connect(self.search)
        self.menus = Menus(self)

    def search(self) -> None:
        self.window.side.set_shown(True)
        self._sidebar.search.setFocus()
        self._sidebar.search.selectAll()

    def rename(self, session: SessionView) -> None:
        self.window.side.set_shown(True)
        self._sidebar.prompt.rename(session.id, session.title)

    def delete(self, session: SessionView) -> None:
        self.window.side.set_shown(True)
        self._sidebar.prompt.delete(session.id, session.title)

    def show_palette(self) -> None:
        from ctor_desktop.ui.window.palette import show_palette

        show_palette(self)

    def choose_language(self, choice: str) -> None:
        translation = self.window.translation
        translation.choose(choice)
        self.window.pages.notify(RESTART[translation.wanted] if translation.wanted != translation.in_use else "")

    def show_manual(self) -> None:
        from ctor_desktop.ui.window.manual import Manual

        _bring_up(self.window.findChild(Manual) or Manual(self.window))

    def show_about(self) -> None:
        from ctor_desktop.ui.window.about import About

        _bring_up(self.window.findChild(About) or About(self.window))

    def show_shortcuts(self) -> None:
        from ctor_desktop.ui.window.shortcuts import ShortcutSheet

        _bring_up(self.window.findChild(ShortcutSheet) or ShortcutSheet(self.window, self.menus))


def _bring_up(dialog: QWidget) -> None:
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
