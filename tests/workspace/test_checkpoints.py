import asyncio
import os
import shutil
from pathlib import Path

import pytest

from ctor_desktop.workspace import checkpoints as module
from ctor_desktop.workspace.build_output import is_build_output
from ctor_desktop.workspace.checkpoints import Checkpoints
from ctor_desktop.workspace.git import GITLINK, LINK, PROGRAM, GitError, is_repository, working_tree
from tests.support.project import Project

pytestmark = pytest.mark.anyio
BEGUN = {"README.md", "greet.py"}


@pytest.fixture
def checkpoints(project, base):
    return Checkpoints(project.root, base / "store")


async def files(checkpoints, *paths):
    return await checkpoints.objects.git.entries(await checkpoints.take(paths))


async def test_the_tree_is_the_one_git_would_write(project, checkpoints):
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
    tree = await checkpoints.take()
    assert project.snapshot() == before
    project.git("add", "-A")
    assert tree == project.git("write-tree").strip()
    assert await checkpoints.take(tuple(odd)) == tree


async def test_every_kind_of_change_is_seen(project, checkpoints):
    for name in ("gone", "mode", "kind", "folder/inner"):
        project.write(name, "x")
    project.commit()
    before = await checkpoints.take()
    project.write("greet.py", "")
    project.write("new", "")
    (project.root / "gone").unlink()
    (project.root / "mode").chmod(0o755)
    (project.root / "kind").unlink()
    project.write("kind/inner", "x")
    shutil.rmtree(project.root / "folder")
    (project.root / "folder").symlink_to("kind")
    changed = {"greet.py", "new", "gone", "mode", "kind", "kind/inner", "folder", "folder/inner"}
    assert set(await checkpoints.changed(before, await checkpoints.take())) == changed
    found = await files(checkpoints)
    assert (found["mode"].mode, found["folder"].mode) == (PROGRAM, LINK)


async def test_all_of_the_persons_ignore_rules_count_but_not_for_tracked_files(project, checkpoints, home):
    project.write(".gitignore", "*.log\ngreet.py\n")
    project.write(".git/info/exclude", "private\n")
    project.write(home / ".config/git/ignore", "*.swp\n")
    for name in ("a.log", "private", "a.swp"):
        project.write(name, "")
    assert set(await files(checkpoints)) == BEGUN | {".gitignore"}
    assert set(await files(checkpoints, "a.log")) == BEGUN | {".gitignore"}


async def test_bytes_are_kept_and_no_program_of_the_repository_runs(project, checkpoints, base):
    spy = project.write(base / "spy", f"#!/bin/sh\ntouch {base}/ran\ncat\n")
    spy.chmod(0o755)
    for key, value in {"filter.spy.clean": spy, "core.fsmonitor": spy, "core.autocrlf": "true"}.items():
        project.git("config", "--global", key, str(value))
    project.write(".gitattributes", "* text ident filter=spy\n")
    project.write("greet.py", b"$Id: kept $\r\n\xff")
    assert checkpoints.objects.read((await files(checkpoints))["greet.py"].id) == b"$Id: kept $\r\n\xff"
    assert not (base / "ran").exists()


async def test_a_folder_without_a_repository(project, checkpoints):
    shutil.rmtree(project.root / ".git")
    project.write(".gitignore", "README.md\n")
    assert set(await files(checkpoints)) == {".gitignore", "greet.py"}
    assert not project.has(".git")
    assert not await is_repository(project.root)
    assert await working_tree(project.root) == project.root


async def test_an_empty_folder(base):
    (base / "empty").mkdir()
    assert await files(Checkpoints(base / "empty", base / "store")) == {}


async def test_a_subfolder_is_under_its_repositorys_rules(project, base):
    project.write(".gitignore", "*.log\n")
    project.write("app/main.py", "")
    project.write("app/a.log", "")
    assert set(await files(Checkpoints(project.root / "app", base / "store"))) == {"main.py"}
    assert await working_tree(project.root / "app") == project.root


async def test_a_folder_that_the_repository_around_it_ignores_stands_alone(project, base):
    project.write(".gitignore", "*\n")
    folder = project.write("code/app/main.py", "").parent
    assert set(await files(Checkpoints(folder, base / "store"))) == {"main.py"}
    assert not await is_repository(folder)


async def test_a_linked_worktree(project, base):
    project.git("worktree", "add", "-q", str(base / "linked"))
    assert set(await files(Checkpoints(base / "linked", base / "store"))) == BEGUN


async def test_submodules_and_nested_repositories_are_entered(project, checkpoints, base):
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(Project(base / "lib").root), "sub")
    nested = Project(project.root / "vendor/nested")
    nested.write(".git/info/exclude", "hidden\n")
    nested.write("hidden", "")
    inner = {f"{folder}/{name}" for folder in ("sub", "vendor/nested") for name in BEGUN}
    assert set(await files(checkpoints)) == BEGUN | inner | {".gitmodules"}
    for name in ("sub/greet.py", "vendor/nested/new"):
        before = await checkpoints.take()
        project.write(name, "changed")
        assert await checkpoints.changed(before, await checkpoints.take((name,))) == (name,)


async def test_with_paths_only_those_are_refreshed(project, checkpoints):
    before = await checkpoints.take()
    for name in ("[ab]", "a", "greet.py"):
        project.write(name, "new")
    (project.root / "README.md").unlink()
    assert await checkpoints.changed(before, await checkpoints.take(("[ab]", "README.md"))) == ("README.md", "[ab]")


async def test_more_paths_than_a_command_line_holds(project, checkpoints):
    await checkpoints.take()
    project.write("new", "")
    assert set(await files(checkpoints, "new", *(f"{number:0200}" for number in range(20_000)))) == BEGUN | {"new"}


async def test_an_edit_that_keeps_size_and_time_is_seen(project, checkpoints):
    trees = set()
    for digit in "12345":
        os.utime(project.write("greet.py", digit), (1e9, 1e9))
        trees.add(await checkpoints.take())
    assert len(trees) == 5


async def test_unchanged_files_are_not_read_again_even_after_a_restart(project, checkpoints, base, monkeypatch):
    monkeypatch.setattr(module, "_SETTLED_NS", 0)
    monkeypatch.setattr(module, "_WORTH_SAVING", 1)
    before = await checkpoints.take()
    project.write("greet.py", "changed")
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path.name) or read_bytes(path))
    assert await checkpoints.changed(before, await Checkpoints(project.root, base / "store").take()) == ("greet.py",)
    assert BEGUN & set(read) == {"greet.py"}


async def test_huge_unreadable_and_special_files_do_not_break_it(project, checkpoints, monkeypatch):
    huge = project.write("huge", "")
    os.truncate(huge, module.MAX_FILE_BYTES + 1)
    project.write("locked", "secret")
    (project.root / "greet.py").unlink()
    os.mkfifo(project.root / "greet.py")
    read_bytes = Path.read_bytes  # root can read a file of any mode
    monkeypatch.setattr(Path, "read_bytes", lambda path: read_bytes(path / "x" if path.name == "locked" else path))
    found = await files(checkpoints)
    assert {name for name in found if found[name].mode == GITLINK} == set(found) - {"README.md"} == {"huge", "locked"}
    before = await checkpoints.take()
    os.truncate(huge, module.MAX_FILE_BYTES + 2)
    assert await checkpoints.changed(before, await checkpoints.take()) == ("huge",)


async def test_past_its_budget_a_checkpoint_keeps_the_smallest_files(project, checkpoints, monkeypatch):
    monkeypatch.setattr(module, "MAX_NEW_BYTES", 1000)
    project.write("data", "x" * 990)
    assert [name for name, entry in (await files(checkpoints)).items() if entry.mode == GITLINK] == ["data"]
    assert (await files(checkpoints, "data"))["data"].mode != GITLINK


async def test_sessions_share_a_store_whatever_a_crash_left_in_it(project, checkpoints, base):
    tree = await checkpoints.take()
    folder = checkpoints.objects.folder
    project.write(folder / "known.json", '{"cut')
    project.write(folder / "objects" / tree[:2] / tree[2:], "")
    project.write(".git/index.lock", "")
    assert set(await asyncio.gather(*(Checkpoints(project.root, base / "store").take() for _ in range(4)))) == {tree}
    assert set(await checkpoints.objects.git.entries(tree)) == BEGUN


async def test_a_store_inside_the_project_leaves_itself_out(project):
    checkpoints = Checkpoints(project.root, project.root / "data/store")
    assert set(await files(checkpoints)) == set(await files(checkpoints)) == BEGUN


async def test_a_store_that_cannot_be_written_is_named(project, base):
    with pytest.raises(GitError, match="cannot be saved in"):
        await Checkpoints(project.root, project.write(base / "file", "")).take()


def test_build_output_is_known_by_name():
    made = ["a/__pycache__/m.pyc", "web/node_modules/x/i.js", "build/x", "p/dist/i.js", "c/target/debug/x", "m.o"]
    written = ["src/build/steps.py", "build.py", "distance/a.py", "src/target/x.rs", "bin/run", "coverage.py"]
    assert [path for path in made + written if is_build_output(path)] == made
