"""Keeps the half-done work of one task out of the commit of an earlier one that is undone and done again."""

from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.branches import set_aside
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.landing import set_ref
from ctor_desktop.git.command import name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import merge_trees
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run


async def hold_work(checkouts: Checkouts, run: Run, task: str) -> list[e.Event]:
    """Put the work in hand aside, under `refs/discarded/` so that it outlasts the run if that is ended."""
    if run.held:
        return []
    if not run.own_checkout:
        return [e.WorkHeld(task, "")] if run.work else []
    if not (commit := await checkouts.save(run)):
        return []
    ref = await set_aside(await Repository.of(checkouts.project), commit, Path(run.path))
    return [e.WorkHeld(task, ref), e.CheckoutClosed(run.path, "")]


async def resume_work(checkouts: Checkouts, held: e.WorkHeld) -> list[e.Event]:
    """Merge held work back into the run's checkout. The agent resolves any conflict."""
    checkout = checkouts.in_use
    if checkout is None or not (commit := await checkout.repository.tip(held.ref)):
        return [e.WorkResumed()]
    repository, copy = checkout.repository, checkout.copy
    base, work = await repository.tree_of(await repository.tip(f"{commit}^")), await repository.tree_of(commit)
    async with copy.held():
        merge = await merge_trees(copy.git, base, await copy.snapshot(), work)
        await copy.set_files(merge.tree, copy.slot.state.base)
    await set_ref(repository, held.ref, "")
    markers = f" It has conflict markers in {name_files(merge.conflicts)}." if merge.conflicts else ""
    return [e.WorkResumed(), e.ModelNote(prompt("work-resumed") + markers)]
