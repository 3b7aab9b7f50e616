from pathlib import Path

import pytest

from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol.events import Evidence
from ctor_desktop.runs.briefing import step_words


@pytest.mark.parametrize(
    ("output", "shown"),
    [("one\ntwo\n", "one\ntwo"), ("x" * 400 + "\n3 passed\n", "3 passed"), ("x" * 400, "x" * 400)],
    ids=["short", "long", "one long line"],
)
def test_a_passing_checks_output_is_shown_in_whole_lines(output, shown):
    (step,) = parse_plan("- [ ] Test it.\n", Path("plan.md")).steps
    assert step_words(step, [Evidence("pytest", 0, output, 1)]).endswith(f"$ pytest (passed)\n{shown}")
