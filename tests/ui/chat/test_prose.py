import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.ui.chat.stream import Stream
from ctor_desktop.ui.richtext.plan_prose import plan_rows
from ctor_desktop.ui.richtext.prose import markdown_rows
from tests.ui.chat.sample import PLAN

PIECES = [
    *("\n", "\n", "\n\n", "\r\n", "  ", "    ", "word ", "字", "**", "`", "~~", "# ", "- ", "1. ", "2", "> ", "- [x] "),
    *("```\n", "```python\n", "```markdown\n", "x = 'a'\n", "---\n", "===\n", "| a | b |\n", "|---|---|\n"),
    *("<!--", "-->", "[a](https://example.org)", "$$\n", "$", "\\[\n", "\\]\n", "שלום "),
]


def texts(rows):
    cells = (span.text for row in rows if row.table for line in row.table.cells for cell in line for span in cell)
    return "\n".join([*(row.text for row in rows), *cells])


def styles(text):
    return {span.text: span.style for row in markdown_rows(text) for span in row.spans}


@given(st.lists(st.sampled_from(PIECES), min_size=10, max_size=50).map("".join), st.integers(1, 9))
def test_a_stream_equals_one_shot_at_every_moment(text, size):
    stream = Stream()
    for start in range(0, len(text), size):
        stream.text += text[start : start + size]
        assert stream.rows() == markdown_rows(stream.text)


@pytest.mark.parametrize("text", ["```\n```py\na\n```\n\nb\n\nc\n\n```\n\nd\n", "<!-- a\n\nb\n\nc\n\n-->\n\nd\n"])
def test_a_stream_rereads_a_block_that_turns_out_longer(text):
    stream = Stream()
    for character in text:
        stream.text += character
        assert stream.rows() == markdown_rows(stream.text)


ITEMS = [
    "- a\n",
    "- b\n",
    "* c\n",
    "8. d\n",
    "1. e\n",
    "1) f\n",
    "  - g\n",
    " - h\n",
    "-\n",
    "- | -\n",
    "- - -\n",
    "\n",
    "i\n",
]


@given(
    st.lists(st.sampled_from([*ITEMS, "  ```\n", "<!--\n", "-->\n", "$$\n", "- שלום\n"]), max_size=9),
    st.sampled_from(ITEMS[:5]),
)
@pytest.mark.slow
def test_a_streamed_list_equals_one_shot_at_every_moment(pieces, item):
    stream = Stream()
    for character in "".join(piece + item * (index % 4) for index, piece in enumerate(pieces, 1)):
        stream.text += character
        assert stream.rows() == markdown_rows(stream.text)


def test_the_items_of_a_streamed_list_are_rendered_once():
    stream = Stream()
    stream.text = "- item\n" * 9
    before = stream.rows()
    stream.text += "- item\n"
    assert stream.rows()[5] is before[5]


def test_inline_styles():
    found = styles("**bold** *slanted* ~~gone~~ `code`")
    assert found["bold"].weight == 600
    assert found["slanted"].italic
    assert found["gone"].struck
    assert found["code"].mono


def test_lists_keep_their_numbers_and_boxes():
    rows = markdown_rows("7. seven\n8. eight\n   - [x] done\n   - [ ] open\n   - [x](https://example.org)")
    assert [(row.mark.text, row.text) for row in rows] == [
        ("7.", "seven"),
        ("8.", "eight"),
        ("- [x]", "done"),
        ("- [ ]", "open"),
        ("•", "x"),
    ]
    assert rows[2].left > rows[1].left


def test_code_is_coloured_and_an_unknown_language_is_plain():
    assert styles("```python\nreturn\n```")["return"].colour == "accent"
    assert styles("```no-such\nreturn\n```")["return"].colour == "text"


def test_html_is_text():
    assert texts(markdown_rows("List<Item> <img src=x>\n\n<div>\nhi")) == "List<Item> <img src=x>\n<div>\nhi"


@pytest.mark.parametrize("address", ["file:///etc/hosts", "javascript:go()", "//host/share", "vscode://x"])
def test_no_scheme_but_the_webs_and_mails_makes_a_link(address):
    rows = markdown_rows(f"[a]({address}) ![b]({address}) [c](https://example.org) <mailto:me@example.org>")
    assert rows[0].links == ["https://example.org", "mailto:me@example.org"]


def test_a_plan_flows_but_labels_and_checks_keep_their_lines():
    lines = texts(plan_rows(PLAN)).split("\n")
    assert "Goal: divide raises ValueError when the divisor is zero." in lines
    assert "Tech stack: Python, unittest" in lines
    assert "Verify fails: python3 -m unittest -q with ZeroDivisionError" in lines
    assert "Optional · Mention it in the README." in lines


@pytest.mark.parametrize("label", ["verify:", "**Verify:**", "**VERIFY FAILS**："])
def test_a_check_in_any_spelling_has_its_own_line(label):
    assert [row.text for row in plan_rows(f"- [ ] Do it\n  {label} `true`\n  and more")][::2] == ["Do it", "and more"]


@pytest.mark.parametrize(
    "text",
    [
        "<!-- SECRET -->",
        "<!--\nSECRET\n\n-->",
        "[//]: # (SECRET)",
        "- [ ] a\n\n  [note]: <SECRET>\n\n- [ ] b",
        "[docs](https://example.org/SECRET)",
        '[docs](https://example.org "SECRET")',
        "[](SECRET)",
        "![SECRET](a.png)",
        "![a](SECRET.png)",
        "| a |\n|---|\n| b | SECRET |",
        "- | a |\n  |---|\n  | b | SECRET |",
        "```sh SECRET\nls\n```",
        "---\nname: a\noverview: SECRET\n---\n# Title",
        "---\ntodos:\n  - content: a\n    status: pending\n---\n[//]: # (SECRET)",
        "> " * 120 + "SECRET",
    ],
)
def test_nothing_in_a_plan_is_hidden(text):
    assert "SECRET" in texts(plan_rows(text))


def test_invisible_characters_in_a_plan_are_spelled_out():
    assert texts(plan_rows("Run `a\u202eb`\U000e0041")) == "Run a‹U+202E›b‹U+E0041›"


def test_a_plan_as_windows_saves_it_looks_the_same():
    assert plan_rows("\ufeff" + PLAN.replace("\n", "\r\n")) == plan_rows(PLAN)


def test_empty_widgets_import_no_parser_or_highlighter():
    program = """
import sys
from PySide6.QtWidgets import QApplication
from ctor_desktop.ui.chat import composer
from ctor_desktop.ui.richtext import diff
from ctor_desktop.ui.richtext import markdown
from ctor_desktop.ui.chat import transcript
app, chat = QApplication([]), transcript.Transcript()
chat.load(())
views = diff.DiffView(), markdown.MarkdownView(), composer.MessageEdit("Message")
print([name for name in ("markdown_it", "pygments", "pydantic", "yaml") if name in sys.modules])
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
