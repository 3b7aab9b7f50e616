"""Starts front ends by forking, so that a test which kills hundreds pays for their imports once.

Each line of input is a job. The answer is a line with its pid, and later one with its exit status.
"""

import json
import os
import sys
import traceback
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ctor_desktop import cli
from ctor_desktop.app import runtime
from ctor_desktop.protocol.events import Record
from ctor_desktop.terminal import front_end
from tests.support import warm_terminal  # noqa: F401
from tests.support.window import Window


def note_what_is_shown(path):
    """The number of each record that reaches a front end goes to a file, which the test kills by."""
    shown, create = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), runtime.Runtime.__init__

    def watched(self, publish, *arguments, **options):
        def noting(output):
            if isinstance(output, Record):
                os.write(shown, f"{output.session} {output.number}\n".encode())
            publish(output)

        create(self, noting, *arguments, **options)

    front_end.Runtime.__init__ = watched


def in_terminal(message):
    reading, writing = os.pipe()
    os.write(writing, b"2\nretry\n" * 5)  # kills can make the model repeat a call, which pauses the run
    os.close(writing)
    os.dup2(reading, 0)
    sys.argv = ["ctor", *([message] if message else ["--resume"])]
    return cli.main()


def in_window(message):
    """A person who says yes to whatever is on offer."""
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


def main():
    for line in sys.stdin:
        job = json.loads(line)
        if (pid := os.fork()) == 0:
            status = 99
            try:
                os.environ.clear()
                os.environ.update(job["env"])
                os.chdir(job["cwd"])
                for stream in (1, 2):
                    os.dup2(os.open(job["output"], os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
                note_what_is_shown(job["shown"])
                status = {"terminal": in_terminal, "window": in_window}[job["front_end"]](job["message"])
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(status)
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
