import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Delta
from ctor_desktop.ui.chat.find_bar import FindBar
from tests.ui.chat.driving import feed, lines
from tests.ui.chat.sample import SESSION, long_session, ran, records

Key = Qt.Key


@pytest.fixture
def find(chat, qtbot):
    def find(query):
        chat.find_bar()
        bar = chat.findChild(FindBar)
        bar.query.setText(query)
        qtbot.waitUntil(lambda: not bar.count.text().endswith("…"), timeout=30_000)
        return bar

    return find


def current(chat):
    """The line of the current match, which has to be in sight, and the matched text."""
    mark = chat.extraSelections()[-1]
    cursor = mark.cursor
    assert chat.viewport().rect().contains(chat.cursorRect(cursor))
    return cursor.block().text(), cursor.selectedText()


def test_it_goes_from_the_newest_match_to_the_oldest_and_round(chat, find, qtbot):
    chat.load(records(e.UserMessage("😀 One fish"), e.AssistantMessage("Two **FISH**\n\nRed fish")))
    bar, seen = find("fish"), []
    for _ in range(4):
        seen.append((bar.count.text(), *current(chat)))
        qtbot.keyClick(bar.query, Key.Key_Return)
    assert seen == [
        ("1 of 3", "Red fish", "fish"),
        ("2 of 3", "Two FISH", "FISH"),
        ("3 of 3", "😀 One fish", "fish"),
        ("1 of 3", "Red fish", "fish"),
    ]
    qtbot.keyClick(bar.query, Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert bar.count.text() == "1 of 3"
    assert (find("whale").count.text(), chat.extraSelections()) == ("No matches", [])


@pytest.mark.parametrize(
    "query", ["has no guard, so", "callers matter", "errors=1", "Ran 2 tests", "Mention it in", "nothing", "divide has"]
)
def test_it_finds_text_as_it_is_shown_also_in_folded_cards(chat, find, query):
    chat.load(SESSION)
    find(query)
    assert current(chat)[1] == query


@pytest.mark.parametrize(
    ("event", "count"),
    [
        (e.AssistantMessage("Fish, `fishes` and\n\n- **fish**", "no fish"), "1 of 4"),
        (e.AssistantMessage("[a](https://example.org/fish) fish"), "1 of 1"),
        (e.AssistantMessage("```fish\necho\n```\n\n| a |\n|-|\n| b | fish |"), "No matches"),
    ],
)
def test_it_counts_only_what_a_reply_shows(chat, find, event, count):
    chat.load(records(event))
    assert find("fish").count.text() == count


@pytest.mark.parametrize("query", ["größe", "fish", "Run"])
def test_it_finds_a_calls_words_through_escapes(chat, find, query):
    chat.load(records(*ran("shell", "\x1b[31mfi\x1b[0msh", command="ls", note="größe")))
    find(query)
    assert current(chat)[1] == query


def test_a_card_is_open_only_while_it_holds_the_current_match(chat, find, qtbot):
    chat.load(records(*ran("shell", "one fish", command="a"), *ran("shell", "two fish", command="b")))
    bar = find("fish")
    assert lines(chat) == ["Run  a", "Run  b", "two fish"]
    qtbot.keyClick(bar.query, Key.Key_Return)
    qtbot.keyClick(bar.query, Key.Key_Escape)
    assert lines(chat) == ["Run  a", "one fish", "Run  b"]


def test_an_old_message_is_reached_without_rendering_those_between(chat, find, qtbot):
    chat.load(long_session(600))
    find("Question 0")
    feed(chat, Delta("s", e.LEAD, "Streaming"))
    assert current(chat)[0] == "Question 0"
    count, bar = len(chat.page.rows), chat.verticalScrollBar()
    assert count < 500
    bar.setValue(bar.maximum())
    qtbot.waitUntil(lambda: len(chat.page.rows) > count)
    asked = [line for line in lines(chat) if line.startswith("Question")]
    assert asked == [f"Question {number}" for number in range(len(asked))]
    qtbot.keyClick(chat, Key.Key_End)
    assert (lines(chat)[-1], chat.at_end()) == ("Streaming", True)


def test_sending_a_message_goes_back_to_the_end(chat, find):
    chat.load(long_session(100))
    find("Question 0")
    feed(chat, *records(e.UserMessage("And now"), start=9_000))
    assert (lines(chat)[-1], chat.at_end()) == ("And now", True)


def test_the_count_follows_new_records_and_a_new_load(chat, find, qtbot):
    chat.load(records(e.UserMessage("fish")))
    bar = find("fish")
    feed(chat, *records(e.AssistantMessage("More fish"), start=2))
    qtbot.waitUntil(lambda: bar.count.text() == "2 of 2")
    chat.load([])
    assert bar.count.text() == "No matches"


@pytest.mark.parametrize("in_bar", [True, False])
def test_escape_closes_it_and_reaches_no_shortcut(chat, find, qtbot, in_bar):
    chat.load(records(e.UserMessage("fish")))
    bar, shortcut = find("fish"), QShortcut(Key.Key_Escape, chat)
    with qtbot.assertNotEmitted(shortcut.activated):
        qtbot.keyClick(bar.query if in_bar else chat, Key.Key_Escape)
    assert (bar.isVisible(), chat.hasFocus(), chat.extraSelections()) == (False, True, [])
