"""A made-up session with one of everything in it."""

import json

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r

PLAN = """# Reject a zero divisor

**Goal:** `divide` raises `ValueError` when the divisor
is zero.
**Tech stack:** Python, unittest

## Task 1: Guard the divisor

- [x] Write a test for a zero divisor in `test_calc.py`.
  Verify fails: `python3 -m unittest -q` with `ZeroDivisionError`
- [ ] Add the guard to `calc.py`.
  Verify: `python3 -m unittest -q`
  - [ ]* Mention it in the README.
"""
DIFF = """--- a/calc.py
+++ b/calc.py
@@ -1,2 +1,4 @@
 def divide(a, b):
-    return a / b
+    if b == 0:
+        raise ValueError("the divisor is zero")
+    return a / b  # safe now
"""
REPLY = """## What I found

`divide` has **no guard**, so a zero reaches the *operator* and ~~returns~~ raises. See [the docs](https://example.org/errors).

1. Callers catch `ValueError` only.
2. Two of them pass input straight through:
   - `cli.py`, from an argument
   - `api.py`, from a query

```python
def divide(a: float, b: float) -> float:
    \"\"\"The quotient.\"\"\"
    return a / b if b != 0 else None  # today
```

| Caller | Catches | Calls |
| --- | --- | --: |
| `cli.py` | ValueError | 12 |
| `api.py` | nothing | 3 |

> A guard keeps both of them simple.

---

That is all."""


def call(name, key="c", **arguments):
    return e.ToolCall(key, name, json.dumps(arguments))


def ran(name, output="", outcome="ok", diff="", **arguments):
    return [e.AssistantMessage("", calls=(call(name, **arguments),)), e.CallFinished("c", name, outcome, output, diff)]


def records(*events, start=1):
    """An event may come with the id of the agent that it is recorded for."""
    pairs = (event if isinstance(event, tuple) else (e.LEAD, event) for event in events)
    return [e.Record("s", number, 0.0, agent, event) for number, (agent, event) in enumerate(pairs, start)]


def long_session(messages):
    exchange = [e.TurnStarted(), *ran("read_file", "x = 1\n" * 40, path="calc.py"), e.AssistantMessage(REPLY)]
    turns = ([e.UserMessage(f"Question {n}"), *exchange, e.TurnEnded("finished")] for n in range(messages // 2))
    return records(*(event for turn in turns for event in turn))


CHECK = e.Evidence("python3 -m unittest -q", 0, "Ran 2 tests in 0.001s\n\n\x1b[32mOK\x1b[0m\n", 0.4)
SESSION = records(
    e.SessionStarted("/home/me/calc"),
    e.ModeChanged(Mode.PLAN),
    e.UserMessage("/plan reject a zero divisor in calc.py"),
    e.TurnStarted(),
    e.ContextStarted("the system prompt"),
    e.ModelNote("a note for the model"),
    e.AssistantMessage(
        "I will look at the code first.", "The callers matter here.", (call("read_file", path="calc.py"),)
    ),
    e.CallFinished("c", "read_file", "ok", "def divide(a, b):\n    return a / b\n"),
    *ran("shell", "\x1b[31mFAILED\x1b[0m (errors=1)\nExit status 1", "failed", command="python3 -m unittest -q"),
    *ran("write_file", "Plan mode cannot change the project.", "refused", path="calc.py", content="pass"),
    e.AssistantMessage("", calls=(call("agent", task="Find the callers of divide", kind="explore"),)),
    e.AgentStarted("a1", "c", "explore", "", "Find the callers of divide"),
    ("a1", e.AssistantMessage("", calls=(call("grep", pattern="divide\\("),))),
    ("a1", e.CallFinished("c", "grep", "ok", "cli.py:3")),
    ("a1", e.AssistantMessage("There are two callers.")),
    e.CallFinished("c", "agent", "ok", "There are two callers."),
    e.AssistantMessage(REPLY),
    e.Asked("q", "", r.Questions((r.Question("Which error should it raise?"),))),
    e.Answered("q", r.Replies(("ValueError, please",))),
    e.RunStarted("plan/zero.md", "Reject a zero divisor", PLAN, approved=True, commits=True),
    e.ModeChanged(Mode.AUTO),
    e.StepSettled("k1", 1, "Write a test for a zero divisor in `test_calc.py`.", "t", "unverified"),
    e.StepFailed("k2", 2, "Add the guard to `calc.py`.", "The check exited with status 1.", CHECK),
    *ran("edit_file", "Edited.", diff=DIFF, path="calc.py"),
    e.StepSettled("k2", 2, "Add the guard to `calc.py`.", "t", "verified", (CHECK,)),
    e.TaskClosed("t", "Guard the divisor", "4f2a9c1d07", ("calc.py", "test_calc.py")),
    e.TaskClosed("u", "Document it", problem="Git has no name for you. Run: git config user.name NAME"),
    e.RunFinished("**2 of 2** steps are done.\n\n- 1 verified\n- 1 unverified"),
    e.TurnEnded("failed", "The server answered 401: the key is wrong."),
    e.UserMessage("Try again"),
    e.TurnStarted(),
    e.AssistantMessage("Of course, I", cut_off=True),
    e.TurnEnded("stopped"),
)
