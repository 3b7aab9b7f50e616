"""Finds the files that the agent wrote where git does not see them, so that checks can use them and commits cannot."""

import posixpath
from collections.abc import Collection, Iterable
from pathlib import Path

from ctor_desktop.checkout.caches import is_cache, without_caches
from ctor_desktop.checkout.versions import file_status
from ctor_desktop.git.command import Git

_RULES = ".gitignore"
_UNTRACKED = ("ls-files", "-z", "--others", "--exclude-standard")


async def ignored_work(git: Git, root: Path, edited: Collection[str], since: int) -> list[str]:
    """The ignored files that an edit tool wrote, and those that a new `.gitignore` hides along with itself.

    Any other new rule shows in the commit. `since` is when the work began, in nanoseconds. Paths start at `root`.
    """

    def new(paths: Iterable[str]) -> set[str]:
        statuses = {path: file_status(root, path) for path in paths if not (path.startswith("../") or is_cache(path))}
        return {path for path, status in statuses.items() if status and status.st_ctime_ns > since}

    async def ignored(paths: Collection[str]) -> list[str]:
        return await git.records("--literal-pathspecs", *_UNTRACKED, "--ignored", "--", *paths) if paths else []

    rules = new(await git.records(*_UNTRACKED, f"--exclude=!{_RULES}", "--", f":(glob)**/{_RULES}"))
    found = set(await ignored(rules | new(edited)))
    hidden = await ignored([posixpath.dirname(path) or "." for path in found & rules])
    return sorted((found - rules) | new(without_caches(hidden)))
