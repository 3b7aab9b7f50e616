"""What one agent has heard and said, as a fold over its records. Only here do events become a model's messages."""

from dataclasses import dataclass, field

from ctor_desktop.models.conversation import Message
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Unblock


@dataclass
class History:
    system: str = ""
    open_calls: list[e.ToolCall] = field(default_factory=list)
    last_words: str = ""
    files: dict[str, str] = field(default_factory=dict)  # the digest that it last read or wrote, by path
    inbox: list[e.Mailed] = field(default_factory=list)
    told_mode: Mode | None = None
    failures: list[tuple[str, str]] = field(default_factory=list)  # the same failing call, over and over
    news: int = 0  # the last record that calls for a reply: the person's message, or mail
    _seen: int = 0
    _exchanged: list[Message] = field(default_factory=list)
    # A message that comes while the model replies or its calls run must follow those calls' results.
    _queued: list[tuple[int, e.Said | e.Noted]] = field(default_factory=list)

    @property
    def messages(self) -> list[Message]:
        return [*self._exchanged, *(event.text for _, event in self._queued)]

    @property
    def has_news(self) -> bool:
        return self.news > self._seen

    def apply(self, record: e.Record) -> None:
        match event := record.event:
            case e.ContextStarted():
                self.system = event.system
            case e.ContextCleared():
                self.system, self.told_mode, self.files, self._exchanged = "", None, {}, []
                self._queued = [entry for entry in self._queued if isinstance(entry[1], e.Said)]
            case e.Said():
                self._queued.append((record.number, event))
                self.news, self.failures = record.number, []
            case e.Noted():
                self._queued.append((record.number, event))
                self.told_mode = event.mode or self.told_mode
            case e.Replied():
                self._take_reply(event)
            case e.CallFinished():
                self._take_result(event)
            case _:
                self._remember(record)

    def _take_reply(self, reply: e.Replied) -> None:
        self._exchanged += [event.text for number, event in self._queued if number <= reply.seen]
        self._queued = [(number, event) for number, event in self._queued if number > reply.seen]
        self._exchanged.append(reply)
        self._seen, self.open_calls = reply.seen, list(reply.calls)
        self.last_words = reply.text.strip() or self.last_words

    def _take_result(self, result: e.CallFinished) -> None:
        call = next(call for call in self.open_calls if call.id == result.call)
        self.open_calls.remove(call)
        self._exchanged.append(result)
        this = (call.name, call.arguments)
        failed = result.outcome not in ("ok", "interrupted")
        self.failures = [*(each for each in self.failures if each == this), this] if failed else []

    def _remember(self, record: e.Record) -> None:
        match event := record.event:
            case e.FileSeen():
                self.files[event.path] = event.digest
            case e.Mailed():
                self.inbox.append(event)
                self.news = record.number
            case e.MailRead():
                self.inbox.clear()
            case e.Answered(answer=Unblock()):
                self.failures = []
