"""Reading a file by range, and listing a folder."""

import asyncio
import io
import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TextIO

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Effect, Reads
from ctor_desktop.protocol.events import FileSeen
from ctor_desktop.system.files import decode_text, digest, read_text, size_of
from ctor_desktop.tools.tool import Call, Preview, Result, ToolContext

EDIT_BYTES = 10_000_000
LINE_CHARACTERS = 10_000
SAMPLE_BYTES = 200_000  # the encoding of a file that is too large to hold is told from this much
REMARK_BYTES = 200  # kept free for the remark that gives the next offset


class PathCall(Call):
    """A call that reads one file or folder."""

    path: str

    def target(self, context: ToolContext) -> Path:
        return context.policy_context.resolve(self.path)

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [Reads(self.target(context))]

    async def preview(self, context: ToolContext) -> Preview:
        return Preview(tr("Read {path}", path=self.target(context)))


class ReadFile(PathCall):
    """Read a text file. Each line comes after its number and a tab, which are not part of the file."""

    tool_name = "read_file"

    offset: int = Field(default=1, ge=0, description="First line")
    limit: int = Field(default=2000, ge=1, description="Number of lines")

    async def run(self, context: ToolContext) -> Result:
        target = self.target(context)
        return await asyncio.to_thread(
            self.read, context.policy_context.view.locate(target), target, context.result_bytes
        )

    def read(self, path: Path, seen_as: Path, room: int) -> Result:
        """Read the range from the file at `path`, which the agent knows as `seen_as`, in at most `room` bytes.

        A file that is too large to edit is streamed, and does not count as seen.
        """
        if size_of(path) <= EDIT_BYTES:
            file = read_text(path, EDIT_BYTES)
            page = self._page(io.StringIO(file.text, newline=None), room)
            return Result(page, then=(FileSeen(str(seen_as), digest(file.data)),))
        with path.open("rb") as raw:
            encoding = decode_text(raw.read(SAMPLE_BYTES), path).encoding
        with path.open(encoding=encoding, errors="replace") as stream:
            return Result(self._page(stream, room))

    def _page(self, stream: TextIO, room: int) -> str:
        first, page, size = max(self.offset, 1), list[str](), 0
        for number, line in islice(enumerate(_lines(stream), 1), first - 1, None):
            row = f"{number}\t{line}"
            size += len(row.encode()) + 1
            if len(page) == self.limit or (page and size > room - REMARK_BYTES):
                page.append(f"[The file goes on. Next: offset={number}]")
                break
            page.append(row)
        return "\n".join(page) or ("[The file is empty]" if first == 1 else f"[The file ends before line {first}]")


class ListDir(PathCall):
    """List a folder. Folders end in a slash."""

    tool_name = "list_dir"

    path: str = "."

    async def run(self, context: ToolContext) -> Result:
        with os.scandir(context.policy_context.view.locate(self.target(context))) as entries:
            names = sorted(f"{entry.name}/" if entry.is_dir() else entry.name for entry in entries)
        return Result("\n".join(names) or "[The folder is empty]")


def _lines(stream: TextIO) -> Iterator[str]:
    """Yield the lines without their ends. A very long one is cut, and is never held whole."""
    while line := stream.readline(LINE_CHARACTERS):
        cut, piece = 0, line
        while piece and not piece.endswith("\n"):
            piece = stream.readline(1 << 20)
            cut += len(piece.removesuffix("\n"))
        yield line.removesuffix("\n") + (f" [{cut} more characters on this line]" if cut else "")
