"""Finds a plan's plain faults without running anything."""

import posixpath
import re
from collections.abc import Callable, Iterator

from ctor_desktop.language import mark, tr
from ctor_desktop.plan_file import placeholders
from ctor_desktop.plan_file.document import Plan, Task, read_faults
from ctor_desktop.plan_file.file_lists import Listed, listed_files
from ctor_desktop.plan_file.markdown import rows
from ctor_desktop.plan_file.outline import Outline, outline_of
from ctor_desktop.protocol.requests import Finding

_MISSING_FILE = {
    "modify": mark("{path} is to be modified, but it does not exist."),
    "delete": mark("{path} is to be deleted, but it does not exist."),
    "move": mark("{path} is to be moved, but it does not exist."),
}
_CREATES = re.compile(r"\b(?:creat|generat|scaffold|renam|mov|cop)[eiy]|新建|创建|創建|生成", re.IGNORECASE)


def findings(plan: Plan, exists: Callable[[str], bool]) -> tuple[Finding, ...]:
    """The plan's faults, in the order of their lines. A finished plan has none.

    `exists` says whether a path is there. It is asked only about files and folders inside the project.
    """
    if plan.steps and plan.done == plan.total:
        return ()
    outline = outline_of(plan.text)
    listed = listed_files(outline)
    found = [
        *_wrong_files(plan, listed, exists),
        *_unchecked(plan, outline),
        *(Finding("unread check", fault, line) for line, fault in read_faults(outline)),
        *_placeholders(plan, outline, listed),
    ]
    return tuple(sorted(dict.fromkeys(found), key=lambda finding: finding.line))


def _wrong_files(plan: Plan, listed: list[Listed], exists: Callable[[str], bool]) -> Iterator[Finding]:
    """Find the files to create that exist already, and the files to modify, delete or move that are missing."""
    seen = set()  # only a file's first entry speaks of the project as it is now
    for file in listed:
        if file.path in seen or file.action == "name" or not file.fixed or any(placeholders.in_code(file.path)):
            continue
        seen.add(file.path)
        if file.action == "create" and file.fixed == file.path and exists(file.path) and not _may_be_done(plan, file):
            yield Finding(
                "existing file", tr("{path} is to be created, but it already exists.", path=file.path), file.line
            )
        elif file.action in _MISSING_FILE and not exists(file.fixed) and not _is_made_in_time(plan, file, listed):
            yield Finding("missing file", tr(_MISSING_FILE[file.action], path=file.path), file.line)


def _is_made_in_time(plan: Plan, file: Listed, listed: list[Listed]) -> bool:
    """Whether the plan itself accounts for a missing file by the time that it is needed."""
    task = next((task for task in plan.tasks if task.line <= file.line <= task.end), None)
    in_time = (other for other in listed if not task or other.line <= task.end or other.line > plan.tasks[-1].end)
    if any(other.action in ("create", "allow") and other.covers(file.fixed) for other in in_time):
        return True
    earlier = outline_of(plan.text).lines[plan.tasks[0].line - 1 : task.line - 1] if task else []
    return any(file.fixed in line and _CREATES.search(line) for line in earlier) or _may_be_done(plan, file)


def _may_be_done(plan: Plan, file: Listed) -> bool:
    """Whether finished steps can account for the file's being there, or gone."""
    if not plan.done:
        return False
    lines, name = outline_of(plan.text).lines, posixpath.basename(file.fixed)
    naming = [task for task in plan.tasks if any(name in line for line in lines[task.line - 1 : task.end])]
    return any(map(_begun, naming)) or (not naming and file.action != "modify")


def _begun(task: Task) -> bool:
    return any(step.done for step in task.steps)


def _unchecked(plan: Plan, outline: Outline) -> Iterator[Finding]:
    """Find the tasks that have work left and no Verify line."""
    for task in plan.tasks:
        has_work = any(not (step.done or step.optional or step.says_commit) for step in task.steps)
        # A check that could not be read has a finding of its own.
        if has_work and not any(outline.items[step.number - 1].labels for step in task.steps):
            yield Finding(
                "no check", tr("“{title}” has no check. Give a step of it a Verify line.", title=task.title), task.line
            )


def _placeholders(plan: Plan, outline: Outline, listed: list[Listed]) -> Iterator[Finding]:
    """Find the placeholders in listed paths, prose and commands, outside the finished steps."""
    found = [(file.line, word) for file in listed if file.action != "name" for word in placeholders.in_code(file.path)]
    found += [(line, word) for line, text in _prose(outline) for word in placeholders.in_prose(text)]
    for label in (label for item in outline.items for label in item.labels):
        found += [(label.row + 1, word) for check in label.checks for word in placeholders.in_code(check.command)]
    finished = {line for step in plan.steps if step.done for line in range(step.line, step.end + 1)}
    for line, word in found:
        if line not in finished:
            yield Finding("placeholder", tr("“{word}” is a placeholder. Say what is meant.", word=word), line)


def _prose(outline: Outline) -> Iterator[tuple[int, str]]:
    """Each line of the plan's todos and markdown with its number, leaving out code blocks."""
    yield from ((item.line, item.source) for item in outline.items if item.mark.start < outline.front.end)
    for index, token in enumerate(outline.tokens):
        if token.type == "inline" and not _names_a_list(outline, index):
            yield from enumerate(token.content.split("\n"), rows(token).start + 1)


def _names_a_list(outline: Outline, index: int) -> bool:
    """Whether this token is a "TODO" that is a heading or stands above a list, and so is no placeholder."""
    opener, token, _, *following = outline.tokens[index - 1 : index + 3]
    above_list = any(after.type.endswith("_list_open") for after in following)
    return token.content.strip("*_:： ") == "TODO" and (opener.type == "heading_open" or above_list)
