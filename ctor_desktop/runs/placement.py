"""Where a run works: agrees that with the person, opens its checkout, and tells the agent what it will find there."""

import contextlib
from functools import partial
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.caches import without_caches
from ctor_desktop.checkout.checkout import Checkout
from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.checkout.in_place import InPlace
from ctor_desktop.checkout.inventory import Inventory
from ctor_desktop.checkout.own import BranchConflict, OwnCheckout
from ctor_desktop.git.command import GitError, name_files
from ctor_desktop.git.repository import Repository, short_name
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Plan, parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs import obstacles
from ctor_desktop.runs.checks import end_check
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.moving import offer_of_the_folder

RECENT_SUBJECTS = 8


def checkout_of(context: RunContext, run: Run) -> Checkout:
    checkouts = context.checkouts
    if not run.own_checkout:
        fresh_copy = partial(checkouts.fresh_copy, Path(run.path), _plan(run))
        return InPlace(run, checkouts.recorder, fresh_copy, context.run_confined)
    if checkouts.in_use is None:
        raise CheckoutGone(run.slot)
    return checkouts.in_use


async def place_run(context: RunContext, run: Run, resuming: bool) -> Blocked | None:
    """Get the run's checkout ready for the agent's calls, or say what stands in the way.

    When `resuming`, it also takes in what was committed during the pause.
    """
    try:
        if offer := await offer_of_the_folder(context, run):
            return offer
        if not run.own_checkout:
            await _place_in_folder(context, run)
        elif checkout := await context.checkouts.reopen(run):
            if resuming:
                await _resume(context, run, checkout)
        elif blocked := await _open(context, run):
            return blocked
        if run.checking:  # Stop or a crash cut a check short
            await end_check(context, checkout_of(context, run), run.checking)
    except GitError as error:
        return obstacles.no_checkout(run, error)
    return None


async def review_remark(context: RunContext, path: Path, plan: Plan, own_checkout: bool) -> str:
    """What the person should know before they approve a plan that will be committed."""
    remarks = []
    try:
        repository = await Repository.of(context.project)
        if own_checkout:
            inventory = await context.checkouts.inventory(repository)
            remarks = _left_out_remarks(inventory, uncommitted(repository, inventory, path, plan))
        await repository.check_idle()
        await repository.identity()
    except GitError as error:
        remarks.append(tr("As things stand, finished tasks cannot be committed. {problem}", problem=error))
    return "\n".join(remarks)


def uncommitted(repository: Repository, inventory: Inventory, path: Path, plan: Plan) -> list[str]:
    """The person's changed and new files that a run of this plan leaves out, by their paths from the project."""
    own = repository.name_of(path)
    carried = {own, *inventory.documents(own, lambda name: plan.mentions(repository.to_project(name)))}
    carried.update(inventory.secrets)  # a grant gives these to the run, and they must not be offered for a commit
    return [repository.to_project(name) for name in (*inventory.changed, *inventory.untracked) if name not in carried]


async def target_branch(context: RunContext, repository: Repository) -> str:
    if worktree := context.state.worktree:
        return f"refs/heads/{worktree.branch}"
    await repository.check_idle()  # a rebase, for one, leaves no branch checked out
    return await repository.branch()


async def _place_in_folder(context: RunContext, run: Run) -> None:
    if not run.placed:
        context.emit(e.RunPlaced(False))
        await brief_in_place(context, run)


async def brief_in_place(context: RunContext, run: Run) -> None:
    if run.commits:
        repository = await Repository.of(context.project)
        status = await repository.status()
        names = map(repository.to_project, (*status.changed, *without_caches(status.untracked)))
        theirs = [name for name in names if str(context.project / name) != run.path]
        facts = await _facts(repository, await repository.branch(), theirs)
        context.emit(e.ModelNote(prompt("place-folder", facts=facts)))


async def _open(context: RunContext, run: Run) -> Blocked | None:
    repository, plan = await Repository.of(context.project), _plan(run)
    branch = run.branch if run.saved and run.branch else await target_branch(context, repository)
    inventory = await context.checkouts.inventory(repository)
    theirs = uncommitted(repository, inventory, Path(run.path), plan)
    in_plan = [path for path in theirs if plan.mentions(path)]
    if not run.placed and context.attended and not context.state.worktree:
        if in_plan:
            return obstacles.uncommitted_changes(in_plan, bool(run.exempt))
        if run.exempt and not run.keeps_checkout:
            return obstacles.exempt_checks()
    if not run.placed and not (context.attended and run.approved):  # a review in the window has said so
        context.emit(
            *map(e.UserNotice, _left_out_remarks(inventory, sorted(theirs, key=lambda path: path not in in_plan)))
        )
    context.emit(e.RunPlaced(True, branch))
    checkout = await context.checkouts.open(run, plan, inventory)
    note = prompt("place-checkout", facts=await _facts(repository, branch, theirs))
    if inventory.lent:
        note += f"\nRead-only, as they are too large to copy: {name_files(inventory.lent)}."
    context.emit(e.ModelNote(note))
    if run.saved:
        await _resume(context, run, checkout)
    return None


async def _resume(context: RunContext, run: Run, checkout: OwnCheckout) -> None:
    base = checkout.copy.slot.state.base
    if run.prepared is None:  # else its landing comes first
        with contextlib.suppress(BranchConflict):  # the landing will meet it, and ask
            await checkout.follow_branch()
    if checkout.copy.slot.state.base != base:
        context.emit(e.ModelNote(prompt("branch-moved")))
    await context.checkouts.save(run)


async def _facts(repository: Repository, branch: str, theirs: list[str]) -> str:
    hooks, subjects = await repository.hooks(), await repository.subjects(RECENT_SUBJECTS)
    lines = [f"- Branch: {short_name(branch)}", f"- The person's uncommitted files: {name_files(theirs) or 'none'}"]
    lines.append(f"- Commit hooks: {', '.join(hooks) or 'none'}")
    if subjects:
        lines += ["- Recent commit subjects:", *(f"  - {subject[:100]}" for subject in subjects)]
    return "\n".join(lines)


def _left_out_remarks(inventory: Inventory, theirs: list[str]) -> list[str]:
    remarks = []
    if theirs:
        remarks.append(tr("The run leaves out your uncommitted changes in {files}.", files=name_files(theirs)))
    if inventory.lent:
        remarks.append(tr("Too large to copy, so read-only in the run: {files}.", files=name_files(inventory.lent)))
    if inventory.emptied:
        remarks.append(
            tr("Too large to copy, so empty when the run starts: {files}.", files=name_files(inventory.emptied))
        )
    return remarks


def _plan(run: Run) -> Plan:
    return parse_plan(run.text, Path(run.path))
