"""Restores the window's size and the dock's place, and saves them soon after they change."""

from PySide6.QtCore import QEvent, QObject, QSize, QTimer
from PySide6.QtWidgets import QMainWindow

from ctor_desktop.ui.plan.review_dock import ReviewDock
from ctor_desktop.ui.state.saved_state import SavedState

VERSION = 1
FIRST_SIZE = (1280, 800)
FRAME = QSize(8, 48)  # room for the title bar and borders, whose size is not known until the window is shown


class LayoutKeeper(QObject):
    """Restores the layout when it is made, and saves it once a move or a resize has come to rest."""

    def __init__(self, window: QMainWindow, dock: ReviewDock, saved: SavedState) -> None:
        super().__init__(window)
        self._window, self._saved = window, saved
        if not window.restoreGeometry(saved.layout("window")):
            room = window.screen().availableSize() - FRAME
            window.resize(min(FIRST_SIZE[0], room.width()), min(FIRST_SIZE[1], room.height()))
        window.restoreState(saved.layout("docks"), VERSION)
        dock.hide()  # until there is a review
        self._save_timer = QTimer(self, singleShot=True, interval=300)
        self._save_timer.timeout.connect(self.keep)
        window.installEventFilter(self)
        dock.installEventFilter(self)

    def keep(self) -> None:
        self._saved.keep_layout("window", self._window.saveGeometry())
        self._saved.keep_layout("docks", self._window.saveState(VERSION))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._save_timer.start()
        return False
