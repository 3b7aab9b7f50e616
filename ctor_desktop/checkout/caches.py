"""Well-known caches and installed packages, which belong in no commit even if the project forgot to ignore them."""

from collections.abc import Collection
from fnmatch import fnmatchcase

from ctor_desktop.git.command import is_under
from ctor_desktop.system.tool_caches import CACHE_FILES, CACHE_FOLDERS

INSTALLED = ("node_modules", ".venv", "site-packages", ".tox", ".nox", ".gradle", ".terraform")
_FOLDERS = (*INSTALLED, *CACHE_FOLDERS)
_FOLDER_ENDING = ".egg-info"
_MARKERS = ("CACHEDIR.TAG", "pyvenv.cfg")  # by which a cache or a virtual environment of any name declares itself
_BUILD_OUTPUT = ("target", "build", "_build", "dist", "out", "obj", ".next", ".turbo", ".cache", "coverage")

IGNORE_PATTERNS = (*(f"{name}/" for name in _FOLDERS), f"*{_FOLDER_ENDING}/", *CACHE_FILES)


def is_cache(path: str) -> bool:
    """Whether a file is a well-known cache or part of an installed package, judged by its path."""
    *folders, name = path.split("/")
    if any(folder in _FOLDERS or folder.endswith(_FOLDER_ENDING) for folder in folders):
        return True
    return any(fnmatchcase(name, pattern) for pattern in CACHE_FILES)


def without_caches(new_files: Collection[str]) -> list[str]:
    """Those of a project's new files that are no cache, by their names or by a marker among them."""
    marked = {path.rpartition("/")[0] for path in new_files if path.rpartition("/")[2] in _MARKERS}
    return [path for path in new_files if not is_cache(path) and not is_under(path, marked)]


def is_build_output(ignored_folder: str) -> bool:
    """Whether an ignored folder is one that a build makes anew."""
    return ignored_folder.rpartition("/")[2] in _BUILD_OUTPUT
