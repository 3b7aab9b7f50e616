"""Folds a session's records into the items that one agent's transcript shows. It renders nothing, so it is quick."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any, Literal

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, Request
from ctor_desktop.ui.richtext.rows import Row

KEPT_OUTPUT = 4_000  # characters

State = e.Outcome | Literal["running", "waiting"]

_SHOWN = (
    e.UserNotice,
    e.MailReceived,
    e.ContextCleared,
    e.PlanRejected,
    e.RunStarted,
    e.RunRevised,
    e.StepSettled,
    e.TaskClosed,
    e.RunFinished,
    e.Compacted,
    e.ImagesDropped,
    e.Rewound,
    e.WorktreeEntered,
    e.WorktreeLeft,
    e.TaskUndone,
    e.TaskRedone,
    e.Rechecked,
)
_LOOKUPS = ("read_file", "list_dir", "glob", "grep", "git_status", "git_diff", "git_log", "web_search")
_keys = map(str, count())


@dataclass
class Lookups:
    """A run of reads and searches, which is shown as one line."""

    calls: list[e.ToolCall] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class ChatItem:
    """One entry of a transcript, such as a message or a call, with its state and its cached rows."""

    event: e.Event | e.ToolCall | Lookups
    number: int  # of the record that it came from
    key: str = field(default_factory=_keys.__next__)
    state: State = "running"  # of a call or a sub-agent
    result: e.CallFinished | None = None
    request: Request | None = None  # what an answer answers
    latest: e.AssistantMessage | None = None  # a sub-agent's newest reply
    output: str = ""  # the end of what a running call has printed
    subject: str = ""  # of a task's commit, once git has given it
    toggled: bool = False  # whether the person opened what starts closed, or the reverse
    within: ChatItem | None = None  # the line of lookups that must be open for this to show
    rows: list[Row] | None = None  # None until it is rendered, and again after a change

    def become(self, state: State) -> None:
        self.state, self.rows = state, None

    def toggle(self) -> None:
        self.toggled, self.rows = not self.toggled, None


def _interrupt(items: Iterable[ChatItem]) -> None:
    for item in items:
        if item.state == "running":
            item.become("interrupted")


def _is_lookup(item: ChatItem) -> bool:
    return isinstance(item.event, e.ToolCall) and item.event.name in _LOOKUPS and item.state == "ok"


def _says_nothing(item: ChatItem) -> bool:
    return isinstance(item.event, e.AssistantMessage) and not (item.event.text.strip() or item.event.cut_off)


class ChatHistory:
    """The items of one agent's transcript, brought up to date by each record that is applied."""

    def __init__(self, agent: str) -> None:
        self.items: list[ChatItem] = []
        self.running = False
        self.last = 0  # the number of the newest record
        self._agent = agent
        self._calls: dict[str, ChatItem] = {}  # the latest reply's calls that have no result yet
        self._last_call: ChatItem | None = None  # the latest reply's call that finished last
        self._unsent: dict[int, ChatItem] = {}  # the waiting messages, which join the items when the model gets them
        self._own_commands: dict[str, ChatItem] = {}
        self._asked: dict[str, e.Asked] = {}
        self._agents: dict[str, ChatItem] = {}
        self._opinions: list[ChatItem] = []  # the cards of second opinions, which outlive a turn
        self._is_opinion = False  # whether this transcript's own agent gives a second opinion
        # A table is quicker than `match`, and opening a session applies every one of its records.
        self._handlers: dict[type, Callable[[Any], object]] = {
            **dict.fromkeys(_SHOWN, self._add_outcome),
            **dict.fromkeys((e.Asked, e.Answered, e.Withdrawn), self._requested),
            **dict.fromkeys((e.ModeChanged, e.ModelChosen), self._chosen),
            **dict.fromkeys((e.UserMessage, e.MessageDelivered, e.MessageTakenBack), self._said),
            **dict.fromkeys((e.OwnCommandStarted, e.OwnCommandFinished), self._commanded),
            e.AssistantMessage: self._replied,
            e.CallFinished: self._finished,
            e.StepFailed: self._failed,
            e.TurnStarted: self._began,
            e.TurnEnded: self._ended,
            e.AgentStarted: self._started,
            e.SecondOpinionGiven: self._critiqued,
        }

    @property
    def thinking(self) -> bool:
        """Whether a turn is running with no running call or open question to show for it."""
        return self.running and not self._asked and not any(item.state == "running" for item in self._calls.values())

    def place_after(self, number: int) -> int:
        """Where a reply to the records up to `number` goes: before what the person said in the meantime."""
        index = len(self.items)
        while (
            index and self.items[index - 1].number > number and isinstance(self.items[index - 1].event, e.UserMessage)
        ):
            index -= 1
        return index

    def load(self, records: Iterable[e.Record]) -> None:
        for record in records:
            self.apply(record)
        self.end_opinions()  # one that still works says so with its next record

    def add_output(self, call: str, text: str) -> None:
        if item := self._calls.get(call) or self._own_commands.get(call):
            item.output, item.rows = (item.output + text[-KEPT_OUTPUT:])[-KEPT_OUTPUT:], None

    def add_subjects(self, subjects: dict[str, str]) -> None:
        """Give each task's card the subject of its commit, if that is among these."""
        for item in self.items:
            if isinstance(item.event, e.TaskClosed) and item.event.commit in subjects:
                item.subject, item.rows = subjects[item.event.commit], None

    def end_opinions(self) -> None:
        """Mark each second opinion that is still running as interrupted."""
        _interrupt(self._opinions)
        if self._is_opinion:
            self._halt()

    def apply(self, record: e.Record) -> None:
        """Update the items for one record, which may be this agent's own or another's."""
        self.last, event = record.number, record.event
        if record.agent == self._agent:
            if handler := self._handlers.get(type(event)):
                handler(event)
            if self._agent != e.LEAD and (works := _works_after(event)) is not None:
                self.running = works
        elif isinstance(event, e.TurnEnded) and not self._is_opinion:  # the lead's, which ends its sub-agents' work
            self._halt()
        elif card := self._agents.get(record.agent):
            self._follow(card, event)
        elif isinstance(event, e.AgentStarted) and event.agent == self._agent:
            self._is_opinion = not event.call
            self._add(e.UserMessage(event.task))

    def _said(self, event: e.UserMessage | e.MessageDelivered | e.MessageTakenBack) -> None:
        match event:
            case e.UserMessage(waiting=True):
                self._unsent[self.last] = ChatItem(event, self.last)
            case e.UserMessage():
                self._add(event)
            case e.MessageDelivered() if item := self._unsent.pop(event.record, None):
                self.items.append(item)
            case e.MessageTakenBack():
                self._unsent.pop(event.record, None)
                self._add(event)

    def _commanded(self, event: e.OwnCommandStarted | e.OwnCommandFinished) -> None:
        if isinstance(event, e.OwnCommandStarted):
            self._own_commands[event.id] = self._add(event)
        elif item := self._own_commands.pop(event.id, None):
            item.result, item.output = e.CallFinished(event.id, "shell", event.outcome, event.output), ""
            item.become(event.outcome)

    def _began(self, _event: e.TurnStarted) -> None:
        self.running = True

    def _chosen(self, event: e.ModeChanged | e.ModelChosen) -> None:
        """Show a change of mode or model.

        One before the first reply is only how the session starts, and is left out.
        """
        if any(isinstance(item.event, e.AssistantMessage) for item in self.items):
            self._add(event)

    def _critiqued(self, event: e.SecondOpinionGiven) -> None:
        if self._opinions:
            self._opinions[-1].become("failed" if event.error else "ok")
        self._add(event)

    def _add(self, event: e.Event) -> ChatItem:
        self.items.append(item := ChatItem(event, self.last))
        return item

    def _add_outcome(self, event: e.Event) -> ChatItem:
        """Add an item. If a `finish_step` call is under way, it goes before the calls that wait behind that one."""
        match list(islice(self._calls.values(), 2)):
            case [ChatItem(e.ToolCall(name="finish_step"), state="running" | "waiting"), queued]:
                self.items.insert(self.items.index(queued), item := ChatItem(event, self.last))
                return item
        return self._add(event)

    def _replied(self, reply: e.AssistantMessage) -> None:
        _interrupt(self._calls.values())  # those of a reply that was cut off never run
        calls = {call.id: ChatItem(call, self.last) for call in reply.calls}
        index = self.place_after(reply.seen or self.last)
        self.items[index:index] = [ChatItem(reply, self.last), *calls.values()]
        self._calls, self._last_call = calls, None

    def _finished(self, result: e.CallFinished) -> None:
        if item := self._calls.pop(result.call, None):
            item.result, item.output = result, ""
            self._last_call = self._last_call if result.dropped else item
            works_on = isinstance(item.event, e.AgentStarted) and item.event.kind == "teammate"
            item.become(item.state if works_on else result.outcome)
            if _is_lookup(item):
                self._fold_lookups(item)

    def _fold_lookups(self, item: ChatItem) -> None:
        """Put a finished lookup in one line with those just before it, and with any reasoning between them."""
        end = next(index for index in reversed(range(len(self.items))) if self.items[index] is item)
        start = end - 1
        while start >= 0 and _says_nothing(self.items[start]):
            start -= 1
        if start < 0 or not _is_lookup(self.items[start]):
            return
        earlier, joining = self.items[start], self.items[start : end + 1]
        if earlier.within is None:
            self.items.insert(start, ChatItem(Lookups(), earlier.number))
        line = earlier.within or self.items[start]
        assert isinstance(line.event, Lookups)
        line.event.calls += [each.event for each in joining if isinstance(each.event, e.ToolCall) and not each.within]
        line.rows = None
        for each in joining:
            each.within = line

    def _failed(self, step: e.StepFailed) -> None:
        """Show a failed step in place of the call that tried to finish it, whose result may come before or after."""
        just_failed = self._last_call if self._last_call and self._last_call.state == "failed" else None
        for item in (just_failed, next(iter(self._calls.values()), None)):
            if item and isinstance(item.event, e.ToolCall) and item.event.name == "finish_step":
                item.event, item.rows = step, None
                return
        self._add(step)

    def _halt(self) -> None:
        """Mark the turn as over, and its running calls and sub-agents as interrupted."""
        self.running = False
        _interrupt(self._calls.values())
        if self._agents:
            _interrupt(card for card in self._agents.values() if card not in self._opinions)

    def _ended(self, event: e.TurnEnded) -> None:
        self._halt()
        if event.ending != "finished" and not (event.ending == "closed" and self._asked):
            self._add(event)

    def _requested(self, event: e.Asked | e.Answered | e.Withdrawn) -> None:
        """Mark a call as waiting while its request is open, and add an item for how the request ended."""
        if isinstance(event, e.Asked):
            asked = self._asked[event.id] = event
        elif event.id in self._asked:
            asked = self._asked.pop(event.id)
        else:
            return
        if item := self._calls.get(asked.call):
            if isinstance(event, e.Asked):
                item.become("waiting")
            else:
                item.become("running" if self.running else "interrupted")
        if isinstance(event, e.Answered) or (isinstance(event, e.Withdrawn) and isinstance(asked.request, Blocked)):
            self._add_outcome(event).request = asked.request

    def _started(self, event: e.AgentStarted) -> None:
        """Show a sub-agent's card, in place of the card of the call that started it."""
        card = self._agents[event.agent] = self._calls.get(event.call) or self._add(event)
        card.event = event
        card.become("running")
        if not event.call:
            self._opinions.append(card)

    def _follow(self, card: ChatItem, event: e.Event) -> None:
        """Update a sub-agent's card for an event of that sub-agent."""
        if isinstance(event, e.AssistantMessage):
            card.latest, card.rows = event, None
        if isinstance(event, e.Asked):
            card.become("waiting")
        elif (works := _works_after(event)) is not None:
            card.become("running" if works else "ok")


def _works_after(event: e.Event) -> bool | None:
    """Whether a sub-agent is at work after this event of its own, or None if the event does not tell.

    A sub-agent records no start or end of a turn, so its other events have to say.
    """
    match event:
        case e.ModelNote() | e.Answered() | e.Withdrawn():
            return True
        case e.AssistantMessage() if not event.cut_off:
            return bool(event.calls)
        case e.CallFinished() if event.outcome != "interrupted":
            return (event.tool, event.outcome) != ("exit_plan_mode", "ok")
    return None
