"""The thread that the core runs on, and the two queues between it and the window."""

from __future__ import annotations

import gc
import sys
import threading
import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ctor_desktop import protocol
from ctor_desktop.ui.state.drawing import wait_for_frame

BATCH_SECONDS = 0.033
# How often threads take turns with the interpreter. While another is busy, the window waits this long for each event
# that Python handles, so it is far shorter than the default of 5 ms. Windows cannot wait for less than a millisecond.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0003
# These make a full garbage collection a seventh as frequent. It walks every open session's records, and finds little.
COLLECTION_THRESHOLDS = 2000, 10, 25


class Worker(QObject):
    """Runs the core on a thread of its own. Commands go in through `send`, and outputs come out in batches."""

    delivered = Signal(object)  # a list of outputs
    crashed = Signal(str)
    _published = Signal()

    def __init__(self, full_access: bool) -> None:
        super().__init__()
        self._full_access = full_access
        self._thread = threading.Thread(target=self._run, name="core")
        self._inbox: deque[protocol.commands.Command | None] = deque()  # None asks the core to end
        self._wake_core: Callable[[], object] | None = None
        self._outbox: list[protocol.signals.Output] = []
        self._lock = threading.Lock()
        self._last_batch = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._deliver)
        self._published.connect(self._schedule, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(*COLLECTION_THRESHOLDS)
        self._thread.start()

    def send(self, command: protocol.commands.Command) -> None:
        """Queue a command and return at once. Commands wait, in order, until the core is ready."""
        self._post(command)

    def stop(self) -> None:
        """Wait for the core to close its sessions, and deliver what it had left to say."""
        if self._thread.is_alive():
            self._post(None)
            self._thread.join()
        self._deliver()

    def _post(self, command: protocol.commands.Command | None) -> None:
        with self._lock:
            self._inbox.append(command)
            if self._wake_core:
                self._wake_core()

    def _schedule(self) -> None:
        """Arrange for the next batch, at least `BATCH_SECONDS` after the last."""
        self._timer.start(max(0, round(1000 * (self._last_batch + BATCH_SECONDS - time.monotonic()))))

    def _deliver(self) -> None:
        with self._lock:
            batch, self._outbox = self._outbox, []
        if batch:
            self._last_batch = time.monotonic()
            self.delivered.emit(batch)

    # The rest runs on the worker's thread.

    def _publish(self, output: protocol.signals.Output) -> None:
        wait_for_frame()
        with self._lock:
            self._outbox.append(output)
            if len(self._outbox) == 1:
                self._published.emit()

    def _run(self) -> None:
        import asyncio

        try:
            asyncio.run(self._serve())
        except Exception as error:
            import traceback

            traceback.print_exc()
            self.crashed.emit(str(error) or repr(error))

    async def _serve(self) -> None:
        """Load the core, and submit each command to it until `stop` is called."""
        import asyncio

        gc.disable()  # each collection among these imports would stall the window
        try:
            from ctor_desktop.app.runtime import Runtime
        finally:
            gc.freeze()
            gc.enable()

        runtime = Runtime(self._publish, full_access=self._full_access)
        warming = asyncio.create_task(runtime.warm_up())
        loop, posted = asyncio.get_running_loop(), asyncio.Event()
        self._wake_core = lambda: loop.call_soon_threadsafe(posted.set)
        try:
            while True:
                while not self._inbox:
                    await posted.wait()
                    posted.clear()
                if (command := self._inbox.popleft()) is None:
                    break
                runtime.submit(command)
        finally:
            with self._lock:
                self._wake_core = None
            warming.cancel()
            try:
                await runtime.close()
            finally:  # asyncio hangs if its loop ends while a program, here the login shell, is being started
                await asyncio.wait([warming])
