"""A private copy's own git folder. Commands can write it, so the app never trusts what it finds there."""

import contextlib
import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from ctor_desktop.checkout.caches import IGNORE_PATTERNS, is_cache
from ctor_desktop.checkout.mirror import Mirror, folder_for, make_folders, put_file
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.checkout.versions import file_status, read_version
from ctor_desktop.git.command import LINK, literal_pattern
from ctor_desktop.git.repository import OPERATIONS, Repository
from ctor_desktop.system.files import draft_for
from ctor_desktop.system.folders import entries, is_folder, remove

_NOT_COPIED = {"objects", "lfs", "worktrees", "ctor-landing", "sequencer", "rr-cache", "gc.pid", *OPERATIONS}
_SETTINGS = ("config", "config.worktree", "commondir", "hooks", "info")  # all through which git runs programs
_HEAD = re.compile(rb"(ref: refs/\S+|[0-9a-f]{40}|[0-9a-f]{64})\s*")
_WORKTREE = re.compile(rb'^\s*worktree = "?(.+?)"?$', re.MULTILINE)
_OVERRIDES = b"""
[core]
\tbare = false
\tfsmonitor = false
\tsplitIndex = false
\tignoreStat = false
[commit]
\tgpgSign = false
[tag]
\tgpgSign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
"""


class GitFolder:
    """The git folder of one copy. It borrows the person's objects, so it is small however long their history is."""

    def __init__(self, repository: Repository, slot: Slot, seen_at: Path) -> None:
        """`seen_at` is where commands see the copy's files."""
        self._repository = repository
        self._slot = slot
        self._seen_at = seen_at

    def create(self) -> None:
        """Copy the person's branches and settings, and those of their submodules."""
        left_out = {prefix + name for prefix in self._sources() for name in _NOT_COPIED}
        left_out |= {"modules", "index", "refs/stash", "logs/refs/stash"}
        slot = self._slot

        def leaves_out(path: str) -> bool:
            return path in left_out or path.endswith(".lock")

        Mirror(self._repository.common, slot.git, leaves_out, slot.state.source_read, slot.state.target_written).run()
        Mirror(self._repository.folder, slot.git, leaves_out).run("modules")  # a linked worktree has its own
        for path, pointer in self.submodule_pointers().items():
            if file_status(slot.tree, path):
                put_file(slot.tree, path, pointer)
        self._link_large_files()
        self.restore_settings()

    def restore_settings(self) -> None:
        """Put the person's settings and hooks back, whatever commands have done to them."""
        target, common = self._slot.git, self._repository.common
        for prefix, source in self._sources().items():
            make_folders(target, f"{prefix}refs/heads/")
            for name in _SETTINGS:
                Mirror(self._repository.folder if prefix else common, target, lambda _: False).run(prefix + name)
            borrowed = self._slot.borrowed / source.relative_to(common) / "objects"
            put_file(target, f"{prefix}objects/info/alternates", bytes(borrowed) + b"\n")
            settings, worktree = _read(source / "config"), self._worktree_setting(prefix)
            if worktree:  # `git submodule update` cannot set it where there are two
                settings = _WORKTREE.sub(b"", settings)
            put_file(target, f"{prefix}config", settings + _OVERRIDES + worktree)
        Mirror(self._repository.folder, target, lambda _: False).run("config.worktree")
        self._repoint_linked_hooks()
        anchored = (f"/{literal_pattern(path)}" for path in self._slot.state.ignored if not is_cache(f"{path}/"))
        patterns = os.fsencode("\n".join(["", *IGNORE_PATTERNS, *anchored, ""]))
        put_file(target, "info/exclude", _read(common / "info/exclude") + patterns)
        head = read_version(target, "HEAD")
        if not (head and head.mode != LINK and _HEAD.fullmatch(head.data)):  # git would see no repository here
            put_file(target, "HEAD", b"ref: refs/heads/main\n")

    def submodule_pointers(self) -> dict[str, bytes]:
        """By its path in the copy, each submodule's `.git` file, which must not lead to the person's git folder."""
        git = self._slot.git if self._seen_at == self._slot.tree else self._seen_at / ".git"
        return {
            f"{path}/.git": b"gitdir: %s\n" % os.fsencode(os.path.relpath(git / prefix, self._seen_at / path))
            for prefix in self._sources()
            if (path := self._submodule_path(prefix))
        }

    def remove_locks(self) -> None:
        """Remove the lock files that a killed git left. No command may be running."""
        for folder in (self._slot.git, self._slot.indexes):
            for entry in entries(folder):
                if entry.name.endswith(".lock"):
                    remove(Path(entry.path))
        if is_folder(self._slot.git / "refs"):
            for path in _files_in(self._slot.git / "refs"):
                if path.suffix == ".lock":
                    path.unlink()

    def foreign_modules(self) -> list[Path]:
        """The git folders of submodules that commands have added."""
        theirs = self._sources()
        return [self._slot.git / name for name in _repositories_in(self._slot.git) if name not in theirs]

    def export_large_files(self) -> None:
        """Copy what Git LFS stored here to the person's store, since no pack carries it."""
        store = self._slot.git / "lfs/objects"
        for path in _files_in(store) if is_folder(store.parent) and is_folder(store) else ():
            target = self._repository.common / "lfs/objects" / path.name[:2] / path.name[2:4] / path.name
            if not target.exists() and _sha256(path) == path.name:
                target.parent.mkdir(parents=True, exist_ok=True)
                with draft_for(target) as draft:
                    shutil.copyfile(path, draft)

    def _link_large_files(self) -> None:
        """Link to each file in the person's Git LFS store, since not all of its commands follow git's alternates."""
        for path in _files_in(self._repository.common / "lfs/objects"):
            name = path.relative_to(self._repository.common).as_posix()
            if not os.path.lexists(self._slot.git / name):
                make_folders(self._slot.git, name)
                with contextlib.suppress(OSError):  # Windows may refuse links, and the alternates then have to do
                    (self._slot.git / name).symlink_to(self._slot.borrowed / name)

    def _sources(self) -> dict[str, Path]:
        """The person's git folder and those of their submodules, each by its prefix in this one."""
        own = self._repository.folder
        return {"": self._repository.common} | {prefix: own / prefix for prefix in _repositories_in(own)}

    def _submodule_path(self, prefix: str) -> str:
        """Where the files of the submodule with this git folder are. It is empty if they are not checked out."""
        source = self._repository.folder / prefix
        setting = _WORKTREE.search(_read(source / "config")) if prefix else None
        return self._repository.name_of((source / os.fsdecode(setting[1])).resolve()) if setting else ""

    def _worktree_setting(self, prefix: str) -> bytes:
        """A setting that names the copy's working tree where the person's settings name theirs, as in a submodule."""
        path = self._submodule_path(prefix)
        if not (path if prefix else "core.worktree" in self._repository.config):
            return b""
        return b'[core]\n\tworktree = "%s"\n' % re.sub(rb'[\\"]', rb"\\\g<0>", bytes(self._seen_at / path))

    def _repoint_linked_hooks(self) -> None:
        """Make each hook that is a link to a file of the project lead to the copy's file."""
        common = self._repository.common
        names = [f"hooks/{entry.name}" for entry in entries(common / "hooks")]
        for name in ["hooks"] if (common / "hooks").is_symlink() else names:
            if (common / name).is_symlink():
                real = Path(os.path.realpath(common / name))
                inside = self._repository.name_of(real) if common not in real.parents else ""
                with folder_for(self._slot.git, name) as folder:
                    remove(hook := folder / Path(name).name)
                    hook.symlink_to(self._seen_at / inside if inside else real)


def _repositories_in(git: Path, prefix: str = "modules/") -> Iterator[str]:
    for entry in entries(git / prefix) if is_folder(git / prefix) else ():
        if entry.is_dir(follow_symlinks=False):
            inner = f"{prefix}{entry.name}/"
            if os.path.lexists(git / inner / "HEAD"):
                yield inner
                inner += "modules/"
            yield from _repositories_in(git, inner)


def _files_in(folder: Path) -> Iterable[Path]:
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return [path for path in paths if path.is_file() and not path.is_symlink()]


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
