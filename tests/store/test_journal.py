import sqlite3
from contextlib import closing
from dataclasses import is_dataclass
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests
from ctor_desktop.store.codec import CLASSES, decode, encode
from ctor_desktop.store.journal import Journal, JournalError


def records(*events, first=1):
    return [e.Record("s", number, 1.5, e.LEAD, event) for number, event in enumerate(events, first)]


@pytest.mark.parametrize("kind", get_args(e.Event))
@settings(max_examples=15)
@given(data=st.data())
def test_every_event_comes_back_as_it_was_stored(kind, data):
    event = data.draw(st.from_type(kind))
    assert repr(decode(encode(event))) == repr(event)


def test_every_stored_class_has_one_tag():
    stored = [kind for module in (e, requests) for kind in vars(module).values() if is_dataclass(kind)]
    own = {kind for kind in stored if kind.__module__ in (e.__name__, requests.__name__)} - {e.Record}
    assert sorted(CLASSES.values(), key=str) == sorted(own, key=str)


def test_records_outlast_the_process_and_are_private(base):
    stored = records(e.SessionStarted("/p"), e.SessionRenamed("'; DROP TABLE events"), e.UserMessage("a\0\ud800"))
    with closing(Journal(base / "data")) as journal:
        journal.append(stored)
    with closing(Journal(base / "data")) as journal:
        assert journal.records("s") == stored
        assert [each.title for each in journal.sessions()] == ["'; DROP TABLE events"]
    assert (base / "data").stat().st_mode & 0o077 == (base / "data/journal.sqlite").stat().st_mode & 0o077 == 0


def test_an_append_is_whole_or_not_at_all(base):
    with closing(Journal(base)) as journal:
        journal.append(records(e.SessionStarted("/p")))
        with pytest.raises(JournalError):
            journal.append(records(e.UserMessage("new"), first=2) + records(e.UserMessage("again")))
        assert len(journal.records("s")) == 1


def test_a_newer_or_corrupt_journal_is_named_and_left_alone(base):
    path = base / "journal.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")
    for content, words in [(path.read_bytes(), "newer"), (b"rubbish" * 999, "not a database")]:
        path.write_bytes(content)
        with pytest.raises(JournalError, match=words):
            Journal(base)
        assert path.read_bytes() == content
