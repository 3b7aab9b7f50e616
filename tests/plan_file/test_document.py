from pathlib import PurePath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctor_desktop.plan_file.document import MAX_BYTES, MAX_STEPS, PlanError, read_plan
from ctor_desktop.plan_file.markdown import plan_tokens

TODOS = "---\nname: Named\ntodos:\n  - content: 'One. Verify: `a`'\n    status: completed\n  - content: Two\n---\n"


def read(text, path="plan/stem.md"):
    return read_plan(text, PurePath(path))


def texts(text):
    return [step.text for step in read(text).steps]


def test_every_kind_of_box():
    plan = read("- [x] a\n* [X] b\n+ [/] c\n1. [-] d\n2) [~]* e\n\n> -\t[ ]\\* f\n\n- [ ]任务\n- [ ]**g**\n- [ ]")
    assert [step.text for step in plan.steps] == [*"abcdef", "任务", "g", ""]
    assert [step.number for step in plan.steps if step.optional] == [5, 6]
    assert (plan.done, plan.total) == (2, 9)


@pytest.mark.parametrize(
    "text",
    [
        "```\n- [ ] a\n```",
        "~~~md\n- [ ] a",
        "    - [ ] a",
        "[ ] a",
        "- [x](link)",
        "- `[ ]` a",
        "- b [ ] a",
        "- [?] a",
        "<!--\n- [ ] a\n-->",
        "",
    ],
)
def test_what_is_no_step(text):
    assert texts(text) == []


@pytest.mark.parametrize("outer", ["```markdown", "```"])
@pytest.mark.parametrize("indent", ["", "  "])
def test_a_fence_inside_a_fence_is_nested(outer, indent):
    inner = ["```sh", "make", "```", "- [ ] inside"]
    text = "- [ ] a\n" + "".join(f"{indent}{line}\n" for line in [outer, *inner, "```"]) + "- [ ] b\n"
    assert texts(text) == ["a", "b"]
    assert [token.content.splitlines() for token in plan_tokens(text) if token.type == "fence"] == [inner]


def test_a_fence_that_would_never_close_is_read_plainly():
    assert texts("```\n```sh\n```\n- [ ] a\n") == ["a"]


@pytest.mark.parametrize(
    ("text", "path", "title"),
    [
        ("\ufeff## No\n# A **b** `c` [d](e) &amp; <i>\n# Later", "p.md", "A b c d & <i>"),
        ("```\n# No\n```\n> # No\n\nTitle\n===", "p.md", "Title"),
        ("---\nname: Named\n---\n# Heading", "p.md", "Heading"),
        ("---\r\n# comment\r\ntitle: Titled\r\n---\r\n", "p.md", "Titled"),
        ("---\nname: [broken\n---\n", "a.plan.md", "a.plan"),
        ("#\n", "specs/login/tasks.md", "login"),
    ],
)
def test_the_title(text, path, title):
    assert read(text, path).title == title


def test_cursors_todos_are_the_steps_where_there_are_no_boxes():
    plan = read(TODOS)
    assert (plan.title, texts(TODOS), plan.done, plan.commands) == ("Named", ["One.", "Two"], 1, ("a",))
    assert [token.content for token in plan_tokens(TODOS) if token.content] == ["[x] One. Verify: `a`", "[ ] Two"]
    assert [token.content for token in plan_tokens(TODOS + "- [ ] box") if token.content] == ["[ ] box"]
    assert texts(TODOS + "- [ ] box") == ["box"]


@pytest.mark.parametrize(
    ("todos", "cause"),
    [
        ("- content: a: b", "line 3"),
        ("- id: a", "no `content`"),
        ("- &a {content: a}\n- *a", "alias"),
        (" " + "[" * 900, "recursion"),
    ],
    ids=["colon", "content", "alias", "depth"],
)
def test_todos_that_cannot_be_read_are_a_fault(todos, cause):
    assert cause in read(f"---\ntodos:\n{todos}\n---\n").faults[0]


@pytest.mark.parametrize("top", ["---\n", "---\nname: never closed\n\n", "---\nname: a: b\n---\n"])
def test_rules_and_broken_front_matter_hide_no_step(top):
    assert texts(top + "- [ ] a\n\n---\n\n- [ ] b\n") == ["a", "b"]


def test_a_parent_comes_after_its_children():
    plan = read("- [ ] a\n\t- [ ] b\n\t\t- [ ] c\n\t- plain\n\t\t- [ ] d\n- [ ] e\n")
    assert [step.text for step in plan.order] == list("cbdae")
    assert [step.parent for step in plan.steps] == [None, 1, 2, 1, None]
    assert plan.steps[0].children == (2, 4)


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("# T\n## A\n- [ ] a\n- [ ] b\n## A\n- [ ] c", [("A", "ab"), ("A", "c")]),
        ("# T\n- [ ] a\n- [ ] b", [("T", "ab")]),
        ("## Tasks\n- [ ] a\n  - [ ] b\n- [ ] c", [("a", "ab"), ("c", "c")]),
        ("## Task 1: A\n- [ ] a\n  - [ ] b\n- [ ] c", [("Task 1: A", "abc")]),
        ("## 任务一：甲\n- [ ] a\n  - [ ] b\n- [ ] c", [("任务一：甲", "abc")]),
        ("- [ ] a\n- [ ] b", [("a", "a"), ("b", "b")]),
    ],
)
def test_tasks(text, tasks):
    plan = read(text)
    assert [(task.title, "".join(step.text for step in task.steps)) for task in plan.tasks] == tasks
    assert len({task.key for task in plan.tasks}) == len(tasks)
    assert all(step.task == task.key for task in plan.tasks for step in task.steps)


def test_keys_outlast_other_steps_and_renumbering():
    old = read("## Task 1: A\n- [ ] Test\n- [ ] Test\n## Task 2: B\n- [ ] Gone\n- [ ] Test\n").steps
    new = read("## Task 1: N\n- [ ] Test\n## Task 2: A\n- [x] Test\n- [ ] Test\n## Task 3: B\n- [ ] Test\n").steps
    assert [(step.key, step.task) for step in new[1:]] == [(step.key, step.task) for step in old if step.text != "Gone"]
    assert len({step.key for step in new}) == 4


def test_steps_that_differ_only_in_their_check_keep_their_keys():
    first, second = "- [ ] Test. Verify: `a`\n", "- [ ] Test. Verify: `b`\n"
    assert read(first + second).steps[1].key == read(second).steps[0].key


def test_a_step_that_only_says_to_commit():
    plain = ["Commit", "**Step 5: Commit**", "Commit the changes.", 'Commit: "Add a guard"', "提交", "T012 commit"]
    more = ["Commit and push", "Add the commit hook", "Commit. Verify: `make`"]
    plan = read("".join(f"- [ ] {text}\n" for text in plain + more))
    assert [step.says_commit for step in plan.steps] == [True] * len(plain) + [False] * len(more)


def test_a_steps_text_is_short_and_plain():
    assert texts("- [ ] **Add** `a_b` to\n  [the list](x).\n\n  Details.") == ["Add a_b to the list."]
    assert len(texts("- [ ] " + "word " * 1000)[0]) <= 200


def test_the_files_that_a_plan_names():
    plan = read("Edit `src/calc.py:12`, ./run.sh, docs/ and util.py. 修改lib\\a.c和`my 檔.txt`。")
    named = ["src/calc.py", "run.sh", "docs/a/b.md", "pkg/util.py", "lib/a.c", "my 檔.txt"]
    others = ["calc.py", "src/other.py", "til.py", "util.pyi", "y 檔.txt"]
    assert [path for path in named + others if plan.mentions(path)] == named


def test_the_largest_plan_is_read():
    assert len({step.key for step in read("- [ ] Same.\n" * MAX_STEPS).steps}) == MAX_STEPS


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("- [ ] a\n" * (MAX_STEPS + 1), "5,000 steps"),
        ("- [ ] a\n" * (MAX_BYTES // 8), "5,000 steps"),
        ("檔" * (MAX_BYTES // 2), "2 MB"),
        ("- " * 60 + "[ ] a", "49 levels"),
    ],
    ids=["steps", "far more steps", "bytes", "depth"],
)
def test_a_limit_is_named(text, limit):
    with pytest.raises(PlanError, match=limit):
        read(text)


PIECES = [
    "- ",
    "1. ",
    "> ",
    "[ ]",
    "[x]",
    "*",
    "`",
    "```",
    "a",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    "Verify:",
    "with",
    "# ",
    "|",
]


@given(
    st.lists(st.sampled_from([*PIECES, "\n- [ ] ", "---\n", "todos:", "<!--", "-->", "\\"]), max_size=40).map("".join)
)
def test_any_text_can_be_read(text):
    plan = read(text)
    assert [step.number for step in plan.steps] == list(range(1, plan.total + 1))
    assert sorted(plan.order, key=lambda step: step.number) == list(plan.steps)


@pytest.mark.parametrize(
    "text",
    [
        "# T\n\n**Goal:** Trim `names`\nfirst.\n**Architecture:** None.\n",
        "## Goal\n\nTrim `names` first.\n\nMore.\n",
        "**目标**：Trim `names` first.\n",
        "---\noverview: Trim `names` first.\n---\n",
    ],
)
def test_the_goal(text):
    assert read(text).goal == "Trim `names` first."


def test_steps_and_tasks_know_their_lines():
    plan = read("---\nname: N\n---\r\n## Task 1\r\n\r\n- [ ] a\r\n  - [ ] b\r\n## Task 2\n- [ ] c\n")
    assert ([task.line for task in plan.tasks], [step.line for step in plan.steps]) == ([4, 8], [6, 7, 9])
