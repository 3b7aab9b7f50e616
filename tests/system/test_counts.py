"""Each file in `runner_output` is a command and what it really printed, for a project of two or three tests.

The runners: pytest 9, Python 3.11's unittest, jest 30, vitest 3, node 20, mocha 12, go 1.26, cargo 1.95, CTest 3.25,
Maven 3.8 with Surefire 2.22, Gradle 9.3, RSpec 3.12, and .NET 9's VSTest with a small test adapter of our own.
"""

from pathlib import Path

import pytest

from ctor_desktop.protocol.events import Counts
from ctor_desktop.system.counts import read_counts
from ctor_desktop.system.screen import plain_output

OUTPUTS = Path(__file__).parent / "runner_output"
USUAL = {
    **dict.fromkeys(("passing", "passing_quiet", "passing_verbose", "passing_spec", "colour", "json"), Counts(2)),
    **dict.fromkeys(("skipped", "skipped_verbose", "subtests_skipped", "filtered"), Counts(skipped=2)),
    **dict.fromkeys(("none", "none_verbose", "empty", "switched_off"), Counts()),
    **dict.fromkeys(("passing_silent", "passing_dots", "modules_quiet", "partly_counted", "partly_filtered")),
    **dict.fromkeys(("failing", "failing_silent"), Counts(1, 1, 1)),
    **dict.fromkeys(("class_skipped", "class_skipped_verbose"), Counts(1, 0, 1)),
    "failing_verbose": Counts(3, 1, 1),
    "modules": Counts(4),
}
PARTICULAR = {
    "pytest/broken": Counts(failed=1),
    "pytest/collected": Counts(),
    "pytest/subtests": Counts(1),
    "unittest/class_skipped_quiet": Counts(skipped=1),  # the same words as for one skipped test and no other
    "jest/broken": Counts(),
    "vitest/broken": Counts(),
    "rspec/broken": Counts(failed=1),
    "ctest/disabled": Counts(skipped=1),
    "go/passing_quiet": None,
    "go/failing_quiet": None,
    "go/broken": None,
    "gradle/passing_quiet": None,
    "gradle/failing_module": None,
    "gradle/skipped": None,  # a build may name its skipped tests and not those that pass
    "several/counted": Counts(3, 0, 1),
}


def recorded(name):
    return plain_output((OUTPUTS / f"{name}.txt").read_text(encoding="utf-8").partition("\n")[2])


@pytest.mark.parametrize("name", sorted(f"{path.parent.name}/{path.stem}" for path in OUTPUTS.glob("*/*.txt")))
def test_the_counts_in_a_runners_real_output(name):
    expected = PARTICULAR[name] if name in PARTICULAR else USUAL[name.partition("/")[2]]
    assert read_counts(recorded(name)) == expected


def test_no_runner_is_counted_twice_or_mistaken_for_another():
    runners = [path.name for path in sorted(OUTPUTS.iterdir()) if path.name != "several"]
    assert read_counts("\n".join(recorded(f"{runner}/failing") for runner in runners)) == Counts(13, 13, 13)


@pytest.mark.parametrize(
    "output",
    [
        "",
        "All checks passed!\n",
        "Success: no issues found in 12 source files\n",
        "Found 0 errors in 3 files\n",
        "3 files reformatted in 0.12s\n",
        "12 modules transformed in 1.20s\n",
        "docs say: 0 passed in 0.01s\n",
        "Files=1, Tests=4,  0 wallclock secs\nResult: PASS\n",
    ],
)
def test_other_output_has_no_counts(output):
    assert read_counts(output) is None
