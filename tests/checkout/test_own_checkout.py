"""What a run sees in a checkout of its own, and what its commits hold."""

import errno
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from ctor_desktop.checkout import inventory
from ctor_desktop.checkout.checkouts import CheckoutGone
from ctor_desktop.checkout.mirror import NoRoom
from ctor_desktop.git.command import GitError
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol import events as e
from ctor_desktop.system.paths import checkouts_folder
from tests.support.task import numbered, state_of, status

pytestmark = pytest.mark.anyio


def ignore(project, *patterns):
    project.write(".gitignore", "".join(f"{pattern}\n" for pattern in patterns))
    project.commit()


async def left_out(task):
    return {file.path for file in await task.own.edits_left_out()}


async def test_it_holds_head_and_the_ignored_files_but_none_of_the_persons_changes(project, task):
    ignore(project, "out/")
    for name in ("f", "staged", "untracked", "out/built", "node_modules/a.js", "plan/p.md", "plan/notes.md"):
        project.write(name, "mine")
    project.git("add", "staged")
    project.git("update-index", "--assume-unchanged", "f")
    (project.root / "greet.py").unlink()
    before = state_of(project)
    await task.open()
    assert (await task.shell("ls")).split() == ["README.md", "f", "greet.py", "node_modules", "out", "plan"]
    assert await task.shell("pwd; git status -sb; cat f") == f"{project.root}\n## main\n?? plan/\n{numbered()}".strip()
    assert await task.shell("cat out/built node_modules/a.js plan/*; rm -rf ./*") == "mine" * 4
    assert state_of(project) == before


async def test_a_commit_holds_every_kind_of_change_and_folds_the_agents_own(project, task):
    project.write("plan/p.md", "- [x] a\n")
    await task.open()
    task.edit(":新 *\n.py", "new")
    await task.shell("chmod +x f; git commit -qam Own; git switch -qc other; ln -s . link; mv greet.py renamed")
    await task.shell("mkdir -p __pycache__ build; touch __pycache__/m.pyc build/steps.py report.xml")
    task.emit(e.CheckEnded(("report.xml",)))
    assert await task.commit() == {":新 *\n.py", "f", "link", "greet.py", "renamed", "build/steps.py", "plan/p.md"}
    assert (project.subjects()[2:], status(project)) == (["Do the task"], set())
    assert await task.shell("git status -sb") == "## main\n?? report.xml"
    assert await task.prepare() is None


async def test_a_link_to_a_repository_is_only_a_link(project, submodule, task):
    await task.open()
    await task.shell("ln -s sub alias")
    assert await task.commit() == {"alias"}


async def test_what_was_ignored_at_the_start_is_never_committed(project, task):
    ignore(project, ".env", "out/")
    project.write(".gitignore", ".env\nout/\nprivate\n")  # the last rule is the person's uncommitted one
    for name in (".env", "out/built", "private"):
        project.write(name, "mine")
    await task.open()
    await task.shell(": > .gitignore; git add -f .; git commit -qm All")
    assert (await task.prepare()).files == (".gitignore",)


async def test_no_flag_or_setting_hides_a_change_from_the_commit(task):
    await task.open()
    await task.shell(
        "git update-index --assume-unchanged f; git update-index --skip-worktree greet.py;"
        "echo new >> .git/info/exclude;"
        "git config core.fileMode false; chmod +x README.md; echo x | tee f greet.py new; test -z $(git status -s)"
    )
    assert await task.commit() == {"f", "greet.py", "new", "README.md"}


async def test_what_an_edit_tool_wrote_is_committed_or_offered(project, task):
    ignore(project, "out/")
    await task.open()
    for name in ("out/config", "node_modules/own.js"):
        task.edit(name, "agent")
    assert await task.commit() == {"node_modules/own.js"}
    assert await left_out(task) == {"out/config"}


async def test_an_edit_of_a_document_that_came_along_survives_a_moved_branch(project, task):
    project.write("plan/notes.md", "committed")
    project.commit()
    project.write("plan/notes.md", "mine")
    await task.open()
    task.edit("plan/notes.md", "mine, and the agent's")
    project.git("commit", "-qm", "Mine", "--allow-empty")
    await task.own.follow_branch()
    assert task.locate("plan/notes.md").read_text() == "mine, and the agent's"
    assert await left_out(task) == {"plan/notes.md"}


async def test_a_dirty_submodule_or_a_nested_repository_is_refused(project, submodule, task):
    project.write("sub/greet.py", "mine")
    await task.open()
    assert await task.shell("git submodule update -q --init; git status -s; git -C sub log --format=%s") == "Begin"
    commit = "git -C sub -c user.name=A -c user.email=a@example.invalid commit -qam Own"
    for line in ("echo x > sub/greet.py", commit):
        await task.shell(line)
        assert "sub is a repository of its own" in await task.refusal()
    await task.shell("git -C sub reset -q --hard HEAD~; git init -q nested; touch nested/a")
    assert "nested is a repository of its own" in await task.refusal()
    await task.shell("rm -rf nested/.git")
    assert await task.commit() == {"nested/a"}
    assert project.read("sub/greet.py") == "mine"


async def test_a_subfolder_of_a_linked_worktree_with_a_submodule(project, base, submodule, new_task):
    project.write("app/main.py", "")
    project.commit()
    project.git("worktree", "add", "-q", str(base / "linked"))
    main, project.root = project.root, base / "linked"
    project.git("-c", "protocol.file.allow=always", "submodule", "update", "-q", "--init")
    project.write("sub/greet.py", "mine")
    project.write("app/plan/p.md", "- [x] a\n")
    task = await new_task("app").open()
    await task.shell("touch new ../top; git add -A")
    assert await task.shell("git -C ../sub status -s; git -C ../sub log --format=%s", SandboxProfile.NONE) == "Begin"
    assert status(project) == {" m sub", "?? app/plan/"}
    assert await task.commit() == {"new", "../top", "plan/p.md"}
    assert (status(project), project.git("-C", str(main), "status", "-sb")) == ({" m sub"}, "## main\n")


async def test_sha256_with_a_detached_head(project, new_task):
    shutil.rmtree(project.root / ".git")
    project.git("init", "-qb", "main", "--object-format=sha256")
    project.git("config", "--global", "user.name", "Test")
    project.git("config", "--global", "user.email", "test@example.invalid")
    project.commit()
    project.git("switch", "-q", "--detach")
    task = await new_task().open()
    await task.shell("mv greet.py new")
    assert await task.commit() == {"greet.py", "new"}
    assert (project.git("rev-parse", "HEAD^"), status(project)) == (project.git("rev-parse", "main"), set())


async def test_a_sparse_checkout_loses_no_file_outside_its_cone(project, task):
    for name in ("in/a", "out/b"):
        project.write(name, "")
    project.commit()
    project.git("sparse-checkout", "set", "in")
    await task.open()
    task.edit("in/a", "agent")
    project.git("commit", "-qm", "Mine", "--allow-empty")
    assert await task.commit() == {"in/a"}
    assert (status(project), project.has("out")) == (set(), False)


async def test_no_checkout_is_offered_without_a_commit(project, task):
    project.git("switch", "-q", "--orphan", "empty")
    assert not await task.checkouts.can_copy()


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
async def test_commits_are_signed_with_a_key_that_the_sandbox_hides(project, task, home):
    (home / ".ssh").mkdir()
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key := home / ".ssh/key"], check=True)
    for name, value in {"commit.gpgSign": "true", "gpg.format": "ssh", "user.signingKey": str(key)}.items():
        project.git("config", name, value)
    await task.open()
    task.edit("new", "text")
    key.rename(home / "away")
    assert "could not sign" in await task.refusal()
    (home / "away").rename(key)
    await task.commit()
    assert "BEGIN SSH SIGNATURE" in project.git("cat-file", "commit", "HEAD")


async def test_a_missing_identity_is_explained(project, task):
    await task.open()
    task.edit("new", "text")
    project.write(".git/config", "[user]\nuseConfigOnly\n")
    assert "git config --global user.name" in await task.refusal()


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
async def test_large_files_are_read_and_land_with_their_content(project, task):
    project.git("lfs", "install", "--local")
    project.git("lfs", "track", "*.bin")
    project.write("old.bin", "committed")
    project.commit()
    project.write("old.bin", "mine")
    await task.open()
    await task.shell("git lfs fsck")
    assert (
        await task.shell("cat old.bin; git lfs track '*.dat' >/dev/null; echo one >a.bin; echo two >b.dat")
        == "committed"
    )
    assert await task.commit() == {".gitattributes", "a.bin", "b.dat"}
    assert (project.read("a.bin"), project.read("b.dat"), status(project)) == ("one\n", "two\n", {" M old.bin"})
    assert project.git("show", "HEAD:b.dat").startswith("version https://git-lfs")


async def test_the_work_survives_the_persons_amend_and_collection(project, task):
    await task.open()
    task.edit("f", numbered(l9="agent"))
    project.write("f", numbered(l1="amended"))
    project.git("commit", "-qam", "Amended", "--amend")
    project.git("reflog", "expire", "--expire=now", "--all")
    project.git("gc", "-q", "--prune=now")
    assert await task.shell("git status -s") == "M f"
    await task.commit()
    assert project.subjects() == ["Begin", "Amended", "Do the task"]
    assert project.read("f") == numbered(l1="amended", l9="agent")


async def test_work_that_overlaps_a_new_commit_stays_until_the_agent_merges_it(project, task):
    await task.open()
    task.edit("f", numbered(l9="agent"))
    project.write("f", numbered(l9="mine"))
    project.commit()
    assert "overlap this work in f." in await task.refusal()
    assert task.locate("f").read_text() == numbered(l9="agent")
    assert await task.own.follow_branch(with_markers=True) == ("f",)
    assert "<<<<<<<" in task.locate("f").read_text()


async def test_a_branch_of_its_own_leaves_the_persons_folder_alone(project, task):
    project.git("branch", "ctor/p")
    task.emit(e.WorktreeEntered(str(project.root), "", "ctor/p"))
    before = project.snapshot(without=(".git",))
    await task.open("refs/heads/ctor/p")
    task.edit("new", "text")
    assert await task.commit() == project.files_of("ctor/p") == {"new"}
    assert (project.snapshot(without=(".git",)), len(project.subjects())) == (before, 2)


async def test_what_the_checks_change_in_a_commit_is_dropped(task):
    await task.open()
    task.edit("f", "agent")
    commit = await task.prepare()
    async with task.own.showing(commit):
        await task.shell("echo check | tee f litter")
    assert await task.shell("git status -s; cat f") == "M f\nagent"


@pytest.mark.parametrize("line", ["rm -rf .git/*", "echo nonsense > .git/HEAD", "chmod 0 .git/info .git/hooks"])
async def test_the_work_outlives_a_git_folder_that_a_command_has_wrecked(task, line):
    await task.open()
    await task.shell(f"echo agent > f; {line}")
    assert await task.checkouts.reopen(task.run) is task.own
    assert await task.commit() == {"f"}


async def test_saved_work_comes_back_in_a_new_checkout(task):
    await task.open()
    task.edit("new", "work")
    await task.checkouts.save(task.run)
    shutil.rmtree(task.own.copy.slot.folder)
    with pytest.raises(CheckoutGone):
        await task.checkouts.reopen(task.run)
    task.emit(e.CheckoutClosed(task.run.path))
    await task.open()
    assert task.locate("new").read_text() == "work"


async def test_two_runs_work_side_by_side_and_both_land(project, task, new_task):
    other = await new_task(session="two").open()
    await task.open()
    task.edit("f", numbered(l3="one"))
    other.edit("f", numbered(l9="two"))
    await task.commit()
    await other.commit()
    assert project.read("f") == numbered(l3="one", l9="two")


async def test_a_reused_checkout_never_has_output_that_is_newer_than_another_source(project, task):
    build = "if [ f -nt out/built ]; then cp f out/built; fi; cat out/built"
    ignore(project, "out/")
    os.utime(project.root / "f", (1e9, 1e9))
    os.utime(project.write("out/built", numbered()), (1.1e9, 1.1e9))
    await task.open()
    slot = task.run.slot
    assert await task.shell("stat -c %Y f out/built") == "1000000000\n1100000000"
    assert await task.shell(f"echo abandoned > f; touch litter out/litter; {build}") == "abandoned"
    await task.reopen()
    assert task.run.slot == slot
    assert await task.shell(f"git status -s; ls out; {build}") == f"built\n{numbered()}".strip()
    project.write("f", "mine")
    project.write("out/built", "mine")
    await task.reopen()
    assert await task.shell(build) == numbered().strip()


async def test_a_package_that_changes_and_keeps_its_size_and_date_is_copied_again(project, task):
    os.utime(project.write("node_modules/a.js", "1"), (5e8, 5e8))
    await task.open()
    os.utime(project.write("node_modules/a.js", "2"), (5e8, 5e8))
    await task.reopen()
    assert (
        await task.shell("cat node_modules/a.js; printf 3 > node_modules/a.js; touch -d @500000000 node_modules/a.js")
        == "2"
    )
    await task.reopen()
    assert task.locate("node_modules/a.js").read_text() == "2"


async def test_past_the_limit_large_folders_are_lent_or_start_empty(project, new_task):
    ignore(project, "data/", "target/", "small/")
    for name in ("data/big", "target/big"):
        project.write(name, "x" * 100_000)
    for name in ("small/file", "data/.env", "target/.env"):
        project.write(name, "KEY=mine")
    task = await new_task(copy_limit=50_000 / 1e9).open()
    before = state_of(project)
    assert await task.shell("wc -c < data/big; ls -A target; touch target/new; rm small/file") == "100000"
    assert "KEY" not in await task.shell("cat data/.env")
    assert await task.shell("cat data/.env", SandboxProfile.NONE) == "KEY=mine"
    for line in ("touch data/new", "rm data/big", "mv data other"):
        assert (await task.attempt(line)).status != 0
    assert task.own.copy.view.is_lent(project.root / "data/big")
    assert state_of(project) == before
    (project.root / "data/.env").unlink()
    await task.shell(": > .gitignore")
    assert await task.commit() == {".gitignore"}


async def test_only_so_many_files_are_lent(project, new_task, monkeypatch):
    monkeypatch.setattr(inventory, "MAX_LENT", 2)
    ignore(project, "*.raw")
    for size in range(1, 5):
        project.write(f"{size}.raw", "x" * size)
    task = await new_task(copy_limit=0).open()
    assert await task.shell("echo *.raw") == "3.raw 4.raw"


async def test_a_copy_that_would_fill_the_disk_is_removed(task, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=10_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    with pytest.raises(NoRoom):
        await task.open()
    assert not list(checkouts_folder().iterdir())


async def test_a_disk_that_fills_up_later_pauses_the_commit_and_keeps_the_work(task, monkeypatch):
    def full(path, mode="r", *arguments, open_file=Path.open, **options):
        if "x" in mode:
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        return open_file(path, mode, *arguments, **options)

    await task.open()
    task.edit("new", "work")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        with pytest.raises(GitError, match="No space left"):
            await task.commit()
    assert await task.commit() == {"new"}
