"""Gets what can still be read out of a damaged journal."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ctor_desktop.protocol.events import Record
from ctor_desktop.store.codec import decode
from ctor_desktop.store.journal import Journal, JournalError

_NAME = "journal.sqlite"
_MAX_UNREADABLE = 10_000  # after so many unreadable rows in succession, the rest is taken to be gone


def salvage(folder: Path) -> Path:
    """Start a new journal that has each session up to its first damaged record. Returns where the old one is kept."""
    kept = folder / f"journal-damaged-{time.strftime('%Y%m%d-%H%M%S')}.sqlite"
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            (folder / f"{_NAME}{suffix}").rename(f"{kept}{suffix}")
    sessions: defaultdict[str, dict[int, Record]] = defaultdict(dict)
    for record in _readable_records(kept):
        sessions[record.session][record.number] = record
    with closing(Journal(folder)) as journal:
        for records in sessions.values():
            first_missing = next(number for number in range(1, len(records) + 2) if number not in records)
            with suppress(JournalError):
                journal.append([records[number] for number in range(1, first_missing)])
    return kept


def _readable_records(path: Path) -> Iterator[Record]:
    """Every record that can still be read. A damaged page ends a query, so reading starts again just after it."""
    query = "SELECT rowid, session, number, time, agent, event FROM events WHERE rowid > ? ORDER BY rowid"
    with closing(sqlite3.connect(path)) as database:
        position = last_read = 0
        while position - last_read < _MAX_UNREADABLE:
            try:
                for position, session, number, when, agent, event in database.execute(query, (position,)):  # noqa: B020
                    last_read = position
                    with suppress(ValueError, KeyError, TypeError):
                        yield Record(session, number, when, agent, decode(event))
                return
            except sqlite3.Error:
                position += 1
