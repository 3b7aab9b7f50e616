import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette, QTextCursor, QTextDocument

from ctor_desktop.ui.richtext.markdown import MarkdownView
from ctor_desktop.ui.richtext.page import RowDocument
from ctor_desktop.ui.richtext.prose import markdown_rows
from ctor_desktop.ui.richtext.rows import Row, Span
from ctor_desktop.ui.widgets import theme
from tests.ui.chat.sample import REPLY, SESSION

ROWS = [*markdown_rows(REPLY), Row(), Row(gap=5, left=9), Row((Span("😀 \ufdd0"),))]
AWKWARD = [row for row in ROWS if row.table or not row.spans]
LONG_PLAN = "# Long\n\n" + "".join(f"- [ ] Step {n}\n  Verify: `test {n}`\n" for n in range(170))


@pytest.fixture
def view(shown):
    return shown(MarkdownView())


def written(*versions):
    page = RowDocument(document := QTextDocument())
    for rows in versions:
        page.show(rows)
    return document.toHtml(), [page.extent(index) for index in range(len(page.rows))]


@given(st.lists(st.lists(st.sampled_from(ROWS) | st.sampled_from(AWKWARD), max_size=8), min_size=2, max_size=4))
def test_a_page_does_not_depend_on_what_it_showed_before(qapp, versions):
    assert written(*versions) == written(versions[-1])


def test_a_plan_opens_at_its_top_and_keeps_the_place_when_it_changes(shown):
    view = MarkdownView()
    view.set_plan(LONG_PLAN)
    assert shown(view).verticalScrollBar().value() == 0
    view.verticalScrollBar().setValue(3000)
    top = view.page.rows[view.index_at(0)]
    view.set_plan(LONG_PLAN.replace("# Long\n", "# Long\n\nNew\n\nwords\n").replace("[ ] Step 3\n", "[x] Step 3\n"))
    assert view.page.rows[view.index_at(0)] == top
    assert sum(bool(row.mark) for row in view.page.rows) == 170
    view.set_plan(LONG_PLAN.replace("Long", "Other").replace("Step", "Part").replace("test", "try"))
    assert view.verticalScrollBar().value() == 0


def test_copying_gives_plain_text_with_marks_and_cells(view):
    view.set_plan("Intro `a` b\n\n1. one\n2. two\n\n| a | b |\n|-|-|\n| c | d |\n\nEnd")
    view.selectAll()
    assert view.createMimeDataFromSelection().text() == "Intro a b\n1. one\n2. two\na\tb\nc\td\nEnd"


def test_a_table_of_long_words_fits_and_copies_as_written(view):
    word = "some/longPath/" * 12
    view.set_plan(f"| a | b |\n|-|-|\n| `{word}` | {'x' * 200} |")
    assert view.document().size().width() <= view.viewport().width()
    view.selectAll()
    assert word in view.createMimeDataFromSelection().text()


def test_scroll_bars_may_come_and_go_in_the_middle_of_a_change(view):
    wide = "|a" * 200 + "|\n" + "|-" * 200 + "|\n\n"
    for text in (wide + LONG_PLAN, "Short", LONG_PLAN + "\n" + wide, "Short"):
        view.verticalScrollBar().setValue(2000)
        view.set_plan(text)
        view.grab()
        assert view.horizontalScrollBar().isVisible() == (wide in text)


def test_a_code_block_is_copied_by_mouse_and_by_keyboard(view, qtbot):
    view.set_plan("```\nfirst\n  line\n```\n\n```\nsecond\n```")
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.placed(0).button.center().toPoint())
    assert QGuiApplication.clipboard().text() == "first\n  line"
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(view, key)
    assert QGuiApplication.clipboard().text() == "second"


def test_a_link_opens_outside_once_and_its_menu_shows_the_address(view, qtbot, opened):
    view.set_plan("[the documentation](https://example.org/?a&b)")
    point = view.cursorRect(QTextCursor(view.page.block(0))).center() + QPoint(20, 0)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
    assert opened == ["https://example.org/?a&b"]
    assert "the documentation" in view.toPlainText()
    action = view.menu_for(0).actions()[0]
    action.trigger()
    assert (action.text(), len(opened)) == ("Open https://example.org/?a&&b", 2)


def test_an_image_is_never_loaded(view):
    view.set_plan("![chart](/tmp/chart.png)")
    assert view.toPlainText().strip() == "Image: chart (/tmp/chart.png)"
    assert not any(form.isImageFormat() for form in view.document().allFormats())


def test_the_text_follows_the_zoom(view, monkeypatch):
    view.set_plan("# Title")
    before = view.page.bounds(0).height()
    monkeypatch.setattr(theme, "TEXT_SIZE", 28)
    view.changeEvent(QEvent(QEvent.Type.StyleChange))
    assert view.page.bounds(0).height() > 1.4 * before


def test_a_new_theme_recolours_the_text(view, qapp, qtbot):
    view.set_plan("Words")
    before = qapp.palette()
    try:
        qapp.setPalette(QPalette(QColor(theme.DARK.window)))
        qtbot.waitUntil(lambda: view.page.theme is theme.DARK)
        assert view.page.block(0).textFormats()[0].format.foreground().color() == QColor(theme.DARK.text)
    finally:
        qapp.setPalette(before)


def test_a_strip_looks_the_same_with_only_its_own_rows_painted(chat, monkeypatch):
    def strips():
        viewport = chat.viewport()
        return [viewport.grab(QRect(0, top, viewport.width(), 7)).toImage() for top in range(0, viewport.height(), 7)]

    chat.load(SESSION)
    chat.verticalScrollBar().setValue(0)
    painted, rows = strips(), chat.in_sight()
    monkeypatch.setattr(chat, "in_sight", lambda _area=None: rows)
    assert painted == strips()
