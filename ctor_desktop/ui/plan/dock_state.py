"""What the dock knows about one session, apart from the widgets that show it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.ui.state.session import SessionView

if TYPE_CHECKING:  # it loads after the first paint
    from ctor_desktop.ui.plan.comments import Comments

DockPage = Literal["run", "changes", "plans"]


class DockState(QObject):
    """The page that the dock shows for a session, and what its panels share: comments and work under way."""

    approved = Signal()  # the person has approved a plan
    message_wanted = Signal()  # the keyboard should go to the message box

    def __init__(self, session: SessionView, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.page: DockPage | None = None  # a review that is not collapsed covers it
        self.changes_of: tuple[protocol.commands.ChangeScope, str, str] = "run", "", ""  # with any task's key and title
        self.busy: set[protocol.signals.BusyWork] = set()
        self._comments: Comments | None = None
        session.streamed.connect(self._take)
        session.git.changes_wanted.connect(self.show_scope)
        session.sending.connect(self._revise_with_draft)

    @property
    def comments(self) -> Comments:
        """The unsent comments on the plan, which are read on first use."""
        if self._comments is None:
            from ctor_desktop.ui.plan.comments import Comments

            self._comments = Comments(self.session, self)
            self._comments.catch_up()
        return self._comments

    def turn_to(self, page: DockPage | None) -> None:
        """Show a page, or close the dock with None. A waiting review is collapsed either way."""
        self.page = page
        self.session.collapse_review(True)

    def show_changes(self, task: str = "", title: str = "") -> None:
        """Show what one task changed or, with no task, what the whole run changed."""
        self.changes_of = "run", task, title
        self.turn_to("changes")

    def show_scope(self, scope: protocol.commands.ChangeScope | None) -> None:
        """Show the changes of a scope or, with None, those that the person most likely wants."""
        state = self.session.state
        if isinstance(state, protocol.state.SessionState):
            self.changes_of = scope or state.first_scope(self.session.git.in_repository), "", ""
            self.turn_to("changes")

    def send_message(self, text: str) -> None:
        """Send a message that was written in the dock. A waiting review's unsent comments go with it."""
        if not self._revise_with_comments(text):
            self.session.send_message(text)

    def _revise_with_draft(self) -> None:
        if self._revise_with_comments(self.session.draft.text):
            self.session.draft.replace("")

    def _revise_with_comments(self, message: str) -> bool:
        """If a review waits with unsent comments, answer it with them and the message. Return whether it did."""
        review = self.session.state.review
        if not review or not message.strip() or message.startswith(("/", "!")) or not self.comments.unsent:
            return False
        self.comments.add_general(message)
        self.session.respond(review.id, protocol.requests.Revise(self.comments.feedback))
        return True

    def _take(self, output: protocol.events.Record | protocol.signals.SessionSignal) -> None:
        match output:
            case protocol.signals.Busy(busy=True):
                self.busy.add(output.work)
            case protocol.signals.Busy():
                self.busy.discard(output.work)
            case protocol.events.Record():
                self._follow(output.event)
                if self._comments:
                    self._comments.catch_up()

    def _follow(self, event: protocol.events.Event) -> None:
        match event:
            case protocol.events.Answered(answer=protocol.requests.Approve(feedback=feedback)):
                # Should the approval have no effect, the comments stay, so the draft need not hold their text too.
                if self.comments.unsent:
                    self.session.draft.accepted(feedback)
                self.approved.emit()
            case protocol.events.Asked(request=protocol.requests.Review(modes=modes)) if modes:
                self.page = None
