"""One small plan, and the model's part in drafting it and carrying it out."""

from ctor_desktop.protocol.events import Answered
from tests.support.model_server import Call, Say

PATH = "plan/2026-01-05-farewell.md"
PLAN = """# Say farewell

**Goal:** `farewell` parts politely.

## Task 1: Add the function

- [ ] Create `farewell.py`.
  Verify: `grep -q Goodbye farewell.py`

## Task 2: Describe it

- [ ] Write `USAGE.md`.
  Verify: `test -s USAGE.md`
"""


def drafting(text=PLAN):
    return Call("write_file", path=PATH, content=text), Call("exit_plan_mode", path=PATH)


def first_task():
    code = 'def farewell(name):\n    return "Goodbye " + name\n'
    return Call("write_file", path="farewell.py", content=code), Call("finish_step", step=1)


def second_task():
    usage = Call("write_file", path="USAGE.md", content="Call `farewell`.\n")
    return usage, Call("finish_step", step=2), Say("Both tasks are done.")


def review(window, model, text=PLAN):
    model.play(*drafting(text))
    window.send("/plan add a farewell")
    window.find("Approve plan")
    return window


def answers(window):
    """What the core has recorded of the person's answers."""
    events = (record.event for record in window.main.sessions.current.records)
    return [event.answer for event in events if isinstance(event, Answered)]
