"""The row of a review that holds the terms of an approval, and the parts that unfold above it."""

from dataclasses import asdict, replace

from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from ctor_desktop.language import plural, tr
from ctor_desktop.protocol.requests import Approve, ModelChoice, Review
from ctor_desktop.ui.plan.command_list import CommandList
from ctor_desktop.ui.plan.commit_target import CommitTarget
from ctor_desktop.ui.setup.model_menu import ModelMenu
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, Button, ElidedButton, column, label, row, styled_button, tooltip
from ctor_desktop.ui.widgets.containers import holder


class ApprovalTerms(QWidget):
    """One quiet row: the commands that approval lets run, where commits go, a fresh context, and the options.

    The list of commands and the options are folded away unless one of their boxes is ticked.
    """

    def __init__(self, session: SessionView, review: Review) -> None:
        super().__init__()
        self._session, self._review, choices = session, review, session.saved.choices
        self._commands = CommandList(review.commands, choices.exempt)
        self._commands.changed.connect(self._remember)
        self._fresh = self._box(
            tr("Start with fresh context"),
            tr("Archive the conversation, and start from the plan's full text."),
            choices.fresh_context,
        )
        self._fresh.setProperty("role", "small")
        options = self._make_options()
        count = plural("{n} command", "{n} commands", len(review.commands))
        show_commands = _unfolding(QPushButton(), count, "terminal", self._commands)
        show_commands.setToolTip(tooltip(tr("The commands that approval lets run")))
        show_options = _unfolding(QPushButton(), tr("Options"), "settings", options)
        self._target = CommitTarget(session, review, choices.branch)
        self._target.changed.connect(self._remember)
        self._show_target = _unfolding(ElidedButton(), tr("Where commits go"), "branch", self._target)
        self._name_target()
        self._show_target.setAccessibleName(tr("Where commits go"))
        layout = column(row(show_commands, self._show_target, STRETCH, self._fresh, show_options, gap=6), gap=4)
        self.setLayout(layout)
        for place, part in enumerate((self._commands, self._target, options)):
            layout.insertWidget(place, part)  # added last, so that Tab reaches the row first
        show_commands.setVisible(bool(review.commands))
        for choice in (self._fresh, show_options):
            choice.setVisible(bool(review.modes))
        show_commands.setChecked(bool(self._commands.exempt))
        self._show_target.setVisible(bool(review.branch))
        self._show_target.setChecked(bool(self._target.new_branch) or review.branch == "HEAD")
        unusual = choices.model or choices.pausing or choices.worktree or choices.challenge
        show_options.setChecked(bool(review.modes and unusual))

    def added_to(self, approval: Approve) -> Approve:
        """Return the approval with the terms that the person has chosen."""
        return replace(
            approval,
            fresh_context=self._fresh.isChecked(),
            exempt=self._commands.exempt,
            model=self._model.choice,
            pausing=self._pausing.isChecked(),
            worktree=self._worktree.isChecked(),
            branch=self._target.new_branch,
            challenge=self._challenge.isChecked(),
        )

    def _make_options(self) -> QWidget:
        options, context = self._session.saved.choices, self._session.context
        self._pausing = self._box(
            tr("Pause after each task"), tr("Look at each task before the next begins."), options.pausing
        )
        self._worktree = self._box(
            tr("Run in a worktree"),
            tr("On a branch of its own. Your folder stays as it is until you merge."),
            options.worktree and self._review.worktree,
        )
        self._challenge = self._box(
            tr("Challenge the result"),
            tr("When the run finishes, a fresh agent looks for faults in its work."),
            options.challenge,
        )
        self._model = ModelMenu(context, tr("Model for carrying out"), tr("the same model"))
        self._model.setProperty("role", "small")
        self._model.set_choice(ModelChoice(**options.model) if options.model else None)
        self._model.chosen.connect(self._remember)
        model = row(label(tr("Carry out with")), self._model, STRETCH)
        body = holder(column(self._pausing, self._worktree, self._challenge, model, gap=5, margins=(6, 6, 4, 4)))
        self._worktree.setVisible(self._review.worktree)
        return body

    def _box(self, text: str, hint: str, checked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(checked)
        box.setToolTip(tooltip(hint))
        box.toggled.connect(self._remember)
        return box

    def _remember(self) -> None:
        """Keep the chosen terms, for the plan's next review and for the app's next start."""
        choices = self._session.saved.choices
        choices.fresh_context, choices.exempt = self._fresh.isChecked(), sorted(self._commands.ticked)
        choices.model = asdict(self._model.choice) if self._model.choice else {}
        choices.pausing, choices.challenge = self._pausing.isChecked(), self._challenge.isChecked()
        choices.worktree, choices.branch = self._worktree.isChecked(), self._target.new_branch
        self._session.save()
        self._name_target()

    def _name_target(self) -> None:
        branch = self._target.describe(self._worktree.isChecked())
        words = tr("Commits to {branch}", branch=branch) if branch else tr("Commits to no branch")
        self._show_target.brief = branch or words
        self._show_target.setText(words.replace("&", "&&"))


def _unfolding(made: Button, text: str, icon: str, part: QWidget) -> Button:
    """Have a button show `part` while it is down."""
    styled_button(made, text, "quiet", icon)
    made.setProperty("slim", True)
    made.setCheckable(True)
    made.toggled.connect(part.setVisible)
    part.hide()
    return made
