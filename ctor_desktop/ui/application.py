"""Starts the window, and the core once the window has been painted."""

import builtins
import os
import sys

from PySide6.QtCore import (
    QEvent,
    QMessageLogContext,
    QSocketNotifier,
    QTimer,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QWidget

from ctor_desktop.assets import asset
from ctor_desktop.modes import Mode
from ctor_desktop.ui.desktop.input_methods import fcitx_through_ibus


class _Application(QApplication):
    """Turns the system's request to open a folder into a signal."""

    folder_opened = Signal(str)  # macOS sends this in place of an argument

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and os.path.isdir(event.file()):  # noqa: PTH112
            self.folder_opened.emit(os.path.realpath(event.file()))
        return super().event(event)


def run_window(project: str | None, mode: Mode | None, full_access: bool) -> int:
    """Run the window until it closes, and return the exit status. If one is open already, hand the request to it."""
    # Remove PySide's import hook. It reads every later module's source to look for `__feature__`, which we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from ctor_desktop.system.paths import APP_NAME
    from ctor_desktop.ui.desktop.launch import LinkOpener
    from ctor_desktop.ui.desktop.single_instance import HandOverRefused, Instance, Request
    from ctor_desktop.ui.window.main_window import MainWindow

    request = Request(project, mode, full_access, os.environ.get("XDG_ACTIVATION_TOKEN", ""))
    qInstallMessageHandler(_explain_no_window)
    with fcitx_through_ibus():
        app = _Application([APP_NAME, "-style", "fusion"])  # `setStyle` would build QStyle's enums, for 7 ms
    qInstallMessageHandler(None)
    app.setApplicationName("CTOR Desktop")
    app.setDesktopFileName(APP_NAME)
    app.setWindowIcon(QIcon(str(asset("icons/app.svg"))))

    instance = Instance()
    try:
        if not instance.claim(request):
            return 0
    except HandOverRefused as refusal:
        print(refusal, file=sys.stderr)
        return 1

    def listen_for_open_requests() -> None:
        from ctor_desktop.ui.window.open_requests import OpenRequests

        instance.listen(OpenRequests(window, request).take)

    window = MainWindow(project, mode, full_access)
    app.folder_opened.connect(window.sessions.create)
    links = LinkOpener()
    links.failed.connect(window.pages.notify)
    window.started.connect(lambda: _close_on_signals(window))
    window.started.connect(listen_for_open_requests)
    window.show()
    try:
        return app.exec()
    finally:
        instance.stop_listening()
        links.release()
        window.shut_down()
        instance.release()


def _explain_no_window(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Say why no window can be opened, and exit. Qt itself would abort, and blame libxcb-cursor0 whatever the cause."""
    if kind is not QtMsgType.QtFatalMsg:
        return
    if sys.platform == "linux":
        from ctor_desktop.ui.desktop.system_libraries import what_qt_lacks

        message = what_qt_lacks() or "No display answers. Start it from a desktop, or use `ctor` in this terminal."
    print(f"CTOR Desktop cannot open a window. {message}", file=sys.stderr, flush=True)
    os._exit(1)


def _close_on_signals(window: QWidget) -> None:
    """Close the window in good order on SIGINT, SIGTERM and SIGHUP.

    Python runs a signal's handler only when it next runs code, so a socket lets the signal wake Qt's loop.
    """
    import signal
    import socket

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, window)
    notifier.activated.connect(lambda: (reader.recv(64), writer))  # this keeps both ends open

    def close(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second signal ends the process at once
        QTimer.singleShot(0, window.close)

    signal.signal(signal.SIGINT, close)
    signal.signal(signal.SIGTERM, close)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, close)
