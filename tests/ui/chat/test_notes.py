import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextCursor

from ctor_desktop.ui.richtext.markdown import LONG_TEXT_LINES, MarkdownView, Note
from tests.ui.chat.driving import click, heard, hover, index_of, lines
from tests.ui.chat.sample import PLAN

CODE = "Intro\n\n```\nalpha\nbeta\n```\n\nOutro\n"
TODOS = "---\nname: T\ntodos:\n  - content: First\n    status: pending\n  - content: Second\n---\nBody\n"


@pytest.fixture
def view(shown):
    view = shown(MarkdownView())
    view.set_plan(PLAN)
    return view


def select(view, first, last):
    cursor = view.document().find(first)
    cursor.setPosition(view.document().find(last).selectionEnd(), QTextCursor.MoveMode.KeepAnchor)
    view.setTextCursor(cursor)


@pytest.mark.parametrize(
    ("text", "first", "last", "selected"),
    [
        (PLAN, "Reject", "zero", (1, 1)),
        (PLAN, "Write a test", "Add the", (9, 12)),
        ("\ufeff" + PLAN.replace("\n", "\r\n"), "Mention", "README", (13, 13)),
        (CODE, "beta", "beta", (5, 5)),
        (TODOS, "Second", "Second", (6, 6)),
        (TODOS, "Body", "Body", (8, 8)),
        ("a\n\n[ref]: /there\n", "ref", "there", (3, 3)),
    ],
)
def test_a_selection_knows_its_lines(view, qtbot, text, first, last, selected):
    view.set_plan(text)
    assert view.selected_lines() is None
    with qtbot.waitSignal(view.selection_changed):
        select(view, first, last)
    assert view.selected_lines() == selected


def test_lines_are_those_of_the_newest_text(view):
    view.set_plan("New\n\n" + PLAN)
    select(view, "Mention", "README")
    assert view.selected_lines() == (15, 15)


@pytest.mark.parametrize(
    ("text", "line", "above"),
    [
        (PLAN, 9, "Verify fails"),
        (PLAN, 10, "Verify fails"),
        (PLAN, 8, "Task 1"),
        (PLAN, 999, "Mention"),
        (PLAN, 0, "Reject"),
        (CODE, 4, "beta"),
        (TODOS, 4, "First"),
    ],
)
def test_notes_stand_under_the_block_of_their_line(view, text, line, above):
    view.set_notes({line: [Note("<b>One</b>", "warning", "warning"), Note("Two", "accent", key="k")]})
    view.set_plan(text)
    assert lines(view)[index_of(view, above) + 1 :][:2] == ["<b>One</b>", "Two"]
    view.set_notes({})
    assert "Two" not in lines(view)


def test_the_notes_of_one_block_are_in_the_order_of_their_lines(view):
    view.set_plan(CODE)
    view.set_notes({5: [Note("Later", "muted")], 4: [Note("Sooner", "muted")], 8: [Note("", "muted", "info", "k")]})
    assert lines(view) == ["Intro", "alpha", "beta", "Sooner", "Later", "Outro", ""]


def test_a_note_with_a_key_is_chosen_by_mouse_and_by_keyboard(view, qtbot):
    chosen = heard(view.note_chosen)
    view.set_notes({1: [Note("Plain", "muted"), Note("Mine", "accent", "chat", "k")]})
    click(qtbot, view, "Plain")
    click(qtbot, view, "Mine")
    qtbot.keyClick(view, Qt.Key.Key_Down)
    qtbot.keyClick(view, Qt.Key.Key_Return)
    assert chosen == [("k",), ("k",)]


def test_a_block_is_chosen_by_mouse_and_by_keyboard_once_someone_listens(view, qtbot):
    assert hover(view, "ZeroDivisionError") == []
    chosen = heard(view.line_chosen)
    (button,) = hover(view, "ZeroDivisionError")
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(view, key)
    assert chosen == [(9,), (7,)]


def test_a_bar_stands_beside_changed_blocks_only(view):
    view.set_changed_lines({12})
    image, accent = view.viewport().grab().toImage(), QColor(view.page.theme.accent)
    edges = [view.placed(index_of(view, text)).column for text in ("Write a test", "Add the guard")]
    assert [image.pixelColor(int(edge.left()) - 11, int(edge.center().y())) == accent for edge in edges] == [
        False,
        True,
    ]


def test_a_very_long_plan_arrives_later_and_can_be_scrolled_to_any_line(view, qtbot):
    text = "".join(f"- [ ] Step {number}\n" for number in range(1, 2 * LONG_TEXT_LINES))
    view.set_plan("Stale\n" + text)
    view.set_plan(text)
    view.scroll_to_line(1_500)
    qtbot.waitUntil(lambda: lines(view)[view.index_at(view.margin + 5)] == "Step 1500", timeout=30_000)
    assert lines(view)[0] == "Step 1"
