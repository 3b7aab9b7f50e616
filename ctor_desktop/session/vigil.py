"""Keeps the computer awake while a session's run works, and lets it sleep while the run waits for the person."""

import asyncio

from ctor_desktop.language import tr
from ctor_desktop.session.log import SessionLog
from ctor_desktop.system import awake


class Vigil:
    """Follows the session's log from the moment that it is made."""

    def __init__(self, log: SessionLog) -> None:
        self._state = log.state
        self._holding: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        log.watchers.append(self._follow)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _follow(self) -> None:
        works = self._state.active_run and self._state.turn_open and not self._state.waiting
        if works and not self._holding:
            self._holding = asyncio.create_task(awake.stay_awake(tr("A plan is being carried out")))
            self._tasks.add(self._holding)
            self._holding.add_done_callback(self._tasks.discard)
        elif self._holding and not works:
            self._holding.cancel()
            self._holding = None
