import os
import random
import shutil
import subprocess

import pytest

from ctor_desktop.workspace.checkpoints import MAX_FILE_BYTES
from ctor_desktop.workspace.commits import land
from ctor_desktop.workspace.git import Git, GitError
from tests.support.project import Project
from tests.support.task import Task, numbered

pytestmark = pytest.mark.anyio


def status(project):
    return set(project.git("status", "--short").splitlines())


def committed(project, name):
    return subprocess.check_output(["git", "cat-file", "blob", f"HEAD:{name}"], cwd=project.root)


async def test_a_commit_holds_the_work_and_the_plan_alone(project, task):
    project.write("README.md", "mine")
    project.write("staged", "mine")
    project.git("add", "staged")
    task.plan = project.write("plan/p.md", "- [x] a\n")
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


@pytest.mark.parametrize(
    ("name", "mine", "agents"),
    [
        ("f", numbered(l5="mine"), numbered(l5="mine and more")),
        ("f", numbered() + "mine\n", "mine\n" + numbered()),
        ("f", b"\0mine", b"\0agent"),
        ("untracked", numbered(), numbered(l9="agent")),
    ],
    ids=["same line", "moved line", "binary", "untracked"],
)
async def test_work_that_is_mixed_with_the_persons_stays_in_the_tree(project, task, name, mine, agents):
    project.write(name, mine)
    await task.writes(name, agents)
    assert f"your own: {name} " in await task.refusal()


@pytest.mark.parametrize("name", ["f", "untracked"])
async def test_renaming_a_file_does_not_commit_the_persons_lines(project, task, name):
    project.write(name, numbered(l5="mine"))
    async with task.agent():
        (project.root / name).rename(project.root / "renamed")
    assert "told apart" in await task.refusal()


async def test_the_agent_may_rename_its_own_new_file(project, task):
    await task.writes("draft", "new")
    async with task.agent():
        (project.root / "draft").rename(project.root / "final")
    assert await task.commit() == {"final"}


async def test_a_file_that_the_task_stops_ignoring_is_not_committed(project, task):
    project.write(".gitignore", ".env\n")
    project.commit()
    project.write(".env", "KEY=mine")
    await task.writes(".gitignore", "*.log\n")
    assert ".env was ignored" in await task.refusal()


async def test_bytes_that_are_only_in_the_index_are_kept(project, task):
    project.write("f", numbered(l5="staged"))
    project.git("add", "f")
    project.write("f", numbered())
    await task.writes("f", numbered(l5="agent"))
    assert "staged changes" in await task.refusal()


async def test_a_folder_does_not_commit_the_deletion_of_a_file(project, task):
    (project.root / "f").unlink()
    await task.writes("f/inner", "new")
    assert "folder" in await task.refusal()


async def test_work_that_was_already_staged_is_committed_whole(project, task):
    task.plan = project.write("plan.md", "- [ ] a\n")
    await task.writes("f", numbered(l5="first"))
    project.git("add", "-A")
    await task.writes("f", numbered(l5="second"))
    await task.writes("new", "text")
    project.git("add", "-N", "new")
    project.write("plan.md", "- [x] a\n")
    assert await task.commit() == {"f", "new", "plan.md"}
    assert status(project) == set()


async def test_work_that_was_already_committed_is_not_committed_again(project, task):
    await task.writes("f", numbered(l5="first"))
    project.commit()
    assert await task.prepare() is None
    await task.writes("f", numbered(l5="second"))
    await task.commit()
    assert project.git("show", "HEAD:f") == numbered(l5="second")


async def test_calls_that_ran_side_by_side(project, task):
    async with task.agent():
        await task.writes("f", numbered(l5="inner"))
        project.write("f", numbered(l5="outer"))
    await task.commit()
    assert status(project) == set()


async def test_caches_and_build_output_stay_out(project, task):
    project.write("old.pyc", "1")
    project.write("build/script.sh", "1")
    project.commit()
    async with task.agent():
        for name in ("old.pyc", "__pycache__/m.pyc", "dist/a.whl", "build/second.sh", "build/m.o", "late.log"):
            project.write(name, "2")
        project.write("program", b"\x7fELF").chmod(0o755)
    await task.writes(".gitignore", "*.log\n")
    assert await task.commit() == {"build/second.sh", ".gitignore"}


@pytest.mark.parametrize("place", ["../outside.md", "ignored/plan.md"])
async def test_a_plan_that_is_ignored_or_elsewhere_stays_out(project, task, place):
    project.write(".git/info/exclude", "ignored/\n")
    task.plan = project.write(place, "- [x] a\n").resolve()
    assert await task.prepare() is None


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


async def test_a_detached_head(project, task):
    project.git("checkout", "-q", "--detach")
    await task.writes("new", "text")
    await task.commit()
    assert project.git("rev-parse", "HEAD^") == project.git("rev-parse", "main")


async def test_a_subfolder_of_a_linked_worktree(project, base):
    project.git("worktree", "add", "-q", str(base / "linked"))
    project.root = base / "linked"
    (project.root / "app/.git").mkdir(parents=True)  # a sandbox's mount point
    task = Task(project, base / "store", "app")
    task.plan = project.write("app/plan/p.md", "- [x] a\n")
    await task.writes("app/new", "text")
    assert await task.commit() == project.files_of("linked") == {"app/new", "app/plan/p.md"}
    assert status(project) == set()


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
    await task.commit()
    expected = {"f": numbered(l9="agent").encode(), "legacy": b"a\r\nc\r\n", "a.cfg": b"hidden\n"}
    assert {name: committed(project, name) for name in expected} == expected
    assert status(project) == {" M f"}


async def test_modes_are_left_alone_where_git_does_not_trust_them(project, task):
    project.git("config", "core.fileMode", "false")
    async with task.agent():
        (project.root / "f").chmod(0o755)
    assert await task.prepare() is None


@pytest.mark.parametrize(("flag", "tag"), [("--assume-unchanged", "h"), ("--skip-worktree", "S")])
async def test_a_file_that_git_was_told_to_overlook_stays_so(project, task, flag, tag):
    project.git("update-index", flag, "f")
    project.write("f", numbered(l1="local"))
    await task.writes("f", numbered(l1="local", l9="agent"))
    await task.commit()
    assert project.git("show", ":f") == numbered(l9="agent")
    assert project.git("ls-files", "-v", "f") == f"{tag} f\n"


async def test_work_in_a_nested_repository_is_left_to_the_person(project, task):
    Project(project.root / "lib")
    await task.writes("lib/greet.py", "changed")
    assert "lib, which is a repository of its own" in await task.refusal()


async def test_a_huge_file_is_named(project, task):
    async with task.agent():
        os.truncate(project.write("huge", ""), MAX_FILE_BYTES + 1)
    assert "huge is unreadable or too large" in await task.refusal()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("MERGE_HEAD", "", "merge is in progress"),
        ("rebase-merge/onto", "", "rebase is in progress"),
        ("index.lock", "", "delete "),
        ("config", "[user]\nuseConfigOnly\n", "git config --global user.name"),
        ("config", "[user]\nname=T\nemail=t@example.invalid\n[commit]\ngpgSign\n[gpg]\nprogram=false\n", "sign"),
    ],
    ids=["merge", "rebase", "lock", "identity", "signing"],
)
async def test_when_git_cannot_commit_the_reason_is_given(project, task, name, content, reason):
    await task.writes("new", "text")
    project.write(f".git/{name}", content)
    assert reason in await task.refusal()


async def test_a_locked_branch_leaves_the_index_as_it_was(project, task):
    await task.writes("new", "text")
    project.write(".git/refs/heads/main.lock", "")
    with pytest.raises(GitError, match=r"main\.lock"):
        await task.commit()
    assert status(project) == {"?? new"}


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
async def test_commits_are_signed_with_the_persons_key(project, task, base):
    sign_with_new_key(project, base / "key")
    await task.writes("new", "text")
    await task.commit()
    assert "BEGIN SSH SIGNATURE" in project.git("cat-file", "commit", "HEAD")


def sign_with_new_key(project, key):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    for name, value in {"commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": str(key)}.items():
        project.git("config", name, value)


async def test_preparing_moves_nothing_and_landing_twice_commits_once(project, task):
    await task.writes("new", "text")
    prepared = await task.prepare()
    assert (project.subjects(), status(project)) == (["Begin", "Change"], {"?? new"})
    assert await land(project.root, prepared.commit)
    assert await land(project.root, prepared.commit)
    project.git("commit", "-qm", "Mine", "--allow-empty")
    assert await land(project.root, prepared.commit)
    assert (project.subjects()[2:], project.files_of()) == (["Do the task", "Mine"], set())


async def test_when_head_has_moved_the_commit_is_prepared_again(project, task):
    await task.writes("new", "text")
    prepared = await task.prepare()
    project.write("README.md", "mine")
    project.git("commit", "-qam", "Mine")
    assert not await land(project.root, prepared.commit)
    assert await task.commit() == {"new"}
    assert project.subjects()[2:] == ["Mine", "Do the task"]


async def test_an_index_that_was_left_behind_is_brought_up_to_date(project, task):
    await task.writes("new", "text")
    prepared = await task.prepare()
    project.git("update-ref", "HEAD", prepared.commit)
    assert await land(project.root, prepared.commit)
    assert status(project) == set()


@pytest.mark.parametrize("command", ["update-index", "add", "update-ref"])
@pytest.mark.parametrize("moment", ["before", "after"])
async def test_a_crash_around_each_write_still_gives_one_commit(project, task, monkeypatch, command, moment):
    project.write("f", numbered(l1="staged"))
    project.git("add", "f")
    await task.writes("f", numbered(l1="staged", l9="agent"))
    prepared = await task.prepare()
    attempt = Git.attempt

    async def crashing(git, *arguments, **options):
        finished = None if (arguments[0], moment) == (command, "before") else await attempt(git, *arguments, **options)
        if arguments[0] == command:
            raise InterruptedError
        return finished

    with monkeypatch.context() as patch:
        patch.setattr(Git, "attempt", crashing)
        with pytest.raises(InterruptedError):
            await land(project.root, prepared.commit)
    assert await land(project.root, prepared.commit)
    assert project.subjects()[2:] == ["Do the task"]
    assert project.git("show", ":f") == numbered(l1="staged", l9="agent")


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


@pytest.mark.parametrize("seed", range(15))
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
        prepared = await task.prepare()
    except GitError as error:
        reason = str(error)
        assert "told apart" in reason
        assert (project.read("f"), project.git("show", ":f"), len(project.subjects())) == (text, staged, 2)
        return
    assert prepared is None or await land(project.root, prepared.commit)
    head = project.git("show", "HEAD:f")
    assert project.read("f") == text
    assert not words(head, "person")
    assert words(head, "agent") >= words(text, "agent")
    assert words(project.git("show", ":f"), "person") == words(staged, "person")
    assert words(project.git("show", ":f"), "agent") >= words(text, "agent")
