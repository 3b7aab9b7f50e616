"""A session's journal and its folds. An event is stored first, then folded, then shown."""

import asyncio
import re
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Replies, Revise
from ctor_desktop.protocol.signals import Output
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.rewind import standing
from ctor_desktop.session.agents import AgentTree
from ctor_desktop.store.journal import Journal, JournalError

_URL = re.compile(r"https?://[^\s<>\"`，。）]+")


class SessionLog:
    def __init__(self, session: str, journal: Journal, publish: Callable[[Output], None]) -> None:
        self.session = session
        self.publish = publish
        self.state = SessionState()
        self.agents = AgentTree()
        self.last = 0
        self.vouched: set[str] = set()  # URLs
        self.watchers: list[Callable[[], None]] = []  # called after each append
        self.journal = journal
        self._unstored: list[e.Record] = []
        self._persons_words: list[str] = []
        self._grown = asyncio.Event()

    def load(self) -> tuple[e.Record, ...]:
        past = tuple(standing(self.journal.records(self.session)))
        for record in past:
            self._fold(record)
        return past

    def append(self, agent: str, *events: e.Event) -> None:
        self.append_each((agent, event) for event in events)

    def append_each(self, entries: Iterable[tuple[str, e.Event]], insist: bool = False) -> None:
        """All in one transaction. With `insist` they take effect even on a full disk, and are stored when it has room.

        That is for the end of a turn, which the next start would work out again.
        """
        now = time.time()
        records = [e.Record(self.session, number, now, *entry) for number, entry in enumerate(entries, self.last + 1)]
        if not records:
            return
        try:
            self.journal.append([*self._unstored, *records])
            self._unstored.clear()
        except JournalError:
            if not insist:
                raise
            self._unstored += records
        for record in records:
            self._fold(record)
            self.publish(record)
        self._grown.set()
        for watcher in self.watchers:
            watcher()

    def append_unseen(self, *events: e.Event) -> None:
        """For events that change the past. The session must be loaded anew."""
        numbered = enumerate(events, self.journal.last_number(self.session) + 1)
        self.journal.append([e.Record(self.session, number, time.time(), e.LEAD, event) for number, event in numbered])

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._grown.clear()
            await self._grown.wait()

    def may_draft(self, path: Path) -> bool:
        return not path.exists() or self.journal.plan_owner(path) == self.session

    def is_foreign_plan(self, path: Path) -> bool:
        """Another session's plan, unless the person has named it here, as they do to have it revised."""
        owned = self.journal.plan_owner(path) not in (None, self.session) and path.exists()
        return owned and not any(path.name in words for words in self._persons_words)

    def _fold(self, record: e.Record) -> None:
        self.last = record.number
        self.state.apply(record)
        self.agents.apply(record)
        match record.event:
            case e.UserMessage(text=words) | e.Answered(answer=Revise(feedback=words)):
                self._hear(words)
            case e.Answered(answer=Replies(texts=texts)):
                self._hear("\n".join(texts))

    def _hear(self, words: str) -> None:
        self._persons_words.append(words)
        self.vouched.update(form for url in _URL.findall(words) for form in (url, url.rstrip(".,;:!?)]'")))
