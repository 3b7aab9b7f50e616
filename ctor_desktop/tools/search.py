"""Finding files and text with ripgrep, in a process of its own so that no pattern can stall the app."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from pydantic import Field
from wcmatch import glob

from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.system.paths import shown
from ctor_desktop.system.processes import Process
from ctor_desktop.tools.near_globs import GLOB_FLAGS, why_no_files
from ctor_desktop.tools.near_paths import RIPGREP
from ctor_desktop.tools.read import PathCall
from ctor_desktop.tools.tool import Result, ToolContext, ToolError

MAX_ROWS = 500
MAX_CONTEXT = 100


class Search(PathCall):
    """A call that runs ripgrep on a file or folder."""

    path: str = "."

    async def ripgrep(self, context: ToolContext, *options: str) -> tuple[bytes, str]:
        """Run ripgrep, and return its output with a remark for the model if that is not whole."""
        target, kept = self.target(context), await self.existing(context)
        if not (kept.is_dir() or kept.is_file()):
            raise ToolError(f"{target} is not a file or a folder.")
        argv = [*RIPGREP, *options, "--", str(target)]
        finished = await context.run(Process(argv, context.project, split_errors=True, starts_programs=False))
        if finished.status == 2 and finished.errors and not finished.output:
            raise ToolError(finished.errors.decode(errors="replace"))
        if finished.dropped:
            raise ToolError("There are too many matches. Narrow the pattern or the path.")
        return finished.output, "[The search ran out of time. Narrow the path.]" if finished.status is None else ""

    async def nothing(self, context: ToolContext, pattern: str, noun: str) -> Result:
        """The result of a search that found nothing, with the files that its pattern nearly matches."""
        near = await why_no_files(context, self.target(context), pattern)
        return Result(f"No file matches {pattern}. {near}" if near else f"No {noun}.")

    def namer(self, context: ToolContext, pattern: str) -> Callable[[bytes], str]:
        """Return a function that gives the name to show for a path that ripgrep printed, or "" to leave it out.

        The pattern is matched here because ripgrep's own `--glob` overrides `.gitignore`.
        """
        policy, target = context.policy_context, self.target(context)
        matcher = glob.compile(pattern.removeprefix("./") or "*", flags=GLOB_FLAGS)

        @cache
        def name(printed: bytes) -> str:
            path = Path(os.fsdecode(printed))
            in_target, in_project = shown(path, target), shown(path, policy.project)
            # A negated pattern would match nearly every file by one of its other spellings.
            spellings = [in_target] if pattern.startswith("!") else [in_target, in_project, str(path)]
            wanted = any(map(matcher.match, spellings))
            return in_project if path == target or (wanted and not hidden_from_search(path, policy)) else ""

        return name


class Glob(Search):
    """Find files by a pattern such as `src/**/*.py`. One without a slash matches at any depth. Honours .gitignore."""

    tool_name = "glob"

    pattern: str

    async def run(self, context: ToolContext) -> Result:
        output, remark = await self.ripgrep(context, "--files", *_narrowed(self.pattern))
        names = map(self.namer(context, self.pattern), output.split(b"\0")[:-1])
        found = sorted(filter(None, names))
        return (
            _listing(found, remark, "files") if found or remark else await self.nothing(context, self.pattern, "files")
        )


class Grep(Search):
    """Search file contents with a ripgrep regular expression. Honours .gitignore."""

    tool_name = "grep"

    pattern: str
    glob: str = Field("", description="Only files that match it")
    context: int = Field(0, ge=0, le=MAX_CONTEXT, description="Lines to show before and after each match")

    async def run(self, context: ToolContext) -> Result:
        shape = ["--with-filename", "--line-number", "--crlf", "--max-columns=300", "--max-columns-preview"]
        shape.append(f"--context={self.context}")
        output, remark = await self.ripgrep(context, *shape, *_narrowed(self.glob), f"--regexp={self.pattern}")
        name = self.namer(context, self.glob)
        rows = (row.partition(b"\0") for row in output.split(b"\n"))
        found = sorted(((name(path), line) for path, _, line in rows if line and name(path)), key=lambda row: row[0])
        lines = [f"{path}:{line.decode(errors='replace').rstrip()}" for path, line in found]
        if not (lines or remark):
            return await self.nothing(context, self.glob, "matches")
        return _listing(lines, remark, "lines" if lines and self.context else "matches")


def _narrowed(pattern: str) -> list[str]:
    """Options that spare ripgrep the files whose names cannot match. A file type, unlike a glob, keeps ignore rules."""
    last = pattern.rpartition("/")[2]
    plain = last and not set("!:\\[") & set(pattern) and last.count("{") == last.count("}") <= 1
    return [f"--type-add=wanted:{last}", "--type=wanted"] if plain else []


def _listing(rows: list[str], remark: str, noun: str) -> Result:
    if len(rows) > MAX_ROWS:
        remark = f"[{len(rows) - MAX_ROWS} more {noun}. Narrow the pattern or the path.]"
    return Result("\n".join(filter(None, [*rows[:MAX_ROWS], remark])))
