"""How soon the app comes to rest, and what it costs there."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.app import cpu_of, running
from tests.benchmarks.rows import Target
from tests.support.model_server import Call, Hang

ROUNDS = 7
IDLE_SECONDS = 10


def stop():
    """By the clock, from the window's command until the server sees the connection close, or until the three processes
    of a sandboxed command have ended. Medians of seven.
    """
    with running() as app:
        stream, command = (median(each(app) for _ in range(ROUNDS)) for each in (_stop_stream, _stop_command))
    yield Target.within("Stop, until the stream is closed", stream, 0.1)
    yield Target.within("Stop, until the processes are gone", command, 0.1)


def idle():
    """Ten tabs, for ten seconds after an answer. A wake-up is one of any thread but the window's, which blinks the text
    cursor.
    """
    with running() as app:
        for _ in range(9):
            app.do("new_tab")
        app.do("turn", "Hello.")
        app.settle()
        cpu, wakes = cpu_of(app.process), _wakes(app.process)
        time.sleep(IDLE_SECONDS)
        share, wakes = (cpu_of(app.process) - cpu) / IDLE_SECONDS, _wakes(app.process) - wakes
    figure = f"{share:.2%} of a core, {wakes} wake-ups"
    yield Target("Idle", figure, "0.5% of a core, no polling", share < 0.005 and not wakes)


def _stop_stream(app):
    app.model.play(hang := Hang())
    app.do("say", "Think.")
    hang.reached.wait()
    return _time_to(app, hang.dropped.is_set)


def _stop_command(app):
    app.model.play(Call("shell", command="sleep 60 & sleep 60 & sleep 60 & wait"))
    app.do("say", "Wait.")
    while len(sleepers := [each for each in app.process.children(recursive=True) if _sleeps(each)]) < 3:
        time.sleep(0.05)
    return _time_to(app, lambda: not any(map(_sleeps, sleepers)))


def _sleeps(process):
    with suppress(psutil.NoSuchProcess):
        return process.name() == "sleep" and process.status() != psutil.STATUS_ZOMBIE
    return False


def _time_to(app, stopped):
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(app.do, "stop")
        while not stopped():
            time.sleep(0.001)
        return time.monotonic() - asked.result()


def _wakes(process):
    threads = (each.id for each in process.threads() if each.id != process.pid)
    return sum(int(Path(f"/proc/{process.pid}/task/{each}/schedstat").read_text().split()[2]) for each in threads)
