"""Finds the files of instructions in a folder, and reads each with the files that it imports."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.plan_file.checks import mask_code
from ctor_desktop.plan_file.markdown import parser
from ctor_desktop.sandbox.secrets import is_secret
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.paths import MARKDOWN, inside, resolve, shown
from ctor_desktop.system.text import with_line_end
from ctor_desktop.tools.repository_files import folders_from_top, vetted

INSTRUCTION_BYTES = 100_000  # for a file and its imports together
IMPORT_DEPTH = 5
_IMPORT = re.compile(r"(?<![A-Za-z0-9_@/\\])@((?:\\ |[^\s\0，。；：！？、（）]){1,1000})")


def instruction_files(folder: Path) -> list[Path]:
    """A folder's files of instructions. `AGENTS.md` stands in for Claude's shared ones, which mostly repeat it."""

    def present(*names: str) -> list[Path]:
        return [folder / name for name in names if os.path.isfile(folder / name)]  # noqa: PTH113 (it never raises)

    return (present("AGENTS.md") or present("CLAUDE.md", ".claude/CLAUDE.md")) + present("CLAUDE.local.md")


class InstructionReader:
    """Reads files of instructions, each only once, and keeps an account of what it left out."""

    def __init__(self, policy: PolicyContext) -> None:
        self.faults: list[str] = []
        self._policy = policy
        self._top = folders_from_top(policy)[0]
        self._read: set[Path] = set()
        self._room = 0

    def text(self, path: Path, personal: bool = False) -> str:
        """A file's text followed by its imports. Only the person's own files may lead out of the repository."""
        self._room = INSTRUCTION_BYTES
        return "\n\n".join(self._texts(path, personal, depth=0))

    def _texts(self, path: Path, personal: bool, depth: int) -> Iterator[str]:
        try:
            real = resolve(path.parent, path.name) if personal else vetted(path, self._policy)
            if real in self._read:
                return
            text = self._within_limits(real, depth)
        except FileError as error:
            self.faults.append(str(error))
            return
        self._read.add(real)
        yield prompt("imported", path=shown(path, self._policy.project), text=text) if depth else text
        for imported in _imports(text, (real.parent, path.parent)):
            in_repository = inside(imported, self._top)
            if os.path.isfile(imported) or (in_repository and imported.suffix.lower() in MARKDOWN):  # noqa: PTH113
                yield from self._texts(imported, personal and not in_repository, depth + 1)

    def _within_limits(self, real: Path, depth: int) -> str:
        if depth > IMPORT_DEPTH:
            raise FileError(tr("{path} is more than {limit} imports deep.", path=real, limit=IMPORT_DEPTH))
        if is_secret(real, self._policy.home):
            raise FileError(tr("{path} may hold credentials.", path=real))
        file = read_text(real, INSTRUCTION_BYTES)
        if len(file.data) > self._room:
            raise FileError(
                tr(
                    "{path} would take the file that imports it past the limit of {limit:g} KB.",
                    path=real,
                    limit=INSTRUCTION_BYTES / 1000,
                )
            )
        self._room -= len(file.data)
        return with_line_end(file.text, "\n").strip()


def _imports(text: str, folders: tuple[Path, Path]) -> list[Path]:
    """The paths that follow an `@` outside code. Most that are not files are names of people or packages.

    `folders` are those of the file and of the link to it, since its author may have meant either.
    """
    tokens = parser().disable(["inline", "linkify", "text_join"]).parse(text) if "@" in text else []
    prose = (mask_code(token.content)[0] for token in tokens if token.type == "inline")
    paths = []
    for word in (word for paragraph in prose for word in _IMPORT.findall(paragraph)):
        name = os.path.expanduser(word.partition("#")[0].replace("\\ ", " ").rstrip(".,;:!?)]'\"*_"))  # noqa: PTH111
        places = [Path(os.path.normpath(folder / name)) for folder in folders]
        paths.append(next(filter(os.path.isfile, places), places[0]))
    return list(dict.fromkeys(paths))
