"""What the dock holds for one session. It is made before the first paint, so its panels load on first use."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, Signal

from ctor_desktop import protocol
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.containers import discard

if TYPE_CHECKING:
    from ctor_desktop.ui.plan.changes_panel import ChangesPanel
    from ctor_desktop.ui.plan.comments import Comments
    from ctor_desktop.ui.plan.plans_panel import PlansPanel
    from ctor_desktop.ui.plan.review_panel import ReviewPanel
    from ctor_desktop.ui.plan.run_panel import RunPanel

    Panel = ReviewPanel | RunPanel | ChangesPanel | PlansPanel

Page = Literal["run", "changes", "plans"]


@dataclass(frozen=True)
class Options:
    """The less usual terms of an approval. They outlast one review, since the same plan may come back."""

    model: protocol.requests.ModelChoice | None = None
    pausing: bool = False
    worktree: bool = False


class DockState(QObject):
    approved = Signal()
    message_wanted = Signal()  # the keyboard should go there

    def __init__(self, session: SessionView, parent: QObject) -> None:
        super().__init__(parent)
        self.session = session
        self.page: Page | None = None  # a review that is not collapsed covers it
        self.changes_of = "", ""  # the key and title of a task, or empty for the whole run
        self.busy: set[protocol.signals.BusyWork] = set()
        self.options = Options()
        self.review: ReviewPanel | None = None
        self._comments: Comments | None = None
        self._panels: dict[Page, Panel] = {}
        session.streamed.connect(self._take)

    @property
    def comments(self) -> Comments:
        if self._comments is None:
            from ctor_desktop.ui.plan.comments import Comments

            self._comments = Comments(self.session, self)
            self._comments.catch_up()
        return self._comments

    def turn_to(self, page: Page | None) -> None:
        self.page = page
        self.session.collapse_review(True)

    def show_changes(self, task: str = "", title: str = "") -> None:
        self.changes_of = task, title
        self.turn_to("changes")

    def panel(self) -> Panel | None:
        """The one to show. A review is made even while it is collapsed, as Shift+Tab may approve it."""
        asked = self.session.state.review
        if asked and self.review is None and isinstance(asked.request, protocol.requests.Review):
            from ctor_desktop.ui.plan.review_panel import ReviewPanel

            self.review = ReviewPanel(self, asked.id, asked.request)
        if self.session.review_shown or self.page is None:
            return self.review if self.session.review_shown else None
        if self.page not in self._panels:
            from ctor_desktop.ui.plan.changes_panel import ChangesPanel
            from ctor_desktop.ui.plan.plans_panel import PlansPanel
            from ctor_desktop.ui.plan.run_panel import RunPanel

            kinds: dict[Page, type[RunPanel | ChangesPanel | PlansPanel]]
            kinds = {"run": RunPanel, "changes": ChangesPanel, "plans": PlansPanel}
            self._panels[self.page] = kinds[self.page](self)
        return self._panels[self.page]

    def take_answered(self) -> ReviewPanel | None:
        """Give up the panel of a review that is over."""
        if self.review is None or self.review.request in self.session.state.waiting:
            return None
        answered, self.review = self.review, None
        return answered

    def close(self) -> None:
        for panel in filter(None, (self.review, *self._panels.values())):
            discard(panel)
        self.deleteLater()

    def _take(self, output: protocol.events.Record | protocol.signals.SessionSignal) -> None:
        match output:
            case protocol.signals.Busy():
                (self.busy.add if output.busy else self.busy.discard)(output.work)
            case protocol.events.Record():
                self._follow(output.event)
                if self._comments:
                    self._comments.catch_up()

    def _follow(self, event: protocol.events.Event) -> None:
        match event:
            case protocol.events.Answered(answer=protocol.requests.Approve(feedback=feedback)):
                if self.comments.unsent:  # if it approves nothing, they stay comments, and need not be a draft too
                    self.session.draft.accepted(feedback)
                self.approved.emit()
            case protocol.events.Asked(request=protocol.requests.Review(modes=modes)) if modes:
                self.page = None
            case protocol.events.RunStarted():
                self.options = Options()
