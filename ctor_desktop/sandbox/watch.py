"""Hands a running command's held calls to the parts of the app that prepare for them."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Sequence

from ctor_desktop.sandbox.hard_links import HardLinks
from ctor_desktop.sandbox.held_calls import Call, Changes, HeldCalls, entry_argument
from ctor_desktop.sandbox.localhost import Localhost
from ctor_desktop.system.processes import Clock, Finished


class Watch(contextlib.AsyncExitStack):
    """Serves one command while it runs. With no `localhost`, the person's is out of its reach."""

    def __init__(self, localhost: Localhost | None = None, hard_links: HardLinks | None = None) -> None:
        super().__init__()
        self._localhost, self._hard_links = localhost, hard_links
        self.entry_argument = entry_argument(
            connects=bool(localhost), listens=bool(localhost and localhost.on_serving), changes=bool(hard_links)
        )

    def start(self, descriptors: Sequence[int], clock: Clock, release: Callable[[bytes], object]) -> None:
        """Take over the command's network namespace, and the reports of its calls if the system gives them.

        With no reports, the command waits for `release` while the app prepares for all that it might do.
        """
        network, *reports = descriptors
        if self._localhost:
            self._localhost.start(network, clock, watched=bool(reports))
            self.push_async_callback(self._localhost.aclose)
        else:
            os.close(network)
        if reports:
            self.push_async_callback(HeldCalls(reports[0], self._prepare).close)
        else:
            self.push_async_callback(asyncio.wait, [asyncio.create_task(self._prepare_for_all(clock, release))])

    def report(self, finished: Finished) -> Finished:
        return self._localhost.report(finished) if self._localhost else finished

    async def _prepare(self, call: Call) -> None:
        if isinstance(call, Changes):
            if self._hard_links:
                await self._hard_links.separate(call.path)
        elif self._localhost:
            await self._localhost.prepare(call)

    async def _prepare_for_all(self, clock: Clock, release: Callable[[bytes], object]) -> None:
        answer = "."
        clock.stop()
        try:
            if self._hard_links:
                await self._hard_links.separate_all()
            if self._localhost:
                await self._localhost.bridge_granted_ports()
        except OSError as error:
            answer = f"The sandbox could not be prepared: {error}"
        finally:
            clock.start()
            release(os.fsencode(answer))
