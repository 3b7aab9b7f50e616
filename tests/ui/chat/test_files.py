import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ctor_desktop.protocol import events as e
from ctor_desktop.ui.richtext.code import output_rows
from ctor_desktop.ui.richtext.files import file_of
from ctor_desktop.ui.richtext.prose import markdown_rows
from tests.ui.chat.driving import heard, lines, point_of
from tests.ui.chat.sample import DIFF, ran, records


def files(rows):
    return [file for row in rows for link in row.links if (file := file_of(link))]


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("`src/a.py:12`", ("src/a.py", 12)),
        ("`calc.py`", ("calc.py", 0)),
        ("`calc.py:12:5`", ("calc.py", 12)),
        ("`./app/[id]/page.tsx:3-9`", ("./app/[id]/page.tsx", 3)),
        ("`/etc/nginx/größe.conf`", ("/etc/nginx/größe.conf", 0)),
        (r"`C:\src\a.py:7`", (r"C:\src\a.py", 7)),
        ("[it](src/a.py#L4-L8)", ("src/a.py", 4)),
        ("[it](calc.py:3)", ("calc.py", 3)),
        ("[`b.py`](my%20docs/a.md#usage)", ("my docs/a.md", 0)),
    ],
)
def test_a_path_in_a_reply_is_a_link(text, file):
    assert files(markdown_rows(text)) == [file]


@pytest.mark.parametrize(
    "text",
    [
        *("`os.path`", "`a/b`", "`1.5/2.0`", "`python calc.py`", "`*.py`", "`https://example.org/a.py`", "calc.py"),
        *("[a](#usage)", "![a](chart.png)", "[a](path:1:calc.py)", r"[a](\\\\host\\share\\a.py)", "`//host/a.py`"),
    ],
)
def test_what_is_no_local_path_is_no_link(text):
    assert files(markdown_rows(text)) == []


def test_places_in_a_programs_output_are_links():
    output = 'cli.py:3:import calc\n  File "/app/calc.py", line 2, in divide\ndocs/a.md\nsee calc.py\nexample.org:443'
    assert files(output_rows(output)) == [("cli.py", 3), ("/app/calc.py", 2), ("docs/a.md", 0)]
    assert [row.text for row in output_rows(output)] == output.split("\n")


def test_a_click_on_a_path_asks_for_the_file_and_folds_nothing(chat, qtbot, opened):
    edit = ran("edit_file", diff=DIFF, path="calc.py")
    chat.load(
        records(e.AssistantMessage("In `src/a.py:12`"), *ran("read_file", "x", path="my notes", offset=40), *edit)
    )
    wanted, before = heard(chat.file_wanted), lines(chat)
    for text in ("src/a.py", "my notes", "calc.py"):
        qtbot.mouseClick(chat.viewport(), Qt.MouseButton.LeftButton, pos=point_of(chat, text))
    assert wanted == [("src/a.py", 12), ("my notes", 40), ("calc.py", 2)]
    assert (lines(chat), opened) == (before, [])


@pytest.mark.parametrize(
    ("events", "modifier"),
    [
        ([e.AssistantMessage("In `calc.py`")], Qt.KeyboardModifier.NoModifier),
        (ran("read_file", path="calc.py"), Qt.KeyboardModifier.ShiftModifier),
    ],
)
def test_a_path_is_reached_by_keyboard(chat, qtbot, events, modifier):
    chat.load(records(*events))
    wanted = heard(chat.file_wanted)
    qtbot.keyClick(chat, Qt.Key.Key_Down)
    qtbot.keyClick(chat, Qt.Key.Key_Return, modifier)
    qtbot.keyClick(chat.findChild(QMenu), Qt.Key.Key_Return)
    assert wanted == [("calc.py", 0)]
