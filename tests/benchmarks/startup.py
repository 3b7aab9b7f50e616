"""From starting the process to the window's first paint."""

import subprocess
import sys
import time
import uuid
from pathlib import Path
from statistics import median

from ctor_desktop.ui.state.saved_state import SavedSession, SavedState
from ctor_desktop.ui.tab.session_tab import BAR_HEIGHT
from tests.benchmarks.rows import Figure, Target, ms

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
OPENED = """
import os, sys, time
from ctor_desktop.__main__ import main
from ctor_desktop.ui.state.session import SessionView

SessionView._load = lambda *_: (print(time.time(), time.process_time(), flush=True), os._exit(0))
sys.argv.append(os.environ["HOME"])
main()
"""


def save_tabs(project):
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
    return painted - began, cpu


def start():
    """CPU until the first paint is over, beside an empty QMainWindow. Medians of 15 starts of each, taken in turn. The
    core loads after that paint; the time until it has opened a session is the median of five starts.
    """
    save_tabs(str(Path.home()))
    rounds = [(*measure(BARE), *measure(OURS)) for _ in range(ROUNDS + 1)][1:]  # the first writes the bytecode
    bare_clock, bare_cpu, clock, cpu = map(median, zip(*rounds, strict=True))
    yield Target.ratio(f"Start to a painted window, with {TABS} tabs", cpu, bare_cpu, "a bare Qt window", 1.5)
    yield Figure("Start to a painted window, by the clock", f"{ms(clock)}; a bare Qt window, {ms(bare_clock)}")
    opened = median(measure(OPENED)[0] for _ in range(5))
    yield Figure("Start until the session in front is open, by the clock", ms(opened))
