"""What one agent has heard and said, as a fold over its records. Only here do events become a model's messages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from ctor_desktop.models.conversation import Message, Picture
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Approve, Deny, Replies, Revise, Unblock
from ctor_desktop.session.known_jobs import KnownJobs
from ctor_desktop.session.repetition import Repetition
from ctor_desktop.session.shortening import shortened

Queued = tuple[int, e.UserMessage | e.ModelNote]  # with its record's number


@dataclass
class History:
    system: str = ""
    exchanged: list[Message] = field(default_factory=list)
    # A message that comes while the model replies or its calls run must follow those calls' results.
    queued: list[Queued] = field(default_factory=list)
    held: dict[int, e.UserMessage] = field(default_factory=dict)  # the waiting messages, which are not sent yet
    open_calls: list[e.ToolCall] = field(default_factory=list)
    last_words: str = ""  # its latest answer, with the replies that were cut off before it went on
    persons_words: list[str] = field(default_factory=list)  # kept word for word through a compaction
    files: dict[str, str] = field(default_factory=dict)  # the digest that it last read or wrote, by path
    partly_read: dict[str, e.FileSeen] = field(default_factory=dict)  # with the lines that no read has shown yet
    sources: set[str] = field(default_factory=set)  # the files of instructions that it has been given
    inbox: list[e.MailReceived] = field(default_factory=list)
    told_mode: Mode | None = None
    cut_call: str = ""  # the id of the last reply's last call, if the output limit ended that reply
    repetition: Repetition = field(default_factory=Repetition)
    jobs: KnownJobs = field(default_factory=KnownJobs)  # which all of a session's agents share
    news: int = 0  # the last record that calls for a reply: the person's message, or mail
    _seen: int = 0
    _unfinished: str = ""  # the answer so far, if the last reply was cut off

    @property
    def messages(self) -> list[Message]:
        """The conversation as it is sent to the model."""
        return [*self.exchanged, *_messages(self.queued)]

    @property
    def has_news(self) -> bool:
        """Whether a message or mail has come that the model has not replied to."""
        return self.news > self._seen or bool(self.held)

    @property
    def only_notes_bring_images(self) -> bool:
        """Whether there are new images, and none of them is part of a message from the person."""
        return {type(event) for _, event in self.queued if event.images} == {e.ModelNote}

    def apply(self, record: e.Record) -> None:
        match event := record.event:
            case e.UserMessage(waiting=True):
                self.held[record.number], self.repetition = event, Repetition()
            case e.MessageTakenBack():
                self.held.pop(event.record, None)
            case e.MessageDelivered() if message := self.held.pop(event.record, None):
                self.apply(replace(record, event=replace(message, waiting=False)))
                self.queued += [(record.number, e.ModelNote(text)) for text in message.notes]
            case e.UserMessage():
                self.queued.append((record.number, event))
                self.news, self.repetition = record.number, Repetition()
            case e.ModelNote():
                # The mode is announced just before a request, and goes first so that the model answers what follows.
                modes = sum(isinstance(each, e.ModelNote) and bool(each.mode) for _, each in self.queued)
                self.queued.insert(modes if event.mode else len(self.queued), (record.number, event))
                self.told_mode = event.mode or self.told_mode
                self.sources.add(event.source)
                self.jobs.take_note(event)
            case e.AssistantMessage():
                self._take_reply(event)
            case e.CallFinished():
                self._take_result(event)
            case e.FileSeen():
                self._take_reading(event)
            case e.TurnStarted() | e.TurnEnded():
                pass  # spared the cases below, as a long session has thousands
            case _:
                self._replace_context(event)
                self._remember(record)

    def _take_reply(self, reply: e.AssistantMessage) -> None:
        self.exchanged += _messages(self._dequeue(reply.seen))
        self.exchanged.append(reply)
        words = reply.text if self.news > self._seen else self._unfinished + reply.text
        self._unfinished = words if reply.cut_off and not reply.calls else ""
        self._seen, self.open_calls = reply.seen, list(reply.calls)
        self.cut_call = reply.calls[-1].id if reply.cut_off and reply.calls else ""
        self.last_words = words.strip() or self.last_words

    def _dequeue(self, last: int) -> list[Queued]:
        """Take the queued messages up to a record's number, which the model has been sent."""
        taken = list(takewhile(lambda entry: entry[0] <= last, self.queued))
        del self.queued[: len(taken)]
        self.persons_words += [event.text for _, event in taken if isinstance(event, e.UserMessage)]
        return taken

    def _take_result(self, result: e.CallFinished) -> None:
        if call := next((call for call in self.open_calls if call.id == result.call), None):
            self.open_calls.remove(call)
            self.exchanged.append(result)
            self.repetition.add(call, result)
            self.jobs.add(call, result)

    def _replace_context(self, event: e.Event) -> None:
        match event:
            case e.ContextStarted():
                self.system = event.system
            case e.ContextCleared():
                self._start_with(())
                self.system, self.persons_words = "", []
                self.queued = [entry for entry in self.queued if isinstance(entry[1], e.UserMessage)]
            case e.Compacted():
                self._start_with(event.kept)
                self._dequeue(event.seen)
                self.queued = [
                    (n, each) for n, each in self.queued if not (isinstance(each, e.ModelNote) and each.mode)
                ]
            case e.ResultsShortened():
                self.exchanged, self.files, self.partly_read = shortened(self.exchanged), {}, {}
            case e.ImagesDropped():
                self.exchanged = [message for message in self.exchanged if not isinstance(message, Picture)]
                self.queued = [(number, replace(each, images=())) for number, each in self.queued]

    def _start_with(self, messages: Iterable[str]) -> None:
        self.exchanged, self.told_mode, self.files, self.sources = list(messages), None, {}, set()
        self.partly_read = {}

    def _take_reading(self, seen: e.FileSeen) -> None:
        """Count a file as seen once the reads of one version have, between them, shown every line."""
        earlier = self.partly_read.pop(seen.path, None)
        if earlier and earlier.digest == seen.digest:
            common = ((max(a, c), min(b, d)) for a, b in earlier.unread for c, d in seen.unread)
            seen = replace(seen, unread=tuple((first, last) for first, last in common if first <= last))
        if seen.unread:
            self.partly_read[seen.path] = seen
        else:
            self.files[seen.path] = seen.digest

    def _remember(self, record: e.Record) -> None:
        match event := record.event:
            case e.MailReceived():
                self.inbox.append(event)
                self.news, self.repetition = record.number, Repetition()
            case e.RepetitionNoted():
                self.repetition.note_warning()
            case e.Answered(answer=Replies()):
                self.repetition = Repetition()
            case e.MailRead():
                self.inbox.clear()
            case e.Answered(answer=Unblock(note=words)):
                self.repetition = Repetition()
                if words:
                    self.persons_words.append(words)
            case e.Answered(answer=Revise(feedback=words) | Approve(feedback=words) | Deny(reason=words)) if words:
                self.persons_words.append(words)


def _messages(queued: Iterable[Queued]) -> Iterator[Message]:
    for _, event in queued:
        yield event.text
        yield from (Picture(Path(image)) for image in event.images)
