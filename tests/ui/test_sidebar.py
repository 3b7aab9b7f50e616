import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.support.model_server import Call, Hang, Say
from tests.support.project import Project
from tests.ui.story import review

LIST, PROJECT = "Past sessions", "my 專案"


def converse(window, model, title, answer="Done."):
    model.play(Call("rename_session", title=title), Say(answer))
    window.send("hello")
    window.shows(answer)
    window.until(lambda: title in window.tabs())


def act_on(window, title, action):
    window.pick(LIST, title, end=True)
    menu = window.until(QApplication.activePopupWidget)
    menu.setActiveAction(next(each for each in menu.actions() if each.text().rstrip("…") == action))
    QTest.keyClick(menu, Qt.Key.Key_Return)


@pytest.fixture
def two(window, model):
    """The older session is closed."""
    converse(window, model, "Fix the pump", "The impeller was cracked.")
    window.menu("File", "New session")
    converse(window, model, "Paint <b>it</b>")
    window.press("Ctrl+Tab", "Message")
    window.press("Ctrl+W", "Message")
    window.lists(LIST, PROJECT, "Paint <b>it</b>", "Fix the pump")
    return window


def test_search_finds_words_of_a_closed_conversation(two):
    two.press("Ctrl+Shift+F", "Message")
    assert two.find("Search sessions").hasFocus()
    two.type("Search sessions", "IMPELLER")
    two.lists(LIST, PROJECT, "Fix the pump")
    assert "impeller" in two.find(LIST).entries[1].detail
    two.press("Down")
    two.press("Return")
    two.shows("The impeller was cracked.")
    assert two.find("Message").hasFocus()
    two.type("Search sessions", ' "%')
    two.lists(LIST, "No session matches")
    two.press("Esc")
    two.lists(LIST, PROJECT, "Paint <b>it</b>", "Fix the pump")


def test_open_and_closed_sessions_are_renamed(two):
    act_on(two, "Fix the pump", "Rename")
    two.type("Session name", "Pump")
    two.press("Return", "Session name")
    two.until(lambda: "Pump" in two.entries(LIST))
    two.menu("Session", "Rename session")
    two.type("Session name", "Paint")
    two.click("Rename")
    two.until(lambda: two.tabs() == ["Paint"])


def test_an_archived_session_is_put_away_and_comes_back(two):
    two.menu("Session", "Archive session")
    two.lists(LIST, PROJECT, "Fix the pump", "Archived")
    assert two.tabs() == []
    two.pick(LIST, "Archived")
    act_on(two, "Paint <b>it</b>", "Unarchive")
    two.lists(LIST, PROJECT, "Paint <b>it</b>", "Fix the pump")


def test_deleting_asks_first_and_leaves_no_draft(two, launch, home):
    two.type("Message", "a private draft")
    two.menu("Session", "Delete session")
    two.shows("Delete “Paint <b>it</b>”?")
    two.press("Return")
    two.lacks("Delete")
    assert two.tabs() == ["Paint <b>it</b>"]
    act_on(two, "Paint <b>it</b>", "Delete")
    two.click("Delete")
    two.lists(LIST, PROJECT, "Fix the pump")
    two.quit()
    assert "private" not in (home / "ctor/window.ini").read_text()
    launch().lists(LIST, PROJECT, "Fix the pump")


def test_a_draft_that_was_never_sent_outlasts_its_tab(window, launch):
    window.find("Change model")
    window.type("Message", "half a thought")
    window.click("Close tab")
    window.quit()
    window = launch()
    window.pick(LIST, "half a thought")
    window.holds("Message", "half a thought")


def test_a_projects_heading_starts_a_session_there(window, model, base):
    converse(window, model, "First")
    window.main.sessions.create(str(Project(base / "other").root))
    window.pick(LIST, PROJECT, end=True)
    assert window.tabs() == ["First", "other", PROJECT]


def test_an_open_session_shows_what_it_is_doing(window, model):
    model.play(Hang())
    window.send("hello")
    window.until(lambda: window.find(LIST).entries[-1].icon == ("working", "accent"))
    window.click("Stop")
    window.until(lambda: window.find(LIST).entries[-1].icon == ("chat", "muted"))


def test_the_sidebar_stays_hidden_once_it_is_hidden(window, launch):
    window.find(LIST)
    window.click("Show or hide sidebar")
    window.quit()
    window = launch()
    window.find("Change model")
    assert not window.has(LIST)
    window.menu("View", "Sidebar")
    assert window.has(LIST)


def test_the_sidebar_gives_its_room_to_a_review(window, model):
    window.main.resize(1024, 640)
    review(window, model).lacks(LIST)
    window.click("Collapse review")
    window.find(LIST)
    window.click("Show review")
    window.lacks(LIST)
    window.menu("View", "Sidebar")
    assert window.has(LIST)
