"""The front ends as the kill test runs them, each in a forked process."""

import os
import traceback
from pathlib import Path

from ctor_desktop.app.runtime import Runtime
from ctor_desktop.protocol.events import Record
from tests.support.terminal import run_ctor

ANSWERS = ["2", "retry"] * 5  # kills can make the model repeat a call, which pauses the run


def run(front_end, message, shown):
    note_what_is_shown(shown)
    try:
        return in_window(message) if front_end == "window" else run_ctor(message or "--resume")
    except BaseException:
        traceback.print_exc()
        os._exit(99)  # the window's worker would keep the process alive


def note_what_is_shown(path):
    """The number of each record that reaches a front end goes to a file, which the test kills by."""
    shown, create = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), Runtime.__init__

    def watched(self, publish, *arguments, **options):
        def noting(output):
            if isinstance(output, Record):
                os.write(shown, f"{output.session} {output.number}\n".encode())
            publish(output)

        create(self, noting, *arguments, **options)

    Runtime.__init__ = watched


def in_window(message):
    """A person who says yes to whatever is on offer."""
    from PySide6.QtWidgets import QApplication

    from tests.support.window import Window

    _app = QApplication([])
    window = Window(Path.cwd() if message else None)
    if message:
        window.send(message)

    def finished():
        for name in ("Approve plan", "Leave them out", "Resume", "Retry"):
            if button := window.has(name):
                button.click()
                window.until(lambda: window.has(name) is not button)  # noqa: B023
        return "steps done," in window.text() and not window.has("Stop")

    window.until(finished, "the report")
    window.quit()
    return 0
