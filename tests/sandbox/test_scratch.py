"""The sandbox for planning: builds, installs and commits work in it, and leave the real project as it is."""

import asyncio
import shutil
import subprocess
import sys

import pytest

from ctor_desktop.sandbox.scratch import CROSS_DEVICE, RESET, WROTE
from ctor_desktop.system.processes import ProcessError
from tests.sandbox.test_containment import subfolder, under_tmp, worktree
from tests.sandbox.world import PROJECT, PYTHON, READ_ONLY, SCRATCH, has_overlays, program, python, stop, write

pytestmark = pytest.mark.anyio


async def test_results_stay_until_the_scratch_is_dropped(either):
    assert (await either.run("echo one > made; echo two > /tmp/made; rm README.md")).note == WROTE
    assert await either.output("cat made /tmp/made; test ! -e README.md") == "one\ntwo"
    await either.sandbox.drop_scratch()
    assert await either.output("ls . /tmp") == ".:\nREADME.md\ngreet.py\n\n/tmp:"


async def test_a_command_that_only_writes_caches_has_no_note(either):
    either.project.write("src/a.py", "")
    caches = "mkdir -p .pytest_cache src/__pycache__; touch .pytest_cache/a src/__pycache__/a.pyc .coverage"
    assert (await either.run(caches)).note == ""
    for change in ("rm src/a.py", "mkdir empty", "mkdir node_modules; touch node_modules/a"):
        assert (await either.run(f"{caches}; {change}")).note == WROTE


async def test_a_command_that_only_reads_has_no_note(either):
    either.project.write(".env", "A=1")
    assert (await either.run("true")).note == ""
    await either.run("touch made")
    either.project.write("greet.py", "edited")
    assert (await either.run("git status; git log; cat greet.py .env; touch /tmp/x")).note == ""


async def test_the_persons_later_edits_show_through(either):
    for name in ("edited", "deleted", "untouched", "gone/file", "remade/file", "dropped/file"):
        either.project.write(name, "old")
    await either.output(
        "for name in edited deleted untouched new dropped/file; do echo scratch > $name; done;"
        "rm -r gone remade; mkdir remade fresh; echo scratch > fresh/ours"
    )
    for name in ("edited", "new", "gone/file", "remade/file"):
        either.project.write(name, "person\n")
    (either.root / "deleted").unlink()
    shutil.rmtree(either.root / "dropped")
    shown = await either.output(
        "cat edited new gone/file remade/file untouched fresh/ours; test ! -e deleted -a ! -e dropped"
    )
    assert shown.split() == ["person"] * 4 + ["scratch"] * 2


async def test_a_folder_that_both_made_holds_both_their_files(either):
    await either.output("mkdir plan; touch plan/ours")
    either.project.write("plan/theirs.md", "")
    assert (await either.output("ls plan")).split() == ["ours", "theirs.md"]


async def test_an_edit_during_a_command_shows_in_the_next(either):
    task = await either.start("echo scratch > greet.py; echo started; sleep 60", SCRATCH)
    either.project.write("greet.py", "person")
    await stop(task)
    assert await either.output("cat greet.py") == "person"


async def test_a_scratch_commit_outlasts_the_persons_git_status_but_not_their_commit(either):
    await either.output("echo x > made; git add made; git commit -qm Scratch")
    (either.root / "greet.py").touch()
    subprocess.run(["git", "status"], cwd=either.root, capture_output=True, check=True)
    assert await either.output("git status -s; git log -1 --format=%s") == "Scratch"
    either.project.write("theirs", "x")
    either.project.commit("Theirs")
    finished = await either.run("git status -s; git log --format=%s")
    assert (finished.text.split(), finished.note) == (["Theirs", "Begin"], RESET)


async def test_what_the_person_stages_shows_through(either):
    await either.output("touch greet.py; git diff; git status")
    either.project.write("theirs", "x")
    either.project.git("add", "theirs")
    assert await either.output("git status -s") == "A  theirs"


@pytest.mark.parametrize("set_up", [worktree, subfolder, under_tmp])
async def test_git_works_wherever_the_repository_is(either, set_up):
    either.project.git("config", "commit.gpgSign", "true")
    set_up(either)
    await either.output("echo x > made; git add made; git commit -qm Scratch")
    assert await either.output("git log -1 --format=%s") == "Scratch"
    for profile in (PROJECT, READ_ONLY):
        assert await either.output("git log -1 --format=%s; git status -suno", profile) == "Begin"


@pytest.mark.parametrize("profile", [SCRATCH, PROJECT])
async def test_builds_and_tests_work(either, profile):
    either.project.write("test_greet.py", "import greet, unittest\nclass T(unittest.TestCase):\n  def test(self): pass")
    either.project.write("main.c", '#include <stdio.h>\nint main() { puts("built"); }')
    assert "Ran 1 test" in await either.output(f"{PYTHON} -m unittest", profile)
    shares = "import multiprocessing as m; manager = m.Manager(); print(len(manager.list([1])))"
    assert await either.output(python(shares), profile) == "1"
    moves = "import os; os.makedirs('a/b'); os.rename('README.md', 'a/b/moved')"
    await either.output(python(moves) + "; yes | head -1 > /dev/stderr", profile)
    if shutil.which("cc"):
        assert await either.output("cc main.c -o main; ./main", profile) == "built"


@pytest.mark.parametrize("profile", [SCRATCH, PROJECT])
async def test_programs_and_caches_under_home_work(either, monkeypatch, profile):
    program(either.home / ".cargo/bin/tool", "echo tool")
    write(either.home / ".cargo/config.toml", "settings")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", either.home / "venv"], check=True)
    assert await either.output("~/.cargo/bin/tool; ~/venv/bin/python -c 'print(1)'", profile) == "tool\n1"
    enter = 'for cache in "${CARGO_HOME:-$HOME/.cargo}" "${XDG_CACHE_HOME:-$HOME/.cache}"; do'
    await either.output(f'{enter} mkdir -p "$cache"; echo kept > "$cache/entry"; done', profile)
    assert await either.output(f'{enter} cat "$cache/entry"; done', profile) == "kept\nkept"
    assert await either.output('cat "${CARGO_HOME:-$HOME/.cargo}/config.toml"', profile) == "settings"
    assert not (either.home / ".cargo/entry").exists()


async def test_a_folder_can_be_renamed_or_the_model_is_told_how(either):
    either.project.write("lib/file", "x")
    either.project.commit()
    finished = await either.run("git mv lib library")
    assert finished.status == 0 or CROSS_DEVICE in finished.note
    await either.output("mv lib* moved; git add -A; test -e moved/file")


async def test_home_is_copy_on_write(world):
    if not has_overlays():
        pytest.skip("overlays need bubblewrap 0.11")
    profile = write(world.home / ".profile", "one\n")
    await world.output("echo two >> ~/.profile")
    assert await world.output("cat ~/.profile") == "one\ntwo"
    assert profile.read_text() == "one\n"


async def test_writable_folders_are_really_written_but_never_the_project(either):
    either.access["writable"] = [either.outside, either.root.parent, either.base / "missing"]
    await either.output('echo x > "$OUTSIDE/index"; echo x > ../index; echo x > made')
    assert (either.outside / "index").exists()
    assert (either.root.parent / "index").exists()
    assert not either.project.has("made")


async def test_readable_paths_show_in_the_apps_folder(either):
    either.access["readable"] = [write(either.app / "outputs/long.txt", "kept").parent]
    assert await either.output("ls ~/ctor; cat ~/ctor/outputs/*; ! touch ~/ctor/outputs/x 2>&-") == "outputs\nkept"


async def test_what_holds_no_secret_is_not_hidden(either):
    either.project.write(".env.example", "KEY=\n")
    either.project.write(".env/bin/python", "a venv\n")
    write(either.home / ".npmrc", "registry=http://mirror.test/\n//mirror.test/:_authToken=abc\n")
    assert await either.output("cat .env.example .env/bin/python; grep mirror ~/.npmrc") == (
        "KEY=\na venv\nregistry=http://mirror.test/"
    )


async def test_a_build_tools_settings_are_shown_without_their_logins(either):
    mirror, proxy = "<mirror>a</mirror>", "<proxy><password>abc</password></proxy>"
    write(either.home / ".m2/settings.xml", f"<settings><servers>\nabc\n</servers>{mirror}{proxy}</settings>\n")
    write(either.home / ".gradle/gradle.properties", "nexusPassword=abc\norg.gradle.parallel=true\n")
    write(either.home / ".yarnrc.yml", "npmAuthToken: abc\nnodeLinker: pnp\n")
    assert await either.output("cat ~/.m2/settings.xml ~/.gradle/gradle.properties ~/.yarnrc.yml") == (
        f"<settings>{mirror}<proxy></proxy></settings>\norg.gradle.parallel=true\nnodeLinker: pnp"
    )


async def test_git_tools_see_no_change_in_a_committed_env_file(world):
    world.project.write(".env", "PORT=1\n")
    world.project.commit()
    assert await world.output("git status -s", READ_ONLY) == ""
    world.project.write(".env", "PORT=1\nTOKEN=abc\n")
    assert "abc" not in await world.output("git diff", READ_ONLY)


async def test_commands_take_turns(either):
    await asyncio.gather(*(either.output("echo in >> log; sleep 0.02; echo out >> log") for _ in range(3)))
    assert (await either.output("cat log")).split() == ["in", "out"] * 3


async def test_a_copy_that_would_fill_the_disk_is_refused(world):
    world.use_old_bubblewrap()
    with (world.root / "huge").open("wb") as file:
        file.truncate(shutil.disk_usage(world.root).free)
    with pytest.raises(ProcessError, match="free disk space"):
        await world.run("true")
