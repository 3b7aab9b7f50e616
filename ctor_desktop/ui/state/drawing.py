"""Lets the window draw a frame without sharing the interpreter with the core.

PySide lets go of the interpreter in most calls to Qt, and a frame makes hundreds. A core that is reading a fast stream
would take it each time, and make the frame three times as long.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.RLock()


@contextmanager
def drawing() -> Iterator[None]:
    """Hold other threads at their next `wait_for_frame`. The block must not wait for one, or run an event loop."""
    with _lock:
        yield


def wait_for_frame() -> None:
    """Return once the window is not drawing."""
    with _lock:
        pass
