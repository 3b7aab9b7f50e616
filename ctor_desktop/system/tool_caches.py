"""The well-known files and folders that tools write as they run, and make again if they are gone."""

from fnmatch import fnmatchcase

CACHE_FOLDERS = (
    *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".ipynb_checkpoints", ".eggs"),
    *(".parcel-cache", ".sass-cache", ".turbo", ".next", ".nuxt", ".svelte-kit", ".nyc_output", ".dart_tool"),
    *("htmlcov", ".pnpm-store"),
)
CACHE_FILES = (".coverage", ".DS_Store", ".eslintcache", ".ctor-*.tmp", "*.pyc", "*.pyo", "*.tsbuildinfo")


def is_tool_cache(name: str) -> bool:
    """Whether a file or a folder is such a cache, judged by its name."""
    return name in CACHE_FOLDERS or any(fnmatchcase(name, pattern) for pattern in CACHE_FILES)
