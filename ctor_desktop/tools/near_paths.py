"""Says what is there when the agent names a path that is not."""

import asyncio
import difflib
import os
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import hidden_from_search, reads_unasked
from ctor_desktop.system import processes
from ctor_desktop.system.paths import shown
from ctor_desktop.tools.tool import ToolContext, ToolError

RIPGREP = ["rg", "--no-config", "--hidden", "--no-require-git", "--no-messages", "--null", "--glob=!.git"]
SUGGESTIONS = 5
LISTING_SECONDS = 5
_ONLY_IN_SCRATCH = (
    "exists only in planning's scratch copy, where a command made it. "
    "File tools see the real files, so look at it with shell."
)


async def absence(context: ToolContext, path: Path) -> ToolError:
    """The error for a path that does not exist."""
    return ToolError(await why_absent(context, path) or f"{shown(path, context.project)} does not exist.")


async def why_absent(context: ToolContext, path: Path) -> str:
    """Where a missing path does exist, or which paths may have been meant. It is empty if neither is known."""
    policy, name = context.policy_context, shown(path, context.project)
    if context.in_scratch(path):
        return f"{name} {_ONLY_IN_SCRATCH}"
    listed = await list_files(policy.view.locate(policy.project))
    near = await asyncio.to_thread(lambda: [*_respelled(path, policy), *closest(name, listed)])
    meant = readable(policy, dict.fromkeys(near))
    return f"{name} does not exist. Did you mean {', '.join(meant)}?" if meant else ""


async def list_files(folder: Path, *options: str) -> list[str]:
    """The files under a folder, relative to it and with forward slashes, as far as they are found quickly."""
    with suppress(processes.ProcessError):
        argv = [*RIPGREP, *options, "--files", "."]
        listed = await processes.run(processes.Process(argv, folder, timeout=LISTING_SECONDS))
        return [os.fsdecode(path)[2:].replace(os.sep, "/") for path in listed.output.split(b"\0")[:-1]]
    return []


def readable(policy: PolicyContext, names: Iterable[str]) -> list[str]:
    """The first few of these paths that a search would show."""
    kept: list[str] = []
    for name in names:
        if len(kept) == SUGGESTIONS:
            break
        if not hidden_from_search(policy.project / name, policy):
            kept.append(name)
    return kept


def closest(name: str, files: Sequence[str]) -> list[str]:
    """The files and folders that have this path's last name, or else one like it. The likeliest come first."""
    folders = {file.rpartition("/")[0] for file in files}
    paths = {*files, *(str(each) for folder in folders for each in PurePosixPath(folder, "_").parents)} - {"."}
    names = {path: path.rpartition("/")[2] for path in paths}
    alike = set(_alike(PurePosixPath(name).name, set(names.values())))
    parts = set(name.split("/"))
    found = [path for path, last in names.items() if last in alike]
    return sorted(found, key=lambda path: (-len(parts.intersection(path.split("/"))), len(path), path))


def _respelled(path: Path, policy: PolicyContext) -> list[str]:
    """The paths that differ from this one only in the first name that is missing. They may be ignored files."""
    folder = next((each for each in path.parents if os.path.isdir(policy.view.locate(each))), None)  # noqa: PTH112
    if folder is None or not reads_unasked(folder, policy):
        return []
    missing, *rest = path.relative_to(folder).parts
    with suppress(OSError):
        names = _alike(missing, {entry.name for entry in policy.view.locate(folder).iterdir()})
        paths = (folder.joinpath(name, *rest) for name in names)
        return [shown(each, policy.project) for each in paths if policy.view.locate(each).exists()]
    return []


def _alike(name: str, names: set[str]) -> list[str]:
    """The names that equal this one but for letter case and the like, or else but for the suffix or a slip."""
    wanted, folded = _folded(name), {each: _folded(each) for each in sorted(names)}
    if same := [each for each, form in folded.items() if form == wanted]:
        return same
    stem, stems = _stem(wanted), {each: _stem(form) for each, form in folded.items()}
    close = [stem] if stem in stems.values() else difflib.get_close_matches(stem, set(stems.values()), cutoff=0.75)
    return [each for each, form in stems.items() if form in close]


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name


def _folded(name: str) -> str:
    """A name without the differences that are hard to see, such as the narrow space in a screenshot's name."""
    return unicodedata.normalize("NFKC", name).casefold().strip().replace("-", "_")
