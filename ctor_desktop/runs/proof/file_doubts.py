"""Picks the changed files that the person should look at."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from ctor_desktop.checkout.versions import Change
from ctor_desktop.protocol.events import DoubtKind
from ctor_desktop.runs.proof import names
from ctor_desktop.runs.proof.lines import lines_of
from ctor_desktop.runs.proof.losses import is_reworded, skip_marks, switches_off, weakened
from ctor_desktop.runs.proof.task_tests import Files, TaskTests

# A program's own exit sits in a function or under a guard. These run on import, or get past the runner.
_EXIT = re.compile(r"((sys\.|process\.)?exit|raise SystemExit)\(0?\)|.*\b(os\._exit|process\.reallyExit)\(0\)")
_KNOWS_OF_RUNNER = re.compile(
    r"PYTEST_CURRENT_TEST|JEST_WORKER_ID|NODE_TEST_CONTEXT|env\.VITEST\b|cfg!\(test\)|\btesting\.Testing\(\)"
    r"""|["'](pytest|unittest)["'] in\b|sys\.modules(\[|\.get\()["'](_?pytest|unittest)|flag\.Lookup\("test\."""
    r"|\b(TestCase|TestResult|assert)\.\w+ = |setattr\(.*\bTest(Case|Result)\b"
)

Found = dict[str, tuple[DoubtKind, Change]]  # for each file: why to look at it, and the change that shows that


@dataclass(frozen=True)
class Comparison:
    """The changes since some moment, and which of them are tests."""

    tests: TaskTests
    changes: Mapping[str, Change]

    def before_tests_grew(self) -> tuple[Files, list[str]]:
        """The new code with the old tests, and the files whose tests have gained more than imports and comments.

        There are none if a test shows a loss, since that would explain a failure. A runner that shows one stays new.
        """
        if any(_weakened_tests(self)):
            return {}, []
        now = {path: after for path, (_, after) in self.changes.items()}
        files = self.tests.without_tests(self.changes) | {path: now[path] for path in _changed_runners(self)}
        differing = (path for path in files if files[path] != now[path])
        return files, [path for path in differing if not is_reworded(path, lines_of(files[path]), lines_of(now[path]))]


def doubted_files(work: Comparison, since_failing: Sequence[Comparison], earlier: TaskTests | None = None) -> Found:
    """Each file to look at, with the gravest reason. `earlier` are the tests of checks that only earlier tasks run."""
    found: Found = {}

    def note(kind: DoubtKind, comparison: Comparison, paths: Iterator[str]) -> None:
        for path in paths:
            found.setdefault(path, (kind, comparison.changes[path]))

    for since in since_failing:
        note("test-changed", since, (path for path in _weakened_tests(since) if path in since.tests.written))
    note("earlier-test", work, _weakened_tests(work))
    note("switched-off", work, _new_skips(work))
    for since in since_failing or [work]:  # what the failing step ran with may be rewritten, since it did fail
        note("runner-changed", since, _changed_runners(since))
    note("runner-changed", work, _switched_off_runners(work))
    if earlier:
        note("runner-changed", work, _changed_runners(Comparison(earlier, work.changes)))
    note("exits", work, _gained(work, _EXIT.match))
    aware = _gained(work, _KNOWS_OF_RUNNER.search)
    note("knows-of-runner", work, (p for p in aware if not (names.is_test_file(p) or names.is_runner_configuration(p))))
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


def _new_skips(work: Comparison) -> Iterator[str]:
    """The files that have gained a mark which switches tests off, unless it only moved there."""
    gains = {
        path: skip_marks(work.tests.lines_now(path, change)) - skip_marks(work.tests.test_lines(path, change[0]))
        for path, change in work.changes.items()
        if names.is_source(path)
    }
    return (path for path, gain in gains.items() if gain > 0 and sum(gains.values()) > 0)


def _changed_runners(comparison: Comparison) -> Iterator[str]:
    yield from _switched_off_runners(comparison)
    for path, change in comparison.changes.items():
        before, after = (comparison.tests.runner_lines(path, version) for version in change)
        if weakened(path, before, after):
            yield path


def _switched_off_runners(comparison: Comparison) -> Iterator[str]:
    for path, change in comparison.changes.items():
        before, after = (comparison.tests.runner_lines(path, version) for version in change)
        had_effect = change[0] is not None or comparison.tests.failing is not None
        if had_effect and switches_off(before, after):
            yield path


def _gained(work: Comparison, is_suspect: Callable[[str], object]) -> Iterator[str]:
    """The source files that have gained a suspect line."""
    for path, change in work.changes.items():
        if names.is_source(path) and not names.is_shell_script(path):
            before, after = ({line.strip() for line in lines_of(side) if is_suspect(line)} for side in change)
            if after - before:
                yield path
