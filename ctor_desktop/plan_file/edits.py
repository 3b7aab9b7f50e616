"""Takes a task out of a plan."""

from collections.abc import Iterable

from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Step, Task, read_tasks
from ctor_desktop.plan_file.markdown import LINE_END
from ctor_desktop.plan_file.outline import Outline, PlanError, outline_of


def without_task(text: str, task_key: str) -> str:
    """`text` without this task's heading, steps and checks. Raises `PlanError` rather than alter another task."""
    outline = outline_of(text)
    tasks = read_tasks(outline)
    task = next((task for task in tasks if task.key == task_key), None)
    if not task:
        raise PlanError(tr("The plan no longer has that task."))
    start, end = _extent(text, outline, task)
    kept = _meaning(other for other in tasks if other is not task)
    newline = LINE_END.search(text)
    # Without a blank line, what follows may run on as part of the paragraph before.
    for gap in ("", newline[0] if newline else ""):
        shorter = text[:start] + gap + text[end:]
        if _meaning(read_tasks(outline_of(shorter))) == kept:
            return shorter
    raise PlanError(
        tr("“{title}” cannot be left out without changing other steps. Edit the plan instead.", title=task.title)
    )


def _extent(text: str, outline: Outline, task: Task) -> tuple[int, int]:
    """Where the task starts and ends in `text`, as character offsets."""
    number = task.steps[0].number
    if outline.items[number - 1].mark.start < outline.front.end:
        todo = outline.front.todos[number - 1]
        return todo.start, todo.end
    starts = [*outline.line_starts, len(text)]
    start = starts[task.line - 1]
    if start == 0 and text.startswith("\ufeff"):
        start = 1  # the byte order mark stays
    return start, starts[task.end]


def _meaning(tasks: Iterable[Task]) -> list[object]:
    """What must stay the same about these tasks' steps when another task is cut out."""

    def meaning(step: Step) -> object:
        return step.text, step.done, step.checks, len(step.children)

    return [meaning(step) for task in tasks for step in task.steps]
