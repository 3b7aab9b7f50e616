"""Lets the app see a confined command connect, listen or change a file, and hold each call until it is ready for it.

Seccomp reports the calls. It is no part of what confines a command, which has its own network and mounts whatever
happens here.
"""

import asyncio
import contextlib
import errno
import fcntl
import ipaddress
import os
import platform
import re
import select
import socket
import stat
import struct
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ctor_desktop.sandbox.listeners import Address


class _FileCall(NamedTuple):
    """A system call that can change a file's content or mode, by the positions of its arguments."""

    path: int  # if it is not the first, the descriptor of the folder that it starts from is
    flags: int | None = None  # those of `open`
    flags_in_memory: bool = False  # that argument is their address


class _Machine(NamedTuple):
    """The numbers that differ between kinds of processor: its own, and those of system calls."""

    architecture: int
    seccomp: int
    connect: int
    listen: int
    file_calls: dict[int, _FileCall]


_OPEN, _OPENAT, _OPENAT2 = _FileCall(0, 1), _FileCall(1, 2), _FileCall(1, 2, flags_in_memory=True)
_CREAT = _TRUNCATE = _CHMOD = _FileCall(0)
_FCHMODAT = _FileCall(1)
_NEWER = {437: _OPENAT2, 452: _FCHMODAT}  # every processor has the same numbers for these
_X86_64 = {2: _OPEN, 76: _TRUNCATE, 85: _CREAT, 90: _CHMOD, 257: _OPENAT, 268: _FCHMODAT}
_ARM64 = {45: _TRUNCATE, 53: _FCHMODAT, 56: _OPENAT}
_MACHINE = {
    "x86_64": _Machine(0xC000003E, 317, 42, 50, _X86_64 | _NEWER),
    "aarch64": _Machine(0xC00000B7, 277, 203, 201, _ARM64 | _NEWER),
}.get(platform.machine())
_OLDEST_KERNEL = (5, 5)  # the first that can let a held call go on
_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_ANY, _RETURN = 0x20, 0x15, 0x45, 0x06  # instructions of a filter
_ALLOW, _REPORT = 0x7FFF0000, 0x7FC00000  # what a filter can return
_RECEIVE, _SEND, _GO_ON = 0xC0502100, 0xC0182101, 1  # two ioctls, and the flag of an answer that runs the call
_REPORT_FORMAT = struct.Struct("=QIIiIQ6Q")
_LONGEST_ADDRESS, _LONGEST_PATH = 128, 4096
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_TRUNC
_WORKING_FOLDER = -100 & 0xFFFFFFFF  # AT_FDCWD


@dataclass(frozen=True)
class Connects:
    """A command connects to a TCP port on loopback, or to a socket file."""

    target: Address | Path


@dataclass(frozen=True)
class Listens:
    """A command starts a server on the socket with this inode."""

    inode: int


@dataclass(frozen=True)
class Changes:
    """A command is about to change a file that has several hard links."""

    path: Path


Call = Connects | Listens | Changes


def entry_argument(connects: bool, listens: bool, changes: bool) -> str:
    """Return what the entry program needs to report these calls: seccomp's number, and the filter in hexadecimal.

    Where they cannot be had, the number is that of no system call.
    """
    if not (connects or listens or changes):
        return ""
    kernel = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if _MACHINE is None or kernel < _OLDEST_KERNEL:
        return "-1 00"
    allow, report = (_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _REPORT)
    rules = {
        number: [report] for number, wanted in ((_MACHINE.connect, connects), (_MACHINE.listen, listens)) if wanted
    }
    for number, call in _MACHINE.file_calls.items() if changes else ():
        if call.flags is None or call.flags_in_memory:
            rules[number] = [report]
        else:
            rules[number] = [(_LOAD, 0, 0, 16 + 8 * call.flags), (_JUMP_IF_ANY, 0, 1, _WRITING), report, allow]
    # The filter reads the architecture at offset 4, the call's number at 0, and its arguments from 16.
    program = [(_LOAD, 0, 0, 4), (_JUMP_IF_EQUAL, 1, 0, _MACHINE.architecture), allow, (_LOAD, 0, 0, 0)]
    for number, rule in rules.items():
        program += [(_JUMP_IF_EQUAL, 0, len(rule), number), *rule]
    return f"{_MACHINE.seccomp} {b''.join(struct.pack('=HBBI', *each) for each in (*program, allow)).hex()}"


class HeldCalls:
    """Hands each reported call to `prepare`, and lets it go on when that has returned. It owns the descriptor.

    If `prepare` raises OSError, the call fails with that error.
    """

    def __init__(self, descriptor: int, prepare: Callable[[Call], Awaitable[None]]) -> None:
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
        if call := _read_call(process, system_call, arguments):
            task = asyncio.create_task(self._hold(number, call))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        else:
            self._answer(number)

    async def _hold(self, number: int, call: Call) -> None:
        failure = errno.EIO
        try:
            await self._prepare(call)
            failure = 0
        except OSError as error:
            failure = error.errno or failure
        finally:
            self._answer(number, failure)

    def _answer(self, number: int, failure: int = 0) -> None:
        with contextlib.suppress(OSError):  # the process may be gone
            fcntl.ioctl(self._descriptor, _SEND, struct.pack("=QqiI", number, 0, -failure, 0 if failure else _GO_ON))


def _read_call(process: int, system_call: int, arguments: list[int]) -> Call | None:
    """Find out what a held call is about. Returns None if it is of no interest, or its process cannot be read."""
    assert _MACHINE
    with contextlib.suppress(OSError, OverflowError, ValueError, struct.error):
        if system_call in _MACHINE.file_calls:
            return _read_change(process, _MACHINE.file_calls[system_call], arguments)
        return _read_socket_call(process, system_call == _MACHINE.listen, *arguments[:3])
    return None


def _read_change(process: int, call: _FileCall, arguments: list[int]) -> Changes | None:
    if call.flags and call.flags_in_memory:
        (flags,) = struct.unpack("=Q", _read_memory(process, arguments[call.flags], 8))
        if not flags & _WRITING:
            return None
    name = os.fsdecode(_read_memory(process, arguments[call.path], _LONGEST_PATH).partition(b"\0")[0])
    folder = arguments[0] & 0xFFFFFFFF if call.path else _WORKING_FOLDER
    start = "root" if name.startswith("/") else "cwd" if folder == _WORKING_FOLDER else f"fd/{folder}"
    descriptor = os.open(f"/proc/{process}/{start}/{name}", os.O_PATH)
    try:
        status = os.fstat(descriptor)
        linked = stat.S_ISREG(status.st_mode) and status.st_nlink > 1
        return Changes(Path(f"/proc/self/fd/{descriptor}").readlink()) if linked else None
    finally:
        os.close(descriptor)


def _read_socket_call(process: int, listens: bool, descriptor: int, pointer: int, length: int) -> Call | None:
    own_socket = f"/proc/{process}/fd/{descriptor & 0xFFFFFFFF}"
    is_tcp = os.getxattr(own_socket, "system.sockprotoname").startswith(b"TCP")
    if listens:
        return Listens(Path(own_socket).stat().st_ino) if is_tcp else None
    data = _read_memory(process, pointer, min(length & 0xFFFFFFFF, _LONGEST_ADDRESS))
    (family,) = struct.unpack_from("=H", data)
    if family == socket.AF_UNIX and (name := data[2:].partition(b"\0")[0]):
        return Connects(Path(f"/proc/{process}/cwd").readlink() / os.fsdecode(name))
    if is_tcp and family in (socket.AF_INET, socket.AF_INET6):
        host = ipaddress.ip_address(data[4:8] if family == socket.AF_INET else data[8:24])
        address = Address.on_loopback(host, int.from_bytes(data[2:4]))
        return Connects(address) if address else None
    return None


def _read_memory(process: int, address: int, length: int) -> bytes:
    descriptor = os.open(f"/proc/{process}/mem", os.O_RDONLY)
    try:
        return os.pread(descriptor, length, address)
    finally:
        os.close(descriptor)
