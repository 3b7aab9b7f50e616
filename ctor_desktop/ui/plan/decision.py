"""The ways to answer a review, and the terms of an approval."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from ctor_desktop.language import plural, tr
from ctor_desktop.modes import Mode
from ctor_desktop.protocol.requests import Approve, Reject, Review, Revise
from ctor_desktop.ui.chat.composer import MessageEdit
from ctor_desktop.ui.plan.actions import action
from ctor_desktop.ui.plan.command_list import CommandList
from ctor_desktop.ui.plan.dock_state import ApprovalOptions, DockState
from ctor_desktop.ui.setup.model_menu import ModelMenu
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, combo_box, frame, label, restyle, row, tooltip
from ctor_desktop.ui.widgets.containers import holder
from ctor_desktop.ui.widgets.mode_names import choice_of

FEEDBACK = "feedback"  # the draft's note that holds the text of the feedback box


class Decision(QWidget):
    """The footer of a review: approve it, ask for changes, edit it or reject it."""

    edit_wanted = Signal()

    def __init__(self, dock_state: DockState, request: str, review: Review) -> None:
        super().__init__()
        self._dock_state, self._session, self._request, self._review = dock_state, dock_state.session, request, review
        checks = self._checks = CommandList(review.commands, self._session.choices.exempt)
        self._approval = action(tr("Approve plan"), lambda: self._approve(self._chosen_mode(), self._typed()))
        self._ask_for_changes = action(tr("Request changes"), self._open_feedback)
        self._unsent = ElidedLabel(role="small")
        edit = action(tr("Edit"), self.edit_wanted.emit, key="Ctrl+G")
        others = row(self._ask_for_changes, edit, STRETCH, action(tr("Reject"), self.reject, "danger", key="Esc"))
        self._feedback_box = self._make_feedback()
        mode, options = self._make_mode(), self._make_options()
        layout = column(self._feedback_box, self._unsent, row(self._approval, mode, STRETCH), options, others, gap=7)
        self.setLayout(layout)
        layout.insertWidget(0, checks)  # added last, so that Tab reaches the answers before its many boxes
        self.setContentsMargins(0, 0 if review.commands else 4, 0, 0)
        checks.setVisible(bool(review.commands))
        for part in (mode, options):
            part.setVisible(bool(review.modes))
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

    def _make_mode(self) -> QWidget:
        modes, chosen = self._review.modes, self._session.choices.mode
        self._mode = combo_box(tr("Mode after approval"))
        self._mode.addItems([choice_of(mode, self._session.context.full_access) for mode in modes])
        self._mode.setCurrentIndex(modes.index(chosen) if chosen in modes else 0)
        self._mode.currentIndexChanged.connect(self._remember)
        return holder(row(label(tr("then"), "muted"), self._mode))

    def _make_options(self) -> QWidget:
        options = self._dock_state.options
        self._model = ModelMenu(self._session.context, tr("Model for carrying out"), tr("the same model"))
        self._model.setProperty("role", "small")
        self._model.set_choice(options.model)
        self._model.chosen.connect(self._remember)
        self._fresh = self._box(
            tr("Start with fresh context"),
            tr("Archive the conversation, and start from the plan's full text."),
            self._session.choices.fresh_context,
        )
        self._pausing = self._box(
            tr("Pause after each task"), tr("Look at each task before the next begins."), options.pausing
        )
        self._worktree = self._box(
            tr("Run in a worktree"),
            tr("On a branch of its own. Your folder stays as it is until you merge."),
            options.worktree and self._review.worktree,
        )
        model = row(label(tr("Carry out with")), self._model, STRETCH)
        body = holder(column(self._pausing, self._worktree, model, gap=5))
        self._worktree.setVisible(self._review.worktree)
        more = action(tr("Options"), lambda: body.setVisible(body.isHidden()), "quiet", "settings")
        whole = holder(column(row(self._fresh, STRETCH, more), body, gap=0))
        body.setVisible(options != ApprovalOptions())
        return whole

    def _box(self, text: str, hint: str, checked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(checked)
        box.setToolTip(tooltip(hint))
        box.toggled.connect(self._remember)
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

    def _remember(self) -> None:
        """Keep the chosen terms, so that the plan's next review starts with them."""
        self._session.choices.mode = self._chosen_mode()
        self._session.choices.fresh_context = self._fresh.isChecked()
        self._dock_state.options = ApprovalOptions(
            self._model.choice, self._pausing.isChecked(), self._worktree.isChecked()
        )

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
        approval = Approve(
            self._review.digest,
            mode,
            fresh_context=self._fresh.isChecked(),
            feedback=self._with_comments(typed),
            exempt=self._checks.exempt,
            model=self._model.choice,
            pausing=self._pausing.isChecked(),
            worktree=self._worktree.isChecked(),
        )
        self._session.respond(self._request, approval)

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
