"""Desktop notifications, on a bus and a notification service of the test's own."""

import shutil
import subprocess
import sys
from contextlib import suppress

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QSystemTrayIcon

from ctor_desktop.ui.window.notifiers import PATH, SERVICE, TrayNotifier
from tests.support.model_server import Call, Say, failure

BUS = """<busconfig><listen>unix:path={}/bus</listen>
<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>"""


class Desktop:
    def __init__(self, connection):
        self._connection = connection
        self._shown = {}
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
        import jeepney

        source = jeepney.DBusAddress(PATH, interface=SERVICE)
        self._connection.send(jeepney.new_signal(source, "ActionInvoked", "us", (max(self._shown), "default")))

    def _answer(self, method, body):
        if method == "GetCapabilities":
            return "as", (["actions", "body-markup"],)
        if method == "CloseNotification":
            del self._shown[body[0]]
            return ()
        self.count += 1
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
