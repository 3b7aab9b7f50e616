import shutil

import pytest

from ctor_desktop.workspace import listing
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.restore import reverse
from tests.support.project import Project
from tests.support.task import Task

pytestmark = pytest.mark.anyio
BEGUN = {"README.md", "greet.py"}


async def files(checkpoints, *paths):
    return set(await checkpoints.objects.git.entries(await checkpoints.take(paths)))


@pytest.mark.parametrize("with_git", [True, False])
async def test_installed_packages_stay_out_unless_they_are_named(project, base, with_git):
    packages = ("node_modules/a/index.js", "web/node_modules/b.js", ".venv/bin/python", "env/lib/site-packages/c.py")
    for name in packages:
        project.write(name, "")
    if not with_git:
        shutil.rmtree(project.root / ".git")
    assert await files(Checkpoints(project.root, base / "store")) == BEGUN
    assert await files(Checkpoints(project.root, base / "store"), packages[0]) == {*BEGUN, packages[0]}


async def test_tracked_files_count_wherever_and_however_many_they_are(project, base, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 1)
    project.write("node_modules/own.js", "")
    project.commit()
    assert await files(Checkpoints(project.root, base / "store")) == {*BEGUN, "node_modules/own.js"}


@pytest.mark.parametrize("folder", ["", "my [app]/"])
async def test_the_most_crowded_folders_are_left_out_for_good(project, base, monkeypatch, folder):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 5)
    for name in ("main.py", "src/new.py", *(f"src/data [1]/{number % 3}/{number}" for number in range(9))):
        project.write(folder + name, "")
    checkpoints = Checkpoints(project.root / folder, base / "store")
    assert await files(checkpoints) - BEGUN == {"main.py", "src/new.py", "src/data [1]/*"}
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 100)
    project.commit()  # were they to appear now, an undo would take them for new files
    assert await files(checkpoints) - BEGUN == {"main.py", "src/new.py", "src/data [1]/*"}


async def test_a_folder_full_of_repositories(project, base, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 4)
    for name in "ab":
        Project(base / "code/all" / name)
    project.write(base / "code/notes", "")
    checkpoints = Checkpoints(base / "code", base / "store")
    assert await files(checkpoints) == await files(checkpoints) == {"notes", "all/*"}


async def test_work_that_crowds_a_folder_is_not_committed_in_part(project, base, monkeypatch):
    monkeypatch.setattr(listing, "MAX_UNTRACKED", 2)
    task = Task(project, base / "store")
    async with task.agent():
        for name in "abc":
            project.write(f"made/{name}", "")
    assert "too many untracked files" in await task.refusal()


async def test_of_the_home_folder_only_plain_files_at_its_top_are_copied(project, home, base):
    for name in (".ssh/id_ed25519", ".netrc", "Documents/letter", "script.py"):
        project.write(home / name, "before")
    task = Task(project, base / "store", home)
    assert await files(task.checkpoints) == {"script.py"}
    await task.writes(home / "script.py", "agent")
    await reverse(task.checkpoints, task.work, lambda began: None)
    assert project.read(home / "script.py") == "before"
