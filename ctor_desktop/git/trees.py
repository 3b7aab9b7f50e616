"""Builds and merges git's trees, without touching a working tree or its index."""

import contextlib
import io
import os
import shlex
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.git.command import Entries, Entry, Git, GitError, complaint, joined, name_files, split
from ctor_desktop.git.repository import APP_IDENTITY
from ctor_desktop.language import tr

_PATHS_ON_A_LINE = 100  # more may not fit on a command line
_WRONG_USAGE = 129  # the exit status of a git that does not know an option


class Conflict(GitError):
    """Two sets of changes overlap, so neither was touched."""

    def __init__(self, files: Iterable[str]) -> None:
        self.files = tuple(sorted(set(files)))
        super().__init__(
            tr(
                "Nothing was changed, as other changes overlap this work in {files}. Undo or move those changes first.",
                files=name_files(self.files),
            )
        )


@dataclass(frozen=True)
class Merge:
    """The outcome of a merge of trees."""

    tree: str  # with conflict markers in the files that conflict
    conflicts: tuple[str, ...]


@contextlib.contextmanager
def scratch_index(git: Git) -> Iterator[Git]:
    """The same git, on an empty index that is thrown away."""
    with tempfile.TemporaryDirectory(prefix="ctor-index-") as folder:
        yield replace(git, settings=(*git.settings, "core.sparseCheckout=false")).with_index(Path(folder, "index"))


async def tree_with(git: Git, entries: Entries, start: str = "") -> str:
    """A tree of these files alone, or the tree `start` with these files changed."""
    with scratch_index(git) as scratch:
        if start:
            await scratch.output("read-tree", start)
        await scratch.set_entries(entries)
        return await scratch.line("write-tree")


async def entries_in(git: Git, tree: str, paths: Iterable[str] | None = None) -> Entries:
    """The files of a tree or a commit: all of them, or those at these paths."""
    wanted = None if paths is None else set(paths)
    if wanted == set():
        return {}
    records = await git.records("--literal-pathspecs", "ls-tree", "-rz", "--full-tree", tree, *_narrowed(wanted))
    rows = (record.split("\t", 1) for record in records)
    found: Entries = {path: Entry(*facts.split()[::2]) for facts, path in rows}
    return found if wanted is None else {path: found.get(path) for path in wanted}


async def index_rows(git: Git, paths: Iterable[str]) -> Iterator[tuple[str, Entry, str]]:
    """Each of these files that the index holds, with its entry and the tag of `git ls-files -v`."""
    wanted = set(paths)
    records = await git.records("--literal-pathspecs", "ls-files", "-z", "-v", "--stage", *_narrowed(wanted))
    rows = (record.split("\t", 1) for record in records)
    return ((path, Entry(*facts.split()[1:3]), facts[0]) for facts, path in rows if path in wanted)


async def merge_trees(git: Git, base: str, ours: str, theirs: str) -> Merge:
    """Add to `ours` the change from `base` to `theirs`, following renames. All three are trees."""
    if base in (ours, theirs) or ours == theirs:
        return Merge(theirs if base == ours else ours, ())
    # Before 2.40, git merges only commits, and finds their base itself.
    wrap = "git commit-tree --no-gpg-sign -m merge"
    base, ours, theirs = map(shlex.quote, (base, ours, theirs))
    script = (
        f"base=$({wrap} {base}) && ours=$({wrap} -p $base {ours}) && theirs=$({wrap} -p $base {theirs}) && "
        "git -c merge.directoryRenames=false merge-tree --write-tree --name-only --no-messages -z $ours $theirs"
    )
    merged = await replace(git, env={**git.env, **APP_IDENTITY}).attempt(
        "-c", f"alias.ctor-merge=!{script}", "ctor-merge"
    )
    if merged.status == _WRONG_USAGE:
        raise GitError(tr("Git could not merge the changes. This needs git 2.38 or later."))
    if not merged.output or merged.status not in (0, 1):
        raise GitError(tr("Git could not merge the changes. {reason}", reason=complaint(merged)))
    tree, *conflicts = split(merged.output)
    return Merge(tree, tuple(conflicts or ["."]) if merged.status else ())


async def merge_entries(git: Git, base: Entries, ours: Entries, theirs: Entries) -> Entries:
    """Merge a few files as `merge_trees` would, at a cost that does not grow with the project. Raises `Conflict`."""
    if all(ours[path] in (base[path], theirs[path]) for path in theirs):
        return theirs
    merge = await merge_trees(git, *[await tree_with(git, entries) for entries in (base, ours, theirs)])
    if merge.conflicts:
        raise Conflict(path.partition("~")[0] if path not in theirs else path for path in merge.conflicts)
    return dict.fromkeys(theirs) | await entries_in(git, merge.tree)


async def read_blobs(git: Git, ids: Iterable[str], limit: float = float("inf")) -> dict[str, bytes]:
    """The content of each blob that is there and is no larger than the limit."""
    if not (wanted := set(ids)):
        return {}
    sizes = os.fsdecode(await git.output("cat-file", "--batch-check", stdin="\n".join(wanted).encode()))
    rows = [row.split() for row in sizes.splitlines()]
    present = [row[0] for row in rows if row[1] == "blob" and int(row[2]) <= limit]
    answers = io.BytesIO(await git.output("cat-file", "--batch=%(objectsize)", stdin="\n".join(present).encode()))
    return {blob: answers.read(int(answers.readline()) + 1)[:-1] for blob in present}


async def add_from_disk(git: Git, paths: Iterable[str]) -> None:
    """Bring these files of the index level with the disk, whether they are new, changed or gone."""
    await git.output("update-index", "--add", "--remove", "--replace", "-z", "--stdin", stdin=joined(paths))


def _narrowed(paths: set[str] | None) -> list[str]:
    return ["--", *paths] if paths and len(paths) <= _PATHS_ON_A_LINE else []
