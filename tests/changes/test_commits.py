import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import git as g
from tests.changes.driving import changes, commit, revert, work
from tests.support.core import configure
from tests.support.model_server import Say
from tests.support.project import GREET

pytestmark = pytest.mark.anyio


def hook(project, script):
    project.write(".git/hooks/pre-commit", f"#!/bin/sh -e\n{script}\n").chmod(0o755)


async def test_only_the_chosen_files_are_committed_and_no_hook_touches_the_others(core, project):
    hook(
        project,
        "rm -f notes.txt; git checkout -q .; grep -q tidy new.py || echo '# tidy' >> new.py; git add .",
    )
    project.write("README.md", "staged\n")
    project.git("add", "README.md")
    project.write("README.md", "unstaged\n")
    project.write("notes.txt", "mine\n")
    project.write("greet.py", "# half\n" + GREET)
    project.git("add", "greet.py")
    project.write("greet.py", "# whole\n" + GREET)
    project.write("new.py", "new\n")
    tab = await core.open(Mode.PLAN)
    assert (await commit(tab, "Fix it\n\nBecause.", "greet.py", "new.py")).error == ""
    assert (project.subjects()[-1], project.files_of()) == ("Fix it", {"greet.py", "new.py"})
    assert project.git("show", "HEAD:new.py") == project.read("new.py") == "new\n# tidy\n"
    assert project.git("status", "--short") == "MM README.md\n?? notes.txt\n"
    assert (project.git("show", ":README.md"), project.read("README.md")) == ("staged\n", "unstaged\n")


async def test_a_commit_that_cannot_be_made_names_the_cause_and_changes_nothing(core, project):
    hook(project, "echo 'line too long'; exit 1")
    project.write("greet.py", "changed\n")
    tab = await core.open()
    refused = await commit(tab, "Change", "greet.py")
    assert (refused.by_hook, refused.error.splitlines()[-1]) == (True, "line too long")

    seen = (await changes(tab, "uncommitted"))["greet.py"].digest
    project.write("greet.py", "changed again\n")
    assert "has changed since" in (await work(tab, g.CommitChanges, (("greet.py", seen),), "Change")).error
    merging = project.write(".git/MERGE_HEAD", project.git("rev-parse", "HEAD"))
    assert "merge is in progress" in (await commit(tab, "Change", "greet.py")).error
    merging.unlink()
    assert (project.subjects(), project.read("greet.py")) == (["Begin"], "changed again\n")

    project.git("switch", "-q", "--detach")
    assert (await commit(tab, "Change", "greet.py", hooks=False)).error == ""
    assert (project.subjects(), project.git("status", "--short")) == (["Begin", "Change"], "")


async def test_the_message_is_drafted_from_the_chosen_files_and_no_secret(core, model, project):
    configure(permissions={"allow": ["env_file(.env)"]})
    project.write("greet.py", "chosen line\nkey = 'hunter2hunter2'\n")
    project.write("README.md", "other line\n")
    project.write(".env", "API_TOKEN=hunter2hunter2\nNAME=private\n")
    tab = await core.open()
    model.play(Say("```\nSimplify greet\n```"))
    assert (await work(tab, g.DraftMessage, ("greet.py", ".env"))).text == "Simplify greet"
    assert all(map(model.heard, ("+chosen line", "Begin")))
    assert not any(map(model.heard, ("other line", "hunter2", "NAME=private")))
    assert "API_TOKEN" in (await commit(tab, "Simplify greet", "greet.py")).error


@pytest.mark.long
async def test_a_project_in_a_folder_of_a_new_repository_gets_its_first_commit(core, project):
    project.git("switch", "-q", "--orphan", "fresh")
    project.write("app/main.py", "one\n")
    project.write("beside.txt", "two\n")
    project.root /= "app"
    tab = await core.open()
    assert (await commit(tab, "Start", "main.py", "../beside.txt")).error == ""
    project.write("../beside.txt", "changed\n")
    await revert(tab, "uncommitted", "../beside.txt")
    assert (project.files_of(), project.git("status", "--short")) == ({"app/main.py", "beside.txt"}, "")
