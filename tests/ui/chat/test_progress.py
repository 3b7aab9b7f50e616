"""What the chat shows of work that takes a while, and what it offers afterwards."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol.signals import Busy, CallOutput
from ctor_desktop.ui.chat.calls import LIVE_LINES
from ctor_desktop.ui.chat.history import KEPT_OUTPUT
from ctor_desktop.ui.chat.transcript import Transcript
from tests.ui.chat.driving import click, feed, heard, hover, lines
from tests.ui.chat.sample import CHECK, ran, records

OPINION = e.AgentStarted("a1", "", "explore", "Second opinion", "Critique the plan")


@pytest.mark.parametrize("tool", ["shell", "finish_step"])
def test_a_running_call_shows_its_last_lines(chat, tool):
    reply, result = records(*ran(tool, "All of it", "failed"))
    pieces = ("line\n" * 9_000, "\x1b[32mgre", "en\x1b[0m\n10%\r", "90%")
    feed(chat, reply, *(CallOutput("s", e.LEAD, "c", piece) for piece in pieces), CallOutput("s", "a1", "c", "other"))
    assert lines(chat)[1:] == ["line"] * (LIVE_LINES - 2) + ["green", "90%"]
    assert len(chat.items[-1].output) <= KEPT_OUTPUT
    feed(chat, result, CallOutput("s", e.LEAD, "c", "late"))
    assert not {"green", "late"} & set(lines(chat))


def test_compaction_says_that_it_runs_and_unfolds_to_its_summary(chat, qtbot):
    feed(chat, Busy("s", "compacting", busy=True))
    assert lines(chat) == ["Summarising the conversation to make room…"]
    feed(chat, *records(e.Compacted("We **fixed** it", (), e.Usage())), Busy("s", "compacting", busy=False))
    assert len(lines(chat)) == 1
    click(qtbot, chat, "summary")
    assert lines(chat)[1:] == ["We fixed it"]


def test_a_second_opinion_outlasts_the_turn_but_not_the_app(chat):
    past = records(e.TurnStarted(), OPINION, e.TurnEnded("finished"))
    feed(chat, *past)
    assert [chat.page.rows[0].mark.icon, *lines(chat)] == ["spinner", "Second opinion", "Starting"]
    feed(chat, *records(e.SecondOpinionGiven("d", "", ()), start=4))
    assert (chat.page.rows[0].mark.icon, lines(chat)[-1]) == ("agent", "Second opinion: no objections")
    chat.load(past)
    assert lines(chat)[0].endswith("Interrupted")


def test_a_recheck_shows_what_broke_with_its_output(chat):
    broken = e.Recheck(("k2",), e.Evidence("make lint", 1, "Line too long", 1), "it exited with 1")
    chat.load(records(e.Rechecked((e.Recheck(("k1",), CHECK, ""), broken))))
    assert lines(chat) == [
        "Checked again  1 broken  1 still passing",
        *("It exited with 1", "make lint", "Exit status 1 · 1.0 s", "Line too long"),
        CHECK.command,
    ]


def test_the_docks_own_events_are_not_shown(chat):
    tried = e.CheckTried("d", "true", "already passes", "")
    chat.load(
        records(e.AssistantMessage("Hello"), e.FindingsReturned(), tried, e.PausingSet(True), e.SessionArchived(True))
    )
    assert lines(chat) == ["Hello"]


@pytest.mark.parametrize(
    ("spending", "end", "choice"),
    [
        (False, e.Answered("q", r.Unblock("skip")), ["You chose to skip the step"]),
        (True, e.Answered("q", r.Unblock("retry")), ["You allowed more spending"]),
        (False, e.Withdrawn("q"), []),
    ],
)
def test_what_blocked_the_work_stays_in_the_chat(chat, spending, end, choice):
    feed(chat, *records(e.Asked("q", "", r.Blocked("Stuck", "No database", (), spending=spending)), end))
    assert lines(chat) == ["Stuck", "No database", *choice]


def test_a_message_offers_to_rewind_by_mouse_and_by_keyboard(chat, qtbot):
    chat.load(
        records(
            e.AssistantMessage("Hello"),
            e.UserMessage("First\nand more"),
            e.AssistantMessage("Answer"),
            e.UserMessage("Second"),
        )
    )
    wanted = heard(chat.rewind_wanted)
    assert hover(chat, "Answer") == []
    (button,) = hover(chat, "and more")
    assert button.accessibleName() == "Rewind to before this message"
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(chat, key)
    assert wanted == [(2,)]
    qtbot.keyClick(chat.findChild(QMenu), Qt.Key.Key_Return)
    assert wanted == [(2,), (4,)]


def test_a_sub_agents_task_offers_no_rewind(shown):
    chat = shown(Transcript(agent="a1"))
    chat.load(records(OPINION))
    assert hover(chat, "Critique") == []
