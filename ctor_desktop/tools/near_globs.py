"""Says why a pattern matches no file, where a looser one would."""

import asyncio
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath

from wcmatch import glob

from ctor_desktop.system.paths import inside, shown
from ctor_desktop.tools.near_paths import closest, list_files, readable, why_absent
from ctor_desktop.tools.tool import ToolContext

GLOB_FLAGS = glob.GLOBSTAR | glob.BRACE | glob.DOTGLOB | glob.MATCHBASE | glob.NEGATE | glob.NEGATEALL


async def why_no_files(context: ToolContext, folder: Path, pattern: str) -> str:
    """What is in a folder that nearly matches the pattern. It is empty if nothing does, or if a file does match."""
    policy, pattern = context.policy_context, pattern.removeprefix("./")
    kept, prefix = policy.view.locate(folder), f"{shown(folder, policy.project)}/".removeprefix("./")
    if not pattern or pattern.startswith("!") or not kept.is_dir():
        return ""
    for start in (f"{folder.as_posix()}/", prefix):  # a pattern may also start at the root, or at the project's
        pattern = pattern.removeprefix(start)
    files = await list_files(kept)
    if await _matching(files, pattern):
        return ""

    def remark(words: str, found: Sequence[str]) -> str:
        names = readable(policy, (prefix + name for name in found))
        return f"{words}: {', '.join(names)}{', …' if len(found) > len(names) else ''}" if names else ""

    if ignored := await _matching(await list_files(kept, "--no-ignore"), pattern):
        return remark("Ignored files match, which read_file can read, or a search with their folder as `path`", ignored)
    for words, looser, flags in _looser(pattern):
        if found := await _matching(files, looser, flags):
            return remark(words, found)
    if not glob.is_magic(pattern, flags=GLOB_FLAGS) and (near := await asyncio.to_thread(closest, pattern, files)):
        return remark("These names are like it", near)
    fixed = folder.joinpath(*takewhile(lambda part: not glob.is_magic(part, flags=GLOB_FLAGS), pattern.split("/")))
    if not inside(policy.resolve(str(fixed)), folder) or pattern.startswith(("/", "~")):
        return "The pattern leads out of the folder that was searched. Give the other folder as `path`."
    return "" if policy.view.locate(fixed).exists() else await why_absent(context, fixed)


def _looser(pattern: str) -> list[tuple[str, str, int]]:
    """Patterns that may have been meant, each with the words that introduce its matches, and more flags."""
    folder, _, name = pattern.rstrip("/").rpartition("/")
    deep = "/".join(filter(None, ["**", folder, "**", name]))
    contents = f"**/{pattern.rstrip('/')}/**"
    looser = [
        ("These match in another letter case", pattern, glob.IGNORECASE),
        ("These match with forward slashes", pattern.replace("\\", "/"), 0),
        (f"These match at another depth, as {deep}", deep, 0),
        (f"Only files are listed. These match {contents}", contents, 0),
    ]
    if (suffix := PurePosixPath(name).suffix) and name.removesuffix(suffix).strip("*"):
        looser.append(("These match with another suffix", pattern.removesuffix(suffix) + ".*", 0))
    elif suffix:
        looser.append(("These match with a longer suffix", f"{pattern.removesuffix(suffix)}.?{suffix[1:]}", 0))
        looser.append(("These match with a longer suffix", f"{pattern}?", 0))
    return looser


async def _matching(files: Sequence[str], pattern: str, flags: int = 0) -> list[str]:
    return sorted(await asyncio.to_thread(glob.globfilter, files, pattern, flags=GLOB_FLAGS | flags))
