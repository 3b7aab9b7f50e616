"""Notices the servers of a background command that runs with no sandbox, and so on the person's localhost already."""

import asyncio
import contextlib
import uuid
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from ctor_desktop.system.processes import Finished, Process

_MARK = "CTOR_JOB"  # a variable by which a command's processes are told from the app's other children
_PAUSES = (0.5, 0.5, 1, 2, 2, 4, 5, 5, 10, 10, 20, 30, 30, 60)  # seconds between looks; servers start early


async def run_watching_for_servers(process: Process, run: Callable[[Process], Awaitable[Finished]]) -> Finished:
    """Run a process, and tell its `on_serving` of the ports that it listens on."""
    if process.on_serving is None:
        return await run(process)
    mark = uuid.uuid4().hex
    watching = asyncio.create_task(_watch(mark, process.on_serving))
    try:
        return await run(replace(process, env={**(process.env or {}), _MARK: mark}))
    finally:
        watching.cancel()


async def _watch(mark: str, on_serving: Callable[[Mapping[int, int]], None]) -> None:
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        on_serving({port: port for port in await asyncio.to_thread(_ports_of, mark)})


def _ports_of(mark: str) -> list[int]:
    import psutil

    ports = set()
    for child in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error, OSError):
            if child.environ().get(_MARK) == mark:
                ports |= {each.laddr.port for each in child.net_connections("tcp") if each.status == psutil.CONN_LISTEN}
    return sorted(ports)
