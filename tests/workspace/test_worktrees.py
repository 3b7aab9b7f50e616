import copy
import shutil
from pathlib import Path

import pytest

from ctor_desktop.modes import Confinement
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.workspace import worktrees
from ctor_desktop.workspace.commits import post_commit
from ctor_desktop.workspace.git import Git, GitError
from ctor_desktop.workspace.processes import Process, shell_argv
from tests.support.task import Task, numbered

pytestmark = pytest.mark.anyio
ENDINGS = {
    "merge": lambda project, entered: worktrees.merge(project, entered, "Merge the plan"),
    "keep": worktrees.keep,
    "discard": worktrees.discard,
}
merge = ENDINGS["merge"]


@pytest.fixture
async def entered(project):
    project.write("f", numbered())
    project.commit()
    return await worktrees.create(project.root, "plan")


@pytest.fixture
def there(project, entered):
    """The worktree, with one task committed."""
    there = at(project, entered)
    there.write("f", numbered(l3="agent"))
    there.commit("Task")
    return there


def at(project, entered):
    there = copy.copy(project)
    there.root = Path(entered.folder)
    return there


def is_gone(project, entered):
    return not Path(entered.folder).parent.exists() and len(project.git("worktree", "list").splitlines()) == 1


async def refusal(project, entered, ending="merge"):
    def state():
        files = project.snapshot() | at(project, entered).snapshot()
        return {
            path: state for path, state in files.items() if "objects" not in path.parts and path.name != "ORIG_HEAD"
        }

    before = state()
    with pytest.raises(GitError) as refused:
        await ENDINGS[ending](project.root, entered)
    assert state() == before
    return str(refused.value)


async def test_each_run_gets_a_branch_and_a_folder_beside_the_repository(project, base):
    project.write("app/untracked", "")
    project.git("branch", "ctor/taken")
    made = [
        await worktrees.create(project.root / "app", slug) for slug in ("a", "a", "taken", "../x y.lock", "", "計畫")
    ]
    names = ["a", "a-2", "taken-2", "x-y-lock", "plan", "計畫"]
    assert [entered.branch for entered in made] == [f"ctor/{name}" for name in names]
    assert (made[0].folder, made[0].project) == (f"{project.root}.worktrees/a", f"{project.root}.worktrees/a/app")
    assert at(project, made[0]).has("app")
    assert at(project, made[0]).git("status", "-sb") == "## ctor/a\n"


async def test_a_worktree_needs_a_commit(project, home):
    assert await worktrees.can_branch(project.root)
    assert not await worktrees.can_branch(home)
    project.git("switch", "-q", "--orphan", "empty")
    assert not await worktrees.can_branch(project.root)
    with pytest.raises(GitError, match="starts from a commit"):
        await worktrees.create(project.root, "plan")


@pytest.mark.parametrize("moved_on", [False, True])
async def test_a_merge_keeps_the_persons_uncommitted_changes(project, entered, there, moved_on):
    if moved_on:
        project.write("f", numbered(l15="mine"))
        project.commit("Mine")
    project.write("README.md", "staged")
    project.git("add", "README.md")
    project.write("greet.py", "unstaged")
    project.write("untracked", "")
    for name in ("__pycache__/m.pyc", "dist/app.whl", "node_modules/a/index.js"):
        there.write(name, "")
    status = project.git("status", "--short")
    await merge(project.root, entered)
    assert project.subjects()[-1] == ("Merge the plan" if moved_on else "Task")
    assert project.read("f") == numbered(l3="agent", l15="mine" if moved_on else "line 15")
    assert project.git("status", "--short") == status
    assert is_gone(project, entered)
    assert project.git("branch") == "* main\n"


async def test_a_conflict_changes_nothing(project, entered, there):
    project.write("f", numbered(l3="mine"))
    assert "changes f, where you have uncommitted changes" in await refusal(project, entered)
    project.commit()
    assert "conflicts with your branch in f." in await refusal(project, entered)


@pytest.mark.parametrize("ignored", [False, True])
async def test_a_merge_overwrites_no_untracked_file(project, entered, there, ignored):
    there.write("new", "agent")
    there.commit()
    project.write("new", "mine")
    project.write(".git/info/exclude", "new\n" * ignored)
    project.git("config", "merge.autoStash", "true")
    assert "changes new, where" in await refusal(project, entered)


async def test_uncommitted_work_in_the_worktree_stops_a_merge(project, entered, there):
    there.write("new", "")
    (there.root / "greet.py").unlink()
    assert "uncommitted changes in greet.py, new" in await refusal(project, entered)


async def test_a_merge_needs_a_branch_to_join(project, entered, there):
    project.git("switch", "-q", "--detach")
    assert "Switch to the branch" in await refusal(project, entered)


@pytest.mark.parametrize("ending", ENDINGS)
async def test_work_that_the_branch_would_not_hold_is_never_removed(project, entered, there, ending):
    there.git("switch", "-q", "--detach")
    assert "git switch ctor/plan" in await refusal(project, entered, ending)
    there.git("switch", "-q", "ctor/plan")
    there.git("init", "-q", "nested")
    assert "a repository of its own" in await refusal(project, entered, ending)


@pytest.mark.parametrize(("ending", "name"), [("keep", "ctor/plan"), ("discard", "refs/discarded/ctor/plan")])
async def test_uncommitted_work_survives_keeping_and_discarding(project, entered, there, ending, name):
    there.write("staged", "")
    there.git("add", "staged")
    there.write("new/file", "text")
    there.write("__pycache__/m.pyc", "")
    (there.root / "greet.py").unlink()
    there.write("greet.py/inner", "")
    before = project.snapshot(without=(".git",))
    await ENDINGS[ending](project.root, entered)
    project.git("gc", "-q", "--prune=now")
    assert project.files_of(name) == {"staged", "new/file", "greet.py", "greet.py/inner"}
    assert project.git("show", f"{name}~:f") == numbered(l3="agent")
    assert ("ctor/plan" in project.git("branch")) == (ending == "keep")
    assert is_gone(project, entered)
    assert project.snapshot(without=(".git",)) == before
    assert (await worktrees.create(project.root, "plan")).branch == "ctor/plan-2"


@pytest.mark.parametrize("ending", ENDINGS)
async def test_a_folder_that_has_vanished(project, entered, there, ending):
    shutil.rmtree(there.root)
    for _ in range(2):
        await ENDINGS[ending](project.root, entered)
    name = {"merge": "main", "keep": "ctor/plan", "discard": "refs/discarded/ctor/plan"}[ending]
    assert project.git("show", f"{name}:f") == numbered(l3="agent")
    assert is_gone(project, entered)


@pytest.mark.parametrize(
    ("ending", "command"),
    [
        *(("merge", command) for command in ("commit-tree", "merge", "worktree", "branch")),
        *(("keep", command) for command in ("update-ref", "worktree")),
        *(("discard", command) for command in ("update-ref", "worktree", "branch")),
    ],
)
async def test_an_ending_is_finished_after_a_crash(project, entered, there, monkeypatch, ending, command):
    project.write("mine", "")
    project.commit()
    there.write("last", "work")
    if ending == "merge":
        there.commit()
    attempt = Git.attempt

    async def crashing(git, *arguments, **options):
        finished = await attempt(git, *arguments, **options)
        if command in arguments:
            raise InterruptedError
        return finished

    with monkeypatch.context() as patch:
        patch.setattr(Git, "attempt", crashing)
        with pytest.raises(InterruptedError):
            await ENDINGS[ending](project.root, entered)
    await ENDINGS[ending](project.root, entered)
    name = {"merge": "main", "keep": "ctor/plan", "discard": "refs/discarded/ctor/plan"}[ending]
    assert project.git("show", f"{name}:last") == "work"
    assert project.git("rev-list", "--count", name) == ("6\n" if ending == "merge" else "4\n")
    assert is_gone(project, entered)


@pytest.mark.parametrize("ending", ENDINGS)
async def test_no_hook_or_file_monitor_runs(project, base, ending):
    script = f"#!/bin/sh\necho $0 >> {base}/ran\n"
    hooks = (
        "post-checkout",
        "post-merge",
        "pre-merge-commit",
        "pre-commit",
        "reference-transaction",
        "post-index-change",
    )
    for name in (*hooks, "monitor"):
        project.write(f".git/hooks/{name}", script).chmod(0o755)
    project.git("config", "core.fsmonitor", f"'{project.root}/.git/hooks/monitor'")
    entered = await worktrees.create(project.root, "plan")
    task = Task(at(project, entered), base / "store")
    task.run_hook = lambda process, writable: Git(base).attempt("version")
    await task.writes("new", "")
    await task.commit()
    task.project.write("more" if ending != "merge" else "m.o", "")
    await ENDINGS[ending](project.root, entered)
    assert not (base / "ran").exists()


async def test_checks_hooks_and_commits_work_there_in_the_real_sandbox(project, base):
    async def no_host(host, private):
        return False

    project.write("app/main.py", "")
    project.commit()
    hook = "#!/bin/sh\nsed -i s/ugly/pretty/ app/main.py && git add app/main.py\n"
    project.write(".git/hooks/pre-commit", hook).chmod(0o755)
    entered = await worktrees.create(project.root / "app", "plan")
    task = Task(at(project, entered), base / "store", "app")
    sandbox = Sandbox(task.root, base / "sandboxes/one", (), no_host)
    task.run_hook = lambda process, writable: sandbox.run(process, Confinement.PROJECT, writable)

    async def shell(line):
        return await task.run_hook(Process(shell_argv(line), task.root), ())

    try:
        if not (await sandbox.probe()).writable:
            pytest.skip("needs a sandbox")
        async with task.agent():
            assert (await shell("echo ugly > main.py && git status -sb")).text == "## ctor/plan\n M main.py\n"
        for target in (project.root / "app/main.py", project.root / ".git/config", "../.git"):
            assert (await shell(f"echo >> '{target}'")).status != 0
        await task.commit()
        await post_commit(task.root, task.run_hook)
    finally:
        await sandbox.close()
    await merge(project.root / "app", entered)
    assert project.read("app/main.py") == "pretty\n"
