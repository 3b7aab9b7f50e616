"""Makes the servers of a background command reachable on the person's localhost."""

import asyncio
import contextlib
import socket
from collections.abc import Callable, Mapping
from functools import partial
from ipaddress import IPv4Address

from ctor_desktop.sandbox.listeners import Address, Listener, listeners
from ctor_desktop.sandbox.loopback import Loopback
from ctor_desktop.sandbox.relays import Relay, listening

_LOCALHOST = IPv4Address("127.0.0.1")
_FIRST_LOOK_SECONDS = 0.05  # a program that only tries whether a port is free has let go of it by then
_LOOK_SECONDS = 1
_LOOKS_FOR_A_RESTART = 3  # a server that reloads keeps its link


class Publisher:
    """Follows one command's servers. Each gets the same port on the person's side, or a free one if that is taken.

    `on_change` is given the port on the person's side for each of the command's ports.
    """

    def __init__(self, loopback: Loopback, on_change: Callable[[Mapping[int, int]], None]) -> None:
        self._loopback = loopback
        self._on_change = on_change
        self._inodes: set[int] = set()
        self._targets: dict[int, Address] = {}  # these three are by the command's port
        self._relays: dict[int, Relay] = {}
        self._missed_looks: dict[int, int] = {}
        self._started = asyncio.Event()
        self._task = asyncio.create_task(self._follow())

    def add(self, inode: int) -> None:
        """Take note of a socket that the command is about to listen on."""
        self._inodes.add(inode)
        self._started.set()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, *map(self._withdraw, list(self._relays)), return_exceptions=True)

    async def _follow(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_SECONDS if self._relays or self._missed_looks else None):
                    await self._started.wait()
            self._started.clear()
            await asyncio.sleep(_FIRST_LOOK_SECONDS)
            before = self._ports()
            with contextlib.suppress(OSError):
                await self._update([each for each in await self._loopback.listeners() if each.inode in self._inodes])
            if self._ports() != before:
                self._on_change(self._ports())

    async def _update(self, servers: list[Listener]) -> None:
        targets = {each.port: to for each in servers if (to := Address.on_loopback(each.host, each.port))}
        self._targets |= targets
        self._missed_looks = {
            port: self._missed_looks.get(port, 0) + 1 for port in self._relays.keys() - targets.keys()
        }
        for port, missed in self._missed_looks.items():
            if missed > _LOOKS_FOR_A_RESTART:
                await self._withdraw(port)
        for port in targets.keys() - self._relays.keys():
            self._relays[port] = Relay(_listen_near(port), partial(self._connect, port))
            self._loopback.published.add(self._relays[port].port)

    async def _connect(self, port: int) -> socket.socket:
        return await self._loopback.connect(self._targets[port])

    async def _withdraw(self, port: int) -> None:
        relay = self._relays.pop(port)
        self._loopback.published.discard(relay.port)
        await relay.close()

    def _ports(self) -> dict[int, int]:
        return {port: relay.port for port, relay in sorted(self._relays.items())}


def _listen_near(port: int) -> socket.socket:
    """Listen on this port of the person's localhost, or on any other if it is taken or reserved.

    A server of theirs on `::1` takes it too, since a browser would reach that one first.
    """
    if all(each.port != port for each in listeners()):
        with contextlib.suppress(OSError):
            return listening(socket.socket(), Address(_LOCALHOST, port))
    return listening(socket.socket(), Address(_LOCALHOST, 0))
