"""Everything that the person has typed in a session and the core has not yet taken."""

from __future__ import annotations

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.language import tr

PLAN_TEXT = "plan"  # the note that holds a plan edited in the dock


class Draft(QObject):
    """The text of the message box, the notes typed into requests, and the texts on their way to the core.

    A text that was sent is held until the core accepts it, so that neither a refusal nor a crash loses it.
    """

    changed = Signal()
    replaced = Signal()  # `text` changed, and not by typing

    def __init__(self, text: str, notes: dict[str, dict[str, str]]) -> None:
        super().__init__()
        self.text = text
        self.notes = notes
        self._sent: list[str] = []
        self._unconfirmed = ""  # went with an answer that the core may yet find stale, or fail to save

    @property
    def whole(self) -> str:
        """What should be in the message box after a crash."""
        return _joined(*self._sent, self.text)

    def typed(self, text: str) -> None:
        """Record what the person has typed in the box."""
        self.text = text
        self.changed.emit()

    def replace(self, text: str) -> None:
        """Put this text in the box, in place of what is there."""
        self.typed(text)
        self.replaced.emit()

    def take(self) -> str:
        """Empty the box and return its text, which is held until it is `accepted` or `returned`."""
        self._sent.append(self.text)
        self.replace("")
        return self._sent[-1]

    def hold(self, text: str) -> None:
        """Keep a text that is on its way to the core until it is `accepted` or `returned`."""
        self._sent.append(text)
        self.changed.emit()

    def accepted(self, text: str) -> None:
        """Let go of a held text, which the core has stored."""
        if text in self._sent:
            self._sent.remove(text)
            self.changed.emit()

    def returned(self, text: str) -> None:
        """Put a held text back in the box, since the core did not take it."""
        if text in self._sent:
            self._sent.remove(text)
            self.replace(_joined(text, self.text))

    def put_first(self, text: str) -> None:
        """Put a text at the start of the box, unless it is there already, as when a message is rewound twice."""
        if not f"{self.text}\n\n".startswith(f"{text}\n\n"):
            self.replace(_joined(text, self.text))

    def return_all(self) -> None:
        """Put every held text back in the box."""
        whole, self._sent = self.whole, []
        self.replace(whole)

    def note(self, request: str, name: str) -> str:
        """Return what was typed into the field `name` of a waiting request."""
        return self.notes.get(request, {}).get(name, "")

    def keep_note(self, request: str, name: str, text: str) -> None:
        self.notes.setdefault(request, {})[name] = text
        self.changed.emit()

    def follow(self, record: protocol.events.Record, waiting: dict[str, protocol.events.Asked], new: bool) -> None:
        """Update the draft for a record. `waiting` holds the requests before it, and `new` is false for a replay."""
        match event := record.event:
            case protocol.events.Answered() | protocol.events.Withdrawn() if event.id in waiting:
                if new or event.id in self.notes:
                    answer = event.answer if isinstance(event, protocol.events.Answered) else None
                    self.end_request(waiting[event.id], answer)
            case protocol.events.ReviewAnswerApplied():
                self._confirm(True)
            case protocol.events.TurnEnded() | protocol.events.Asked(request=protocol.requests.Review()):
                self._confirm(False)

    def end_request(self, asked: protocol.events.Asked, answer: protocol.requests.Answer | None) -> None:
        """Clear up after a request that is over. What was typed for it and not sent moves to the message box."""
        sent = _typed_parts(answer)
        notes = {name: text for name, text in self.notes.pop(asked.id, {}).items() if text.strip() not in sent}
        if PLAN_TEXT in notes and isinstance(asked.request, protocol.requests.Review):
            notes[PLAN_TEXT] = _as_changes(asked.request.text, notes[PLAN_TEXT])
        if isinstance(answer, protocol.requests.Approve) and answer.feedback:
            self._hold_until_applied(answer.feedback)
        if (
            isinstance(answer, protocol.requests.Edited)
            and answer.text is not None
            and isinstance(asked.request, protocol.requests.Review)
        ):
            self._hold_until_applied(_as_changes(asked.request.text, answer.text))
        was_feedback = isinstance(answer, protocol.requests.Approve) and self.text.strip() in sent
        self.replace(_joined("" if was_feedback else self.text, *notes.values()))

    def _confirm(self, applied: bool) -> None:
        """Let go of the text that went with the last answer to a review or, if that had no effect, put it back."""
        text, self._unconfirmed = self._unconfirmed, ""
        if applied:
            self.accepted(text)
        else:
            self.returned(text)

    def _hold_until_applied(self, text: str) -> None:
        self._unconfirmed = text
        self._sent.append(text)


def _typed_parts(answer: protocol.requests.Answer | None) -> set[str]:
    """Return the texts that an answer carried, and the empty text."""
    match answer:
        case protocol.requests.Replies(texts=texts):
            return {"", *texts}
        case (
            protocol.requests.Deny(reason=text)
            | protocol.requests.Revise(feedback=text)
            | protocol.requests.Approve(feedback=text)
            | protocol.requests.Unblock(note=text)
        ):
            return {"", text}
        case protocol.requests.Edited(text=str(text)):
            return {"", text.strip()}
    return {""}


def _as_changes(before: str, after: str) -> str:
    """Word an edit of the plan as a message with a diff."""
    import difflib

    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=1))[2:]
    return "\n".join([tr("My edits to the plan:"), "````diff", *lines, "````"]) if lines else ""


def _joined(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)
