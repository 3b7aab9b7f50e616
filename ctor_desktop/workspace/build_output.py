"""Files that tools make, and that belong in no commit even if the project forgot to ignore them."""

import re
from pathlib import Path

# Folders that are large and never hold anyone's own work. Their untracked files are not even listed.
INSTALLED = ("node_modules", ".venv", "site-packages", ".tox", ".nox", ".gradle", ".terraform", ".mypy_cache")
_CACHE = re.compile(
    r"(?:^|/)(?:__pycache__|\.(?:pytest|mypy|ruff)_cache|\.hypothesis|\.(?:parcel|sass)-cache|\.ipynb_checkpoints)/"
    r"|(?:^|/)(?:\.coverage|\.DS_Store|\.eslintcache|\.ctor-\w+\.tmp)$|\.(?:py[co]|tsbuildinfo)$"
)
_OUTPUT_FOLDER = re.compile(
    r"(?:build|out|target|coverage|venv)(?=/)"
    r"|(?:[^/]+/)*?(?:"
    r"(?:node_modules|dist|htmlcov|_build|CMakeFiles|[^/]+\.egg-info"
    r"|\.(?:venv|tox|nox|eggs|cache|gradle|next|nuxt|turbo|svelte-kit|nyc_output|dart_tool|terraform))(?=/)"
    r"|(?:target|build|bin|obj)(?=/(?:[Dd]ebug|[Rr]elease|classes|lib|libs|tmp|CMakeFiles)/))"
)
_COMPILED = re.compile(r"\.(?:o|class|gcda|gcno)$|(?:^|/)a\.out$")
_PROGRAM_HEADERS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\x00")


def is_build_output(path: str) -> bool:
    """Judged by the name alone. `path` is relative to the project."""
    return is_cache(path) or bool(output_folder(path) or _COMPILED.search(path))


def is_cache(path: str) -> bool:
    return bool(_CACHE.search(path))


def output_folder(path: str) -> str | None:
    match = _OUTPUT_FOLDER.match(path)
    return match[0] if match else None


def is_compiled_program(data: bytes) -> bool:
    return data.startswith(_PROGRAM_HEADERS)


def is_compiled_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return is_compiled_program(file.read(4))
    except OSError:
        return False
