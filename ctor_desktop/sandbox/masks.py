"""Covers what a command must not read or connect to."""

import hashlib
import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.secrets import HIDDEN_NOTICE, SETTINGS_WITH_LOGINS
from ctor_desktop.system.folders import status_of


def hide(table: mounts.Mounts, paths: Iterable[Path], folder: Path, home: Path) -> None:
    """Cover each secret folder with an empty one, and each secret file with a notice, which is kept in `folder`.

    A build tool's settings, such as `.npmrc`, are shown without their logins.
    """
    settings = ((home / name, logins) for name, logins in SETTINGS_WITH_LOGINS.items())
    logins_in = {path.resolve(): logins for path, logins in settings if os.access(path, os.R_OK)}
    for path in filter(table.shows, paths):
        if path.is_dir():
            table[path] = mounts.HIDDEN
        elif path in logins_in:
            cover(table, path, folder, re.sub(logins_in[path], "", path.read_text("latin-1")))
        else:
            cover(table, path, folder)
        table.pin(path)


def cover(table: mounts.Mounts, path: Path, folder: Path, text: str = HIDDEN_NOTICE) -> Path:
    """Show a text in a file's place, and return the file in `folder` that holds it."""
    stand_in = folder / hashlib.sha256(bytes(path) + text.encode()).hexdigest()
    if not stand_in.exists():
        stand_in.write_text(text, "latin-1")
    table[path] = mounts.read_only(stand_in)
    return stand_in


def machine_sockets() -> list[Path]:
    """Return the socket files that servers listen on, to be covered where Landlock cannot close them."""
    rows = (line.split(maxsplit=7) for line in Path("/proc/net/unix").read_bytes().splitlines())
    names = {os.fsdecode(row[7]) for row in rows if len(row) == 8 and row[7].startswith(b"/")}
    return [Path(name).resolve() for name in names if (status := status_of(name)) and stat.S_ISSOCK(status.st_mode)]


def is_as_committed(path: Path) -> bool:
    """Whether git's index holds this very content, which makes the file no secret."""
    repository = layout_of(path.parent)
    if not (repository and os.access(path, os.R_OK) and (repository.own / "index").is_file()):
        return False
    data = path.read_bytes()
    name = hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).digest()
    return name in (repository.own / "index").read_bytes()
