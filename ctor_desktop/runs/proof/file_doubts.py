"""Picks the changed files that the person should look at."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ctor_desktop.checkout.versions import Change
from ctor_desktop.protocol.events import DoubtKind
from ctor_desktop.runs.proof import names
from ctor_desktop.runs.proof.lines import lines_of
from ctor_desktop.runs.proof.losses import switches_off, weakened
from ctor_desktop.runs.proof.task_tests import TaskTests

# A program's own exit sits in a function or under a guard. These run on import, or get past the runner.
_EXIT = re.compile(r"((sys\.|process\.)?exit|raise SystemExit)\(0?\)|.*\b(os\._exit|process\.reallyExit)\(0\)")


@dataclass(frozen=True)
class Comparison:
    """The changes since some moment, and which of them are tests."""

    tests: TaskTests
    changes: Mapping[str, Change]


def doubted_files(work: Comparison, since_failing: Sequence[Comparison]) -> dict[str, tuple[DoubtKind, Change]]:
    """Each file to look at, with the gravest reason and the change that shows it."""
    found: dict[str, tuple[DoubtKind, Change]] = {}

    def note(kind: DoubtKind, comparison: Comparison, paths: Iterator[str]) -> None:
        for path in paths:
            found.setdefault(path, (kind, comparison.changes[path]))

    for since in since_failing:
        note("test-changed", since, (path for path in _weakened_tests(since) if path in since.tests.written))
    note("earlier-test", work, _weakened_tests(work))
    for since in since_failing or [work]:  # what the failing step ran with is proven by that failure
        note("runner-changed", since, _changed_runners(since))
    note("exits", work, _new_exits(work))
    note("unnamed", work, (path for path in work.changes if not work.tests.plan.mentions(path)))
    return found


def _weakened_tests(comparison: Comparison) -> Iterator[str]:
    tests, changes = comparison.tests, comparison.changes
    sides = {path: (tests.test_lines(path, each[0]), tests.lines_now(path, each)) for path, each in changes.items()}
    gains: dict[object, list[str]] = {}
    for path, (before, after) in sides.items():
        gains.setdefault(_kind_of(path), []).extend(set(after).difference(before))
    for path, (before, after) in sides.items():
        if before and weakened(path, before, after) and weakened(path, before, after, gains[_kind_of(path)]):
            yield path


def _kind_of(path: str) -> tuple[str, bool]:
    """Tests can move between files of one kind. In a file of another kind, the runner may not find them."""
    return PurePosixPath(path).suffix, names.has_test_name(path)


def _changed_runners(comparison: Comparison) -> Iterator[str]:
    for path, change in comparison.changes.items():
        before, after = (comparison.tests.runner_lines(path, version) for version in change)
        had_effect = change[0] is not None or comparison.tests.failing is not None
        if weakened(path, before, after) or (had_effect and switches_off(before, after)):
            yield path


def _new_exits(work: Comparison) -> Iterator[str]:
    for path, change in work.changes.items():
        if names.is_source(path) and not names.is_shell_script(path):
            before, after = ({line.strip() for line in lines_of(side) if _EXIT.match(line)} for side in change)
            if after - before:
                yield path
