"""Accepts connections on one socket, and passes each one's bytes to a server and back."""

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable

from ctor_desktop.sandbox.listeners import Address

_PIECE_BYTES = 65536
_LAST_BYTES_SECONDS = 1


class Relay:
    """Forwards the connections that arrive on `listener`, which it owns, to what `connect` opens."""

    def __init__(self, listener: socket.socket, connect: Callable[[], Awaitable[socket.socket]]) -> None:
        self.port: int = listener.getsockname()[1]
        self._listener = listener
        self._connect = connect
        self._connections: dict[asyncio.Task[None], asyncio.Future[None]] = {}  # each with "the client has said all"
        listener.setblocking(False)
        asyncio.get_running_loop().add_reader(listener, self._accept)

    def stop_listening(self) -> None:
        """Take the connections that are waiting, and free the port."""
        if self._listener.fileno() >= 0:
            self._accept()
            asyncio.get_running_loop().remove_reader(self._listener)
            self._listener.close()

    async def close(self, deliver: bool = False) -> None:
        """Drop the connections. With `deliver`, the server first gets what clients sent before they ended."""
        self.stop_listening()
        try:
            if deliver and self._connections:
                await asyncio.wait(self._connections.values(), timeout=_LAST_BYTES_SECONDS)
        finally:
            for task in self._connections:
                task.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):  # it ends with the last one that waits
            while True:
                self._start(self._listener.accept()[0])

    def _start(self, client: socket.socket) -> None:
        said_all = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._forward(client, said_all))
        self._connections[task] = said_all
        task.add_done_callback(lambda _: client.close())
        task.add_done_callback(lambda _: self._connections.pop(task).cancel())

    async def _forward(self, client: socket.socket, said_all: asyncio.Future[None]) -> None:
        with contextlib.suppress(OSError), await self._connect() as server:
            for each in (client, server):
                each.setblocking(False)
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            async with asyncio.TaskGroup() as group:
                group.create_task(_pass_bytes(server, client))
                await _pass_bytes(client, server)
                said_all.set_result(None)


async def _pass_bytes(source: socket.socket, target: socket.socket) -> None:
    loop = asyncio.get_running_loop()
    with contextlib.suppress(OSError):
        while data := await loop.sock_recv(source, _PIECE_BYTES):
            await loop.sock_sendall(target, data)
            await asyncio.sleep(0)  # neither call waits while data flows, and other sessions share the loop
    with contextlib.suppress(OSError):
        target.shutdown(socket.SHUT_WR)


def listening(new: socket.socket, address: Address) -> socket.socket:
    """Make a new socket listen at an address. It is closed if that fails."""
    with contextlib.ExitStack() as on_failure:
        on_failure.enter_context(new)
        new.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        new.bind(address.pair)
        new.listen(socket.SOMAXCONN)
        on_failure.pop_all()
    return new


async def connected(new: socket.socket, address: Address) -> socket.socket:
    """Connect a new socket to an address. It is closed if that fails."""
    with contextlib.ExitStack() as on_failure:
        on_failure.enter_context(new)
        new.setblocking(False)
        await asyncio.get_running_loop().sock_connect(new, address.pair)
        on_failure.pop_all()
    return new
