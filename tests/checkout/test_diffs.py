import os

import pytest

from ctor_desktop.checkout import diffs as module
from ctor_desktop.checkout.snapshots import MAX_FILE_BYTES
from ctor_desktop.checkout.spans import changes_in, net_change
from tests.support.task import numbered

pytestmark = pytest.mark.anyio


async def diffs(task):
    steps = await changes_in(task.snapshots, task.work)
    return await module.diffs({path: await net_change(each) for path, each in steps.items()})


async def changes(task):
    """Each file's diff, without headers and context."""
    found = await diffs(task)
    skipped = ("--- a/", "+++ b/", "@@", " ")
    return {path: [row for row in diff.splitlines() if not row.startswith(skipped)] for path, diff in found}


async def test_the_diff_is_net_and_holds_none_of_the_persons_changes(project, task):
    await task.writes("f", numbered(l3="draft"))
    await task.writes("scratch", "x")
    project.write("f", numbered(l3="draft", l9="mine"))
    await task.writes("f", numbered(l3="final", l9="mine", l15="agent"))
    async with task.agent():
        (project.root / "scratch").unlink()
        project.write("__pycache__/m.pyc", "")
    project.write("f", "mine")
    assert await changes(task) == {"f": ["-line 3", "+final", "-line 15", "+agent"]}


async def test_work_on_both_sides_of_the_persons_edit_of_one_line_is_shown_from_first_to_last(project, task):
    await task.writes("f", numbered(l3="one"))
    project.write("f", numbered(l3="mine"))
    await task.writes("f", numbered(l3="two"))
    assert await changes(task) == {"f": ["-line 3", "+two"]}


async def test_a_rename_is_a_deletion_and_an_addition(project, task):
    project.write("old", "text\n")
    async with task.agent():
        (project.root / "old").rename(project.root / os.fsdecode(b"new\xe9"))
    assert await diffs(task) == (
        ("new\ufffd", "--- a/new\ufffd\n+++ b/new\ufffd\n@@ -0,0 +1,1 @@\n+text\n"),
        ("old", "--- a/old\n+++ b/old\n@@ -1,1 +0,0 @@\n-text\n"),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
async def test_text_in_any_encoding(project, task, encoding):
    text = "这个程序会向每一位用户问好，然后把他们的名字保存到文件里面。\r\n" * 5
    project.write("f", f"{text}你好\r\n".encode(encoding))
    await task.writes("f", f"{text}再见\r\n".encode(encoding))
    assert await changes(task) == {"f": ["-你好", "+再见"]}


async def test_what_lines_cannot_show_is_said(project, task):
    async with task.agent():
        project.write("binary", bytes(range(256)) * 4)
        project.write("empty", "")
        project.write("f", numbered().replace("\n", "\r\n"))
        (project.root / "greet.py").chmod(0o755)
        project.write("long", "x" * (module.MAX_TEXT_BYTES + 1))
        os.truncate(project.write("huge", ""), MAX_FILE_BYTES + 1)
    found = await changes(task)
    assert "too large to show" in found.pop("huge")[0]
    assert found == {
        "binary": ["\\ This binary file was added."],
        "empty": ["\\ Empty file added."],
        "f": ["\\ Only its line ends or encoding changed."],
        "greet.py": ["\\ It was an ordinary file, and is now executable."],
        "long": ["\\ This file was added. Over 2 MB is too large to show."],
    }


async def test_diffs_are_capped_and_every_file_is_still_named(project, task, monkeypatch):
    monkeypatch.setattr(module, "MAX_DIFF", 50)
    monkeypatch.setattr(module, "MAX_TOTAL", 60)
    for name in "ab":
        await task.writes(name, numbered())
    assert await changes(task) == {
        "a": ["+line 1", "+line 2", "\\ The rest is too long to show (18 more lines)."],
        "b": ["\\ Not shown: the changes before it are already too long."],
    }


async def test_the_work_in_a_checkout_is_shown_without_the_persons(project, task):
    await task.open()
    project.write("f", numbered(l1="mine"))
    await task.shell("sed -i 's/^line 9$/agent/' f; git commit -qam Own; rm README.md")
    found = dict(await module.diffs(await task.own.changes()))
    assert set(found) == {"README.md", "f"}
    assert [row for row in found["f"].splitlines()[2:] if row[0] in "+-"] == ["-line 9", "+agent"]
