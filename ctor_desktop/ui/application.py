"""Starts the window, and the core once the window has been painted."""

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from ctor_desktop.assets import asset
from ctor_desktop.modes import Mode
from ctor_desktop.ui import style
from ctor_desktop.ui.main_window import MainWindow
from ctor_desktop.ui.outside import LinkOpener
from ctor_desktop.workspace.paths import APP_NAME


def run(project: str | None, mode: Mode | None, full_access: bool) -> int:
    app = QApplication([APP_NAME])
    app.setApplicationName("CTOR Desktop")
    app.setDesktopFileName(APP_NAME)
    app.setWindowIcon(QIcon(str(asset("icons/app.svg"))))
    style.apply(app)

    window = MainWindow(project, mode, full_access)
    links = LinkOpener()
    links.failed.connect(window.notify)
    window.started.connect(lambda: _close_on_signals(window))
    window.show()
    try:
        return app.exec()
    finally:
        links.release()
        window.shut_down()


def _close_on_signals(window: MainWindow) -> None:
    """Python runs a signal's handler only when it next runs code, so let the signal wake Qt's loop."""
    import signal
    import socket

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, window)
    notifier.activated.connect(lambda: (reader.recv(64), writer))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
