"""Filters and signing programs that lie in the project, where the agent can edit them."""

import pytest

from tests.support.task import hook

pytestmark = pytest.mark.anyio


@pytest.fixture
def task(project, no_sandbox, new_task):
    project.write("tools/clean.sh", "#!/bin/sh\nsed s/secret/hidden/\n").chmod(0o755)
    project.write(".gitattributes", "*.cfg filter=own\n")
    project.write("a.cfg", "")
    project.commit()
    project.git("config", "filter.own.clean", "tools/clean.sh")
    return new_task()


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
    hook(project, "pre-commit", "")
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
