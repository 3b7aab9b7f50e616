"""Puts granted folders, sockets and env files in a command's table of mounts, and hides the other env files."""

import dataclasses
import os
from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.sandbox import masks, mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.grants import Grants
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.folders import is_folder, status_of


def mount_folders(table: mounts.Mounts, grants: Grants, places: Places) -> None:
    """Make the granted folders writable, without the person's repository if one of them holds it."""
    table.update({folder: mounts.writable(folder) for folder in grants.folders if folder.is_dir()})
    for tree in places.trees():
        if any(map(tree.is_relative_to, grants.folders)):
            table[tree] = mounts.read_only(tree)
            table.pin(tree)


def mount_sockets(table: mounts.Mounts, grants: Grants) -> None:
    for place in grants.sockets:
        if place.is_socket() and not (place.is_symlink() and table.shows(place)):
            table[place] = dataclasses.replace(mounts.read_only(place.resolve()), connectable=True)


def mount_env_files(table: mounts.Mounts, grants: Grants, env_files: Iterable[Path], folder: Path) -> None:
    """Show the env files that are granted or as committed, and cover the others with a notice from `folder`."""
    for path in env_files:
        if masks.is_as_committed(path):
            continue
        if path in grants.env_files:
            table[path] = mounts.read_only(path)
        elif table.shows(path):
            table.hidden_env_files[path] = masks.cover(table, path, folder)


def hide_nearby_env_files(table: mounts.Mounts, grants: Grants, nearby: Iterable[Path], folder: Path) -> None:
    """Cover other projects' env files, and folders full of them, if they are still there and not granted."""
    for path in nearby:
        if path in grants.env_files or not table.shows(path) or os.path.realpath(path) != str(path):
            continue
        if table.takes_writes(path):
            table.pin(path)
        if is_folder(path):
            table[path] = mounts.HIDDEN
            for granted in grants.env_files:
                if granted.is_relative_to(path):
                    table.reveal(granted)
        elif path not in table and os.path.isfile(path):  # noqa: PTH113
            table.hidden_env_files[path] = masks.cover(table, path, folder)


def mount_env_files_in_copy(table: mounts.Mounts, grants: Grants, substitute: Substitute) -> None:
    """Lay each granted env file over the notice that a run's copy has in its place.

    Commands get whichever was saved last: the person's file, or the run's own version of it.
    """
    for place, kept in substitute.secrets.items():
        real = place.resolve()
        if real not in grants.env_files:
            if status_of(notice := substitute.locate(place)):
                table.hidden_env_files[place] = notice
        elif versions := [path for path in (real, kept) if path.is_file()]:
            table[place] = mounts.read_only(max(versions, key=lambda path: path.stat().st_mtime_ns))
