"""Pushes the session's branch, and opens its pull request."""

import shlex
from dataclasses import replace
from functools import partial

from ctor_desktop.checkout.checkout import CommitRefused
from ctor_desktop.git.command import Git, GitError
from ctor_desktop.git.forges import HostedRepository, PullRequest, create_with_gh
from ctor_desktop.git.remotes import Remote, branch_point
from ctor_desktop.git.repository import DETACHED, Repository, short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.commit_requests import hooks_sandbox
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.report import commit_list, pull_request
from ctor_desktop.runs.status import run_status
from ctor_desktop.runs.undo import working_branch

MAX_BODY = 60_000  # characters; GitHub takes 65,536
MAX_TITLE = 200


async def push(context: RunContext, hooks: bool) -> None:
    """Push the session's branch. Raises `GitError`, or `CommitRefused` if the pre-push hook refuses."""
    remote, branch = await _destination(context)
    if not await _push(context, remote, branch, hooks):
        context.emit(e.UserNotice(tr("{remote} already has all of {branch}.", remote=remote.name, branch=branch)))


async def open_pull_request(context: RunContext, hooks: bool) -> tuple[str, str]:
    """Push the branch and open its pull request. Returns the page to show, and any text to be pasted into it."""
    remote, branch = await _destination(context)
    repository, source = remote.repository, await HostedRepository.of(remote)
    target = await _fork_parent(remote, source) or remote
    base = await target.base_for(branch)
    if base == branch and target is remote:
        raise GitError(
            tr("A pull request needs a branch other than {branch}. Start one with New branch first.", branch=branch)
        )
    start = await target.known_tip(base) or (await branch_point(repository, branch))[1]
    title, body = await _describe(context.state, repository, start, branch, base)
    request = PullRequest(source, branch, await HostedRepository.of(target), base, title[:MAX_TITLE], body[:MAX_BODY])
    await _push(context, remote, branch, hooks)
    try:
        if url := await create_with_gh(request):
            context.emit(
                e.UserNotice(tr("The pull request for {branch} is open: {url}", branch=branch, url=url), link=url)
            )
            return url, ""
        cause = tr("`gh` is not installed, or not signed in to {host}.", host=request.target.host)
    except GitError as error:
        cause = str(error)
    context.emit(e.UserNotice(f"{cause}\n" + tr("Finish the pull request on the forge's own page.")))
    return request.form(request.form_takes_body), "" if request.form_takes_body else body


async def _destination(context: RunContext) -> tuple[Remote, str]:
    repository = await Repository.of(context.project)
    branch = await working_branch(context.state, repository)
    if branch == DETACHED:
        await repository.check_idle()
        raise GitError(tr("HEAD is detached, so there is no branch to push. Start one with New branch first."))
    if not await repository.tip(branch):
        raise GitError(tr("{branch} has no commit yet. Commit something first.", branch=short_name(branch)))
    return await Remote.for_pushing(repository, short_name(branch)), short_name(branch)


async def _push(context: RunContext, remote: Remote, branch: str, hooks: bool) -> bool:
    """Push exactly the commit that the hook passed. Returns False if the remote had it already."""
    commit = await remote.repository.tip(f"refs/heads/{branch}")
    if hooks and await remote.known_tip(branch) != commit:
        await _run_hook(context, remote, branch, commit)
    if pushed := await remote.push(branch, commit):
        context.emit(e.UserNotice(tr("Pushed {branch} to {remote}.", branch=branch, remote=remote.name)))
    return pushed


async def _run_hook(context: RunContext, remote: Remote, branch: str, commit: str) -> None:
    """Run the pre-push hook on a copy of the commit, in the sandbox, since it may run code that the agent wrote."""
    profile = await hooks_sandbox(context, await remote.repository.hooks(("pre-push",)))
    if profile is None:
        return
    ref, known = f"refs/heads/{branch}", await remote.known_tip(branch) or "0" * len(commit)
    line = f'"$(git rev-parse --git-path hooks/pre-push)" {shlex.join([remote.name, await remote.url()])}'
    async with context.checkouts.borrowed_copy(ref, commit) as copy:
        git = Git(copy.top, {"GIT_LFS_SKIP_PUSH": "1"}, (), partial(copy.run, profile=profile))
        update = f"{ref} {commit} {ref} {known}\n".encode()
        finished = await git.attempt("-c", f"alias.ctor-hook=!{line}", "ctor-hook", stdin=update)
    if finished.status != 0:
        raise CommitRefused(replace(finished, output=finished.output + finished.errors), by_hook=True)


async def _fork_parent(remote: Remote, source: HostedRepository) -> Remote | None:
    """The remote `upstream`, if it is another repository on the same forge, as a fork's parent is."""
    if "remote.upstream.url" not in remote.repository.config:
        return None
    upstream = Remote(remote.repository, "upstream")
    try:
        parent = await HostedRepository.of(upstream)
    except GitError:
        return None
    return upstream if parent.host == source.host and parent != source else None


async def _describe(state: SessionState, repository: Repository, start: str, branch: str, base: str) -> tuple[str, str]:
    """A pull request's title and text: the report of a run that the branch holds, or else its commits' messages."""
    revisions = [f"refs/heads/{branch}", *([f"^{start}"] if start else ["--max-count=1"])]
    log = await repository.git.output(
        "log", "--reverse", "--no-show-signature", "-z", "--format=%H%B", *revisions, "--"
    )
    width = len(await repository.tip(f"refs/heads/{branch}"))
    messages = {row[:width]: row[width:].strip() for row in log.decode(errors="replace").split("\0") if row}
    if not messages:
        raise GitError(
            tr("{branch} has no commit that {base} lacks. Commit something first.", branch=branch, base=base)
        )
    run = state.run
    if run and any(task.commit in messages for task in run.closed):
        status = run_status(state, run)
        body, reported = pull_request(run, status).partition("\n")[2].strip(), {task.commit for task in run.closed}
        if others := [message for commit, message in messages.items() if commit not in reported]:
            heading = tr("Also on this branch")
            body += f"\n\n**{heading}**\n\n{commit_list(others)}"
        return status.plan.title, body
    title, _, body = next(iter(messages.values())).partition("\n")
    return title, commit_list(messages.values()) if len(messages) > 1 else body.strip()
