"""The ways to answer a review."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from ctor_desktop.language import plural, tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Approve, Reject, Review, Revise
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.plan.approval_terms import ApprovalTerms
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, combo_box, frame, restyle, row, tooltip
from ctor_desktop.ui.widgets.mode_box import offer_modes
from ctor_desktop.ui.widgets.mode_names import choice_of

FEEDBACK = "feedback"  # the draft's note that holds the text of the feedback box


class Decision(QWidget):
    """The footer of a review, in two rows: the terms of an approval, and the answers."""

    edit_wanted = Signal()

    def __init__(self, dock_state: DockState, request: str, review: Review) -> None:
        super().__init__()
        self._dock_state, self._session, self._request, self._review = dock_state, dock_state.session, request, review
        self._approval = action(tr("Approve plan"), lambda: self._approve(self._chosen_mode(), self._typed()))
        self._ask_for_changes = action(tr("Request changes"), self._open_feedback, "quiet")
        self._unsent = ElidedLabel(role="small")
        edit = action(tr("Edit"), self.edit_wanted.emit, "quiet", key="Ctrl+G")
        reject = action(tr("Reject"), self.reject, "quiet", key="Esc")
        self._feedback_box, self._mode = self._make_feedback(), self._make_mode()
        self._terms = ApprovalTerms(self._session, review)
        answers = row(self._approval, self._mode, STRETCH, row(self._ask_for_changes, edit, reject, gap=0), gap=6)
        layout = column(self._feedback_box, self._unsent, answers, gap=6)
        self.setLayout(layout)
        layout.insertWidget(2, self._terms)  # added last, so that Tab reaches the answers before its many boxes
        self._mode.setVisible(bool(review.modes))
        self._show_feedback(bool(self._typed()))

    def refresh(self) -> None:
        count = len(self._dock_state.comments.unsent)
        self._unsent.setText(
            plural(
                "{n:,} comment will go with an approval or a request for changes",
                "{n:,} comments will go with an approval or a request for changes",
                count,
            )
        )
        self._unsent.setVisible(count > 0)
        self._feedback.setPlaceholderText(tr("Anything besides your comments?") if count else tr("What should change?"))

    def reject(self) -> None:
        self._session.respond(self._request, Reject())

    def approve_with(self, feedback: str) -> None:
        """Approve with this feedback, in the mode that asks before each edit. Shift+Tab does this."""
        if feedback.strip():
            self._approve(Mode.DEFAULT if self._review.modes else None, feedback)

    def close_empty_feedback(self, next_focus: QWidget) -> bool:
        """Close the feedback box if it is empty and has the keyboard, which goes to `next_focus`.

        Return whether it closed.
        """
        if closing := self._feedback.hasFocus() and not self._typed():
            next_focus.setFocus()
            self._show_feedback(False)
        return closing

    def _make_mode(self) -> QComboBox:
        modes, chosen = self._review.modes, self._session.saved.choices.mode
        box = combo_box(tr("Mode after approval"))
        offer_modes(box, modes, lambda mode: choice_of(mode, self._session.context.full_access))
        box.setCurrentIndex(next((place for place, mode in enumerate(modes) if mode == chosen), 0))
        box.setToolTip(tooltip(tr("How the agent works once you approve")))
        box.currentIndexChanged.connect(self._remember_mode)
        return box

    def _make_feedback(self) -> QWidget:
        draft = self._session.draft
        self._feedback = MessageEdit(tr("Feedback"))
        self._feedback.setPlainText(draft.note(self._request, FEEDBACK))
        self._feedback.textChanged.connect(lambda: draft.keep_note(self._request, FEEDBACK, self._typed()))
        self._feedback.submitted.connect(self._revise)
        self._feedback.shift_tabbed.connect(lambda: self.approve_with(self._typed()))
        hint = ElidedLabel(tr("Shift+Tab approves with this feedback"), "small")
        send = row(hint, STRETCH, action(tr("Send feedback"), self._revise, "primary"), margins=(4, 0, 0, 0))
        box = frame("outline", column(self._feedback, send, gap=4, margins=(8, 8, 8, 8)))
        box.setProperty("active", True)
        return box

    def _typed(self) -> str:
        return self._feedback.toPlainText()

    def _chosen_mode(self) -> Mode | None:
        return self._review.modes[self._mode.currentIndex()] if self._review.modes else None

    def _remember_mode(self) -> None:
        """Keep the chosen mode, so that the plan's next review starts with it."""
        self._session.saved.choices.mode = self._chosen_mode() or ""
        self._session.save()

    def _with_comments(self, typed: str) -> str:
        """Return the feedback to send.

        If there are unsent comments, the typed text becomes one of them, so that all are kept or forgotten together.
        """
        comments = self._dock_state.comments
        if comments.unsent and typed.strip():
            comments.add_general(typed)
            if typed == self._typed():
                self._feedback.clear()
            else:
                self._session.draft.replace("")
        return comments.feedback or typed.strip()

    def _approve(self, mode: Mode | None, typed: str) -> None:
        approval = Approve(self._review.digest, mode, feedback=self._with_comments(typed))
        self._session.respond(self._request, self._terms.added_to(approval))

    def _open_feedback(self) -> None:
        self._show_feedback(True)
        self._feedback.setFocus()

    def _show_feedback(self, wanted: bool) -> None:
        self._feedback_box.setVisible(wanted)
        self._ask_for_changes.setHidden(wanted)
        restyle(self._approval, "role", "" if wanted else "primary")

    def _revise(self) -> None:
        if feedback := self._with_comments(self._typed()):
            self._session.respond(self._request, Revise(feedback))
        else:
            self._feedback.setFocus()
