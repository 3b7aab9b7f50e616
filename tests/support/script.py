"""A plan for the test project, and the replies that draft it and carry it out."""

from tests.support.model_server import Call, Say

PATH = "plan/2026-01-05-shout.md"
PLAN = """\
# Shout the greeting

## Task 1: Add shouting

- [ ] Write `check.sh`.
  Verify fails: `sh check.sh` with `quiet`
- [ ] Shout in `greet.py`.
  Verify: `sh check.sh`

## Task 2: Document it

- [ ] Say so in `README.md`.
  Verify: `grep -q loudly README.md`
"""
CHECKS = {"Task 1: Add shouting": "sh check.sh", "Task 2: Document it": "grep -q loudly README.md"}


def draft(text=PLAN, path=PATH):
    return [Call("write_file", path=path, content=text), Call("exit_plan_mode", path=path)]


def first_task():
    return [
        Call("write_file", path="check.sh", content="grep -q upper greet.py || { echo quiet; exit 1; }\n"),
        Call("finish_step", step=1),
        Call("edit_file", path="greet.py", old="+ name", new="+ name.upper()"),
        Call("finish_step", step=2),
    ]


def second_task():
    return [
        Call("edit_file", path="README.md", old="hello", new="hello loudly"),
        Call("finish_step", step=3),
        Say("It shouts."),
    ]


def finish(step, **arguments):
    return Call("finish_step", step=step, **arguments)


def ticks(project, path=PATH):
    return project.read(path).count("[x]")
