"""Carrying out a plan in a worktree of its own, and what becomes of the plan's file."""

from pathlib import Path

from ctor_desktop.planning.files import PlanFile, load_plan
from ctor_desktop.protocol.events import WorktreeEnding, WorktreeEntered, WorktreeLeft
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.workspace import worktrees
from ctor_desktop.workspace.files import write_atomically
from ctor_desktop.workspace.git import Git
from ctor_desktop.workspace.paths import inside


async def may_branch(state: SessionState, current: PlanFile) -> bool:
    """Not from a worktree, and not for a plan whose work has begun here."""
    begun = state.run and not state.run.finished and state.run.path == str(current.path)
    return not state.worktree and not begun and await worktrees.can_branch(Path(state.project))


async def enter_worktree(project: Path, current: PlanFile) -> tuple[WorktreeEntered, PlanFile]:
    entered = await worktrees.create(project, current.path.stem.lstrip("0123456789-") or current.path.stem)
    if not inside(current.path, project):
        return entered, current
    name = current.path.relative_to(project)
    write_atomically(Path(entered.project, name), current.file.data)
    # An untracked copy would stand in the way of the merge. One that someone has changed meanwhile stays.
    tracked = await Git(project).records("ls-files", "-z", "--", f":(literal){name}")
    if not tracked and load_plan(current.path).digest == current.digest:
        current.path.unlink()
    return entered, load_plan(Path(entered.project, name))


async def leave_worktree(state: SessionState, entered: WorktreeEntered, ending: WorktreeEnding) -> WorktreeLeft:
    origin, run = Path(state.origin), state.run
    match ending:
        case "merge":
            await worktrees.merge(origin, entered, f"Merge {run.progress.title if run else entered.branch}")
        case "keep":
            await worktrees.keep(origin, entered)
        case "discard":
            if run and inside(Path(run.path), Path(entered.project)):  # the plan outlives its work
                home = origin / Path(run.path).relative_to(entered.project)
                if not home.exists():
                    write_atomically(home, run.text.encode())
            await worktrees.discard(origin, entered)
    return WorktreeLeft(ending, entered.branch)
