import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.system.counts import read_counts
from ctor_desktop.system.excerpts import failure_excerpt, last_lines
from ctor_desktop.system.text import abridged
from tests.system.test_counts import recorded

LINES = st.lists(st.text("ab é", min_size=1, max_size=20).map("<{}>".format), min_size=1, max_size=200)


@pytest.mark.parametrize(
    "runner", ["pytest", "unittest", "jest", "vitest", "node", "mocha", "go", "cargo", "gradle", "dotnet"]
)
def test_a_failure_is_given_without_the_tests_that_passed(runner):
    excerpt = failure_excerpt(recorded(f"{runner}/failing_verbose"))
    assert "wrong" in excerpt.lower()
    assert not re.search(r"(?i)^(?!.*\|).*(?:\b|_|Test)(?:one|two)\b(?!\(\))", excerpt, re.MULTILINE)


@pytest.mark.parametrize("runner", ["pytest", "jest", "node", "mocha", "cargo", "ctest", "maven", "rspec", "dotnet"])
def test_the_summary_of_a_failure_stays(runner):
    output = recorded(f"{runner}/failing")
    assert read_counts(failure_excerpt(output)) == read_counts(output)


def test_a_long_failure_is_given_by_its_first_errors_and_its_end():
    noise = [f"compiling unit {number}" for number in range(2000)]
    errors = [f"calc.c:{number}: error: wrong" for number in range(2000)]
    lines = failure_excerpt("\n".join([*noise, *errors, "2000 errors generated."])).splitlines()
    assert lines[:7] == ["[1995 lines left out]", *noise[-5:], errors[0]]
    assert lines[-1] == "2000 errors generated."
    assert len("\n".join(lines)) < 5100


@given(LINES, st.integers(200, 600))
def test_no_line_is_cut(lines, limit):
    text = "\n".join(lines)
    for short in (failure_excerpt(text, limit), last_lines(text, limit), abridged(text, limit + 100)):
        assert {line for line in short.splitlines() if not line.startswith("[")} <= set(lines)
        assert short.endswith(lines[-1])


def test_a_line_that_alone_is_too_long_says_what_is_missing():
    assert last_lines("x" * 9000, 300) == "x" * 500 + " [8500 more characters on this line]"
