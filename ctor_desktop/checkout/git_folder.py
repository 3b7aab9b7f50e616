"""A private copy's own git folder. Commands can write it, so the app never trusts what it finds there."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from ctor_desktop.checkout.caches import IGNORE_PATTERNS, is_cache
from ctor_desktop.checkout.mirror import Mirror, make_folders, put_file
from ctor_desktop.checkout.slots import Slot
from ctor_desktop.workspace.files import draft_for
from ctor_desktop.workspace.folders import entries, is_folder, remove
from ctor_desktop.workspace.git import literal_pattern
from ctor_desktop.workspace.repository import OPERATIONS, Repository

_NOT_COPIED = {"objects", "lfs", "worktrees", "ctor-landing", "sequencer", "rr-cache", "gc.pid", *OPERATIONS}
_SETTINGS = ("config", "config.worktree", "commondir", "hooks", "info")  # all through which git runs programs
_OVERRIDES = """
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
    """It borrows the person's objects, so it is small however long their history is."""

    def __init__(self, repository: Repository, slot: Slot, seen_at: Path) -> None:
        """`seen_at` is where commands see the copy's files."""
        self._repository = repository
        self._slot = slot
        self._seen_at = seen_at

    def create(self) -> None:
        """Copy the person's branches and settings, and those of their submodules."""
        modules = self._modules()
        left_out = {prefix + name for prefix in modules for name in _NOT_COPIED}
        state = self._slot.state

        def leaves_out(path: str) -> bool:
            return path in left_out or path.endswith(".lock") or path in ("index", "refs/stash", "logs/refs/stash")

        Mirror(self._repository.common, self._slot.git, leaves_out, state.source_read, state.target_written).run()
        self.restore_settings()

    def restore_settings(self) -> None:
        """Put the person's settings and hooks back, whatever commands have done to them."""
        source, target = self._repository.common, self._slot.git
        for prefix in self._modules():
            for name in _SETTINGS:
                Mirror(source, target, lambda _: False).run(prefix + name)
            put_file(
                target, f"{prefix}objects/info/alternates", bytes(self._slot.borrowed / prefix / "objects") + b"\n"
            )
            make_folders(target, f"{prefix}refs/heads/")
        Mirror(self._repository.folder, target, lambda _: False).run("config.worktree")
        config = _read(source / "config") + _OVERRIDES.encode()
        if "core.worktree" in self._repository.config:  # as in a submodule
            config += b'[core]\n\tworktree = "%s"\n' % bytes(self._seen_at).replace(b"\\", b"\\\\").replace(
                b'"', b'\\"'
            )
        put_file(target, "config", config)
        anchored = (f"/{literal_pattern(path)}" for path in self._slot.state.ignored if not is_cache(f"{path}/"))
        patterns = os.fsencode("\n".join(["", *IGNORE_PATTERNS, *anchored, ""]))
        put_file(target, "info/exclude", _read(source / "info/exclude") + patterns)
        if not (target / "HEAD").is_file():
            put_file(target, "HEAD", b"ref: refs/heads/main\n")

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
        theirs = self._modules()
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

    def _modules(self) -> list[str]:
        """The person's git folder and its submodules' ones, each as a prefix of paths in the first."""
        return ["", *_repositories_in(self._repository.common)]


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
