"""Makes a private copy a clean checkout of a commit, with the person's ignored files."""

import asyncio
import contextlib
import shutil
import threading
import time
from functools import partial

from ctor_desktop.checkout.inventory import Inventory
from ctor_desktop.checkout.mirror import Mirror, make_folders, put_file
from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.git.command import GitError, is_under
from ctor_desktop.sandbox.secrets import HIDDEN_NOTICE
from ctor_desktop.system.folders import is_folder, made, remove
from ctor_desktop.system.processes import in_thread

_EVERYTHING = [""]


async def refresh(copy: PrivateCopy, inventory: Inventory, branch: str, base: str, documents: list[str]) -> None:
    """Bring the copy up to date, copying only what differs. Any work in it is dropped."""
    state = copy.slot.state
    same_files = (sorted(inventory.ignored), inventory.lent) == (state.ignored, tuple(state.lent))
    stale = _EVERYTHING
    if copy.unused and same_files and (base, documents) == (state.base, state.documents):
        stale = [path for path, each in inventory.ignored.items() if each.changed >= state.source_read]
    copy.unused, copy.added = False, ()
    state.top, state.branch, state.base, state.target = str(copy.repository.top), branch, base, ""
    state.ignored, state.documents, state.secrets = sorted(inventory.ignored), documents, list(inventory.secrets)
    state.lent, state.lent_secrets = list(inventory.lent), list(inventory.masked)
    abandoned = threading.Event()
    copying = asyncio.ensure_future(in_thread(partial(_copy_files, copy, inventory, stale, abandoned)))
    try:
        await asyncio.shield(copying)
    finally:
        abandoned.set()
        await asyncio.gather(copying, return_exceptions=True)
    if stale == _EVERYTHING:
        await _reset_to_base(copy)
    await copy.point_head_at_base()
    copy.carry_documents()
    copy.slot.save()
    copy.unused = True


def _copy_files(copy: PrivateCopy, inventory: Inventory, paths: list[str], abandoned: threading.Event) -> None:
    slot, state, top = copy.slot, copy.slot.state, copy.repository.top
    leaves_out = inventory.left_behind.__contains__
    mirror = Mirror(top, slot.tree, leaves_out, state.source_read, state.target_written, abandoned)
    for path in paths:
        if not leaves_out(path):
            mirror.run(path)
    for path in inventory.emptied:
        if is_folder(top / path):
            make_folders(slot.tree, f"{path}/")
    _copy_secrets(copy)
    copy.git_folder.create()
    copy.git_folder.remove_locks()
    made(slot.indexes)
    remove(slot.borrowed)
    if copy.at_real_path:  # these two are mount points
        slot.borrowed.mkdir()
        make_folders(slot.tree, ".git/")
    else:
        _link(copy)
    state.source_read, state.target_written = inventory.taken, time.time_ns()


def _copy_secrets(copy: PrivateCopy) -> None:
    """Keep the env files beside the copy, and put a notice in their place. With no sandbox, nothing is hidden."""
    slot = copy.slot
    remove(slot.secrets)
    for path in slot.state.secrets:
        put_file(slot.tree, path, HIDDEN_NOTICE.encode())
        kept = (slot.secrets if copy.at_real_path else slot.tree) / path
        made(kept.parent)
        with contextlib.suppress(FileNotFoundError, PermissionError):
            shutil.copy2(copy.repository.top / path, kept)


def _link(copy: PrivateCopy) -> None:
    """Make links that do the work of the sandbox's mounts, for a copy that is not seen at the project's real path."""
    slot = copy.slot
    slot.borrowed.symlink_to(copy.repository.common)
    put_file(slot.tree, ".git", b"gitdir: %s\n" % bytes(slot.git))
    for path in slot.state.lent:
        make_folders(slot.tree, path)
        remove(slot.tree / path)
        (slot.tree / path).symlink_to(copy.repository.top / path)


async def _reset_to_base(copy: PrivateCopy) -> None:
    """Undo the person's uncommitted changes. Files that have none keep their dates."""
    slot, tree = copy.slot, await copy.repository.tree_of(copy.slot.state.base)
    read_base = ["read-tree", "--reset", "-i", tree]
    try:
        status = await copy.status(read_base, ignored=True)
    except GitError:  # the last run's index may name objects that are gone
        (slot.indexes / "base").unlink(missing_ok=True)
        status = await copy.status(read_base, ignored=True)
    if status.changed:
        status = await copy.status(["read-tree", "--reset", "-u", tree], ignored=True)
    await copy.reset_submodules()
    known = set(slot.state.ignored)
    for path in status.untracked:  # staged, or saved while the copy was being made
        if not is_under(path, known):
            remove(slot.tree / path)
    slot.state.ignored = sorted(known.union(path for path in status.ignored if not is_under(path, known)))
    copy.git_folder.restore_settings()
