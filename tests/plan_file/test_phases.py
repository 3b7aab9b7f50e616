from pathlib import PurePath

import pytest

from ctor_desktop.plan_file.document import read_plan


def plan_of(outline):
    """A plan from its headings, parted by bars. One that ends in a plus has a step."""
    return read_plan("# Shop\n" + outline.replace("+", "\n- [ ] Do it").replace("|", "\n"), PurePath("p.md"))


@pytest.mark.parametrize(
    ("outline", "tasks"),
    [
        (
            "## Phase 1: Store|### Success Criteria:|#### Automated:+|#### Manual:+|## Phase 2: Cart|### Checks+",
            {"Phase 1: Store": 2, "Phase 2: Cart": 1},
        ),
        ("## Phase 3: Story+|### Tests for User Story 1+|### Implementation for User Story 1+", {"Phase 3: Story": 3}),
        ("## **Phase B** - Store|### Back end+|### Front end+", {"Phase B - Store": 2}),
        ("## 第一阶段：商店|### 后端+|### 验收标准+", {"第一阶段：商店": 2}),
        ("## Add the store|### Steps+|### Acceptance criteria+", {"Add the store": 2}),
        ("## Phase 1|### Task 1.1+|#### Verification+|### Task: Cart+", {"Task 1.1": 2, "Task: Cart": 1}),
        ("## Phase 1|### 1.1 Store+|### 1.2 Cart+", {"1.1 Store": 1, "1.2 Cart": 1}),
        ("## 3. The work|### Store+|### Cart+|### Testing+", {"Store": 1, "Cart": 1, "Testing": 1}),
        ("## Tasks|### Store+|### Verification+", {"Store": 1, "Verification": 1}),
        ("## Store+|## Success criteria+", {"Store": 1, "Success criteria": 1}),
    ],
)
def test_a_sub_heading_belongs_to_its_phase(outline, tasks):
    assert {task.title: len(task.steps) for task in plan_of(outline).tasks} == tasks


def test_a_task_has_its_whole_section_only_if_no_other_task_is_in_it():
    plan = plan_of("## Phase 1|### Task 1+|### Success criteria+|## Phase 2|### Notes|### Success criteria+")
    assert [(task.line, task.end) for task in plan.tasks] == [(3, 4), (6, 6), (7, 10)]
