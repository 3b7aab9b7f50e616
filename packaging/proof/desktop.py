"""A screen with a window manager, a real mouse and keyboard, and a screen reader's view to find the controls by.

All of it runs outside the clean root, which so holds only what the package brought.
"""

import contextlib
import os
import subprocess
import time
from dataclasses import dataclass

from jeepney import DBusAddress, DBusErrorResponse, Properties, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

PATIENCE = 120  # seconds; only a failing check waits this long
_ENABLED, _SHOWING = 1 << 8, 1 << 25
_BUS = """<busconfig><type>accessibility</type><listen>unix:path={path}</listen><auth>EXTERNAL</auth>
<policy context="default"><allow user="root"/><allow user="{uid}"/><allow own="*"/>
<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


def until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.2)
    return value


class Screen(contextlib.ExitStack):
    """Xvfb takes the display that PROOF_DISPLAY names, or a free one."""

    def __init__(self):
        super().__init__()
        chosen = os.environ.get("PROOF_DISPLAY", "").split()
        server = self.start("Xvfb", *chosen, "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp")
        self.display = f":{server.stdout.readline().strip()}"
        self.start("openbox", DISPLAY=self.display)

    def start(self, *argv, **variables):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        process = self.enter_context(subprocess.Popen(argv, env=os.environ | variables, **options))
        self.callback(process.terminate)
        return process

    def run(self, *argv):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.run(list(map(str, argv)), env=environment, capture_output=True, text=True).stdout.strip()

    def windows(self):
        return self.run("xdotool", "search", "--onlyvisible", "--name", "CTOR Desktop$").split()


@dataclass
class Control:
    address: tuple
    name: str
    role: str


class Desktop:
    def __init__(self, screen, root, uid):
        self.screen = screen
        socket, config = root.path("/var/tmp/accessibility"), root.path("/var/tmp/accessibility.conf")
        config.write_text(_BUS.format(path=socket, uid=uid))
        address = screen.start("dbus-daemon", "--config-file", config, "--print-address").stdout.readline().strip()
        screen.start("/usr/libexec/at-spi2-registryd", DISPLAY=screen.display, AT_SPI_BUS_ADDRESS=address)
        self._bus = screen.enter_context(open_dbus_connection(address))
        root.environment |= {
            "DISPLAY": screen.display,
            "AT_SPI_BUS_ADDRESS": "unix:path=/var/tmp/accessibility",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }

    def has(self, name, role=""):
        """The control of this name, if it is on screen and enabled now."""
        return next((each for each in self.controls() if each.name == name and role in each.role), None)

    def find(self, name, role=""):
        return until(lambda: self.has(name, role), f"{name!r}")

    def click(self, name, role=""):
        def place():
            return self._ask(self.find(name, role).address, "Component", "GetExtents", "u", (0,))

        x, y, width, height = until(lambda: (box := place()) == place() and box, f"{name!r} to hold still")
        self.screen.run("xdotool", "mousemove", x + width // 2, y + height // 2, "click", 1)

    def type(self, text):
        self.screen.run("xdotool", "type", "--delay", 60, text.replace("\n", "\r"))  # Return, not Linefeed

    def press(self, keys):
        self.screen.run("xdotool", "key", keys)

    def text(self, name):
        return self._ask(self.find(name).address, "Text", "GetText", "ii", (0, -1))

    def value(self, name):
        return self._property(self.find(name).address, "Value", "CurrentValue")

    def controls(self):
        desktop = ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")
        for application in self._children(desktop):
            yield from self._showing_in(application)

    def _showing_in(self, parent):
        for child in self._children(parent):
            with contextlib.suppress(DBusErrorResponse):  # it has just gone
                state, role = (self._ask(child, "Accessible", question) for question in ("GetState", "GetRoleName"))
                if state[0] & _SHOWING and state[0] & _ENABLED:
                    yield Control(child, self._property(child, "Accessible", "Name"), role)
                if state[0] & _SHOWING or "menu" in role:
                    yield from self._showing_in(child)

    def _children(self, parent):
        with contextlib.suppress(DBusErrorResponse):
            return self._ask(parent, "Accessible", "GetChildren")
        return []

    def _ask(self, address, interface, *call):
        return self._answer(new_method_call(DBusAddress(address[1], address[0], f"org.a11y.atspi.{interface}"), *call))

    def _property(self, address, interface, name):
        return self._answer(Properties(DBusAddress(address[1], address[0], f"org.a11y.atspi.{interface}")).get(name))[1]

    def _answer(self, message):
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=PATIENCE))[0]
