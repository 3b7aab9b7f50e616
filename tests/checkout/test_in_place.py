"""Commits of work that was done in the person's own folder."""

import os
import random
import shutil
import time

import pytest

from ctor_desktop.checkout.snapshots import MAX_FILE_BYTES
from ctor_desktop.checkout.spans import plan_reversal
from ctor_desktop.git.command import Git
from ctor_desktop.git.trees import Conflict
from ctor_desktop.protocol import events as e
from tests.support.project import Project
from tests.support.task import hook, numbered, status

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("no_sandbox")]


async def unclear(task):
    """The files that the person is asked about, if the plan names every file, each with the reason."""
    return {file.path: file.note for file in await task.in_place().unclear_files(lambda path: True)}


async def test_a_commit_holds_the_work_and_the_plan_alone(project, task):
    project.write("README.md", "mine")
    project.write("staged", "mine")
    project.git("add", "staged")
    project.write("plan/p.md", "- [x] a\n")
    async with task.agent():
        project.write(":新 *\n.py", "new")
        project.write("run", "#!/bin/sh\n").chmod(0o755)
        (project.root / "f").chmod(0o755)
        (project.root / "link").symlink_to("f")
        (project.root / "greet.py").unlink()
        project.write("greet.py/inner", "a folder now")
    project.write("untracked", "mine")
    assert await task.commit() == {":新 *\n.py", "run", "f", "link", "greet.py", "greet.py/inner", "plan/p.md"}
    assert status(project) == {" M README.md", "A  staged", "?? untracked"}
    assert project.git("diff-files", "--name-only") == "README.md\n"
    assert project.git("log", "-1", "--format=%an %ae %B") == "Test test@example.invalid Do the task\n\n"
    assert project.git("reflog", "-1", "--format=%gs") == "commit: Do the task\n"


async def test_changes_of_both_in_one_file_are_told_apart(project, task):
    project.write("f", numbered(l1="staged"))
    project.git("add", "f")
    project.write("f", numbered(l1="staged", l5="unstaged"))
    await task.writes("f", numbered(l1="staged", l5="unstaged", l10="agent"))
    project.write("f", numbered(l1="staged", l5="unstaged", l10="agent", l15="between"))
    await task.writes("f", final := numbered(l1="staged", l5="unstaged", l10="again", l15="between", l20="agent"))
    await task.commit()
    assert project.git("show", "HEAD:f") == numbered(l10="again", l20="agent")
    assert project.git("show", ":f") == numbered(l1="staged", l10="again", l20="agent")
    assert project.read("f") == final


def saves(project, name, content):
    """Save a file while the model thinks. A file's time is too coarse to place a save right beside a call."""
    time.sleep(0.02)
    project.write(name, content)
    time.sleep(0.03)


async def test_saves_between_the_agents_edits_of_a_file_stay_the_persons(project, task):
    await task.edits("new", "agent")
    saves(project, "f", numbered(l1="before"))
    await task.edits("f", numbered(l1="before", l5="agent"))
    saves(project, "f", numbered(l1="before", l5="agent", l10="between"))
    await task.edits("f", numbered(l1="before", l5="agent", l10="between", l15="agent"))
    async with task.recorder.writing(by_command=True):
        pass
    saves(project, "f", final := numbered(l1="before", l5="agent", l10="between", l15="agent", l20="after"))
    assert await unclear(task) == {}
    work = list(task.work)
    assert await task.commit() == {"f", "new"}
    assert (project.git("show", "HEAD:f"), project.read("f")) == (numbered(l5="agent", l15="agent"), final)
    await task.undo(*work)
    assert project.read("f") == numbered(l1="before", l10="between", l20="after")


async def test_a_save_in_an_ignored_file_that_the_agent_edited_makes_no_work(project, task):
    project.write(".git/info/exclude", "local\n")
    await task.edits("local", "agent")
    saves(project, "local", "mine")
    await task.recorder.close_span()
    assert task.work == []


async def test_a_file_that_changed_between_calls_is_asked_about_though_the_plan_names_it(project, task):
    async with task.recorder.writing(by_command=True):
        project.write("by a command", "")
    saves(project, "f", "mine")
    assert await unclear(task) == {"f": "Changed between the agent's calls"}


async def test_rewind_marks_an_edited_file_that_changed_again_while_a_command_ran(project, task):
    await task.edits("f", "agent")
    await task.edits("untouched", "agent")
    await task.writes("f", "agent or person")
    listing = (await plan_reversal(task.snapshots, task.work)).listing
    assert [(file.path, file.note) for file in listing] == [("f", "Changed while a command ran"), ("untouched", "")]


@pytest.mark.parametrize(
    ("name", "mine", "agents"),
    [
        ("f", numbered(l5="mine"), numbered(l5="mine and more")),
        ("f", numbered() + "mine\n", "mine\n" + numbered()),
        ("f", "\0mine", "\0agent"),
        ("untracked", numbered(), numbered(l9="agent")),
    ],
    ids=["same line", "moved line", "binary", "untracked"],
)
async def test_work_that_is_mixed_with_the_persons_is_committed_only_if_they_choose(project, task, name, mine, agents):
    project.write(name, mine)
    await task.writes(name, agents)
    assert "Your own uncommitted changes" in (await unclear(task))[name]
    assert await task.prepare() is None
    task.emit(e.FilesDecided((name,), ()))
    await task.commit()
    assert project.git("show", f"HEAD:{name}") == agents


async def test_a_file_that_changed_during_a_command_is_asked_about_unless_the_plan_names_it(project, task):
    async with task.agent():
        project.write("named", "")
        project.write("other", "")
    assert [file.path for file in await task.in_place().unclear_files("named".__eq__)] == ["other"]


async def test_a_new_document_beside_the_plan_is_committed(project, task):
    project.write("plan/p.md", "- [x] a\n")
    project.write("plan/mine.md", "mine")
    await task.writes("plan/guide.md", "new")
    assert await task.commit() == {"plan/p.md", "plan/guide.md"}


async def test_what_an_edit_tool_wrote_is_not_left_out_for_its_folders_name(project, task):
    async with task.agent():
        for name in ("htmlcov/own.js", "node_modules/own.js"):
            task.emit(e.FileEdited(name))
            project.write(name, "")
    assert set(await unclear(task)) == {"node_modules/own.js"}
    task.emit(e.FilesDecided(("node_modules/own.js",), ()))
    assert await task.commit() == {"htmlcov/own.js", "node_modules/own.js"}


async def test_a_file_that_the_task_stops_ignoring_is_not_committed(project, task):
    project.write(".gitignore", ".env\n")
    project.commit()
    project.write(".env", "KEY=mine")
    await task.writes(".gitignore", "*.log\n")
    assert await task.commit() == {".gitignore"}


async def test_a_file_that_the_agent_wrote_and_then_stops_ignoring_is_asked_about(project, task):
    project.write(".gitignore", "lib/\n")
    project.commit()
    await task.edits("lib/new.py", "agent")
    await task.edits(".gitignore", "")
    assert set(await unclear(task)) == {"lib/new.py"}


async def test_caches_and_files_that_are_ignored_by_now_stay_out(project, task):
    async with task.agent():
        for name in ("__pycache__/m.pyc", "build/script.sh", "late.log"):
            project.write(name, "")
    await task.writes(".gitignore", "*.log\n")
    assert await task.commit() == {"build/script.sh", ".gitignore"}


async def test_bytes_that_are_only_in_the_index_are_kept(project, task):
    project.write("f", numbered(l5="staged"))
    project.git("add", "f")
    project.write("f", numbered())
    await task.writes("f", numbered(l5="agent"))
    assert "overlap this work in f." in await task.refusal()


async def test_a_folder_does_not_commit_the_deletion_of_a_file(project, task):
    (project.root / "f").unlink()
    await task.writes("f/inner", "new")
    assert "overlap this work in f." in await task.refusal()


async def test_work_that_was_already_staged_is_committed_whole(project, task):
    project.write("plan/p.md", "- [ ] a\n")
    await task.writes("f", numbered(l5="first"))
    project.git("add", "-A")
    await task.writes("f", numbered(l5="second"))
    await task.writes("new", "text")
    project.git("add", "-N", "new")
    project.write("plan/p.md", "- [x] a\n")
    assert await task.commit() == {"f", "new", "plan/p.md"}
    assert status(project) == set()


async def test_work_that_was_already_committed_is_not_committed_again(project, task):
    await task.writes("f", numbered(l5="first"))
    project.commit()
    assert await task.prepare() is None
    await task.writes("f", numbered(l5="first", l9="second"))
    await task.commit()
    assert project.git("show", "HEAD:f") == numbered(l5="first", l9="second")


@pytest.mark.parametrize("place", ["../outside.md", "ignored/plan.md"])
async def test_a_plan_that_is_ignored_or_elsewhere_stays_out(project, new_task, place):
    project.write(".git/info/exclude", "ignored/\n")
    project.write(place, "- [x] a\n")
    assert await new_task(plan=place).prepare() is None


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
async def test_the_first_commit(project, task, algorithm):
    shutil.rmtree(project.root / ".git")
    project.git("init", "-q", f"--object-format={algorithm}")
    project.git("config", "user.name", "Test")
    project.git("config", "user.email", "test@example.invalid")
    await task.writes("new", "text")
    assert await task.commit() == project.files_of() == {"new"}
    async with task.agent():
        (project.root / "new").rename(project.root / "newer")
    assert await task.commit() == {"new", "newer"}
    assert status(project) == {"?? README.md", "?? f", "?? greet.py"}


async def test_line_ends_and_filters_are_the_repositorys(project, task):
    project.write("legacy", "a\r\nb\r\n")
    project.commit()
    project.git("config", "core.autocrlf", "true")
    project.git("config", "filter.hide.clean", "sed s/secret/hidden/")
    project.write(".git/info/attributes", "*.cfg filter=hide\n")
    project.write("f", numbered(l1="mine").replace("\n", "\r\n"))
    async with task.agent():
        project.write("f", numbered(l1="mine", l9="agent").replace("\n", "\r\n"))
        project.write("legacy", "a\r\nc\r\n")
        project.write("a.cfg", "secret\n")
        project.write("README.md", "# greet\n\nSays more.\n")  # git would have written this one with CRLF
    assert await unclear(task) == {}
    await task.commit()
    expected = {
        "f": numbered(l9="agent"),
        "legacy": "a\r\nc\r\n",
        "a.cfg": "hidden\n",
        "README.md": project.read("README.md"),
    }
    for name, text in expected.items():
        assert project.git("cat-file", "-s", f"HEAD:{name}") == f"{len(text)}\n"  # which counts the line ends
        assert project.git("show", f"HEAD:{name}").splitlines() == text.splitlines()
    assert status(project) == {" M f"}


async def test_modes_are_left_alone_where_git_does_not_trust_them(project, task):
    project.git("config", "core.fileMode", "false")
    async with task.agent():
        (project.root / "f").chmod(0o755)
    assert await task.prepare() is None


async def test_work_in_a_nested_repository_is_left_to_the_person(project, task):
    Project(project.root / "lib")
    await task.writes("lib/new", "text")
    assert "lib is a repository of its own" in await task.refusal()


async def test_a_submodule_is_left_as_the_person_has_it(project, submodule, task):
    project.write("sub/.git", f"gitdir: {project.root}/.git/modules/sub\n")  # as an old git wrote it
    project.write("sub/greet.py", "mine")
    await task.writes("new", "text")
    assert await task.commit() == {"new"}
    assert project.read("sub/greet.py") == "mine"


async def test_git_is_not_asked_whether_it_ignores_a_file_in_a_submodule_or_beyond_a_link(project, submodule):
    project.write(".gitignore", "*.log\n")
    (project.root / "link").symlink_to("sub")
    assert await Git(project.root).ignored(["sub/a.log", "link/a.log", "a.log"]) == {"a.log"}


async def test_a_huge_file_is_asked_about(project, task):
    async with task.agent():
        os.truncate(project.write("huge", ""), MAX_FILE_BYTES + 1)
    assert "huge is unreadable or too large" in (await unclear(task))["huge"]


async def test_a_hook_formats_a_copy_and_the_result_is_merged_into_the_persons_file(project, task):
    hook(project, "pre-commit", "sed -i s/ugly/pretty/ f; git add -A; git stash -qku; git clean -fdq")
    project.write("f", numbered(l1="ugly of mine"))
    project.write("untracked", "mine")
    await task.writes("f", numbered(l1="ugly of mine", l9="ugly"))
    assert await task.commit() == {"f"}
    assert project.git("show", "HEAD:f") == project.git("show", ":f") == numbered(l9="pretty")
    assert (project.read("f"), project.read("untracked")) == (numbered(l1="ugly of mine", l9="pretty"), "mine")


async def test_a_hook_that_is_a_link_into_the_project_runs_and_reads_the_env_file(project, task):
    hook(project, "check", "cat .env; exit 1", "scripts")
    project.write(".gitignore", ".env\n")
    project.commit()
    project.write(".env", "KEY=mine")
    (project.root / ".git/hooks/pre-commit").symlink_to("../../scripts/check")
    await task.writes("new", "text")
    assert await task.refusal() == "KEY=mine"


def edit(project, dice, word):
    """Insert, replace or move a line."""
    lines = project.read("f").splitlines(keepends=True)
    place = dice.randrange(len(lines))
    if dice.random() < 0.15:
        moved = lines.pop(dice.randrange(len(lines)))
        lines.insert(place, moved)
    else:
        lines[place : place + dice.randrange(2)] = [f"{word}\n"]
    project.write("f", "".join(lines))


def words(text, author):
    return {line for line in text.splitlines() if line.startswith(author)}


@pytest.mark.seeds(5, 60)
async def test_the_persons_lines_are_never_lost_or_committed(project, task, seed):
    dice = random.Random(seed)
    for turn in range(dice.randint(1, 3)):
        for count in range(dice.randrange(3)):
            edit(project, dice, f"person {turn} {count}")
            if dice.random() < 0.4:
                project.git("add", "f")
        async with task.agent():
            edit(project, dice, f"agent {turn}")
    text, staged = project.read("f"), project.git("show", ":f")
    try:
        landed = (commit := await task.prepare()) and await task.checkout.land(commit)
    except Conflict:
        landed = False
    head, index = project.git("show", "HEAD:f"), project.git("show", ":f")
    assert project.read("f") == text
    assert not words(head, "person")
    assert words(index, "person") == words(staged, "person")
    if landed:
        assert words(head, "agent") & words(index, "agent") >= words(text, "agent")


async def test_what_changed_in_the_rest_of_a_workspace_is_offered_for_the_commit(project, new_task):
    project.write("app/main.py", "")
    project.commit()
    project.write("greet.py", "mine, from before")
    time.sleep(0.05)
    task = new_task("app")
    async with task.agent():
        project.write("app/main.py", "new")
        project.write("workspace.lock", "new")
        (project.root / "README.md").unlink()
    assert set(await unclear(task)) == {"../workspace.lock", "../README.md"}
    task.emit(e.FilesDecided(("../workspace.lock",), ("../README.md",)))
    assert await task.commit() == {"main.py", "../workspace.lock"}
    assert status(project) == {" M greet.py", " D README.md"}
