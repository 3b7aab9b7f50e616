"""Finds the code that a plan says to change, and that its run left as it was."""

from collections.abc import Sequence
from dataclasses import replace

from ctor_desktop.plan_file.document import Plan
from ctor_desktop.plan_file.file_lists import listed_files
from ctor_desktop.plan_file.outline import outline_of
from ctor_desktop.protocol.events import TaskClosed
from ctor_desktop.runs.proof import names


def untouched_files(plan: Plan, closed: Sequence[TaskClosed]) -> list[str]:
    """The listed source files that no task changed, and that were the job of a task which changed no code.

    A task that did change code may simply have needed fewer files than the plan expected.
    """
    idle = {
        task.task
        for task in closed
        if task.proof and task.proof.shows in ("passes", "adds-tests") and not any(map(_is_code, task.files))
    }
    if not idle:
        return []
    changed, lines = {path for task in closed for path in task.files}, plan.text.splitlines()
    text = "\n".join(line for task in plan.tasks if task.key in idle for line in lines[task.line - 1 : task.end])
    their_part = replace(plan, text=text) if len(plan.tasks) > 1 else plan
    return [
        each.path
        for each in listed_files(outline_of(plan.text))
        if each.action in ("create", "modify") and names.is_source(each.path) and _is_code(each.path)
        if not any(each.covers(path) or path.endswith(f"/{each.path}") for path in changed)
        if their_part.mentions(each.path)
    ]


def _is_code(path: str) -> bool:
    return not (names.is_test_file(path) or names.is_document(path))
