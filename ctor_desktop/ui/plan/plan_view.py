"""The plan under review, with what the app and the person have to say beside its lines."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent

from ctor_desktop.language import plural, tr
from ctor_desktop.plan_file.document import Plan
from ctor_desktop.plan_file.markdown import plain_text
from ctor_desktop.ui.plan.actions import RowAction, RowButtons, action
from ctor_desktop.ui.plan.comments import Comment, Comments, lines_in
from ctor_desktop.ui.plan.outline import leaving_out
from ctor_desktop.ui.plan.plan_check import TRIAL, PlanCheck
from ctor_desktop.ui.plan.revisions import changed_lines
from ctor_desktop.ui.richtext.markdown import MarkdownView, Note
from ctor_desktop.ui.richtext.rows import QUIET, Control, Row, Span, indented
from ctor_desktop.ui.richtext.text import shortened

SELECTED_WORDS = 120
LINES_ABOVE_CHANGE = 2


class PlanView(MarkdownView):
    """Shows the plan with findings, trials and comments beside its lines, and offers to comment on any block."""

    comment_wanted = Signal(object)  # a Comment, new or to be edited
    trial_wanted = Signal(str)  # its command
    task_unwanted = Signal(str)  # its key

    def __init__(self, plan: Plan, diff: str, check: PlanCheck, comments: Comments) -> None:
        super().__init__()
        self.setAccessibleName(tr("Plan under review"))
        self._check, self._comments = check, comments
        self._text = lines_in(plan.text)
        self._tasks = {task.line: task for task in plan.tasks if len(plan.tasks) > 1}
        self._drawn: dict[int, list[Note]] = {}
        changed, self._removed = changed_lines(diff)
        self._first_change = min({*changed, *self._removed}, default=0)  # 0 once the view has gone there
        self.set_plan(plan.text)
        self.set_changed_lines(changed)
        RowButtons(self, self._actions_of)
        self._on_selection = action(tr("Comment"), self._comment_on_selection, "small")
        self._on_selection.setAccessibleName(tr("Comment on the selection"))
        self._on_selection.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._on_selection.setParent(self.viewport())
        self._on_selection.hide()
        self.selection_changed.connect(self._follow_selection)
        self.line_chosen.connect(self._comment_on_block)
        self.note_chosen.connect(self._open_note)

    def refresh(self) -> None:
        notes = defaultdict(list, self._check.notes)
        for line, count in self._removed.items():
            notes[line].append(
                Note(plural("{n:,} line removed here", "{n:,} lines removed here", count), "accent", "history")
            )
        for comment in self._comments.all.values():
            if comment.text.strip():
                line = comment.line_in(self._text)
                notes[line + comment.quote.count("\n") if line else 1].append(_note(comment, placed=bool(line)))
        if notes != self._drawn:
            self._drawn = dict(notes)
            self.set_notes(notes)

    def fill(self, rows: Sequence[Row]) -> None:
        super().fill([_as_trial_note(row) for row in rows])

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._first_change:
            QTimer.singleShot(0, self, self._go_to_first_change)  # by then the view has its size

    def _go_to_first_change(self) -> None:
        """Open a revision at its first change, unless that is in sight from the top."""
        line, self._first_change = self._first_change, 0
        if line and not any(line in placed.row.lines for placed in self.in_sight()[:-2]):
            self.scroll_to_line(max(line - LINES_ABOVE_CHANGE, 1))

    def _actions_of(self, row: Row, pointed: bool) -> Sequence[RowAction]:
        comments = self._comments
        if row.control and (comment := comments.all.get(key := row.control.value)) and comment.suggested:
            about = shortened(comment.text, 60)
            return (
                RowAction(tr("Keep"), tr("Keep: {about}", about=about), key, lambda: comments.keep(key)),
                RowAction(tr("Dismiss"), tr("Dismiss: {about}", about=about), key, lambda: comments.drop(key)),
            )
        task = self._tasks.get(row.lines.start) if pointed else None
        return [leaving_out(task, self.task_unwanted.emit)] if task else []

    def _follow_selection(self) -> None:
        """Keep the Comment button under the end of the selection."""
        button = self._on_selection
        button.setVisible(self.selected_lines() is not None)
        button.adjustSize()
        end, room = self.cursorRect().bottomLeft(), self.viewport().size() - button.size()
        button.move(min(end.x(), room.width() - 4), max(min(end.y() + 4, room.height()), 0))

    def _comment_on_block(self, line: int) -> None:
        selected = self.selected_lines()
        if selected and selected[0] <= line <= selected[1]:
            self._comment_on_selection()
        else:
            self._comment_on(line, max((row.lines[-1] for row in self.page.rows if line in row.lines), default=line))

    def _comment_on_selection(self) -> None:
        if selected := self.selected_lines():
            cursor = self.textCursor()
            words = " ".join(self.createMimeDataFromSelection().text().split())
            cursor.clearSelection()
            self.setTextCursor(cursor)
            self._comment_on(*selected, words if len(words) <= SELECTED_WORDS else "")

    def _comment_on(self, first: int, last: int, words: str = "") -> None:
        self.comment_wanted.emit(Comment("", "\n".join(self._text[first - 1 : last]).strip("\n"), first, words))

    def _open_note(self, key: str) -> None:
        if key.startswith(TRIAL):
            self.trial_wanted.emit(key.removeprefix(TRIAL))
        elif key in self._comments.all:
            self.comment_wanted.emit(self._comments.all[key])


def _note(comment: Comment, placed: bool) -> Note:
    """Word a comment as a note. `placed` says whether its quote was found in this text."""
    text = comment.text.strip()
    if comment.quote and not placed:
        quote = shortened(plain_text(comment.quote), 80)
        text = tr("On words that are not in this text, “{quote}”:\n{text}", quote=quote, text=text)
    elif comment.words:
        text = f"“{comment.words}”: {text}"
    if comment.suggested:
        return Note(tr("Second opinion") + f"\n{text}", "muted", "spark", comment.key)
    return Note(text, "accent", "chat", comment.key, typed=True)


def _as_trial_note(row: Row) -> Row:
    """Make a trial's note expandable, and take its card away if nothing is wrong. Other rows are unchanged."""
    if not (row.control and row.control.value.startswith(TRIAL) and row.panels):
        return row
    row = replace(row, control=Control("expand", row.control.value))
    if row.panels[0].fill != "card":
        return row
    return indented([replace(row, spans=(Span(row.text, QUIET),), panels=(), gap=3)], -10)[0]
