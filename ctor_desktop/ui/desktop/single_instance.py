"""One window for each data folder: a later start hands its request to the running one.

A lock file says which start came first, and a local socket carries the request. Qt's sockets are imported only after
the first paint, or in a start that will not paint.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QLockFile

from ctor_desktop.modes import Mode
from ctor_desktop.system.paths import APP_NAME, data_folder, private_folder

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer, QLocalSocket

PATIENCE = 15  # seconds for a window to finish starting, or closing
# A lock file of this age is taken over even if it names no process, or one on another host. That is safe, because Qt
# cannot remove the file while a running window holds it.
STALE_LOCK_MS = 2_000


class Request(NamedTuple):
    """What a start of the app asks for on its command line."""

    project: str | None
    mode: Mode | None
    full_access: bool
    activation: str = ""  # Wayland raises a window only with this token from the launcher


class HandOverRefused(Exception):
    """The running window did not take a request. The message says what to do."""


class Instance:
    """This process's claim to be the one window of its data folder."""

    def __init__(self) -> None:
        self._address = data_folder() / "window.address"  # holds the name of the running window's socket
        self._lock = QLockFile(str(data_folder() / "window.lock"))
        self._lock.setStaleLockTime(STALE_LOCK_MS)
        self._server: QLocalServer | None = None

    def claim(self, request: Request) -> bool:
        """True if this process is to open the window, False once the running one has taken the request.

        Raises `HandOverRefused` if the running window refuses the request or does not answer. Where the data folder
        cannot be written, the window opens without the lock and reports that itself.
        """
        try:
            private_folder(self._address.parent)
            deadline = time.monotonic() + PATIENCE
            while not self._lock.tryLock(0):
                if self._lock.error() is not QLockFile.LockError.LockFailedError:
                    return True
                if self._hand_over(request, deadline):
                    return False
                if time.monotonic() > deadline:
                    raise HandOverRefused(
                        "CTOR Desktop is already running, and does not answer. Quit it, then try again."
                    )
                time.sleep(0.05)
        except OSError:
            return True
        with suppress(OSError):  # remove the socket that a crashed window left
            socket = Path(os.fsdecode(self._address.read_bytes()))
            self._address.unlink()
            if socket.is_socket():
                socket.unlink()
        return True

    def listen(self, take: Callable[[Request], None]) -> None:
        """Pass the requests of later starts to `take`, which may raise `HandOverRefused`.

        The socket's name is random, since other users share its folder.
        """
        from PySide6.QtNetwork import QLocalServer

        self._server = server = QLocalServer()
        server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        server.newConnection.connect(lambda: _serve(server.nextPendingConnection(), take))
        if self._lock.isLocked() and server.listen(f"{APP_NAME}-{os.urandom(8).hex()}"):
            with suppress(OSError):
                self._address.touch(0o600)
                self._address.write_bytes(os.fsencode(server.fullServerName()))

    def stop_listening(self) -> None:
        """Take no more requests. A start that comes after this waits for the lock, and opens a window of its own."""
        if self._server:
            self._address.unlink(missing_ok=True)
            self._server.close()
            self._server = None

    def release(self) -> None:
        self.stop_listening()
        self._lock.unlock()

    def _hand_over(self, request: Request, deadline: float) -> bool:
        """Send the request to the running window, and return whether it answered in time."""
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
    """Read one request from the socket. The answer is the reason for refusing it, or an empty string."""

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
