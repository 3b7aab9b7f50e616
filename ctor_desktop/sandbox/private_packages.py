"""Finds the packages that commands installed in a private cache, which the person's own environments lack."""

from pathlib import Path

_POETRY = "pypoetry/virtualenvs/*/lib/python*/site-packages/*.dist-info"


def private_packages(cache: Path, stores: list[Path]) -> list[str]:
    """Name the packages in Poetry's environments that only the `stores` have, which take the writes to `cache`."""
    found = (path.relative_to(store) for store in stores for path in store.glob(_POETRY))
    return sorted({wheel_name(path) for path in found if not (cache / path).exists()})


def wheel_name(record: Path) -> str:
    """The name and version of the package that a `.dist-info` folder records."""
    return record.name.removesuffix(".dist-info").replace("-", " ")
