"""The CPU time that each confinement adds to a command: python -m tests.benchmarks.sandbox [PROJECT]"""

import asyncio
import contextlib
import ctypes
import os
import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from ctor_desktop.modes import Confinement
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.workspace.processes import Process, shell_argv
from tests.support.project import Project

RUNS = 40
PR_SET_CHILD_SUBREAPER = 36


def cpu_seconds():
    """Of this process and all its descendants, including the sandbox's init, which bubblewrap does not wait for."""
    time.sleep(0.1)
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


async def cost(sandbox, project, confinement):
    before = cpu_seconds()
    await sandbox.run(Process(shell_argv("true"), project), confinement)
    return (cpu_seconds() - before) * 1000


async def refuse(host, private):
    return False


async def main(folder):
    project = Path(sys.argv[1]) if sys.argv[1:] else Project(folder / "project").root
    sandbox = Sandbox(project, folder / "scratch" / "session", [], refuse)
    print((await sandbox.probe()).name)
    for confinement in Confinement:
        first, *rest = [await cost(sandbox, project, confinement) for _ in range(RUNS)]
        print(f"{confinement:10} first {first:6.1f} ms, then a median of {statistics.median(rest):6.1f} ms")
    await sandbox.close()


if __name__ == "__main__":
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        asyncio.run(main(Path(name)))
