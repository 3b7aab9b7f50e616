"""The unsent comments on a session's plan. Each is tied to the words it quotes, so that it outlasts a revision."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile

from PySide6.QtCore import QObject, Signal

from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Review, Revise
from ctor_desktop.ui.state.session import SessionView

QUOTED_LINES = 12


@dataclass(frozen=True)
class Comment:
    """A remark on some lines of a plan, or on the whole of it."""

    text: str
    quote: str = ""  # lines of the plan as written; empty if it concerns the whole
    line: int = 0  # where the quote started when the comment was made
    words: str = ""  # the words that were selected within the quote
    suggested: bool = False  # by a second opinion, and not yet kept
    key: str = field(default_factory=lambda: os.urandom(6).hex())

    @property
    def worded(self) -> str:
        """The comment as it is sent to the agent, under its quote."""
        about = tr("On “{words}”: ", words=self.words) if self.words else ""
        return f"{quoted(self.quote)}\n\n{about}{self.text.strip()}" if self.quote else self.text.strip()

    def line_in(self, lines: list[str]) -> int:
        """Return the line at which the quote starts in this text, or 0.

        Of several, the nearest to its old place wins.
        """
        first = self.quote.partition("\n")[0].strip()
        found = (number for number, line in enumerate(lines, 1) if first and line.strip() == first)
        return min(found, key=lambda number: abs(number - self.line), default=0)


def quoted(text: str) -> str:
    """Return the text as a markdown quotation, cut short after `QUOTED_LINES` lines."""
    lines = text.split("\n")
    if len(lines) > QUOTED_LINES:
        lines = [*lines[:QUOTED_LINES], "…"]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def lines_in(text: str) -> list[str]:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


class Comments(QObject):
    """Holds a session's comments and a second opinion's suggestions, and saves them at every change."""

    changed = Signal()

    def __init__(self, session: SessionView, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._seen = 0  # the last record that has had its effect on them
        self.all: dict[str, Comment] = {}
        try:
            stored = json.loads(session.saved.comments)
            self.all = {each["key"]: Comment(**each) for each in stored["comments"]}
            self._seen = int(stored["seen"])
        except (ValueError, LookupError, TypeError):
            self.all = {}

    @property
    def unsent(self) -> list[Comment]:
        """The comments that would go with an answer, in the plan's order. Suggestions count only once kept."""
        kept = (each for each in self.all.values() if each.text.strip() and not each.suggested)
        return sorted(kept, key=lambda each: each.line)

    @property
    def feedback(self) -> str:
        return "\n\n".join(each.worded for each in self.unsent)

    def put(self, comment: Comment) -> None:
        self.all[comment.key] = comment
        self._save()

    def add_general(self, text: str) -> None:
        """Add a comment on the plan as a whole."""
        self.put(Comment(text))

    def keep(self, key: str) -> None:
        """Turn a second opinion's suggestion into a comment of the person's own."""
        self.put(replace(self.all[key], suggested=False))

    def drop(self, key: str) -> None:
        self.all.pop(key, None)
        self._save()

    def catch_up(self) -> None:
        """Apply the session's new records: forget the comments that were sent, and add a second opinion's points.

        Since the journal decides both, a crash at any moment loses no comment and repeats none.
        """
        records, before = self._session.records, dict(self.all)
        new = list(takewhile(lambda record: record.number > self._seen, reversed(records)))
        for place in range(len(records) - len(new), len(records)):
            self._seen = records[place].number
            match event := records[place].event:
                case e.Answered(answer=Revise(feedback=sent)):
                    self._forget(sent)
                case e.ReviewAnswerApplied(feedback=sent) if sent:
                    self._forget(sent)
                case e.PlanRejected() | e.PlanDrafted() | e.RunStarted(approved=True) | e.RunRevised():
                    self._forget("")
                case e.SecondOpinionGiven():
                    lines = lines_in(_last_reviewed_text(records[:place]))
                    self.all |= {each.key: each for each in (_suggestion(point, lines) for point in event.points)}
        if self.all != before:
            self._save()

    def _forget(self, sent: str) -> None:
        """Drop the comments that `sent` contains, and every suggestion that was not kept."""
        self.all = {key: each for key, each in self.all.items() if not each.suggested and each.worded not in sent}

    def _save(self) -> None:
        stored = {"seen": self._seen, "comments": [asdict(each) for each in self.all.values()]}
        self._session.saved.comments = json.dumps(stored)
        self._session.save()
        self.changed.emit()


def _last_reviewed_text(records: list[e.Record]) -> str:
    requests = (record.event.request for record in reversed(records) if isinstance(record.event, e.Asked))
    return next((request.text for request in requests if isinstance(request, Review)), "")


def _suggestion(point: e.OpinionPoint, lines: list[str]) -> Comment:
    """Tie a second opinion's point to the line it quotes.

    The match ignores markdown's marks, which a model rarely copies exactly.
    """

    def bare(text: str) -> str:
        return " ".join(text.translate(dict.fromkeys(map(ord, '`*_"“”…'))).casefold().split()).strip(". ")

    wanted = bare(point.quote.partition("\n")[0])
    line = next((number for number, text in enumerate(lines, 1) if wanted and wanted in bare(text)), 0)
    return Comment(point.text, lines[line - 1] if line else point.quote, line, suggested=True)
