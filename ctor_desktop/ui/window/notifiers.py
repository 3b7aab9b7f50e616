"""Shows the desktop's notifications.

Each notification has a key. A later one with the same key replaces it, and a click on it emits the key.
"""

from __future__ import annotations

import asyncio
import html
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from ctor_desktop.assets import asset
from ctor_desktop.language import tr

if TYPE_CHECKING:
    from desktop_notifier.backends.dbus import DBusDesktopNotifier

PATIENCE = 10  # seconds for the desktop to answer


class TrayNotifier(QObject):
    """Shows notifications through the tray, on macOS and Windows. The tray's icon appears only while one stands."""

    clicked = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._key = ""
        self._tray = QSystemTrayIcon(QApplication.windowIcon(), self)
        for signal in (self._tray.messageClicked, self._tray.activated):
            signal.connect(lambda: self.clicked.emit(self._key))

    def show(self, key: str, title: str, text: str) -> None:
        self._key = key
        self._tray.show()
        self._tray.showMessage(title, text)

    def withdraw(self, key: str) -> None:
        if key == self._key:
            self._tray.hide()

    def close(self) -> None:
        self._tray.hide()


class BusNotifier(QObject):
    """Shows notifications through the desktop's D-Bus service. It is for Linux, where many desktops have no tray.

    desktop-notifier needs an asyncio loop to hear of clicks, so the work is done on a thread of its own.
    """

    clicked = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._desktop: DBusDesktopNotifier | None = None
        # An order is a key, a title and a text. One with no text withdraws, and None ends the thread.
        self._orders: asyncio.Queue[tuple[str, str, str] | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="notifications", daemon=True)
        self._thread.start()

    def show(self, key: str, title: str, text: str) -> None:
        self._loop.call_soon_threadsafe(self._orders.put_nowait, (key, title, text))

    def withdraw(self, key: str) -> None:
        self._loop.call_soon_threadsafe(self._orders.put_nowait, (key, "", ""))

    def close(self) -> None:
        """End the thread, and give it a second to carry out the orders that are left."""
        self._loop.call_soon_threadsafe(self._orders.put_nowait, None)
        self._thread.join(1)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        while order := await self._orders.get():
            try:
                await asyncio.wait_for(self._obey(*order), PATIENCE)
            except Exception:  # With no bus or no service, the window's own signs have to do.
                await self._disconnect()
        await self._disconnect()

    async def _obey(self, key: str, title: str, text: str) -> None:
        """Withdraw the notification that has this key, and show a new one if there is a text."""
        from desktop_notifier import Button, Capability, Icon, Notification
        from desktop_notifier.backends.dbus import DBusDesktopNotifier

        if self._desktop and key in await self._desktop.get_current_notifications():
            await self._desktop.clear(key)
        if not text:
            return
        if self._desktop is None:
            self._desktop = DBusDesktopNotifier("CTOR Desktop", Icon(path=asset("icons/app.svg")))

        def report_click() -> None:
            self.clicked.emit(key)

        buttons: tuple[Button, ...] = ()
        if Capability.ON_CLICKED not in await self._desktop.get_capabilities():  # as on Xfce
            buttons = (Button(tr("Open"), report_click),)
        body = html.escape(_sendable(text), quote=False)  # desktops read the body as markup
        await self._desktop.send(
            Notification(_sendable(title), body, buttons=buttons, on_clicked=report_click, identifier=key)
        )
        if key not in await self._desktop.get_current_notifications():  # `send` raises nothing when it fails
            await self._disconnect()

    async def _disconnect(self) -> None:
        """Leave the bus, so that the next notification connects afresh."""
        desktop, self._desktop = self._desktop, None
        if bus := getattr(desktop, "bus", None):  # it has one only once it has connected
            bus.disconnect()
            with suppress(Exception):  # the error by which the connection was lost
                await bus.wait_for_disconnect()


def _sendable(text: str) -> str:
    """The text as valid UTF-8 with no NUL, since the bus drops a sender of anything else."""
    return text.replace("\0", "").encode(errors="replace").decode()
