"""The journal's format. Version N is what the first N steps make; a released step is never changed."""

import sqlite3

STEPS = [
    [
        """CREATE TABLE sessions (
            id TEXT PRIMARY KEY,
            project TEXT NOT NULL,
            title TEXT NOT NULL,
            updated REAL NOT NULL,
            archived INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE events (
            session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
            number INTEGER NOT NULL,
            time REAL NOT NULL,
            agent TEXT NOT NULL,
            event TEXT NOT NULL,
            PRIMARY KEY (session, number)
        )""",
        "CREATE TABLE plans (path TEXT PRIMARY KEY, session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE)",
        # Trigrams find part of a word, and Chinese, which has no spaces.
        "CREATE VIRTUAL TABLE words USING fts5(text, session UNINDEXED, tokenize = 'trigram')",
    ],
    [],  # The tables are the same, but the events of a run's own checkout are new, and version 1 cannot read them.
    [],  # Version 2 cannot read the doubt about ignored files, and would take a person's saves for the agent's work.
]
FORMAT_VERSION = len(STEPS)


class NewerFormat(Exception):
    """The journal was written by a later version of the app."""


def migrate(database: sqlite3.Connection) -> None:
    """Bring a journal to the current format, in one transaction. Raises `NewerFormat` if it is past that."""
    with database:
        database.execute("BEGIN IMMEDIATE")  # two processes may start at once
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormat
        for number, step in enumerate(STEPS[version:], version + 1):
            for statement in step:
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {number}")
