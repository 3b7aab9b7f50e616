"""How fast the chat opens, scrolls back and streams. Run: python -m tests.benchmarks.chat

Times are the window thread's CPU time, so a busy machine changes them little.
"""

import statistics
import time

from PySide6.QtWidgets import QApplication

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import CallOutput, Delta
from ctor_desktop.ui import style
from ctor_desktop.ui.chat.find_bar import FindBar
from ctor_desktop.ui.chat.markdown import MarkdownView
from ctor_desktop.ui.chat.transcript import Transcript
from tests.ui.chat.sample import REPLY, call, long_session, records

RATE = 2_000  # deltas a second, of four characters each
STREAMS = {
    "prose, lists, tables and code": (REPLY + "\n\n") * 60,
    "one fence of 1,000 lines": "```python\n" + "".join(f"value_{n} = compute({n}, 'text')\n" for n in range(1000)),
    "one list of 600 items": "".join(f"- Item {n} has `code` and **bold** words in it\n" for n in range(600)),
    "one word of 30 KB": "x" * 30_000,
}


def shown(view):
    view.resize(1000, 800)
    view.show()
    QApplication.processEvents()
    return view


def cost(action, *arguments):
    """Milliseconds for the action and the painting that follows."""
    began = time.thread_time()
    action(*arguments)
    QApplication.processEvents()
    return (time.thread_time() - began) * 1000


def median_cost(kind, action, argument):
    return statistics.median(cost(action, shown(kind()), argument) for _ in range(7))


def scroll_back(chat):
    chat.verticalScrollBar().setValue(0)
    chat.refresh()


def stream(text):
    chat = shown(Transcript())
    chat.load(long_session(100))
    deltas = [Delta("s", e.LEAD, text[start : start + 4]) for start in range(0, len(text), 4)]
    began, sent, costs = time.monotonic(), 0, []
    while sent < len(deltas):
        due = int((time.monotonic() - began) * RATE)
        costs.append(cost(list, map(chat.take, deltas[sent:due])))
        sent = due
        time.sleep(0.002)
    busy = sum(costs) / 1000 / (time.monotonic() - began)
    final = cost(chat.take, records(e.Replied(text), start=10_000)[0]) + cost(chat.refresh)
    return f"longest stall {max(costs):.0f} ms, busy {busy:.0%}, final draw {final:.0f} ms"


def until(finished, action):
    """By the clock, as other threads take their turns too."""
    began, stalls = time.monotonic(), []
    while not stalls or not finished():
        turn = time.monotonic()
        cost(list if stalls else action)
        stalls.append(time.monotonic() - turn)
        time.sleep(0.002)
    return f"longest stall {max(stalls) * 1000:.0f} ms, done in {time.monotonic() - began:.1f} s"


def plan(steps):
    return "".join(f"- [ ] Change `module_{n}.py` as described.\n  Verify: `pytest -k {n}`\n" for n in range(steps))


def show_long_plan():
    view = shown(MarkdownView())
    return until(lambda: len(view.page.rows) == 10_000, lambda: view.set_plan(plan(5_000)))


def find(query):
    chat = shown(Transcript())
    chat.load(long_session(5_000))
    chat.find_bar()
    bar = chat.findChild(FindBar)
    return until(lambda: not bar.count.text().endswith("…"), lambda: bar.query.setText(query))


def pour_output():
    chat = shown(Transcript())
    chat.load(records(e.TurnStarted(), e.Replied("", calls=(call("shell", command="make"),))))
    pieces = [CallOutput("s", e.LEAD, "c", f"compiling unit {n}\n" * 50) for n in range(1_000)]
    began, costs = time.monotonic(), []
    for start in range(0, 20_000, 20):
        costs.append(cost(list, map(chat.take, pieces[start % 1_000 :][:20])))
        time.sleep(0.002)
    busy = sum(costs) / 1000 / (time.monotonic() - began)
    return f"a million lines, longest stall {max(costs):.0f} ms, busy {busy:.0%}"


def main():
    style.apply(QApplication([]))
    for messages in (100, 5_000):
        print(f"Open {messages:,} messages: {median_cost(Transcript, Transcript.load, long_session(messages)):.0f} ms")
    chat = shown(Transcript())
    chat.load(long_session(5_000))
    print(f"Load older messages: {statistics.median(cost(scroll_back, chat) for _ in range(9)):.0f} ms")
    chat.close()
    print(f"Find the oldest of 5,000 messages: {find('Question 0')}")
    print(f"Find a word that is in half of 5,000 messages: {find('guard')}")
    print(f"Stream a command's output: {pour_output()}")
    print(f"Show a plan of 5,000 steps: {show_long_plan()}")
    print(f"Show a plan of 170 steps: {median_cost(MarkdownView, MarkdownView.set_plan, plan(170)):.0f} ms")
    for name, text in STREAMS.items():
        print(f"Stream {name}: {stream(text)}")


if __name__ == "__main__":
    main()
