from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol.signals import Delta, Retrying
from ctor_desktop.ui.chat.transcript import KEPT_ROWS, Transcript
from tests.ui.chat.driving import click, feed, lines
from tests.ui.chat.sample import PLAN, REPLY, SESSION, call, long_session, ran, records


def test_live_and_reloaded_are_equal(chat, shown):
    for record in SESSION:
        if isinstance(reply := record.event, e.AssistantMessage):
            pieces = (reply.text[start : start + 7] for start in range(0, len(reply.text), 7))
            feed(chat, Delta("s", record.agent, reasoning=reply.reasoning))
            feed(chat, *(Delta("s", record.agent, piece) for piece in pieces))
        feed(chat, record)
    reloaded = shown(Transcript())
    reloaded.load(SESSION)
    assert chat.toHtml() == reloaded.toHtml()
    assert chat.viewport().grab().toImage() == reloaded.viewport().grab().toImage()


@pytest.mark.parametrize(
    "text",
    [
        "```python\nx = '''\n" + "if a: pass\n" * 250 + "'''\n```\n",
        "See [it].\n\n" + "- Item\n" * 250 + "\n[it]: https://example.org\n",
        "- Item\n" * 250 + "\n```python\nx = '''\n" + "if a: pass\n" * 60 + "'''\n```\n",
    ],
    ids=["long code", "a late link", "short code at the end"],
)
def test_a_long_reply_ends_up_as_if_it_were_rendered_whole(chat, shown, qtbot, text):
    (record,) = records(e.AssistantMessage(text))
    feed(chat, Delta("s", e.LEAD, text[:-30]))
    feed(chat, Delta("s", e.LEAD, text[-30:]))
    feed(chat, record)
    reloaded = shown(Transcript())
    reloaded.load([record])
    qtbot.waitUntil(lambda: chat.page.rows == reloaded.page.rows)


def test_what_a_session_shows_and_what_it_does_not(chat):
    chat.load(SESSION)
    text = chat.toPlainText()
    for shown in (
        "Read  calc.py",
        "Run  python3 -m unittest -q  Failed",
        "Write  calc.py  Refused\nPlan mode cannot change the project.",
        "Edit  calc.py  +3  −1",
        "Which error should it raise?\nValueError, please",
        "Approved plan  Reject a zero divisor",
        "Auto mode",
        "Unverified",
        "Step 2  Add the guard to calc.py.  Verified",
        "Committed  4f2a9c1  Guard the divisor  2 files",
        "Git has no name for you",
        "2 of 2 steps are done.",
        "the key is wrong",
        "This reply was cut off\nStopped",
    ):
        assert shown in text
    for hidden in (
        "system prompt",
        "a note for the model",
        "The callers matter",
        "Fresh context",
        "Working",
        "cli.py:3",
    ):
        assert hidden not in text


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (e.PlanRejected("Zero", PLAN), "Add the guard to calc.py."),
        (e.RunRevised("Zero", PLAN), "Revised plan  Zero"),
        (e.RunStarted("p.md", "Zero", PLAN, approved=False, commits=False), "Started plan  Zero"),
        (e.StepSettled("k", 1, "Do", "t", "skipped"), "Skipped"),
        (
            e.StepSettled("k", 1, "Do", "t", "verified", (e.Evidence("true", 0, "", 0, agents_choice=True),)),
            "own check",
        ),
        (e.ContextCleared(), "Fresh context"),
        (e.ImagesDropped(), "takes no images"),
        (e.ModelChosen(r.ModelChoice("http://localhost", "big", "high")), "now big, with high effort"),
        (e.ModelChosen(None), "the one in Settings"),
        (e.Rewound(1), "You rewound"),
        (e.Rewound(0, undoes=5), "took the rewind back"),
        (e.WorktreeEntered("/w/calc", "/w", "ctor/{zero}"), "Working on the branch ctor/{zero}"),
        (e.WorktreeLeft("keep", "ctor/zero"), "Kept the branch ctor/zero"),
        (
            e.TaskUndone("t", "Guard", e.WorkSpan("a", "b", ("calc.py",)), "4f2a9c1d07"),
            "Undone  4f2a9c1  Guard  1 file",
        ),
        (e.TaskRedone("t", "Guard", e.WorkSpan("a", "b", ()), problem="No name"), "not committed\nNo name"),
        (e.Rechecked(()), "No finished step"),
        (e.SecondOpinionGiven("d", "big", (e.OpinionPoint("", "Vague"),)), "Second opinion from big: 1 point"),
        (e.SecondOpinionGiven("d", "big", (), "Overloaded"), "No second opinion\nOverloaded"),
        (e.UserMessage("See", ("/data/images/shot.png",)), "See\nshot.png"),
        (e.UserNotice("<b>Mind</b>", "warning"), "<b>Mind</b>"),
        (e.UserNotice(""), "Hello"),
        (e.MailReceived("ada", "Ready"), "Message from ada  Ready"),
        (e.TurnEnded("closed"), "The app closed"),
        (e.UserMessage("**as typed**\n  indented"), "**as typed**\n  indented"),
    ],
)
def test_an_event_is_shown(chat, event, text):
    chat.load(records(e.AssistantMessage("Hello"), event))
    assert text in chat.toPlainText()


@pytest.mark.parametrize(
    "answer",
    [r.Deny("mind this"), r.Revise("mind this"), r.Approve("", feedback="mind this"), r.Unblock("retry", "mind this")],
)
def test_the_persons_words_in_an_answer_are_shown(chat, answer):
    request = r.Blocked("Stuck", "", ()) if isinstance(answer, r.Unblock) else r.Approval("Run")
    chat.load(records(e.Asked("q", "", request), e.Answered("q", answer)))
    assert lines(chat)[-1] == "mind this"


def test_deltas_are_drawn_without_being_asked(chat, qtbot):
    chat.take(Delta("s", e.LEAD, "Hello"))
    chat.take(Delta("s", "a1", "from a sub-agent"))
    qtbot.waitUntil(lambda: lines(chat) == ["Hello"])


def test_a_retry_voids_what_streamed_and_counts_down(chat, qtbot):
    feed(chat, *records(e.TurnStarted()))
    assert lines(chat) == ["Working…"]
    feed(chat, Delta("s", e.LEAD, "Half a"), Retrying("s", e.LEAD, "Overloaded", 900))
    assert lines(chat)[0].startswith("Trying again in ")
    feed(chat, Retrying("s", e.LEAD, "Overloaded", 0.1))
    qtbot.waitUntil(lambda: lines(chat) == ["Trying again: Overloaded"])
    feed(chat, Delta("s", e.LEAD, "Whole"))
    assert lines(chat) == ["Whole"]


def test_a_message_sent_during_a_reply_follows_it(chat):
    first, second, reply = records(
        e.UserMessage("First"), e.UserMessage("Second"), e.AssistantMessage("Answer", seen=1)
    )
    feed(chat, first, Delta("s", e.LEAD, "Ans"), second)
    assert lines(chat) == ["First", "Ans", "Second"]
    feed(chat, reply)
    assert lines(chat) == ["First", "Answer", "Second"]


def test_reasoning_that_was_opened_stays_open(chat, qtbot):
    feed(chat, Delta("s", e.LEAD, reasoning="Hmm"))
    click(qtbot, chat, "Thinking")
    feed(chat, *records(e.AssistantMessage("Yes", "Hmm")))
    assert lines(chat) == ["Reasoning", "Hmm", "Yes"]


def test_a_call_runs_waits_and_is_interrupted(chat):
    started, replied, asked, answered, ended = records(
        e.TurnStarted(),
        e.AssistantMessage("", calls=(call("shell", command="make"),)),
        e.Asked("q", "c", r.Approval("Run")),
        e.Answered("q", r.Allow()),
        e.TurnEnded("stopped"),
    )
    feed(chat, started, replied, asked)
    assert lines(chat) == ["Run  make  Waiting for you"]
    feed(chat, answered)
    assert [(row.text, row.mark.icon) for row in chat.page.rows] == [("Run  make", "spinner")]
    feed(chat, ended)
    assert lines(chat) == ["Run  make  Interrupted", "Stopped"]


@pytest.mark.parametrize(
    "arguments",
    ['{"path": "a', "[1]", "", '{"path": null}', '{"path": "\\ud800"}', "[" * 9999],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("name", ["read_file", "shell", "mcp__git__log", ""])
def test_a_call_with_any_arguments_opens(chat, qtbot, name, arguments):
    chat.load(
        records(
            e.AssistantMessage("", calls=(e.ToolCall("c", name, arguments),)), e.CallFinished("c", name, "ok", "Out")
        )
    )
    qtbot.keyClick(chat, Qt.Key.Key_Down)
    qtbot.keyClick(chat, Qt.Key.Key_Space)
    assert lines(chat)[-1] == "Out"


@pytest.mark.parametrize("order", [1, -1])
def test_a_step_is_shown_once_and_not_as_a_call_too(chat, order):
    reply, result = ran("finish_step", "No", "failed", step=1)
    failure = e.StepFailed("k", 1, "Do", "it exited with 1", e.Evidence("false", 1, "", 0))
    again, ticked = ran("finish_step", "Ticked", step=1)
    done = e.StepSettled("k", 1, "Do", "t", "unverified")
    feed(chat, *records(reply, *[failure, result][::order], again, done, ticked))
    assert lines(chat) == ["Step 1  Do  Failed", "It exited with 1", "Step 1  Do  Unverified"]


def test_the_steps_and_commits_of_one_reply_stand_among_its_calls_in_order(chat):
    calls = (call("finish_step", "a", step=1), call("shell", "b", command="make"), call("finish_step", "c", step=2))
    first = e.StepSettled("k", 1, "Do", "t", "unverified"), e.TaskClosed("t", "Task", "abc1234", ("a.py",))
    results = e.CallFinished("a", "finish_step", "ok", ""), e.CallFinished("b", "shell", "ok", "")
    failure = e.StepFailed("l", 2, "More", "it failed", e.Evidence("false", 1, "", 0))
    feed(chat, *records(e.AssistantMessage("", calls=calls), *first, *results, failure))
    assert [line.split("  ")[0] for line in lines(chat)] == ["Step 1", "Committed", "Run", "Step 2", "It failed"]


def test_cards_toggle_by_mouse_and_by_keyboard(chat, qtbot):
    chat.load(records(*ran("read_file", "one", path="a"), *ran("shell", "two", command="b")))
    click(qtbot, chat, "Read  a")
    assert lines(chat) == ["Read  a", "one", "Run  b"]
    click(qtbot, chat, "Read  a")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(chat, key)
    assert lines(chat) == ["Read  a", "Run  b", "two"]
    qtbot.keyClick(chat, Qt.Key.Key_Return)
    assert lines(chat) == ["Read  a", "Run  b"]


def test_a_run_of_reads_and_searches_is_one_line(chat, qtbot, shown):
    thought = e.AssistantMessage("", "And now?", (call("grep", pattern="divide"),))
    session = records(
        *ran("read_file", "one", path="src/a.py"),
        thought,
        e.CallFinished("c", "grep", "ok", "needle"),
        *ran("read_file", "two", path="b.py"),
        *ran("read_file", "No such file", "failed", path="c.py"),
        *ran("read_file", "four", path="d.py"),
    )
    feed(chat, *session)
    apart = ["Read  c.py  Failed", "No such file", "Read  d.py"]
    assert lines(chat) == ["2 reads, 1 search  a.py, divide, b.py", *apart]
    click(qtbot, chat, "2 reads")
    assert lines(chat)[1:] == ["Read  src/a.py", "Reasoning", "Search  divide", "Read  b.py", *apart]

    chat.load(session)
    chat.find_bar()
    qtbot.keyClicks(chat.focusWidget(), "needle")
    qtbot.waitUntil(lambda: "needle" in lines(chat))


def test_a_command_outside_the_sandbox_says_so(chat):
    reply, result = ran("shell", command="make")
    check = e.Evidence("make", 0, "", 0, unsandboxed=True)
    step = e.StepSettled("k", 1, "Do", "t", "verified", (check,))
    chat.load(records(reply, result, reply, replace(result, unsandboxed=True), step))
    assert ["Outside the sandbox" in line for line in lines(chat)] == [False, True, True]


def test_comments_and_notices_stay_text_around_what_they_quote(chat):
    typed = ["Not __init__, *a* or **b**", "# 1. c\\_d &amp; <i>e</i> [f](g)", "> __name__", "---"]
    text, step = "\n".join(typed), "- [ ] Create `farewell.py`."
    asked = e.Asked("q", "", r.Review("plan.md", "", f"{step}\n  In `__name__`", "", (), ()))
    on_diff = e.UserMessage(f"On `a.py`, line 1:\n\n````diff\n+x = 1\n+```\n````\n\n{text}")
    notice = e.UserNotice("Run `make` for **all** of __init__.py, *.c and **/*.h\n> assert __x__")
    chat.load(records(asked, e.Answered("q", r.Revise(f"> {step}\n\n{text}")), on_diff, notice))
    assert lines(chat)[1:] == [
        *("Create farewell.py.", *typed),
        *("On a.py, line 1:", "+x = 1", "+```", *typed),
        *("Run make for all of __init__.py, *.c and **/*.h", "> assert __x__"),
    ]


def test_a_waiting_message_joins_the_chat_when_the_model_gets_it(chat):
    waiting = [e.UserMessage(text, waiting=True) for text in ("Kept", "Withdrawn")]
    *before, delivered = records(*waiting, e.AssistantMessage("Answer"), e.MessageTakenBack(2), e.MessageDelivered(1))
    feed(chat, *before)
    assert lines(chat) == ["Answer"]
    feed(chat, delivered)
    assert lines(chat) == ["Answer", "Kept"]


def test_a_sub_agents_wait_for_a_limit_shows_in_the_leads_chat(chat):
    started, ended = records(e.TurnStarted(), e.TurnEnded("stopped"))
    feed(chat, started, Retrying("s", "a1", "Used up", 7230))
    assert lines(chat)[0].startswith("Trying again in 2:0")
    feed(chat, ended, ended)
    assert "Trying again" not in chat.toPlainText()


def test_a_sub_agents_card_follows_it_and_opens_its_transcript(chat, qtbot):
    *before, last = records(
        e.AssistantMessage("", calls=(call("agent", task="Look"),)),
        e.AgentStarted("a1", "c", "explore", "", "Look"),
        ("a1", e.ModelNote("Your task: Look")),
        ("a1", e.AssistantMessage("", calls=(call("read_file", path="a.py"),))),
        ("a1", e.CallFinished("c", "read_file", "ok", "")),
        ("a1", e.AssistantMessage("Found it")),
    )
    feed(chat, *before)
    assert lines(chat) == ["Explore agent  Look", "Read a.py"]
    click(qtbot, chat, "Explore agent")
    inner = chat.findChild(Transcript)
    feed(chat, last)
    qtbot.waitUntil(lambda: lines(inner) == ["Look", "Read  a.py", "Found it"])
    assert inner.isVisible()
    assert lines(chat)[1] == "Found it"


@pytest.mark.parametrize("paste", ["line\n" * 200, "word " * 2000], ids=["lines", "words"])
def test_a_long_paste_is_folded(chat, qtbot, paste):
    chat.load(records(e.UserMessage(paste + "END")))
    assert "END" not in chat.toPlainText()
    click(qtbot, chat, "more characters")
    assert chat.toPlainText().endswith("END")


def test_a_huge_plans_card_shows_its_start(chat):
    chat.load(records(e.PlanRejected("Huge", "\n" * 1_999 + "Shown\nLeft\nout\n")))
    assert lines(chat)[1:] == ["Shown", "… 2 more lines. Copy message copies them all."]


def test_a_teammate_spins_only_while_it_works(chat):
    spawn, spawned = ran("agent", task="Look", kind="teammate")
    events = [
        *(e.TurnStarted(), spawn, e.AgentStarted("a1", "c", "teammate", "ada", "Look"), spawned),
        *(
            ("a1", event)
            for event in (
                *ran("exit_plan_mode"),
                e.ModelNote("Approved"),
                e.AssistantMessage("Done"),
                e.ModelNote("Mail"),
            )
        ),
        e.TurnEnded("stopped"),
    ]
    spinning = []
    for record in records(*events):
        feed(chat, record)
        spinning.append(chat.page.rows[0].mark.icon == "spinner")
    assert spinning[3:] == [True, True, False, True, False, True, False]
    assert lines(chat)[0] == "ada  Look  Interrupted"


def test_copy_message_gives_the_markdown(chat):
    chat.load(records(e.UserMessage("Why?"), e.AssistantMessage(REPLY)))
    next(action for action in chat.menu_for(3).actions() if action.text() == "Copy message").trigger()
    assert QGuiApplication.clipboard().text() == REPLY


def test_a_selection_across_messages_outlives_streaming(chat):
    chat.load(records(e.UserMessage("Why?"), e.AssistantMessage("Because.")))
    chat.selectAll()
    feed(chat, Delta("s", e.LEAD, "More"), Delta("s", e.LEAD, " words"))
    assert chat.createMimeDataFromSelection().text() == "Why?\nBecause."


def test_it_follows_the_end_only_while_the_person_is_there(shown):
    chat = Transcript()
    chat.load(long_session(20))
    bar = shown(chat).verticalScrollBar()
    feed(chat, Delta("s", e.LEAD, "line\n" * 50))
    assert bar.value() == bar.maximum() > 0
    bar.setValue(place := bar.value() - 100)
    feed(chat, Delta("s", e.LEAD, "line\n" * 50))
    assert bar.value() == place


def test_it_follows_in_the_same_column_once_a_scroll_bar_appears(chat):
    columns = set()
    for record in records(*(e.AssistantMessage("line\n" * 5) for _ in range(10))):
        feed(chat, record)
        chat.grab()
        columns.add((chat.placed(0).column.left(), chat.placed(0).column.right()))
        assert chat.page.bounds(len(chat.page.rows) - 1).bottom() < chat.scrolled().y() + chat.viewport().height()
    assert chat.verticalScrollBar().maximum() > 0
    assert columns == {(70, 830)}


def test_older_messages_load_on_scrolling_up_without_a_jump(chat, qtbot):
    chat.load(long_session(5000))
    count, bar = len(chat.page.rows), chat.verticalScrollBar()
    assert count < 300
    assert "Question 2499" in lines(chat)
    bar.setValue(50)
    row, offset = chat.page.rows[3], chat.page.bounds(3).top() - 50
    qtbot.waitUntil(lambda: len(chat.page.rows) > count)
    index = next(index for index, each in enumerate(chat.page.rows) if each is row)
    assert chat.page.bounds(index).top() - bar.value() == pytest.approx(offset, abs=1)


def test_a_long_run_lets_go_of_its_oldest_rows(chat):
    feed(chat, *records(*(e.AssistantMessage("line\n" * 100) for _ in range(30))))
    assert len(chat.page.rows) <= KEPT_ROWS + 100
    assert chat.at_end()


def test_a_call_that_was_dropped_is_not_shown(chat):
    calls = e.ToolCall("a", "shell", '{"command": "make"}'), e.ToolCall("b", "shell", '{"command": "later"}')
    results = e.CallFinished("a", "shell", "failed", ""), e.CallFinished("b", "shell", "interrupted", "", dropped=True)
    chat.load(records(e.AssistantMessage("", calls=calls), *results))
    assert chat.toPlainText().strip() == "Run  make  Failed"
