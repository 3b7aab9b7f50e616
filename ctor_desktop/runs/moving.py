"""Offers to move a run into the person's folder when a grant leads to a program that sees only that, and moves it."""

from dataclasses import replace

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.landing import bring_changes
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.permissions.grants import grants_in_force
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs import obstacles
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.ending import offer_ignored_files
from ctor_desktop.runs.outside_servers import why_it_sees_the_folder


async def offer_of_the_folder(context: RunContext, run: Run) -> Blocked | None:
    """The question of where to work, if a grant raises it and the person has not answered it for this run."""
    if not run.own_checkout or run.keeps_checkout or run.prepared or context.state.worktree:
        return None
    if run.newly_exempt:
        return obstacles.exempt_checks()
    policy = context.policy_context
    if not (why := await why_it_sees_the_folder([*grants_in_force(policy), *context.state.allowed_for_run], policy)):
        return None
    consequence = tr("Unless the run works in your folder, a check that uses it counts as unverified.")
    title = tr("A granted server cannot see the run's work")
    return Blocked(title, f"{why} {consequence}", ("in-place", "own-checkout"))


async def move_into_folder(context: RunContext, run: Run) -> None:
    """Let a run go on in the person's folder, with its work in hand. After a `GitError` it is where it was."""
    checkouts, slot, brought = context.checkouts, run.slot, []
    if checkout := await checkouts.reopen(run):
        await offer_ignored_files(context, checkout)
    if work := await checkouts.save(run) if run.slot or run.saved else "":
        repository = await Repository.of(context.project)
        differences = await repository.git.differences(f"{work}^", work)
        files = list(map(repository.to_project, differences))
        async with checkouts.recorder.changing(files) as recording:
            await bring_changes(repository, differences)
        brought = [replace(recording.work, reversal=False)]  # it is the run's work, for the task's commit
    left: list[e.Event] = (
        [e.CheckoutClosed(run.path, ""), e.ModelNote(prompt("moved-to-folder"))] if slot or work else []
    )
    context.emit(e.RunPlaced(False), *left, *brought)
    await checkouts.release(slot)
