"""Text that is not plain English: Chinese emphasis, formulas and lists that run from the right."""

import pytest
from PySide6.QtGui import QTextCursor

from ctor_desktop.ui.chat.stream import Stream
from ctor_desktop.ui.richtext.plan_prose import plan_rows
from ctor_desktop.ui.richtext.prose import markdown_rows
from ctor_desktop.ui.richtext.view import RowView

chat_and_dock = pytest.mark.parametrize("render", [markdown_rows, plan_rows])


@chat_and_dock
@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("**目标：**可以合并。**风险：**none", ["目标：", "风险："]),
        ("这是**“重点”**内容，和**（备注）**一样", ["“重点”", "（备注）"]),
        ("**Note:**请看**`a.py`**文件", ["Note:", "a.py"]),
        ("これは*「大事」*です~~（旧）~~。", ["「大事」", "（旧）"]),
        ("**스크립트(script)**는", ["스크립트(script)"]),
        ("匹配*.py和*.js，以及 2 ** 3 的值，__init__方法", []),
        ("**Note:**none", []),
    ],
)
def test_emphasis_beside_chinese_japanese_and_korean(render, text, marked):
    [row] = render(text)
    assert [
        span.text for span in row.spans if span.style.weight > 400 or span.style.italic or span.style.struck
    ] == marked


@chat_and_dock
@pytest.mark.parametrize(
    "formula",
    [
        "So $a*b + c*d$ and $x_{i} \\{y\\}_{j}$.",
        "质能$E = m*c*c$方程",
        "$$\\left[a\\right] * b \\\\ c *d*$$",
        "So \\(a*b*c\\) and \\[x_1 = \\frac{*a*}{b}\\]",
        "$$\na *b*\n=\n- c \\\\\n+ d\n$$",
        "Then:\n\\[\n- x\n\\]",
    ],
)
def test_a_formula_is_left_whole(render, formula):
    assert "\n".join(row.text for row in render(formula)) == formula


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("From $5 to **$10**", "From $5 to $10"),
        ("$HOME is *not* $PWD/$USER", "$HOME is not $PWD/$USER"),
        ("$x is `a$`", "$x is a$"),
        ("\\[draft\\] and \\$*a*$", "[draft] and $a$"),
    ],
)
def test_prices_variables_and_escapes_are_no_formulas(text, shown):
    assert [row.text for row in markdown_rows(text)] == [shown]


@chat_and_dock
def test_a_list_that_runs_from_the_right_has_its_marks_there(shown, render):
    view = shown(RowView("Text"))
    view.show_rows(render("1. `a.py` הוא הקובץ\n   - [ ] README\n2. API\n\nNext:\n\n- English\n- مرحبا بالعالم"))
    items = [view.placed(index) for index, row in enumerate(view.page.rows) if row.mark]
    gaps = [view.cursorRect(QTextCursor(item.block)).x() - item.mark.center().x() for item in items]
    assert [gap < 0 for gap in gaps] == [True, True, True, False, True]
    assert all(abs(gap) < 150 for gap in gaps)
    assert items[1].mark.x() < items[0].mark.x()


@pytest.mark.parametrize(
    ("start", "rest"),
    [
        ("First.\n\n😀 The chosen", " words go on.\n\nAnd more."),
        ("A **bold and chosen word", "** that ends."),
        ("- one\n- the chosen", " item\n" + "- more\n" * 9),
        ("```python\nx = 1\nchosen", " = 2\ny = 3\n```\n"),
        ("| a | b |\n|---|---|\n| 1 | chosen", " |\n| 2 | 3 |\n"),
    ],
)
def test_a_selection_in_the_text_that_is_streaming_stays(shown, start, rest):
    view, stream = shown(RowView("Text")), Stream()
    stream.text = start
    view.show_rows(stream.rows())
    cursor = view.document().find("chosen")
    first, last = cursor.anchor(), cursor.position()
    cursor.setPosition(last)
    cursor.setPosition(first, QTextCursor.MoveMode.KeepAnchor)  # as by a drag to the left, which may go on
    view.setTextCursor(cursor)
    for character in rest:
        stream.text += character
        view.show_rows(stream.rows())
        assert (view.textCursor().selectedText(), view.textCursor().anchor() - view.textCursor().position()) == (
            "chosen",
            6,
        )
