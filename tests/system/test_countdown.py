import asyncio
import time

import pytest

from ctor_desktop.system import countdown

NOON = time.mktime((2026, 3, 2, 12, 0, 0, 0, 0, -1))


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0, "Trying again"),
        (2.5, "Trying again in 3 s"),
        (125, "Trying again in 2:05, at 12:02"),
        (7384, "Trying again in 2:03:04, at 14:03"),
        (90_000, "Trying again in 25:00:00, at 2026-03-03 13:00"),
    ],
)
def test_the_words_of_a_countdown(monkeypatch, seconds, words):
    monkeypatch.setattr(time, "time", lambda: NOON)
    assert countdown.countdown_words(NOON + seconds) == words


@pytest.mark.anyio
async def test_the_time_that_the_computer_slept_counts(monkeypatch):
    monkeypatch.setattr(countdown, "LOOK_EVERY", 0.001)
    waiting = asyncio.create_task(countdown.wait_out(7200))
    await asyncio.sleep(0.01)
    assert not waiting.done()
    later = time.time() + 7200
    monkeypatch.setattr(time, "time", lambda: later)
    await asyncio.wait_for(waiting, 30)
