"""The CPU time that each confinement adds to a command."""

import asyncio
import time
from statistics import median

from ctor_desktop.modes import SandboxProfile
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.processes import Process, shell_argv
from tests.benchmarks.app import adopting_orphans, reaped_cpu, scratch
from tests.benchmarks.rows import Figure, Target, ms
from tests.support.project import Project

RUNS = 25
LIMIT = 0.02


def commands():
    """The CPU of `bash -c true` in a small project, over all processes, through the core's sandbox. Medians of 25,
    taken in turn. The target's row is the costliest profile.
    """
    with scratch() as folder, adopting_orphans():
        costs = asyncio.run(_costs(folder))
    plain = costs.pop(SandboxProfile.NONE)
    extra = max(costs.values()) - plain
    yield Target("A sandboxed command", f"{ms(extra)} over {ms(plain)}", "20 ms over a plain one", extra <= LIMIT)
    yield Figure("A command in each sandbox", ", ".join(f"{name} {ms(cost)}" for name, cost in costs.items()))


async def _costs(folder):
    project = Project(folder / "project").root
    sandbox = Sandbox(project, folder / "scratch" / "session", [], _refuse)
    await sandbox.probe()
    rounds = [{each: await _cost(sandbox, project, each) for each in SandboxProfile} for _ in range(RUNS)]
    await sandbox.close()
    return {each: median(costs[each] for costs in rounds) for each in SandboxProfile}


async def _cost(sandbox, project, profile):
    before = reaped_cpu()
    assert (await sandbox.run(Process(shell_argv("true"), project), profile)).status == 0
    time.sleep(0.1)
    return reaped_cpu() - before


async def _refuse(host, private):
    return False
