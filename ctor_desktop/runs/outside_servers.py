"""Finds the grants that lead to a program which sees the person's folder, and so not a run's own checkout."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ctor_desktop.git.command import working_tree
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.places import path_named
from ctor_desktop.protocol.grants import split_grant
from ctor_desktop.system.processes import in_thread

_DOCKER_PORTS = ("2375", "2376")
_DOCKER_NAMES = ("docker", "podman", "containerd")
# These run none of the project's code, whichever folder they were started in.
_DATABASES = ("postgres", "mysql", "mariadb", "redis", "valkey", "mongo", "memcached", "ssh")


async def why_it_sees_the_folder(grants: Iterable[str], context: PolicyContext) -> str:
    """Say which of these grants leads to Docker or to a server that runs from the project. Empty if none does."""
    servers: dict[str, str] = {}  # each port, or real path of a socket, with its rule
    for rule in grants:
        kind, subject = split_grant(rule)
        if kind == "port":
            servers[subject] = rule
        elif kind == "socket":
            servers[os.path.realpath(path_named(subject, context))] = rule
    for address, rule in servers.items():
        if address in _DOCKER_PORTS or any(name in Path(address).name for name in _DOCKER_NAMES):
            return tr("{rule} leads to Docker, which sees your folder and not the run's own checkout.", rule=rule)
    if not servers:
        return ""
    tree = await working_tree(context.project)
    for address, name in await in_thread(lambda: list(_servers_started_in(tree))):
        if address in servers:
            return tr(
                "{rule} leads to {name}, which runs from your folder and not from the run's own checkout.",
                rule=servers[address],
                name=name,
            )
    return ""


def _servers_started_in(tree: Path) -> Iterator[tuple[str, str]]:
    """Yield each port or socket that a process working in this folder listens on, with the process's name."""
    import psutil

    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if process.pid == os.getpid() or not Path(process.cwd()).is_relative_to(tree):
                continue
            if (name := process.name()).startswith(_DATABASES):
                continue
            for each in process.net_connections("all"):
                if isinstance(each.laddr, str):
                    yield os.path.realpath(each.laddr), name
                elif each.laddr and each.status == psutil.CONN_LISTEN:
                    yield str(each.laddr.port), name
