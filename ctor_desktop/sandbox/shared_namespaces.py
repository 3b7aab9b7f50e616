"""What a session's commands share when they may write the project: one loopback, and one layer on each cache.

Bubblewrap makes the namespaces once, the app keeps them open, and each command starts inside them. No process has to
stay behind, and they go with the app.
"""

import dataclasses
import os
import socket
from pathlib import Path

from ctor_desktop.sandbox.launcher import ISOLATION, installed
from ctor_desktop.sandbox.layers import Overlay
from ctor_desktop.system.folders import made
from ctor_desktop.system.helpers import bare_python
from ctor_desktop.system.processes import Clock, Process, ProcessError, launch

_KINDS = {"user": "user", "net": "net", "mnt": "mount"}  # the kernel's names, and nsenter's
_HAND_OVER = """
import os, socket, sys
namespaces = [os.open("/proc/self/ns/" + kind, os.O_RDONLY) for kind in sys.argv[2:]]
socket.send_fds(socket.socket(fileno=int(sys.argv[1])), [b"."], namespaces)
"""


@dataclasses.dataclass(frozen=True)
class SharedNamespaces:
    """The open descriptors of the namespaces, and the caches that are layered in them."""

    namespaces: list[int]
    caches: dict[Path, Path]  # a real cache, and where its layer is mounted

    @property
    def join(self) -> list[str]:
        """The start of a command line that runs the rest inside these namespaces."""
        files = (f"/proc/{os.getpid()}/fd/{descriptor}" for descriptor in self.namespaces)
        options = (f"--{kind}={file}" for kind, file in zip(_KINDS.values(), files, strict=True))
        return [installed("nsenter"), "--preserve-credentials", *options, "--"]

    def written_to(self, cache: Path) -> list[Path]:
        """The folder that holds what commands wrote to a cache, if that has a layer."""
        return [self.caches[cache].with_name("upper")] if cache in self.caches else []

    def close(self) -> None:
        for descriptor in self.namespaces:
            os.close(descriptor)


async def open_namespaces(folder: Path, caches: list[Path]) -> SharedNamespaces:
    """Make the namespaces, with a layer in `folder` on each cache. Raises ProcessError if bubblewrap refuses."""
    argv = ["bwrap", *ISOLATION, "--unshare-net", "--dev-bind", "/", "/"]
    layered = {}
    for number, real in enumerate(caches):
        layered[real] = made(folder / str(number) / "merged")
        argv += map(str, (*Overlay(real, folder / str(number)).mount.options, layered[real]))
    ours, theirs = socket.socketpair()
    with ours, theirs:
        argv += ["--", *bare_python(), "-c", _HAND_OVER, str(theirs.fileno()), *_KINDS]
        finished = await launch(
            Process(argv, Path("/")), {"PATH": os.environ.get("PATH", os.defpath)}, Clock(30), [theirs.fileno()]
        )
        if finished.status != 0:
            raise ProcessError(finished.text.strip())
        ours.setblocking(False)
        namespaces = socket.recv_fds(ours, 1, len(_KINDS))[1]
    for descriptor in namespaces:
        os.set_inheritable(descriptor, False)
    return SharedNamespaces(namespaces, layered)
