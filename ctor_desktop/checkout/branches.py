"""A branch of its own for a run, the three ways to end it, and the place where discarded work is kept."""

import re
from itertools import count
from pathlib import Path

from ctor_desktop.checkout.landing import Landing, set_ref
from ctor_desktop.git.command import Git, GitError, name_files
from ctor_desktop.git.repository import DETACHED, Repository
from ctor_desktop.git.trees import entries_in, merge_trees, tree_with
from ctor_desktop.language import tr

DISCARDED = "refs/discarded/"
_MAX_SLUG = 40


async def free_name(repository: Repository, plan: Path) -> str:
    """A name such as `ctor/dark-mode` that neither a branch nor discarded work has."""
    stem = re.sub(r"\W+", "-", plan.stem.lstrip("0123456789-") or plan.stem)[:_MAX_SLUG].strip("-") or "work"
    refs = await repository.git.line("for-each-ref", "--format=%(refname)", "refs/heads/ctor", DISCARDED)
    taken = {ref.partition("ctor/")[2].partition("/")[0].casefold() for ref in refs.splitlines()}
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return "ctor/" + next(name for name in names if name.casefold() not in taken)


async def set_aside(repository: Repository, commit: str, plan: Path, name: str = "") -> str:
    """Keep a commit under `refs/discarded/` for good, by a name that is given or free. Returns the ref."""
    known = await repository.git.line("for-each-ref", "--format=%(refname)", f"--points-at={commit}", DISCARDED)
    ref = known.partition("\n")[0] or DISCARDED + (name or await free_name(repository, plan))
    await set_ref(repository, ref, commit)
    return ref


async def prepare_merge(repository: Repository, name: str, plan: str, message: str) -> Landing | None:
    """What brings a branch into the person's current one: a fast-forward, or a merge commit. None: it is there."""
    git, branch = repository.git, await repository.branch()
    head, tip = await repository.tip(), await repository.tip(f"refs/heads/{name}")
    if not head or branch in (DETACHED, f"refs/heads/{name}"):
        raise GitError(
            tr("Nothing was merged. Switch to the branch that {branch} should join, then merge again.", branch=name)
        )
    if not tip or await repository.holds(head, tip):
        return None
    if not await repository.holds(tip, head):
        base = await git.answer("merge-base", head, tip) or ""
        merge = await merge_trees(git, *[await repository.tree_of(commit) for commit in (base, head, tip)])
        if conflicts := [path for path in merge.conflicts if path != plan]:
            raise GitError(
                tr(
                    "Nothing was merged, as {branch} conflicts with your branch in {files}. "
                    "Keep the branch, then run `git merge {branch}` and resolve the conflict.",
                    branch=name,
                    files=name_files(conflicts),
                )
            )
        tree = await tree_with(git, await entries_in(git, tip, merge.conflicts), merge.tree)
        tip = await repository.commit(tree, [head, tip], f"{message.rstrip()}\n".encode())
    return Landing(branch, head, tip, plan)


async def delete_branch(repository: Repository, name: str) -> None:
    if await repository.tip(f"refs/heads/{name}"):
        await repository.git.output("branch", "--quiet", "-D", name)


async def remove_linked_worktree(repository: Repository, folder: Path) -> bool:
    """Remove the folder in which format 1 ran a plan. One with uncommitted files stays, and lets go of its branch."""
    await repository.git.attempt("worktree", "remove", str(folder))
    if not folder.exists():
        await repository.git.attempt("worktree", "prune")
        return True
    await Git(folder).output("update-ref", "--no-deref", "HEAD", "HEAD")
    return False
