"""A copy of the repository that a run has to itself, and that commands see at the project's real path."""

import asyncio
import contextlib
import os
import shutil
import threading
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.caches import is_cache, without_caches
from ctor_desktop.checkout.git_folder import GitFolder
from ctor_desktop.checkout.inventory import Inventory
from ctor_desktop.checkout.mirror import Mirror, make_folders, put_file
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.versions import Version, file_status, read_version
from ctor_desktop.language import tr
from ctor_desktop.modes import Confinement
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.sandbox.secrets import HIDDEN_NOTICE
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.workspace.folders import remove
from ctor_desktop.workspace.git import FILE, LINK, Git, GitError, is_under, joined, named
from ctor_desktop.workspace.processes import Finished, Process, in_thread
from ctor_desktop.workspace.repository import DETACHED, STATUS, Repository, Status
from ctor_desktop.workspace.trees import Conflict, merge_trees
from ctor_desktop.workspace.view import View


@dataclass(frozen=True)
class Selection:
    """What a run knows about which files are its work. Paths start at the top of the working tree."""

    plan: str = ""  # empty if it lies elsewhere
    left_out: Collection[str] = ()  # new files that only a check made
    edited: Collection[str] = ()  # files that an edit tool wrote


class PrivateCopy:
    """Every git command on it runs in the sandbox, on an index of the app's own that always holds the base commit.

    So no flag or setting that a command leaves in its git folder can hide a change from a snapshot.
    """

    def __init__(self, repository: Repository, slot: Slot, sandbox: Sandbox, sandboxed: bool) -> None:
        self.repository = repository
        self.slot = slot
        self.selection: Callable[[], Selection] = Selection
        self.lock = asyncio.Lock()  # held by whoever takes a snapshot or changes the files
        self.at_real_path = sandboxed and not Path.home().resolve().is_relative_to(repository.top)
        self.top = repository.top if self.at_real_path else slot.tree  # as commands see it
        self.plumbing = Confinement.PROJECT if sandboxed else Confinement.NONE
        self.git_folder = GitFolder(repository, slot, self.top)
        self.git = Git(self.top, runner=self._run_plumbing)
        self._sandbox = sandbox
        self._base_index = self.git.with_index(slot.indexes / "base", GIT_OPTIONAL_LOCKS="1")
        self._work_index = self.git.with_index(slot.indexes / "work")
        self._commands: set[asyncio.Task[Finished]] = set()
        self._unused = False  # nothing has run here since it was brought up to date

    @property
    def view(self) -> View:
        """The copy as the file tools see it. The plan in the person's folder stays the truth."""
        top, state, plan = self.repository.top, self.slot.state, self.selection().plan
        lent = frozenset(top / path for path in state.lent)
        stand_ins = {top: self.slot.tree, top / ".git": self.slot.git}
        stand_ins |= {top / path: self.slot.secrets / path for path in state.secrets}
        return View(stand_ins | {path: path for path in (*lent, *([top / plan] if plan else ()))}, lent)

    # Bringing it up to date

    async def update(self, inventory: Inventory, branch: str, base: str, documents: list[str]) -> None:
        """Make it a clean copy of a commit, with the person's ignored files. Any work in it is dropped."""
        state = self.slot.state
        same_files = (sorted(inventory.ignored), inventory.lent) == (state.ignored, tuple(state.lent))
        if self._unused and same_files and (base, documents) == (state.base, state.documents):
            stale = [path for path, each in inventory.ignored.items() if each.changed >= state.source_read]
        else:
            stale = [""]
        self._unused = False
        state.top, state.branch, state.base, state.target = str(self.repository.top), branch, base, ""
        state.ignored, state.documents, state.secrets = sorted(inventory.ignored), documents, inventory.secrets
        state.lent = list(inventory.lent)
        state.lent_secrets = [path for name in inventory.lent for path in inventory.ignored[name].env_files]
        abandoned = threading.Event()
        copying = asyncio.ensure_future(in_thread(partial(self._copy_files, inventory, stale, abandoned)))
        try:
            await asyncio.shield(copying)
        finally:
            abandoned.set()
            await asyncio.gather(copying, return_exceptions=True)
        if stale == [""]:
            await self._reset_to_base()
        await self.point_head_at_base()
        self.carry_documents()
        self.slot.save()
        self._unused = True

    def _copy_files(self, inventory: Inventory, paths: list[str], abandoned: threading.Event) -> None:
        slot, state, top = self.slot, self.slot.state, self.repository.top
        leaves_out = inventory.left_behind.__contains__
        mirror = Mirror(top, slot.tree, leaves_out, state.source_read, state.target_written, abandoned)
        for path in paths:
            if not leaves_out(path):
                mirror.run(path)
        for path in inventory.emptied:
            make_folders(slot.tree, f"{path}/")
        remove(slot.secrets)
        for path in state.secrets:
            (slot.secrets / path).parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileNotFoundError, PermissionError):
                shutil.copy2(top / path, slot.secrets / path)
            put_file(slot.tree, path, HIDDEN_NOTICE.encode())
        self.git_folder.create()
        self.git_folder.remove_locks()
        self.link()
        state.source_read, state.target_written = inventory.taken, time.time_ns()

    def link(self) -> None:
        """Away from the real path, links do what the sandbox's mounts do there."""
        slot = self.slot
        slot.indexes.mkdir(exist_ok=True)
        remove(slot.borrowed)
        if self.at_real_path:
            slot.borrowed.mkdir()
            make_folders(slot.tree, ".git/")
            return
        slot.borrowed.symlink_to(self.repository.common)
        put_file(slot.tree, ".git", b"gitdir: %s\n" % bytes(slot.git))
        for path in slot.state.lent:
            make_folders(slot.tree, path)
            remove(slot.tree / path)
            (slot.tree / path).symlink_to(self.repository.top / path)

    async def _reset_to_base(self) -> None:
        """Undo the person's uncommitted changes. Files that have none keep their dates."""
        tree = await self.repository.tree_of(self.slot.state.base)
        read_base = ["read-tree", "--reset", "-i", tree]
        try:
            status = await self._status(read_base, ["--ignored=matching"])
        except GitError:  # the last run's index may name objects that are gone
            (self.slot.indexes / "base").unlink(missing_ok=True)
            status = await self._status(read_base, ["--ignored=matching"])
        if status.changed:
            status = await self._status(["read-tree", "--reset", "-u", tree], ["--ignored=matching"])
        await self._reset_submodules()
        state = self.slot.state
        known = set(state.ignored)
        for path in status.untracked:  # saved while the copy was being made
            if not is_under(path, known):
                remove(self.slot.tree / path)
        state.ignored = sorted(known.union(path for path in status.ignored if not is_under(path, known)))
        self.git_folder.restore_settings()

    async def _reset_submodules(self) -> None:
        if (self.slot.tree / ".gitmodules").is_file():
            line = "git checkout -q -f --detach $sha1 && git clean -ffdq"
            await self._base_index.attempt("submodule", "foreach", "--quiet", "--recursive", f"{line} || true")

    async def point_head_at_base(self, index: str = "base") -> None:
        """Make the copy's HEAD the base commit, which folds away any commit that the agent made."""
        state = self.slot.state
        put_file(self.slot.git, "index", (self.slot.indexes / index).read_bytes())
        shutil.copystat(self.slot.indexes / index, self.slot.git / "index")  # git judges racy entries by its date
        for name in ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply", "sequencer"):
            remove(self.slot.git / name)
        if state.branch == DETACHED:
            await self.git.script(["update-ref", "--no-deref", "HEAD", state.base])
        else:
            move = ["update-ref", state.branch, state.base] if state.base else ["update-ref", "-d", state.branch]
            await self.git.script(["symbolic-ref", "HEAD", state.branch], move)

    def carry_documents(self) -> None:
        """Copy the plan and the documents beside it, as they are in the person's folder now."""
        selection = self.selection()
        for path in [*set(self.slot.state.documents).difference(selection.edited), *filter(None, [selection.plan])]:
            self.carry(path)

    def carry(self, path: str) -> bytes | None:
        """Copy one of the person's files. Returns its content, if it is an ordinary file."""
        version = read_version(self.repository.top, path)
        if version is None or version.mode == LINK:
            return None
        if read_version(self.slot.tree, path) != Version(FILE, version.data):
            put_file(self.slot.tree, path, version.data)
        return version.data

    async def recover(self) -> None:
        """Mend what a crash or Stop left half done, such as a hook that had put the work aside."""
        if not self._commands:
            self.git_folder.remove_locks()
        if self.slot.state.target:
            await self.set_files(self.slot.state.target, self.slot.state.base)

    # Its files, as git trees

    async def snapshot(self, refuse_submodules: bool = False) -> str:
        """The tree that a commit would have now, with the plan as the base commit has it."""
        self._unused = False
        self.git_folder.restore_settings()
        selection, state = self.selection(), self.slot.state
        status = await self._status(None, [])
        carried = {selection.plan, *state.documents}
        left_out = {*carried, *selection.left_out, *state.ignored}
        new = {*without_caches(status.untracked), *await self._edited_among_caches(status)}
        paths = [path for path in status.changed if path not in carried]
        paths += [path for path in new if not is_under(path, left_out)]
        nested = [path for path in paths if os.path.lexists(self.slot.tree / path / ".git")]
        if nested and refuse_submodules:
            raise NestedRepository(nested)
        paths = [path for path in paths if path not in nested]
        shutil.copy2(self.slot.indexes / "base", self.slot.indexes / "work")
        add = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]
        return (await self._work_index.script(add, ["write-tree"], stdin=joined(paths))).decode().strip()

    async def _edited_among_caches(self, status: Status) -> set[str]:
        """What an edit tool wrote is work whatever its folder is called, unless the project itself ignores it."""
        edited = set(self.selection().edited)
        doubtful = {path for path in edited if is_cache(path) and file_status(self.slot.tree, path)}
        ignored = await self.repository.git.ignored(doubtful) if doubtful else set()
        return edited.intersection(status.untracked) | (doubtful - ignored)

    async def stage(self, path: str, data: bytes) -> str:
        """Add one more file to the last snapshot. Returns the tree."""
        put_file(self.slot.tree, path, data)
        return (await self._work_index.script(["update-index", "--add", "--", path], ["write-tree"])).decode().strip()

    async def set_files(self, tree: str, base: str) -> None:
        """Make the files those of a tree, as work in hand on top of `base`. Files that are left out stay."""
        state = self.slot.state
        state.target, state.base = tree, base
        self.slot.save()
        await self.snapshot()
        await self._work_index.output("read-tree", "--reset", "-u", tree)
        shutil.copy2(self.slot.indexes / "work", self.slot.indexes / "base")
        await self.adopt_base(base)
        await self._reset_submodules()
        self.carry_documents()

    async def adopt_base(self, base: str) -> None:
        """Build on another commit from now on, leaving the files as they are."""
        state = self.slot.state
        await self._base_index.output("read-tree", "--reset", "-i", await self.repository.tree_of(base))
        state.base, state.target = base, ""
        await self.point_head_at_base()
        self.slot.save()

    async def rebase(self, tip: str, with_markers: bool = False) -> tuple[str, ...]:
        """Move the work in hand on top of another commit. Returns the files that now hold conflict markers.

        Without `with_markers`, an overlap raises `Conflict` and changes nothing.
        """
        base = self.slot.state.base
        if tip == base:
            return ()
        old, new = await self.repository.tree_of(base), await self.repository.tree_of(tip)
        merge = await merge_trees(self.git, old, new, await self.snapshot())
        if merge.conflicts and not with_markers:
            raise Conflict(merge.conflicts)
        await self.set_files(merge.tree, tip)
        return merge.conflicts

    async def export(self, tree: str) -> None:
        """Give the person's repository the objects of a tree. They pass as a pack, which git checks on its way in."""
        base = await self.repository.tree_of(self.slot.state.base)
        if tree == base:
            return
        pack = await self.git.output(
            "pack-objects", "--revs", "--local", "--stdout", "-q", stdin=f"{tree}\n^{base}\n".encode()
        )
        await self.repository.git.output("unpack-objects", "--strict", "-q", stdin=pack)
        await in_thread(self.git_folder.export_large_files)

    async def _status(self, first: list[str] | None, options: list[str]) -> Status:
        status = [*STATUS, "--ignore-submodules=untracked", *options]
        return Status.read(await self._base_index.script(*filter(None, [first]), status), staged=False)

    # Commands

    async def run(self, process: Process, confinement: Confinement, readable: tuple[Path, ...] = ()) -> Finished:
        """Run a command of the agent's, a check or a hook."""
        self._unused = False
        if confinement is Confinement.NONE and process.starts_programs and self.slot.state.untrusted:
            await self.disarm()
        elif confinement is Confinement.PROJECT and not self.slot.state.untrusted:
            self.slot.state.untrusted = True
            self.slot.save()
        task = asyncio.create_task(self._run(process, confinement, (), readable))
        self._commands.add(task)
        task.add_done_callback(self._commands.discard)
        return await task

    async def end_commands(self) -> None:
        for task in self._commands:
            task.cancel()
        await asyncio.gather(*self._commands, return_exceptions=True)

    async def disarm(self) -> None:
        """Undo all by which a command in the sandbox could make a git outside it run a program."""
        self.git_folder.restore_settings()
        await self._sandbox.disarm(self._substitute(), self.git_folder.foreign_modules())
        self.slot.state.untrusted = bool(self._commands)

    async def _run_plumbing(self, process: Process) -> Finished:
        return await self._run(process, self.plumbing, (self.slot.indexes,), (), guarded=False)

    async def _run(
        self,
        process: Process,
        confinement: Confinement,
        writable: tuple[Path, ...],
        readable: tuple[Path, ...],
        guarded: bool = True,
    ) -> Finished:
        if self.at_real_path:
            return await self._sandbox.run(
                process, confinement, writable, (), readable, substitute=self._substitute(), guarded=guarded
            )
        own = (self.slot.folder,) if confinement is Confinement.PROJECT else ()
        return await self._sandbox.run(process, confinement, own, (), readable)

    def _substitute(self) -> Substitute:
        top, slot = self.repository.top, self.slot
        lent: Mapping[Path, Path] = {slot.borrowed: self.repository.common} | {
            top / p: top / p for p in slot.state.lent
        }
        secrets = {top / path: slot.secrets / path for path in slot.state.secrets}
        return Substitute(
            top, slot.tree, slot.git, lent, tuple(top / path for path in slot.state.lent_secrets), secrets
        )


class NestedRepository(GitError):
    def __init__(self, paths: list[str]) -> None:
        super().__init__(
            tr(
                "{files} is a repository of its own, so a commit cannot hold the changes in it. "
                "Undo those changes, or remove its .git if its files belong to this project.",
                files=named(paths),
            )
        )
