"""A plan's tasks at a glance: to go to one, or to leave it out."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy

from ctor_desktop.language import plural, tr
from ctor_desktop.plan_file.document import Plan, Task
from ctor_desktop.ui.chat.cards import header, note
from ctor_desktop.ui.plan.actions import RowAction, RowButtons
from ctor_desktop.ui.richtext.controls import ControlView
from ctor_desktop.ui.richtext.rows import ICON_ROOM, QUIET, Control, Mark, Row, Span, Style
from ctor_desktop.ui.richtext.text import shortened

TALLEST = 220
_TITLE = Style(size=QUIET.size)


def leaving_out(task: Task, leave_out: Callable[[str], object]) -> RowAction:
    """Describe the button that takes this task out of the plan."""
    return RowAction(tr("Leave out"), tr("Leave out {title}", title=task.title), task.key, lambda: leave_out(task.key))


class OutlineView(ControlView):
    """Lists the plan's tasks, with a warning on those that hold a flagged line."""

    line_wanted = Signal(int)
    task_unwanted = Signal(str)  # its key
    margin = 14

    def __init__(self, plan: Plan) -> None:
        super().__init__(tr("Tasks of the plan"))
        self.setProperty("role", "contents")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._tasks = {task.key: task for task in plan.tasks}
        self._flagged: list[int] | None = None
        self.activated.connect(lambda control: self.line_wanted.emit(self._tasks[control.value].line))
        RowButtons(self, self._actions_of)

    def flag(self, lines: list[int]) -> None:
        """Draw the tasks, given the plan's flagged lines."""
        if lines != self._flagged:
            self._flagged = lines
            self.fill([_row(task, lines, place) for place, task in enumerate(self._tasks.values())])
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(0, min(len(self._tasks) * (self.fontMetrics().height() + 11) + 2 * self.margin, TALLEST))

    def _actions_of(self, row: Row, _pointed: bool) -> Sequence[RowAction]:
        return [leaving_out(self._tasks[row.control.value], self.task_unwanted.emit)] if row.control else []


def _row(task: Task, flagged: list[int], place: int) -> Row:
    doubtful = any(task.line <= line <= task.end for line in flagged)
    mark = Mark(icon="warning", colour="warning") if doubtful else Mark(icon="dot")
    steps = plural("{n:,} step", "{n:,} steps", len(task.steps))
    spans = header(mark, Span(shortened(task.title, 80), _TITLE), note(steps)).spans
    return Row(spans, 8 if place else 0, ICON_ROOM + 4, 110, mark, Control("choose", task.key))
