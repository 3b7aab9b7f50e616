"""Joins a confined command to the person's localhost, in both directions, as far as the person allows."""

import contextlib
import dataclasses
import os
from ipaddress import ip_address
from pathlib import Path

from ctor_desktop.sandbox.grants import Grants, MayConnect
from ctor_desktop.sandbox.held_calls import Connects, Listens
from ctor_desktop.sandbox.listeners import Address, listeners
from ctor_desktop.sandbox.loopback import Loopback, Loopbacks
from ctor_desktop.sandbox.publishing import Publisher
from ctor_desktop.system.processes import Clock, Finished, Process

# The C library and the desktop's libraries try these on their own, and do without.
_SYSTEM_SOCKETS = {"nscd", "systemd", "dbus", "bus", "sss", "avahi-daemon", "samba", "nslcd", ".X11-unix"}
_UNWATCHED = "On this system, commands reach only those servers on the person's localhost that a port(N) rule names."


class Localhost(contextlib.AsyncExitStack):
    """Serves one command while it runs.

    A connection to a port where only the person has a server is held, and gets a bridge if `may_connect` agrees.
    Otherwise it goes on into the sandbox's own network, where it is refused.
    """

    # `start` sets these.
    _loopback: Loopback
    _clock: Clock

    def __init__(self, process: Process, loopbacks: Loopbacks, grants: Grants, may_connect: MayConnect) -> None:
        super().__init__()
        self.on_serving = process.on_serving
        self._loopbacks = loopbacks
        self._grants = grants
        self._may_connect = may_connect
        self._publisher: Publisher | None = None
        self._allowed: dict[str, bool] = {}  # by the rule for each thing outside that the command has tried
        self._notes: set[str] = set()

    def start(self, network: int, clock: Clock, watched: bool) -> None:
        """Take over the command's network namespace. `watched` says whether its calls will be reported."""
        self._loopback, self._clock = self._loopbacks.enter(network, self), clock
        if watched and self.on_serving:
            self._publisher = Publisher(self._loopback, self.on_serving)
            self.push_async_callback(self._publisher.close)

    def report(self, finished: Finished) -> Finished:
        """Add to the command's result what it reached, and what it tried to reach in vain."""
        notes = sorted(self._notes) if finished.status != 0 else []
        return dataclasses.replace(
            finished.with_notes(*notes),
            reached=tuple(rule for rule, allowed in self._allowed.items() if allowed),
            withheld=(*(rule for rule, allowed in self._allowed.items() if not allowed), *finished.withheld),
        )

    async def bridge_granted_ports(self) -> None:
        """Open what the rules name, for a system that does not report connections."""
        self._notes.add(_UNWATCHED)
        for port in self._grants.ports:
            for host in ("127.0.0.1", "::1"):
                await self.prepare(Connects(Address(ip_address(host), port)))

    async def prepare(self, call: Connects | Listens) -> None:
        match call:
            case Listens(inode) if self._publisher:
                self._publisher.add(inode)
            case Connects(Path() as path):
                self._note_socket(Path(os.path.realpath(path)))
            case Connects(Address() as address):
                try:
                    await self._bridge_if_allowed(address)
                except OSError as error:
                    self._notes.add(f"The sandbox could not pass port {address.port} on: {error}.")

    def _note_socket(self, path: Path) -> None:
        granted = path in self._grants.sockets
        if granted or (_SYSTEM_SOCKETS.isdisjoint(path.parts) and os.access(path, os.W_OK) and path.is_socket()):
            self._allowed[f"socket({path})"] = granted

    async def _bridge_if_allowed(self, address: Address) -> None:
        loopback, rule = self._loopback, f"port({address.port})"
        if await self._is_the_persons(address):
            self._allowed.setdefault(rule, False)  # the command may end before the person answers
            with self._clock.stopped():
                self._allowed[rule] = await self._may_connect(address.port)
            if self._allowed[rule]:
                return await loopback.open_bridge(address)
        return loopback.close_bridge(address)

    async def _is_the_persons(self, address: Address) -> bool:
        """Whether the person has a server at this address, and no command has one on the same port."""
        if address.port in self._loopback.published or not any(each.serves(address) for each in listeners()):
            return False
        return all(each.port != address.port for each in await self._loopback.listeners())
