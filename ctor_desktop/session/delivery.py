"""Hands the person's waiting messages to the model just before a request, once their hooks have seen them."""

from ctor_desktop.assets import prompt
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.signals import Returned
from ctor_desktop.session.hooks import Hooks
from ctor_desktop.session.log import SessionLog


class Delivery:
    """Delivers the waiting messages during one turn."""

    def __init__(self, log: SessionLog, hooks: Hooks) -> None:
        self._log = log
        self._hooks = hooks
        self._at_work = False  # the turn has made a request
        self._began_with_message = bool(log.state.unsent)

    async def deliver(self) -> bool:
        """Deliver what waits. Returns False if the turn began with a message, and has none left to answer."""
        log, unsent = self._log, self._log.state.unsent
        for record, message in list(unsent.items()):
            refusal, notes = await self._hooks.on_message(message.text)
            if record not in unsent:  # the person took it back meanwhile
                continue
            if refusal:
                log.append(e.LEAD, e.MessageTakenBack(record, refusal))
                log.publish(Returned(log.session, message.text, ""))
            else:
                log.append(e.LEAD, *self._bearing_on_plan(), e.MessageDelivered(record), *notes)
        self._at_work = self._at_work or not self._began_with_message or log.agents.lead.history.has_news
        return self._at_work

    def _bearing_on_plan(self) -> list[e.ModelNote]:
        """The note that tells the model what to make of a message which comes in the middle of its work."""
        state = self._log.state
        if state.active_run and not state.active_run.follow_up:
            return [e.ModelNote(prompt("steered-run"))]
        if not self._at_work:
            return []
        return [e.ModelNote(prompt("steered-planning" if state.mode is Mode.PLAN else "steered"))]
