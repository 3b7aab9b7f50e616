"""Decides whether a failing command shows a fault in a run's work, by running it and without asking a model.

It must fail twice on a fresh copy, and the run's files must have a part in that: it has to behave otherwise with their
old versions, or with them gone. The latter is for a case that the run left out, which fails just as it did before.
"""

import re
from collections.abc import Awaitable, Callable, Mapping

from ctor_desktop.checkout.versions import Version
from ctor_desktop.git.command import FILE, PROGRAM
from ctor_desktop.plan_file.outcomes import could_not_run
from ctor_desktop.runs.throwaway import ThrowawayCopy
from ctor_desktop.system.counts import read_counts
from ctor_desktop.system.excerpts import failure_excerpt
from ctor_desktop.system.processes import Finished
from ctor_desktop.tools.tool import ToolError

_VARYING = re.compile(r"/tmp/\S+|\w*\d[\w.]*")  # temporary names, times, addresses and line numbers


class NotConfirmed(ToolError):
    """The command does not show a fault. The message tells the challenger why."""

    def __init__(self, reason: str, finished: Finished | None = None) -> None:
        output = failure_excerpt(finished.text) if finished else ""
        super().__init__(f"Not confirmed: {reason}\n{output}".strip())


async def confirm(copy: ThrowawayCopy, command: str, shows: str, files: Mapping[str, str]) -> tuple[Finished, bool]:
    """Return how the command failed, and whether it passed before the run. Raises `NotConfirmed`."""
    first = await _first_run(copy, command, files)
    _check_failure(first, shows)
    again = await reproduce(copy, command, files)
    if again.status != first.status or shows not in again.text:
        raise NotConfirmed("it did not fail in the same way when it ran again.", again)
    before = await reproduce(copy, command, files, copy.put_back_old_files)
    if not differs(first, again, before):
        without = await reproduce(copy, command, files, copy.remove_changed_files)
        if not differs(first, again, without):
            raise NotConfirmed(
                "it fails in just the same way without the files that the run changed, so it shows nothing about them. "
                "It must build or run their code, and print what went wrong.",
                first,
            )
    return first, before.status == 0


async def reproduce(
    copy: ThrowawayCopy, command: str, files: Mapping[str, str], alter: Callable[[], Awaitable[None]] | None = None
) -> Finished:
    """Run a fault's command on a fresh copy that has its files, and that `alter` has changed."""
    await copy.reset()
    if alter:
        await alter()
    await copy.put(_versions(files))
    return await copy.check(command)


def differs(first: Finished, again: Finished, other: Finished) -> bool:
    """Whether `other` differs from a command's first result by more than its second result does."""
    lines, same, others = (set(_VARYING.sub("", each.text).splitlines()) for each in (first, again, other))
    return other.status != first.status or len(lines ^ others) > len(lines ^ same)


async def _first_run(copy: ThrowawayCopy, command: str, files: Mapping[str, str]) -> Finished:
    """Run the command, and make sure that it tests the project as the run left it."""
    await copy.reset()
    for path in files:
        if await copy.read(path, 0) is not None:
            raise NotConfirmed(f"{path} is a file of the project. Put your test in a new file.")
    await copy.put(_versions(files))
    checksums = await copy.checksums()
    finished = await copy.check(command)
    if await copy.checksums() != checksums:
        raise NotConfirmed("the command changes the files that it should test.")
    return finished


def _check_failure(finished: Finished, shows: str) -> None:
    if finished.status is None:
        raise NotConfirmed("it ran out of time. To show a hang, give the command a time limit of its own.")
    if finished.status == 0:
        raise NotConfirmed("it passed on a fresh copy, which has none of your changes but `files`.", finished)
    if could_not_run(finished.status, finished.text):
        raise NotConfirmed(
            "it could not run. A fresh copy has nothing that you made or installed but `files`.", finished
        )
    if (counts := read_counts(finished.text)) and not counts.failed:
        raise NotConfirmed(
            "its test runner counts no failed test. Report only the part that shows the fault.", finished
        )
    if shows not in finished.text:
        raise NotConfirmed(f"on a fresh copy it failed without “{shows}” in its output.", finished)


def _versions(files: Mapping[str, str]) -> dict[str, Version]:
    return {path: Version(PROGRAM if text.startswith("#!") else FILE, text.encode()) for path, text in files.items()}
