"""Replaces a history that no longer fits with a summary, the person's own words, and the app's record of the plan.

The new history is plain text, so no call is parted from its result and no provider's reasoning state goes stale.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ContextOverflow, Message, ModelError, Picture
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Busy, Retrying
from ctor_desktop.session.agents import AgentState
from ctor_desktop.session.history import History
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.shortening import shortened
from ctor_desktop.system.text import abridged

BYTES_PER_TOKEN = 3  # on the safe side for code, and right for Chinese
PICTURE_TOKENS = 1500
OVERHEAD_TOKENS = 3000  # the tools' descriptions
REPLY_TOKENS = 30_000  # the most room that is kept for a reply
SMALLEST_WINDOW = 16_000  # assumed of a model that does not say
# Below this, old results are shortened before anything is summarised. A larger window is spared that, since a change
# to earlier messages voids the provider's cache and signed reasoning.
SMALL_WINDOW = 100_000
SHOWN_RESULT_BYTES = 1500  # how much of each tool result the summariser is shown

# The share of the context window that each part may take.
AFTER_SHORTENING = 0.65  # the history, for shortening its old results to be worth while
TO_SUMMARISE = 0.6  # the history, in the request for a summary
OWN_WORDS = 0.08  # the person's messages, word for word
SUMMARY = 0.08
LATEST = 0.1  # the last reply and its results
PLAN = 0.15
UNHEARD = 0.2  # messages that the model has not been sent yet


def estimated_tokens(history: History) -> int:
    """Estimate a history's size: the provider's own count up to its last reply, and a guess for the rest."""
    counted, since, whole = 0, _size(history.system) + OVERHEAD_TOKENS * BYTES_PER_TOKEN, 0
    for message in history.messages:
        size = PICTURE_TOKENS * BYTES_PER_TOKEN if isinstance(message, Picture) else _size(_as_text(message))
        since, whole = since + size, whole + size
        if isinstance(message, e.AssistantMessage) and message.usage.input:
            counted, since = message.usage.input + message.usage.output, 0
    return max(counted + since // BYTES_PER_TOKEN, whole // 5)  # some servers count only what was not cached


def is_due(history: History, window: int) -> bool:
    """Whether a history leaves too little of the context window for the next reply."""
    has_past = any(isinstance(message, e.AssistantMessage) for message in history.exchanged)
    return bool(window) and has_past and estimated_tokens(history) > window - min(window // 5, REPLY_TOKENS)


def shortening_will_do(history: History, window: int) -> bool:
    """Whether a history fits a small window well once its old results are shortened, so that it needs no summary."""
    if window >= SMALL_WINDOW:
        return False
    return estimated_tokens(replace(history, exchanged=shortened(history.exchanged))) <= window * AFTER_SHORTENING


async def compact(
    log: SessionLog, agent: AgentState, client: ModelClient, window: int, plan_summary: Callable[[int], list[str]]
) -> None:
    """Replace an agent's history. `plan_summary` gives the app's own record of the plan, in so many bytes."""
    history, room = agent.history, window * BYTES_PER_TOKEN
    log.publish(Busy(log.session, "compacting", True))
    try:
        reply = await _summarise(log, agent, client, int(room * TO_SUMMARISE))
    finally:
        log.publish(Busy(log.session, "compacting", False))
    summary = abridged(reply.text.strip(), int(room * SUMMARY))
    brief = prompt(f"agent-{agent.kind}", name=agent.name, task=agent.task) if agent.parent else ""
    own_words = _newest(history.persons_words, int(room * OWN_WORDS))
    kept = [
        brief or prompt("compacted-words", words="\n\n".join(f"<message>\n{words}\n</message>" for words in own_words)),
        prompt("compacted", summary=summary, latest=_latest_exchange(history.exchanged, int(room * LATEST))),
        *([] if agent.parent else plan_summary(int(room * PLAN))),
    ]
    unheard, seen = "\n\n".join(event.text for _, event in history.queued), 0
    if _size(unheard) > room * UNHEARD:  # or one huge message would overflow every later request
        kept, seen = [*kept, abridged(unheard, int(room * UNHEARD))], log.last
    events: list[e.Event] = [e.Compacted(summary, tuple(kept), reply.usage, seen)]
    if seen and any(isinstance(event, e.UserMessage) for _, event in history.queued):
        text = tr("A message was too long for this model, so it got the start and the end.")
        events.append(e.UserNotice(text, "warning"))
    log.append(agent.id, *events)


async def _summarise(log: SessionLog, agent: AgentState, client: ModelClient, room: int) -> e.AssistantMessage:
    """Ask the model for a summary, and raise `ModelError` if it gives none.

    If even that request overflows, it is sent again at half the size.
    """

    def retrying(reason: str, seconds: float) -> None:
        log.publish(Retrying(log.session, agent.id, reason, seconds))

    async def ask(room: int) -> e.AssistantMessage:
        try:
            request = prompt("compact-request", story=abridged(story, room))
            return await client.reply(prompt("compact"), [request], [], lambda *_: None, retrying)
        except ContextOverflow:
            if room // 2 < SHOWN_RESULT_BYTES:
                raise
        return await ask(room // 2)

    story = "\n\n".join(_as_text(message, SHOWN_RESULT_BYTES) for message in agent.history.exchanged)
    reply = await ask(room)
    if reply.cut_off or not reply.text.strip():  # a model may reason until the window is full, so it gets more room
        first, reply = reply, await ask(room // 2)
        reply = replace(reply if reply.text.strip() else first, usage=_sum(first.usage, reply.usage))
    if not reply.text.strip():
        raise ModelError(
            tr("The model wrote no summary, so the conversation is kept as it was.\nTry again, or use another model.")
        )
    return replace(reply, text=f"{reply.text}\n{prompt('summary-cut-off')}") if reply.cut_off else reply


def _sum(first: e.Usage, second: e.Usage) -> e.Usage:
    cost = None if first.cost is None or second.cost is None else first.cost + second.cost
    tokens = first.input + second.input, first.cached + second.cached, first.output + second.output
    return e.Usage(*tokens, cost, second.window)


def _latest_exchange(messages: Sequence[Message], room: int) -> str:
    """The last reply and its results as text. They are kept because the model may not have used them yet."""
    start = max(
        (index for index, each in enumerate(messages) if isinstance(each, e.AssistantMessage)), default=len(messages)
    )
    latest = messages[start:]
    return "\n\n".join(abridged(_as_text(message), max(room // len(latest), 200)) for message in latest)


def _newest(texts: Iterable[str], room: int) -> list[str]:
    """The newest texts that fit in `room` bytes, in their order. The rest are left to the summary."""
    kept: list[str] = []
    for text in reversed(list(texts)):
        if room < 200:
            break
        kept.insert(0, abridged(text, room))
        room -= _size(kept[0]) + 25
    return kept


def _as_text(message: Message, result_bytes: int = 0) -> str:
    def cut(text: str) -> str:
        return abridged(text, result_bytes) if result_bytes else text

    match message:
        case e.AssistantMessage():
            calls = (f"[call] {call.name} {cut(call.arguments)}" for call in message.calls)
            return "\n".join([f"[agent] {message.text}", *calls])
        case e.CallFinished():
            return f"[result of {message.tool}] {cut(message.output)}"
        case Picture():
            return "[an image]"
    return f"[user] {message}"


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
