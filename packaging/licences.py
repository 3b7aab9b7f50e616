"""Gathers the licences of Python and of every library that the app is bundled with."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

# Qt's wheels, among others, name a licence and do not hold its text. Off Debian, point this at a copy of the folder.
COMMON = Path(os.environ.get("COMMON_LICENSES", "/usr/share/common-licenses"))
_COMMON_TEXTS = ("Apache-2.0", "GPL-3", "LGPL-3", "MPL-2.0")
_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)
_PREFACE = """\
CTOR Desktop is bundled with the software below. Each folder here holds the notices that came with one part, and
common/ the texts of licences that a part only names. Qt and PySide6 are used under the LGPL, version 3: they are
shared libraries in PySide6/ and shiboken6/, which you may replace, and their source is at https://download.qt.io.

"""


def gather(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    for name in _COMMON_TEXTS:
        _copy(COMMON / name, folder / "common" / name)
    python = (Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt"))
    _copy(next(filter(Path.exists, python)), folder / "python/LICENSE.txt")
    libraries = {library.name: library for library in _needed_by("ctor-desktop", set(), set())}
    libraries["pyinstaller"] = distribution("pyinstaller")  # its loader starts the programs
    lines = [f"python {sys.version.split()[0]}: PSF-2.0"]
    for name, library in sorted(libraries.items(), key=lambda item: item[0].lower()):
        lines.append(f"{name} {library.version}: {_licence_of(library)}")
        for file in library.files or ():
            if file.parts[0].endswith(".dist-info") and _NOTICE.search(file.as_posix()):
                _copy(Path(file.locate()), folder.joinpath(name, *file.parts[1:]))
    (folder / "README").write_text(_PREFACE + "\n".join(lines) + "\n", encoding="utf-8")
    return folder


def _needed_by(name: str, extras: set[str], seen: set[str]) -> Iterator[Distribution]:
    for need in map(Requirement, distribution(name).requires or ()):
        applies = not need.marker or any(need.marker.evaluate({"extra": extra}) for extra in ("", *extras))
        if applies and str(need) not in seen:
            seen.add(str(need))
            yield distribution(need.name)
            yield from _needed_by(need.name, need.extras, seen)


def _licence_of(library: Distribution) -> str:
    facts = library.metadata
    classes = [line.split(" :: ")[-1] for line in facts.get_all("Classifier", []) if line.startswith("License")]
    return (
        facts.get("License-Expression") or ", ".join(classes) or facts.get("License", "see its folder").split("\n")[0]
    )


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
