"""What a task or a whole run has changed, the work in hand included."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.diffs import diffs, read_changes
from ctor_desktop.checkout.spans import changes_in, net_change
from ctor_desktop.checkout.versions import Change
from ctor_desktop.git.repository import Repository
from ctor_desktop.protocol.run import Run, TaskRecord
from ctor_desktop.protocol.signals import FileChange
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.status import run_status


async def changes_of(
    state: SessionState, run: Run, checkouts: Checkouts, key: str
) -> tuple[tuple[FileChange, ...], Path]:
    """The changes of one task, or with no key of all, and the folder in which those files can be opened."""
    status, project = run_status(state, run), Path(state.project)
    parts = [
        await _closed_work(task, project, checkouts)
        for name, task in run.tasks.items()
        if name == key or not (key or task.undone)
    ]
    folder = project
    if not run.finished and key in ("", status.current):
        if checkout := await checkouts.reopen(run):
            parts.append({path: [change] for path, change in (await checkout.changes()).items()})
            folder = checkout.folder
        else:
            await checkouts.recorder.close_span()
            parts.append(await changes_in(checkouts.recorder.snapshots, run.work))
    net = await _net(parts, run)
    return tuple(FileChange(path, diff, status.plan.mentions(path)) for path, diff in await diffs(net)), folder


async def finished_changes(run: Run, checkouts: Checkouts) -> dict[str, Change]:
    """Each file that the run's finished tasks have changed, as it was before them and as they left it."""
    parts = [await _closed_work(task, Path(run.project), checkouts) for task in run.tasks.values() if not task.undone]
    return {path: (before, after) for path, (before, after) in (await _net(parts, run)).items() if before != after}


async def _net(parts: Iterable[Mapping[str, list[Change]]], run: Run) -> dict[str, Change]:
    """What these pieces of work come to for each file, the plan aside."""
    steps: dict[str, list[Change]] = {}
    for part in parts:
        for path, changes in part.items():
            steps.setdefault(path, []).extend(changes)
    return {path: await net_change(each) for path, each in steps.items() if str(Path(run.project, path)) != run.path}


async def _closed_work(task: TaskRecord, project: Path, checkouts: Checkouts) -> dict[str, list[Change]]:
    if not task.commits:
        return await changes_in(checkouts.recorder.snapshots, task.work)
    repository, steps = await Repository.of(project), dict[str, list[Change]]()
    for commit in task.commits:
        differences = await repository.git.differences(
            await repository.tree_of(await repository.tip(f"{commit}^")), commit
        )
        for path, change in (await read_changes(repository.git, differences)).items():
            steps.setdefault(repository.to_project(path), []).append(change)
    return steps
