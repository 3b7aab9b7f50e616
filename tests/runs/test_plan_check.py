"""The whole plan check on a small project, with the commands tried in the real sandbox."""

from pathlib import PurePath

import pytest

from ctor_desktop.modes import SandboxProfile
from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.plan_file.lint import findings
from ctor_desktop.runs.trials import try_checks
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.processes import Process, shell_argv

pytestmark = pytest.mark.anyio

TEST = """import unittest
from greet import greet

class Greet(unittest.TestCase):
    def test_name(self):
        self.assertEqual(greet("A"), "Hello A")
"""
PLAN = """# Shout a greeting

**Goal:** `shout` greets in capitals.

## Files

- Create: `shout.py`
- Create: `tests/test_shout.py`
- Modify: `README.md`

## Task 1: Add shout

- [ ] Test a plain name in `tests/test_shout.py`.
  Verify fails: `python3 -m unittest tests.test_shout` with `No module named`
- [ ] Write `shout(name)` in `shout.py`.
  Verify: `python3 -c 'import shout'`

## Task 2: Document it

- [ ] Describe it in `README.md`.
  Verify: `grep -q shout README.md`

## Task 3: Check everything

- [ ] Run all the tests.
  Verify: `python3 -m unittest`
"""
CHINESE = """# 去掉名字两端的空格

**目标：** 问候语里没有多余的空格。

## 涉及文件

- 修改：`greet.py`（第 2 行）
- 新建：`tests/test_trim.py`

## 任务 1：去掉空格

- [ ] 在 `tests/test_trim.py` 中添加测试，不必等待定时器。
  Verify fails：`python3 -m unittest tests.test_trim`
- [ ] 修改 `greet`，并删除旧的TODO注释。
  Verify：`grep -q strip greet.py`
"""
PER_TASK = """# Settings Implementation Plan

### Task 1: Read settings

**Files:**
- Create: `conf/settings.py`
- Modify: `greet.py:1-2` (import `conf/settings.py`)
- Test: `tests/test_settings.py`

- [ ] **Step 1: Read the file**

Verify:

```sh
cd conf && python3 settings.py
```

- [ ] **Step 2: Commit**

### Task 2: Add a default

**Files:**
- Modify: `conf/settings.py`, `tests/*.py`

- [ ] **Step 1: Fall back to "Hello"**
  Verify: `python3 conf/settings.py | grep Hello`
"""
CURSOR = """---
name: Keep a TODO list
todos:
  - id: model
    content: "Hold the TODO items in a List<Item>. Verify: `grep -q Item greet.py`"
    status: pending
  - id: page
    content: "Show each todo in an <li>, with a placeholder when empty. Verify: `grep -q '<li>' greet.py`"
    status: pending
---

## Files to modify

- [greet.py](greet.py)
"""
RED_THEN_GREEN = """# Trim names

- [ ] Add a case with spaces to `tests/test_greet.py`.
  Verify fails: `python3 -m unittest` with `AssertionError`
- [ ] Trim the name.
  Verify: `python3 -m unittest`
"""
DOCUMENTED, DESCRIBE, README = "grep -q shout README.md", "Describe it in `README.md`.", "Modify: `README.md`"

SOUND = {
    "our format": PLAN,
    "Chinese": CHINESE,
    "files by task": PER_TASK,
    "Cursor": CURSOR,
    "red then green": RED_THEN_GREEN,
    "saved on Windows": "\ufeff" + PLAN.replace("tests/", "tests\\").replace("\n", "\r\n"),
    "partly done": PLAN.replace("test_shout", "test_greet").replace("[ ]", "[x]", 1),
    "a script that it makes": PLAN.replace(README, "Create: `bin/docs.sh`").replace(DOCUMENTED, "./bin/docs.sh"),
    "a tool that it installs": PLAN.replace(DESCRIBE, "Install `doclint`.").replace(DOCUMENTED, "doclint README.md"),
    "a test that lacks its subject": PLAN.replace(DOCUMENTED, "bash tests/cli.sh"),
}
# A sound plan, the words to replace and their replacement; then the fault's kind, and what its report names.
FAULTY = [
    (PLAN, README, "Modify: `docs/guide.md`", "missing file", "docs/guide.md"),
    (PLAN, README, "Delete: `legacy.py`", "missing file", "legacy.py"),
    (PER_TASK, "greet.py:1-2", "src/greet.py:1-2", "missing file", "src/greet.py"),
    (CHINESE, "修改：`greet.py`", "修改：`问候.py`", "missing file", "问候.py"),
    (CURSOR, "(greet.py)", "(todo.py)", "missing file", "todo.py"),
    (PLAN, README, "Create: `README.md`", "existing file", "README.md"),
    (CHINESE, "新建：`tests/test_trim.py`", "新建：`tests/test_greet.py`", "existing file", "tests/test_greet.py"),
    (PLAN, f"  Verify: `{DOCUMENTED}`\n", "", "no check", "Task 2: Document it"),
    (CURSOR, " Verify: `grep -q Item greet.py`", "", "no check", "Hold the TODO items"),
    (PLAN, f"`{DOCUMENTED}`", "read it through", "unread check", "read it through"),
    (PLAN, "Verify: `grep", "Verification: `grep", "unread check", "Verification"),
    (PLAN, DESCRIBE, "Describe it. TODO: choose the section", "placeholder", "TODO"),
    (PLAN, "`shout` greets in capitals.", "TBD", "placeholder", "TBD"),
    (PLAN, README, "Modify: `<path>`", "placeholder", "<path>"),
    (CHINESE, "不必等待定时器", "用例待定", "placeholder", "待定"),
    (PLAN, DOCUMENTED, "grepp -q shout README.md | sort", "cannot run", "grepp"),
    (PLAN, DOCUMENTED, "grep -q 'shout README.md", "cannot run", "'shout"),
    (PLAN, "-m unittest tests", "-m unitest tests", "cannot run", "unitest"),
    (PLAN, DOCUMENTED, "test -f README.md", "proves nothing", "Task 2: Document it"),
    (RED_THEN_GREEN, "  Verify fails: `python3 -m unittest` with `AssertionError`\n", "", "proves nothing", "Trim"),
]


@pytest.fixture
async def faults_of(project, home):
    project.write("tests/__init__.py", "")
    project.write("tests/test_greet.py", TEST)
    project.write("tests/cli.sh", "shout-cli Ada\n")

    async def offline(host, private):
        return False

    sandbox = Sandbox(project.root, home / "ctor/scratch", [home / "ctor"], offline)

    async def run(command):
        await sandbox.drop_scratch()
        return await sandbox.run(Process(shell_argv(command, strict=True), project.root), SandboxProfile.SCRATCH)

    async def check(text):
        plan = read_plan(text, PurePath("plan.md"))
        trials = [each async for each in try_checks(plan, "", {}, run)]
        assert "not tried" not in {each.prospect for each in trials}
        return [
            *((finding.kind, finding.text) for finding in findings(plan, project.has)),
            *((each.prospect, each.command) for each in trials if each.prospect == "cannot run"),
            *(("proves nothing", task.title) for task in plan.tasks if task.key in trials[-1].hollow),
        ]

    yield check
    await sandbox.close()


@pytest.mark.parametrize("name", SOUND)
async def test_a_sound_plan_is_not_flagged(faults_of, name):
    assert await faults_of(SOUND[name]) == []


@pytest.mark.parametrize("case", FAULTY, ids=lambda case: f"{case[3]}: {case[4]}")
async def test_a_planted_fault_is_found_and_nothing_else(faults_of, case):
    sound, words, fault, kind, named = case
    ((found_kind, report),) = await faults_of(sound.replace(words, fault))
    assert found_kind == kind
    assert named in report
