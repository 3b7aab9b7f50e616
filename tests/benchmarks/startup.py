"""Time from starting the process to the window's first paint, with ten tabs to restore, against a bare Qt window.

Run: python -m tests.benchmarks.startup
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid

ROUNDS = 15
TABS = 10
# Both programs report once the pass that paints the whole window is over.
PROBE = """
import os, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def report():
    print(time.time(), time.process_time(), flush=True)
    os._exit(0)

def painted(window, event):
    QTimer.singleShot(0, report)

QMainWindow.paintEvent = painted
"""
BARE = (
    PROBE
    + """
app = QApplication([])
window = QMainWindow()
window.resize(1280, 800)
window.show()
app.exec()
"""
)
# `main` pauses the collector before it imports Qt, which here the probe does first.
OURS = (
    "import gc; gc.disable()"
    + PROBE
    + """
from ctor_desktop.__main__ import main
main()
"""
)


def save_tabs(project):
    from ctor_desktop.ui.saved_state import SavedSession, SavedState
    from ctor_desktop.ui.tab.session_tab import BAR_HEIGHT

    saved, tabs = SavedState(), [uuid.uuid4().hex for _ in range(TABS)]
    for number, tab in enumerate(tabs):
        session = SavedSession(project, f"Task {number}", "default", "A draft", {}, "plan/a.md", "A plan", 2, 5)
        saved.keep_session(tab, session)
    saved.keep_tabs(tabs, tabs[0])
    saved.keep_preference(BAR_HEIGHT, 84)  # as any earlier start leaves it
    saved.close()


def measure(program):
    began = time.time()
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    painted, cpu = map(float, done.stdout.split())
    return 1000 * (painted - began), 1000 * cpu


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["CTOR_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        save_tabs(home)
        os.environ["PYTHONPYCACHEPREFIX"] = home  # an installed app has its bytecode, which the first round writes
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        rounds = [(measure(BARE), measure(OURS)) for _ in range(ROUNDS + 1)][1:]
    for place, clock in enumerate(("wall", "CPU")):
        bare, ours = (statistics.median(each[side][place] for each in rounds) for side in (0, 1))
        print(f"{clock}: bare {bare:.0f} ms, with {TABS} tabs {ours:.0f} ms, ratio {ours / bare:.2f}")


if __name__ == "__main__":
    main()
