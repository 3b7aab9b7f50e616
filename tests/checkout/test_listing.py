import shutil

import pytest

from ctor_desktop.checkout import listing
from ctor_desktop.checkout.snapshots import Snapshots
from ctor_desktop.git.trees import entries_in
from tests.support.project import Project

pytestmark = pytest.mark.anyio
BEGUN = {"README.md", "greet.py"}


async def files(snapshots, *paths):
    return set(await entries_in(snapshots.store.git, await (snapshots.take_only(paths) if paths else snapshots.take())))


@pytest.mark.parametrize("with_git", [True, False])
async def test_installed_packages_stay_out_unless_they_are_named(project, with_git):
    packages = ("node_modules/a/index.js", "web/node_modules/b.js", ".venv/bin/python", "env/lib/site-packages/c.py")
    for name in packages:
        project.write(name, "")
    if not with_git:
        shutil.rmtree(project.root / ".git")
    assert await files(Snapshots(project.root)) == BEGUN
    assert await files(Snapshots(project.root), packages[0]) == {packages[0]}


async def test_tracked_files_count_wherever_and_however_many_they_are(project, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 1)
    project.write("node_modules/own.js", "")
    project.commit()
    assert await files(Snapshots(project.root)) == {*BEGUN, "node_modules/own.js"}


@pytest.mark.parametrize("folder", ["", "my [app]/"])
async def test_the_most_crowded_folders_are_left_out_for_good(project, monkeypatch, folder):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 5)
    for name in ("main.py", "src/new.py", *(f"src/data [1]/{number % 3}/{number}" for number in range(9))):
        project.write(folder + name, "")
    snapshots = Snapshots(project.root / folder)
    assert await files(snapshots) - BEGUN == {"main.py", "src/new.py", "src/data [1]/*"}
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 100)
    project.commit()  # were they to appear now, an undo would take them for new files
    assert await files(snapshots) - BEGUN == {"main.py", "src/new.py", "src/data [1]/*"}


async def test_a_folder_full_of_repositories(project, base, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 4)
    for name in "ab":
        Project(base / "code/all" / name)
    project.write(base / "code/notes", "")
    snapshots = Snapshots(base / "code")
    assert await files(snapshots) == await files(snapshots) == {"notes", "all/*"}


async def test_work_that_crowds_a_folder_is_not_left_out_in_silence(project, task, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 2)
    async with task.agent():
        for name in "abc":
            project.write(f"made/{name}", "")
    (listed,) = await task.in_place().unclear_files(lambda path: True)
    assert (listed.path, listed.chosen, listed.fixed) == ("made/*", False, True)
    assert "too many untracked files" in listed.note


async def test_of_the_home_folder_only_plain_files_at_its_top_are_copied(project, home, new_task):
    for name in (".ssh/id_ed25519", ".netrc", "Documents/letter", "script.py"):
        project.write(home / name, "before")
    task = new_task(home)
    assert await files(task.snapshots) == {"script.py"}
    await task.writes(home / "script.py", "agent")
    await task.undo()
    assert project.read(home / "script.py") == "before"
