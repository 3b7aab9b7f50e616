"""Reading a file, and listing a folder."""

import asyncio
import io
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TextIO

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ImagesRefused
from ctor_desktop.models.pictures import encoded
from ctor_desktop.permissions.effects import Effect, Reads
from ctor_desktop.protocol.events import FileSeen
from ctor_desktop.system.files import decode_text, digest, named_encoding, read_text, size_of
from ctor_desktop.tools.near_paths import absence
from ctor_desktop.tools.notebooks import is_notebook, parse_notebook
from ctor_desktop.tools.tool import Call, Preview, Result, ToolContext, ToolError

EDIT_BYTES = 10_000_000
NOTEBOOK_BYTES = 100_000_000
LINE_CHARACTERS = 10_000
LAST_LINE = EDIT_BYTES  # no file that counts as seen has more
SAMPLE_BYTES = 200_000  # the encoding of a file that is too large to hold is told from this much
REMARK_BYTES = 300  # kept free for the remarks on the next offset and the encoding
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
_GUESSED = "\n[The encoding {} is a guess. If the text looks wrong, read it again with another `encoding`.]"


class PathCall(Call):
    """A call that reads one file or folder."""

    path: str

    def target(self, context: ToolContext) -> Path:
        return context.policy_context.resolve(self.path)

    async def existing(self, context: ToolContext) -> Path:
        """Where the target is kept on disk. If it is not there, a ToolError says what is."""
        target = self.target(context)
        kept = context.policy_context.view.locate(target)
        if not kept.exists():
            raise await absence(context, target)
        return kept

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [Reads(self.target(context))]

    async def preview(self, context: ToolContext) -> Preview:
        return Preview(tr("Read {path}", path=self.target(context)))


@dataclass(frozen=True)
class Page:
    """Numbered lines of a file, and the ranges of its lines that they do not show whole."""

    text: str
    unread: tuple[tuple[int, int], ...]


class ReadFile(PathCall):
    """Read a text file, an image, or a notebook's cells.

    Each line comes after its number and a tab, which are not part of the file.
    """

    tool_name = "read_file"

    offset: int = Field(default=1, ge=0, description="First line")
    limit: int = Field(default=2000, ge=1, description="Number of lines")
    encoding: str = Field(default="", description="Only to correct one that a read says it guessed")

    async def run(self, context: ToolContext) -> Result:
        kept = await self.existing(context)
        return await asyncio.to_thread(self.read, kept, self.target(context), context.result_bytes)

    def read(self, path: Path, seen_as: Path, room: int) -> Result:
        """Read the range from the file at `path`, which the agent knows as `seen_as`, in at most `room` bytes.

        Only a text file that is small enough to edit counts as seen.
        """
        size = size_of(path)
        if seen_as.suffix.lower() in IMAGE_SUFFIXES:
            return _image(path)
        if is_notebook(seen_as) and size <= NOTEBOOK_BYTES and (notebook := parse_notebook(path.read_bytes())):
            return Result(self._page(io.StringIO(notebook.shown(), newline=None), room).text)
        if size > EDIT_BYTES:
            return self._read_large(path, room)
        file = read_text(path, EDIT_BYTES, self.encoding)
        page = self._page(io.StringIO(file.text, newline=None), room)
        remark = _GUESSED.format(file.encoding) if file.guessed else ""
        return Result(page.text + remark, then=(FileSeen(str(seen_as), digest(file.data), page.unread),))

    def _read_large(self, path: Path, room: int) -> Result:
        """Read the range without holding the file."""
        if self.encoding:
            encoding, remark = named_encoding(self.encoding), ""
        else:
            with path.open("rb") as raw:
                sample = decode_text(raw.read(SAMPLE_BYTES), path)
            encoding, remark = sample.encoding, _GUESSED.format(sample.encoding) if sample.guessed else ""
        with path.open(encoding=encoding, errors="replace") as stream:
            return Result(self._page(stream, room).text + remark)

    def _page(self, stream: TextIO, room: int) -> Page:
        first, rows, size = max(self.offset, 1), list[str](), 0
        unread = [(1, first - 1)] if first > 1 else []
        for number, (line, cut) in islice(enumerate(_lines(stream), 1), first - 1, None):
            row = f"{number}\t{line}" + (f" [{cut} more characters on this line]" if cut else "")
            size += len(row.encode()) + 1
            if len(rows) == self.limit or (rows and size > room - REMARK_BYTES):
                rows.append(f"[The file goes on. Next: offset={number}]")
                unread.append((number, LAST_LINE))
                break
            rows.append(row)
            if cut or size > room - REMARK_BYTES:
                unread.append((number, number))
        empty = "[The file is empty]" if first == 1 else f"[The file ends before line {first}]"
        return Page("\n".join(rows) or empty, tuple(unread))


class ListDir(PathCall):
    """List a folder. Folders end in a slash."""

    tool_name = "list_dir"

    path: str = "."

    async def run(self, context: ToolContext) -> Result:
        with os.scandir(await self.existing(context)) as entries:
            names = sorted(f"{entry.name}/" if entry.is_dir() else entry.name for entry in entries)
        return Result("\n".join(names) or "[The folder is empty]")


def _image(path: Path) -> Result:
    try:
        return Result("[An image, which follows]", images=(encoded(path)[0],))
    except ImagesRefused as error:
        raise ToolError(str(error)) from None


def _lines(stream: TextIO) -> Iterator[tuple[str, int]]:
    """Yield each line without its end, and how many characters were cut from it. None is ever held whole."""
    while line := stream.readline(LINE_CHARACTERS):
        cut, piece = 0, line
        while piece and not piece.endswith("\n"):
            piece = stream.readline(1 << 20)
            cut += len(piece.removesuffix("\n"))
        yield line.removesuffix("\n"), cut
