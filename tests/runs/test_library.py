import os

import pytest

from ctor_desktop.protocol.signals import PlanSummary
from ctor_desktop.runs.library import list_plans

PLAN = "# Title\n\n- [x] a\n- [ ] b\n"
USUAL = [
    "plan/2026-01-01-a.md",
    "plans/b.MD",
    "docs/plans/completed/c.md",
    "docs/superpowers/plans/d.md",
    ".agent/exec_plans/active/2026/03/e/e.md",
    ".claude/plans/f.md",
    ".cursor/plans/g.plan.md",
    ".trae/documents/计划.md",
    ".trae/specs/h/tasks.md",
    ".kiro/specs/i/tasks.md",
    "specs/001-j/tasks.md",
    "openspec/changes/archive/k/tasks.md",
]


def listed(project):
    return list_plans(project.root, project.root / "plan")


def test_plans_in_the_usual_folders_are_listed_newest_first(project):
    for age, name in enumerate(USUAL):
        os.utime(project.write(name, PLAN), (1000 - age, 1000 - age))
    for name in ("plan/README.md", "plan/notes.txt", "specs/001-j/spec.md", "docs/guide.md"):
        project.write(name, PLAN)
    assert listed(project) == tuple(PlanSummary(name, "Title", 1, 2) for name in USUAL)


def test_a_tick_shows_in_the_next_list(project):
    project.write("plan/a.md", PLAN.encode("utf-16"))
    assert listed(project)[0].done == 1
    project.write("plan/a.md", PLAN.replace("[ ]", "[x]"))
    assert listed(project)[0].done == 2


def test_plans_in_the_data_folder_have_their_full_path(project, base):
    (base / "plans").mkdir()
    (base / "plans/a.md").write_text(PLAN)
    assert [plan.path for plan in list_plans(project.root, base / "plans")] == [str(base / "plans/a.md")]


def test_no_link_is_followed_out_of_the_project(project, base):
    (base / "outside").mkdir()
    (base / "outside/tasks.md").write_text(PLAN)
    project.write("plans/own.md", PLAN)
    project.write("specs/note.txt", "")
    outward = dict.fromkeys(("plan", "specs/a", "plans/b"), base / "outside")
    files = {"plans/c.md": base / "outside/tasks.md", "plans/same.md": "own.md", "plans/loop.md": "loop.md"}
    for name, target in (outward | files).items():
        (project.root / name).symlink_to(target)
    assert [plan.path for plan in listed(project)] == ["plans/own.md"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"a" * 2_000_001, "2 MB"),
        (b"---\ntodos: [\n---\n", "YAML"),
    ],
    ids=["binary", "large", "broken"],
)
def test_an_unreadable_plan_is_listed_with_its_error(project, content, cause):
    project.write("plan/bad.md", content)
    (plan,) = listed(project)
    assert (plan.path, plan.title) == ("plan/bad.md", "bad")
    assert cause in plan.error
