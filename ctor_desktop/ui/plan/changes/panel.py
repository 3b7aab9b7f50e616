"""What has changed, file by file, and all that the person can do with it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSplitter, QStackedWidget, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.commands import ChangeScope
from ctor_desktop.protocol.git import UndoRevert
from ctor_desktop.protocol.signals import ChangesShown
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.ui.plan.actions import action, icon_action, switch
from ctor_desktop.ui.plan.changes.branch_bar import BranchBar
from ctor_desktop.ui.plan.changes.changed_files import ChangedFiles, counts_text, line_counts
from ctor_desktop.ui.plan.changes.commit_form import CommitForm
from ctor_desktop.ui.plan.changes.feed import ChangesFeed
from ctor_desktop.ui.plan.changes.file_view import FileView
from ctor_desktop.ui.plan.changes.line_comments import CommentTray
from ctor_desktop.ui.plan.changes.worktree_card import WorktreeCard
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.richtext.text import file_count, shortened
from ctor_desktop.ui.widgets.basics import (
    STRETCH,
    ElidedLabel,
    Glyph,
    column,
    combo_box,
    frame,
    named,
    paragraph,
    row,
    tooltip,
)
from ctor_desktop.ui.widgets.containers import holder, holds_keyboard

LIST_WIDTHS, LIST_HEIGHT = (190, 380), 120
CODE_WIDTH = 480  # for each side; with less, the list of files moves above the diff

# Each scope's name, and what is said when it is empty.
_SCOPES: dict[ChangeScope, tuple[str, str]] = {
    "turn": (mark("Last turn"), mark("The last turn has left no change.")),
    "session": (mark("This session"), mark("This session has left no change.")),
    "uncommitted": (mark("Uncommitted"), mark("Everything is committed.")),
    "branch": (mark("This branch"), mark("This branch has no change of its own.")),
    "run": (mark("The run"), mark("The run has changed nothing here.")),
}


class ChangesPanel(QFrame):
    """The dock's page with a choice of scope, its files, one file's diff, and under them comments and git."""

    def __init__(self, dock_state: DockState) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._dock_state, self._session = dock_state, dock_state.session
        self._split = False
        self._choices: list[tuple[ChangeScope, str, str]] = []  # each scope with its task and its name
        self._commit_wanted = False  # the form opens once the uncommitted files have been read
        self._feed = ChangesFeed(self._session, self)
        self._feed.changed.connect(self._show_changes)
        layout = column(self._make_heading(), self._make_body(), self._make_footer(), gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._show_changes()

    def refresh(self) -> None:
        state, git, (scope, task, _) = self._session.state, self._session.git, self._dock_state.changes_of
        if self.isVisible():
            self._feed.follow(task, scope)
        if self._feed.shown is None and self._facts.text() != _summary(None):
            self._show_changes()
        if scope != "uncommitted":
            self._close_form()
        self._offer_scopes()
        self._back.setVisible(state.run is not None)
        reverts = state.work.reverts if isinstance(state, SessionState) else []
        self._undo.setVisible(bool(reverts))
        self._undo.setToolTip(tooltip(tr("Undo the revert in {path}", path=reverts[-1].path)) if reverts else "")
        for part in (self._file, self._tray, self._form, self._worktree, self._branch):
            part.refresh()
        self._commit.setVisible(self._form.isHidden())
        self._worktree.setVisible(self._form.isHidden() and state.worktree is not None)
        self._commit.setEnabled(not git.busy)
        self._branch.setVisible(git.branch is not None)
        self._footer.setHidden(self._tray.isHidden() and git.branch is None)

    def begin_commit(self) -> None:
        """Turn to the uncommitted files, and ask which to commit and with what message."""
        self._commit_wanted = True
        self._dock_state.show_scope("uncommitted")
        self._show_changes()

    def ask_for_branch(self) -> None:
        self._branch.ask_for_branch()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dock_state.turn_to("run" if self._session.state.run else None)
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._feed.pause()

    def _make_heading(self) -> QWidget:
        self._back = icon_action(tr("Back to the run"), "chevron-left", lambda: self._dock_state.turn_to("run"))
        self._scope = combo_box(tr("Changes to show"))
        self._scope.activated.connect(self._choose_scope)
        self._facts = named(tr("Summary of the changes"), ElidedLabel(role="small"))
        self._undo = action(tr("Undo revert"), lambda: self._session.send(UndoRevert), "quiet", "history")
        views = switch(tr("Unified"), tr("Side by side"), self._set_split)
        heading = row(self._back, self._scope, self._facts, self._undo, views, margins=(8, 6, 8, 6))
        heading.setStretch(2, 1)
        return frame("masthead", heading)

    def _make_body(self) -> QWidget:
        self._files, self._file = ChangedFiles(), FileView(self._session)
        self._files.currentRowChanged.connect(self._show_file)
        self._body = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._body.setProperty("role", "ruled")
        self._body.addWidget(self._files)
        self._body.addWidget(self._file)
        self._body.setStretchFactor(1, 1)
        self._list_size = 0  # that the list was last given, so that the person's own choice stays until it changes
        self._nothing = paragraph(role="muted")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        glyph = row(STRETCH, Glyph("changes", size=32), STRETCH)
        self._empty = holder(column(STRETCH, glyph, self._nothing, STRETCH, gap=12, margins=(24, 8, 24, 8)))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._empty)
        self._pages.addWidget(self._body)
        return self._pages

    def _make_footer(self) -> QWidget:
        self._tray, self._worktree = CommentTray(self._dock_state), WorktreeCard(self._session)
        self._file.commented.connect(self._tray.add)
        self._file.comment_begun.connect(self._tray.keep_begun)
        self._tray.edit_wanted.connect(self._file.edit_comment)
        self._tray.edit_wanted.connect(lambda: self._pages.setCurrentWidget(self._body))
        self._form = CommitForm(self._session, self._files)
        self._form.closed.connect(self._close_form)
        self._form.hide()
        self._commit = action(tr("Commit…"), self.begin_commit, icon="commit")
        self._branch = BranchBar(self._session, self._commit)
        self._branch.commit_without_hooks.connect(lambda: self._form.commit(hooks=False))
        parts = self._tray, self._form, self._worktree, self._branch
        self._footer = frame("footer", column(*parts, gap=10, margins=(12, 10, 12, 10)))
        return self._footer

    def _offer_scopes(self) -> None:
        """List the scopes that the session has, and the task whose changes are shown if one's are."""
        shown, in_repository = self._dock_state.changes_of, self._session.git.branch is not None
        offered = {"uncommitted": in_repository, "branch": in_repository, "run": self._session.state.run is not None}
        scopes = [scope for scope in _SCOPES if offered.get(scope, True) or scope == shown[0]]
        choices = [(scope, "", tr(_SCOPES[scope][0])) for scope in scopes] + ([shown] if shown[1] else [])
        if choices != self._choices:
            self._choices = choices
            self._scope.clear()
            self._scope.addItems([shortened(name, 32) for _, _, name in choices])
        if not self._scope.view().isVisible():
            self._scope.setCurrentIndex([choice[:2] for choice in choices].index(shown[:2]))

    def _choose_scope(self, place: int) -> None:
        scope, task, _ = self._choices[place]
        if not task:
            self._dock_state.show_scope(scope)

    def _show_changes(self) -> None:
        shown, had_keyboard = self._feed.shown, holds_keyboard(self._pages) or self.hasFocus()
        self._facts.setText(_summary(shown))
        self._files.show_changes(shown.files if shown else ())
        self._nothing.setText((shown.error or tr(_SCOPES[shown.scope][1])) if shown else "")
        self._pages.setCurrentWidget(self._body if shown and shown.files else self._empty)
        self.setFocusProxy(self._file if shown and shown.files else self._scope)
        if had_keyboard and not holds_keyboard(self._pages):
            self.setFocus()
        self._arrange()
        self._show_file()
        if self._commit_wanted and shown and shown.scope == "uncommitted":
            self._commit_wanted = False
            if shown.files and self._form.isHidden():
                self._form.show()
                self._form.begin()
                self._form.setFocus()
                self.refresh()

    def _show_file(self) -> None:
        if self._feed.shown and (change := self._files.current):
            self._file.show_file(self._feed.shown, change, self._split)

    def _close_form(self) -> None:
        if not self._form.isHidden():
            if holds_keyboard(self._form):
                self.setFocus()
            self._form.hide()
            self._files.choose(None)
            self.refresh()

    def _set_split(self, split: bool) -> None:
        self._split = split
        self._arrange()
        self._show_file()

    def _arrange(self) -> None:
        """Put the list of files beside the diff if there is room for both, and otherwise above it."""
        width = min(max(self._files.wanted_width, LIST_WIDTHS[0]), LIST_WIDTHS[1])
        beside = self.width() >= width + CODE_WIDTH * (2 if self._split else 1)
        size = width if beside else min(self._files.wanted_height, LIST_HEIGHT)
        if size != self._list_size:
            self._list_size = size
            self._body.setOrientation(Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical)
            self._body.setSizes([size, 1])


def _summary(shown: ChangesShown | None) -> str:
    if shown is None:
        return tr("Reading the changes…")
    if not shown.files:
        return "" if shown.error else tr("Nothing has changed.")
    added, removed = map(sum, zip(*map(line_counts, shown.files), strict=True))
    facts = [file_count(len(shown.files)), counts_text(added, removed)]
    if unnamed := sum(not change.named for change in shown.files):
        facts.append(tr("{count:,} not named in the plan", count=unnamed))
    if shown.base:
        facts.append(tr("against {branch}", branch=shown.base))
    if shown.unlisted:
        facts.append(tr("{count:,} more are not listed", count=shown.unlisted))
    return " · ".join(facts)
