"""A session's branch of its own, and what becomes of that branch and of the plan's ticks."""

import contextlib
from pathlib import Path

from ctor_desktop.checkout import branches
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.landing import BranchKeptMoving, Landing, land
from ctor_desktop.git.branch_names import start_branch
from ctor_desktop.git.command import GitError, name_files
from ctor_desktop.git.repository import Repository, short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import NO_PLAN, Run
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.files import load_plan
from ctor_desktop.system.files import FileError, write_atomically
from ctor_desktop.system.paths import inside


def may_branch(state: SessionState, plan: Path) -> bool:
    """Whether a plan may get a branch of its own: the session is not on one, and the plan's work has not begun."""
    run = state.runs.get(str(plan))
    return not state.worktree and (run is None or run.finished)


async def enter_worktree(project: Path, plan: Path, name: str) -> e.WorktreeEntered:
    """Start a branch that the person's folder stays off. With no name given, it is named after the plan."""
    repository = await Repository.of(project)
    name = name or await branches.free_name(repository, plan)
    await start_branch(repository, name, switch=False)
    return e.WorktreeEntered(str(project), "", name)


def work_on_branch(state: SessionState) -> list[Run]:
    """Whatever may have a checkout on the session's branch: its unfinished run, and its work between runs."""
    return [work for work in (state.branch_run, state.runs.get(NO_PLAN)) if work and not work.finished]


async def leave_worktree(state: SessionState, checkouts: Checkouts, ending: e.WorktreeEnding) -> list[e.Event]:
    """End the session's branch by merging, keeping or discarding it."""
    entered, run = state.worktree, state.branch_run
    assert entered
    repository, ref = await Repository.of(Path(state.origin)), f"refs/heads/{entered.branch}"
    saved = [commit for work in work_on_branch(state) if (commit := await checkouts.save(work))]
    unfinished = saved[0] if saved else ""
    plan = Path(run.path if run else entered.branch)
    events: list[e.Event] = []
    if ending == "merge":
        await _merge(repository, entered, state, unfinished)
    for commit in saved[1:]:
        await branches.set_aside(repository, commit, plan)
    if entered.folder:
        events += await _leave_linked_worktree(repository, entered, state, ending)
    if ending == "keep" and unfinished:
        base, tree = await repository.tip(f"{unfinished}^"), await repository.tree_of(unfinished)
        commit = await repository.commit(tree, [base], b"Keep uncommitted work\n")
        if not await land(repository, Landing(ref, base, commit, aside=True)):
            await branches.set_aside(repository, unfinished, plan)
    if ending == "discard":
        tip = await repository.tip(ref)
        if tip and not (unfinished and await repository.holds(unfinished, tip)):
            await branches.set_aside(repository, tip, plan, "" if unfinished else entered.branch)
        if unfinished:
            await branches.set_aside(repository, unfinished, plan, entered.branch)
        events += _reopen_steps(state)
    if ending != "keep":
        await branches.delete_branch(repository, entered.branch)
    closed = [e.CheckoutClosed(work.path, "") for work in work_on_branch(state) if work.slot]
    into = short_name(await repository.branch()) if ending == "merge" else ""
    return [*events, *closed, e.WorktreeLeft(ending, entered.branch, into)]


async def _merge(repository: Repository, entered: e.WorktreeEntered, state: SessionState, unfinished: str) -> None:
    if unfinished:
        files = name_files(list(await repository.git.differences(f"{unfinished}^", unfinished)))
        if state.own_work:
            raise GitError(
                tr(
                    "Nothing was merged, as there are uncommitted changes in {files}. Commit or revert them.",
                    files=files,
                )
            )
        raise GitError(
            tr(
                "Nothing was merged, as the run has unfinished work in {files}. "
                "Resume it, or keep the branch, which commits that work.",
                files=files,
            )
        )
    run = state.branch_run
    plan = repository.name_of(Path(run.path)) if run and not entered.folder else ""
    message = f"Merge {run.progress.title if run else entered.branch}"
    landing = await branches.prepare_merge(repository, entered.branch, plan, message)
    if landing and not await land(repository, landing):
        raise BranchKeptMoving


def _reopen_steps(state: SessionState) -> list[e.Event]:
    """Untick the steps whose work was discarded, so that the plan can be run again."""
    if (run := state.branch_run) is None:
        return []
    with contextlib.suppress(FileError):
        load_plan(Path(run.path)).ticked(run.settled, done=False)
    return [e.StepsReopened(tuple(run.settled))]


async def _leave_linked_worktree(
    repository: Repository, entered: e.WorktreeEntered, state: SessionState, ending: e.WorktreeEnding
) -> list[e.Event]:
    """Leave the linked worktree in which a session of format 1 works, and to which its plan was moved."""
    if ending == "discard" and (run := state.run) and inside(Path(run.path), Path(entered.project)):
        home = Path(state.origin) / Path(run.path).relative_to(entered.project)
        if not home.exists():
            write_atomically(home, run.text.encode())
    if await branches.remove_linked_worktree(repository, Path(entered.folder)):
        return []
    return [e.UserNotice(tr("{folder} has uncommitted files, so it is still there.", folder=entered.folder), "warning")]
