"""The checkout in which a session on a branch of its own works between runs."""

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.git.command import name_files
from ctor_desktop.git.repository import short_name
from ctor_desktop.language import tr
from ctor_desktop.protocol import events as e
from ctor_desktop.runs.context import RunContext


async def place_session(context: RunContext, resuming: bool) -> None:
    """Get the session's own checkout ready, if that is where it works now. Raises `GitError`.

    When `resuming`, the checkout also takes in what was committed on its branch meanwhile.
    """
    if (work := context.state.own_work) is None:
        return
    checkouts = context.checkouts
    try:
        checkout = await checkouts.reopen(work)
    except CheckoutGone as error:
        slot, checkout = work.slot, None
        notice = tr("A new one holds the work that was saved at your last message.")
        context.emit(e.CheckoutClosed(work.path), e.UserNotice(f"{error} {notice}", "warning"))
        await checkouts.release(slot)
    if checkout is None:
        checkout, resuming = await checkouts.open(work, None), True
        context.emit(e.ModelNote(prompt("place-session", branch=short_name(work.branch))))
    if resuming and (marked := await checkout.follow_branch(with_markers=True)):
        files = name_files(marked)
        notice = tr("New commits on the branch overlap uncommitted work, so {files} has conflict markers.", files=files)
        context.emit(e.UserNotice(notice, "warning"), e.ModelNote(f"[CTOR] {notice}"))
