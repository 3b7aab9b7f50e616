"""Takes slow work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

_worker = ThreadPoolExecutor(1, "chat")


def in_background(owner: QObject, work: Callable[[], T], done: Callable[[T], None]) -> None:
    """Run `work` on another thread, then pass its result to `done` on the window's, unless `owner` is gone."""
    future, timer = _worker.submit(work), QTimer(owner, interval=15)

    def look() -> None:
        if future.done():
            timer.stop()
            timer.deleteLater()
            done(future.result())

    timer.timeout.connect(look)
    timer.start()
