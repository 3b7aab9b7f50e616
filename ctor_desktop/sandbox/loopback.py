"""The app's foothold in a sandbox's own network, and the bridges from there to the person's servers."""

import asyncio
import contextlib
import os
import socket
from functools import partial
from pathlib import Path

from ctor_desktop.sandbox.listeners import Address, Listener, listeners
from ctor_desktop.sandbox.relays import Relay, connected, listening
from ctor_desktop.system.helpers import bare_python
from ctor_desktop.system.processes import Clock, Finished, Process, in_thread, launch

# A socket belongs to the network that it was made in, and a process with threads cannot enter another one.
_MAKE_SOCKETS = """
import _ctypes, fcntl, os, socket, sys
channel, network = socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2])
NS_GET_USERNS = 0xB701
for namespace in (fcntl.ioctl(network, NS_GET_USERNS), network):
    if _ctypes.call_function(_ctypes.dlsym(_ctypes.dlopen(None), "setns"), (namespace, 0)):
        sys.exit(1)
while family := channel.recv(1):
    with socket.socket(family[0]) as made:
        socket.send_fds(channel, [b"%d" % os.getpid()], [made.fileno()])
"""
_ANSWER_SECONDS = 30


class Loopback:
    """One sandbox's network, while commands run in it. Its methods raise OSError if it cannot be entered.

    A helper process is started in it only when a command needs a bridge or starts a server.
    """

    def __init__(self, namespace: int) -> None:
        self.published: set[int] = set()  # the ports on the person's side that lead back in here
        self._namespace = namespace
        self._bridges: dict[Address, Relay] = {}
        self._former_bridges: list[Relay] = []
        self._helper: tuple[socket.socket, asyncio.Task[Finished]] | None = None
        self._helper_id = 0
        self._helper_lock = asyncio.Lock()

    async def listeners(self) -> list[Listener]:
        """Return the servers that commands have started."""
        if not self._helper_id:
            (await self._new_socket(socket.AF_INET)).close()
        return [each for each in listeners(self._helper_id) if Address(each.host, each.port) not in self._bridges]

    async def connect(self, address: Address) -> socket.socket:
        """Connect to a command's server."""
        return await connected(await self._new_socket(address.family), address)

    async def open_bridge(self, address: Address) -> None:
        """Make an address in the sandbox lead to the same one on the person's side."""
        if address in self._bridges:
            return
        new = await self._new_socket(address.family)
        if address in self._bridges:  # another connection was quicker
            new.close()
        else:
            self._bridges[address] = Relay(listening(new, address), partial(_connect_outside, address))

    def close_bridge(self, address: Address) -> None:
        """Let no new connection through."""
        if bridge := self._bridges.pop(address, None):
            bridge.stop_listening()
            self._former_bridges.append(bridge)

    async def close(self) -> None:
        for address in list(self._bridges):
            self.close_bridge(address)
        try:
            await asyncio.gather(*(bridge.close(deliver=True) for bridge in self._former_bridges))
        finally:
            if self._helper:
                channel, helper = self._helper
                channel.close()  # which ends it
                await asyncio.gather(helper, return_exceptions=True)
            os.close(self._namespace)

    async def _new_socket(self, family: socket.AddressFamily) -> socket.socket:
        async with self._helper_lock:
            self._helper = self._helper or self._start_helper()
            return await in_thread(partial(self._ask_helper, self._helper[0], family))

    def _start_helper(self) -> tuple[socket.socket, asyncio.Task[Finished]]:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        ours.settimeout(_ANSWER_SECONDS)
        descriptors = [theirs.fileno(), self._namespace]
        process = Process([*bare_python(), "-c", _MAKE_SOCKETS, *map(str, descriptors)], Path("/"))
        helper = asyncio.create_task(launch(process, {}, Clock(None), descriptors))
        helper.add_done_callback(lambda _: theirs.close())
        return ours, helper

    def _ask_helper(self, channel: socket.socket, family: socket.AddressFamily) -> socket.socket:
        channel.send(bytes([family]))
        process, descriptors, _, _ = socket.recv_fds(channel, 16, 1)
        if not descriptors:
            raise OSError("the sandbox's network cannot be entered")
        self._helper_id = int(process)
        os.set_inheritable(descriptors[0], False)
        return socket.socket(fileno=descriptors[0])


async def _connect_outside(address: Address) -> socket.socket:
    return await connected(socket.socket(address.family), address)


class Loopbacks:
    """Gives the commands that run in one network at the same time the same `Loopback`."""

    def __init__(self) -> None:
        self._open: dict[int, tuple[Loopback, set[object]]] = {}  # by the namespace's inode, with its users

    def enter(self, namespace: int, stack: contextlib.AsyncExitStack) -> Loopback:
        """Take over a descriptor of a network namespace, and use its loopback until the stack closes."""
        if (inode := os.fstat(namespace).st_ino) in self._open:
            os.close(namespace)
        else:
            self._open[inode] = Loopback(namespace), set()
        loopback, users = self._open[inode]
        users.add(stack)

        async def leave() -> None:
            users.remove(stack)
            if not users:
                del self._open[inode]
                await loopback.close()

        stack.push_async_callback(leave)
        return loopback
