"""Starts one command in bubblewrap, and serves its network while it runs."""

import asyncio
import contextlib
import ctypes
import dataclasses
import errno
import functools
import importlib.util
import marshal
import shutil
import socket
import sys
from collections.abc import Sequence
from importlib.abc import InspectLoader
from pathlib import Path
from typing import cast

from ctor_desktop.language import tr
from ctor_desktop.sandbox import masks, mounts
from ctor_desktop.sandbox.proxy import PROXY_SETTINGS, PROXY_VARIABLES, MayReach, Proxy
from ctor_desktop.system.helpers import bare_python
from ctor_desktop.system.processes import Clock, Finished, Process, ProcessError, launch, run, why_not_started

ISOLATION = ("--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_WRITE_FILE, _REFER, _RESOLVE_UNIX = 1 << 1, 1 << 13, 1 << 16  # Landlock's rights


@functools.cache
def landlock_version() -> int:
    return max(0, int(ctypes.CDLL(None).syscall(444, None, ctypes.c_long(0), ctypes.c_long(1))))


def finish_table(table: mounts.Mounts) -> None:
    """Add what every command needs to start."""
    table.reveal(Path(sys.base_prefix).resolve())
    table.reveal(Path("/run/current-system"))  # NixOS keeps its programs there
    if landlock_version() < 9:
        for path in filter(table.shows, masks.machine_sockets()):
            if not table[table.above(path)].store:
                table[path] = mounts.Mount(("--ro-bind", "/dev/null"))
    table.clear_the_way()


async def run_confined(
    process: Process,
    table: mounts.Mounts,
    environment: dict[str, str],
    may_reach: MayReach | None,
    join: Sequence[str] = (),
) -> Finished:
    """`join` is the command that enters a network shared with other commands. With no `may_reach` there is no proxy."""
    clock = Clock(process.timeout)
    proxy = Proxy(may_reach, clock) if may_reach else None
    with _Channel(proxy) as channel:
        argv = [*join, "bwrap", *ISOLATION, "--unshare-pid", "--unshare-ipc", *([] if join else ["--unshare-net"])]
        argv += [*table.arguments(), "--chdir", str(process.cwd.resolve()), "--", *bare_python(), *_entry()]
        argv += [str(channel.theirs.fileno()), " ".join(PROXY_VARIABLES if proxy else ()), *_landlock(table), "--"]
        environment = {**environment, **PROXY_SETTINGS, "TMPDIR": "/tmp", **(process.env or {})}
        confined = dataclasses.replace(process, argv=[*argv, *process.argv])
        try:
            finished = await launch(confined, environment, clock, [channel.theirs.fileno()])
        finally:
            channel.stop()
            if proxy:
                await proxy.close()
    if not channel.messages and finished.status is not None:
        raise ProcessError(
            tr(
                "The sandbox did not start: {reason}",
                reason=(finished.output + finished.errors).decode(errors="replace").strip(),
            )
        )
    if len(channel.messages) > 1:
        raise ProcessError(why_not_started(process, int(channel.messages[1])))
    return dataclasses.replace(finished, note=proxy.note if proxy else "")


async def run_in_view(process: Process, table: mounts.Mounts) -> Finished:
    """Run a command that is not confined, but sees other mounts."""
    if not shutil.which(process.argv[0]):
        raise ProcessError(why_not_started(process, errno.ENOENT))
    argv = ["bwrap", *table.arguments(), "--chdir", str(process.cwd), "--", *process.argv]
    return await run(dataclasses.replace(process, argv=argv))


@functools.cache
def _entry() -> list[str]:
    """As bytecode, which saves each command the compiling, and needs no file that the sandbox might hide."""
    spec = importlib.util.find_spec("ctor_desktop.sandbox.entry")
    assert spec
    code = cast("InspectLoader", spec.loader).get_code(spec.name)
    return ["-c", "import marshal, sys; exec(marshal.loads(bytes.fromhex(sys.argv.pop(1))))", marshal.dumps(code).hex()]


def _landlock(table: mounts.Mounts) -> list[str]:
    """Sockets that the command makes itself are always open to it; those in its /tmp are its session's."""
    if landlock_version() < 2:  # the first version forbids moving a file to another folder
        return ["0"]
    writing = _WRITE_FILE | _REFER
    everything = writing | (_RESOLVE_UNIX if landlock_version() >= 9 else 0)
    grants = {place: everything if place == Path("/tmp") else writing for place in table if table[place].writable}
    return [str(everything), *(str(word) for grant in grants.items() for word in grant)]


class _Channel(contextlib.ExitStack):
    """What `entry` sends: that the sandbox is ready, with the proxy's socket, then why the command did not start.

    Bubblewrap's exit status cannot tell its own failure from the command's.
    """

    def __init__(self, proxy: Proxy | None) -> None:
        super().__init__()
        self.messages: list[bytes] = []
        self._proxy = proxy
        self._ours, self.theirs = map(self.enter_context, socket.socketpair(type=socket.SOCK_SEQPACKET))
        self._ours.setblocking(False)
        asyncio.get_running_loop().add_reader(self._ours, self._receive)

    def stop(self) -> None:
        asyncio.get_running_loop().remove_reader(self._ours)
        self._receive()

    def _receive(self) -> None:
        with contextlib.suppress(BlockingIOError):
            while True:
                message, descriptors, _, _ = socket.recv_fds(self._ours, 64, 1)
                self.messages.append(message)
                for descriptor in descriptors:
                    listener = self.enter_context(socket.socket(fileno=descriptor))
                    listener.set_inheritable(False)
                    if self._proxy:
                        self._proxy.serve(listener)
