"""Takes the manual's pictures of the real window, on a made-up project and the tests' scripted model.

Usage: .venv/bin/python -m scripts.screenshots
"""

import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ctor_desktop.ui.widgets import style
from tests.support.model_server import Call, Calls, ModelServer, Say
from tests.support.project import Project
from tests.support.window import Window, process_events
from tests.ui.plan.diffs import comment

IMAGES = Path(__file__).parents[1] / "docs/images"
PATH = "plan/greet-by-time.md"
PLAN = """\
# Greet by the time of day

**Goal:** `greet(name, hour)` says good morning, afternoon or evening.

**Architecture:** `hour` is optional, so today's callers still get "Hello".

## Task 1: Choose the greeting

- [ ] Test the hours 6, 12 and 18 in `test_greet.py`.
  Verify fails: `python3 -m unittest test_greet` with `TypeError`
- [ ] Add `hour` to `greet` in `greet.py`.
  Verify: `python3 -m unittest test_greet`

## Task 2: Document it

- [ ] Describe `hour` in `README.md`.
  Verify: `grep -q hour README.md`
"""
TEST = """\
import unittest

from greet import greet


class Greet(unittest.TestCase):
    def test_hours(self):
        words = [greet("Ada", hour).split()[1] for hour in (6, 12, 18)]
        self.assertEqual(words, ["morning", "afternoon", "evening"])
"""
GREET = """\
def greet(name, hour=None):
    if hour is None:
        return "Hello " + name
    if hour < 12:
        return f"Good morning {name}"
    part = "afternoon" if hour < 18 else "evening"
    return f"Good {part} {name}"
"""
PLANNING = [
    Calls(Call("read_file", path="greet.py"), Call("grep", pattern="greet"), text="I'll see how `greet` is used."),
    Call("shell", command="python3 -c 'from greet import greet; print(greet(\"Ada\"))'"),
    Calls(Call("write_file", path=PATH, content=PLAN), text="An optional `hour` keeps every caller working."),
    Call("exit_plan_mode", path=PATH),
]
RUN = [
    Call("write_file", path="test_greet.py", content=TEST),
    Call("finish_step", step=1),
    Call("write_file", path="greet.py", content=GREET),
    Call("finish_step", step=2),
    Call("edit_file", path="README.md", old="Says hello.", new="Says hello, or greets by the `hour`."),
    Call("finish_step", step=3),
    Say("`greet` now takes an optional `hour`, and the tests pass."),
]


def take(window, name, scheme):
    style.apply(QApplication.instance(), scheme)
    frames = iter(range(100))
    window.until(lambda: process_events() or next(frames, None) is None)
    window.main.grab().save(str(IMAGES / f"{name}.png"))


def main(folder):
    model = ModelServer()
    os.environ.update(CTOR_HOME=f"{folder}/data", CTOR_BASE_URL=model.url, CTOR_MODEL="scripted")
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _app = QApplication([])
    IMAGES.mkdir(exist_ok=True)
    window = Window(Project(Path(folder, "greet")).root)
    model.play(*PLANNING, *RUN)
    try:
        window.send("/plan greet people by the time of day")
        window.shows("2 checks fail now")
        take(window, "review-light", "light")
        window.click("Approve plan")
        window.shows("3 of them verified")
        take(window, "run-dark", "dark")
        window.click("All changes")
        comment(window, "greet.py", "part =", "Say good night from 22 on.")
        take(window, "changes-light", "light")
    finally:
        window.quit()
        model.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary)
