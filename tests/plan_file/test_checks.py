from pathlib import PurePath

import pytest

from ctor_desktop.plan_file.document import Check, read_plan


def read(text):
    return read_plan(text, PurePath("plan.md"))


def commands(text):
    return [[check.command for check in step.checks] for step in read(text).steps]


@pytest.mark.parametrize(
    "label",
    ["Verify:", "verify :", "VERIFY：", "**Verify:**", "**Verify**:", "**Verify：**", "_Verify_:", "__Verify:__"],
)
@pytest.mark.parametrize(
    "place",
    [
        "- [ ] Do it. {} `make`",
        "- [ ] Do it. ({} `make`)",
        "- [ ] Do it.\n  {} `make`",
        "- [ ] Do it.\n{} `make`",
        "- [ ] Do it.\n\t{} `make`",
        "- [ ] Do it.\n  - {} `make`",
        "- [ ] Do it.\n- {} `make`",
        "- [ ] Do it.\n\n  {} `make`",
        "- [ ] Do it.\n\nSome words.\n\n{} run `make` and see it pass.",
        "- [ ] Do it.\n  {}\n  `make`",
        "- [ ] Do it.\n  {}\n\n  `make`",
        "- [ ] Do it.\n  {}\n  - `make`",
        "- [ ] Do it.\n  {}\n  ```sh\n  make\n  ```",
        "- [ ] Do it.\n  {}\n```\nmake\n```",
        "- [ ] Do it.\n\n{}\n\n```console\n$ make\nok\n```",
        "> - [ ] Do it.\n>   {} `make`",
        "- [ ] Do it.\r  {} `make`\r",
    ],
)
def test_a_label_in_any_spelling_and_place(label, place):
    plan = read(place.format(label))
    assert [(step.text, step.checks) for step in plan.steps] == [("Do it.", (Check("make"),))]
    assert plan.faults == ()


@pytest.mark.parametrize(
    ("line", "checks"),
    [
        ("Verify fails: `t`", [Check("t", True)]),
        ("**Verify Fails:** `t` with `No key`.", [Check("t", True, "No key")]),
        ("Verify fails: `t` with a `KeyError`", [Check("t", True, "KeyError")]),
        ("Verify fails: `t`\n  with `KeyError`", [Check("t", True, "KeyError")]),
        ('Verify fails: `t` with "no key".', [Check("t", True, "no key")]),
        ("Verify fails: `t` with KeyError", [Check("t", True, "KeyError")]),
        ("Verify fails:\n  ```\n  t\n  ```\n  with `KeyError`", [Check("t", True, "KeyError")]),
        ("Verify: `t` with no warnings", [Check("t")]),
        ("Verify: `` test `id -u` ``", [Check("test `id -u`")]),
        ("Verify: `grep 'Verify: *a*  b\\' f`", [Check("grep 'Verify: *a*  b\\' f")]),
        ("Verify: `make\n      test`", [Check("make test")]),
        ("Verify: `a`, `b` and `c`", [Check("a"), Check("b"), Check("c")]),
        ("Verify fails: `a`\n  Verify: `b` Verify: `c`", [Check("a", True), Check("b"), Check("c")]),
        ("Verify:\n  - `a`\n  - `b`", [Check("a"), Check("b")]),
        ("Verify:\n  ```\n  cd a\n  make\n  ```", [Check("cd a\nmake")]),
        ("然后运行。Verify：`pytest -k 除法`。", [Check("pytest -k 除法")]),
        ("Document the `Verify: x` label, pre-verify: too, and ssl_verify: `false`.", []),
        ("```\n  Verify: `a`\n  ```", []),
        ("Open the page and verify: it loads.", []),
        ("Run it and verify:\n  ```\n  3 passed\n  ```", []),
        ("Then verify: `a`", [Check("a")]),
        ("- Verify `divide` returns a float", []),
    ],
)
def test_what_a_line_checks(line, checks):
    plan = read(f"- [ ] Do it.\n  {line}\n")
    assert (list(plan.steps[0].checks), plan.faults) == (checks, ())


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Verify: pytest -q", "no command"),
        ("Verify: the file `a.py` exists", "no command"),
        ("Verify:", "no command"),
        ("Verify: ` `", "no command"),
        ("Verify:\n  ```\n  ```", "no command"),
        ("Verify:\n  - it looks right", "no command"),
        ("Verify:\n  ```json\n  {}\n  ```", "no command"),
        ("Verify: `pytest", "backticks"),
        ("Verify: `echo `date``", "backticks"),
        ("Verify: `test `cat n` = 1`", "backticks"),
        ("Verify: `rm -r `./where` now`", "backticks"),
        ("Verify: `echo \\`date\\``", "backticks"),
        ("Verify: `pytest` fails", "Verify fails:"),
        ("Verification: `pytest`", "label must be"),
        ("- **Verify it fails:** `pytest`", "label must be"),
        ("Verify `pytest`", "label must be"),
        ("验证：`pytest`", "label must be"),
        ("\n        Verify: `pytest`", "indented"),
    ],
)
def test_a_line_that_is_not_understood_is_a_fault_and_runs_nothing(line, fault):
    plan = read(f"- [ ] First.\n- [ ] Do it.\n  {line}\n- [ ] `last`\n")
    assert plan.commands == ()
    (message,) = plan.faults
    assert message.startswith("Step 2: ")
    assert fault in message


@pytest.mark.parametrize("word", ["prints", "with"])
def test_a_promise_that_cannot_be_checked_is_a_fault(word):
    plan = read(f"- [ ] Do it. Verify: `greet` {word} `Hello`")
    assert plan.commands == ("greet",)
    assert "would not be checked" in plan.faults[0]


@pytest.mark.parametrize(
    "text", ["Verify: `a`\n\n- [ ] x", "- [ ] x\n\n## End\n\nVerify: `a`", "- [ ] x\n## Verify: `a`"]
)
def test_a_check_outside_any_step_is_a_fault(text):
    assert read(text).faults == ('"Verify: `a`" belongs to no step. Put it under the checkbox that it checks.',)


def test_checks_go_to_the_step_that_they_are_written_under():
    text = (
        "- [ ] p\n  Verify: `p`\n  - [ ] a\n    Verify: `a`\n  - [ ] b\n  - Verify: `b`\n\n  Verify: `q`\n\nVerify: `r`"
    )
    assert commands(text) == [["p", "q", "r"], ["a"], ["b"]]
    assert read(text).commands == ("a", "b", "p", "q", "r")


def test_a_box_that_is_only_a_check():
    (step,) = read("- [ ] Verify: `make`").steps
    assert (step.text, step.checks) == ("Verify: make", (Check("make"),))
