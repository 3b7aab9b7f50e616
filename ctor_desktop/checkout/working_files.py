"""Converts between the person's files and git's entries for them, by the repository's filters and line-end rules."""

import posixpath
import shutil
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ctor_desktop.checkout.versions import Change, Version, read_version
from ctor_desktop.git.command import GITLINK, Differences, Entries, Git, GitError, folders_of
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import Conflict, add_from_disk, entries_in, index_rows, merge_entries, scratch_index
from ctor_desktop.language import tr
from ctor_desktop.system.folders import made
from ctor_desktop.system.processes import in_thread

_ATTEMPTS = 5  # the person may save at the very moment
_ATTRIBUTES = ".gitattributes"


async def merged_files(repository: Repository, differences: Differences) -> dict[str, Change]:
    """Each file as it is on disk, and as it should be with these changes merged in. Raises `Conflict`."""
    base, wanted = sides({p: pair for p, pair in differences.items() if not any(x and x.mode == GITLINK for x in pair)})
    await repository.programs.check_filters(repository.git, wanted)
    for _ in range(_ATTEMPTS):
        versions = await _read_all(repository.top, wanted)
        on_disk = await entries_on_disk(repository, base)
        if versions == await _read_all(repository.top, wanted):
            break
    else:
        raise Conflict(wanted)
    if in_the_way := [path for path, old in base.items() if not old and on_disk[path] not in (None, wanted[path])]:
        raise Conflict(in_the_way)  # git would merge an empty one, which the person may be about to save
    merged = await merge_entries(repository.git, base, on_disk, wanted)
    written = await as_checked_out(repository, {p: entry for p, entry in merged.items() if entry != on_disk.get(p)})
    return {path: (versions.get(path), written.get(path, versions.get(path))) for path in merged}


async def entries_on_disk(repository: Repository, tracked: Entries) -> Entries:
    """These files as `git add` would store them. How they are tracked decides about line ends and modes."""
    if not tracked:
        return {}
    versions = await _read_all(repository.top, tracked)
    with scratch_index(repository.git) as git:
        await git.set_entries({path: entry for path, entry in tracked.items() if versions[path] and entry})
        await add_from_disk(git, [path for path in tracked if versions[path]])
        return dict.fromkeys(tracked) | {path: entry for path, entry, _ in await index_rows(git, tracked)}


async def as_checked_out(repository: Repository, entries: Entries) -> dict[str, Version | None]:
    """These files as git would write them, through their filters and line-end rules."""
    with scratch_index(repository.git) as git, tempfile.TemporaryDirectory(prefix="ctor-files-") as folder:
        files = Path(folder, "files")
        if any(posixpath.basename(path) == _ATTRIBUTES for path in entries):
            git = await _with_attributes_from_index(repository, git, entries, made(Path(folder, "top")))
        if any(entries.values()):
            await git.set_entries(entries)
            await git.output("checkout-index", "--all", f"--prefix={files}/")
        return await _read_all(files, entries)


async def _with_attributes_from_index(repository: Repository, git: Git, paths: Collection[str], top: Path) -> Git:
    """Git with an empty working tree, so that it takes .gitattributes from the index and not the old ones on disk."""
    names = {posixpath.join(folder, _ATTRIBUTES) for path in paths for folder in ("", *folders_of(path))}
    await git.set_entries(await entries_in(repository.git, await repository.tree_of(await repository.tip()), names))
    for script in repository.programs.scripts:  # which a filter may name by a relative path
        made((top / script).parent)
        shutil.copy2(repository.top / script, top / script)
    return replace(git, folder=top, env={**git.env, "GIT_DIR": str(repository.folder), "GIT_WORK_TREE": str(top)})


async def _read_all(root: Path, paths: Collection[str]) -> dict[str, Version | None]:
    def read(names: Sequence[str]) -> dict[str, Version | None]:
        return {name: read_version(root, name) for name in names}

    try:
        return await in_thread(partial(read, list(paths)))
    except OSError as error:
        raise GitError(tr("{path} cannot be read: {reason}.", path=error.filename, reason=error.strerror)) from None


def sides(differences: Differences) -> tuple[Entries, Entries]:
    """The entries before the changes, and those after them."""
    return {path: old for path, (old, _) in differences.items()}, {path: new for path, (_, new) in differences.items()}
