import asyncio
import os
import random
import time

import pytest

from ctor_desktop.checkout import pruning
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.snapshots import SnapshotGone, Snapshots
from ctor_desktop.git.trees import entries_in
from ctor_desktop.system.paths import checkouts_folder, data_folder
from tests.support.project import Project

pytestmark = pytest.mark.anyio
DAY = 24 * 3600


def let_pass(days):
    for pattern in ("checkpoints/*/taken/*", "checkouts/*/state.json", "last-pruned"):
        for path in data_folder().glob(pattern):
            os.utime(path, (time.time(), path.stat().st_mtime - days * DAY))


async def contents(snapshots, tree):
    """Fails if any object is missing."""
    files = await entries_in(snapshots.store.git, tree)
    versions = await snapshots.read(files.values())
    return {path: versions[entry].data for path, entry in files.items()}


async def test_old_work_goes_and_says_so_while_newer_work_stays(project, task):
    await task.writes("greet.py", "old")
    let_pass(20)
    await task.writes("README.md", "new")
    let_pass(20)
    await pruning.prune()
    old, new = task.work
    with pytest.raises(SnapshotGone, match="pruned as too old"):
        await task.undo(old)
    await task.undo(new)
    assert (project.read("greet.py"), project.read("README.md")) == ("old", "# greet\n\nSays hello.\n")


async def test_past_the_size_limit_the_oldest_go_whatever_their_project(project, base, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_BYTES", 280_000)
    projects, taken = [project, Project(base / "other")], []
    for number in range(4):
        projects[number % 2].write("data", random.Random(number).randbytes(100_000))
        snapshots = Snapshots(projects[number % 2].root)
        taken.append((snapshots, await snapshots.take()))
        let_pass((10, 10, 1, 1)[number])
    await pruning.prune()
    kept = [(snapshots.store.folder / "objects" / tree[:2] / tree[2:]).exists() for snapshots, tree in taken]
    assert kept == [False, False, True, True]
    assert [len((await contents(*each))["data"]) for each in taken[2:]] == [100_000] * 2


async def test_the_last_hours_snapshots_stay_at_any_size(project, monkeypatch):
    monkeypatch.setattr(pruning, "MAX_BYTES", 0)
    snapshots = Snapshots(project.root)
    tree = await snapshots.take()
    await pruning.prune()
    assert set(await contents(snapshots, tree)) == {"README.md", "greet.py"}


@pytest.mark.parametrize("whole_store", [True, False])
async def test_a_later_snapshot_never_refers_to_a_pruned_object(project, whole_store):
    for name in ("README.md", "greet.py"):
        os.utime(project.root / name, (1e9, 1e9))  # so that git trusts what it knows of them
    snapshots = Snapshots(project.root)
    expected = await contents(snapshots, await snapshots.take())
    let_pass(40)
    if not whole_store:
        await snapshots.take_only(["greet.py"])
    await pruning.prune()
    assert snapshots.store.folder.exists() != whole_store
    assert await contents(snapshots, await snapshots.take()) == expected


async def test_pruning_beside_a_session_that_takes_snapshots(project):
    async def late_prune(milliseconds):
        await asyncio.sleep(milliseconds / 1000)  # to meet each phase of a snapshot
        await pruning.prune()

    snapshots = Snapshots(project.root)
    for number in range(6):
        let_pass(40)
        project.write("a/b", str(number % 2))
        tree, _ = await asyncio.gather(snapshots.take(), late_prune(number * 3))
        assert set(await contents(snapshots, tree)) == {"README.md", "greet.py", "a/b"}


async def test_an_idle_checkout_goes_and_one_with_unfinished_work_stays(project):
    idle, owned, half_removed = (Slot.take(project.root, "session", ()) for _ in range(3))
    owned.state.owner = "session"
    owned.save()
    (half_removed.folder / "state.json").unlink()
    for slot in (idle, owned, half_removed):
        slot.let_go()
    let_pass(40)
    await pruning.prune()
    assert list(checkouts_folder().iterdir()) == [owned.folder]


async def test_without_any_data_there_is_nothing_to_do():
    await pruning.prune()
    assert not data_folder().exists()
