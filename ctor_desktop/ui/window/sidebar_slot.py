"""The sidebar's place, which gives way when the review and the chat need the room."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QFrame, QMainWindow

from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.widgets import theme

WIDTH, CHAT_NEEDS = 18, 44  # in sizes of the text


class SidebarSlot(QFrame):
    """The frame that holds the sidebar. It hides when the window is too narrow, unless the person insists."""

    toggled = Signal()

    def __init__(self, window: QMainWindow, dock: QDockWidget, saved: SavedState) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self._window, self._dock, self._saved = window, dock, saved
        self._insisted = False  # the person asked for the sidebar although there is no room
        self._had_dock = False
        window.installEventFilter(self)
        dock.installEventFilter(self)

    def set_shown(self, shown: bool) -> None:
        """Show or hide the sidebar at the person's wish. Hiding it while there is no room is not remembered."""
        if shown or self._has_room():
            self._saved.keep_preference("sidebar", shown)
        self._insisted = shown and not self._has_room()
        self.fit()

    def toggle(self) -> None:
        self.set_shown(self.isHidden())

    def fit(self) -> None:
        """Show or hide the sidebar to suit the room that the window and the dock leave."""
        if self._has_room() or self._dock_beside() != self._had_dock:
            self._insisted = False
        self._had_dock = self._dock_beside()
        self.setFixedWidth(WIDTH * theme.TEXT_SIZE)
        self.setVisible(self._saved.preference("sidebar", True) and (self._insisted or self._has_room()))
        self.toggled.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self.fit()
        return False

    def _dock_beside(self) -> bool:
        sides = (Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea)
        docked = not (self._dock.isHidden() or self._dock.isFloating())
        return docked and self._window.dockWidgetArea(self._dock) in sides

    def _has_room(self) -> bool:
        taken = self._dock.width() if self._dock_beside() else 0
        return self._window.width() - taken >= (WIDTH + CHAT_NEEDS) * theme.TEXT_SIZE
