"""Closes what a turn left open, after Stop, a fault, a quit or a crash, so that every history stays valid."""

from collections.abc import Iterable

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked
from ctor_desktop.session.agents import AgentState
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.pending_requests import outlives_app
from ctor_desktop.tools.team import StartAgent

_INTERRUPTED = "Interrupted: the call may not have run, or only in part. Check before you send it again."


def interruptions(agents: Iterable[AgentState], spared: Iterable[e.ToolCall] = ()) -> list[tuple[str, e.Event]]:
    """Results that say of the agents' open calls, except the spared ones, that they were interrupted.

    A challenger works outside any turn, so its calls go on.
    """
    return [
        (agent.id, e.CallFinished(call.id, call.name, "interrupted", _INTERRUPTED))
        for agent in agents
        for call in agent.history.open_calls
        if call not in spared and agent.kind != "challenger"
    ]


def close_turn(log: SessionLog, ended: e.TurnEnded) -> None:
    """Record the end of a turn: interrupt its open calls, and withdraw its requests.

    When the app closes, the lead's waiting request stays, and so do the calls that go on once it is answered.
    """
    open_calls = log.agents.lead.history.open_calls
    closing = ended.ending == "closed"
    kept = [
        asked
        for asked in log.state.waiting.values()
        if (closing and outlives_app(asked) and any(call.id == asked.call for call in open_calls))
        # A background command may ask after its turn, and a blocked run asks by ending one.
        or (not closing and not outlives_app(asked))
        or (ended.ending != "stopped" and isinstance(asked.request, Blocked))
    ]
    asking = {asked.call for asked in kept if asked.call}
    # Calls run in order, so those after a waiting one have not begun. Sub-agents run together, so they have.
    spared = [call for call in open_calls if asking and (call.id in asking or call.name != StartAgent.tool_name)]
    entries = interruptions(log.agents.values(), spared)
    entries += [(e.LEAD, e.Withdrawn(asked.id)) for asked in log.state.waiting.values() if asked not in kept]
    if log.state.turn_open:
        entries.append((e.LEAD, e.TurnEnded("finished") if closing and kept else ended))
    log.append_each(entries, insist=True)
