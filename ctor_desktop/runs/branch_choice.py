"""Where a plan's commits will go, and the new branch that its review offers."""

from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.branches import free_name
from ctor_desktop.git.branch_names import check_new_branch, start_branch
from ctor_desktop.git.command import GitError
from ctor_desktop.git.repository import Repository, short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.undo import working_branch
from ctor_desktop.runs.worktree import may_branch


@dataclass(frozen=True)
class BranchOffer:
    """What a review says about branches. `Review` documents the fields."""

    branch: str = ""
    new_branch: str = ""
    worktree: bool = False


async def branch_offer(state: SessionState, plan: Path, own_checkout: bool) -> BranchOffer:
    repository, begun = await Repository.of(Path(state.project)), state.runs.get(str(plan))
    branch = begun.branch if begun and not begun.finished and begun.branch else await working_branch(state, repository)
    if not may_branch(state, plan):
        return BranchOffer(short_name(branch))
    return BranchOffer(short_name(branch), await free_name(repository, plan), own_checkout)


async def branch_problem(project: Path, name: str) -> str:
    """Why a branch of this name cannot be started. It is empty if it can, or if no name is given."""
    try:
        if name:
            await check_new_branch(await Repository.of(project), name)
    except GitError as error:
        return str(error)
    return ""


async def switch_to_new_branch(project: Path, name: str) -> list[e.Event]:
    """Put the person's folder on a new branch, and return the events that tell them and the agent so."""
    await start_branch(await Repository.of(project), name, switch=True)
    notice = tr("Your folder is now on the new branch {branch}.", branch=name)
    return [e.UserNotice(notice), e.ModelNote(prompt("branch-started", branch=name))]
