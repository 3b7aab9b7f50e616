"""Every session's events, in SQLite. The other tables are indexes over them."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import SessionSummary
from ctor_desktop.store.codec import decode, encode
from ctor_desktop.store.migrations import NewerFormat, migrate
from ctor_desktop.workspace.paths import private_folder


class JournalError(Exception):
    """The journal cannot be read or written. The message is for the person."""


class Journal:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "journal.sqlite"
        # SQLite does not wait for its own lock when two processes both switch a new file to WAL.
        with self._explained("opened"), FileLock(private_folder(folder) / "journal.lock"):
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
        with self._explained("written"), self._database:
            for record in records:
                self._index(record)
                row = (record.session, record.number, record.time, record.agent, encode(record.event))
                self._database.execute("INSERT INTO events VALUES (?, ?, ?, ?, ?)", row)

    def records(self, session: str) -> list[e.Record]:
        query = "SELECT number, time, agent, event FROM events WHERE session = ? ORDER BY number"
        with self._explained("read"):
            rows = self._database.execute(query, (session,))
            return [e.Record(session, number, time, agent, decode(event)) for number, time, agent, event in rows]

    def sessions(self) -> tuple[SessionSummary, ...]:
        """Those in which something was said, newest first."""
        query = "SELECT id, project, title, updated FROM sessions WHERE title != '' ORDER BY updated DESC"
        with self._explained("read"):
            return tuple(SessionSummary(*row) for row in self._database.execute(query))

    def plan_owner(self, path: Path) -> str | None:
        with self._explained("read"):
            row = self._database.execute("SELECT session FROM plans WHERE path = ?", (str(path),)).fetchone()
        return row[0] if row else None

    def close(self) -> None:
        self._database.close()

    def _index(self, record: e.Record) -> None:
        execute, session = self._database.execute, record.session
        match event := record.event:
            case e.SessionStarted():
                execute("INSERT INTO sessions VALUES (?, ?, '', ?)", (session, event.project, record.time))
            case e.Renamed():
                execute("UPDATE sessions SET title = ? WHERE id = ?", (event.title, session))
            case e.Said() | e.Replied():
                execute("UPDATE sessions SET updated = ? WHERE id = ?", (record.time, session))
            case e.PlanDrafted() | e.RunStarted():
                execute("REPLACE INTO plans VALUES (?, ?)", (event.path, session))

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except NewerFormat:
            raise JournalError(f"{self._path} was written by a newer CTOR Desktop. Upgrade the app.") from None
        except (sqlite3.OperationalError, OSError) as error:
            fix = "Check the disk's free space and the folder's permissions."
            raise JournalError(f"{self._path} cannot be {verb}: {error}. {fix}") from None
        except (sqlite3.Error, ValueError, KeyError) as error:
            raise JournalError(f"{self._path} cannot be {verb}: {error}.") from None
