"""Starts one command in bubblewrap, and serves its network while it runs."""

import asyncio
import contextlib
import ctypes
import dataclasses
import errno
import functools
import importlib.util
import os
import shutil
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.sandbox import masks, mounts
from ctor_desktop.sandbox.opened_files import OpenedFiles
from ctor_desktop.sandbox.proxy import PROXY_SETTINGS, PROXY_VARIABLES, MayReach, Proxy, java_proxy_options
from ctor_desktop.sandbox.watch import Watch
from ctor_desktop.system.helpers import bare_python
from ctor_desktop.system.processes import (
    Clock,
    Finished,
    Process,
    ProcessError,
    launch,
    run,
    uninterrupted,
    why_not_started,
)

ENTRY = Path("/run/ctor-entry")  # where the entry program is mounted; Python tells bytecode from source by content
ISOLATION = ("--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_WRITE_FILE, _REFER, _RESOLVE_UNIX = 1 << 1, 1 << 13, 1 << 16  # Landlock's rights


@functools.cache
def landlock_version() -> int:
    """Return the version of the kernel's Landlock, or 0 if it has none."""
    return max(0, int(ctypes.CDLL(None).syscall(444, None, ctypes.c_long(0), ctypes.c_long(1))))


def installed(program: str) -> str:
    """Return the full path of a program that confines commands. A command's own PATH has folders that it can write."""
    return shutil.which(program) or f"/usr/bin/{program}"


def copy_entry_program(folder: Path) -> Path:
    """Copy `entry.py`, or its `.pyc` in the packaged app, into the sandbox's own folder, and return the copy.

    The installed file will not do: it may lie in the project, where a command could change it.
    """
    spec = importlib.util.find_spec("ctor_desktop.sandbox.entry")
    assert spec
    assert spec.origin
    return shutil.copyfile(spec.origin, folder / "entry")


def finish_table(table: mounts.Mounts, entry: Path) -> None:
    """Add the mounts that every command needs, `entry` among them, and cover the sockets that it must not reach."""
    table[ENTRY] = mounts.read_only(entry)
    table.reveal(Path(sys.base_prefix).resolve())
    table.reveal(Path("/run/current-system"))  # NixOS keeps its programs there
    # Where Landlock cannot forbid connecting to a socket file, each one is covered. In /tmp it never does.
    unguarded = Path("/" if landlock_version() < 9 else "/tmp")
    if any(place.is_relative_to(unguarded) and not mount.blank for place, mount in table.items()):
        for path in filter(table.shows, masks.machine_sockets()):
            if path.is_relative_to(unguarded) and not table[table.above(path)].store:
                table.setdefault(path, mounts.Mount(("--ro-bind", "/dev/null")))
    table.clear_the_way()


async def run_confined(
    process: Process,
    table: mounts.Mounts,
    environment: dict[str, str],
    may_reach: MayReach | None,
    join: Sequence[str] = (),
    watch: Watch | None = None,
) -> Finished:
    """Run a command in bubblewrap, by way of the entry program. Raises ProcessError if it did not start.

    With no `may_reach` the command has no proxy. `join` is the command line that enters the namespaces that a session's
    commands share; without it the command gets a network of its own.
    """
    clock, watch = Clock(process.timeout), watch or Watch()
    proxy = Proxy(may_reach, clock) if may_reach else None
    async with contextlib.AsyncExitStack() as stack:
        channel = stack.enter_context(_Channel(proxy, watch, clock))
        stack.push_async_callback(lambda: uninterrupted(watch.aclose()))
        opened = stack.enter_context(OpenedFiles(table.hidden_env_files))
        argv = [*join, installed("bwrap"), *ISOLATION, "--unshare-pid", "--unshare-ipc"]
        if not join:
            argv.append("--unshare-net")
        argv += [*table.arguments(), "--chdir", str(process.cwd.resolve()), "--"]
        proxy_variables = " ".join(PROXY_VARIABLES) if proxy else ""
        argv += [
            *bare_python(),
            str(ENTRY),
            str(channel.theirs.fileno()),
            proxy_variables,
            watch.entry_argument,
            *_landlock_arguments(table),
            "--",
        ]
        environment = {**environment, **PROXY_SETTINGS, "TMPDIR": "/tmp", **(process.env or {})}
        if proxy:
            environment |= java_proxy_options(environment, "{proxy_port}")  # which the entry program fills in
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
    env_files = tuple(f"env_file({path})" for path in opened.paths)
    finished = finished.with_notes(proxy.note if proxy else "", clock.note)
    return watch.report(dataclasses.replace(finished, withheld=env_files))


async def run_in_view(process: Process, table: mounts.Mounts) -> Finished:
    """Run a command that is not confined, but sees the given mounts."""
    if not shutil.which(process.argv[0]):
        raise ProcessError(why_not_started(process, errno.ENOENT))
    argv = [installed("bwrap"), *table.arguments(), "--chdir", str(process.cwd), "--", *process.argv]
    return await run(dataclasses.replace(process, argv=argv))


def _landlock_arguments(table: mounts.Mounts) -> list[str]:
    """Return the entry program's arguments for Landlock: the rights to withhold, then where each is granted.

    A command may connect to the sockets that it makes itself, to granted ones, and to those in its session's /tmp.
    """
    if landlock_version() < 2:  # the first version forbids moving a file to another folder
        return ["0"]
    writing = _WRITE_FILE | _REFER
    everything = writing | (_RESOLVE_UNIX if landlock_version() >= 9 else 0)
    arguments = [str(everything)]
    for place, mount in table.items():
        if mount.writable:
            arguments += [str(place), str(everything if place == Path("/tmp") else writing)]
        elif mount.connectable and everything & _RESOLVE_UNIX:
            arguments += [str(place), str(_RESOLVE_UNIX)]
    return arguments


class _Channel(contextlib.ExitStack):
    """Receives the entry program's messages, since bubblewrap's exit status cannot tell its failure from a command's.

    The first message says that the sandbox is ready, and carries the socket for the proxy and the descriptors for
    the `Watch`. A second one comes only if the command could not start, and holds the error's number.
    """

    def __init__(self, proxy: Proxy | None, watch: Watch, clock: Clock) -> None:
        super().__init__()
        self.messages: list[bytes] = []
        self._proxy, self._watch, self._clock = proxy, watch, clock
        self._ours, self.theirs = map(self.enter_context, socket.socketpair(type=socket.SOCK_SEQPACKET))
        self._ours.setblocking(False)
        asyncio.get_running_loop().add_reader(self._ours, self._receive)

    def stop(self) -> None:
        asyncio.get_running_loop().remove_reader(self._ours)
        self._receive()

    def _receive(self) -> None:
        with contextlib.suppress(BlockingIOError):
            while True:
                message, descriptors, _, _ = socket.recv_fds(self._ours, 64, 3)
                self.messages.append(message)
                if descriptors:
                    self._serve(descriptors)

    def _serve(self, descriptors: list[int]) -> None:
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        listener = self.enter_context(socket.socket(fileno=descriptors[0]))
        if self._proxy:
            self._proxy.serve(listener)
        if self._watch.entry_argument:
            self._watch.start(descriptors[1:], self._clock, self._ours.send)
