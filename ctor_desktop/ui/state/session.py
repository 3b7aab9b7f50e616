"""One tab's view of a session: the fold of what the core has said. It exists before, and apart from, any widget."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.state.draft import Draft
from ctor_desktop.ui.state.git import GitView
from ctor_desktop.ui.state.saved_state import ApprovalChoices

if TYPE_CHECKING:
    from ctor_desktop.runs.status import RunStatus

Activity = Literal["idle", "working", "waiting", "failed"]


class RememberedState:
    """Stands in for the session's state until its records have been read."""

    run = active_run = review = last_turn = model = worktree = resumable = None
    turn_open = can_stop = paused = rewound = False

    def __init__(self, project: str, title: str, mode: Mode) -> None:
        self.project, self.origin, self.title, self.mode = project, project, title, mode
        self.waiting: dict[str, protocol.events.Asked] = {}


class SessionView(QObject):
    """What the window knows about one session. Widgets read it, follow its signals, and send commands through it."""

    sending = Signal()  # the draft is about to be sent; the dock may take it, to send it with unsent comments
    changed = Signal()  # once for each batch of outputs
    streamed = Signal(object)  # each Record that follows `Opened`, and each signal that is not folded here
    reloaded = Signal()  # `records` and `state` have been replaced, as after a rewind

    def __init__(self, context: WindowContext, identity: str, project: str = "", mode: Mode | None = None) -> None:
        """Start a new session if `project` is given, and otherwise stand for the stored one with this identity."""
        super().__init__()
        self.context = context
        self.id = identity
        self.saved = context.saved.session(identity)
        self.saved.project = project or self.saved.project
        self.draft = Draft(self.saved.draft, self.saved.notes)
        self.draft.setParent(self)
        self.draft.changed.connect(self.save)
        shown_mode = mode or next((each for each in Mode if each == self.saved.mode), Mode.DEFAULT)
        self.state: protocol.state.SessionState | RememberedState = RememberedState(
            self.saved.project, self.saved.title, shown_mode
        )
        self.records: list[protocol.events.Record] = []
        self.opened = False
        self.blank = bool(project)  # known to have nothing for the chat to show
        self.failure = ""
        self.damaged = False  # the journal is what failed, and it can be repaired
        self.project_missing = False
        self.notice = ""
        self.sandbox: protocol.signals.SandboxProbed | None = None
        self.untrusted: protocol.signals.Untrusted | None = None
        self.jobs: tuple[protocol.signals.Job, ...] = ()
        self.grants: protocol.signals.GrantsListed | None = None
        self.servers: tuple[protocol.signals.ServerStatus, ...] = ()
        self.commands = protocol.slash_commands()
        self.askers: dict[str, str] = {}  # by request, the name of the sub-agent that asks
        self.git = GitView(self.send, self)
        self._collapsed_review = ""
        self._status: RunStatus | None = None
        self._agents: dict[str, str] = {}
        self._starting_mode = mode
        self._first_draft = self.saved.draft

    @property
    def folder(self) -> str:
        return Path(self.state.origin).name or self.state.origin

    @property
    def title(self) -> str:
        return " ".join((self.state.title or self.folder or tr("Session")).split())

    @property
    def activity(self) -> Activity:
        if self.state.waiting:
            return "waiting"
        if self.state.turn_open:
            return "working"
        failed = self.failure or (self.state.last_turn and self.state.last_turn.ending == "failed")
        return "failed" if failed else "idle"

    @property
    def idle(self) -> bool:
        """Whether no turn runs and no request waits. The core declines commands that change files at other times."""
        return not (self.state.turn_open or self.state.waiting)

    @property
    def status(self) -> RunStatus | None:
        """What the core makes of the session's run, if it has one."""
        if isinstance(self.state, RememberedState) or self.state.run is None:
            return None
        if self._status is None:
            from ctor_desktop.runs.status import run_status

            self._status = run_status(self.state, self.state.run)
        return self._status

    @property
    def cut_short(self) -> bool:
        """Whether the last turn ended in a way that calls for another try."""
        last = self.state.last_turn
        return bool(last and last.ending in ("failed", "closed") and not self.state.waiting)

    @property
    def review_shown(self) -> bool:
        return self.state.review is not None and self.state.review.id != self._collapsed_review

    def open(self) -> None:
        """Ask the core for the session. After a failure, first take up any draft that another window left in it."""
        if self.failure and self.draft.text == self._first_draft:  # another window may have had the session
            left = self.context.saved.reread_session(self.id)
            self.draft.notes.update(left.notes)
            self.draft.replace(left.draft)
        self.failure = ""
        self.context.send(protocol.commands.Open(self.id, self.saved.project, self._starting_mode))
        self.announce()

    def repair(self) -> None:
        """Have the core repair the damaged journal, and try to open the session again."""
        self.context.send(protocol.commands.RepairJournal())
        self.open()

    def close(self) -> None:
        """Close the session in the core.

        What the window saved about it is forgotten, unless the person would miss it.
        """
        self.context.send(protocol.commands.Close(self.id))
        if self.opened and not self.saved.would_be_missed:
            self.context.saved.forget_session(self.id)

    def send(self, command: type[protocol.commands.SessionCommand], *arguments: object) -> None:
        """Send a command of this kind for this session. `arguments` are its fields after `session`."""
        self.context.send(command(self.id, *arguments))

    def attempt(self, command: type[protocol.commands.SessionCommand], *arguments: object) -> None:
        """Send a command that the core may decline with a notice, and clear the notice of any earlier one."""
        self.notify("")
        self.send(command, *arguments)

    def send_draft(self) -> None:
        """Send what is in the message box."""
        self.sending.emit()
        if self.draft.text.strip():
            self.attempt(protocol.commands.Send, self.draft.take())

    def send_message(self, text: str) -> None:
        """Send a message that was written outside the message box. It lands in the box if the core returns it."""
        self.draft.hold(text)
        self.attempt(protocol.commands.Send, text)

    def compact(self) -> None:
        self.send(protocol.commands.Compact)

    def respond(self, request: str, answer: protocol.requests.Answer) -> None:
        """Answer a waiting request."""
        self.attempt(protocol.commands.Respond, request, answer)

    def notify(self, text: str) -> None:
        """Show a notice above the message box. An empty text clears it."""
        self.notice = text
        self.changed.emit()

    def dismiss_progress(self, dismissed: bool) -> None:
        self.saved.dismissed = dismissed
        self.announce()

    def collapse_review(self, collapsed: bool) -> None:
        self._collapsed_review = self.state.review.id if self.state.review and collapsed else ""
        self.changed.emit()

    def trust(self) -> None:
        """Trust the project's own settings, exactly as they were shown."""
        if self.untrusted:
            self.send(protocol.commands.Trust, self.untrusted.digest)
            self.untrusted = None
            self.changed.emit()

    def take(self, output: protocol.events.Record | protocol.signals.SessionSignal) -> None:
        """Fold one output. Call `announce` after the last of a batch."""
        match output:
            case protocol.events.Record():
                self._apply(output)
                self.streamed.emit(output)
            case protocol.signals.Opened():
                self._load(output.records)
            case protocol.signals.OpenFailed():
                self.failure, self.damaged = output.reason, output.damaged
                self.draft.return_all()
            case protocol.signals.Accepted():
                self.draft.accepted(output.text)
            case protocol.signals.Returned(reason=""):  # by a rewind
                self.draft.put_first(output.text)
            case protocol.signals.Returned():
                self.draft.returned(output.text)
                self.notice = output.reason
            case _:
                self._take_status(output)
        self.git.take(output)

    def announce(self) -> None:
        """Save the session, and tell the widgets that it has changed."""
        self.save()
        self.changed.emit()

    def _take_status(self, output: protocol.signals.SessionSignal) -> None:
        match output:
            case protocol.signals.Notice():
                self.notice = output.text
            case protocol.signals.SandboxProbed():
                self.sandbox = output
            case protocol.signals.Untrusted():
                self.untrusted = output if output.files else None
            case protocol.signals.ProjectMissing():
                self.project_missing = output.missing
            case protocol.signals.JobsChanged():
                self.jobs = output.jobs
            case protocol.signals.GrantsListed():
                self.grants = output
            case protocol.signals.ServersChanged():
                self._take_servers(output.servers)
            case protocol.signals.CommandsListed():
                self.commands = dict(output.commands)
                self.streamed.emit(output)
            case _:
                self.streamed.emit(output)

    def _take_servers(self, servers: tuple[protocol.signals.ServerStatus, ...]) -> None:
        """Keep the servers' states, and give notice of a sign-in that is needed for as long as it is."""
        before, now = _sign_in_notice(self.servers), _sign_in_notice(servers)
        if now != before and (now or self.notice == before):
            self.notice = now
        self.servers = servers

    def _load(self, records: tuple[protocol.events.Record, ...]) -> None:
        """Rebuild the state from all of the session's records."""
        waited, chosen = self.state.waiting, self.saved.choices
        self.saved.choices = ApprovalChoices()
        self.state, self.records, self.jobs = protocol.state.SessionState(), [], ()
        self.blank, self.opened, self.project_missing = True, False, False
        for record in records:
            self._apply(record)
        if chosen.since == self.saved.choices.since:  # no record has reset them since they were made
            self.saved.choices = chosen
        for request in waited.keys() - self.state.waiting:
            self.draft.end_request(waited[request], None)
        self.opened = True
        self.reloaded.emit()

    def _apply(self, record: protocol.events.Record) -> None:
        self.draft.follow(record, self.state.waiting, self.opened)
        match event := record.event:
            case protocol.events.AgentStarted():
                self._agents[event.agent] = event.name or tr("{kind} agent", kind=event.kind.capitalize())
            case protocol.events.Asked() if record.agent in self._agents:
                self.askers[event.id] = self._agents[record.agent]
            case protocol.events.ModeChanged() if event.mode is Mode.PLAN:
                self.saved.choices = ApprovalChoices(record.number)
            case protocol.events.RunStarted() | protocol.events.RunRevised():
                self.saved.choices = ApprovalChoices(record.number, exempt=list(event.exempt))
                if self.opened and isinstance(event, protocol.events.RunStarted):
                    self.saved.dismissed = False
            case (
                protocol.events.UserMessage()
                | protocol.events.UserNotice()
                | protocol.events.TurnStarted()
                | protocol.events.OwnCommandStarted()
            ):
                self.blank = False
        self.records.append(record)
        self._status = None
        if not isinstance(self.state, RememberedState):
            self.state.apply(record)

    def save(self) -> None:
        """Keep what the next start needs for its first paint, and what the person has typed or chosen."""
        saved, state = self.saved, self.state
        saved.draft = self.draft.whole
        saved.project, saved.title, saved.mode = state.origin, state.title, state.mode.value
        if state.run:
            progress = state.run.progress
            if saved.plan != state.run.path:
                saved.dismissed = False
            saved.plan = state.run.path
            saved.plan_title, saved.done, saved.total = progress.title, progress.done, progress.total
        elif self.opened:
            saved.plan = ""
        self.context.saved.keep_session(self.id, saved)


def _sign_in_notice(servers: tuple[protocol.signals.ServerStatus, ...]) -> str:
    names = ", ".join(server.name for server in servers if server.state == "needs sign-in")
    return names and tr("To use the tools of {names}, sign in under Settings → MCP.", names=names)
