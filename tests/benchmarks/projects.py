"""Searching, checkpoints and commits in a large repository."""

import asyncio
import subprocess
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from statistics import median

from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import Journal
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.restore import reverse
from tests.benchmarks.app import own_cpu, peak_of, running, scratch
from tests.benchmarks.rows import Figure, Growth, Target, mib, ms
from tests.support.model_server import Call
from tests.support.project import Project
from tests.support.task import Task

FILES = 50_000
ROUNDS = 5
PATTERN = "^value = 4[0-9]{2}7$"  # in 100 files
FIRST = "The first checkpoint"
TASK = "A task's checkpoint and commit"
RESTART = "The first checkpoint after a restart"
EDIT = "A checkpoint on each side of an edit"
COMMAND = "A checkpoint on each side of a command"
UNDO = "Undoing three files, without the revert commit"


def projects():
    """Repositories of 5,000 and 50,000 files, 20 to a folder. grep is by the clock, in the app, from the model's reply
    to the call's result. The rest is CPU, git's included, of the code that the core calls around a task that changes
    three files. Medians of five, but for first checkpoints and memory.
    """
    usual, large = (_measure(files) for files in (FILES // 10, FILES))
    yield Target.ratio("grep in 50,000 files", large["grep"], large["ripgrep"], "ripgrep alone", 1.3)
    yield Target.ratio(f"{TASK} there, after the first", large[TASK], large["status"], "`git status`", 3)
    for name in "grep", FIRST, TASK:
        yield Growth(f"{name} in 5,000 and 50,000 files", usual[name], large[name])
    yield Growth("A command in 5,000 and 50,000 files: peak memory", usual["peak"], large["peak"], mib)
    for name in RESTART, EDIT, COMMAND, UNDO:
        yield Figure(f"{name}, in 50,000 files", ms(large[name]))


class _Samples(defaultdict):
    @contextmanager
    def timed(self, name, clock=own_cpu):
        began = clock()
        yield
        self[name].append(clock() - began)


def _measure(files):
    samples = _Samples(list)
    with scratch() as base:
        project = _project(base / "project", files)
        with running(project) as app:
            asyncio.run(_work(Task(project, store := app.data / "checkpoints"), store, samples))
            _search(app, samples)
            app.model.play(Call("shell", command="touch new"))
            app.do("turn", "Make a file.")
            samples["peak"].append(peak_of(app.process))
    return {name: median(each) for name, each in samples.items()}


def _project(root, files):
    project = Project(root)
    for number in range(files):
        text = f"value = {number}\n" + f"other = {number}\n" * 99
        project.write(f"part{number % 50}/{number % (files // 20)}/{number}.py", text)
    project.git("config", "gc.auto", "0")
    project.commit()
    time.sleep(3)  # a file that has just been written is always read
    project.git("update-index", "--refresh")
    return project


def _search(app, samples):
    for _ in range(ROUNDS):
        with samples.timed("ripgrep", time.monotonic):
            subprocess.run(["rg", "-n", PATTERN, "."], cwd=app.project.root, check=True, capture_output=True)
        app.model.play(call := Call("grep", pattern=PATTERN))
        app.do("turn", "Search.")
        assert call.result.count("value = ") == 100
    with closing(Journal(app.data)) as journal:
        records = journal.records(journal.sessions()[0].id)
    asked = [each.time for each in records if isinstance(each.event, e.Replied) and each.event.calls]
    answered = [each.time for each in records if isinstance(each.event, e.CallFinished)]
    samples["grep"] = [end - start for start, end in zip(asked, answered, strict=True)]


async def _work(task, store, samples):
    with samples.timed(FIRST):
        await task.checkpoints.take()
    with samples.timed(RESTART):
        await Checkpoints(task.root, store).take()
    for turn in range(ROUNDS):
        await _one_task(task, turn, samples.timed)


async def _one_task(task, turn, timed):
    project, checkpoints = task.project, task.checkpoints
    names = tuple(f"part{number}/{number}/{number}.py" for number in range(3))
    with timed("status"):
        project.git("status", "--short")
    with timed(EDIT):
        await checkpoints.take(names[:1])
    before = await checkpoints.take()
    for name in names:
        project.write(name, f"turn = {turn}\n")
    with timed(TASK):
        with timed(COMMAND):
            after = await checkpoints.take()
        task.work = work = [e.Worked(before, after, await checkpoints.changed(before, after))]
        await task.commit()
    with timed(UNDO):
        undone = await reverse(checkpoints, work, lambda began: None)
    await reverse(checkpoints, [undone], lambda began: None)
