"""A session's records in the journal, and the state that is folded from them."""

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
    """The only way to change a session's state. An event is stored first, then folded, then shown."""

    def __init__(self, session: str, journal: Journal, publish: Callable[[Output], None]) -> None:
        self.session = session
        self.publish = publish
        self.state = SessionState()
        self.agents = AgentTree()
        self.last = 0
        self.vouched: set[str] = set()  # the URLs that the person or a search has given
        self.watchers: list[Callable[[], None]] = []  # called after each append
        self.journal = journal
        self._unstored: list[e.Record] = []
        self.persons_words: list[str] = []  # all their messages, feedback and answers
        self._grown = asyncio.Event()

    def load(self) -> tuple[e.Record, ...]:
        """Fold the stored records that no rewind has taken back, and return them."""
        past = tuple(standing(self.journal.records(self.session)))
        for record in past:
            self._fold(record)
        return past

    def append(self, agent: str, *events: e.Event) -> None:
        """Record one agent's events in one transaction."""
        self.append_each((agent, event) for event in events)

    def append_each(self, entries: Iterable[tuple[str, e.Event]], insist: bool = False) -> None:
        """Record events, each with its agent, in one transaction.

        With `insist` they take effect even on a full disk, and are stored when it has room. That is only for the end of
        a turn, which the next start would work out again.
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
        """Store events without folding or showing them. The session must be loaded again afterwards."""
        numbered = enumerate(events, self.journal.last_number(self.session) + 1)
        self.journal.append([e.Record(self.session, number, time.time(), e.LEAD, event) for number, event in numbered])

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait until a condition on the session's state holds."""
        while not condition():
            self._grown.clear()
            await self._grown.wait()

    def may_draft(self, path: Path) -> bool:
        """Whether this session may write a plan at this path: it is new, or the session's own."""
        return not path.exists() or self.journal.plan_owner(path) == self.session

    def is_foreign_plan(self, path: Path) -> bool:
        """Whether a plan is another session's. One that the person has named here, to have it revised, is not."""
        owned = self.journal.plan_owner(path) not in (None, self.session) and path.exists()
        return owned and not any(path.name in words for words in self.persons_words)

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
        """Remember what the person wrote, and the URLs in it, which the agent may then fetch without asking."""
        self.persons_words.append(words)
        self.vouched.update(form for url in _URL.findall(words) for form in (url, url.rstrip(".,;:!?)]'")))
