"""Finds the packages that commands installed in a private cache, where the project runs from that cache.

Most tools fetch again what their cache lacks. Poetry's environments and Yarn's Plug'n'Play wait for an install.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.caches import POETRY, XDG, YARN, Cache

_WHEELS = "virtualenvs/*/lib/python*/site-packages/*.dist-info"
_ARCHIVES = "cache/*-npm-*.zip"  # such as tiny-npm-1.0.0-cbb3bf2c68-10c0.zip


def private_packages(places: Places, stores: Callable[[Cache, Path], list[Path]]) -> dict[str, str]:
    """Name the packages that the person lacks, each with the command that installs it.

    `stores` gives the folders that take the writes to a cache and its real place.
    """

    def only_stored(cache: Cache, pattern: str) -> Iterator[Path]:
        if real := cache.real(places.home):
            found = (path.relative_to(store) for store in stores(cache, real) for path in store.glob(pattern))
            yield from (path for path in found if not (real / path).exists())

    wheels = (*only_stored(XDG, f"pypoetry/{_WHEELS}"), *only_stored(POETRY, _WHEELS))
    packages = dict.fromkeys(sorted(map(wheel_name, wheels)), "poetry install")
    if any((folder / ".pnp.cjs").exists() for folder in (places.project, places.trees()[0])):
        packages |= dict.fromkeys(sorted(map(_archive_name, only_stored(YARN, _ARCHIVES))), "yarn install")
    return packages


def wheel_name(record: Path) -> str:
    """The name and version of the package that a `.dist-info` folder records."""
    return record.name.removesuffix(".dist-info").replace("-", " ")


def _archive_name(archive: Path) -> str:
    return archive.name.rsplit("-", 2)[0].replace("-npm-", " ")
