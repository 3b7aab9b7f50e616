"""The questions, approvals and reviews that wait for the person.

The journal holds each request, so it survives a restart. Its call then runs again, and finds the answer here.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Answer, Approval, Deny, Request, Review, new_request_id
from ctor_desktop.session.log import SessionLog


class PendingRequests:
    def __init__(self, log: SessionLog, before_asking: Callable[[], Awaitable[None]]) -> None:
        self._log = log
        self._before_asking = before_asking
        self._waiters: dict[str, tuple[asyncio.Future[Answer | None], Callable[[], bool]]] = {}
        # Answers given after a restart, by call, until the call asks again.
        self._kept: dict[str, tuple[Request, Answer]] = {}

    async def ask(
        self, agent: str, call: str, request: Request, moot: Callable[[], bool] = lambda: False
    ) -> Answer | None:
        """Put a request to the person, and wait for the answer. Returns None if `moot` comes true first."""
        if call in self._kept and _same(self._kept[call][0], request):
            return self._kept.pop(call)[1]
        await self._before_asking()
        if moot():
            return None
        asked = e.Asked(new_request_id(), call, request)
        answered: asyncio.Future[Answer | None] = asyncio.get_running_loop().create_future()
        self._waiters[asked.id] = answered, moot
        try:
            self._log.append(agent, asked)
            return await answered
        finally:
            del self._waiters[asked.id]
            if not outlives_app(asked) or agent != e.LEAD:
                self._withdraw(asked.id)

    def is_awaited(self, asked: e.Asked) -> bool:
        """Whether a running call is waiting for this request. After a restart, none is."""
        return asked.id in self._waiters

    def answer(self, asked: e.Asked, answer: Answer) -> None:
        """Record an answer, and hand it to the waiting call, or keep it until that call runs again."""
        self._log.append(e.LEAD, e.Answered(asked.id, answer))
        if self.is_awaited(asked):
            self._waiters[asked.id][0].set_result(answer)
        else:
            self._kept[asked.call] = asked.request, answer

    def denial(self, call: str) -> Deny | None:
        """The person's refusal of this call, if they gave it after a restart.

        It stands even if the present mode would not ask.
        """
        answer = self._kept[call][1] if call in self._kept else None
        return answer if isinstance(answer, Deny) else None

    def forget(self, call: str) -> None:
        """Drop the answer that was kept for a call that has finished."""
        self._kept.pop(call, None)

    def reconsider(self) -> None:
        """Withdraw the requests that need no answer any more, after a change of mode or rules."""
        for request, (answered, moot) in list(self._waiters.items()):
            if not answered.done() and moot():
                self._withdraw(request)
                answered.set_result(None)

    def _withdraw(self, request: str) -> None:
        if request in self._log.state.waiting:
            self._log.append(e.LEAD, e.Withdrawn(request))


def outlives_app(asked: e.Asked) -> bool:
    """Whether a request can still be answered after a restart. One from a running command cannot."""
    return not (isinstance(asked.request, Approval) and asked.request.under_way)


def _same(answered: Request, asking: Request) -> bool:
    """Whether an answer to the first request also holds for the second."""
    if isinstance(answered, Approval) and isinstance(asking, Approval):
        return replace(answered, modes=()) == replace(asking, modes=())
    # A review compares the answer's digest with the file for itself.
    return answered == asking or (isinstance(answered, Review) and isinstance(asking, Review))
