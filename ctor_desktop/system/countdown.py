"""Waits that may last hours, and the words for how much of one is left."""

import asyncio
import math
import time

from ctor_desktop.language import tr

LOOK_EVERY = 30  # seconds


async def wait_out(seconds: float) -> None:
    """Wait by the wall clock, which unlike the event loop's goes on while the computer sleeps."""
    end, left = time.time() + seconds, seconds
    while left > LOOK_EVERY:
        await asyncio.sleep(LOOK_EVERY)
        left = end - time.time()
    await asyncio.sleep(max(left, 0))


def countdown_words(end: float) -> str:
    """Say how long it is until the next try, at the time `end`. A long wait also names that time."""
    left = math.ceil(end - time.time())
    if left <= 0:
        return tr("Trying again")
    if left < 60:
        return tr("Trying again in {seconds} s", seconds=left)
    hours, minutes, seconds = left // 3600, left // 60 % 60, left % 60
    clock = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    when = time.strftime("%Y-%m-%d %H:%M" if hours >= 20 else "%H:%M", time.localtime(end))
    return tr("Trying again in {clock}, at {when}", clock=clock, when=when)
