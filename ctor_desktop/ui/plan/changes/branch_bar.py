"""The session's branch, with the buttons that start a new one, push it and open its pull request."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.protocol.git import Branch, CancelGitWork, GitWorkEnded, NewBranch, OpenPullRequest, Push
from ctor_desktop.ui.plan.actions import action, icon_action
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Glyph,
    LineEdit,
    column,
    named,
    paragraph,
    restyle,
    row,
    tooltip,
)
from ctor_desktop.ui.widgets.containers import Snug, holds_keyboard

PROBLEM_HEIGHT = 130
_GLYPH, _GAP = 14, 6
_DOING = {"commit": mark("Committing…"), "push": mark("Pushing…"), "pull request": mark("Opening the pull request…")}


class BranchBar(QWidget):
    """One line about the branch. It shows what is under way in its place, and above it what went wrong."""

    commit_without_hooks = Signal()

    def __init__(self, session: SessionView, *others: QWidget) -> None:
        """`others` are buttons that go before Push."""
        super().__init__()
        self._session = session
        self._facts = named(tr("State of the branch"), ElidedLabel(role="small"))
        self._form, self._outcome = NewBranchForm(session), _Outcome(session)
        self._outcome.without_hooks.connect(self._go_without_hooks)
        self._new = action(tr("New branch…"), self.ask_for_branch, "quiet")
        self._new_in_brief = icon_action(tr("New branch…"), "plus", self.ask_for_branch)
        self._cancel = action(tr("Cancel"), lambda: session.send(CancelGitWork), "quiet")
        self._push = action(tr("Push"), lambda: session.send(Push))
        self._request = action(tr("Open pull request"), lambda: session.send(OpenPullRequest))
        self._request.setToolTip(tooltip(tr("Push the branch, and open a pull request for it")))
        left, right = (self._new, self._new_in_brief), (*others, self._push, self._request)
        self._buttons = *left, *right
        self._line = self._facts, self._new, self._cancel, *right
        line = row(Glyph("branch", size=_GLYPH), self._facts, *left, STRETCH, self._cancel, *right, gap=_GAP)
        self.setLayout(column(self._outcome, self._form, line))
        self._new.hide()  # until there is known to be room

    def ask_for_branch(self) -> None:
        self._form.begin()

    def refresh(self) -> None:
        git = self._session.git
        if git.busy and any(each.hasFocus() for each in self._buttons):
            self.setFocus()  # or Qt would pass the keyboard on to Cancel
        self._facts.setText(tr(_DOING[git.work]) if git.busy and git.work else _facts(git.branch))
        self._facts.setToolTip(tooltip(self._facts.text()))
        self._cancel.setVisible(git.busy)
        for each in (self._new, self._new_in_brief, self._push, self._request):
            each.setEnabled(not git.busy)
        self._offer_new_branch()
        self._form.refresh()
        self._outcome.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_new_branch()

    def _offer_new_branch(self) -> None:
        """Show that button with its words only if they leave room for all that is said of the branch."""
        offered = self._session.state.worktree is None
        needed = sum(each.sizeHint().width() + _GAP for each in self._line if not each.isHidden() or each is self._new)
        has_room = _GLYPH + needed <= self.width()
        self._new.setVisible(offered and has_room)
        self._new_in_brief.setVisible(offered and not has_room)

    def _go_without_hooks(self, ended: GitWorkEnded) -> None:
        if ended.work == "commit":
            self.commit_without_hooks.emit()
        else:
            self._session.send(Push if ended.work == "push" else OpenPullRequest, False)


class NewBranchForm(QFrame):
    """Asks for a new branch's name. It stays open until the session is on another branch, so a refused name is kept."""

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self.setProperty("role", "outline")
        self._session = session
        self._began_on: str | None = None
        self._name = named(tr("Name of the new branch"), LineEdit())
        self._name.setPlaceholderText(tr("Name of the new branch"))
        self._own = QCheckBox(tr("In a checkout of its own"))
        self._own.setToolTip(tooltip(tr("On a branch of its own. Your folder stays as it is until you merge.")))
        self._start = action(tr("Start branch"), self._send, "primary")
        self._name.returnPressed.connect(self._start.click)
        self._name.textChanged.connect(self.refresh)
        buttons = row(self._own, STRETCH, action(tr("Cancel"), self._close, "quiet", key="Esc"), self._start, gap=4)
        self.setLayout(column(self._name, buttons, gap=6, margins=(8, 8, 8, 8)))
        self.hide()

    def begin(self) -> None:
        self._began_on = self._branch
        self.refresh()
        self.show()
        self._name.setFocus()

    def refresh(self) -> None:
        self._start.setEnabled(bool(self._name.text().strip()))
        if not self.isHidden() and self._branch != self._began_on:
            self._close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    @property
    def _branch(self) -> str | None:
        return branch.name if (branch := self._session.git.branch) else None

    def _send(self) -> None:
        self._session.attempt(NewBranch, self._name.text(), self._own.isChecked())

    def _close(self) -> None:
        if holds_keyboard(self) and (bar := self.parentWidget()):
            bar.setFocus()  # or Qt would pass the keyboard on to a button
        self.hide()
        self._name.clear()


class _Outcome(QFrame):
    """Says why the last commit or push failed, or that a pull request's text is on the clipboard."""

    without_hooks = Signal(object)  # the `GitWorkEnded` of the work to try again

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self._session = session
        self._text = named(tr("Outcome"), paragraph())
        self._anyway = action("", lambda: self.without_hooks.emit(session.git.outcome))
        close = icon_action(tr("Dismiss"), "close", self._dismiss)
        words = column(
            Snug(column(self._text), PROBLEM_HEIGHT), row(self._anyway, STRETCH), gap=4, margins=(0, 4, 0, 4)
        )
        layout = row(words, close, margins=(12, 4, 4, 4))
        layout.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def refresh(self) -> None:
        ended = self._session.git.outcome
        self.setVisible(bool(ended and (ended.error or ended.text)))
        if ended:
            restyle(self, "role", "warning-card" if ended.error else "accent-card")
            self._text.setText(
                ended.error or tr("The pull request's text is on the clipboard. Paste it into the page.")
            )
            self._anyway.setText(tr("Commit without hooks") if ended.work == "commit" else tr("Push without hooks"))
            self._anyway.setVisible(ended.by_hook)

    def _dismiss(self) -> None:
        self._session.git.outcome = None
        self._session.announce()


def _facts(branch: Branch | None) -> str:
    if branch is None:
        return ""
    if branch.unpushed is None:
        state = tr("no remote")
    elif branch.unpushed:
        state = plural("{n:,} commit to push", "{n:,} commits to push", branch.unpushed)
    else:
        state = tr("nothing to push")
    return f"{branch.name or tr('detached HEAD')} · {state}"
