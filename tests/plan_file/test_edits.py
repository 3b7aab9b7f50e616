from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.plan_file.document import PlanError, read_plan
from ctor_desktop.plan_file.edits import without_task

# "@" is the task's own number.
STEPS = [
    "- [ ] Step @ 步骤\n  Verify: `run @`\n",
    "- [x] Step @\n  - [ ] child\n    Verify fails: `red @` with `no`\n",
    "- [ ] Step @\n\nVerify fails:\n\n```sh\n## not a heading @\n```\n\nwith `no`\n",
    "- [ ] Step @\n- Verify:\n  - `one @`\n  - `two @`\n",
    "1. [ ]* Step @\n",
]
SECTIONS = [f"## Task @: Part @\n\nWords.\n\n{step}\n### Notes\n\nMore.\n\n" for step in STEPS]
SECTIONS += [f"Task @\n---\n{step}" + "\n" for step in STEPS]
TODOS = [
    "  - id: t@\n    content: 'Do @. Verify: `run @`'\n    status: completed\n",
    "  - content: |\n      Do @ - 步骤\n      Verify: `run @`\n",
    "  - {content: Do @, status: pending}  # remark\n",
    "  -\n    content: Do @\n    dependencies:\n      - a\n    status:\n",
]
PLANS = [
    ("# Title\n\nIntro.\n\n", SECTIONS, "## Risks\n\nNone.\n"),
    ("", STEPS, ""),
    ("---\nname: N\ntodos:\n", TODOS, "isProject: false\n---\n\n# Title\n"),
    ("---\ntodos: [", ["{content: Do @}, ", "{content: 'a, b @', status: done},\n  "], "]\n---\n"),
]


def read(text):
    return read_plan(text, PurePath("plan.md"))


def leave_out(text, index):
    return without_task(text, read(text).tasks[index].key)


@given(st.sampled_from(PLANS), st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n", "\r"]), st.data())
def test_the_other_tasks_keep_their_bytes_and_checks(form, mark, newline, data):
    top, forms, bottom = form
    chosen = data.draw(st.lists(st.sampled_from(forms), min_size=1, max_size=6))
    parts = [part.replace("@", str(number)) for number, part in enumerate(chosen)]
    index = data.draw(st.integers(0, len(parts) - 1))

    def whole(parts):
        return (mark + top + "".join(parts) + bottom).replace("\n", newline)

    before, after = read(whole(parts)), read(leave_out(whole(parts), index))
    assert after.text == whole(parts[:index] + parts[index + 1 :])
    kept = [step for step in before.steps if step.task != before.tasks[index].key]
    assert [(s.key, s.checks, s.done) for s in after.steps] == [(s.key, s.checks, s.done) for s in kept]
    assert after.faults == ()


def test_a_heading_stays_if_it_is_the_title_or_has_other_tasks_under_it():
    assert leave_out("# Title\n\n- [ ] a\n\n## Next\n\n- [ ] b\n", 0) == "# Title\n\n## Next\n\n- [ ] b\n"
    assert leave_out("## Phase 1\n- [ ] a\n### Task 1\n- [ ] b\n", 0) == "## Phase 1\n### Task 1\n- [ ] b\n"


def test_the_next_numbered_step_does_not_run_into_a_paragraph():
    assert leave_out("Steps:\n1. [ ] a\n2. [ ] b\n", 0) == "Steps:\n\n2. [ ] b\n"


def test_what_cannot_be_left_out_is_refused():
    with pytest.raises(PlanError, match="no longer has"):
        without_task("- [ ] a\n", "gone")
    with pytest.raises(PlanError, match="without changing other steps"):
        leave_out("---\ntodos:\n- content: hidden\n---\n- [ ] a\n", 0)
