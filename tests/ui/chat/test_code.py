import pytest

from ctor_desktop.ui.richtext.code import code_rows, diff_rows, output_rows
from ctor_desktop.ui.richtext.diff import MAX_HEIGHT, DiffView
from ctor_desktop.ui.richtext.diff_lines import diff_counts
from ctor_desktop.ui.richtext.text import revealed
from tests.ui.chat.sample import DIFF


def test_a_diff_is_tinted_and_coloured_as_its_file():
    rows = diff_rows(DIFF)[3:]
    assert [row.tint for row in rows] == ["", "danger_tint", *["success_tint"] * 3]
    assert {span.text: span.style.colour for span in rows[3].spans}["raise"] == "accent"
    assert diff_counts(DIFF) == (3, 1)


def test_changed_lines_that_look_like_file_names_count():
    diff = "--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+++ new\n\\ No newline at end of file\n"
    assert diff_counts(diff + DIFF) == (4, 2)


def test_output_is_what_a_terminal_would_leave():
    output = "\x1b[1;31mred\x1b[0m\r\n10%\r100%\n\x1b]0;title\x07done\x00\n"
    assert [row.text for row in output_rows(output)] == ["red", "100%", "done‹U+0000›"]


@pytest.mark.parametrize(
    ("output", "notice"),
    [("x" * 50_000, "48,000 more characters"), ("line\n" * 10_000 + "end", "9,601 more lines")],
    ids=["wide", "long"],
)
def test_huge_output_is_cut_but_copied_whole(output, notice):
    rows = output_rows(output)
    assert notice in "".join(row.text for row in rows)
    assert rows[0].control.value == output


@pytest.mark.parametrize("language", ["python", "bash", "console", "robotframework", ""])
def test_colouring_never_changes_the_text(language):
    lines = ["", "\tif a:  ", "$ b '字", "", ""]
    assert [row.text for row in code_rows("\n".join(lines) + "\n", language)] == lines


@pytest.mark.parametrize("character", "\u202e\u2066\u200b\u200d\u00a0\u3164\ufe0f\r\x1b\u2028\ud800", ids=ascii)
def test_a_command_hides_no_character(shown, character):
    view = shown(DiffView())
    view.set_code(f"rm a{character}b 專案", "bash")
    assert view.toPlainText().strip() == f"rm a‹U+{ord(character):04X}›b 專案"


def test_prose_keeps_the_joiners_that_writing_needs():
    assert revealed("👩\u200d💻\u00a0✔\ufe0f", prose=True) == "👩\u200d💻\u00a0✔\ufe0f"


def test_a_huge_command_is_shown_whole(shown):
    view, command = shown(DiffView()), "echo " + "x" * 20_000 + "; rm -r build"
    view.set_code(command, "bash")
    view.selectAll()
    assert view.createMimeDataFromSelection().text() == command


def test_a_huge_diff_fills_in_and_gives_way_to_the_next(shown, qtbot):
    view, diff = shown(DiffView()), "+line\n" * 2500
    view.set_diff(diff)
    assert len(view.page.rows) < 2500
    qtbot.waitUntil(lambda: len(view.page.rows) == 2500)
    view.set_diff(diff)
    view.set_code("ls", "bash")
    assert view.toPlainText().strip() == "ls"


def test_the_size_hint_follows_the_content_up_to_a_cap(shown):
    view, heights = shown(DiffView()), []
    for lines in (1, 4, 400):
        view.set_code("ls\n" * lines, "bash")
        heights.append(view.sizeHint().height())
    assert heights[0] < heights[1] < heights[2] == MAX_HEIGHT
