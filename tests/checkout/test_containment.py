"""A checkout keeps secrets from commands, and nothing that they leave in it leads the app outside."""

import subprocess

import pytest

from ctor_desktop.checkout import mirror, transaction
from ctor_desktop.checkout.packages import Installs, missing_installs
from ctor_desktop.checkout.versions import Version
from ctor_desktop.git.command import FILE
from ctor_desktop.modes import SandboxProfile
from tests.support.project import Project
from tests.support.task import status

pytestmark = pytest.mark.anyio
SECRET = "KEY=private-material"


@pytest.fixture
def outside(base):
    """A folder that nothing may change."""
    other = Project(base / "outside")
    for name in ("p.md", "notes.md", "exclude", "alternates", "a.lock", "info/alternates", "heads/a.lock"):
        other.write(name, SECRET)
    before = other.snapshot()
    yield other.root
    assert other.snapshot() == before


async def test_an_ignored_env_file_is_read_only_outside_the_sandbox(project, task):
    project.write(".gitignore", ".env\n")
    project.commit()
    for name in (".env", "app/.env", ".env.untracked"):
        project.write(name, SECRET)
    await task.open()
    assert await task.shell("cat .env app/.env", SandboxProfile.NONE) == SECRET * 2
    search = f"grep -rs private-material . {task.own.copy.slot.folder}"
    assert (await task.attempt(f"mv .env moved; mv app other; {search}")).text == ""
    assert await task.shell("cat .env", SandboxProfile.NONE) == SECRET
    assert (await task.attempt(search)).text == ""
    assert SECRET not in task.locate("moved").read_text()


@pytest.mark.parametrize("target", ["keys/dev", "../shared/dev"])
async def test_so_is_the_file_that_a_linked_one_leads_to(project, task, target):
    project.write(".git/info/exclude", ".env\nkeys/\n")
    project.write(target, SECRET)
    (project.root / ".env").symlink_to(target)
    await task.open()
    assert SECRET not in await task.shell(f"cat .env {target}")
    assert await task.shell(f"cat .env {target}", SandboxProfile.NONE) == SECRET * 2


async def test_links_in_the_git_folder_are_never_followed(project, task, outside):
    await task.open()
    links = dict.fromkeys(("info", "hooks", "objects", "refs", "modules", "lfs", "sequencer"), outside)
    links |= dict.fromkeys(("config", "index", "HEAD", "config.worktree", "index.lock"), outside / "p.md")
    plant = "; ".join(f"rm -rf .git/{name}; ln -s {target} .git/{name}" for name, target in links.items())
    await task.shell(f"touch new; {plant}")
    assert await task.commit() == {"new"}
    await task.shell(plant)
    await task.own.copy.disarm()
    await task.shell(plant)
    await task.reopen()
    assert await task.shell("git status -sb") == "## main"


async def test_links_among_the_files_are_never_followed(project, task, outside):
    project.write(".git/info/exclude", "out\n")
    for name in ("plan/p.md", "plan/notes.md", "out/notes.md", "out/.env"):
        project.write(name, "mine")
    await task.open()
    task.edit("out/notes.md", "agent")
    await task.shell(f"rm -r plan out; ln -s {outside} plan; ln -s {outside} out")
    await task.shell("true", SandboxProfile.NONE)
    await task.shell(f"rm -r plan out; ln -s {outside} plan; ln -s {outside} out; ln -sf {outside}/p.md f")
    assert await task.own.edits_left_out() == {}
    assert SECRET not in str(await task.own.changes())
    assert await task.commit() == {"f", "plan/p.md"}
    assert project.read("plan/p.md") == "mine"
    await task.reopen()
    assert await task.shell("cat out/notes.md plan/notes.md") == "minemine"


async def test_a_link_in_the_place_of_the_project_is_not_followed(project, new_task, base):
    project.write("app/main.py", "")
    project.commit()
    project.write(base / "other/node_modules/a/package.json", "")
    (base / "other/.ctor").mkdir()
    task = await new_task("app").open()
    await task.shell(f"cd ..; mv app moved; ln -s {base}/other app")
    assert (base / "other/.ctor").exists()
    assert missing_installs(task.own.copy, (), {}) == Installs()


async def test_file_tools_see_where_a_link_leads_by_any_name_of_it(project, task, outside):
    await task.open()
    await task.shell(f"ln -s {outside} .git/planted; ln -s '{project.root}/f' absolute")
    view, tree = task.own.copy.view, task.own.copy.slot.tree
    for spelling in (".git/planted/p.md", f"{tree}/.git/planted/p.md"):
        assert view.resolve(project.root, spelling) == outside / "p.md"
    assert task.locate("absolute") == tree / "f"


async def test_a_planted_monitor_or_hook_never_runs_outside_the_sandbox(project, submodule, task, spy):
    def plant(folder):
        return (
            f'(cd {folder}; git config core.fsmonitor {spy}; cd "$(git rev-parse --git-dir)"; mkdir -p hooks;'
            f"for name in pre-commit post-index-change reference-transaction; do cp {spy} hooks/$name; done)"
        )

    await task.open()
    await task.shell(f"touch new; {plant('.')}; {plant('sub')}")
    await task.checkouts.save(task.run)
    assert await task.commit() == {"new"}
    await task.shell(f"git init -q nested; {plant('nested')}; {plant('.')}; {plant('sub')}")
    await task.shell(
        "git status; git -C sub status; git -C nested status; git commit --allow-empty -m A", SandboxProfile.NONE
    )
    await task.shell(plant("."))
    subprocess.run(["git", "status"], cwd=task.own.folder, capture_output=True)  # as an editor that opens it would
    assert status(project) == set()
    assert "spy" not in project.read(".git/config")


@pytest.mark.parametrize("how", ["put", "mirror", "transaction"])
async def test_a_folder_that_is_swapped_for_a_link_during_a_write_leads_nothing_out(base, outside, monkeypatch, how):
    source, copy = Project(base / "source"), Project(base / "copy")
    source.write("docs/notes.md", "new")
    copy.write("docs/notes.md", "older")
    remove = mirror.remove

    def swap_and_remove(path):
        (copy.root / "docs").rename(copy.root / "moved")
        (copy.root / "docs").symlink_to(outside)
        remove(path)

    monkeypatch.setattr(mirror, "remove", swap_and_remove)
    monkeypatch.setattr(transaction, "_make_way", swap_and_remove)
    if how == "put":
        mirror.put_file(copy.root, "docs/notes.md", b"new")
    elif how == "transaction":
        await transaction.change_files(copy.root, {"docs/notes.md": (Version(FILE, b"older"), Version(FILE, b"new"))})
    else:
        mirror.Mirror(source.root, copy.root, lambda _: False).run("docs")
    assert copy.read("moved/notes.md") == "new"
