"""Folders that reach the window from outside: by a later start of the app, or by a drop."""

import os
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.desktop.single_instance import HandOverRefused, Request
from ctor_desktop.ui.window.main_window import MainWindow


class OpenRequests(QObject):
    """Opens a session for each folder that a later start of the app hands over, or that is dropped on the window."""

    def __init__(self, window: MainWindow, first: Request) -> None:
        super().__init__(window)
        self._window, self._first = window, first
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def take(self, request: Request) -> None:
        """Raise the window and open the request's folder, or raise `HandOverRefused`.

        The new session gets the request's mode, never the one that the window was started with. No other session
        changes.
        """
        self._raise(request.activation)
        if problem := _conflict(self._first, request):
            self._window.pages.notify(problem)
            raise HandOverRefused(problem)
        if request.project:
            self._window.sessions.create_in_mode(request.project, request.mode)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (folders := _folders(event)):
            return False
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the folder
        event.accept()
        if event.type() is QEvent.Type.Drop:
            for folder in folders:
                self._window.sessions.create(folder)
        return True

    def _raise(self, activation: str) -> None:
        window = self._window
        if activation:
            os.environ["XDG_ACTIVATION_TOKEN"] = activation
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
        os.environ.pop("XDG_ACTIVATION_TOKEN", None)


def _conflict(first: Request, later: Request) -> str:
    """Say why a window that was started by `first` cannot serve `later`, or return an empty text if it can."""
    if later.full_access and not first.full_access:
        return tr("CTOR Desktop is already running, without Full Access. Quit it, then start it with --yolo.")
    if later.mode is Mode.BYPASS and first.full_access and not later.full_access:
        return tr(
            "CTOR Desktop is already running with --yolo, so bypass would have Full Access. "
            "Quit it first, or add --yolo."
        )
    if later.mode and later.mode is not first.mode and not later.project:
        return tr(
            "CTOR Desktop is already running. To start a session in {mode} mode, name its folder too.", mode=later.mode
        )
    return ""


def _folders(drop: QDropEvent) -> list[str]:
    paths = (Path(url.toLocalFile()) for url in drop.mimeData().urls() if url.isLocalFile())
    return [str(path.resolve()) for path in paths if path.is_dir()]
