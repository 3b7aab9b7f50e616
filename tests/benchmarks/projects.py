"""Searching and snapshots in a large repository."""

import asyncio
import subprocess
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from statistics import median

from ctor_desktop.checkout.snapshots import Snapshots
from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import Journal
from tests.benchmarks.app import own_cpu, peak_of, running, scratch
from tests.benchmarks.rows import Growth, Target, mib
from tests.support.model_server import Call
from tests.support.project import Project

FILES = 50_000
ROUNDS = 5
PATTERN = "^value = 4[0-9]{2}7$"  # in 100 files
FIRST = "The first snapshot"
LATER = "A later snapshot"


def projects():
    """Repositories of 5,000 and 50,000 files, 20 to a folder. grep is by the clock, in the app, from the model's reply
    to the call's result. A snapshot is CPU, git's included; outside a run, a turn that writes takes two. Medians of
    five, but for first snapshots and memory.
    """
    usual, large = (_measure(files) for files in (FILES // 10, FILES))
    yield Target.ratio("grep in 50,000 files", large["grep"], large["ripgrep"], "ripgrep alone", 1.3)
    for name in "grep", FIRST, LATER:
        yield Growth(f"{name} in 5,000 and 50,000 files", usual[name], large[name])
    yield Growth("A command in 5,000 and 50,000 files: peak memory", usual["peak"], large["peak"], mib)


class _Samples(defaultdict):
    @contextmanager
    def timed(self, name, clock=own_cpu):
        began = clock()
        yield
        self[name].append(clock() - began)


def _measure(files):
    samples = _Samples(list)
    with scratch() as base:
        project = large_project(base / "project", files)
        with running(project) as app:
            asyncio.run(_snapshots(project, samples))
            _search(app, samples)
            app.model.play(Call("shell", command="touch new"))
            app.do("turn", "Make a file.")
            samples["peak"].append(peak_of(app.process))
    return {name: median(each) for name, each in samples.items()}


def large_project(root, files):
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
    asked = [each.time for each in records if isinstance(each.event, e.AssistantMessage) and each.event.calls]
    answered = [each.time for each in records if isinstance(each.event, e.CallFinished)]
    samples["grep"] = [end - start for start, end in zip(asked, answered, strict=True)]


async def _snapshots(project, samples):
    snapshots = Snapshots(project.root)
    with samples.timed(FIRST):
        await snapshots.take()
    for turn in range(ROUNDS):
        project.write("part0/0/0.py", f"turn = {turn}\n")
        with samples.timed(LATER):
            await snapshots.take()
