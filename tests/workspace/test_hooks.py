import pytest

from ctor_desktop.modes import Confinement
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.workspace.commits import HookRefused, post_commit
from tests.support.task import Task, numbered, unconfined

pytestmark = pytest.mark.anyio
FORMAT = "sed -i s/ugly/pretty/ f\n"


@pytest.fixture
async def task(project, base):
    """Both have changed `f`, and the person has other changes too."""
    project.write("f", numbered())
    project.commit()
    project.write("f", numbered(l1="mine"))
    project.write("README.md", "mine")
    project.git("add", "README.md")
    project.write("untracked", "mine")
    (project.root / "greet.py").unlink()
    task = Task(project, base / "store")
    await task.writes("f", numbered(l1="mine", l9="ugly"))

    async def leaving_git_alone(process, writable):
        before = project.snapshot()
        finished = await unconfined(process, writable)
        assert all(before.get(path) == state for path, state in project.snapshot().items() if ".git" in path.parts)
        return finished

    task.run_hook = leaving_git_alone
    return task


def hook(project, name, script, folder=".git/hooks"):
    project.write(f"{folder}/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)


@pytest.mark.parametrize("folder", [".git/hooks", ".husky"])
async def test_each_hook_runs_once_and_sees_the_commit_alone(project, task, base, folder):
    if folder == ".husky":
        project.git("config", "core.hooksPath", folder)
    log = base / "log"
    hook(project, "pre-commit", f"git diff --cached --name-only >> {log}; git diff-files --name-only >> {log}", folder)
    hook(project, "prepare-commit-msg", 'echo "\nFrom: $2" >> "$1"', folder)
    hook(project, "commit-msg", 'echo "Change-Id: 1" >> "$1"', folder)
    hook(project, "post-commit", f"git log -1 --format=%s >> {log}; exit 1", folder)
    for name in ("reference-transaction", "post-index-change"):
        hook(project, name, f"echo unconfined >> {log}", folder)
    await task.commit()
    await post_commit(project.root, task.run_hook)
    assert log.read_text().splitlines() == ["f", "README.md", "f", "greet.py", "Do the task"]
    assert project.git("log", "-1", "--format=%B") == "Do the task\n\nFrom: message\nChange-Id: 1\n\n"


@pytest.mark.parametrize("name", ["pre-commit", "prepare-commit-msg", "commit-msg"])
async def test_a_refusal_carries_the_hooks_words(project, task, name):
    hook(project, name, "echo too long >&2; exit 3")
    with pytest.raises(HookRefused) as refusal:
        await task.prepare()
    assert (refusal.value.hook, refusal.value.status, refusal.value.output) == (name, 3, "too long\n")


@pytest.mark.parametrize("add", ["git add f", "git add -A"])
async def test_a_hook_that_reformats_and_adds_brings_in_none_of_the_persons_changes(project, task, add):
    hook(project, "pre-commit", FORMAT + "mkdir __pycache__; touch __pycache__/m.pyc\n" + add)
    assert await task.commit() == {"f"}
    assert project.git("show", "HEAD:f") == project.git("show", ":f") == numbered(l9="pretty")
    assert project.read("f") == numbered(l1="mine", l9="pretty")


async def test_a_hook_can_reformat_and_add_in_the_real_sandbox(project, task, base):
    async def no_host(host, private):
        return False

    sandbox = Sandbox(project.root, base / "sandboxes/one", (), no_host)
    task.run_hook = lambda process, writable: sandbox.run(process, Confinement.PROJECT, writable)
    hook(project, "pre-commit", FORMAT + "git add f && ! touch .git/written")
    hook(project, "commit-msg", 'echo "\\nChecked: yes" >> "$1"')
    try:
        if not (await sandbox.probe()).writable:
            pytest.skip("needs a sandbox")
        await task.commit()
    finally:
        await sandbox.close()
    assert project.git("show", "HEAD:f") == numbered(l9="pretty")
    assert "Checked: yes" in project.git("log", "-1")


async def test_a_hook_may_add_a_file_that_it_made(project, task):
    hook(project, "pre-commit", "echo 1 > version; git add version")
    assert await task.commit() == {"f", "version"}
    assert project.git("status", "--short", "version") == ""


async def test_a_hook_may_rewrite_the_index_alone(project, task):
    blob = "$(git show :f | sed s/ugly/pretty/ | git hash-object -w --stdin)"
    hook(project, "pre-commit", f"git update-index --cacheinfo 100644,{blob},f")
    await task.commit()
    assert project.git("show", "HEAD:f") == numbered(l9="pretty")


async def test_a_hook_that_mends_and_refuses_passes_the_next_time(project, task):
    hook(project, "pre-commit", f"git show :f | grep -q ugly || exit 0\n{FORMAT}exit 1")
    async with task.agent():
        with pytest.raises(HookRefused):
            await task.prepare()
    assert await task.commit() == {"f"}
    assert project.git("show", "HEAD:f") == numbered(l9="pretty")


async def test_a_hook_that_is_not_executable_is_passed_over(project, task):
    project.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n")
    assert await task.commit() == {"f"}


@pytest.mark.parametrize("script", [': > "$1"', 'ln -sf "$PWD/untracked" "$1"'], ids=["emptied", "linked"])
async def test_a_hook_must_leave_a_message(project, task, script):
    hook(project, "commit-msg", script)
    assert "commit message" in await task.refusal()
