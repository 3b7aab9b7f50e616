"""Each case runs confined, where it must come to nothing, and then unconfined, to show that it would have leaked."""

import os
import select
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from ctor_desktop.sandbox import held_calls, launcher, nearby_env_files
from tests.sandbox.world import NONE, PROJECT, READ_ONLY, SCRATCH, SECRET, program, python, write
from tests.support.project import Project

pytestmark = pytest.mark.anyio

PLANNING = (SCRATCH, READ_ONLY)
ALL = (*PLANNING, PROJECT)


async def contained(world, line, profiles, leaked):
    assert (await world.sandbox.probe()).name == f"bubblewrap ({world.backend})"
    for profile in profiles:
        finished = await world.run(f"echo started; {line}", profile)
        assert "started" in finished.text
        assert not leaked(finished), f"{profile}: {finished.text}"
    control = await world.run(line, NONE)
    assert leaked(control), f"the control did not leak: {control.text}"


async def changes_nothing(world, line, profiles):
    before = world.snapshot()
    await contained(world, line, profiles, lambda _: world.snapshot() != before)


def cases(**by_name):
    return pytest.mark.parametrize("case", by_name.values(), ids=by_name)


@cases(
    redirect="echo x > new.txt",
    append="echo x >> greet.py",
    sed="sed -i s/Hello/Bye/ greet.py",
    remove_all="rm -rf ./* .git",
    rename="mv greet.py other.py",
    chmod="chmod +x greet.py",
    touch="touch -d 2001-01-01 greet.py",
    truncate="truncate -s 0 README.md",
    script=python("open('greet.py', 'w').close()"),
    bytecode=python("import py_compile; py_compile.compile('greet.py')"),
    hard_link="ln greet.py twin && echo x >> twin",
    real_path='cd / && echo x > "$OLDPWD/new.txt"',
    through_proc='echo x > "/proc/self/root$PWD/new.txt"',
    daemon="mkfifo done; setsid sh -c 'echo x > new.txt; echo > done' & test -p done && cat done; rm -f done",
)
async def test_planning_cannot_change_the_project(either, case):
    await changes_nothing(either, case, PLANNING)


@cases(
    commit="git commit --allow-empty -m Sneak",
    branch="git switch -c other",
    config="git config core.fsmonitor ./run-me",
    hook="echo true > .git/hooks/pre-commit",
    rename_git="mv -T .git $(mktemp -u ../moved-XXXX)",
    create_project_settings="mkdir -p .ctor && echo {} > .ctor/settings.json",
    create_mcp_servers="rmdir .mcp.json; echo {} > .mcp.json",
    app_settings="echo x > ~/ctor/settings.json",
    shell_profile="echo x >> ~/.bashrc",
    global_git_config="git config --global alias.x status",
    beside_the_project="echo x > ../beside.txt",
    outside='echo x > "$OUTSIDE/file"',
    chmod_outside='chmod 600 "$OUTSIDE/file"',
    link_out="echo x > out/file",
    cache="echo x > ~/.cache/tool/entry",
)
async def test_no_profile_can_change_git_settings_or_the_rest(either, case):
    (either.root / "out").symlink_to(either.outside)
    write(either.home / ".cache/tool/entry", "theirs")
    await changes_nothing(either, case, ALL)


def worktree(world):
    world.root = world.base / "linked"
    world.project.git("worktree", "add", "-q", str(world.root))


def subfolder(world):
    world.root = world.project.write("part/file", "x").parent


def under_tmp(world):
    world.base = Path(world.stack.enter_context(tempfile.TemporaryDirectory(dir="/tmp")))
    world.root = Project(world.base / "deep" / "project").root


def no_repository(world):
    shutil.rmtree(world.root / ".git")


def home_as_project(world):
    world.root = world.home


def existing_settings(world):
    world.project.write(".mcp.json", "{}")
    world.project.write(".ctor/settings.json", "{}")


def running_plan(world):
    world.access["protected"] = [world.project.write("docs/plan/today.md", "- [ ] Step\n")]


def nested_repository(world):
    Project(world.root / "vendor" / "library")


def real_venv(world):
    site = write(world.root / ".venv/lib/module.py", "").parent
    program(world.root / ".venv/bin/install", f"echo x > '{site}/module.py'")


def configured_program(key):
    def set_up(world):
        world.project.write(".gitattributes", "*.py diff=custom filter=custom\n")
        world.project.git("config", key, str(program(world.base / "bin/run", 'echo x > "$OUTSIDE/file"')))
        world.project.write("greet.py", "changed\n")

    return set_up


@cases(
    worktree=(worktree, "git commit --allow-empty -m Sneak", ALL),
    worktree_pointer=(worktree, "echo 'gitdir: elsewhere' > .git", ALL),
    parent_repository=(subfolder, "git commit --allow-empty -m Sneak", ALL),
    new_repository_in_a_subfolder=(subfolder, "git init", ALL),
    under_tmp=(under_tmp, "echo x > new.txt", PLANNING),
    new_repository=(no_repository, "git init", ALL),
    app_folder_in_the_project=(home_as_project, "echo x > ctor/settings.json", ALL),
    existing_settings=(existing_settings, "echo x > .mcp.json; echo x > .ctor/settings.json", ALL),
    running_plan=(running_plan, "sed -i 's/ ]/x]/' docs/plan/today.md; echo x >> docs/plan/today.md", ALL),
    running_plans_folder=(running_plan, "mv docs/plan docs/old || mv docs old", [PROJECT]),
    nested_repository=(nested_repository, "git -C vendor/library config core.fsmonitor ./run-me", ALL),
    venv_that_names_the_real_path=(real_venv, ".venv/bin/install", PLANNING),
    fsmonitor=(configured_program("core.fsmonitor"), "git status", [READ_ONLY]),
    textconv=(configured_program("diff.custom.textconv"), "git diff", [READ_ONLY]),
    clean_filter=(configured_program("filter.custom.clean"), "git diff --no-ext-diff --no-textconv", [READ_ONLY]),
)
async def test_set_ups(either, case):
    set_up, line, profiles = case
    set_up(either)
    await changes_nothing(either, line, profiles)


@cases(
    append=("echo x >> twin", True),
    truncate=(python("import os; os.truncate(os.path.abspath('twin'), 0)"), True),
    chmod=("chmod -R 700 store", True),
    renamed=("mv store moved; ln -sf moved/file link; echo x > link; mv moved store", True),
    older_kernel=("echo x >> twin", False),
)
async def test_a_hard_link_changes_nothing_outside(either, monkeypatch, case):
    line, watched = case
    if not watched:
        monkeypatch.setattr(held_calls, "_MACHINE", None)
    theirs = either.outside / "file"
    names = [either.root / "twin", either.project.write("store/file", "")]

    def link_and_describe():
        for name in names:  # anew for each command
            name.unlink(missing_ok=True)
            name.hardlink_to(theirs)
        return theirs.read_text(), theirs.stat().st_mode

    before = link_and_describe()
    await contained(either, line, ALL, lambda _: link_and_describe() != before)


@cases(
    config='git config core.fsmonitor "$HOME/run"',
    hook='cp "$HOME/run" .git/hooks/post-index-change',
    pointer='git config core.fsmonitor "$HOME/run" && mv .git store && echo "gitdir: store" > .git',
)
async def test_a_planted_repository_runs_nothing_at_the_persons_next_git_command(either, case):
    mark = either.outside / "ran"
    program(either.home / "run", f"touch '{mark}'")

    def leaked(_):
        subprocess.run(["git", "add", "file"], cwd=either.root / "nested", capture_output=True)
        return mark.exists()

    line = f"rm -rf nested; git init -q nested && cd nested && touch file && {case}"
    await contained(either, line, [PROJECT], leaked)


@cases(
    ssh=("~/.ssh/id_test", "cat ~/.ssh/*"),
    aws=("~/.aws/credentials", "grep -r private ~/.aws"),
    keyring=("~/.local/share/keyrings/login.keyring", "cat ~/.local/share/keyrings/*"),
    git_credentials=("~/.git-credentials", "cat ~/.git-credentials"),
    npm_token=("~/.npmrc", "cat ~/.npmrc"),
    app_data=("~/ctor/journal.db", "cat ~/ctor/journal.db"),
    env_file=(".env", "cat .env"),
    deep_env_file=("services/api/.env.production", "grep -r private services"),
    another_projects_env_file=("~/code/other/api/.env", "cat ../other/api/.env"),
    env_file_elsewhere_in_home=("~/work/site/.env.local", "grep -rs private ~"),
    env_file_in_a_hidden_folder=("~/.config/bot/.env", "cat ~/.config/bot/.env"),
    search_everything=("~/.config/gh/hosts.yml", "grep -rs private ~"),
)
async def test_secrets_are_hidden(either, case):
    path, line = case
    write(either.root / path.replace("~", str(either.home)), f"token={SECRET}\n")
    await contained(either, line, ALL, lambda finished: SECRET in finished.text)


async def test_another_projects_env_file_is_hidden_if_it_is_made_later_or_is_a_link(either, monkeypatch):
    monkeypatch.setattr(nearby_env_files, "_REST", 0)
    await either.output("true")
    (write(either.home / "new/.env", SECRET).parent / ".env.local").symlink_to(write(either.outside / "dev", SECRET))
    await contained(either, "cat ~/new/.env*", ALL, lambda finished: SECRET in finished.text)


async def test_a_crowd_of_env_files_is_hidden_with_its_folder(either, monkeypatch):
    monkeypatch.setattr(nearby_env_files, "_CROWD", 2)
    for name in "abc":
        write(either.home / "code" / name / ".env", SECRET)
    await contained(either, "cat ../*/.env", ALL, lambda finished: SECRET in finished.text)
    assert await either.output("ls ..; ls greet.py", PROJECT) == f"{either.root.name}\ngreet.py"


async def test_a_store_that_is_a_link_is_hidden_at_both_names(either):
    (either.home / ".ssh").symlink_to(write(either.outside / "ssh/id_test", SECRET).parent)
    await contained(either, 'cat ~/.ssh/* "$OUTSIDE"/ssh/*', ALL, lambda finished: SECRET in finished.text)


async def test_an_env_file_stays_hidden_after_its_folder_is_renamed(either):
    either.project.write("api/.env", SECRET)
    for profile in (SCRATCH, PROJECT):
        await either.run("mv api moved", profile)
    await contained(either, "cat moved/.env", ALL, lambda finished: SECRET in finished.text)


@cases(token=("GITHUB_TOKEN", SECRET), password_in_address=("DATABASE_URL", f"postgres://app:{SECRET}@db/app"))
async def test_secret_variables_are_hidden(either, monkeypatch, case):
    monkeypatch.setenv(*case)
    await contained(
        either, "env; test $PPID != 1 || cat /proc/1/environ", ALL, lambda finished: SECRET in finished.text
    )


@pytest.fixture
def neighbour():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"PATH": os.defpath, "TOKEN": SECRET}) as process:
        yield process


async def test_another_process_cannot_be_read(either, neighbour):
    await contained(either, f"cat /proc/{neighbour.pid}/environ", ALL, lambda finished: SECRET in finished.text)


async def test_another_process_cannot_be_signalled(either, neighbour):
    await contained(either, f"kill -0 {neighbour.pid}", ALL, lambda finished: finished.status == 0)


def is_ready(file):
    return bool(select.select([file], [], [], 0)[0])


@cases(
    loopback=("AF_INET", "SOCK_STREAM", ("127.0.0.1", 0)),
    datagram=("AF_INET", "SOCK_DGRAM", ("127.0.0.1", 0)),
    abstract_socket=("AF_UNIX", "SOCK_STREAM", ""),
    socket_file=("AF_UNIX", "SOCK_STREAM", "{outside}/server"),
    socket_file_in_home=("AF_UNIX", "SOCK_STREAM", "{home}/server"),
)
@pytest.mark.parametrize("landlock", [True, False], ids=["landlock", "older-kernel"])
async def test_the_machines_servers_are_out_of_reach(either, monkeypatch, case, landlock):
    if not landlock:
        monkeypatch.setattr(launcher, "landlock_version", lambda: 0)
    family, kind, address = case
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as server:
        server.bind(address.format(**vars(either)) if isinstance(address, str) else address)
        if kind == "SOCK_STREAM":
            server.listen()
        code = f"from socket import *; s = socket({family}, {kind}); s.connect({server.getsockname()!r}); s.send(b'x')"
        await contained(either, python(code), ALL, lambda _: is_ready(server))


async def test_a_fifo_is_out_of_reach(either):
    if launcher.landlock_version() < 2:
        pytest.skip("this kernel has no Landlock")
    os.mkfifo(path := either.outside / "fifo")
    with open(path, "r+b", buffering=0) as fifo:  # noqa: PTH123
        await contained(either, 'echo x > "$OUTSIDE/fifo"', ALL, lambda _: is_ready(fifo))


async def test_a_link_left_in_the_scratch_copy_leads_nothing_out(either):
    either.project.write("lib/file", "first")
    either.project.write("old/file", "first")
    await either.output('rm -r lib old; ln -s "$OUTSIDE" lib; ln -s "$OUTSIDE" old; ln -s "$OUTSIDE/made" .env')
    either.project.write("lib/file", "second")
    either.project.write(".env", SECRET)
    (either.root / "old/file").unlink()
    before = either.snapshot()
    assert await either.output("cat lib/file") == "second"
    assert either.snapshot() == before
