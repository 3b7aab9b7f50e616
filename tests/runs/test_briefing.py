from pathlib import Path

import pytest

from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol.events import Counts, Evidence
from ctor_desktop.runs.briefing import step_words


@pytest.mark.parametrize(
    ("output", "shown"),
    [("one\ntwo\n", "one\ntwo"), ("x" * 400 + "\n3 passed\n", "3 passed"), ("x" * 400, "x" * 400)],
    ids=["short", "long", "one long line"],
)
def test_a_passing_checks_output_is_shown_in_whole_lines(output, shown):
    (step,) = parse_plan("- [ ] Test it.\n", Path("plan.md")).steps
    assert step_words(step, [Evidence("pytest", 0, output, 1)]).endswith(f"$ pytest (passed)\n{shown}")


def test_an_expected_failure_is_shown_by_its_errors():
    (step,) = parse_plan("- [ ] Test it.\n", Path("plan.md")).steps
    output = "not ok 1 wraps a value\n" + "ok 2 is as before\n" * 99 + "# fail 1\n"
    words = step_words(step, [Evidence("tape", 1, output, 1, must_fail=True, counts=Counts(99, 1))])
    assert words.endswith("(failed, as it must: 100 tests ran, 1 failed, 0 skipped)\nnot ok 1 wraps a value\n# fail 1")
