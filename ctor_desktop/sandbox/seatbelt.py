"""The macOS back end: a read-only sandbox, as the system has no copy-on-write layer to plan on."""

import asyncio
import dataclasses
import json
import re
import socket
from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox.access import Access, Places, confined_environment, no_sandbox, run_canary
from ctor_desktop.sandbox.caches import locate_caches, stand_ins
from ctor_desktop.sandbox.folders import PrivateFolder
from ctor_desktop.sandbox.proxy import PROXY_SETTINGS, PROXY_VARIABLES, MayReach, Proxy, java_proxy_options
from ctor_desktop.sandbox.secrets import TEMPLATE_WORDS
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.folders import made, remove
from ctor_desktop.system.processes import Clock, Finished, Process, ProcessError, launch, run

PROGRAM = "/usr/bin/sandbox-exec"
NETSTAT = "/usr/sbin/netstat"
_LESSER = mark(
    "On macOS the sandbox is read-only: builds that write the project fail while planning, and auto mode is off."
)
_ALWAYS = """(version 1)
(deny default)
(allow process-exec process-fork sysctl-read file-read* ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.trustd.agent"))
(allow mach-lookup (global-name "com.apple.bsd.dirhelper"))
(allow file-write-data (literal "/dev/null") (subpath "/dev/fd"))"""
_LOCALHOST = """(allow network-bind network-inbound (local tcp "localhost:*"))
(allow network-outbound (remote tcp "localhost:*"))"""
_LISTENING = re.compile(r"^tcp\S*\s+\d+\s+\d+\s+\S*\.(\d+)\s.*\bLISTEN\b", re.MULTILINE)


def profile_text(
    project: Path,
    hidden: Sequence[Path],
    access: Access,
    scratch: Path,
    proxy_port: int,
    taken_ports: Sequence[int] | None = None,
) -> str:
    """Return the Seatbelt profile for one command. In a profile the last rule that matches decides.

    The command may use localhost but for the `taken_ports` of the person's servers. If those are unknown, it may not.
    """

    def rules(rule: str, paths: Sequence[Path]) -> list[str]:
        return [f"({rule} (subpath {json.dumps(str(path), ensure_ascii=False)}))" for path in paths]

    inside = [folder for folder in access.writable if folder != project and folder.is_relative_to(project)]
    lines = [
        _ALWAYS,
        *rules("allow file-write*", access.writable),
        *rules("deny file-write*", [project]),
        *rules("allow file-write*", inside),
        r'(deny file-read-data (require-all (vnode-type REGULAR-FILE) (regex #"/\.env(\.[^/]*)?$")))',
        rf'(allow file-read-data (regex #"/\.env(\.[^/]*)?\.({"|".join(TEMPLATE_WORDS)})(\.[^/]*)?$"))',
        *rules("deny file-read-data file-write*", hidden),
        *rules("allow file-read-data", [*access.readable, *sorted(access.grants.env_files)]),
        *rules("allow file-read-data file-write*", [scratch]),
        *([] if taken_ports is None else [_LOCALHOST]),
        *(f'(deny network-outbound (remote tcp "localhost:{port}"))' for port in taken_ports or ()),
        *(f'(allow network-outbound (remote ip "localhost:{port}"))' for port in (proxy_port, *access.grants.ports)),
        *rules("allow network-outbound", sorted(access.grants.sockets)),
    ]
    return "\n".join(lines)


def temporary_folders(folder: Path) -> dict[str, str]:
    """Return the variables that keep temporary files in a folder.

    Apple's git and compilers ignore TMPDIR for their cache of tools, which decides what the person's own git runs.
    """
    return {"TMPDIR": str(folder), "TMPPREFIX": str(folder / "zsh"), "xcrun_db": str(folder / "xcrun_db")}


async def listening_ports() -> list[int]:
    """Return the ports that servers on this machine listen on, or none if the system does not tell."""
    try:
        finished = await run(Process([NETSTAT, "-an", "-p", "tcp"], Path("/"), timeout=10))
    except ProcessError:
        return []
    return sorted(set(map(int, _LISTENING.findall(finished.text))))


class Seatbelt:
    """Runs a session's commands under `sandbox-exec`, with a profile that is written for each one."""

    def __init__(self, places: Places, may_reach: MayReach) -> None:
        self._places = places
        self._may_reach = may_reach
        self._private: PrivateFolder | None = None

    async def probe(self) -> SandboxStatus:
        self._private = PrivateFolder(self._places.folder)
        await asyncio.to_thread(self._private.remove_leftovers, self._places.app_folders)
        try:
            await run_canary(
                self._places.project,
                self._private.path,
                lambda canary: self.run(canary, SandboxProfile.READ_ONLY, Access()),
            )
        except ProcessError as error:
            return no_sandbox(tr("macOS's sandbox-exec does not work here. {error}", error=error))
        return SandboxStatus(tr("seatbelt (read-only)"), holds=True, problem=tr(_LESSER))

    async def run(self, process: Process, profile: SandboxProfile, access: Access) -> Finished:
        assert self._private
        scratch = self._private.path / "scratch"
        caches = stand_ins(self._places.home, scratch / "caches")
        used = locate_caches(self._places.home, self._places.project)
        environment = confined_environment(access.grants.variables)
        environment |= {cache.variable: str(caches / cache.variable) for cache in used}
        environment |= {**PROXY_SETTINGS, **temporary_folders(made(scratch / "tmp")), "GIT_OPTIONAL_LOCKS": "0"}
        clock = Clock(process.timeout)
        proxy = Proxy(self._may_reach, clock)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port, taken = listener.getsockname()[1], await listening_ports()
            # A list that lacks the proxy's own port was misread.
            others = [each for each in taken if each != port] if port in taken else None
            proxy.serve(listener)
            environment |= dict.fromkeys(PROXY_VARIABLES, f"http://127.0.0.1:{port}")
            environment |= java_proxy_options(environment, str(port))
            rules = profile_text(self._places.project, self._places.hidden(), access, scratch, port, others)
            confined = dataclasses.replace(process, argv=[PROGRAM, "-p", rules, "--", *process.argv])
            try:
                finished = await launch(confined, {**environment, **(process.env or {})}, clock)
            finally:
                await proxy.close()
        return finished.with_notes(proxy.note, clock.note)

    async def disarm(self, substitute: Substitute, modules: Sequence[Path]) -> None:
        """There is nothing to do, since no command in this sandbox can write a copy."""

    def private_packages(self) -> dict[str, str]:
        """There are none to name, since only planning's commands run here, and they install nothing that lasts."""
        return {}

    def in_scratch(self, path: Path) -> bool:
        return False  # commands cannot write the project here

    async def drop_scratch(self) -> None:
        if self._private:
            await asyncio.to_thread(remove, self._private.path / "scratch")

    async def close(self) -> None:
        if self._private:
            await asyncio.to_thread(self._private.remove)
            self._private = None
