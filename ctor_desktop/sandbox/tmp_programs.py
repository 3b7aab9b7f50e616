"""Finds the programs under the machine's /tmp that a command needs, since the sandbox has a /tmp of its own."""

import os
import re
import shutil
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.system.folders import entries, is_folder, status_of
from ctor_desktop.system.processes import Finished, Process, clean_environment

TMP = Path("/tmp")
_PATH_IN_TEXT = re.compile(r"""(?<=["'])/tmp/[^"'\n]+|(?<![\w./-])/tmp/[^\s"'`:;,|&<>()]+""")
_COMMAND_NAME = re.compile(r"(?:^|[;&|(])\s*([\w.+-]+)(?=\s|$)", re.MULTILINE)
_NAMES_PROGRAMS = re.compile(r".*(PATH|_HOME|ROOT|_PREFIX)|VIRTUAL_ENV")
_TEXT_BYTES = 8_000  # of a hook, or of the end of a command's output


class TmpPrograms:
    """Collects the entries of /tmp that hold programs which a session's commands use, to be shown read-only.

    A whole entry is shown, since a program needs the libraries that were installed around it.
    """

    def __init__(self, places: Places) -> None:
        self._places = places
        self._missed: set[Path] = set()

    def needed_by(self, process: Process, own_tmp: Path) -> tuple[Path, ...]:
        """The entries that the command line, the environment, the project's `.venv` or its hooks lead to."""
        variables = clean_environment() | dict(process.env or {})
        line, search_path = "\n".join(process.argv), variables.get("PATH", os.defpath)
        folders = [
            folder
            for name, value in variables.items()
            if _NAMES_PROGRAMS.fullmatch(name)
            for folder in value.split(os.pathsep)
        ]
        programs = [process.argv[0], *_paths_in("\n".join([line, *variables.values(), *self._hooks()]))]
        programs += filter(None, (shutil.which(name, path=search_path) for name in set(_COMMAND_NAME.findall(line))))
        programs.append(str(self._places.project / ".venv/bin/python"))
        found = {*filter(os.path.isdir, folders), *filter(_is_program, programs)}
        return _without_own(self._entries_of(found) | set(filter(os.path.exists, self._missed)), own_tmp)

    def learn_from(self, finished: Finished, shown: tuple[Path, ...], own_tmp: Path) -> list[str]:
        """Keep for later commands the programs that a failed one says it missed. Returns notes for the model."""
        text = (finished.output[-_TEXT_BYTES:] + finished.errors[-_TEXT_BYTES:]).decode(errors="replace")
        named = filter(_is_program, _paths_in(text)) if finished.status else ()
        missed = _without_own(self._entries_of(named).difference(shown), own_tmp)
        self._missed.update(missed)
        return [
            f"The sandbox has its own /tmp, which lacked {entry}. That is now shown read-only: run the command again."
            for entry in missed
        ]

    def _entries_of(self, paths: Iterable[str]) -> set[Path]:
        """The entries of /tmp that paths lie in, as written and with links followed. The project is shown anyway."""
        absolute = [path for path in paths if path.startswith("/")]
        spellings = (spell(path) for path in absolute for spell in (os.path.normpath, os.path.realpath))
        inside = [Path(path) for path in spellings if path.startswith(f"{TMP}/")]
        tree = self._places.trees()[0] if inside else TMP
        return {TMP / path.parts[2] for path in inside if not path.is_relative_to(tree)}

    def _hooks(self) -> Iterator[str]:
        """The start of each git hook, where a hook manager writes the path of its interpreter."""
        repository = layout_of(self._places.project)
        for hook in entries(repository.common / "hooks") if repository else ():
            if not hook.name.endswith(".sample") and hook.is_file() and os.access(hook, os.R_OK):
                with Path(hook).open("rb") as file:
                    yield os.fsdecode(file.read(_TEXT_BYTES))


def show_programs(table: mounts.Mounts, programs: Iterable[Path]) -> None:
    """Mount these entries of /tmp. A link stays a link, so that it leads only to what a command may see."""
    for entry in programs:
        table[entry] = mounts.link(entry.readlink()) if entry.is_symlink() else mounts.if_present(entry)


def _without_own(found: set[Path], own_tmp: Path) -> tuple[Path, ...]:
    """Leave out the entries that commands have filled in their own /tmp, or an old build would cover a new one."""
    return tuple(sorted(entry for entry in found if not _holds_data(own_tmp / entry.name)))


def _holds_data(path: Path) -> bool:
    """Whether a tree has a file with content, and so is more than the mount points that earlier commands left."""
    if is_folder(path):
        return any(_holds_data(Path(entry.path)) for entry in entries(path))
    status = status_of(path)
    return bool(status and stat.S_ISREG(status.st_mode) and status.st_size)


def _paths_in(text: str) -> set[str]:
    """The paths under /tmp that a text names. A quoted one is tried whole, and up to its first space."""
    return {path for found in _PATH_IN_TEXT.findall(text) for path in (found, found.split()[0])}


def _is_program(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)  # noqa: PTH113
