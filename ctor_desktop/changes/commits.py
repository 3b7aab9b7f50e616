"""Commits the files that the person chose. As for a task, git and its hooks run in a copy."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.changes.reverts import StaleChange
from ctor_desktop.changes.scopes import ChangeReader
from ctor_desktop.checkout.checkout import Commit
from ctor_desktop.checkout.in_place import commit_files
from ctor_desktop.checkout.landing import Landing, land
from ctor_desktop.checkout.own import OwnCheckout
from ctor_desktop.checkout.transaction import explaining_disk_errors
from ctor_desktop.checkout.versions import Version, read_version
from ctor_desktop.git.command import Git, GitError, name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.git import CommitChanges
from ctor_desktop.runs.commit_requests import plain_commit_request
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.session_checkout import place_session
from ctor_desktop.runs.undo import working_branch
from ctor_desktop.system.processes import uninterrupted


async def commit_changes(context: RunContext, command: CommitChanges) -> None:
    """Commit these files as they were shown. Raises `CommitRefused` or `GitError`, and then nothing has changed."""
    state, repository = context.state, await Repository.of(context.project)
    if not (command.files and command.message.strip()):
        raise GitError(tr("Choose at least one file, and give a message."))
    if state.own_branch and not state.own_work:
        raise GitError(tr("The run commits its own work as each task is finished. Resume it."))
    if not state.own_branch:
        await repository.check_idle()
    await place_session(context, resuming=True)
    reader = ChangeReader(state, context.checkouts)
    checkout = await reader.checkout() if state.own_branch else None
    files = await _chosen_files(reader, repository, checkout, dict(command.files))
    branch = await working_branch(state, repository)
    base = checkout.copy.slot.state.base if checkout else await repository.tip()
    request = await plain_commit_request(context, command.message, command.hooks)
    async with context.checkouts.borrowed_copy(branch, base) as copy:
        commit = await commit_files(copy, files, request)
    if commit is None:
        raise GitError(tr("There is nothing to commit: to git, or after the hooks, those files are as committed."))
    await uninterrupted(_land(context, repository, checkout, commit))


async def subjects_of(project: Path, commits: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Each commit with its subject, as any hook left it. Those that git cannot find are left out."""
    options = "--no-walk", "--ignore-missing", "--no-show-signature", "-z", "--format=%H %s", "--stdin"
    try:
        log = await Git(project).output("log", *options, stdin="\n".join(commits).encode())
    except GitError:
        return ()
    rows = (row.partition(" ") for row in log.decode(errors="replace").split("\0"))
    return tuple((commit, subject) for commit, _, subject in rows if commit in commits)


async def _chosen_files(
    reader: ChangeReader, repository: Repository, checkout: OwnCheckout | None, digests: Mapping[str, str]
) -> dict[str, Version | None]:
    """Read the files, and only then make sure that they are as they were shown."""
    root, changes = checkout.copy.slot.tree if checkout else repository.top, await reader.read("uncommitted")
    paths = [path for path in changes.files if name_files([path]) in digests]
    with explaining_disk_errors():
        files = {path: read_version(root, repository.from_project(path)) for path in paths}
    current = {name_files([path]): file.digest for path, file in (await reader.read("uncommitted")).files.items()}
    if stale := [name for name, digest in digests.items() if current.get(name) != digest]:
        raise StaleChange(name_files(stale))
    return files


async def _land(context: RunContext, repository: Repository, checkout: OwnCheckout | None, commit: Commit) -> None:
    """Move the branch to the commit. Its files are in place already, so only what the hooks changed is written."""
    already = "" if checkout else commit.before_hooks
    landing = Landing(commit.branch, commit.parent, commit.id, already=already, aside=checkout is not None)
    if not await land(repository, landing):
        raise GitError(tr("The branch moved while the commit was made, so nothing was committed. Commit again."))
    if checkout:
        await checkout.take_in(commit)
    subject = dict(await subjects_of(context.project, [commit.id])).get(commit.id, "")
    context.emit(
        e.ChangesCommitted(commit.id),
        e.UserNotice(tr("Committed {commit}: {subject}", commit=commit.id[:7], subject=subject)),
        e.ModelNote(prompt("committed", commit=commit.id[:7], files=name_files(commit.files))),
    )
