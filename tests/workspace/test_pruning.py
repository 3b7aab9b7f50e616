import asyncio
import os
import random
import time

import pytest

from ctor_desktop.workspace import checkpoints as checkpoints_module
from ctor_desktop.workspace import pruning
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.diffs import diffs
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.restore import reverse
from tests.support.project import Project
from tests.support.task import Task

pytestmark = pytest.mark.anyio
DAY = 24 * 3600


@pytest.fixture
def store(base, monkeypatch):
    monkeypatch.setattr(checkpoints_module, "_SETTLED_NS", 0)  # so that files are known, and not read again
    monkeypatch.setattr(checkpoints_module, "_WORTH_SAVING", 1)
    return base / "store"


def let_pass(store, days):
    for path in [*store.glob("*/taken/*"), *store.glob("*/HEAD"), *store.glob("last-pruned")]:
        os.utime(path, (time.time(), path.stat().st_mtime - days * DAY))


async def contents(checkpoints, tree):
    """Fails if any object is missing."""
    files = await checkpoints.objects.git.entries(tree)
    return {path: checkpoints.objects.read(entry.id) for path, entry in files.items()}


async def test_old_work_goes_and_says_so_while_newer_work_stays(project, store):
    task = Task(project, store)
    await task.writes("greet.py", "old")
    let_pass(store, 20)
    await task.writes("README.md", "new")
    let_pass(store, 20)
    pruning.prune(store)
    old, new = task.work
    for checkpoints in (task.checkpoints, Checkpoints(project.root, store)):
        for attempt in (diffs(checkpoints, [old]), reverse(checkpoints, [old], pytest.fail)):
            with pytest.raises(GitError, match="pruned as too old"):
                await attempt
    await reverse(task.checkpoints, [new], lambda began: None)
    assert (project.read("greet.py"), project.read("README.md")) == ("old", "# greet\n\nSays hello.\n")


async def test_past_the_size_limit_the_oldest_go_whatever_their_project(project, base, store, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_BYTES", 250_000)
    projects, taken = [project, Project(base / "other")], []
    for number in range(4):
        projects[number % 2].write("data", random.Random(number).randbytes(100_000))
        checkpoints = Checkpoints(projects[number % 2].root, store)
        taken.append((checkpoints, await checkpoints.take()))
        let_pass(store, 1)
    pruning.prune(store)
    assert [checkpoints.objects.path(tree).exists() for checkpoints, tree in taken] == [False, False, True, True]
    assert sum(path.stat().st_size for path in store.glob("*/objects/*/*")) < 250_000
    assert [len((await contents(*checkpoint))["data"]) for checkpoint in taken[2:]] == [100_000] * 2


async def test_the_last_hours_checkpoints_stay_at_any_size(project, store, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_BYTES", 0)
    checkpoints = Checkpoints(project.root, store)
    tree = await checkpoints.take()
    pruning.prune(store)
    assert set(await contents(checkpoints, tree)) == {"README.md", "greet.py"}


@pytest.mark.parametrize("whole_store", [True, False])
async def test_a_later_checkpoint_never_refers_to_a_pruned_object(project, store, whole_store):
    running = Checkpoints(project.root, store)
    expected = await contents(running, await running.take())
    let_pass(store, 40)
    if not whole_store:
        running.objects.add_checkpoint(None, {})
    pruning.prune(store)
    assert running.objects.folder.exists() != whole_store
    assert (await contents(running, await running.take(("greet.py",))))["greet.py"] == expected["greet.py"]
    assert await contents(running, await running.take()) == expected
    let_pass(store, 40)
    running.objects.add_checkpoint(None, {})
    pruning.prune(store)
    restarted = Checkpoints(project.root, store)
    assert await contents(restarted, await restarted.take()) == expected


async def test_pruning_beside_a_session_that_takes_checkpoints(project, store):
    checkpoints = Checkpoints(project.root, store)
    for number in range(20):
        let_pass(store, 40)
        project.write("a/b", str(number % 2))
        tree, _ = await asyncio.gather(checkpoints.take(), asyncio.to_thread(late_prune, store, number))
        assert set(await contents(checkpoints, tree)) == {"README.md", "greet.py", "a/b"}


def late_prune(store, milliseconds):
    time.sleep(milliseconds / 1000)  # to meet each phase of a checkpoint
    pruning.prune(store)


def test_without_a_store_there_is_nothing_to_do(store):
    pruning.prune(store)
    assert not store.exists()
