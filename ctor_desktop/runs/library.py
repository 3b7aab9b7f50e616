"""Lists a project's plans, its own and those in other tools' usual folders."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from ctor_desktop.plan_file.document import MAX_BYTES, PlanError, read_plan
from ctor_desktop.protocol.signals import PlanSummary
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.paths import MARKDOWN, PLAN_FOLDER, inside, shown

PLAN_FOLDERS = (
    PLAN_FOLDER,
    "plans",
    "docs/plans",
    "docs/superpowers/plans",
    "docs/exec-plans",
    ".agent/exec_plans",
    ".claude/plans",
    ".cursor/plans",
    ".opencode/plans",
    ".trae/documents",
)
SPEC_FOLDERS = ("specs", ".kiro/specs", ".trae/specs", "openspec/changes")  # the plan is each feature's tasks.md


def list_plans(project: Path, plans: Path) -> tuple[PlanSummary, ...]:
    """The project's plans, newest first. `plans` is the folder in which this app writes them."""
    found = set(_markdown(plans, project if inside(plans, project) else plans))
    for folder in PLAN_FOLDERS:
        found.update(_markdown(project / folder, project))
    for folder in SPEC_FOLDERS:
        found.update(path for path in _markdown(project / folder, project) if path.name.lower() == "tasks.md")
    dated = []
    for path in found:
        with suppress(OSError):  # it has just gone, or is a link to nothing
            status = path.stat()
            summary = _summary(path, shown(path, project), (status.st_ctime_ns, status.st_mtime_ns, status.st_size))
            dated.append((status.st_mtime_ns, summary.path, summary))
    return tuple(summary for *_, summary in sorted(dated, reverse=True))


def _markdown(folder: Path, bound: Path) -> Iterator[Path]:
    """The markdown files under a folder, by their real paths, as long as those are inside `bound`."""
    bound, folder = _real(bound), _real(folder)
    if not inside(folder, bound):
        return
    for parent, _, names in os.walk(folder):
        for name in names:
            if name.lower().endswith(MARKDOWN) and name.lower() != "readme.md":
                path = _real(Path(parent, name))
                if inside(path, bound):
                    yield path


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `resolve`, it does not raise on a loop of links


@lru_cache(maxsize=4096)
def _summary(path: Path, name: str, _version: tuple[int, ...]) -> PlanSummary:
    try:
        plan = read_plan(read_text(path, MAX_BYTES).text, path)
    except (FileError, PlanError) as error:
        return PlanSummary(name, path.stem, 0, 0, str(error))
    return PlanSummary(
        name, plan.title, plan.done, plan.total, plan.faults[0] if plan.faults and not plan.steps else ""
    )
