"""The real app, with a line of JSON on its input for each thing to do, and one on its output for each answer.

It waits on Qt's signals and loads nothing that the app does not, so that its CPU and memory are the app's.
"""

import json
import sys
import time

from PySide6.QtCore import QEvent, QEventLoop, QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from ctor_desktop import protocol
from ctor_desktop.__main__ import main

TICK_MS = 4
REST_MS = 300  # for the last frame of a reply to be drawn


def wait(signal, condition):
    loop = QEventLoop()
    signal.connect(loop.quit)
    while not condition():
        loop.exec()
    signal.disconnect(loop.quit)


def rest():
    timer = QTimer(singleShot=True)
    timer.start(REST_MS)
    wait(timer.timeout, lambda: not timer.isActive())


def timed(action, *arguments):
    """Seconds by the clock for the action and the painting that follows."""
    began = time.monotonic()
    action(*arguments)
    QApplication.processEvents()
    return time.monotonic() - began


class Stalls:
    """The longest that a timer of the window's thread had to wait, whether for that thread or for the interpreter."""

    def __init__(self):
        self.longest, self._last = 0, time.monotonic()
        self.timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._tick)
        self.timer.start()

    def _tick(self):
        before, self._last = self._last, time.monotonic()
        self.longest = max(self.longest, self._last - before)


class Puppet:
    def __init__(self, window):
        self._window, self._sessions = window, window.sessions
        self._input = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, window)
        self._input.activated.connect(lambda: self._obey())

    def ready(self):
        self._until(lambda: all(session.opened for session in self._sessions.all))

    def new_tab(self):
        self._window.new_session()
        self.ready()

    def open(self, session):
        return timed(lambda: (self._sessions.reopen(session), self.ready()))

    def close_tab(self):
        self._sessions.close(self._sessions.current)
        rest()

    def say(self, *texts):
        """One to each of the last tabs."""
        for session, text in zip(self._sessions.all[-len(texts) :], texts, strict=True):
            session.draft.replace(text)
            session.send_draft()

    def turn(self, *texts):
        sessions = self._sessions.all[-len(texts) :]
        before = {session: session.state.last_turn for session in sessions}
        self.say(*texts)
        self._until(lambda: all((end := each.state.last_turn) and end is not last for each, last in before.items()))
        rest()
        assert all(session.state.last_turn.ending == "finished" for session in sessions), sessions[0].state.last_turn

    def stop(self):
        """Returns when it was asked for, on the clock that all processes share."""
        began = time.monotonic()
        self._sessions.current.send(protocol.commands.Stop)
        self._until(lambda: not self._sessions.current.state.turn_open)
        return began

    def type(self, text):
        keys = (QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, c) for c in text)
        return [timed(QApplication.sendEvent, self._named("Message"), key) for key in keys]

    def resize(self, *widths):
        return [timed(self._window.resize, width, 800) for width in widths]

    def scroll_back(self):
        chat = self._named("Conversation")
        return timed(lambda: (chat.verticalScrollBar().setValue(0), chat.refresh()))

    def find(self, query):
        from ctor_desktop.ui.chat.find_bar import FindBar

        self._window.pages.page.find_in_chat()
        bar = self._window.pages.page.findChild(FindBar)
        bar.query.setText(query)
        wait(self._stalls.timer.timeout, lambda: not bar.count.text().endswith("…"))

    def watch(self):
        self._stalls = Stalls()

    def longest_stall(self):
        rest()
        self._stalls.timer.stop()
        return self._stalls.longest

    def _named(self, name):
        return next(each for each in self._window.pages.page.findChildren(QWidget) if each.accessibleName() == name)

    def _until(self, condition):
        wait(self._sessions.changed, condition)

    def _obey(self):
        self._input.setEnabled(False)
        if not (line := sys.stdin.readline()):
            self._window.close()
            return
        action, *arguments = json.loads(line)
        try:
            print(json.dumps(getattr(self, action)(*arguments)), flush=True)
        except Exception:
            self._window.close()
            raise
        self._input.setEnabled(True)


def show(window):
    window.resize(1280, 800)
    window.started.connect(lambda: Puppet(window))
    QWidget.show(window)


if __name__ == "__main__":
    QMainWindow.show = show
    sys.exit(main())
