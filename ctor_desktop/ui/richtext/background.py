"""Takes slow work off the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

_worker = ThreadPoolExecutor(1, "chat")


def in_background(owner: QObject, work: Callable[[], T], done: Callable[[T], None]) -> None:
    """`done` runs on the window's thread, unless `owner` is gone by then."""
    future, timer = _worker.submit(work), QTimer(owner, interval=15)

    def look() -> None:
        if future.done():
            timer.stop()
            timer.deleteLater()
            done(future.result())

    timer.timeout.connect(look)
    timer.start()
