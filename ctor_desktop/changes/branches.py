"""The branch that a session's commits go on, and starting a new one."""

from pathlib import Path

from ctor_desktop.git.command import Git, GitError, top_level
from ctor_desktop.git.repository import short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.git import Branch
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.branch_choice import switch_to_new_branch
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.worktree import enter_worktree


async def current_branch(state: SessionState) -> Branch | None:
    """The session's branch, or None outside a repository."""
    if (top := await top_level(Path(state.project))) is None:
        return None
    git = Git(top)
    in_folder = short_name(await git.answer("symbolic-ref", "-q", "HEAD") or "")
    name = state.own_branch.branch if state.own_branch else in_folder
    if not await git.answer("remote"):
        return Branch(name, in_folder, None)
    unpushed = await git.answer("rev-list", "--count", f"refs/heads/{name}" if name else "HEAD", "--not", "--remotes")
    return Branch(name, in_folder, int(unpushed or 0))


async def new_branch(context: RunContext, name: str, own_checkout: bool) -> None:
    """Start a branch at the last commit, in the person's folder or in a checkout of the session's own."""
    state = context.state
    if state.worktree:
        raise GitError(
            tr("This session is on its own branch, {branch}. Merge or keep that first.", branch=state.worktree.branch)
        )
    if not own_checkout:
        context.emit(*await switch_to_new_branch(context.project, name))
        if (run := state.run) and not run.finished and run.own_checkout and run.branch:
            context.emit(e.RunPlaced(True, f"refs/heads/{name}"))
        return
    if state.run and not state.run.finished:
        raise GitError(tr("This session has an unfinished run. Finish or end it first, or start another session."))
    if not await context.checkouts.can_copy():
        raise GitError(
            tr(
                "A checkout of its own needs a repository with a commit and the sandbox on Linux, "
                "with plan.commit on and plan.checkout set to copy."
            )
        )
    context.emit(await enter_worktree(context.project, Path("session"), name))
