"""The window offers grants in the review, at a first connection and when a run is blocked, and takes them back."""

import socket

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.store.grants import granted
from tests.support.model_server import Call, Say
from tests.support.script import finish
from tests.ui.story import PATH, drafting, review

PLAN = "# Change\n\n## Task 1: Do it\n\n- [ ] Write it.\n  Verify: `{check}`\n"
READ_ENV = "Read the env file .env"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def test_the_review_folds_what_the_checks_need_and_a_tick_tries_them_again(window, model, project, port):
    project.write(".env", "MODE=test\n")
    review(window, model, PLAN.format(check=f"grep MODE .env || bash -c ': </dev/tcp/127.0.0.1/{port}'"))
    window.holds("What the checks need", "The checks may need 2 things from outside the sandbox")
    assert not window.has(READ_ENV)
    window.click("What the checks need")
    window.shows("outside that promise")
    window.click(READ_ENV)
    window.until(lambda: "proves nothing" in window.value("Plan check"))
    assert window.value("What the checks need") == "The checks have what they asked for"
    assert granted(project.root) == ("env_file(.env)",)
    window.click(READ_ENV)
    window.until(lambda: "fails now" in window.value("Plan check"))
    assert granted(project.root) == ()


def test_the_review_offers_what_planning_lacked_though_no_check_gets_that_far(window, model, project):
    project.write(".env", "MODE=test\n")
    plan = PLAN.format(check="test -e new.txt && grep MODE .env")
    model.play(Call("shell", command="grep MODE .env"), *drafting(plan))
    window.send("/plan change")
    window.holds("What the checks need", "The checks may need 1 thing from outside the sandbox")
    window.click("What the checks need")
    window.click(READ_ENV)
    window.holds("What the checks need", "The checks have what they asked for")
    window.until(lambda: granted(project.root) == ("env_file(.env)",))


def test_a_first_connection_asks_and_settings_takes_the_grant_back(model, project, launch, configure, port):
    configure(permissions={"allow": ["folder(~/gone)", "port(http)"]})
    window = launch(project.root, Mode.PLAN)
    model.play(call := Call("shell", command=f"bash -c ': </dev/tcp/127.0.0.1/{port}' && echo reached"))
    window.send("look")
    window.shows(f"connect to your server on port {port}")
    window.shows("outside that promise")
    window.click("Always allow")
    window.shows("Done.")
    assert "reached" in call.result
    window.main.show_settings("grants")
    window.shows("folder(~/gone)\nNot in use. No folder is at ~/gone.")
    window.shows("port(http)\nNot in use. In permissions.allow, the rule 'port(http)' must name one thing")
    assert window.text().count("Not in use") == 2
    window.click(f"Take back port({port})")
    window.lacks(f"Take back port({port})")
    assert granted(project.root) == ()


def test_settings_adds_a_grant_and_says_why_it_refuses_one(model, project, launch, configure):
    configure(permissions={"deny": ["port(22)"]})
    project.write(".env", "MODE=test\n")
    window = launch(project.root, Mode.PLAN)
    window.main.show_settings("grants")
    for kind, subject, why in (
        ("Connect to a port", "http", "The rule 'port(http)' must name one thing"),
        ("Connect to a port", "22", "holds it back"),
        ("Write in a folder", "~/.ssh", "~/.ssh holds credentials"),
    ):
        window.choose("Kind of grant", kind)
        window.type("What to grant", subject)
        window.click("Grant")
        window.shows(why)
        assert window.value("What to grant") == subject
        window.find("What to grant").clear()
    window.choose("Kind of grant", "Read an env file")
    window.type("What to grant", " .env ")
    window.press("Return", "What to grant")
    window.find("Take back env_file(.env)")
    assert (granted(project.root), window.value("What to grant")) == (("env_file(.env)",), "")
    model.play(call := Call("shell", command="cat .env"))
    window.send("look")
    window.shows("Done.")
    assert call.result == "MODE=test"


def test_a_blocked_run_grants_only_what_is_ticked(model, project, launch):
    project.write(".env", "MODE=test\n")
    project.write(".env.local", "MODE=mine\n")
    project.write(PATH, PLAN.format(check="cat .env .env.local | grep MODE"))
    window = launch(project.root, Mode.AUTO)
    write = Call("write_file", path="a.txt", content="new\n")
    model.play(write, finish(1), finish(1, blocked="It is hidden."), finish(1), Say("All done."))
    window.send(f"/plan execute {PATH}")
    window.find("Run outside the sandbox")
    assert not window.has("Grant and retry")
    window.click(READ_ENV)
    window.click("Grant and retry")
    window.reaches(1, 1)
    assert granted(project.root) == ("env_file(.env)",)
