import pytest

from ctor_desktop.workspace import worktrees
from ctor_desktop.workspace.git import GitError
from tests.support.task import Task

pytestmark = pytest.mark.anyio


@pytest.fixture
def task(project, base):
    project.write("tools/clean.sh", "#!/bin/sh\nsed s/secret/hidden/\n").chmod(0o755)
    project.write(".gitattributes", "*.cfg filter=own\n")
    project.write("a.cfg", "")
    project.commit()
    project.git("config", "filter.own.clean", "tools/clean.sh")
    return Task(project, base / "store")


@pytest.fixture
def edited(base):
    """A script that tells if it has run, which it must not."""
    yield f"#!/bin/sh\ntouch {base}/ran\ncat\n"
    assert not (base / "ran").exists()


async def test_a_filter_in_the_project_runs_as_it_was_committed(project, task):
    await task.writes("a.cfg", "secret")
    await task.commit()
    assert project.git("show", "HEAD:a.cfg") == "hidden"


@pytest.mark.parametrize(
    "command",
    [
        "tools/clean.sh %f",
        "sh ./tools/clean.sh",
        "'{root}/tools/clean.sh'",
        'sh "$(git rev-parse --show-toplevel)"/tools/clean.sh',
        '"$(git rev-parse --show-toplevel)/tools/clean.sh"',
        "sh -c 'cat | tools/clean.sh'",
        "~/link",
        "clean.sh",
    ],
)
async def test_one_that_was_edited_does_not_run(project, task, edited, home, monkeypatch, command):
    (home / "link").symlink_to(project.root / "tools/clean.sh")
    monkeypatch.setenv("PATH", str(project.root / "tools"), prepend=":")
    project.git("config", "filter.own.clean", command.format(root=project.root))
    project.write("tools/clean.sh", edited)  # as an earlier task left it
    await task.writes("a.cfg", "secret")
    assert "filter.own.clean runs tools/clean.sh outside the sandbox" in await task.refusal()


async def test_files_that_do_not_need_it_are_still_committed(project, task, edited):
    project.write("tools/clean.sh", edited)
    project.write("a.cfg", "")
    project.write(".git/hooks/pre-commit", "#!/bin/sh\n").chmod(0o755)
    await task.writes("other", "")
    assert await task.commit() == {"other"}


async def test_the_agents_version_does_not_get_into_head(task, edited):
    await task.writes("tools/clean.sh", edited)
    assert "commit it yourself" in await task.refusal()


async def test_nor_does_an_edited_signing_program_run(project, task, edited):
    project.write(".git/info/exclude", "sign\n")
    project.write("sign", edited).chmod(0o755)
    project.git("config", "commit.gpgSign", "true")
    project.git("config", "gpg.program", str(project.root / "sign"))
    await task.writes("other", "")
    assert "gpg.program runs sign outside the sandbox" in await task.refusal()


async def test_nor_when_a_worktree_ends(project, task, edited):
    entered = await worktrees.create(project.root, "plan")
    project.write(f"{entered.folder}/tools/clean.sh", edited)
    with pytest.raises(GitError, match="outside the sandbox"):
        await worktrees.keep(project.root, entered)
    project.write(f"{entered.folder}/a.cfg", "work")
    await worktrees.discard(project.root, entered)
    assert project.git("show", "refs/discarded/ctor/plan:a.cfg") == "work"
