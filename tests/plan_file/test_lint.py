from pathlib import PurePath

import pytest

from ctor_desktop.plan_file.document import read_plan
from ctor_desktop.plan_file.lint import findings

THERE = {"app.py", "src", "src/core.py", "src/my file.py", "src/[id].tsx", "Makefile"}
TASK = "\n## Task 1: Work\n\n- [ ] Do it.\n  Verify: `true`\n"


def found(text):
    return findings(read_plan(text, PurePath("plan.md")), THERE.__contains__)


def briefly(text):
    return [(finding.kind, finding.text.split()[0], finding.line) for finding in found(text)]


MODIFYING = [
    "## Files\n\n- Modify: `@`",
    "## Files\n\n- Delete: `./@`.",
    "## Files\n\n- Modify `@:12-30` (create a new flag if it is set, as in `other.py`)",
    "## Files\n\n- Modify: `app.py`, `Makefile` and `@#L3`",
    "## Files\n\n- Modify: @ - the parser",
    "## Files\n\n- Rename: `@` to `src/other.py`",
    "## Files\n\n- `@` (modify)",
    "## Files\n\n- `@` — modified",
    "## Files\n\n- Modify:\n  - `@`\n    - add `os.path`",
    "## Files\n\n### Modified\n\n1. [core](@)",
    "## 3. Files to Modify\n\n- **`@`**: the parser",
    "## File changes\n\n| File | Action | Why |\n|-|-|-|\n| `@` | Modify | x |",
    "## Files\n\n| Action | File |\n|-|-|\n| **Edit** | @ |",
    "**Files:**\n- **Modify:** `@::parse`",
    "**Files:**\nModify: `@`",
    "Files to change: modify `@`",
    "## 文件\n\n- 修改：`@`（解析）",
    "## 二、需要修改的文件\n\n- `@`",
    "## Changes\n\n#### [MODIFY] [core](@)",
    "## Files\n\nAll in `src`:\n\n- Modify: `@` in `parse()`",
    "## Files\n\nCreate: `new.py`\nModify: `@`",
    "## Scope\n\n- Modify: `@`",
]
CREATING = [
    "## Files\n\n- Create: `@`",
    "## Files\n\n- Modify: `app.py`\n- New file: `@` with `helper.run`",
    "## New files\n\n- `@`",
    "Files:\n- `@` (new)",
    "## 涉及文件\n\n- 新建 `@`",
    "## 文件清单\n\n- `@`（新增）",
]


def line_of(form):
    return form[: form.index("@")].count("\n") + 1


@pytest.mark.parametrize("form", MODIFYING)
def test_a_file_to_modify_must_exist(form):
    assert briefly(form.replace("@", "src/gone.py") + TASK) == [("missing file", "src/gone.py", line_of(form))]
    assert briefly(form.replace("@", "src/core.py") + TASK) == []


@pytest.mark.parametrize("form", CREATING)
def test_a_file_to_create_must_not_exist(form):
    assert briefly(form.replace("@", "src/core.py") + TASK) == [("existing file", "src/core.py", line_of(form))]
    assert briefly(form.replace("@", "src/gone.py") + TASK) == []


@pytest.mark.parametrize(
    "entries",
    [
        "- Create: `new.py`\n- Modify: `new.py`",
        "- Modify: `new.py`\n- Create: `new.py`",
        "- Delete: `app.py`\n- Create: `app.py`",
        "- Create: `lib/`\n- Modify: `lib/a.py`",
        "- Create: `lib/{a,b}.py`\n- Modify: `lib/a.py`",
        "- Test: `test_new.py`\n- Modify: `test_new.py`",
        "- Rename: `app.py` → `main.py`\n- Modify: `main.py`",
        "- Create: `src/`, `src/*.json`",
        "- Modify: `src/**/*.py`, `src/`, `*.md`",
        "- Modify: src/co*.py",
        "- Modify: `src\\core.py`, `src/my file.py`, `src/[id].tsx`",
        "- Modify: `src/core.py` and `sibling.py`",
        "- Modify: `Parser.parse` in `app.py`",
        "- Modify: `parse()`, `Parser`",
        "- Modify: `CHANGES.md` (if it exists)",
        "- Modify: `CHANGES.md` (new file)",
        "- Modify: none",
        "- 新增：`app.py` 中的函数",
        "- Modify: `/etc/app.conf`, `~/.app.toml`, `../other/a.py`, `C:\\a.py`, `https://a.example/b.py`",
        f"- Modify: `{'a' * 300}.py`",
        "- Create or modify: `app.py`, `new.py`",
        "- `app.py` — new option `--loud`\n- `gone.py`",
        "- Modify: `app.py`\n  - Add: `app.py` to the list\n  - Remove `old.name`",
        "- Create: `new.py`, like `app.py`",
        "- Modify: `app.py`\n\n## Design\n\n- Delete: `api/users`\n- Update `user.name`",
        "```\n- Modify: `gone.py`\n```",
    ],
)
def test_sound_lists_of_files_pass(entries):
    assert found(f"## Files\n\n{entries}\n{TASK}") == ()


def test_a_pattern_needs_its_folder():
    assert briefly("## Files\n\n- Modify: `lib/*.py`\n" + TASK) == [("missing file", "lib/*.py", 3)]


def task(number, entry, box=" ", words="Do it."):
    return f"## Task {number}\n\n**Files:**\n- {entry}\n\n- [{box}] {words}\n  Verify: `true`\n\n"


def test_a_file_must_be_made_before_it_is_modified():
    assert found(task(1, "Create: `a.py`") + task(2, "Modify: `a.py`")) == ()
    assert found(task(1, "Modify: `app.py`", words="Generate `a.py`.") + task(2, "Modify: `a.py`")) == ()
    assert briefly(task(1, "Modify: `a.py`") + task(2, "Create: `a.py`")) == [("missing file", "a.py", 4)]


def test_finished_steps_account_for_their_own_files_only():
    top = "## Files\n\n- Create: `app.py`\n- Delete: `old.py`\n- Create: `Makefile`\n- Modify: `gone.py`\n\n"
    text = top + task(1, "Create: `src/core.py`", "x", "Write `app.py`.") + task(2, "Modify: `app.py`", " ", "Makefile")
    assert briefly(text) == [("existing file", "Makefile", 5), ("missing file", "gone.py", 6)]
    assert found(text.replace("[ ]", "[x]")) == ()


def test_a_task_with_work_left_needs_a_check():
    text = "## A\n\n- [ ] a\n\n## B\n\n- [x] b\n- [ ] Commit\n\n## C\n\n- [ ]* c\n\n"
    text += "## D\n\n- [ ] d\n  more\n  Verify: it\n"
    assert briefly(text) == [("no check", "“A”", 1), ("unread check", "Step", 18)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("- [ ] a\n  Verify: `a`\n  Verification: `b`", 3),
        ("- [ ] a\n  Verify: `a`\n\n  Words.\n  Verify: `b` prints `c`", 5),
        ("Words.\nVerify: `b`\n\n- [ ] a\n  Verify: `a`", 2),
        ("---\ntodos:\n  - id: a\n    content: 'a. Verify: by eye'\n---", 3),
    ],
)
def test_an_unread_check_has_its_line(text, line):
    assert [(finding.kind, finding.line) for finding in found(text)] == [("unread check", line)]


@pytest.mark.parametrize(
    ("words", "word"),
    [
        ("TODO", "TODO"),
        ("TODO: remove the old parser", "TODO"),
        ("Handle errors (TODO).", "TODO"),
        ("Handle errors. TODO add cases", "TODO"),
        ("Move the card to TODO.", None),
        ("Remove the stale TODO: it is done.", None),
        ("Remove the old flag. TODO: say which", "TODO"),
        ("Handle errors <!-- TODO -->", "TODO"),
        ("**Limit:** TBD", "TBD"),
        ("Retry TBD times.", "TBD"),
        ("Replace the timeout with TBD seconds.", "TBD"),
        ("Limit: `TBD`.", "TBD"),
        ("Handle errors, fill in later.", "fill in later"),
        ("The format is to be decided.", "to be decided"),
        ("Use [NEEDS CLARIFICATION: which store?]", "[NEEDS CLARIFICATION: which store?]"),
        ("超时时间待定。", "待定"),
        ("错误处理：TODO", "TODO"),
        ("Make the change in `<path>`.", "<path>"),
        ("Edit `<path>` and add the flag.", "<path>"),
        ("<Make the change in `path`, naming functions.>", "<Make the change in …, naming functions.>"),
        ("**Goal:** <the behaviour afterwards>", "<the behaviour afterwards>"),
        ("...", "..."),
        ("Test. Verify: `<command>`", "<command>"),
        ("Test. Verify: `pytest <test file> -q`", "<test file>"),
        ("Test. Verify: `pytest path/to/test.py`", "path/to/test.py"),
        ("Test. Verify: `TODO`", "TODO"),
        ("Test. Verify fails: `pytest` with `<text that it prints>`", "<text that it prints>"),
        ("Add a todo, and show the TODO list.", None),
        ("TODO items are sorted by date.", None),
        ("Let a person add a TODO.", None),
        ("Statuses: TODO, DOING and DONE.", None),
        ("Remove the TODO comment in `a.py`.", None),
        ("Remove: TODO and FIXME markers.", None),
        ("Delete `# TODO: trim` from TODO.md, and TODO_LIMIT.", None),
        ('Show "TBD" when there is no date.', None),
        ("Show `TBD` when there is no date.", None),
        ("Show a placeholder in the field.", None),
        ("清理模块中的TODO注释", None),
        ("等待定时器，并显示待定状态。", None),
        ("Return List<Item> or Map<string, Item>.", None),
        ("Wrap it in <div>, then in `<Suspense>`. Add: <input disabled>", None),
        ('Replace it with <a href="x">, or with `<button type=submit>`.', None),
        ("Draw the `<path>` element.", None),
        ("Add `greet <name>` and greet --file <path>.", None),
        ("Stop if: a <b and c> d", None),
        ("See <https://a.example/TODO> or write to <me@a.example>.", None),
        ("Test. Verify: `! grep -rn TODO src && grep '<path>' a.svg && sort <in >out`", None),
        ("Test. Verify fails: `pytest` with `<lambda>`", None),
    ],
)
def test_placeholders(words, word):
    got = [(f.kind, f.text.partition("”")[0][1:], f.line) for f in found(f"{TASK}- [ ] {words}\n")]
    assert got == ([("placeholder", word, 6)] if word else [])


def test_placeholders_in_files_and_todos_but_not_in_names_code_or_finished_steps():
    assert briefly("## Files\n\n- Modify: `<path>`\n" + TASK) == [("placeholder", "“<path>”", 3)]
    assert briefly("---\ntodos:\n- content: 'TBD. Verify: `a`'\n---\n") == [("placeholder", "“TBD”", 3)]
    assert found("# TODO\n\nTODO:\n- [x] TBD\n- [ ] a\n  Verify: `a`\n\n```py\n# TODO: old\n```\n") == ()
    assert found("# TODO manager\n\n**Goal:** TODO sharing between people.\n" + TASK) == ()
