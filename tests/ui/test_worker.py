import asyncio
import threading

from ctor_desktop.ui.state.worker import Worker


def test_quitting_waits_for_the_warm_up_to_let_go(qapp, monkeypatch):
    """Left to the end of the loop, a program that it was starting would hang the app."""
    begun, let_go = threading.Event(), threading.Event()

    async def slow_to_stop(_):
        try:
            begun.set()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.1)
            let_go.set()

    monkeypatch.setattr("ctor_desktop.app.runtime.Runtime.warm_up", slow_to_stop)
    worker = Worker(False)
    worker.start()
    begun.wait(60)
    worker.stop()
    assert let_go.is_set()
