"""Desktop notifications, on a bus and a notification service of the test's own."""

import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSystemTrayIcon

from ctor_desktop.ui.window.notifiers import BusNotifier, TrayNotifier
from tests.support.model_server import Call, Say, failure

SERVICE, PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
BUS = """<busconfig><listen>unix:path={}/bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""
METHODS = {  # the types of what each takes, and of what it returns
    "Notify": ("s u s s s as a{sv} i", "u"),
    "CloseNotification": ("u", ""),
    "GetCapabilities": ("", "as"),
    "GetServerInformation": ("", "s s s s"),
}


def introspection():
    xml = '<signal name="ActionInvoked"><arg type="u"/><arg type="s"/></signal>'
    for name, (taken, returned) in METHODS.items():
        arguments = [f'<arg direction="in" type="{kind}"/>' for kind in taken.split()]
        arguments += [f'<arg direction="out" type="{kind}"/>' for kind in returned.split()]
        xml += f'<method name="{name}">{"".join(arguments)}</method>'
    return f'<node><interface name="{SERVICE}">{xml}</interface></node>'


class Desktop:
    def __init__(self, connection):
        self._connection = connection
        self._shown = {}
        self._action = ""
        self.name = "Test"
        self.count = 0

    def shown(self):
        """Each standing notification's title and text."""
        import jeepney

        with suppress(TimeoutError):
            call = self._connection.receive(timeout=0.001)
            if call.header.message_type is jeepney.MessageType.method_call:
                answer = self._answer(call.header.fields[jeepney.HeaderFields.member], call.body)
                self._connection.send(jeepney.new_method_return(call, *answer))
        return list(self._shown.values())

    def click(self):
        """Click the newest notification. It closes, as the specification says."""
        import jeepney

        source = jeepney.DBusAddress(PATH, interface=SERVICE)
        self._connection.send(jeepney.new_signal(source, "ActionInvoked", "us", (self.count, self._action)))
        self._shown.pop(self.count, None)

    def _answer(self, method, body):
        if method == "Introspect":
            return "s", (introspection(),)
        if method == "GetServerInformation":
            return "ssss", (self.name, "", "1", "1.2")
        if method == "GetCapabilities":
            return "as", (["actions", "body-markup"],)
        if method == "CloseNotification":
            self._shown.pop(body[0], None)
            return ()
        self.count += 1
        self._action = body[5][0]
        self._shown[number := body[1] or self.count] = body[3:5]
        return "u", (number,)


@pytest.fixture
def desktop(base):
    if sys.platform != "linux" or not shutil.which("dbus-daemon"):
        pytest.skip("needs D-Bus")
    from jeepney import message_bus
    from jeepney.io.blocking import open_dbus_connection

    (base / "bus.conf").write_text(BUS.format(base))
    argv = ["dbus-daemon", f"--config-file={base}/bus.conf", "--print-address", "--nofork"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, text=True) as daemon:
        try:
            with open_dbus_connection(daemon.stdout.readline().strip()) as connection:
                connection.send_and_get_reply(message_bus.RequestName(SERVICE))
                yield Desktop(connection)
        finally:
            daemon.terminate()


def send_and_look_away(window, message):
    window.send(message)
    window.menu("File", "New session")


@pytest.mark.parametrize(
    ("reply", "news"),
    [
        (Say("Done."), "Finished"),
        (Call("write_file", path="a.txt", content="a"), "Waits for your approval"),
        (failure("No such model.", 404), "Failed"),
    ],
    ids=["finishes", "waits", "fails"],
)
def test_a_session_out_of_sight_notifies_and_a_click_goes_to_it(desktop, model, base, launch, reply, news):
    (base / "<i>a&b").mkdir()
    window = launch(base / "<i>a&b")
    first = window.main.sessions.current
    model.play(reply)
    send_and_look_away(window, "an errand")
    assert window.until(desktop.shown) == [("an errand", f"{news} in &lt;i&gt;a&amp;b.")]
    window.until(lambda: desktop.click() or window.main.sessions.current is first)
    window.until(lambda: not desktop.shown())


def test_nothing_is_said_of_the_session_in_sight_or_when_turned_off(desktop, window):
    window.send("in sight")
    window.shows("Done.")
    window.idle()
    window.menu("View", "Desktop notifications")
    first = window.main.sessions.current
    ended = first.state.last_turn
    send_and_look_away(window, "turned off")
    window.until(lambda: first.state.last_turn and first.state.last_turn is not ended)
    window.menu("View", "Desktop notifications")
    send_and_look_away(window, "the last")
    assert window.until(desktop.shown)[0][0] == "the last"
    assert desktop.count == 1


def test_the_session_in_front_notifies_while_the_window_is_minimised(desktop, window):
    window.send("an errand")
    window.main.showMinimized()
    window.until(desktop.shown)
    window.until(lambda: desktop.click() or not window.main.isMinimized())


def test_a_notification_is_withdrawn_when_its_session_comes_into_sight(desktop, window):
    first = window.main.sessions.current
    send_and_look_away(window, "an errand")
    window.until(desktop.shown)
    window.main.sessions.reopen(first.id)
    window.until(lambda: not desktop.shown())


@pytest.fixture
def notifier(desktop, qapp, base, monkeypatch):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={base}/bus")
    owner = QObject()
    made = BusNotifier(owner)
    yield made
    made.close()


def test_a_later_notification_replaces_the_one_with_its_key(desktop, notifier, qtbot):
    notifier.show("a", "First", "Waits")
    notifier.show("b", "Second\0\ud800", "Failed")
    notifier.show("a", "First", "Finished")
    qtbot.waitUntil(lambda: desktop.shown() == [("Second?", "Failed"), ("First", "Finished")], timeout=30_000)


def test_a_desktop_that_reports_no_click_on_the_body_gets_a_button(desktop, notifier, qtbot):
    desktop.name, clicked = "Xfce Notify Daemon", []
    notifier.clicked.connect(clicked.append)
    notifier.show("a", "First", "Waits")
    qtbot.waitUntil(lambda: bool(desktop.shown()), timeout=30_000)
    qtbot.waitUntil(lambda: desktop.click() or clicked == ["a"], timeout=30_000)


def test_with_no_bus_nothing_is_raised_or_logged(qapp, base, monkeypatch, caplog):
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={base}/bus")
    owner = QObject()
    notifier = BusNotifier(owner)
    notifier.show("a", "First", "Waits")
    notifier.withdraw("a")
    notifier.close()
    assert not caplog.records


def test_a_click_on_the_trays_message_reports_the_latest_key(qapp, monkeypatch):
    said, clicked, owner = [], [], QObject()
    monkeypatch.setattr(QSystemTrayIcon, "show", lambda _: None)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, *words: said.append(words))
    notifier = TrayNotifier(owner)
    notifier.clicked.connect(clicked.append)
    notifier.show("a", "First", "Failed")
    notifier.show("b", "Second", "Finished")
    owner.findChild(QSystemTrayIcon).messageClicked.emit()
    assert (said[-1], clicked) == (("Second", "Finished"), ["b"])
