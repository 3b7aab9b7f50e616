"""What each released format stored. These files are never written again: a new format adds a folder."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.session.environment import checked
from ctor_desktop.session.log import SessionLog
from ctor_desktop.store import settings_file
from ctor_desktop.store.grants import granted
from ctor_desktop.store.journal import Journal
from ctor_desktop.store.migrations import FORMAT_VERSION

since_format_2 = pytest.mark.parametrize("journal", range(2, FORMAT_VERSION + 1), indirect=True)


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def journal(request, home):
    shutil.copytree(Path(__file__).with_name("released") / str(request.param), home / "ctor")
    with closing(Journal(home / "ctor")) as journal:
        yield journal


def loaded(journal, session):
    log = SessionLog(session, journal, print)
    return log, len(log.load())


def test_a_paused_run_opens_whole(journal):
    log, records = loaded(journal, "paused")
    run = log.state.run
    assert (records, log.state.paused, log.state.mode) == (51, True, Mode.AUTO)
    assert run.progress == e.PlanProgress("Shout the greeting", 2, 3)
    assert [step.evidence[0].status for step in run.settled.values()] == [1, 0]
    assert [task.title for task in run.closed] == ["Task 1: Add shouting"]
    assert log.agents.lead.history.last_words == "Shall I go on?"


def test_a_waiting_review_opens_whole(journal):
    log, records = loaded(journal, "reviewing")
    assert (records, log.state.review.request.title) == (15, "Shout the greeting")
    assert [call.name for call in log.agents.lead.history.open_calls] == ["exit_plan_mode"]
    assert [each.id for each in journal.sessions("大聲一點")] == ["reviewing"]


def test_every_kind_of_event_is_still_read(journal):
    assert len(journal.records("every-kind")) == 62


@since_format_2
def test_every_kind_of_event_of_format_2_is_still_read(journal):
    assert len(journal.records("every-kind-2")) == 178


@pytest.mark.parametrize("journal", range(3, FORMAT_VERSION + 1), indirect=True)
def test_what_format_3_added_is_still_read(journal):
    span, closed = (record.event for record in journal.records("every-kind-3"))
    assert (span.between_calls, closed.proof.doubts[0].kind) == (("a.py",), "needs-ignored")


@since_format_2
@pytest.mark.usefixtures("journal")
def test_the_settings_and_grants_of_format_2_open_whole():
    settings = checked(settings_file.load())
    assert (settings.plan.checkout, settings.plan.copy_limit, settings.plan.signoff) == ("in-place", 5, True)
    assert (settings.model.headers, settings.agents["mine"].command) == ({"X-Team": "shop"}, "my-agent")
    assert settings.hooks["PostToolUse"][0].hooks[0].command == "ruff format"
    assert granted(Path("/stored/project")) == ("port(5432)",)


@pytest.mark.usefixtures("journal")
def test_the_settings_open_whole():
    settings = checked(settings_file.load())
    assert (settings.model.effort, settings.other_models[0].name) == ("high", "another")
    assert (settings.permissions.mode, settings.permissions.deny) == (Mode.ACCEPT_EDITS, ("read_file(secrets/)",))
    assert (settings.plan.spending_cap, list(settings.mcp_servers)) == (2.5, ["git", "docs"])
