"""A session's checkouts: which one the agent works in now, and their making, reuse and release."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Collection, Iterator
from pathlib import Path

from ctor_desktop.checkout.inventory import Inventory
from ctor_desktop.checkout.mirror import NoRoom
from ctor_desktop.checkout.own import OwnCheckout
from ctor_desktop.checkout.private_copy import PrivateCopy, Selection
from ctor_desktop.checkout.recorder import Recorder
from ctor_desktop.checkout.refreshing import refresh
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.snapshots import Snapshots
from ctor_desktop.checkout.timeline import CopyTimeline, FolderTimeline, Timeline
from ctor_desktop.git.command import GitError, is_repository
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.run import Run
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.settings import PlanSettings
from ctor_desktop.system.paths import checkouts_folder
from ctor_desktop.system.processes import in_thread


class CheckoutGone(GitError):
    def __init__(self, slot: str) -> None:
        super().__init__(
            tr("The run's checkout in {folder} has been deleted or damaged.", folder=checkouts_folder() / slot)
        )


class Checkouts:
    """Makes, keeps and releases the checkouts of one session's runs."""

    def __init__(
        self,
        session: str,
        state: SessionState,
        emit: Callable[[e.Event], None],
        sandbox: Sandbox,
        settings: Callable[[], PlanSettings],
    ) -> None:
        self.project = Path(state.project)
        self.recorder = Recorder(Snapshots(self.project), state, emit)
        self._session = session
        self._state = state
        self._emit = emit
        self._sandbox = sandbox
        self._settings = settings
        self._open: dict[str, OwnCheckout] = {}  # by slot
        self._spare: PrivateCopy | None = None  # made ahead for the next run, or used for the commits of one in place
        self._preparing: asyncio.Task[None] | None = None

    @property
    def in_use(self) -> OwnCheckout | None:
        """The checkout that the agent's calls go to now. With none, they go to the person's folder."""
        run = self._state.current_work
        return self._open.get(run.slot) if run else None

    @contextlib.asynccontextmanager
    async def writing(self, by_command: bool, edits: Collection[str] = ()) -> AsyncIterator[None]:
        """Enter this around a call that may write. In the person's folder, its work is recorded for Rewind."""
        async with contextlib.nullcontext() if self.in_use else self.recorder.writing(by_command, edits):
            yield

    def private_packages(self) -> dict[str, str]:
        """The packages that only the session's sandbox has."""
        return self._sandbox.private_packages()

    def timeline(self, run: Run, has_servers: Callable[[], bool]) -> Timeline:
        """The earlier states of the active run's files. `has_servers` says whether a background command runs."""
        if checkout := self.in_use:
            copy = checkout.copy
            return CopyTimeline(copy, lambda: PrivateCopy(copy.repository, copy.slot.twin(), self._sandbox, True))
        return FolderTimeline(run, self.recorder, self._sandbox, has_servers)

    async def can_copy(self) -> bool:
        """Whether a run that starts now would get a checkout of its own."""
        settings = self._settings()
        if not (settings.commit and settings.checkout == "copy" and (await self._sandbox.probe()).writable):
            return False
        if not await is_repository(self.project):
            return False
        repository = await Repository.of(self.project)
        holds_project = await repository.git.answer("rev-parse", "-q", "--verify", f"HEAD:{repository.prefix}")
        return bool(holds_project) and not Path.home().resolve().is_relative_to(repository.top)

    async def inventory(self, repository: Repository) -> Inventory:
        return await Inventory.of(repository, self._settings().copy_limit * 1e9)

    def prepare(self, path: Path, plan: Plan) -> None:
        """Make the copy for a plan in the background. This writes nothing in the person's repository."""

        async def prepare() -> None:
            with contextlib.suppress(GitError):  # the run will meet the same fault, and say so
                repository = await Repository.of(self.project)
                await self._update(repository, None, await repository.branch(), await repository.tip(), path, plan)

        runs = self._state.runs.get(str(path)), self._state.own_work
        if not any(run and run.slot for run in runs) and (self._preparing is None or self._preparing.done()):
            self._preparing = asyncio.create_task(prepare())

    async def fresh_copy(self, path: Path, plan: Plan) -> PrivateCopy:
        """A copy that is level with HEAD, in which to commit work that was done in the person's folder."""
        await self._wait_for_preparation()
        repository = await Repository.of(self.project)
        return await self._update(repository, None, await repository.branch(), await repository.tip(), path, plan)

    @contextlib.asynccontextmanager
    async def borrowed_copy(self, branch: str, base: str) -> AsyncIterator[PrivateCopy]:
        """A copy at a commit, in which to run the hooks of the person's own commit or push. No run shares it."""
        repository = await Repository.of(self.project)
        inventory, sandboxed = await self.inventory(repository), (await self._sandbox.probe()).writable
        with _explaining_copy_errors():
            copy = PrivateCopy(repository, self._free_slot(repository), self._sandbox, sandboxed)
        try:
            await _fill(copy, inventory, branch, base, [])
            yield copy
        finally:
            await copy.end_commands()
            copy.slot.let_go()

    async def open(self, run: Run, plan: Plan | None, inventory: Inventory | None = None) -> OwnCheckout:
        """The run's checkout, which is made if it has none. Raises `CheckoutGone` if the one that it had is."""
        if checkout := await self.reopen(run):
            return checkout
        await self._wait_for_preparation()
        repository = await Repository.of(self.project)
        saved_on = await repository.tip(f"{run.saved}^") if run.saved else ""
        base = saved_on or await repository.tip(run.branch) or await repository.tip()
        copy = await self._update(repository, inventory, run.branch, base, Path(run.path), plan)
        checkout = OwnCheckout(copy, self.recorder)
        await checkout.pin(run.saved if saved_on else base)
        if saved_on:
            await copy.set_files(await repository.tree_of(run.saved), base)
        copy.slot.state.owner = self._session
        copy.slot.save()
        self._open[copy.slot.name], self._spare = checkout, None
        self._emit(e.CheckoutOpened(copy.slot.name))
        copy.slot.let_go()
        return self._attuned(checkout, run)

    async def reopen(self, run: Run) -> OwnCheckout | None:
        """The checkout that the run has, if it has one. Raises `CheckoutGone`."""
        if not run.slot:
            return None
        slot = Slot.find(run.slot)
        if not (slot and slot.tree.is_dir() and slot.git.is_dir() and (slot.indexes / "base").exists()):
            self._open.pop(run.slot, None)
            raise CheckoutGone(run.slot)
        if run.slot not in self._open:
            copy = await self._copy_in(slot, await Repository.of(self.project), Path(run.path))
            if not copy.at_real_path:
                problem = (await self._sandbox.probe()).problem
                raise GitError(tr("The run's checkout needs the sandbox. {problem}", problem=problem))
            slot.state.top = str(copy.repository.top)  # the project may have moved
            self._open.setdefault(run.slot, OwnCheckout(copy, self.recorder))  # another caller may have been quicker
        return self._attuned(self._open[run.slot], run)

    async def save(self, run: Run) -> str:
        """Keep the run's unfinished work in the person's repository, and return that commit."""
        with contextlib.suppress(CheckoutGone):
            if checkout := await self.reopen(run):
                event = e.WorkSaved(await checkout.save(run.saved))
                if run is (self._state.own_work or self._state.run):
                    self._emit(event)
                return event.commit
        return run.saved

    async def mark(self) -> None:
        """Record the files as they are, so that a rewind to the message that follows finds them so."""
        with contextlib.suppress(GitError):  # no message is held up by this
            await self.recorder.close_span()
            run, checkout = self._state.current_work, self.in_use
            if run and not (checkout and checkout.copy.lock.locked()):
                await self.save(run)

    async def release(self, slot_name: str) -> None:
        """Let the project's next run reuse a slot. Call this once the journal says that the run has given it up."""
        if checkout := self._open.pop(slot_name, None):
            await in_thread(checkout.copy.slot.twin().remove)
            await checkout.release()
        elif slot_name and (slot := Slot.find(slot_name)):
            await in_thread(slot.remove)

    async def close(self) -> None:
        if self._preparing:
            self._preparing.cancel()
            await asyncio.wait([self._preparing])
        for checkout in self._open.values():
            await checkout.copy.end_commands()
        if self._spare:
            self._spare.slot.let_go()

    def _attuned(self, checkout: OwnCheckout, run: Run) -> OwnCheckout:
        worktree = self._state.worktree
        checkout.copy.slot.state.branch = run.branch
        checkout.copy.selection = self._selector(checkout.repository, Path(run.path))
        checkout.aside = bool(worktree and run.branch == f"refs/heads/{worktree.branch}")
        return checkout

    async def _wait_for_preparation(self) -> None:
        if self._preparing:
            await asyncio.wait([self._preparing])

    async def _update(
        self, repository: Repository, inventory: Inventory | None, branch: str, base: str, path: Path, plan: Plan | None
    ) -> PrivateCopy:
        inventory = inventory or await self.inventory(repository)
        documents = inventory.documents(
            repository.name_of(path), lambda name: bool(plan and plan.mentions(repository.to_project(name)))
        )
        if self._spare is None:
            with _explaining_copy_errors():
                self._spare = await self._copy_in(self._free_slot(repository), repository, path)
        copy = self._spare
        copy.repository, copy.selection = repository, self._selector(repository, path)
        try:
            await _fill(copy, inventory, branch, base, documents)
        finally:
            if not copy.slot.folder.exists():
                self._spare = None
        return copy

    def _free_slot(self, repository: Repository) -> Slot:
        return Slot.take(repository.top, self._session, [run.slot for run in self._state.runs.values()])

    async def _copy_in(self, slot: Slot, repository: Repository, plan: Path) -> PrivateCopy:
        copy = PrivateCopy(repository, slot, self._sandbox, (await self._sandbox.probe()).writable)
        copy.selection = self._selector(repository, plan)
        return copy

    def _selector(self, repository: Repository, plan: Path) -> Callable[[], Selection]:
        def selection() -> Selection:
            name, run = repository.name_of(plan), self._state.runs.get(str(plan))
            if run is None or run.finished:
                return Selection(name)
            edited = {path for path in map(repository.from_project, run.edited) if not path.startswith("../")}
            return Selection(name, set(map(repository.from_project, run.made_by_checks)), edited)

        return selection


async def _fill(copy: PrivateCopy, inventory: Inventory, branch: str, base: str, documents: list[str]) -> None:
    """Bring a copy up to date. If the disk refuses, it is removed: half a copy may be what has filled the disk."""
    with _explaining_copy_errors():
        try:
            await refresh(copy, inventory, branch, base, documents)
        except (NoRoom, OSError):
            await in_thread(copy.slot.remove)
            raise


@contextlib.contextmanager
def _explaining_copy_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = f"{error.filename or checkouts_folder()}: {error.strerror}"
        raise GitError(tr("The project cannot be copied. {reason}.", reason=reason)) from None
