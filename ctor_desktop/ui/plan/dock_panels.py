"""The dock's panels for one session. Each is imported and made on first use, to keep the first paint fast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ctor_desktop import protocol
from ctor_desktop.ui.plan.dock_state import DockPage, DockState
from ctor_desktop.ui.widgets.containers import discard

if TYPE_CHECKING:
    from ctor_desktop.ui.plan.changes.panel import ChangesPanel
    from ctor_desktop.ui.plan.plans_panel import PlansPanel
    from ctor_desktop.ui.plan.review_panel import ReviewPanel
    from ctor_desktop.ui.plan.run_panel import RunPanel

    DockPanel = ReviewPanel | RunPanel | ChangesPanel | PlansPanel


class DockPanels:
    """Makes and owns the widgets that show one `DockState`."""

    def __init__(self, state: DockState) -> None:
        self.state = state
        self.review: ReviewPanel | None = None
        self._pages: dict[DockPage, DockPanel] = {}

    def current(self) -> DockPanel | None:
        """Return the panel to show, or None if the dock should be closed.

        A review's panel is made even while it is collapsed, because Shift+Tab in the message box may approve it.
        """
        session, page = self.state.session, self.state.page
        asked = session.state.review
        if asked and self.review is None and isinstance(asked.request, protocol.requests.Review):
            from ctor_desktop.ui.plan.review_panel import ReviewPanel

            self.review = ReviewPanel(self.state, asked.id, asked.request)
        if session.review_shown:
            return self.review
        if page is None:
            return None
        if page not in self._pages:
            self._pages[page] = self._make(page)
        return self._pages[page]

    def pop_answered_review(self) -> ReviewPanel | None:
        """Hand over the panel of a review that is over, for the caller to discard."""
        if self.review is None or self.review.request in self.state.session.state.waiting:
            return None
        answered, self.review = self.review, None
        return answered

    def close(self) -> None:
        for panel in filter(None, (self.review, *self._pages.values())):
            discard(panel)
        self.state.deleteLater()

    def _make(self, page: DockPage) -> DockPanel:
        from ctor_desktop.ui.plan.changes.panel import ChangesPanel
        from ctor_desktop.ui.plan.plans_panel import PlansPanel
        from ctor_desktop.ui.plan.run_panel import RunPanel

        match page:
            case "run":
                return RunPanel(self.state)
            case "changes":
                return ChangesPanel(self.state)
            case "plans":
                return PlansPanel(self.state)
