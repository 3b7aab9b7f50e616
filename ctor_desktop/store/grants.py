"""Remembers what the person has granted to each project, in the app's data, where no project can add to it."""

import os
from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.system import files
from ctor_desktop.system.folders import entries
from ctor_desktop.system.paths import data_folder, private_folder


def granted(project: Path) -> tuple[str, ...]:
    """Return the project's grants, sorted. A file that is damaged grants nothing."""
    rules = []
    for entry in entries(_folder(project)):
        try:
            data = Path(entry.path).read_bytes()
        except OSError:
            continue
        if files.digest(data) == entry.name:
            rules.append(os.fsdecode(data))
    return tuple(sorted(rules))


def grant(project: Path, rules: Iterable[str]) -> None:
    """Store grants for a project. Raises `SettingsError` if they cannot be written."""
    try:
        private_folder(data_folder())
        private_folder(_folder(project))
        for rule in rules:
            files.write_atomically(_file(project, rule), os.fsencode(rule))
    except (OSError, files.FileError) as error:
        raise SettingsError(tr("The grant could not be saved: {error}", error=error)) from None


def take_back(project: Path, rules: Iterable[str]) -> None:
    """Remove grants of a project. Raises `SettingsError` if one stays."""
    try:
        for rule in rules:
            _file(project, rule).unlink(missing_ok=True)
    except OSError as error:
        raise SettingsError(tr("The grant could not be taken back: {error}", error=error)) from None


def _folder(project: Path) -> Path:
    return data_folder() / "grants" / files.digest(os.fsencode(project.resolve()))


def _file(project: Path, rule: str) -> Path:
    """The file that holds one grant. With a file for each, processes need no lock."""
    return _folder(project) / files.digest(os.fsencode(rule))
