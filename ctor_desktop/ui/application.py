"""Starts the window, and the core once the window has been painted."""

import builtins
import os
import sys

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QSocketNotifier, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from ctor_desktop.assets import asset
from ctor_desktop.modes import Mode


def run(project: str | None, mode: Mode | None, full_access: bool) -> int:
    # PySide reads the source of every module that is imported after it, for `__feature__`, which we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from ctor_desktop.ui.main_window import MainWindow
    from ctor_desktop.ui.outside import LinkOpener
    from ctor_desktop.workspace.paths import APP_NAME

    qInstallMessageHandler(_explain_no_window)
    app = QApplication([APP_NAME, "-style", "fusion"])  # `setStyle` would build QStyle's enums, for 7 ms
    qInstallMessageHandler(None)
    app.setApplicationName("CTOR Desktop")
    app.setDesktopFileName(APP_NAME)
    app.setWindowIcon(QIcon(str(asset("icons/app.svg"))))

    window = MainWindow(project, mode, full_access)
    links = LinkOpener()
    links.failed.connect(window.pages.notify)
    window.started.connect(lambda: _close_on_signals(window))
    window.show()
    try:
        return app.exec()
    finally:
        links.release()
        window.shut_down()


def _explain_no_window(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Where it cannot open a window, Qt aborts, and blames libxcb-cursor0 whatever the cause."""
    if kind is not QtMsgType.QtFatalMsg:
        return
    if sys.platform == "linux":
        import ctypes

        try:
            ctypes.CDLL(f"{QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)}/platforms/libqxcb.so")
            message = "No display answers. Start it from a desktop, or use `ctor` in this terminal."
        except OSError as error:
            message = f"{error}. Install the system package that has this library."
    print(f"CTOR Desktop cannot open a window. {message}", file=sys.stderr, flush=True)
    os._exit(1)


def _close_on_signals(window: QWidget) -> None:
    """Python runs a signal's handler only when it next runs code, so let the signal wake Qt's loop."""
    import signal
    import socket

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, window)
    notifier.activated.connect(lambda: (reader.recv(64), writer))  # this keeps both ends open

    def close(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        QTimer.singleShot(0, window.close)

    signal.signal(signal.SIGINT, close)
    signal.signal(signal.SIGTERM, close)
