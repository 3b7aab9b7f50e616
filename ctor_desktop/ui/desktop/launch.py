"""Starts the person's own programs: their browser, their file viewer, their editor, their terminal."""

import sys
import threading
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, QUrl, Signal, Slot
from PySide6.QtGui import QDesktopServices

from ctor_desktop.language import tr
from ctor_desktop.system.attended import run_attended

_SCHEMES = ("file", "http", "https", "mailto")
_OPENERS = {"darwin": ["open"], "win32": ["rundll32", "url.dll,FileProtocolHandler"]}


class Reports(QObject):
    """Carries the failure of a program from its thread to the window. `reports` gives the only instance."""

    failed = Signal(str)  # a program could not do what it was started for


@cache
def reports() -> Reports:
    return Reports()


def open_in_editor(path: Path | str, line: int = 0) -> None:
    """Open the file in the person's editor, without waiting.

    It never falls back on the desktop's opener, since that may run the file.
    """
    from ctor_desktop.ui.desktop.editors import show_file

    failed = reports().failed
    threading.Thread(target=show_file, args=[Path(path).absolute(), line, failed.emit], daemon=True).start()


def open_terminal(folder: Path) -> None:
    """Open the person's terminal in this folder, without waiting."""
    from ctor_desktop.ui.desktop.terminal import show_terminal

    threading.Thread(target=show_terminal, args=[folder, reports().failed.emit], daemon=True).start()


def open_file(path: Path) -> None:
    """Open the file with the program that the desktop has for it."""
    QDesktopServices.openUrl(QUrl.fromLocalFile(path))


class LinkOpener(QObject):
    """Opens every link that is given to `QDesktopServices`, until it is released.

    Qt's own opener would hand the providers' keys in our environment to the browser.
    """

    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        for scheme in _SCHEMES:
            QDesktopServices.setUrlHandler(scheme, self, "open")  # type: ignore[arg-type]  # the stub says bytes

    def release(self) -> None:
        for scheme in _SCHEMES:
            QDesktopServices.unsetUrlHandler(scheme)

    @Slot(QUrl)
    def open(self, url: QUrl) -> None:
        threading.Thread(target=self._open, args=[url.toLocalFile() or url.toString()], daemon=True).start()

    def _open(self, target: str) -> None:
        if problem := run_attended([*_OPENERS.get(sys.platform, ["xdg-open"]), target]):
            self.failed.emit(tr("{path} could not be opened. {problem}", path=target, problem=problem))
