"""One changed file: its diff, the buttons that revert and open it, and the box for a comment on its lines."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.git import RevertChange
from ctor_desktop.protocol.signals import ChangesShown, FileChange
from ctor_desktop.ui.desktop.launch import open_in_editor
from ctor_desktop.ui.plan.actions import action, icon_action
from ctor_desktop.ui.plan.changes.line_comments import LineComment
from ctor_desktop.ui.plan.comment_box import CommentBox
from ctor_desktop.ui.plan.diff_table import DiffTable
from ctor_desktop.ui.richtext.diff_lines import first_change, hunk_of
from ctor_desktop.ui.richtext.text import revealed
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, frame, label, row
from ctor_desktop.ui.widgets.containers import holds_keyboard


class FileView(QWidget):
    """Shows one `FileChange`. Selecting lines offers a comment on them, and a revert of their hunk."""

    commented = Signal(object)  # a `LineComment`
    comment_begun = Signal(object)  # the `LineComment` in the box at each change, or None if there is none

    def __init__(self, session: SessionView) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[ChangesShown, FileChange] | None = None
        self._drawn: object = None
        self._comment: LineComment | None = None  # the one that is being written
        self._edited: LineComment | None = None  # that one as it was, if it was written earlier
        self._path, self._unnamed = ElidedLabel(role="code"), label(tr("Not named in the plan"), "unnamed")
        self._revert_hunk = action(tr("Revert hunk"), lambda: self._revert(self._hunk()), "small")
        self._revert_file = action(tr("Revert file"), lambda: self._revert(None), "small")
        opener = icon_action(tr("Open in your editor"), "external", self._open)
        self._table = DiffTable()
        self._table.lines_chosen.connect(self._follow_selection)
        self._box = CommentBox(tr("Comment on these lines"), tr("Add comment"))
        self._table.comment_wanted.connect(self._begin_comment)
        self._box.field.installEventFilter(self)
        self._box.field.setPlaceholderText(tr("Tell the agent about these lines"))
        self._box.submitted.connect(self._add_comment)
        self._box.cancelled.connect(self._cancel_comment)
        self._box.field.textChanged.connect(self._report_begun)
        self._below = frame("footer", row(self._box, margins=(10, 10, 10, 10)))
        self._below.hide()
        parts = self._path, self._unnamed, STRETCH, self._revert_hunk, self._revert_file, opener
        heading = frame("masthead", row(*parts, gap=6, margins=(12, 2, 8, 2)))
        layout = column(heading, self._table, self._table.sideways, self._below, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self._table)

    def show_file(self, shown: ChangesShown, change: FileChange, split: bool) -> None:
        self._shown = shown, change
        self._unnamed.setVisible(not change.named)
        if (drawn := (change.path, change.diff, split)) != self._drawn:
            self._drawn = drawn
            self._path.setText(revealed(change.path, prose=True))
            diff = change.diff or "\\ " + tr("It is not text, or too large to show.")
            self._table.show_diff(self._path.text(), diff, split)
            self._follow_selection()
        self.refresh()

    def refresh(self) -> None:
        state, revertible = self._session.state, bool(self._shown and self._shown[1].digest)
        self._revert_file.setVisible(revertible)
        self._revert_hunk.setVisible(revertible and self._hunk() is not None)
        for each in (self._revert_file, self._revert_hunk):
            each.setEnabled(not self._session.git.busy and (not state.turn_open or bool(state.waiting)))

    def edit_comment(self, comment: LineComment) -> None:
        """Open the box on a comment that was written earlier. One that is half written is kept as it stands."""
        self._add_comment()
        self._table.clearSelection()
        self._edited = comment
        self._open_box(comment)
        self._box.field.setPlainText(comment.text)
        self._box.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Copy take the selected lines while the comment's field has the keyboard and no selection of its own."""
        pressed = isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress and event
        if (
            pressed
            and pressed.matches(QKeySequence.StandardKey.Copy)
            and not self._box.field.textCursor().hasSelection()
        ):
            self._table.copy_lines()
            return True
        return False

    def _begin_comment(self, typed: str) -> None:
        if self._box.isVisible():
            self._box.setFocus()
            if typed:
                self._box.field.insertPlainText(typed)

    def _hunk(self) -> int | None:
        """The hunk that holds the selected lines, if just one does."""
        return hunk_of(self._shown[1].diff, self._table.chosen_lines()) if self._shown else None

    def _revert(self, hunk: int | None) -> None:
        if self._shown:
            shown, change = self._shown
            self._table.setFocus()
            self._session.attempt(RevertChange, shown.scope, change.path, change.digest, hunk)

    def _open(self) -> None:
        if self._shown:
            shown, change = self._shown
            line = next((line.new for line in self._table.chosen_lines() if line.new), first_change(change.diff))
            open_in_editor(Path(change.folder or shown.folder, change.path), line)

    def _follow_selection(self) -> None:
        """Point the comment box at the selected lines. A begun comment keeps its own until others are chosen."""
        if self._shown and (lines := self._table.chosen_lines()):
            (shown, change), run = self._shown, self._session.state.run
            committed = bool(run and any(change.path in task.files for task in run.tasks.values()))
            of_run = shown.scope == "run" or (committed and shown.scope != "uncommitted")
            self._open_box(LineComment.on(change.path, lines, of_run))
        elif not self._box.field.toPlainText():
            self._below.hide()
        self.refresh()

    def _open_box(self, comment: LineComment) -> None:
        self._comment = comment
        self._box.set_subject(comment.subject)
        self._below.show()
        self._report_begun()

    @property
    def _begun(self) -> LineComment | None:
        text = self._box.field.toPlainText().strip()
        return replace(self._comment, text=text) if self._comment and text else None

    def _report_begun(self) -> None:
        self.comment_begun.emit(self._begun)

    def _add_comment(self) -> None:
        if comment := self._begun:
            self._close_box()
            self.commented.emit(comment)

    def _cancel_comment(self) -> None:
        """Close the box. A comment that was being edited goes back as it was."""
        edited = self._edited
        self._close_box()
        if edited:
            self.commented.emit(edited)

    def _close_box(self) -> None:
        self._edited = None
        if holds_keyboard(self._box):
            self._table.setFocus()
        self._box.field.clear()
        self._table.clearSelection()
        self._below.hide()
