"""Commands get a copy of the running plan, so that a formatter works and no command can tick a box."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ctor_desktop.plan_file.ticks import differs_only_in_white_space
from ctor_desktop.system.files import FileError, write_atomically


def keep_white_space(plan: Path, given: bytes, left: bytes) -> None:
    """Put a command's change to its copy into the plan, if it is only white space and the plan is still as given."""
    with contextlib.suppress(OSError, FileError):
        if differs_only_in_white_space(given, left) and plan.read_bytes() == given:
            write_atomically(plan, left)


@contextlib.contextmanager
def temporary_copy(plan: Path) -> Iterator[Path]:
    """A copy for one command that runs in the person's folder."""
    with tempfile.TemporaryDirectory(prefix="ctor-plan-") as folder:
        copy, given = Path(folder, plan.name), plan.read_bytes()
        copy.write_bytes(given)
        yield copy
        keep_white_space(plan, given, copy.read_bytes())
