"""A whole day's work, from a question to a pull request, without leaving the window."""

import shutil
import socket
import threading
from urllib.parse import unquote_plus
from urllib.request import ProxyHandler, build_opener

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from ctor_desktop.modes import Mode
from ctor_desktop.protocol.events import UserNotice
from tests.support.forge import Forge
from tests.support.model_server import Call, Calls, Say
from tests.ui.plan.diffs import SUMMARY, cells, comment
from tests.ui.story import first_task, review, second_task


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.pages = []

    @Slot(QUrl)
    def open(self, url):
        self.pages.append(url.toEncoded().data().decode())


class Slow(Calls):
    """A reply that the model goes on thinking about until it is let go."""

    def __init__(self, call):
        self.calls, self.reasoning = (call,), ""
        self.asked, self.let_go = threading.Event(), threading.Event()
        self.cut_off = False

    @property
    def text(self):
        self.asked.set()
        self.let_go.wait(300)
        return ""


@pytest.fixture
def browser(styled):
    browser = Browser()
    QDesktopServices.setUrlHandler("http", browser, "open")
    yield browser
    QDesktopServices.unsetUrlHandler("http")


@pytest.fixture
def forge(base, project, model, monkeypatch):
    forge = Forge(base / "forge", project, monkeypatch)
    forge.sign_in()
    yield forge
    forge.close()


def edit(path, old, new):
    return Call("edit_file", path=path, old=old, new=new)


def turn(window, model, message, *replies):
    model.play(*replies)
    window.send(message)
    window.shows(replies[-1].text)
    window.idle()


def commit(window, model, message):
    model.play(Say(message), when="Write the commit message")
    window.click("Commit")
    window.holds("Commit message", message)
    window.click("Commit 1 file")
    window.lacks("Commit message")


def test_a_working_day(forge, browser, model, project, launch):
    window = launch(project.root, Mode.AUTO)
    first = window.main.sessions.current

    # A question, and then a quick fix that is read and committed beside the person's own unfinished work.
    turn(window, model, "What does greet do?", Call("read_file", path="greet.py"), Say("It says hello."))
    project.write("notes.txt", "mine\n")
    turn(window, model, "Add the comma", edit("greet.py", "Hello ", "Hello, "), Say("The comma is there."))
    window.click("Show changes")
    window.choose("Changes to show", "Last turn")
    window.holds(SUMMARY, "1 file · +1 −1")
    assert ['Added line 2:     return "Hello, " + name'] in cells(window)
    commit(window, model, "Add a comma to the greeting")

    # A feature is planned on a new branch.
    review(window, model)
    window.click("Where commits go")
    window.click("New branch")
    model.play(*first_task(), thinking := Slow(Call("read_file", path="farewell.py")), *second_task())
    window.click("Approve plan")
    window.holds("Branch", "ctor/farewell")
    window.until(thinking.asked.is_set)

    # While it runs, a second session does other work in a checkout of its own.
    window.menu("File", "New session in its own checkout")
    window.holds("Branch", "ctor/session")
    model.play(edit("README.md", "Says hello", "Greets you"), Say("Reworded."), when="Reword the README")
    window.send("Reword the README")
    window.shows("Reworded.")
    window.click("Show changes")
    commit(window, model, "Reword the README")
    window.click("Keep the branch")

    # The run is steered, and finishes.
    window.menu("View", "Previous session")
    window.send("Keep the usage to one line")
    window.find("Waiting messages")
    assert not model.heard("Keep the usage to one line")
    thinking.let_go.set()
    window.shows("2 of 2 steps done")
    window.idle()
    assert model.heard("Keep the usage to one line")

    # The dev server shows the result.
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    serve = Call("shell", command=f"python3 -m http.server --bind 127.0.0.1 {port}", background=True)
    turn(window, model, "Start the dev server", serve, Say("It is serving."))
    notices = lambda: (each.event for each in first.records if isinstance(each.event, UserNotice))  # noqa: E731
    link = window.until(lambda: next((notice.link for notice in notices() if notice.link), None), "the server's link")
    window.shows(link)
    window.click("Background jobs")
    window.click("Open in your browser")
    with build_opener(ProxyHandler({})).open(f"{browser.pages.pop().rstrip('/')}/USAGE.md") as page:
        assert page.read() == b"Call `farewell`.\n"

    # Three comments go as one follow-up, which is checked and committed.
    window.menu("Session", "Show run")
    window.click("All changes")
    comment(window, "farewell.py", "Goodbye", "Use a comma here too")
    comment(window, "farewell.py", "def farewell", "Call it `who`")
    comment(window, "USAGE.md", "Call", "Show the argument")
    mended = 'def farewell(who):\n    return "Goodbye, " + who\n'
    model.play(
        Call("write_file", path="farewell.py", content=mended),
        edit("USAGE.md", "`farewell`", "`farewell(who)`"),
        Call("finish_step", step=0, message="Polish the farewell"),
        Say("All three are done."),
    )
    window.click("Send 3 comments")
    window.until(lambda: cells(window) == [["Added line 1: Call `farewell(who)`."]], "the follow-up's diff")
    window.shows("All three are done.")
    window.idle()
    assert all(map(model.heard, ("Use a comma here too", "Call it `who`", "Show the argument")))

    # It is pushed, and the pull request has the report as its text.
    window.click("Back to the run")
    window.holds("State of the branch", "ctor/farewell · 4 commits to push")
    window.click("Push")
    window.holds("State of the branch", "ctor/farewell · nothing to push")
    window.click("Open pull request")
    window.until(lambda: browser.pages, "the pull request's page")
    text = forge.pull_requests[0]["body"] if shutil.which("gh") else unquote_plus(browser.pages[0])
    assert all(words in text for words in ("`farewell` parts politely", "[x] Follow-up", "`test -s USAGE.md` passed"))
    assert "Add a comma to the greeting" in text.partition("Also on this branch")[2]
    work = ["Add a comma to the greeting", "Add the function", "Describe it", "Polish the farewell"]
    assert (forge.subjects("ctor/farewell"), forge.subjects("main")) == (["Begin", *work], ["Begin"])
    assert project.git("log", "-1", "--format=%s", "ctor/session") == "Reword the README\n"
    assert (project.read("farewell.py"), project.git("status", "--short")) == (mended, "?? notes.txt\n")
