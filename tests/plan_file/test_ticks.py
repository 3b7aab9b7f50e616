from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.plan_file.document import PlanError, read_plan
from ctor_desktop.plan_file.ticks import same_but_for_ticks, set_ticks, without_ticks

# "@" marks the box of each step.
BLOCKS = [
    "- [@] Same [ ] text",
    "1. [@]* 可选 😀\u2028\x0c\x85\n\t* [@] child\n\t  Verify: `test [ ]`",
    "> + [@] quoted",
    "-\n  [@] on the next line",
    "- - [@] two markers",
    "```markdown\n```sh\n```\n- [ ] no step\n```",
    "## Heading [ ]",
]
PLAN = "# T\n\n- [ ] One two.\n  Verify: `echo 'a b'`\n- [ ] Three.\n\n```py\nif a:\n    b\n```\n"


@given(
    st.sampled_from(["", "\ufeff", "\ufeff---\nname: 名 [ ]\n---\n"]),
    st.lists(st.sampled_from(BLOCKS), max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.randoms(),
)
def test_a_tick_changes_its_box_and_nothing_else(top, blocks, newline, dice):
    form = (top + "\n\n".join(blocks)).replace("\n", newline).replace("@", "{}")
    states = [dice.choice(" xX-~") for _ in range(form.count("{}"))]
    numbers = [number for number in range(1, len(states) + 1) if dice.random() < 0.5]
    after = ["x" if number in numbers and state != "X" else state for number, state in enumerate(states, 1)]
    text = form.format(*states)
    ticked = set_ticks(text, numbers)
    assert ticked == form.format(*after)
    assert without_ticks(ticked) == form.format(*" " * len(states))
    assert same_but_for_ticks(text, ticked)
    assert [step.done for step in read_plan(ticked, PurePath("p")).steps] == [state in "xX" for state in after]


def test_a_tick_can_be_taken_back():
    assert set_ticks("- [X] a\n- [x] b\n", [1], done=False) == "- [ ] a\n- [x] b\n"


@pytest.mark.parametrize("number", [0, 3])
def test_a_step_that_is_not_there_is_named(number):
    with pytest.raises(PlanError, match=f"no step {number}"):
        set_ticks(PLAN, [number])


@pytest.mark.parametrize(
    ("todo", "ticked"),
    [
        ("content: 'status: 😀'\n    status: pending # note", "content: 'status: 😀'\n    status: completed # note"),
        ('status: "in_progress"\n    content: a', "status: completed\n    content: a"),
        ("content: a\n    status:", "content: a\n    status: completed"),
        ("id: a\n    content: a", "id: a\n    status: completed\n    content: a"),
        ("{content: a}", "{status: completed, content: a}"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_ticking_a_todo_sets_its_status(todo, ticked, newline):
    before, after = (f"\ufeff---\ntodos:\n  - {each}\n---\n".replace("\n", newline) for each in (todo, ticked))
    assert set_ticks(before, [1]) == after
    assert same_but_for_ticks(before, after)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", " \n"),
        ("One two", "One\n  two"),
        ("\n  V", "\n\n    V"),
        ("# T", "\ufeff#  T"),
        ("    b", "    b\n"),
    ],
)
def test_white_space_that_changes_nothing(old, new):
    assert same_but_for_ticks(PLAN, PLAN.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("a b", "a  b"),
        ("- [ ] Three", "  - [ ] Three"),
        ("\n- [ ] Three", " - [ ] Three"),
        ("\n  V", "\n\n        V"),
        ("    b", "b"),
        ("[ ] Three", "[ ]* Three"),
        ("One two", "Onetwo"),
        ("# T", "# U"),
    ],
)
def test_changes_that_make_another_plan(old, new):
    assert not same_but_for_ticks(PLAN, PLAN.replace(old, new))


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_an_odd_space_in_the_markup_hides_nothing(space):
    text = "# T\n## Task 1: Go\n- [ ] One\n  Verify: `true`\n1. [ ] Two\n".replace(" ", space)
    plan = read_plan(set_ticks(text, [2]), PurePath("p.md"))
    assert ([task.title for task in plan.tasks], plan.done, plan.total) == (["Task 1: Go"], 1, 2)
    assert (plan.commands, plan.text) == (("true",), text.replace(f"[{space}]{space}Two", f"[x]{space}Two"))
