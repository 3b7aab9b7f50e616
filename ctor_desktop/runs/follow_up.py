"""Takes a finished run up again for one more task, which is checked and committed as the plan's own were."""

from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.git.command import GitError
from ctor_desktop.git.repository import Repository, short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import FOLLOW_UP, FOLLOW_UP_TITLE, Run
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.files import load_plan
from ctor_desktop.runs.undo import working_branch
from ctor_desktop.system.paths import shown


async def start_follow_up(state: SessionState) -> list[e.Event]:
    """The events that make a message the start of a follow-up. There are none unless the session's run is over.

    Record them after the `UserMessage`, so that a rewind to it takes them back. Raises `FileError` if the plan cannot
    be read, and `GitError` if the run's work is not on the branch that the follow-up would go on.
    """
    run = state.run
    if run is None or not run.finished:
        return []
    path = load_plan(Path(run.path)).path
    await _check_branch(state, run)
    number = len(run.follow_ups) + 1
    title = f"{FOLLOW_UP_TITLE} {number}" if number > 1 else FOLLOW_UP_TITLE
    ending = prompt("follow-up-commits" if run.commits else "follow-up-no-commits")
    note = prompt("follow-up", path=shown(path, Path(run.project)), ending=ending)
    return [e.FollowUpStarted(f"{FOLLOW_UP} {number}", title), e.ModelNote(note)]


def continues_run(state: SessionState) -> bool:
    """Whether any message is a follow-up now, because the run's work is on a branch that the person's folder lacks."""
    run = state.branch_run
    return bool(run and state.own_branch and Path(run.path).is_file())


async def _check_branch(state: SessionState, run: Run) -> None:
    commits = [task.commit for task in run.closed if task.commit]
    if not (commits and run.branch):
        return
    repository = await Repository.of(Path(state.project))
    branch = await working_branch(state, repository)
    if branch != run.branch and not await repository.holds(branch, commits[-1]):
        raise GitError(
            tr(
                "The run's work is on {wanted}, and {current} does not have it. Switch to that branch, or merge it.",
                wanted=short_name(run.branch),
                current=short_name(branch),
            )
        )
