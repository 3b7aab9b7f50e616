"""CPU time, git's included, of reading a plan, checkpoints, a commit and an undo: python -m tests.benchmarks.plans"""

import asyncio
import contextlib
import resource
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.plan_file.lint import findings
from ctor_desktop.planning.library import list_plans
from ctor_desktop.protocol.events import Worked
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.restore import reverse
from tests.support.project import Project
from tests.support.task import Task

FILES = 50_000
ROUNDS = 5
times = defaultdict(list)


def cpu():
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


@contextlib.contextmanager
def timed(name):
    start = cpu()
    yield
    times[name].append(cpu() - start)


def read_plans():
    for count in (50, 1250, 5000):
        steps = (f"- [ ] Change **part** {n} of `f{n}.py`.\n  Verify: `pytest -k t{n}`\n" for n in range(count))
        text = "".join((f"\n## Task {n}\n\n" if n % 5 == 0 else "") + step for n, step in enumerate(steps))
        with timed(f"Read {count} steps"):
            plan = read_plan(text, Path("plan.md"))
        with timed(f"Check {count} steps"):
            findings(plan, lambda _: True)


def list_many(project):
    (project / "plan").mkdir()
    for number in range(500):
        steps = (f"- [ ] Change part {n} of `f{number}.py`.\n  Verify: `pytest -k t{n}`\n" for n in range(20))
        (project / "plan" / f"{number}.md").write_text("".join(steps))
    for name in ("List 500 plans", "List them again"):
        with timed(name):
            list_plans(project, project / "plan")


def large_project(root):
    project = Project(root)
    for number in range(FILES):
        project.write(f"part{number % 50}/{number % 2500}/{number}.py", f"value = {number}\n" * 100)
    project.git("config", "gc.auto", "0")
    project.commit()
    return project


async def one_task(task, turn):
    project, checkpoints = task.project, task.checkpoints
    names = tuple(f"part{number}/{number}/{number}.py" for number in range(3))
    with timed("git status"):
        project.git("status", "--short")
    with timed("A checkpoint of one file"):
        await checkpoints.take(names[:1])
    before = await checkpoints.take()
    for name in names:
        project.write(name, f"turn = {turn}\n")
    with timed("A task's checkpoint and commit"):
        with timed("A checkpoint of the project"):
            after = await checkpoints.take()
        task.work = work = [Worked(before, after, await checkpoints.changed(before, after))]
        with timed("A commit of three files"):
            await task.commit()
    with timed("Undoing them"):
        undone = await reverse(checkpoints, work, lambda began: None)
    await reverse(checkpoints, [undone], lambda began: None)


async def work_in(base):
    task = Task(large_project(base / "project"), base / "store")
    await asyncio.sleep(3)  # a file that has just been written is always read
    task.project.git("update-index", "--refresh")
    with timed(f"The first checkpoint of {FILES} files"):
        await task.checkpoints.take()
    with timed("The first after a restart"):
        await Checkpoints(task.root, base / "store").take()
    for turn in range(ROUNDS):
        await one_task(task, turn)


def report():
    for name, seconds in times.items():
        ratio = statistics.median(seconds) / statistics.median(times["git status"])
        print(f"{name}: {statistics.median(seconds) * 1000:.0f} ms, {ratio:.1f} x git status")


if __name__ == "__main__":
    read_plans()
    with tempfile.TemporaryDirectory() as folder:
        list_many(Path(folder))
        asyncio.run(work_in(Path(folder).resolve()))
    report()
