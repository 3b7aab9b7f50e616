"""What a session has changed and what the person has reverted, built by applying its events in order."""

from dataclasses import dataclass, field

from ctor_desktop.protocol import events as e


@dataclass
class WorkSince:
    """The work that a session has done since some point."""

    saved: str = ""  # the commit that held its checkout's unfinished work at that point
    spans: list[e.WorkSpan] = field(default_factory=list)  # in the person's folder, landed tasks among them
    commits: list[str] = field(default_factory=list)  # on the session's own branch, which that folder does not show


@dataclass
class WorkLog:
    """The work of a whole session, that of its last turn, and the reverts that can still be undone."""

    session: WorkSince = field(default_factory=WorkSince)
    turn: WorkSince = field(default_factory=WorkSince)
    reverts: list[e.ChangeReverted] = field(default_factory=list)
    edited_since_run: bool = False  # the agent has changed files outside any run since the last one ended
    _branch_start: int = 0  # how many of the session's commits came before its present branch

    def start_turn(self, saved: str) -> None:
        self.turn = WorkSince(saved)

    def apply(self, event: e.Event, on_own_branch: bool) -> None:
        match event:
            case e.WorkSpan():
                self._add(event, "")
                self.edited_since_run |= bool(event.paths) and not event.reversal
            case e.FileEdited():
                self.edited_since_run = True
            case e.RunFinished() | e.FollowUpDropped():
                self.edited_since_run = False
            case e.TaskUndone() | e.TaskRedone():
                self._add(event.work, event.commit if on_own_branch else "")
            case e.TaskClosed() | e.ChangesCommitted() if on_own_branch:
                self._add(None, event.commit)
            case e.ChangeReverted():
                self.reverts.append(event)
            case e.RevertUndone():
                self.reverts.pop()
            case e.WorktreeEntered():
                self._branch_start = len(self.session.commits)
            case e.WorktreeLeft() if event.ending != "merge":
                del self.session.commits[self._branch_start :]
                self.turn = WorkSince()

    def _add(self, span: e.WorkSpan | None, commit: str) -> None:
        for work in (self.session, self.turn):
            if span and span.paths:
                work.spans.append(span)
            if commit:
                work.commits.append(commit)
