import asyncio
import os
import shutil

import pytest

from ctor_desktop.checkout import snapshots as module
from ctor_desktop.checkout.caches import without_caches
from ctor_desktop.checkout.snapshots import Snapshots
from ctor_desktop.git.command import GITLINK, LINK, PROGRAM, GitError, is_repository, working_tree
from ctor_desktop.git.trees import entries_in
from ctor_desktop.system.paths import snapshots_folder
from tests.support.project import Project

pytestmark = pytest.mark.anyio
BEGUN = {"README.md", "greet.py"}


@pytest.fixture
def snapshots(project):
    return Snapshots(project.root)


async def files(snapshots, *paths):
    return await entries_in(snapshots.store.git, await (snapshots.take_only(paths) if paths else snapshots.take()))


async def changed(snapshots, before):
    return set(await snapshots.changed(before, await snapshots.take()))


async def test_the_tree_is_the_one_git_would_write(project, snapshots):
    odd = [
        "a b",
        "新/檔",
        "line\nbreak",
        "-n",
        ":(top)",
        "*",
        'q"\\',
        os.fsdecode(b"caf\xe9"),
        "a/b/c/d",
        "a.b",
        "a-/x",
    ]
    for name in odd:
        project.write(name, "text")
    project.write("run", "#!/bin/sh\n").chmod(0o755)
    (project.root / "link").symlink_to("a//b/")
    (project.root / "dangling").symlink_to("nowhere")
    before = project.snapshot()
    tree = await snapshots.take()
    assert project.snapshot() == before
    project.git("add", "-A")
    assert tree == project.git("write-tree").strip()
    assert set(await files(snapshots, *odd)) == set(odd)


async def test_every_kind_of_change_is_seen(project, snapshots):
    for name in ("gone", "mode", "kind", "folder/inner"):
        project.write(name, "x")
    project.commit()
    before = await snapshots.take()
    project.write("greet.py", "")
    project.write("new", "")
    (project.root / "gone").unlink()
    (project.root / "mode").chmod(0o755)
    (project.root / "kind").unlink()
    project.write("kind/inner", "x")
    shutil.rmtree(project.root / "folder")
    (project.root / "folder").symlink_to("kind")
    expected = {"greet.py", "new", "gone", "mode", "kind", "kind/inner", "folder", "folder/inner"}
    assert await changed(snapshots, before) == expected
    found = await files(snapshots)
    assert (found["mode"].mode, found["folder"].mode) == (PROGRAM, LINK)


async def test_all_of_the_persons_ignore_rules_count_but_not_for_tracked_files(project, snapshots, home):
    project.write(".gitignore", "*.log\ngreet.py\n")
    project.write(".git/info/exclude", "private\n")
    project.write(home / ".config/git/ignore", "*.swp\n")
    for name in ("a.log", "private", "a.swp"):
        project.write(name, "")
    assert set(await files(snapshots)) == BEGUN | {".gitignore"}
    assert set(await files(snapshots, "a.log")) == {"a.log"}


async def test_bytes_are_kept_and_no_program_of_the_repository_runs(project, snapshots, base):
    spy = project.write(base / "spy", f"#!/bin/sh\ntouch {base}/ran\ncat\n")
    spy.chmod(0o755)
    for key, value in {"filter.spy.clean": spy, "core.fsmonitor": spy, "core.autocrlf": "true"}.items():
        project.git("config", "--global", key, str(value))
    project.write(".gitattributes", "* text ident filter=spy\n")
    project.write("greet.py", b"$Id: kept $\r\n\xff")
    entry = (await files(snapshots))["greet.py"]
    assert (await snapshots.read([entry]))[entry].data == b"$Id: kept $\r\n\xff"
    assert not (base / "ran").exists()


async def test_a_folder_without_a_repository(project, snapshots):
    shutil.rmtree(project.root / ".git")
    project.write(".gitignore", "README.md\n")
    assert set(await files(snapshots)) == {".gitignore", "greet.py"}
    assert not project.has(".git")
    assert not await is_repository(project.root)
    assert await working_tree(project.root) == project.root


async def test_an_empty_folder(base):
    (base / "empty").mkdir()
    assert await files(Snapshots(base / "empty")) == {}


async def test_a_subfolder_is_under_its_repositorys_rules(project, base):
    project.write(".gitignore", "*.log\n")
    project.write("app/main.py", "")
    project.write("app/a.log", "")
    assert set(await files(Snapshots(project.root / "app"))) == {"main.py"}
    assert await working_tree(project.root / "app") == project.root


async def test_a_folder_that_the_repository_around_it_ignores_stands_alone(project, base):
    project.write(".gitignore", "*\n")
    folder = project.write("code/app/main.py", "").parent
    assert set(await files(Snapshots(folder))) == {"main.py"}
    assert not await is_repository(folder)


async def test_a_linked_worktree(project, base):
    project.git("worktree", "add", "-q", str(base / "linked"))
    assert set(await files(Snapshots(base / "linked"))) == BEGUN


async def test_submodules_and_nested_repositories_are_entered(project, snapshots, base):
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(Project(base / "lib").root), "sub")
    nested = Project(project.root / "vendor/nested")
    nested.write(".git/info/exclude", "hidden\n")
    nested.write("hidden", "")
    inner = {f"{folder}/{name}" for folder in ("sub", "vendor/nested") for name in BEGUN}
    assert set(await files(snapshots)) == BEGUN | inner | {".gitmodules"}
    for name in ("sub/greet.py", "vendor/nested/new"):
        before = await snapshots.take()
        project.write(name, "changed")
        assert await changed(snapshots, before) == {name}


async def test_a_snapshot_of_some_files_holds_only_those(project, snapshots):
    for name in ("[ab]", "a"):
        project.write(name, "new")
    assert set(await files(snapshots, "[ab]", "missing")) == {"[ab]"}


async def test_more_paths_than_a_command_line_holds(project, snapshots):
    await snapshots.take()
    project.write("new", "")
    assert set(await files(snapshots, "new", *(f"{number:0200}" for number in range(12_000)))) == {"new"}


async def test_edits_of_one_size_in_one_second_are_seen(project, snapshots):
    trees = set()
    for digit in "12345":
        project.write("greet.py", digit)
        trees.add(await snapshots.take())
    assert len(trees) == 5


async def test_huge_unreadable_and_special_files_do_not_break_it(project, snapshots, monkeypatch):
    huge = project.write("huge", "")
    os.truncate(huge, module.MAX_FILE_BYTES + 1)
    project.write("locked", "secret")
    (project.root / "greet.py").unlink()
    os.mkfifo(project.root / "greet.py")
    monkeypatch.setattr(os, "access", lambda path, _: path.name != "locked")  # root can read a file of any mode
    found = await files(snapshots)
    assert {name for name in found if found[name].mode == GITLINK} == set(found) - {"README.md"} == {"huge", "locked"}
    before = await snapshots.take()
    os.truncate(huge, module.MAX_FILE_BYTES + 2)
    assert await changed(snapshots, before) == {"huge"}


async def test_past_its_budget_a_snapshot_keeps_the_smallest_files(project, snapshots, monkeypatch):
    monkeypatch.setattr(module, "MAX_NEW_BYTES", 1000)
    project.write("data", "x" * 990)
    assert [name for name, entry in (await files(snapshots)).items() if entry.mode == GITLINK] == ["data"]
    assert (await files(snapshots, "data"))["data"].mode != GITLINK


async def test_sessions_share_a_store_whatever_a_crash_left_in_it(project, snapshots):
    tree = await snapshots.take()
    project.write(snapshots.store.folder / "index", "cut")
    project.write(snapshots.store.folder / "index.lock", "")
    project.write(".git/index.lock", "")
    assert set(await asyncio.gather(*(Snapshots(project.root).take() for _ in range(4)))) == {tree}


async def test_a_store_inside_the_project_leaves_itself_out(project, monkeypatch):
    monkeypatch.setenv("CTOR_HOME", str(project.root / "data"))
    snapshots = Snapshots(project.root)
    assert set(await files(snapshots)) == set(await files(snapshots)) == BEGUN


async def test_a_store_that_cannot_be_written_is_named(project, snapshots):
    project.write(snapshots_folder(), "")
    with pytest.raises(GitError, match="cannot be saved in"):
        await snapshots.take()


def test_caches_are_known_by_name_or_by_their_marker():
    caches = ["a/__pycache__/m.pyc", "web/node_modules/x/i.js", "x.egg-info/PKG", "env/pyvenv.cfg", "env/bin/python"]
    written = ["src/build/steps.py", "dist/a.py", "src/target/x.rs", "bin/run", "coverage.py"]
    assert without_caches(caches + written) == written
