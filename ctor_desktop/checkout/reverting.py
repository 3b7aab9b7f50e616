"""Makes the commits that take earlier ones back, or apply them again. History is never rewritten."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ctor_desktop.checkout.landing import Landing
from ctor_desktop.git.command import FILE
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import Conflict, entries_in, merge_trees, tree_with


@dataclass(frozen=True)
class Reversion:
    """Commits to take back, or to apply again."""

    commits: Sequence[str]  # oldest first
    backwards: bool
    message: str
    plan: str  # its path from the top, or empty
    plan_data: bytes  # with the ticks as they will be
    keep: Collection[str] = ()  # paths from the top that stay as they are


async def prepare_reversion(repository: Repository, branch: str, reversion: Reversion) -> Landing | None:
    """Make the commit on top of the branch, with no hook, as `git revert` does.

    Returns None if nothing would change.
    """
    git, tip = repository.git, await repository.tip(branch)
    start = tree = await repository.tree_of(tip)
    plan = await repository.committable(reversion.plan)
    for commit in reversed(reversion.commits) if reversion.backwards else reversion.commits:
        before, after = await repository.tree_of(await repository.tip(f"{commit}^")), await repository.tree_of(commit)
        base, wanted = (after, before) if reversion.backwards else (before, after)
        merge = await merge_trees(git, base, tree, wanted)
        if conflicts := set(merge.conflicts) - {plan, *reversion.keep}:
            raise Conflict(conflicts)
        tree = merge.tree
    entries = await entries_in(git, start, reversion.keep)
    if plan:
        entries[plan] = await repository.entry_for(plan, FILE, reversion.plan_data, store=True)
    tree = await tree_with(git, entries, tree)
    if tree == start:
        return None
    return Landing(branch, tip, await repository.commit(tree, [tip], reversion.message.encode()), plan)
