"""One window for each data folder: a later start hands its request to the running one.

A lock says who is first, as the system releases it however its holder ends. Qt's sockets load only after the first
paint, or in a start that will not paint.
"""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ctor_desktop.modes import Mode
from ctor_desktop.system.paths import APP_NAME, data_folder, private_folder

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE = 15  # seconds for a window to finish starting, or closing


class Request(NamedTuple):
    project: str | None
    mode: Mode | None
    full_access: bool
    activation: str = ""  # Wayland raises a window only with this token from the launcher


class HandOverRefused(Exception):
    """The running window did not take a request. The message says what to do."""


class Instance:
    def __init__(self) -> None:
        self._address = data_folder() / "window.address"
        self._lock: int | None = None
        self._server: QLocalServer | None = None

    def claim(self, request: Request) -> bool:
        """True if this process is to open the window, False once the running one has taken the request."""
        try:
            self._lock = os.open(private_folder(self._address.parent) / "window.lock", os.O_RDWR | os.O_CREAT, 0o600)
            deadline = time.monotonic() + PATIENCE
            while not _try_lock(self._lock):
                if self._hand_over(request, deadline):
                    return False
                if time.monotonic() > deadline:
                    raise HandOverRefused(
                        "CTOR Desktop is already running, and does not answer. Quit it, then try again."
                    )
                time.sleep(0.05)
        except OSError:  # a folder that cannot be written, which the window will report
            self.release()
            return True
        with suppress(OSError):  # what a crash left
            socket = Path(os.fsdecode(self._address.read_bytes()))
            self._address.unlink()
            if socket.is_socket():
                socket.unlink()
        return True

    def listen(self, take: Callable[[Request], None]) -> None:
        """`take` may raise Refused. The socket's name is random, since other users share its folder."""
        from PySide6.QtNetwork import QLocalServer

        self._server = server = QLocalServer()
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(lambda: _serve(server.nextPendingConnection(), take))
        if self._lock is not None and server.listen(f"{APP_NAME}-{os.urandom(8).hex()}"):
            with suppress(OSError):
                self._address.touch(0o600)
                self._address.write_bytes(os.fsencode(server.fullServerName()))

    def stop_listening(self) -> None:
        """A start that comes now waits for the lock, and opens a window of its own."""
        if self._server:
            self._address.unlink(missing_ok=True)
            self._server.close()
            self._server = None

    def release(self) -> None:
        self.stop_listening()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _hand_over(self, request: Request, deadline: float) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        socket = QLocalSocket()
        with suppress(FileNotFoundError):
            socket.connectToServer(os.fsdecode(self._address.read_bytes()))
        if socket.state() is QLocalSocket.LocalSocketState.UnconnectedState or not socket.waitForConnected(1000):
            return False
        socket.write(_line(request))
        while not socket.canReadLine():
            if not socket.waitForReadyRead(max(1, round(1000 * (deadline - time.monotonic())))):
                return False
        if refusal := json.loads(bytes(socket.readLine().data())):
            raise HandOverRefused(refusal)
        return True


def _serve(socket: QLocalSocket, take: Callable[[Request], None]) -> None:
    def read() -> None:
        if socket.canReadLine():
            project, mode, *rest = json.loads(bytes(socket.readLine().data()))
            try:
                take(Request(project, mode and Mode(mode), *rest))
                socket.write(_line(""))
            except HandOverRefused as refusal:
                socket.write(_line(str(refusal)))
            socket.flush()

    socket.readyRead.connect(read)
    socket.disconnected.connect(socket.deleteLater)


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _try_lock(file: int) -> bool:
    """The filelock library would import asyncio before the first paint."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
