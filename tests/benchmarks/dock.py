"""How the dock copes with long plans and a large diff."""

import time
from pathlib import PurePath
from statistics import median

from PySide6.QtWidgets import QAbstractScrollArea, QApplication

from ctor_desktop.modes import Mode
from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Review
from ctor_desktop.protocol.signals import ChangesShown, FileChange, Opened
from ctor_desktop.ui.plan.comments import Comment
from ctor_desktop.ui.plan.dock_panels import DockPanels
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.saved_state import SavedState
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets import style
from tests.benchmarks.rows import Figure, ms

STEP = "- [ ] Change `part_{0}.py` so that case {0} is handled as the others are.\n  Verify: `pytest -k case_{0}`\n"
TASKS = (
    f"## Task {task + 1}: Part {task}\n\n" + "".join(STEP.format(task * 5 + n) for n in range(5)) for task in range(34)
)
TEXT = "# A long plan\n\n" + "\n".join(TASKS)
PLAN = read_plan(TEXT, PurePath("plan.md"))
CODE = "".join(f"-value_{n} = compute({n}, 'old')\n+value_{n} = compute({n}, 'new')\n" for n in range(2500))
DIFF = f"--- a/big.py\n+++ b/big.py\n@@ -1,2500 +1,2500 @@\n{CODE}"


class Bench:
    def __init__(self):
        self.session = SessionView(WindowContext(lambda _: None, SavedState(), False), "bench", "/project")
        self.session.take(Opened("bench", ()))
        self.state = DockState(self.session, self.session)
        self.panels = DockPanels(self.state)

    def show(self, *events):
        for event in events:
            self.session.take(e.Record("bench", len(self.session.records) + 1, 0, e.LEAD, event))
        panel = self.panels.current()
        panel.refresh()
        if panel.isHidden():
            panel.resize(900 if self.state.page == "changes" else 560, 730)
            panel.show()


def dock():
    """The CPU of the window's thread, painting included, for the dock alone. The plan has 170 steps with checks."""
    style.apply(QApplication.instance() or QApplication([]))
    yield from review()
    yield from run()


def cost(action, *arguments):
    began = time.thread_time()
    action(*arguments)
    QApplication.processEvents()
    return time.thread_time() - began


def report(what, costs):
    return Figure(what, f"{ms(median(costs))}, at worst {ms(max(costs))}" if costs[1:] else ms(costs[0]))


def scrolling(bench, name):
    view = next(
        each for each in bench.panels.current().findChildren(QAbstractScrollArea) if each.accessibleName() == name
    )
    bar = view.verticalScrollBar()
    return [cost(bar.setValue, value) for value in range(0, min(bar.maximum(), 12_000), 120)]


def review():
    asked = e.Asked("1", "call", Review("/project/plan.md", "", TEXT, "digest", PLAN.commands, (Mode.DEFAULT,)))
    benches = [Bench() for _ in range(6)]
    yield report("Opening the review", [cost(bench.show, asked) for bench in benches][1:])
    bench = benches[-1]
    trials = [e.CheckTried("digest", command, "fails now", "1 failed") for command in PLAN.commands]
    yield report("A check's result arrives in the review", [cost(bench.show, tried) for tried in trials])
    quote = TEXT.splitlines()[4]
    yield report(
        "A key in a comment",
        [cost(bench.state.comments.put, Comment("x" * n, quote, 5, key="k")) for n in range(1, 40)],
    )
    yield report("A frame of scrolling the plan", scrolling(bench, "Plan under review"))


def run():
    bench = Bench()
    bench.state.page = "run"
    yield report("Opening the run", [cost(bench.show, e.RunStarted("/project/plan.md", "", TEXT, True, True))])
    proof = (e.Evidence("pytest", 0, "1 passed", 0.1),)
    verified = [e.StepSettled(step.key, step.number, step.text, step.task, "verified", proof) for step in PLAN.steps]
    yield report("Showing a verified step", [cost(bench.show, step) for step in verified])
    bench.state.page = "changes"
    bench.show()
    files = tuple(FileChange(f"big_{n}.py", DIFF, True) for n in range(10))
    yield report(
        "Opening 50,000 changed lines", [cost(bench.session.take, ChangesShown("bench", "", files, "/project"))]
    )
    yield report("A frame of scrolling a diff", scrolling(bench, "Diff"))
