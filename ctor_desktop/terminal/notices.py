"""The warnings that the window shows beside a turn, as lines for standard error."""

import shlex
from collections.abc import Iterator

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.state import SessionState


class Notices:
    """Works out what to warn of. A lasting state, such as a server that is missing, is named once."""

    def __init__(self) -> None:
        self.signing = ""  # the server that the person is signing in to or out of, so they need no advice on it
        self._servers: tuple[s.ServerStatus, ...] = ()
        self._sandbox_problem = ""
        self._named: set[str] = set()

    def take(self, output: s.Output, state: SessionState) -> Iterator[str]:
        """The warnings that this output gives rise to."""
        match output:
            case s.ServersChanged():
                self._servers = output.servers
                others = [each for each in self._servers if (each.name, each.state) != (self.signing, "needs sign-in")]
                yield from self._once([_trouble(each) for each in others if each.error])
            case s.SandboxProbed():
                self._sandbox_problem = output.status.problem
            case e.Record(agent=e.LEAD, event=e.AssistantMessage()):
                yield from self._once(self._what_is_missing(state))
        if isinstance(output, e.Record) and (text := _of_event(output.event, output.agent == e.LEAD)):
            yield text if output.agent == e.LEAD else f"{output.agent}: {text}"

    def _what_is_missing(self, state: SessionState) -> list[str]:
        """What the model has had to reply without."""
        missing = [
            f"MCP server {server.name} has not started yet, so this turn goes on without its tools."
            for server in self._servers
            if server.state == "starting"
        ]
        return [*missing, self._sandbox_problem] if self._sandbox_problem and state.mode is Mode.PLAN else missing

    def _once(self, texts: list[str]) -> list[str]:
        new = [text for text in texts if text not in self._named]
        self._named.update(new)
        return new


def _trouble(server: s.ServerStatus) -> str:
    fix = f" Run `ctor --sign-in {shlex.quote(server.name)}`." if server.state == "needs sign-in" else ""
    return f"MCP server {server.name}: {server.error}{fix}"


def _of_event(event: e.Event, by_lead: bool) -> str:
    match event:
        case e.UserNotice(text) | e.TurnEnded("failed", text):
            return text
        case e.MessageTakenBack(refusal=refusal) if refusal:
            return f"Your hook refused the message: {refusal}"
        case e.TurnEnded("stopped"):
            return "Stopped."
        case e.AssistantMessage(cut_off=True):
            return "This reply was cut off."
        case e.ImagesDropped():
            return "This model takes no images, so it gets the messages without them."
        case e.ContextCleared() if by_lead:
            return "Fresh context: the model no longer sees the messages above."
    return ""
