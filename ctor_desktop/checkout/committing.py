"""Makes a commit in a private copy, by real git with the project's hooks, and takes it out to the person."""

from dataclasses import replace
from functools import partial

from ctor_desktop.checkout.checkout import Commit, CommitRefused, CommitRequest
from ctor_desktop.checkout.leaks import refuse_secrets
from ctor_desktop.checkout.private_copy import NestedRepository, PrivateCopy
from ctor_desktop.checkout.versions import read_version
from ctor_desktop.git.command import Git
from ctor_desktop.language import tr
from ctor_desktop.system.processes import Finished

ROUNDS = 3  # a hook that mends files refuses once, and a second hook may mend what the first one wrote


async def commit_copy(copy: PrivateCopy, request: CommitRequest) -> Commit | None:
    """Commit all the work in the copy. Raises `CommitRefused`, and the work then stays as the hooks left it."""
    repository, state = copy.repository, copy.slot.state
    plan = "" if request.plan is None else await repository.committable(copy.selection().plan)
    identity = await repository.identity()  # before hooks that may take minutes
    snapshot, plan_data, given = await _snapshot(copy), request.plan or b"", ""
    for rounds_left in reversed(range(ROUNDS)):
        tree = await copy.stage(plan, plan_data) if plan else snapshot
        if tree == await repository.tree_of(state.base):
            await copy.point_head_at_base()
            return None
        given = given or tree
        finished = await _git_commit(copy, request, identity, tree)
        before = snapshot, plan_data
        if request.hooks is not None:
            snapshot = await _snapshot(copy)
            plan_data = request.accept_plan(plan_data, _plan_in(copy, plan))
        if finished.status == 0 and (snapshot, plan_data) != before:
            tree = await copy.stage(plan, plan_data) if plan else snapshot
        if (snapshot, plan_data) == before or (finished.status == 0 and await _head_is(copy, tree)):
            break
        if not rounds_left and finished.status == 0:
            finished = Finished(1, tr("The hooks change files each time that they run.").encode())
    message = await copy.git.output("cat-file", "commit", "HEAD") if finished.status == 0 else b""
    await copy.point_head_at_base()  # so that the agent and the checks find the work uncommitted, as they left it
    if finished.status != 0:
        raise CommitRefused(finished, by_hook=request.hooks is not None)
    await refuse_secrets(copy.git, await repository.tree_of(state.base), tree, message, request.secrets)
    return await _take_out(copy, tree, message.partition(b"\n\n")[2], snapshot, given)


async def _snapshot(copy: PrivateCopy) -> str:
    try:
        return await copy.snapshot(refuse_submodules=True)
    except NestedRepository as error:
        raise CommitRefused(Finished(1, str(error).encode())) from None


async def _git_commit(copy: PrivateCopy, request: CommitRequest, identity: dict[str, str], tree: str) -> Finished:
    """Run `git commit`. Hooks hide and restore files as they work, so `recover` mends one that is cut short."""
    await copy.point_head_at_base("work")
    git = replace(copy.git, env=identity)
    if request.hooks is not None:
        git = Git(copy.top, identity, (), partial(copy.run, profile=request.hooks))
        copy.slot.state.target = tree
        copy.slot.save()
    options = ["--quiet", "--no-gpg-sign", "--cleanup=whitespace", *(["--signoff"] if request.signoff else [])]
    finished = await git.attempt("commit", *options, "--file=-", stdin=request.message.encode(errors="replace"))
    if finished.status is None:  # it ran out of time
        await copy.recover()
    elif copy.slot.state.target:
        copy.slot.state.target = ""
        copy.slot.save()
    return replace(finished, output=finished.output + finished.errors)


async def _head_is(copy: PrivateCopy, tree: str) -> bool:
    return await copy.git.line("rev-parse", "HEAD^{tree}") == tree


async def _take_out(copy: PrivateCopy, tree: str, message: bytes, snapshot: str, before_hooks: str) -> Commit | None:
    """Make the same commit in the person's repository, signed if they sign.

    Only its tree and message leave the copy.
    """
    repository, state = copy.repository, copy.slot.state
    for each in dict.fromkeys((tree, before_hooks)):
        await copy.export(each)
    changed = await repository.git.differences(await repository.tree_of(state.base), tree)
    if not changed:
        return None
    commit = await repository.commit(tree, [state.base], message)
    files = tuple(sorted(map(repository.to_project, changed)))
    return Commit(commit, state.base, state.branch, files, snapshot, before_hooks)


def _plan_in(copy: PrivateCopy, plan: str) -> bytes:
    version = read_version(copy.slot.tree, plan) if plan else None
    return version.data if version else b""
