"""Holds a folder open while the app writes in it, so that a running command cannot swap it for a link."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

_HAS_PROC = Path("/proc/self/fd").is_dir()


@contextlib.contextmanager
def pinned(root: Path, names: Iterable[str], prepare: Callable[[Path], object] = bool) -> Iterator[Path]:
    """Go down from `root` by these names, and yield a path that leads into that folder whatever happens to them.

    A link on the way raises OSError. `prepare` gets each folder's path first, to make it. Only Linux has a sandbox in
    which commands write, so elsewhere the path is an ordinary one.
    """
    folder, spelling = root, root
    with contextlib.ExitStack() as descriptors:
        try:
            for name in names:
                prepare(step := folder / name)
                if sys.platform == "linux" and _HAS_PROC:
                    descriptor = os.open(step, os.O_PATH | os.O_DIRECTORY | os.O_NOFOLLOW)
                    descriptors.callback(os.close, descriptor)
                    step = Path(f"/proc/self/fd/{descriptor}")
                folder, spelling = step, spelling / name
            yield folder
        except OSError as error:
            for field in ("filename", "filename2"):  # messages name the file as people know it
                if isinstance(path := getattr(error, field), str) and Path(path).is_relative_to(folder):
                    setattr(error, field, str(spelling / Path(path).relative_to(folder)))
            raise


@contextlib.contextmanager
def pinned_file(path: Path, prepare: Callable[[Path], object] = bool) -> Iterator[Path]:
    """Yield a path for a file in its pinned folder. `path` is absolute, and has had its links resolved."""
    with pinned(Path(path.anchor), path.parts[1:-1], prepare) as folder:
        yield folder / path.name


def make_if_missing(folder: Path) -> None:
    if not os.path.lexists(folder):
        folder.mkdir(exist_ok=True)
