"""A copy of the repository that a run has to itself, and that commands see at the project's real path."""

import asyncio
import contextlib
import os
import shutil
import stat
from collections.abc import AsyncIterator, Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.checkout.caches import is_cache, without_caches
from ctor_desktop.checkout.git_folder import GitFolder
from ctor_desktop.checkout.ignored_work import ignored_work
from ctor_desktop.checkout.mirror import put_file
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.transaction import change_files, explaining_disk_errors
from ctor_desktop.checkout.versions import Version, file_status, read_version
from ctor_desktop.git.command import FILE, LINK, Git, GitError, folders_of, is_under, joined, name_files
from ctor_desktop.git.repository import DETACHED, STATUS, Repository, WorkingTreeStatus
from ctor_desktop.git.trees import Conflict, merge_trees
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.folders import is_folder, remove, status_of
from ctor_desktop.system.processes import Finished, Process, in_thread
from ctor_desktop.system.view import View


@dataclass(frozen=True)
class Selection:
    """What a run knows about which files are its work. Paths start at the top of the working tree."""

    plan: str = ""  # empty if it lies elsewhere
    left_out: Collection[str] = ()  # new files that only a check made
    edited: Collection[str] = ()  # files that an edit tool wrote


class PrivateCopy:
    """The files and the git folder of one copy.

    Every git command on it runs in the sandbox, on an index of the app's own that always holds the base commit.
    """

    def __init__(self, repository: Repository, slot: Slot, sandbox: Sandbox, sandboxed: bool) -> None:
        self.repository = repository
        self.slot = slot
        self.selection: Callable[[], Selection] = Selection
        self.added: Collection[str] = ()  # files that go into a snapshot even if it would leave them out
        self.unused = False  # nothing has run here since it was brought up to date
        self.lock = asyncio.Lock()
        self.at_real_path = sandboxed and not Path.home().resolve().is_relative_to(repository.top)
        self.top = repository.top if self.at_real_path else slot.tree  # as commands see it
        self._sandbox = sandbox
        self._sandboxed = sandboxed
        self._commands: set[asyncio.Task[Finished]] = set()

    @property
    def git(self) -> Git:
        """Git in the copy. With no sandbox, it runs no filter that the agent may have changed."""
        git = Git(self.top, runner=self._run_plumbing).without_hooks_of(self.repository.config)
        return git if self._sandboxed else self.repository.programs.disarm(git)

    @property
    def git_folder(self) -> GitFolder:
        return GitFolder(self.repository, self.slot, self.top)

    @property
    def _base_index(self) -> Git:
        return self.git.with_index(self.slot.indexes / "base", GIT_OPTIONAL_LOCKS="1")

    @property
    def _work_index(self) -> Git:
        return self.git.with_index(self.slot.indexes / "work")

    @property
    def view(self) -> View:
        """The copy as the file tools see it. The plan in the person's folder stays the truth."""
        top, state, plan = self.repository.top, self.slot.state, self.selection().plan
        lent = frozenset(top / path for path in state.lent)
        stand_ins = {top: self.slot.tree, top / ".git": self.slot.git}
        stand_ins |= {top / path: self.slot.secrets / path for path in state.secrets}
        return View(stand_ins | {path: path for path in (*lent, *([top / plan] if plan else ()))}, lent)

    @contextlib.asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """Have the files to oneself, to take a snapshot or to change them. A full disk raises `GitError`."""
        async with self.lock:
            with explaining_disk_errors():
                yield

    async def reset_submodules(self) -> None:
        """Put each submodule back at the commit that the base names."""
        if file_status(self.slot.tree, ".gitmodules"):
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
        self.unused = False
        self.git_folder.restore_settings()
        selection, state = self.selection(), self.slot.state
        status = await self.status()
        carried = {selection.plan, *state.documents}
        left_out = {*carried, *selection.left_out, *state.ignored}
        new = {*without_caches(status.untracked), *await self._edited_among_caches(status)}
        paths = [path for path in status.changed if path not in carried]
        # A granted socket in the project leaves an empty file in the copy, where it was mounted.
        paths += [path for path in new if not (is_under(path, left_out) or _is_socket(self.repository.top, path))]
        paths += [path for path in set(self.added).difference(paths) if file_status(self.slot.tree, path)]
        nested = [path for path in paths if _is_repository(self.slot.tree, path)]
        if nested and refuse_submodules:
            raise NestedRepository(nested)
        paths = [path for path in paths if path not in nested]
        shutil.copy2(self.slot.indexes / "base", self.slot.indexes / "work")
        add = ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"]
        return (await self._work_index.script(add, ["write-tree"], stdin=joined(paths))).decode().strip()

    async def _edited_among_caches(self, status: WorkingTreeStatus) -> set[str]:
        """The files that an edit tool wrote in a cache's folder. They are work, unless the project ignores them."""
        edited = set(self.selection().edited)
        doubtful = {path for path in edited if is_cache(path) and file_status(self.slot.tree, path)}
        ignored = await self.repository.git.ignored(doubtful)
        return edited.intersection(status.untracked) | (doubtful - ignored)

    async def ignored_work(self, edited: Collection[str]) -> list[str]:
        """The agent's files that no snapshot holds because git ignores them."""
        return await ignored_work(self._base_index, self.slot.tree, edited, self.slot.state.target_written)

    async def stage(self, path: str, data: bytes) -> str:
        """Add one more file to the last snapshot. Returns the tree."""
        put_file(self.slot.tree, path, data)
        add = ["update-index", "--add", "--replace", "--", path]
        return (await self._work_index.script(add, ["write-tree"])).decode().strip()

    async def set_files(self, tree: str, base: str) -> None:
        """Make the files those of a tree, as work in hand on top of `base`. Files that are left out stay."""
        state = self.slot.state
        state.target, state.base = tree, base
        self.slot.save()
        await self.snapshot()
        edited = set(state.documents).intersection(self.selection().edited)  # which no tree holds
        documents = {path: read_version(self.slot.tree, path) for path in edited}
        await self._work_index.output("read-tree", "--reset", "-u", tree)
        await change_files(
            self.slot.tree, {p: (read_version(self.slot.tree, p), kept) for p, kept in documents.items()}
        )
        (self.slot.indexes / "work").replace(self.slot.indexes / "base")
        await self._base_index.output("read-tree", "--reset", "-i", await self.repository.tree_of(base))
        await self._record_base(base)
        await self.reset_submodules()
        self.carry_documents()

    async def adopt_base(self, base: str) -> None:
        """Build on the commit that the work in hand has become, leaving the files as they are."""
        changed = await self.repository.git.differences(self.slot.state.base, base)
        await self._base_index.set_entries({path: entry for path, (_, entry) in changed.items()})
        await self._record_base(base)

    async def _record_base(self, base: str) -> None:
        self.slot.state.base, self.slot.state.target = base, ""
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

    async def status(self, *first: list[str], ignored: bool = False) -> WorkingTreeStatus:
        """How the files differ from the base commit, after any git commands that are to run `first`."""
        status = [*STATUS, "--ignore-submodules=untracked", f"--ignored={'matching' if ignored else 'no'}"]
        return WorkingTreeStatus.read(await self._base_index.script(*first, status), staged=False)

    # Commands

    async def run(self, process: Process, profile: SandboxProfile, readable: tuple[Path, ...] = ()) -> Finished:
        """Run a command of the agent's, a check or a hook."""
        self.unused = False
        if profile is SandboxProfile.NONE and process.starts_programs and self.slot.state.untrusted:
            await self.disarm()
        elif profile is SandboxProfile.PROJECT and not self.slot.state.untrusted:
            self.slot.state.untrusted = True
            self.slot.save()
        task = asyncio.create_task(self._run(process, profile, (), readable))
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
        profile = SandboxProfile.PROJECT if self._sandboxed else SandboxProfile.NONE
        return await self._run(process, profile, (self.slot.indexes,), (), guarded=False)

    async def _run(
        self,
        process: Process,
        profile: SandboxProfile,
        writable: tuple[Path, ...],
        readable: tuple[Path, ...],
        guarded: bool = True,
    ) -> Finished:
        if self.at_real_path:
            return await self._sandbox.run(
                process, profile, writable, (), readable, substitute=self._substitute(), guarded=guarded
            )
        own = (self.slot.folder,) if profile is SandboxProfile.PROJECT else ()
        return await self._sandbox.run(process, profile, own, (), readable, guarded=guarded)

    def _substitute(self) -> Substitute:
        top, slot = self.repository.top, self.slot
        return Substitute(
            top,
            slot.tree,
            slot.git,
            lent={slot.borrowed: self.repository.common} | {top / path: top / path for path in slot.state.lent},
            lent_secrets=tuple(top / path for path in slot.state.lent_secrets),
            secrets={top / path: slot.secrets / path for path in slot.state.secrets},
            submodules={top / path: pointer for path, pointer in self.git_folder.submodule_pointers().items()},
        )


def _is_socket(root: Path, path: str) -> bool:
    status = status_of(root / path)
    return status is not None and stat.S_ISSOCK(status.st_mode)


def _is_repository(root: Path, path: str) -> bool:
    """Whether a folder has a `.git` of its own. A link to such a folder does not count."""
    return all(is_folder(root / name) for name in (*folders_of(path), path)) and os.path.lexists(root / path / ".git")


class NestedRepository(GitError):
    def __init__(self, paths: list[str]) -> None:
        super().__init__(
            tr(
                "{files} is a repository of its own, so a commit cannot hold the changes in it. "
                "Undo those changes, or remove its .git if its files belong to this project.",
                files=name_files(paths),
            )
        )
