"""The desktop's notifications. Each has a key: a later one replaces it, and a click reports it."""

import html
import threading
from contextlib import suppress
from queue import Queue, SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from ctor_desktop.assets import asset
from ctor_desktop.language import tr
from ctor_desktop.system.paths import APP_NAME

SERVICE, PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
PATIENCE = 10  # seconds


class TrayNotifier(QObject):
    """For macOS and Windows. The tray's icon shows only while a notification stands."""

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
    """For Linux, where many desktops have no tray. PySide cannot send the unsigned numbers that `Notify` takes."""

    clicked = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._orders: SimpleQueue[tuple[str, str, str] | None] = SimpleQueue()  # one with no text withdraws
        self._numbers: dict[str, int] = {}
        self._thread: threading.Thread | None = None

    def show(self, key: str, title: str, text: str) -> None:
        if not (self._thread and self._thread.is_alive()):
            self._orders = SimpleQueue()  # what a lost bus did not take is old news
            self._thread = threading.Thread(target=self._serve, name="notifications", daemon=True)
            self._thread.start()
        self._orders.put((key, title, text))

    def withdraw(self, key: str) -> None:
        self._orders.put((key, "", ""))

    def close(self) -> None:
        self._orders.put(None)
        if self._thread:
            self._thread.join(1)

    def _serve(self) -> None:
        from jeepney import DBusErrorResponse, MatchRule, message_bus
        from jeepney.io.threading import Proxy, RouterClosed, open_dbus_router

        click = {"type": "signal", "interface": SERVICE, "member": "ActionInvoked"}
        # With no bus or no service, the window's own signs have to do.
        with (
            suppress(KeyError, ValueError, RuntimeError, OSError, RouterClosed, DBusErrorResponse),
            open_dbus_router() as router,
            router.filter(MatchRule(**click), bufsize=0) as clicks,
        ):
            Proxy(message_bus, router, timeout=PATIENCE).AddMatch(MatchRule(sender=SERVICE, **click))
            threading.Thread(target=self._listen, args=[clicks], name="notification clicks", daemon=True).start()
            try:
                while order := self._orders.get():
                    self._obey(router, *order)
            finally:
                clicks.put(None)

    def _obey(self, router: Any, key: str, title: str, text: str) -> None:
        if text:
            if "body-markup" in _answer(router, _request("GetCapabilities")):
                text = html.escape(text, quote=False)
            app = "CTOR Desktop", self._numbers.get(key, 0), str(asset("icons/app.svg"))
            terms = ["default", tr("Open")], {"desktop-entry": ("s", APP_NAME)}, -1
            notify = _request("Notify", "susssasa{sv}i", *app, _fit(title), _fit(text), *terms)  # not translated
            self._numbers[key] = _answer(router, notify)
        elif key in self._numbers:
            router.send(_request("CloseNotification", "u", self._numbers.pop(key)))

    def _listen(self, clicks: Queue[Any]) -> None:
        while click := clicks.get():
            for key, number in list(self._numbers.items()):
                if number == click.body[0]:
                    self.clicked.emit(key)


def _request(method: str, signature: str | None = None, *body: object) -> Any:
    from jeepney import DBusAddress, new_method_call

    return new_method_call(DBusAddress(PATH, SERVICE, SERVICE), method, signature, body)


def _answer(router: Any, request: Any) -> Any:
    from jeepney.wrappers import unwrap_msg

    return unwrap_msg(router.send_and_get_reply(request, timeout=PATIENCE))[0]


def _fit(text: str) -> str:
    """The bus drops a sender whose text is not UTF-8, or holds a NUL."""
    return text.replace("\0", "").encode(errors="replace").decode()
