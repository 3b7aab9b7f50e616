"""Landing a commit in the person's folder, and the commits that revert or merge others."""

import errno
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from ctor_desktop.checkout import branches
from ctor_desktop.checkout.landing import BranchSwitched, Landing, bring_changes, land, was_interrupted
from ctor_desktop.checkout.reverting import Reversion, prepare_reversion
from ctor_desktop.checkout.transaction import Transaction
from ctor_desktop.git.command import Git, GitError
from ctor_desktop.git.repository import Repository
from ctor_desktop.git.trees import Conflict
from tests.support.task import hook, numbered, state_of, status

pytestmark = pytest.mark.anyio
MAIN = "refs/heads/main"
APPLY = Transaction.apply


class Crash(BaseException):
    """The app ends here, with no chance to tidy up."""


@pytest.fixture(autouse=True)
def _numbered_file(project):
    project.write("f", numbered())
    project.commit()


def committed(project, files, branch="task"):
    """The landing of a commit on top of HEAD that writes these files. None deletes one."""
    old = project.git("rev-parse", "HEAD").strip()
    project.git("switch", "-qc", branch)
    for name, content in files.items():
        if content is None:
            project.git("rm", "-rq", name)
        else:
            project.write(name, content)
    project.commit("Task")
    project.git("switch", "-q", "main")
    return Landing(MAIN, old, project.git("rev-parse", branch).strip())


async def lands(project, landing):
    return await land(await Repository.of(project.root), landing)


async def refusal(project, landing, kind=Conflict):
    before = state_of(project)
    with pytest.raises(kind) as refused:
        await lands(project, landing)
    assert state_of(project) == before
    assert not was_interrupted(await Repository.of(project.root))
    return refused.value


def change_f(project):
    """Give the person a staged and an unstaged change in `f`."""
    project.write("f", numbered(l1="staged"))
    project.git("add", "f")
    project.write("f", numbered(l1="staged", l5="unstaged"))


def assert_f_is_merged(project):
    assert project.git("show", "HEAD:f") == numbered(l9="agent")
    assert project.git("show", ":f") == numbered(l1="staged", l9="agent")
    assert project.read("f") == numbered(l1="staged", l5="unstaged", l9="agent")


async def test_staged_unstaged_and_untracked_changes_are_kept(project):
    odd = os.fsdecode(b":caf\xe9 *\n")
    landing = committed(project, {"f": numbered(l9="agent"), "greet.py": None, "greet.py/inner": "", odd: "odd"})
    change_f(project)
    (project.root / "f").chmod(0o600)
    project.write("untracked", "mine")
    project.write("intended", "mine")
    project.git("add", "-N", "intended")
    assert await lands(project, landing)
    assert_f_is_merged(project)
    assert status(project) == {"MM f", "?? untracked", " A intended"}
    assert (project.root / "f").stat().st_mode & 0o777 == 0o600


async def test_even_an_empty_untracked_file_is_not_written_over(project):
    landing = committed(project, {"new": "the agent's"})
    project.write("new", "")
    assert (await refusal(project, landing, Conflict)).files == ("new",)


async def test_the_persons_change_follows_a_file_that_the_task_renames(project):
    landing = committed(project, {"f": None, "g": numbered()})
    change_f(project)
    assert await lands(project, landing)
    assert (project.read("g"), status(project)) == (numbered(l1="staged", l5="unstaged"), {"MM g"})


async def test_landing_twice_commits_once_and_a_moved_branch_takes_nothing(project):
    first, second = committed(project, {"a": ""}), committed(project, {"b": ""}, "other")
    assert await lands(project, first)
    project.git("commit", "-qm", "Mine", "--allow-empty")
    assert await lands(project, first)
    assert not await lands(project, second)
    assert (project.subjects()[2:], status(project)) == (["Task", "Mine"], set())


@pytest.mark.parametrize(
    ("name", "content"),
    [("f", numbered(l9="mine")), ("new/file", "mine"), ("new", "mine"), ("new/file/inner", "mine")],
    ids=["same line", "same name", "file for a folder", "folder for a file"],
)
@pytest.mark.parametrize("where", ["on disk", "ignored", "only staged"])
async def test_nothing_changes_when_something_of_the_persons_is_in_the_way(project, name, content, where):
    landing = committed(project, {"README.md": "agent", "f": numbered(l9="agent"), "new/file": "agent"})
    project.write(name, content)
    if where == "ignored":
        project.write(".git/info/exclude", "new\n")
    if where == "only staged":
        project.git("add", name)
        project.write("f", numbered())
        if name != "f":
            (project.root / name).unlink()
    assert (await refusal(project, landing)).files == (name,)


async def test_nothing_is_written_through_a_linked_folder(project, base):
    landing = committed(project, {"folder/new": "agent"})
    (base / "outside").mkdir()
    (project.root / "folder").symlink_to(base / "outside")
    assert (await refusal(project, landing)).files == ("folder",)
    assert not list((base / "outside").iterdir())


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("MERGE_HEAD", "merge is in progress"),
        ("rebase-merge/onto", "rebase is in progress"),
        ("index.lock", "index.lock"),
        ("HEAD.lock", "HEAD.lock"),
        ("refs/heads/main.lock", "main.lock"),
    ],
)
async def test_nothing_changes_while_git_is_busy(project, name, reason):
    landing = committed(project, {"new": "text"})
    project.write(f".git/{name}", "")
    assert reason in str(await refusal(project, landing, GitError))


async def test_nothing_changes_after_a_switch_of_branch(project):
    landing = committed(project, {"new": "text"})
    project.git("switch", "-qc", "other")
    await refusal(project, landing, BranchSwitched)


@pytest.mark.parametrize(("flag", "tag"), [("--assume-unchanged", "h"), ("--skip-worktree", "S")])
async def test_a_file_that_git_was_told_to_overlook_stays_so(project, flag, tag):
    landing = committed(project, {"f": numbered(l9="agent")})
    project.git("update-index", flag, "f")
    project.write("f", numbered(l1="local"))
    assert await lands(project, landing)
    assert (project.git("show", ":f"), project.read("f")) == (numbered(l9="agent"), numbered(l1="local", l9="agent"))
    assert project.git("ls-files", "-v", "f") == f"{tag} f\n"


async def test_files_are_written_with_the_persons_line_ends(project):
    landing = committed(project, {"f": numbered(l9="agent"), "new": "a\n"})
    project.git("config", "core.autocrlf", "true")
    project.write("f", numbered(l1="mine").replace("\n", "\r\n"))
    assert await lands(project, landing)
    assert (project.read("f"), project.read("new")) == (numbered(l1="mine", l9="agent").replace("\n", "\r\n"), "a\r\n")


async def test_files_are_written_by_the_attributes_that_land_with_them(project):
    project.write(".gitattributes", "*.sh eol=lf\n")
    project.write("tools/upper", "#!/bin/sh\ntr a-z A-Z\n").chmod(0o755)
    project.commit()
    rules = "*.bat eol=crlf\n*.up filter=upper\n"
    landing = committed(project, {".gitattributes": rules, "in/run.bat": "a\n", "a.up": "a"})
    project.git("config", "filter.upper.smudge", "tools/upper")
    assert await lands(project, landing)
    assert (project.read("in/run.bat"), project.read("a.up")) == ("a\r\n", "A")


async def test_no_hook_or_file_monitor_of_the_persons_runs(project, spy):
    landing = committed(project, {"f": numbered(l9="agent")})
    change_f(project)
    for name in ("post-checkout", "post-merge", "post-commit", "reference-transaction", "post-index-change"):
        hook(project, name, str(spy))
    project.git("config", "core.fsmonitor", str(spy))
    assert await lands(project, landing)


@pytest.mark.parametrize("stage", ["recorded", "between files", "before the index", "after the branch"])
async def test_a_landing_that_was_cut_short_is_finished_once(project, monkeypatch, stage):
    landing = committed(project, {"README.md": None, "f": numbered(l9="agent"), "new/deep/file": "agent"})
    change_f(project)
    replace, script = Path.replace, Git.script

    def crashing_replace(path, target):
        if stage == "between files" and target == project.root / "new/deep/file" and target.parent.exists():
            raise Crash
        return replace(path, target)

    async def crashing_script(git, *lines):
        if stage == "after the branch":
            await script(git, *lines)
        raise Crash

    async def crashing_apply(transaction):
        raise Crash

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", crashing_replace)
        patch.setattr(Git, "script", crashing_script)
        if stage == "recorded":
            patch.setattr(Transaction, "apply", crashing_apply)
        with pytest.raises(Crash):
            await lands(project, landing)
    project.write("f", project.read("f").replace("line 20", "later"))
    assert await lands(project, landing)
    assert project.read("f") == numbered(l1="staged", l5="unstaged", l9="agent", l20="later")
    assert project.git("show", ":f") == numbered(l1="staged", l9="agent")
    assert (project.subjects()[2:], status(project)) == (["Task"], {"MM f"})
    assert not was_interrupted(await Repository.of(project.root))


async def test_a_branch_that_cannot_be_moved_leaves_the_index_as_it_was(project, monkeypatch):
    landing = committed(project, {"new": "text"})
    lock = project.root / ".git/refs/heads/main.lock"
    while_applying(monkeypatch, lock.touch)
    with pytest.raises(GitError, match=r"main\.lock"):
        await lands(project, landing)
    assert status(project) == {"?? new"}
    monkeypatch.setattr(Transaction, "apply", APPLY)
    lock.unlink()
    assert await lands(project, landing)
    assert status(project) == set()


def while_applying(monkeypatch, action):
    """Do something once the files have been merged, just before they are put in place."""

    async def apply(transaction):
        action()
        await APPLY(transaction)

    monkeypatch.setattr(Transaction, "apply", apply)


async def test_what_is_saved_and_staged_during_a_landing_is_kept(project, monkeypatch):
    landing = committed(project, {"f": numbered(l9="agent")})
    while_applying(monkeypatch, lambda: change_f(project))
    assert await lands(project, landing)
    assert_f_is_merged(project)


async def test_a_save_of_the_same_line_during_a_landing_stops_it(project, monkeypatch):
    landing = committed(project, {"README.md": "agent", "f": numbered(l9="agent")})
    while_applying(monkeypatch, lambda: project.write("f", numbered(l9="mine")))
    with pytest.raises(Conflict):
        await lands(project, landing)
    assert (project.read("f"), status(project), len(project.subjects())) == (numbered(l9="mine"), {" M f"}, 2)


@pytest.mark.parametrize(("owner", "function"), [(os, "fsync"), (Path, "write_bytes"), (os, "mkdir")])
async def test_a_full_disk_changes_nothing_and_is_named(project, monkeypatch, owner, function):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    landing = committed(project, {"f": numbered(l9="agent")})
    change_f(project)
    with monkeypatch.context() as patch:
        patch.setattr(owner, function, full)
        assert "No space left" in str(await refusal(project, landing, GitError))
    assert await lands(project, landing)
    assert_f_is_merged(project)


async def test_files_reach_a_working_tree_on_another_disk(project, monkeypatch):
    def replace(path, target, replace=Path.replace):
        if ".git" in path.parts and ".git" not in target.parts:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(path, target)

    landing = committed(project, {"f": numbered(l9="agent"), "new/file": ""})
    monkeypatch.setattr(Path, "replace", replace)
    assert await lands(project, landing)
    assert status(project) == set()


async def test_unfinished_work_is_brought_in_uncommitted(project):
    landing = committed(project, {"f": numbered(l9="agent"), "new": ""})
    project.write("f", numbered(l1="mine"))
    repository = await Repository.of(project.root)
    await bring_changes(repository, await repository.git.differences(landing.old, landing.new))
    assert (project.read("f"), status(project)) == (numbered(l1="mine", l9="agent"), {" M f", "?? new"})


def scribble(project, dice, word):
    """Add a line to one of a few files, some of which are new."""
    name = dice.choice(["f", "f", "f", "g", "g", "new", "folder/new"])
    lines = project.read(name).splitlines(keepends=True) if project.has(name) else []
    lines.insert(dice.randrange(len(lines) + 1), f"{word}\n")
    project.write(name, "".join(lines))
    return name


def marked_lines(project, where):
    found = subprocess.run(
        ["git", "grep", "-h", "-e", "person", "-e", "agent", where], cwd=project.root, capture_output=True
    )
    return sorted(found.stdout.splitlines())


@pytest.mark.seeds(12, 300)
async def test_a_landing_adds_the_tasks_lines_to_the_persons_or_changes_nothing(project, seed):
    dice = random.Random(seed)
    project.write("g", numbered().replace("line", "other"))
    project.commit()
    names = {scribble(project, dice, f"agent {number}") for number in range(dice.randint(1, 3))}
    files = {name: project.read(name) for name in names}
    if "g" in files and dice.random() < 0.5:
        files |= {"g": None, "renamed": files["g"]}
        project.git("restore", "g")
    landing = committed(project, files)
    for number in range(dice.randint(1, 5)):
        name = scribble(project, dice, f"person {number}")
        if how := dice.choice([None, None, "--all", "--intent-to-add"]):
            project.git("add", how, name)
    before, agents = state_of(project), marked_lines(project, "task")
    expected = {where: sorted(marked_lines(project, where) + agents) for where in ("HEAD", "--cached", "--untracked")}
    try:
        assert await lands(project, landing)
    except Conflict:
        assert state_of(project) == before
    else:
        assert {where: marked_lines(project, where) for where in expected} == expected


# Undo


async def reverts(project, *commits, backwards=True):
    repository = await Repository.of(project.root)
    landing = await prepare_reversion(repository, MAIN, Reversion(commits, backwards, "Revert\n", "", b""))
    assert await land(repository, landing)


async def test_an_earlier_task_is_reverted_and_done_again_under_later_work(project):
    first = committed(project, {"f": numbered(l9="first"), "greet.py": None})
    await lands(project, first)
    await lands(project, committed(project, {"f": numbered(l9="first", l15="second")}, "later"))
    project.write("f", numbered(l1="mine", l9="first", l15="second"))
    for backwards, line in ((True, "line 9"), (False, "first")):
        await reverts(project, first.new, backwards=backwards)
        assert project.git("show", "HEAD:f") == numbered(l9=line, l15="second")
        assert project.read("f") == numbered(l1="mine", l9=line, l15="second")
        assert project.has("greet.py") == backwards


async def test_commits_that_build_on_each_other_are_reverted_only_together(project):
    await lands(project, first := committed(project, {"f": "first"}))
    await lands(project, second := committed(project, {"f": "second"}, "later"))
    with pytest.raises(Conflict):
        await reverts(project, first.new)
    await reverts(project, first.new, second.new)
    assert (project.read("f"), status(project)) == (numbered(), set())


# A branch of the run's own


async def merge(project):
    repository = await Repository.of(project.root)
    if landing := await branches.prepare_merge(repository, "task", "", "Merge the plan"):
        assert await land(repository, landing)


async def test_each_run_gets_a_branch_name_that_is_free(project):
    repository = await Repository.of(project.root)
    project.git("branch", "ctor/taken")
    await branches.set_aside(repository, await repository.tip(), Path("dropped.md"))
    stems = ("a", "2026-01-02-a", "taken", "dropped", "x y.lock", "+", "計畫")
    made = []
    for stem in stems:
        made.append(await branches.free_name(repository, Path(f"{stem}.md")))
        project.git("branch", made[-1])
    assert made == [f"ctor/{name}" for name in ("a", "a-2", "taken-2", "dropped-2", "x-y-lock", "work", "計畫")]


@pytest.mark.parametrize("moved_on", [False, True])
async def test_a_merge_keeps_the_persons_changes_and_may_be_repeated(project, moved_on):
    committed(project, {"f": numbered(l9="agent")})
    if moved_on:
        project.write("README.md", "mine")
        project.commit("Mine")
    change_f(project)
    for _ in range(2):
        await merge(project)
    assert_f_is_merged(project)
    assert project.git("log", "-1", "--format=%s") == ("Merge the plan\n" if moved_on else "Task\n")


async def test_a_merge_that_conflicts_or_has_no_branch_to_join_says_so(project):
    committed(project, {"f": numbered(l9="agent")})
    project.write("f", numbered(l9="mine"))
    project.commit()
    with pytest.raises(GitError, match=r"conflicts with your branch in f\."):
        await merge(project)
    project.git("switch", "-q", "--detach")
    with pytest.raises(GitError, match="Switch to the branch"):
        await merge(project)


async def test_discarded_work_outlives_its_branch_and_a_collection(project):
    landing, repository = committed(project, {"new": "work"}), await Repository.of(project.root)
    for _ in range(2):
        assert await branches.set_aside(repository, landing.new, Path("p.md")) == "refs/discarded/ctor/p"
        await branches.delete_branch(repository, "task")
    project.git("reflog", "expire", "--expire=now", "--all")
    project.git("gc", "-q", "--prune=now")
    assert project.git("show", "refs/discarded/ctor/p:new") == "work"


@pytest.mark.parametrize("state", ["clean", "dirty", "vanished"])
async def test_the_linked_worktree_of_an_old_session_goes_unless_it_holds_work(project, base, state):
    project.git("worktree", "add", "-q", str(folder := base / "old"))
    if state == "dirty":
        project.write(folder / "new", "work")
    if state == "vanished":
        shutil.rmtree(folder)
    repository = await Repository.of(project.root)
    assert await branches.remove_linked_worktree(repository, folder) == (state != "dirty") == (not folder.exists())
    await branches.delete_branch(repository, "old")
