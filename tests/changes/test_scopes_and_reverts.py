import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.checkout.hunks import without_hunk
from ctor_desktop.checkout.versions import Version
from ctor_desktop.git.command import FILE
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol import signals as s
from ctor_desktop.system.text import unified_diff
from tests.changes.driving import changed_lines, changes, edit, notice, revert
from tests.support.core import configure, until
from tests.support.model_server import Call, Hang, Say
from tests.support.script import draft, first_task

pytestmark = pytest.mark.anyio
LINES = "".join(f"line {number}\n" for number in range(30))
EDITS = st.dictionaries(st.integers(0, 29), st.sampled_from(["", "new\n", "one\ntwo\n"]), min_size=1, max_size=4)


@given(EDITS, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.booleans())
def test_reverting_every_hunk_in_turn_gives_the_old_bytes(edits, end, encoding, last_break):
    def saved(text):
        return Version(FILE, (text if last_break else text[:-1]).replace("\n", end).encode(encoding))

    edited = "".join(edits.get(number, line) for number, line in enumerate(LINES.splitlines(True)))
    now = saved(edited)
    for number in reversed(range(unified_diff(LINES, edited, "a").count("\n@@"))):
        now = without_hunk("a", saved(LINES), now, number)
    assert now == saved(LINES)


async def test_each_scope_shows_its_own_changes_even_during_a_turn(core, model, project):
    project.git("switch", "-qc", "feature")
    project.write("committed.txt", "on the branch\n")
    project.commit()
    tab = await core.open(Mode.ACCEPT_EDITS)
    await tab.say("one", Call("write_file", path="first.txt", content="1\n"), Say("One."))
    project.write("mine.txt", "mine\n")
    project.write(".env", "KEY=1\n")
    model.play(Call("write_file", path="second.txt", content="2\n"), hang := Hang())
    await tab.do(c.Send, "two")
    await until(hang.reached.is_set)
    assert await changed_lines(tab, "turn") == {"second.txt": ["+2"]}
    await tab.do(c.Stop)
    assert list(await changes(tab, "session")) == ["first.txt", "second.txt"]
    uncommitted = await changes(tab, "uncommitted")
    assert {path: file.suggested for path, file in uncommitted.items()} == {
        ".env": False,
        "first.txt": True,
        "mine.txt": False,
        "second.txt": True,
    }
    assert set(await changes(tab, "branch")) == {*uncommitted, "committed.txt"}
    assert tab.signals(s.ChangesShown)[-1].base == "main"


async def test_a_revert_keeps_the_persons_edits_and_can_be_undone_after_a_restart(core, model, project):
    project.write("long.txt", LINES)
    project.commit()
    tab = await core.open(Mode.ACCEPT_EDITS)
    await tab.say("edit", edit("line 2\n", "two\n", "long.txt"), edit("line 27", "last", "long.txt"), Say("Done."))
    project.write("long.txt", both := project.read("long.txt").replace("line 14", "mine"))
    stale = (await changes(tab, "turn"))["long.txt"].digest
    await revert(tab, "turn", "long.txt", hunk=1)
    assert await changed_lines(tab, "turn") == {"long.txt": ["-line 2", "+two"]}
    await tab.do(g.RevertChange, "turn", "long.txt", stale)
    assert "has changed since it was shown" in notice(tab)
    await revert(tab, "session", "long.txt")
    assert project.read("long.txt") == LINES.replace("line 14", "mine")

    tab = await core.restart(tab)
    await tab.do(g.UndoRevert)
    await tab.do(g.UndoRevert)
    assert (project.read("long.txt"), tab.state.work.reverts) == (both, [])
    await tab.say("and?")
    assert model.heard("The person has reverted")


async def test_a_revert_to_the_last_commit_follows_gits_line_ends_and_covers_new_and_deleted_files(core, project):
    project.write(".gitattributes", "*.txt text eol=crlf\n")
    project.write("dos.txt", "a\r\nb\r\n")
    project.commit()
    project.write("dos.txt", "a\r\nchanged\r\n")
    project.write("new.bin", b"\0\1\2")
    project.write("large.txt", "x" * 2_000_001)
    (project.root / "README.md").unlink()
    tab = await core.open()
    for path in await changes(tab, "uncommitted"):
        await revert(tab, "uncommitted", path)
    assert "large.txt is over 2 MB" in notice(tab)
    assert (project.read("dos.txt"), project.git("diff", "HEAD"), project.has("new.bin")) == ("a\r\nb\r\n", "", False)
    await tab.do(g.UndoRevert)
    assert project.read("new.bin") == "\0\1\2"


@pytest.mark.long
async def test_what_is_reverted_during_a_run_in_place_stays_out_of_its_commit(core, project):
    configure(plan={"checkout": "in-place"})
    tab = await core.open()
    await tab.say("/plan shout", *draft())
    await tab.approve(edit("hello", "stray", "README.md"), Say("Shall I go on?"))
    await revert(tab, "turn", "README.md")
    await tab.say("go on", *first_task(), Say("More?"))
    assert "README.md" not in project.files_of()
    assert project.subjects()[-1] == "Add shouting"
