"""Stores every session's events in SQLite. The tables of sessions, plans and words are indexes over the events."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Revise
from ctor_desktop.protocol.signals import SessionSummary
from ctor_desktop.store.codec import decode, encode
from ctor_desktop.store.migrations import NewerFormat, migrate
from ctor_desktop.system.paths import private_folder

_OPENING = mark("{path} cannot be opened: {error}.")
_READING = mark("{path} cannot be read: {error}.")
_WRITING = mark("{path} cannot be written: {error}.")


class JournalError(Exception):
    """The journal cannot be read or written. The message is for the person."""


class JournalDamaged(JournalError):
    """Some of the journal is not what was written. `salvage` gets the rest back."""


class Journal:
    """The database of all sessions. Several processes may have it open. Every failure is a `JournalError`."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "journal.sqlite"
        # SQLite does not wait for its own lock when two processes both switch a new file to WAL.
        with self._as_journal_error(_OPENING), FileLock(private_folder(folder) / "journal.lock"):
            self._path.touch(0o600)
            self._database = sqlite3.connect(self._path, timeout=10)
            try:
                migrate(self._database)
                self._database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
            except BaseException:
                self._database.close()
                raise

    def append(self, records: Sequence[e.Record]) -> None:
        """Store one session's records: all of them, or none."""
        with self._as_journal_error(_WRITING), self._database:
            for record in records:
                self._index(record)
                row = (record.session, record.number, record.time, record.agent, encode(record.event))
                self._database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)

    def records(self, session: str) -> list[e.Record]:
        query = "SELECT number, time, agent, event FROM events WHERE session = ? ORDER BY number"
        with self._as_journal_error(_READING):
            rows = self._database.execute(query, (session,))
            return [e.Record(session, number, time, agent, decode(event)) for number, time, agent, event in rows]

    def sessions(self, query: str = "") -> tuple[SessionSummary, ...]:
        """The sessions that have a title, newest first. Each word of `query` must be in the title or a message."""
        columns = "id, project, title, updated, archived"
        with self._as_journal_error(_READING):
            rows = self._database.execute(f"SELECT {columns} FROM sessions WHERE title != '' ORDER BY updated DESC")
            found = [SessionSummary(row[0], row[1], row[2], row[3], bool(row[4])) for row in rows]
            for word in reversed(query.split()):
                excerpts = self._excerpts(word)
                kept = (each for each in found if each.id in excerpts or word.casefold() in each.title.casefold())
                found = [replace(each, excerpt=excerpts.get(each.id, each.excerpt)) for each in kept]
        return tuple(found)

    def last_number(self, session: str) -> int:
        """The number of the session's last record, or 0 if it has none."""
        with self._as_journal_error(_READING):
            query = "SELECT coalesce(max(number), 0) FROM events WHERE session = ?"
            return int(self._database.execute(query, (session,)).fetchone()[0])

    def delete(self, session: str) -> None:
        with self._as_journal_error(_WRITING), self._database:
            self._database.execute("DELETE FROM words WHERE session = ?", (session,))
            self._database.execute("DELETE FROM sessions WHERE id = ?", (session,))

    def plan_owner(self, path: Path) -> str | None:
        """The id of the session that last drafted or started this plan, if any did."""
        with self._as_journal_error(_READING):
            row = self._database.execute("SELECT session FROM plans WHERE path = ?", (str(path),)).fetchone()
        return row[0] if row else None

    def close(self) -> None:
        self._database.close()

    def _excerpts(self, word: str) -> dict[str, str]:
        """For each session whose messages hold the word, the text around one place where they do."""
        around = "substr(text, max(instr(lower(text), lower(:word)) - 30, 1), 120)"
        # The trigram index cannot find a word of fewer than three characters, so those are searched for row by row.
        holds = "words MATCH :phrase" if len(word) >= 3 else "instr(lower(text), lower(:word))"
        values = {"word": word, "phrase": '"' + word.replace('"', '""') + '"'}
        rows = self._database.execute(f"SELECT session, {around} FROM words WHERE {holds} GROUP BY session", values)
        return {session: " ".join(excerpt.split()) for session, excerpt in rows}

    def _index(self, record: e.Record) -> None:
        """Bring the tables of sessions, plans and words up to date with one record."""
        execute, session = self._database.execute, record.session
        match event := record.event:
            case e.SessionStarted():
                execute("INSERT INTO sessions VALUES (?, ?, '', ?, 0)", (session, event.project, record.time))
            case e.ProjectMoved():
                execute("UPDATE sessions SET project = ? WHERE id = ?", (event.project, session))
            case e.SessionRenamed():
                execute("UPDATE sessions SET title = ? WHERE id = ?", (event.title, session))
            case e.SessionArchived():
                execute("UPDATE sessions SET archived = ? WHERE id = ?", (event.archived, session))
            case (
                e.UserMessage(text=text) | e.AssistantMessage(text=text) | e.Answered(answer=Revise(feedback=text))
            ) if text:
                execute("UPDATE sessions SET updated = ? WHERE id = ?", (record.time, session))
                execute("INSERT INTO words VALUES (?, ?)", (text.encode(errors="replace").decode(), session))
            case e.PlanDrafted() | e.RunStarted():
                execute("REPLACE INTO plans VALUES (?, ?)", (event.path, session))

    @contextmanager
    def _as_journal_error(self, failure: str) -> Iterator[None]:
        """Turn a failure in the block into a `JournalError` that says what the person can do about it."""
        try:
            yield
        except NewerFormat:
            raise JournalError(
                tr("{path} was written by a newer CTOR Desktop. Upgrade the app.", path=self._path)
            ) from None
        except (sqlite3.OperationalError, OSError) as error:
            fix = tr("Check the disk's free space and the folder's permissions.")
            raise JournalError(tr(failure, path=self._path, error=error) + " " + fix) from None
        except (sqlite3.Error, ValueError, KeyError) as error:
            fix = tr("It is damaged. Repair, or `ctor --repair`, sets it aside and keeps all that can be read.")
            raise JournalDamaged(tr(failure, path=self._path, error=error) + " " + fix) from None
