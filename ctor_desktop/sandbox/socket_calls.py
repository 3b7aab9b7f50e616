"""Lets the app see a confined command's calls of `connect` and `listen`, and hold each one until it is ready for it.

Seccomp reports the calls. It is no part of what confines a command, which has its own network whatever happens here.
"""

import asyncio
import contextlib
import fcntl
import ipaddress
import os
import platform
import re
import select
import socket
import struct
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ctor_desktop.sandbox.listeners import Address


class _Machine(NamedTuple):
    """The numbers that differ between kinds of processor: its own, and those of three system calls."""

    architecture: int
    seccomp: int
    connect: int
    listen: int


_MACHINE = {
    "x86_64": _Machine(0xC000003E, 317, 42, 50),
    "aarch64": _Machine(0xC00000B7, 277, 203, 201),
}.get(platform.machine())
_OLDEST_KERNEL = (5, 5)  # the first that can let a held call go on
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06  # instructions of a filter
_ALLOW, _REPORT = 0x7FFF0000, 0x7FC00000  # what a filter can return
_RECEIVE, _SEND, _GO_ON = 0xC0502100, 0xC0182101, 1  # two ioctls, and the flag of an answer that runs the call
_REPORT_FORMAT = struct.Struct("=QIIiIQ6Q")
_LONGEST_ADDRESS = 128


@dataclass(frozen=True)
class Connects:
    """A command connects to a TCP port on loopback, or to a socket file."""

    target: Address | Path


@dataclass(frozen=True)
class Listens:
    """A command starts a server on the socket with this inode."""

    inode: int


def entry_argument(with_listen: bool) -> str:
    """Return what the entry program needs to start the reports: seccomp's number, and the filter in hexadecimal.

    Where they cannot be had, the number is that of no system call.
    """
    kernel = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if _MACHINE is None or kernel < _OLDEST_KERNEL:
        return "-1 00"
    program = [
        (_LOAD, 0, 0, 4),  # the architecture
        (_JUMP_IF_EQUAL, 0, 3, _MACHINE.architecture),
        (_LOAD, 0, 0, 0),  # the call's number
        (_JUMP_IF_EQUAL, 2, 0, _MACHINE.connect),
        (_JUMP_IF_EQUAL, 1, 0, _MACHINE.listen if with_listen else _MACHINE.connect),
        (_RETURN, 0, 0, _ALLOW),
        (_RETURN, 0, 0, _REPORT),
    ]
    return f"{_MACHINE.seccomp} {b''.join(struct.pack('=HBBI', *each) for each in program).hex()}"


class SocketCalls:
    """Hands each reported call to `prepare`, and lets it go on when that has returned. It owns the descriptor."""

    def __init__(self, descriptor: int, prepare: Callable[[Connects | Listens], Awaitable[None]]) -> None:
        self._descriptor = descriptor
        self._prepare = prepare
        self._tasks: set[asyncio.Task[None]] = set()
        self._poll = select.poll()
        self._poll.register(descriptor, select.POLLIN)
        asyncio.get_running_loop().add_reader(descriptor, self._receive)

    async def close(self) -> None:
        asyncio.get_running_loop().remove_reader(self._descriptor)
        for task in self._tasks:
            task.cancel()
        try:
            await asyncio.gather(*self._tasks, return_exceptions=True)
        finally:
            os.close(self._descriptor)

    def _receive(self) -> None:
        events = sum(each for _, each in self._poll.poll(0))
        if events & select.POLLHUP:  # the command has ended
            asyncio.get_running_loop().remove_reader(self._descriptor)
        if not events & select.POLLIN:  # the ioctl would block
            return
        try:
            report = fcntl.ioctl(self._descriptor, _RECEIVE, bytes(_REPORT_FORMAT.size))
        except OSError:  # a signal has interrupted the call
            return
        number, process, _, system_call, _, _, *arguments = _REPORT_FORMAT.unpack(report)
        if call := _read_call(process, system_call, *arguments[:3]):
            task = asyncio.create_task(self._hold(number, call))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            self._let_go(number)

    async def _hold(self, number: int, call: Connects | Listens) -> None:
        try:
            await self._prepare(call)
        finally:
            self._let_go(number)

    def _let_go(self, number: int) -> None:
        with contextlib.suppress(OSError):  # the process may be gone
            fcntl.ioctl(self._descriptor, _SEND, struct.pack("=QqiI", number, 0, 0, _GO_ON))


def _read_call(process: int, system_call: int, descriptor: int, pointer: int, length: int) -> Connects | Listens | None:
    """Find out what a held call is about. Returns None if it is of no interest, or its process cannot be read."""
    assert _MACHINE
    own_socket = f"/proc/{process}/fd/{descriptor & 0xFFFFFFFF}"
    with contextlib.suppress(OSError, OverflowError, ValueError, struct.error):
        is_tcp = os.getxattr(own_socket, "system.sockprotoname").startswith(b"TCP")
        if system_call == _MACHINE.listen:
            return Listens(Path(own_socket).stat().st_ino) if is_tcp else None
        with Path(f"/proc/{process}/mem").open("rb", buffering=0) as memory:
            data = os.pread(memory.fileno(), min(length & 0xFFFFFFFF, _LONGEST_ADDRESS), pointer)
        (family,) = struct.unpack_from("=H", data)
        if family == socket.AF_UNIX and (name := data[2:].partition(b"\0")[0]):
            return Connects(Path(f"/proc/{process}/cwd").readlink() / os.fsdecode(name))
        if is_tcp and family in (socket.AF_INET, socket.AF_INET6):
            host = ipaddress.ip_address(data[4:8] if family == socket.AF_INET else data[8:24])
            address = Address.on_loopback(host, int.from_bytes(data[2:4]))
            return Connects(address) if address else None
    return None
