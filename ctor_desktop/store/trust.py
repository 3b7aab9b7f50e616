"""Remembers which content of a project's own settings the person has trusted."""

import os
from pathlib import Path

from ctor_desktop.system import files
from ctor_desktop.system.paths import data_folder, private_folder


def is_trusted(project: Path, digest: str) -> bool:
    return _marker(project, digest).exists()


def trust(project: Path, digest: str) -> None:
    marker = _marker(project, digest)
    private_folder(data_folder())
    private_folder(marker.parent)
    marker.touch()


def _marker(project: Path, digest: str) -> Path:
    """The file whose existence says that this content is trusted in this project.

    With one file for each decision, processes need no lock, and going back to an earlier branch asks nothing new.
    """
    return data_folder() / "trusted" / files.digest(os.fsencode(f"{project.resolve()}\0{digest}"))
