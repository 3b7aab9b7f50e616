"""The project's commit hooks, which run in the sandbox on a copy."""

import asyncio
import subprocess

import pytest

from ctor_desktop.checkout.checkout import CommitRefused
from ctor_desktop.git.repository import Repository
from tests.support.core import until
from tests.support.task import hook, numbered, status

pytestmark = pytest.mark.anyio
FORMAT = "sed -i s/ugly/pretty/ f\n"


async def begin(task):
    """Both change `f`, and the person has another file too."""
    task.project.write("f", numbered(l1="mine"))
    task.project.write("untracked", "mine")
    await task.open()
    task.edit("f", numbered(l9="ugly"))


@pytest.mark.parametrize("folder", [".git/hooks", ".husky"])
async def test_each_hook_runs_once_and_sees_the_commit_alone(project, task, folder):
    if folder == ".husky":
        project.git("config", "core.hooksPath", folder)
    hook(project, "pre-commit", "git status -s >> /tmp/log", folder)
    hook(project, "prepare-commit-msg", 'echo "\nFrom: $2" >> "$1"', folder)
    hook(project, "commit-msg", 'echo "Change-Id: 1" >> "$1"', folder)
    hook(project, "post-commit", "git log -1 --format=%an >> /tmp/log; exit 1", folder)
    project.write(".git/info/exclude", ".husky\n")
    await begin(task)
    await task.commit()
    assert await task.shell("cat /tmp/log") == "M  f\nTest"
    assert project.git("log", "-1", "--format=%B") == "Do the task\n\nFrom: message\nChange-Id: 1\n\n"


async def test_hooks_in_the_configuration_run_in_the_sandbox_and_nowhere_else(project, task, base):
    if b"hook.<" not in subprocess.check_output(["git", "help", "--config"]):
        pytest.skip("needs git 2.54")
    project.git("config", "hook.lint.event", "pre-commit")
    project.git("config", "hook.lint.command", "echo lint says no >&2; false")
    project.git("config", "hook.watch.command", f"echo >> '{base}/outside' || true; :")
    for event in ("reference-transaction", "post-index-change"):
        project.git("config", "--add", "hook.watch.event", event)
    await begin(task)
    assert await (await Repository.of(project.root)).hooks() == ["pre-commit"]
    with pytest.raises(CommitRefused, match="lint says no"):
        await task.prepare()
    task.hooks = None
    assert await task.commit() == {"f"}
    assert not (base / "outside").exists()


async def test_a_refusal_carries_the_hooks_words(project, task):
    await begin(task)
    for name in ("commit-msg", "prepare-commit-msg", "pre-commit"):
        hook(project, name, f"echo {name} says no >&2; exit 3")
        with pytest.raises(CommitRefused, match=f"^{name} says no") as refusal:
            await task.prepare()
        assert refusal.value.by_hook
    task.hooks = None
    assert await task.commit() == {"f"}


@pytest.mark.parametrize(
    "script",
    [f"{FORMAT}git add -A", FORMAT, f"grep -q ugly f || exit 0\n{FORMAT}exit 1"],
    ids=["adds", "does not add", "refuses once"],
)
async def test_what_a_hook_mends_is_committed_without_the_persons_changes(project, task, script):
    hook(project, "pre-commit", f"mkdir -p __pycache__; touch __pycache__/m.pyc version\n{script}")
    await begin(task)
    assert await task.commit() == {"f", "version"}
    assert project.git("show", "HEAD:f") == project.git("show", ":f") == numbered(l9="pretty")
    assert (project.read("f"), status(project)) == (numbered(l1="mine", l9="pretty"), {" M f", "?? untracked"})


async def test_a_hook_that_changes_files_each_time_is_a_refusal(project, task):
    hook(project, "pre-commit", "echo more >> f")
    await begin(task)
    assert "each time that they run" in await task.refusal()


async def test_a_hook_that_undoes_the_work_leaves_no_commit(project, task):
    hook(project, "pre-commit", "git show HEAD:f > f")
    await begin(task)
    assert await task.prepare() is None
    assert await task.shell("git status -s; git rev-parse HEAD") == project.git("rev-parse", "HEAD").strip()


async def test_a_hook_must_leave_a_message(project, task):
    hook(project, "commit-msg", ': > "$1"')
    await begin(task)
    assert "commit message" in await task.refusal()


async def test_the_agent_cannot_switch_a_hook_off(project, task):
    hook(project, "pre-commit", "echo no; exit 1")
    await begin(task)
    await task.shell("rm .git/hooks/pre-commit; git config core.hooksPath /dev/null")
    assert await task.refusal() == "no\n"


async def test_work_that_a_stopped_hook_had_put_aside_comes_back(project, task):
    hook(project, "pre-commit", "git stash -q; touch .git/index.lock stashed.pyc; sleep 600")
    await begin(task)
    committing = asyncio.create_task(task.prepare())
    await until(task.locate("stashed.pyc").exists)
    committing.cancel()
    await asyncio.wait([committing])
    hook(project, "pre-commit", "")
    assert await task.commit() == {"f"}
    assert project.git("show", "HEAD:f") == numbered(l9="ugly")


async def test_in_place_a_sandboxed_hook_sees_a_copy_at_the_projects_path(project, task):
    if not (await task.sandbox.probe()).writable:
        pytest.skip("needs a sandbox")
    hook(project, "pre-commit", f"cd '{project.root}' && ! test -e untracked && {FORMAT}")
    project.write("untracked", "mine")
    await task.writes("f", numbered(l9="ugly"))
    assert await task.commit() == {"f"}
    assert (project.read("f"), status(project)) == (numbered(l9="pretty"), {"?? untracked"})
