"""Taking work in the person's folder back from snapshots, as Rewind does, and Undo where there are no commits."""

import errno
import os
import random
import shutil
from pathlib import Path

import pytest

from ctor_desktop.checkout.snapshots import MAX_FILE_BYTES
from ctor_desktop.checkout.spans import plan_reversal
from ctor_desktop.git.command import GitError
from ctor_desktop.git.trees import Conflict
from tests.support.task import numbered

pytestmark = pytest.mark.anyio


async def obstacles(task):
    """The files that stand in the way of undoing the work. Nothing changes."""
    before = task.project.snapshot()
    with pytest.raises(Conflict) as refused:
        await task.undo()
    assert task.project.snapshot() == before
    return refused.value.files


@pytest.mark.parametrize("with_git", [True, False])
async def test_every_kind_of_change_is_undone_and_redone(project, task, with_git):
    root, odd = project.root, os.fsdecode(b"caf\xe9\n[1]")
    for name in ("gone", "renamed", "mode", "file", "folder/deep/inner", "to link", odd):
        project.write(name, f"{name!r}\r\n")
    project.write("binary", b"\0\1\xff").chmod(0o600)
    project.write("script", "").chmod(0o755)
    project.write("private", "a key").chmod(0o600)
    (root / "link").symlink_to("f")
    if not with_git:
        shutil.rmtree(root / ".git")
    before = project.snapshot()
    async with task.agent():
        for name in ("gone", "private", "file", "link", "to link", odd):
            (root / name).unlink()
        shutil.rmtree(root / "folder")
        (root / "renamed").rename(root / "新")
        (root / "mode").chmod(0o755)
        (root / "script").chmod(0o644)
        (root / "link").symlink_to("nowhere")
        (root / "to link").symlink_to("f")
        for name in ("folder", "file/inner", "new/deep/file", "binary"):
            project.write(name, b"\0\2")
    after = project.snapshot()
    undone = await task.undo()
    assert project.snapshot() == before
    assert undone.paths == task.work[0].paths
    await task.undo(undone)
    assert project.snapshot() == after


async def test_what_others_changed_before_between_and_after_stays(project, task):
    project.write("f", numbered(l1="before"))
    await task.writes("f", numbered(l1="before", l4="agent"))
    project.write("f", numbered(l1="before", l4="agent", l7="between"))
    await task.writes("f", numbered(l1="before", l4="again", l7="between", l10="agent"))
    await task.writes("new/agent", "")
    project.write("new/mine", "")
    project.write("f", numbered(l1="before", l4="again", l7="between", l10="agent", l15="after")).chmod(0o755)
    await task.undo()
    assert project.read("f") == numbered(l1="before", l7="between", l15="after")
    assert os.access(project.root / "f", os.X_OK)
    assert [path.name for path in (project.root / "new").iterdir()] == ["mine"]


async def test_each_file_that_later_changes_overlap_is_listed_as_staying(project, task):
    async with task.agent():
        for name in ("f", "new", "clean", "README.md"):
            project.write(name, numbered(l5="agent"))
        (project.root / "greet.py").unlink()
    for name in ("f", "new", "greet.py"):
        project.write(name, numbered(l5="mine"))
    (project.root / "README.md").unlink()
    reversal = await plan_reversal(task.snapshots, task.work)
    assert [file.path for file in reversal.listing if file.fixed] == ["README.md", "f", "greet.py", "new"]
    assert set(reversal.changes) == {"clean"}


async def test_work_that_is_already_undone_needs_no_write(project, task):
    await task.writes("f", "agent")
    project.write("f", numbered())
    assert (await task.undo()).paths == ()


async def test_a_folder_with_the_persons_files_does_not_make_way(project, task):
    async with task.agent():
        (project.root / "f").unlink()
        project.write("f/agent", "")
    project.write(".gitignore", "*.env\n")
    mine = project.write("f/deep/secret.env", "mine")
    project.write("f/__pycache__/m.pyc", "")
    assert await obstacles(task) == ("f/deep/secret.env",)
    mine.unlink()
    await task.undo()
    assert project.read("f") == numbered()


async def test_nothing_is_written_through_a_link(project, task, base):
    outside = project.write(base / "outside/made", "outside").parent
    project.write("folder/deleted", "")
    async with task.agent():
        project.write("folder/made", "outside")
        (project.root / "folder/deleted").unlink()
    shutil.rmtree(project.root / "folder")
    (project.root / "folder").symlink_to(outside)
    assert await obstacles(task) == ("folder",)
    assert [path.name for path in outside.iterdir()] == ["made"]


@pytest.mark.parametrize("link", [os.symlink, os.link])
async def test_a_link_that_the_work_made_is_replaced_and_not_followed(project, task, base, link):
    outside = project.write(base / "outside", "outside")
    async with task.agent():
        (project.root / "f").unlink()
        link(outside, project.root / "f")
    await task.undo()
    assert (project.read("f"), outside.read_text()) == (numbered(), "outside")


async def test_a_file_that_only_came_into_view_or_left_it_is_untouched(project, task):
    project.write(".gitignore", ".env\n")
    project.write(".env", "mine")
    project.write("notes", "mine")
    await task.writes(".gitignore", "notes\n")
    project.write("notes", "more")
    await task.undo()
    assert [project.read(name) for name in (".gitignore", ".env", "notes")] == [".env\n", "mine", "more"]


async def test_a_tracked_file_that_matches_an_ignore_rule_is_restored(project, task):
    project.write(".gitignore", "f\n")
    async with task.agent():
        (project.root / "f").unlink()
    await task.writes("f", "agent")
    await task.undo()
    assert project.read("f") == numbered()


async def test_a_rename_by_case_alone_removes_nothing_where_both_names_are_one_file(project, task):
    async with task.agent():
        (project.root / "f").rename(project.root / "F")
    os.link(project.root / "F", project.root / "f")  # as on a disk that ignores case
    reversal = await plan_reversal(task.snapshots, task.work)
    assert (reversal.changes, list(reversal.stuck)) == ({}, ["F"])


@pytest.mark.parametrize("made", [True, False])
async def test_a_stand_in_stays_with_its_cause(project, task, made):
    huge = project.write("data", "")
    if not made:
        os.truncate(huge, MAX_FILE_BYTES + 1)
    async with task.agent():
        project.write("f", "agent")
        os.truncate(huge, MAX_FILE_BYTES + 1 if made else 0)
    assert "data is unreadable or too large" in (await plan_reversal(task.snapshots, task.work)).stuck["data"]


async def test_caches_are_no_part_of_the_work(project, task):
    async with task.agent():
        project.write("f", "agent")
        project.write("__pycache__/m.pyc", "one")
    project.write("__pycache__/m.pyc", "two")
    assert (await task.undo()).paths == ("f",)


async def test_a_failed_write_takes_back_the_others(project, task, monkeypatch):
    async with task.agent():
        for name in ("README.md", "greet.py", "new/file"):
            project.write(name, "agent")
    before, replace = project.snapshot(), Path.replace

    def filling_up(path, target):
        if target.name == "greet.py":
            raise OSError(errno.ENOSPC, "No space left on device", str(target))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", filling_up)
    with pytest.raises(GitError, match=r"greet\.py cannot be written: No space"):
        await task.undo()
    assert project.snapshot() == before


async def test_a_file_that_is_saved_at_the_last_moment_is_kept(project, task):
    await task.writes("f", "agent")
    reversal = await plan_reversal(task.snapshots, task.work)
    project.write("f", "mine")
    with pytest.raises(Conflict):
        await task.recorder.change(reversal.changes)
    assert project.read("f") == "mine"


def lines(project):
    files = (path for path in project.root.glob("play/**/*") if path.is_file())
    return {line for path in files for line in path.read_text().splitlines()}


def change(project, dice, word, destructive):
    """Write a line, make a file, or for the agent also remove or move things."""
    files = sorted(path for path in project.root.glob("play/**/*") if path.is_file())
    kind = dice.choice(["line"] * 5 + ["file"] + ["replace", "delete", "rename", "nest"] * destructive)
    if kind == "file" or not files:
        project.write(f"play/{dice.choice(['', 'a/', 'a/b/'])}{word}", f"{word}\n")
        return
    file = dice.choice(files)
    rows = file.read_text().splitlines(keepends=True)
    if kind in ("line", "replace"):
        place = dice.randrange(len(rows) + 1)
        rows[place : place + (kind == "replace")] = [f"{word}\n"]
        file.write_text("".join(rows))
        return
    file.unlink()
    if kind != "delete":
        project.write(file / word if kind == "nest" else file.with_name(word), "".join(rows))


@pytest.mark.seeds(3, 30)
async def test_no_mix_of_edits_undo_and_redo_loses_the_persons_lines(project, task, seed):
    """A line of the person's goes only with a step that removes it, and comes back when that step is reversed."""
    dice = random.Random(seed)
    for name in "xy":
        project.write(f"play/{name}", numbered().replace("line", f"person {name}"))
    steps = []  # each span that can be reversed, with the lines that it added and removed
    for turn in range(25):
        before, actor = lines(project), dice.choice(["person", "agent", "undo"])
        if actor == "person":
            change(project, dice, f"person-{turn}", destructive=False)
        elif actor == "agent" or not steps:
            async with task.agent():
                change(project, dice, f"agent-{turn}", destructive=True)
            steps.append((task.work[-1], lines(project) - before, before - lines(project)))
        else:
            start = dice.randrange(len(steps))
            chosen, files = steps[start : start + dice.randint(1, 3)], project.snapshot(without=(".git",))
            work = [step[0] for step in chosen]
            if (await plan_reversal(task.snapshots, work)).stuck:
                continue
            try:
                span = await task.undo(*work)
            except Conflict:
                assert project.snapshot(without=(".git",)) == files
                continue
            expected = set(before)
            for _, added, removed in reversed(chosen):
                expected = expected - added | removed
            assert {line for line in expected if line.startswith("person")} <= lines(project)
            steps[start : start + len(chosen)] = []
            steps.append((span, lines(project) - before, before - lines(project)))
            if dice.random() < 0.3:
                await task.undo(steps.pop()[0])
                assert lines(project) == before
                steps[start:start] = chosen
