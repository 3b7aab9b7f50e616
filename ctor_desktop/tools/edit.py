"""Writing and editing files, with every other byte kept."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Effect, Writes
from ctor_desktop.protocol.events import FileSeen
from ctor_desktop.system.files import TextFile, digest, read_text, write_atomically
from ctor_desktop.system.paths import shown
from ctor_desktop.system.text import BREAK, line_end, unified_diff, with_line_end
from ctor_desktop.tools.read import EDIT_BYTES
from ctor_desktop.tools.tool import Call, Preview, Result, ToolContext, ToolError


@dataclass(frozen=True)
class Change:
    """An edit that has been worked out but not yet written."""

    path: Path
    kept: Path  # where it is on disk
    name: str
    old: TextFile | None
    data: bytes
    diff: str


class EditCall(Call):
    """A call that gives one file a new text. The text is worked out for the preview, and again when it runs."""

    path: str

    def new_text(self, context: ToolContext, name: str, old: TextFile | None) -> str:
        """Return the file's new text, or raise ToolError. `old` is None if the file does not exist."""
        raise NotImplementedError

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        path = context.policy_context.resolve(self.path)
        return [Writes(path, context.is_foreign_plan(path))]

    async def preview(self, context: ToolContext) -> Preview:
        change = await self._change(context)
        return Preview(
            tr("Edit {name}", name=change.name) if change.old else tr("Create {name}", name=change.name),
            diff=change.diff,
        )

    async def run(self, context: ToolContext) -> Result:
        change = await self._change(context)
        on_disk = change.kept.read_bytes() if change.kept.exists() else None
        if on_disk != (change.old.data if change.old else None):
            raise ToolError(f"{change.name} changed just now. Read it again.")
        write_atomically(change.kept, change.data)
        # An edit of a file that someone else has changed does not show the agent the rest of it.
        known = change.old is None or context.has_seen(change.path, digest(change.old.data))
        seen = (FileSeen(str(change.path), digest(change.data)),) if known else ()
        return Result(f"{'Changed' if change.old else 'Created'} {change.name}.", diff=change.diff, then=seen)

    async def _change(self, context: ToolContext) -> Change:
        path = context.policy_context.resolve(self.path)
        name = shown(path, context.project)
        kept = context.policy_context.view.locate(path)
        old = replace(await asyncio.to_thread(read_text, kept, EDIT_BYTES), path=path) if kept.exists() else None
        before, after = old.text if old else "", self.new_text(context, name, old)
        context.vet_write(path, before, after)
        data = old.encode(after) if old else after.encode()
        if len(data) > EDIT_BYTES:
            raise ToolError(f"{name} would be larger than the limit of {EDIT_BYTES / 1e6:g} MB.")
        return Change(path, kept, name, old, data, await asyncio.to_thread(unified_diff, before, after, name))


class WriteFile(EditCall):
    """Create a file, or replace one that you have read. Folders are made as needed."""

    tool_name = "write_file"

    content: str

    def new_text(self, context: ToolContext, name: str, old: TextFile | None) -> str:
        if old is None:
            return self.content
        if not context.has_seen(old.path, digest(old.data)):
            raise ToolError(f"{name} exists, and you have not read it as it is now. Read it first.")
        return with_line_end(self.content, line_end(old.text))


class EditFile(EditCall):
    """Replace exact text in a file. `old` must match once, unless replace_all is set."""

    tool_name = "edit_file"

    old: str = Field(min_length=1)
    new: str
    replace_all: bool = False

    def new_text(self, context: ToolContext, name: str, old: TextFile | None) -> str:
        if old is None:
            raise ToolError(f"{name} does not exist. Create it with write_file.")
        if self.old == self.new:
            raise ToolError("`old` and `new` are the same.")
        pattern = f"(?:{BREAK.pattern})".join(map(re.escape, BREAK.split(self.old)))
        count = sum(1 for _ in re.finditer(f"(?={pattern})", old.text))  # overlapping matches are ambiguous too
        if count == 0:
            raise ToolError(f"`old` has 0 matches in {name}. Read the file and copy the text exactly.")
        if count > 1 and not self.replace_all:
            raise ToolError(f"`old` has {count} matches in {name}. Add the lines around it, or set replace_all.")
        usual = line_end(old.text)
        return re.sub(pattern, lambda match: self._replacement(match, usual), old.text)

    def _replacement(self, match: re.Match[str], usual: str) -> str:
        """`new` with the line ends that the file has at that place, since some files mix them."""
        if not BREAK.search(self.new):
            return self.new
        ends = BREAK.findall(match[0])
        following = BREAK.search(match.string, match.end())
        if ends:
            rest = ends[-1]
        elif following:
            rest = following[0]
        else:
            rest = usual
        kept = iter(ends)
        return BREAK.sub(lambda own: next(kept, rest or own[0]), self.new)
