"""Tells whether a plan will supply something that one of its checks lacks today."""

import posixpath
import re

from ctor_desktop.plan_file.document import Plan, Step
from ctor_desktop.plan_file.file_lists import listed_files
from ctor_desktop.plan_file.outline import outline_of

_MAKES = (
    r"\b(?:creat|writ|add|generat|scaffold|implement|renam|mov|build|compil|chmod|mak)\w*|创建|新建|新增|编写|添加|生成"
)
_INSTALLS = re.compile(r"install|dependenc|requirements|entry.point|\bscripts?\b|\btarget\b|安装|依赖", re.I)
_SETS_UP = re.compile(
    r"\b(?:npm|pnpm|yarn|bun|bundle|poetry|composer) (?:install|ci)(?! +\w)"
    r"|\buv sync|\bpip3? install +(?:-[re]|\.)|-m venv"
    r"|\binstall (?:the |all )?(?:\w+ )?dependencies|安装依赖",
    re.IGNORECASE,
)
_BUILDS = re.compile(r"\b(?:build|compile|make|cmake|cc|gcc|tsc)\b|编译|构建", re.IGNORECASE)
_BUILT = re.compile(r"(?:^|/)(?:build|dist|target|out|bin)/")


def will_create(plan: Plan, step: Step, name: str) -> bool:
    """Whether the work up to and including `step` makes this file, or installs this program, module or script."""
    if not name:
        return False
    outline = outline_of(plan.text)
    path = posixpath.normpath(name)
    made = [file for file in listed_files(outline) if file.action in ("create", "allow", "name")]
    if any(file.covers(form) for form in _possible_files(path) for file in made):
        return True
    checks = [check for other in plan.order[: plan.order.index(step)] for check in other.checks]
    work = _lines_so_far(plan, step)
    earlier = "\n".join([*work, *(check.command for check in checks)])
    if _SETS_UP.search(earlier) or (_BUILT.search(path) and _BUILDS.search(earlier)):
        return True
    word = rf"(?<![\w-]){re.escape(posixpath.basename(path))}(?![\w-])"
    made_here = re.compile(rf"(?:{_MAKES})(?:(?!\brun|[.;] ).)*?{word}", re.IGNORECASE | re.ASCII)
    return any(made_here.search(line) or (_INSTALLS.search(line) and re.search(word, line, re.ASCII)) for line in work)


def _possible_files(path: str) -> list[str]:
    """The project's files that a missing name may stand for.

    An interpreter names a script by its full path, and a module with dots.
    """
    parts = path.split("/")
    if posixpath.isabs(path):
        return ["/".join(parts[index:]) for index in range(1, len(parts))]
    module = path.replace(".", "/")
    return [path, *(folder + module + ending for folder in ("", "src/") for ending in (".py", "/__main__.py"))]


def _lines_so_far(plan: Plan, step: Step) -> list[str]:
    """The plan's lines from its first task to the end of this step, without their checks."""
    lines = outline_of(plan.text).lines[plan.tasks[0].line - 1 : step.end]
    return [re.split(r"(?i)\bverify\b[\w *]{0,10}[:：]", line[:1_000])[0] for line in lines]
