"""Puts the project's virtual environment first on a command's PATH, as activating it would."""

import dataclasses
import os
import shutil
import sys
from pathlib import Path

from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.processes import Process, clean_environment

_NAME = ".venv"
_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def activated(process: Process, places: Places, substitute: Substitute | None, confined: bool) -> Process:
    """Return the process with the nearest `.venv` activated: the project's, or one above it in its repository.

    The program that the app itself starts, such as the shell or git, is never taken from there.
    """
    found = _nearest(places, substitute)
    venv = found or places.project / _NAME  # a confined command may have made one that only the sandbox has
    if os.pathsep in str(venv) or not (confined or (found and not _is_committed(found))):
        return process
    given = dict(process.env or {})
    path = given.get("PATH") or clean_environment().get("PATH", os.defpath)
    program, *arguments = process.argv
    variables = {"PATH": f"{venv / _PROGRAMS}{os.pathsep}{path}"} | ({"VIRTUAL_ENV": str(found)} if found else {})
    argv = [shutil.which(program, path=path) or program, *arguments]
    return dataclasses.replace(process, argv=argv, env=given | variables)


def _nearest(places: Places, substitute: Substitute | None) -> Path | None:
    top = places.trees()[0]
    for folder in (places.project, *places.project.parents):
        if folder.is_relative_to(top):
            venv = folder / _NAME
            in_copy = substitute and venv not in substitute.lent and venv.is_relative_to(substitute.top)
            if os.path.isfile((substitute.locate(venv) if substitute and in_copy else venv) / "pyvenv.cfg"):  # noqa: PTH113
                return venv
    return None


def _is_committed(venv: Path) -> bool:
    """Whether git tracks it. Its programs then came with the clone, and must not stand in for allowed commands."""
    if not (repository := layout_of(venv.parent)) or not (index := repository.own / "index").is_file():
        return False
    name, listed = os.fsencode(venv.relative_to(repository.top).as_posix()), index.read_bytes()
    return name + b"/" in listed or name + b"\0" in listed
