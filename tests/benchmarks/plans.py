"""Times reading a plan, checkpoints and a commit: python -m tests.benchmarks.plans"""

import asyncio
import contextlib
import tempfile
import time
from pathlib import Path

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.workspace.checkpoints import Checkpoints
from tests.support.project import Project
from tests.support.task import Task

FILES = 10_000


@contextlib.contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    print(f"{name}: {(time.perf_counter() - start) * 1000:.0f} ms")


def read_plans():
    for count in (50, 1250, 5000):
        steps = (f"- [ ] Change **part** {n} of `f{n}.py`.\n  Verify: `pytest -k t{n}`\n" for n in range(count))
        text = "".join((f"\n## Task {n}\n\n" if n % 5 == 0 else "") + step for n, step in enumerate(steps))
        with timed(f"Read {count} steps"):
            read_plan(text, Path("plan.md"))


async def work_in(base):
    project = Project(base / "project")
    for number in range(FILES):
        project.write(f"part{number % 500}/{number}.py", f"value = {number}\n" * 300)
    project.git("config", "gc.auto", "0")
    project.commit()
    await asyncio.sleep(3)  # a file that has just been written is always read
    task = Task(project, base / "store")
    with timed(f"First checkpoint of {FILES} files"):
        await task.checkpoints.take()
    with timed("First after a restart"):
        await Checkpoints(project.root, base / "store").take()
    for name, paths in (("whole project", ()), ("one path", ("part1/1.py",))):
        project.write("part1/1.py", name)
        with timed(f"After an edit, {name}"):
            await task.checkpoints.take(paths)
    for number in range(10, 20):
        await task.writes(f"part{number}/{number}.py", "changed\n")
    with timed("Commit ten edits"):
        await task.commit()


if __name__ == "__main__":
    read_plans()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(work_in(Path(folder).resolve()))
