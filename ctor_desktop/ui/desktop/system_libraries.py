"""Names the system's libraries that Qt lacks. Qt itself names one at most, and often the wrong one."""

import importlib.util
import re
import shlex
import shutil
import subprocess
from pathlib import Path

_NEEDED = ("lib/libQt6Widgets.so.6", "plugins/platforms/libqxcb.so")
_NAMED_OTHERWISE = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}


def what_qt_lacks() -> str:
    """A message that names the missing libraries and how to install them, or an empty string if none is missing."""
    pyside = importlib.util.find_spec("PySide6")
    if not (pyside and pyside.origin and shutil.which("ldd")):
        return ""
    files = [Path(pyside.origin).parent / "Qt" / name for name in _NEEDED]
    listing = subprocess.run(["ldd", *files], capture_output=True, text=True, errors="replace").stdout
    if not (missing := sorted(set(re.findall(r"(\S+) => not found", listing)))):
        return ""
    return f"The system lacks {', '.join(missing)}. {_remedy(missing)}"


def debian_package(library: str) -> str:
    """The library's package by Debian's rule: libEGL.so.1 is in libegl1, and libdbus-1.so.3 in libdbus-1-3."""
    name, _, version = library.lower().partition(".so.")
    separator = "-" if name[-1].isdigit() else ""
    return _NAMED_OTHERWISE.get(library, name + separator + version)


def _remedy(libraries: list[str]) -> str:
    if shutil.which("apt"):
        return f"Run:\n  sudo apt install {' '.join(sorted(set(map(debian_package, libraries))))}"
    if manager := next(filter(shutil.which, ("dnf", "zypper")), None):
        return f"Run:\n  sudo {manager} install {shlex.join(f'{library}()(64bit)' for library in libraries)}"
    if shutil.which("pacman"):
        return f"Install the packages that this lists:\n  sudo pacman -Fy {' '.join(libraries)}"
    return "Install the packages that hold them."
