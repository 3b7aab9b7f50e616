"""Writing and editing files, with every other byte kept."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePath
from typing import ClassVar

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode
from ctor_desktop.permissions.effects import Effect, Writes
from ctor_desktop.permissions.policy import reads_unasked
from ctor_desktop.protocol.events import FileSeen
from ctor_desktop.system.files import TextFile, digest, named_encoding, read_text, write_resolved
from ctor_desktop.system.folders import has_links_only_in
from ctor_desktop.system.paths import shown
from ctor_desktop.system.text import BREAK, line_end, unified_diff, with_line_end
from ctor_desktop.tools.elisions import refuse_elision
from ctor_desktop.tools.near_paths import absence
from ctor_desktop.tools.near_text import why_no_match
from ctor_desktop.tools.notebooks import Notebook, is_notebook, parse_notebook, with_source
from ctor_desktop.tools.read import EDIT_BYTES
from ctor_desktop.tools.tool import Call, Preview, Result, ToolContext, ToolError

NAMED_MATCHES = 10
_CELLS = "To add, move or remove cells, run a script with shell."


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

    creates: ClassVar[bool] = False  # whether the file may be a new one

    path: str
    encoding: str = Field(default="", description="Only for a file that is not UTF-8")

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
        change, policy = await self._change(context), context.policy_context
        # A hard link is kept only if the agent may write all its names. A package's other name is in a shared store.
        project = policy.view.locate(policy.project, resolved=True)
        keeps_links = policy.mode is not Mode.PLAN and await asyncio.to_thread(has_links_only_in, project, change.kept)
        on_disk = change.kept.read_bytes() if change.kept.exists() else None
        if on_disk != (change.old.data if change.old else None):
            raise ToolError(f"{change.name} changed just now. Read it again.")
        write_resolved(change.kept, change.data, keeps_links)
        # An edit of a file that someone else has changed does not show the agent the rest of it.
        known = change.old is None or context.has_seen(change.path, digest(change.old.data))
        seen = (FileSeen(str(change.path), digest(change.data)),) if known else ()
        return Result(f"{'Changed' if change.old else 'Created'} {change.name}.", diff=change.diff, then=seen)

    async def _change(self, context: ToolContext) -> Change:
        path = context.policy_context.resolve(self.path)
        name = shown(path, context.project)
        kept = context.policy_context.view.locate(path, resolved=True)
        old = None
        if kept.exists():
            old = replace(await asyncio.to_thread(read_text, kept, EDIT_BYTES, self.encoding), path=path)
        elif not self.creates:
            raise ToolError(f"{await absence(context, path)} A new file is made with write_file.")
        before, after = old.text if old else "", await asyncio.to_thread(self.new_text, context, name, old)
        context.vet_write(path, before, after)
        refuse_elision(name, before, after)
        if old and old.rests_on_a_guess(after):
            raise ToolError(
                f"Nothing was written: the new text is not all ASCII, and it is only a guess that {name} is saved as "
                f"{old.encoding}. Make sure from the file's text, the project's settings or the person, "
                "and then send the call again with `encoding`."
            )
        data = old.encode(after) if old else after.encode(named_encoding(self.encoding or "utf-8"))
        if len(data) > EDIT_BYTES:
            raise ToolError(f"{name} would be larger than the limit of {EDIT_BYTES / 1e6:g} MB.")
        return Change(path, kept, name, old, data, await asyncio.to_thread(unified_diff, before, after, name))


class WriteFile(EditCall):
    """Create a file, or replace one that you have read whole. Folders are made as needed."""

    tool_name = "write_file"
    creates = True

    content: str

    def new_text(self, context: ToolContext, name: str, old: TextFile | None) -> str:
        if old is None:
            return self.content
        if not context.has_seen(old.path, digest(old.data)):
            if is_notebook(old.path) and parse_notebook(old.text):
                raise ToolError(f"{name} holds more than a read shows. Change a cell with edit_file. {_CELLS}")
            raise ToolError(
                f"{name} exists, and you have not read all of it as it is now. "
                "Read it to its end first, or change a part of it with edit_file."
            )
        return with_line_end(self.content, line_end(old.text))


class EditFile(EditCall):
    """Replace exact text in a file. `old` must match once, unless replace_all is set."""

    tool_name = "edit_file"

    old: str = Field(min_length=1)
    new: str
    replace_all: bool = False

    def new_text(self, context: ToolContext, name: str, old: TextFile | None) -> str:
        assert old is not None
        if self.old == self.new:
            raise ToolError("`old` and `new` are the same.")
        notebook = parse_notebook(old.text) if is_notebook(PurePath(name)) else None
        if notebook is None:
            return self._replaced(context, name, old, old.text)
        return self._edited_notebook(context, name, old, notebook)

    @property
    def _pattern(self) -> str:
        return f"(?:{BREAK.pattern})".join(map(re.escape, BREAK.split(self.old)))

    def _starts(self, text: str) -> list[int]:
        """Where `old` starts in a text. Overlapping matches count, since they are ambiguous too."""
        return [match.start() for match in re.finditer(f"(?={self._pattern})", text)]

    def _replaced(self, context: ToolContext, name: str, file: TextFile, text: str) -> str:
        """The text with the edit made. It is the file's whole text, or the source of one of its cells."""
        starts = self._starts(text)
        if not starts:
            raise self._no_match(context, name, file, text)
        if len(starts) > 1 and not self.replace_all:
            raise self._ambiguous(name, len(starts), "lines", (len(BREAK.findall(text, 0, at)) + 1 for at in starts))
        usual = line_end(text)
        return re.sub(self._pattern, lambda match: self._replacement(match, usual), text)

    def _edited_notebook(self, context: ToolContext, name: str, file: TextFile, notebook: Notebook) -> str:
        """Make the edit in the cells' sources, as a read shows them, or else in the JSON around them."""
        hits = [index for index, cell in enumerate(notebook.cells) for _ in self._starts(cell.source)]
        if len(hits) > 1 and not self.replace_all:
            raise self._ambiguous(name, len(hits), "cells", (index + 1 for index in hits))
        text = file.text
        for index in dict.fromkeys(hits):
            text = with_source(text, index, self._replaced(context, name, file, notebook.cells[index].source))
        if hits:
            return text
        if self._starts(notebook.shown()):
            raise ToolError(f"In {name}, `old` must lie within the source of one cell. {_CELLS}")
        if not self._starts(text):
            raise self._no_match(context, name, file, notebook.shown())
        if parse_notebook(text := self._replaced(context, name, file, text)) is None:
            raise ToolError(f"{name} would no longer be a valid notebook.")
        return text

    def _no_match(self, context: ToolContext, name: str, file: TextFile, text: str) -> ToolError:
        near = why_no_match(text, self.old, self.new) if reads_unasked(file.path, context.policy_context) else ""
        guess = f" It was read as {file.encoding}, which is a guess." if file.guessed else ""
        return ToolError(f"`old` has 0 matches in {name}.{guess} {near or 'Read the file and copy the text exactly.'}")

    def _ambiguous(self, name: str, count: int, unit: str, numbers: Iterable[int]) -> ToolError:
        places = ", ".join(map(str, dict.fromkeys(islice(numbers, NAMED_MATCHES))))
        return ToolError(
            f"`old` has {count} matches in {name} ({unit} {places}{', …' if count > NAMED_MATCHES else ''}). "
            "Add the lines around it, or set replace_all."
        )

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
