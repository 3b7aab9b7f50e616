import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.modes import Mode
from ctor_desktop.system.files import TextFile
from ctor_desktop.tools import edit
from ctor_desktop.tools.edit import EditFile

pytestmark = pytest.mark.anyio

CHINESE = "# 這是一個用來測試編碼的檔案，內容不會改變。\n"
LATIN = "# Café déjà vu: une façade très élégante à Noël.\n"


@pytest.mark.parametrize(
    ("encoding", "head"),
    [("utf-8-sig", CHINESE), ("utf-16", CHINESE), ("big5", CHINESE), ("gbk", CHINESE), ("latin-1", LATIN)],
)
async def test_an_edit_keeps_every_other_byte(core, project, encoding, head):
    def saved(text):
        return (head * 3 + text).replace("\n", "\r\n").encode(encoding)

    path = project.write("a.py", saved("one\ntwo\nlast"))
    path.chmod(0o751)
    (project.root / "link.py").symlink_to("a.py")
    await (await core.open(Mode.AUTO)).call("edit_file", path="link.py", old="one\ntwo", new="1\n2\n3")
    assert path.read_bytes() == saved("1\n2\n3\nlast")
    assert (path.stat().st_mode & 0o777, (project.root / "link.py").is_symlink()) == (0o751, True)


@given(st.lists(st.sampled_from(["\n", "\r\n"]), min_size=2, max_size=8), st.data())
def test_mixed_line_ends_stay_where_they_were(ends, data):
    first = data.draw(st.integers(0, len(ends) - 1))
    lines = [f"<{number}>" for number in range(first, data.draw(st.integers(first, len(ends) - 1)) + 1)]
    text = "".join(f"<{number}>{end}" for number, end in enumerate(ends))
    call = EditFile(path="a", old="\n".join(lines), new="\n".join(f"{line}!" for line in lines))
    assert call.new_text(None, "a", TextFile(None, b"", "utf-8", text)).replace("!", "") == text


async def test_an_edit_needs_one_match(core, project):
    project.write("a", "aaa \\1 b")
    tab = await core.open(Mode.AUTO)
    assert "2 matches" in (await tab.call("edit_file", path="a", old="aa", new="x")).output
    assert "0 matches" in (await tab.call("edit_file", path="a", old="a.a", new="x")).output
    await tab.call("edit_file", path="a", old="a", new="\\0", replace_all=True)
    assert project.read("a") == "\\0\\0\\0 \\1 b"


async def test_a_file_is_replaced_only_as_it_was_read(core, project):
    project.write("a", "one\r\n")
    tab = await core.open(Mode.AUTO)
    assert (await tab.call("write_file", path="a", content="x")).outcome == "failed"
    await tab.call("read_file", path="a")
    project.write("a", "one\r\nmine\r\n")
    await tab.call("edit_file", path="a", old="one", new="two")  # which shows the agent nothing of `mine`
    assert (await tab.call("write_file", path="a", content="x")).outcome == "failed"
    await tab.call("read_file", path="a")
    await tab.call("write_file", path="a", content="x\ny\n")
    assert project.read("a") == "x\r\ny\r\n"


async def test_a_file_is_replaced_only_once_all_of_it_was_read(core, project):
    project.write("a", "1\n2\n3\n4\n")
    project.write("wide", "x" * 10_001)
    tab = await core.open(Mode.AUTO)
    for offset, limit, outcome in [(3, 9, "failed"), (1, 1, "failed"), (9, 1, "failed"), (2, 1, "ok")]:
        await tab.call("read_file", path="a", offset=offset, limit=limit)
        assert (await tab.call("write_file", path="a", content="x")).outcome == outcome
    await tab.call("read_file", path="wide")
    assert (await tab.call("write_file", path="wide", content="x")).outcome == "failed"


async def test_text_outside_ascii_is_written_only_in_a_named_encoding(core, project):
    text = "// © 2020\n" + "int value;\n" * 30 + "// END\n"
    path = project.write("a.c", text.encode("cp1252"))
    tab = await core.open(Mode.AUTO)
    assert "is a guess" in (await tab.call("read_file", path="a.c")).output
    assert "guess" not in (await tab.call("read_file", path="a.c", encoding="windows-1252")).output
    for encoding, fault in {
        "": "again with `encoding`",
        "utf-8": "line 1 is not valid",
        "cp1251": "has no 'é'",
        "utf-7": "no encoding that can be used",
        "base64": "no encoding that can be used",
    }.items():
        assert fault in (await tab.call("edit_file", path="a.c", old="END", new="déjà", encoding=encoding)).output
    assert path.read_bytes() == text.encode("cp1252")
    await tab.call("edit_file", path="a.c", old="END", new="déjà", encoding="cp1252")
    assert path.read_bytes() == text.replace("END", "déjà").encode("cp1252")
    await tab.call("write_file", path="new.bat", content="中", encoding="gbk")
    assert (project.root / "new.bat").read_bytes() == "中".encode("gbk")


@pytest.mark.parametrize(("mode", "twin"), [(Mode.AUTO, "two\n"), (Mode.PLAN, "one\n")])
async def test_an_edit_keeps_a_hard_link_inside_the_project_except_in_planning(core, project, mode, twin):
    (project.root / "twin.md").hardlink_to(project.write("plan/notes.md", "one\n"))
    await (await core.open(mode)).call("edit_file", path="plan/notes.md", old="one", new="two")
    assert (project.read("plan/notes.md"), project.read("twin.md")) == ("two\n", twin)


async def test_an_edit_leaves_a_hard_link_outside_as_it_is(core, project, base):
    (base / "stored.js").hardlink_to(project.write("node_modules/tiny/index.js", "one\n"))
    await (await core.open(Mode.AUTO)).call("edit_file", path="node_modules/tiny/index.js", old="one", new="two")
    assert (project.read("node_modules/tiny/index.js"), (base / "stored.js").read_text()) == ("two\n", "one\n")


async def test_a_folder_that_is_swapped_for_a_link_during_an_edit_leads_nothing_out(core, project, base, monkeypatch):
    def swap(*_):
        (project.root / "docs").symlink_to(base)
        return ""

    monkeypatch.setattr(edit, "unified_diff", swap)
    await (await core.open(Mode.AUTO)).call("write_file", path="docs/new.md", content="x")
    assert (project.root / "docs").is_symlink()
    assert not (base / "new.md").exists()
