"""Commands find the person's tools, and can write what those tools need."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest

from ctor_desktop.sandbox import seatbelt
from ctor_desktop.sandbox.access import Access
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.processes import Process
from tests.sandbox.world import NONE, PROJECT, READ_ONLY, SCRATCH, SECRET, program, python, write

pytestmark = pytest.mark.anyio

CONFINED = (SCRATCH, PROJECT, READ_ONLY)


@pytest.fixture
def tmp():
    """A folder in the machine's own /tmp, with a program that needs the file beside its `bin`."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        write(Path(name, "lib/answer"), "found")
        program(Path(name, "bin/tool"), f"cat {name}/lib/answer")
        yield Path(name)


def venv(folder, **programs):
    write(folder / ".venv/pyvenv.cfg", "home = /usr/bin\n")
    for name, script in programs.items():
        program(folder / ".venv/bin" / name, script)


@pytest.fixture
def plain(world, project):
    """The world around a project whose path has no colon, which no PATH can hold."""
    world.project, world.root = project, project.root
    return world


async def test_the_venv_comes_first_in_every_sandbox_and_outside(plain):
    venv(plain.root, date='echo "$VIRTUAL_ENV"')
    for profile in (*CONFINED, NONE):
        assert await plain.output("date", profile) == str(plain.root / ".venv")


async def test_a_workspace_member_gets_the_repositorys_venv(plain):
    venv(plain.root, tool="echo shared")
    plain.root = plain.project.write("members/one/file", "").parent
    assert await plain.output("tool", PROJECT) == "shared"


async def test_a_venv_that_was_made_while_planning_is_used(plain):
    await plain.output("mkdir -p .venv/bin; cp /bin/echo .venv/bin/tool")
    assert await plain.output("tool made") == "made"


async def test_the_venv_stands_in_for_no_program_that_the_app_starts(plain):
    venv(plain.root, **dict.fromkeys(("bwrap", "nsenter", "bash"), "echo planted"))
    for profile in (*CONFINED, NONE):
        assert await plain.output("echo real", profile) == "real"


async def test_a_committed_venv_is_used_only_in_the_sandbox(plain):
    venv(plain.root, uname="echo cloned")
    plain.project.commit()
    assert [await plain.output("uname", profile) for profile in (PROJECT, NONE)] == ["cloned", "Linux"]


async def test_a_program_under_tmp_is_found_and_stays_as_it_is(world, tmp):
    for profile in CONFINED:
        assert await world.output(f"{tmp}/bin/tool; ! touch {tmp}/lib/new 2>/dev/null", profile) == "found"
    assert await world.output(f"ls {tmp}", PROJECT) == ""
    assert (await world.sandbox.run(Process([str(tmp / "bin/tool")], world.root), PROJECT)).text == "found"


@pytest.mark.parametrize("way", ["path", "link", "hook"])
async def test_the_ways_to_a_program_under_tmp(world, tmp, monkeypatch, way):
    if way == "hook":
        program(world.root / ".git/hooks/tool", f"exec '{tmp}/bin/tool'")
    elif way == "link":
        (world.outside / "tool").symlink_to(tmp / "bin/tool")
    folder = {"path": tmp / "bin", "link": world.outside, "hook": ".git/hooks"}[way]
    monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")
    assert await world.output("tool", PROJECT) == "found"


async def test_a_program_that_only_a_script_names_is_found_the_second_time(world, tmp):
    program(world.root / "build", f"{tmp}/bin/tool")
    assert f"lacked {tmp}" in (await world.run("./build", PROJECT)).note
    assert await world.output("./build", PROJECT) == "found"


async def test_the_persons_old_build_in_tmp_does_not_cover_a_new_one(world, tmp):
    await world.output(f"mkdir -p {tmp}/bin; cd {tmp}/bin; cp /bin/echo tool", PROJECT)
    assert await world.output(f"{tmp}/bin/tool new", PROJECT) == "new"


async def test_a_program_under_tmp_brings_no_socket_or_secret_along(world, tmp):
    (world.home / ".ssh").symlink_to(write(tmp / "ssh/key", SECRET).parent)
    with socket.create_server(address := str(tmp / "server"), family=socket.AF_UNIX):
        connect = python(f"import socket; socket.socket(socket.AF_UNIX).connect({address!r}); print('in', 'side')")
        line = f"{tmp}/bin/tool; cat {tmp}/ssh/key; {connect}"
        for profile in (*CONFINED, NONE):
            text = (await world.run(line, profile)).text
            assert ("found" in text, SECRET in text, "in side" in text) == (True, profile is NONE, profile is NONE)


async def test_a_workspace_member_writes_the_whole_repository_but_not_its_settings(world):
    top, world.root = world.root, world.project.write("members/one/file", "").parent
    await world.output("mkdir ../../target; echo new > ../../README.md", PROJECT)
    assert world.project.read("README.md") == "new\n"
    for path in ("../../.git/config", "../../.mcp.json", "../.git/config", "../../../beside"):
        assert (await world.run(f"echo x >> {path}", PROJECT)).status, path
    assert {path.name for path in top.iterdir()} == {".git", "README.md", "greet.py", "members", "target"}
    assert [path.name for path in (top / "members").iterdir()] == ["one"]


@pytest.mark.parametrize("around", ["home", "ignoring"])
async def test_a_repository_that_the_project_is_no_part_of_stays_read_only(world, around):
    if around == "home":
        shutil.move(world.root / ".git", world.home)
    else:
        world.project.write(".gitignore", "apart/\n")
        world.root = world.project.write("apart/file", "").parent
    assert "Read-only" in (await world.run("touch here ../beside", PROJECT)).text
    assert (world.root / "here").exists()


@pytest.mark.parametrize("exists", [True, False], ids=["used before", "never used"])
async def test_pnpms_store_has_the_path_that_it_has_for_the_person(either, exists):
    store = either.home / ".local/share/pnpm/store"
    if exists:
        store.mkdir(parents=True)
    either.project.write("pnpm-lock.yaml", "")
    (either.home / "link").symlink_to(write(either.home / "notes", "mine"))
    write(either.home / ".ssh/key", SECRET)
    before = either.snapshot()
    line = 'cd "$npm_config_store_dir"; touch package; pwd; cat ~/link ~/.ssh/* 2>/dev/null || true'
    await either.output('mkdir -p "$npm_config_store_dir"')
    assert await either.output(line, PROJECT) == f"{store}\nmine"
    assert (await either.run("touch ~/new || echo x >> ~/notes", PROJECT)).status
    assert either.snapshot() == before


async def test_packages_that_a_project_runs_from_stay_in_view(either):
    either.project.write("pom.xml", "")
    write(either.home / ".m2/repository/own.jar", "installed")
    for profile in (SCRATCH, PROJECT):
        assert await either.output("cat ~/.m2/repository/own.jar", profile) == "installed"


async def test_the_caches_of_uvx_and_ccache_can_be_written(either, monkeypatch):
    write(either.home / ".ccache/ccache.conf", "max_size = 1G")
    monkeypatch.setenv("GOCACHE", str(either.outside))
    before = either.snapshot()
    line = (
        'for cache in "${UV_TOOL_DIR:-$HOME/.local/share/uv/tools}" "$GOCACHE" "${CCACHE_DIR:-$HOME/.ccache}"; '
        'do mkdir -p "$cache/new"; done; cat "$cache/ccache.conf"'
    )
    for profile in (SCRATCH, PROJECT):
        assert await either.output(line, profile) == "max_size = 1G"
    assert either.snapshot() == before


async def test_a_package_that_only_the_sandbox_has_is_named(world):
    packages = "pypoetry/virtualenvs/app-py3.11/lib/python3.11/site-packages"
    write(world.home / ".cache" / packages / "old-1.0.dist-info/METADATA", "")
    line = f'cd "${{XDG_CACHE_HOME:-$HOME/.cache}}/{packages}"; touch old*/METADATA; mkdir tiny-2.1.dist-info'
    finished = await world.run(line, PROJECT)
    if "Read-only" in finished.text:
        pytest.skip("overlays need bubblewrap 0.11")
    assert "tiny 2.1" in finished.note
    assert world.sandbox.private_packages() == {"tiny 2.1": "poetry install"}


async def test_yarns_cache_keeps_its_path_and_a_package_that_the_project_runs_from_there_is_named(world):
    world.project.write("yarn.lock", "")
    cache = '"${YARN_GLOBAL_FOLDER:-$HOME/.yarn/berry}/cache"'
    line = f"mkdir {cache}; cd {cache}; touch is-odd-npm-1.0.0-cbb3bf2c68-10c0.zip; pwd"
    assert await world.output(line, PROJECT) == str(world.home / ".yarn/berry/cache")
    assert world.sandbox.private_packages() == {}  # Yarn may have copied it to node_modules
    assert "is-odd 1.0.0. Tell the person to run `yarn install`" in (await world.run("touch .pnp.cjs", PROJECT)).note


async def test_a_rehearsal_writes_only_what_a_run_could(either):
    write(either.home / ".cache/entry", "")
    either._sandbox = Sandbox(either.root, either.folder, [either.app], either.may_reach, rehearsal=True)
    either.stack.push_async_callback(either.sandbox.close)
    await either.output('touch new "${XDG_CACHE_HOME:-$HOME/.cache}/new"')
    assert "Read-only" in (await either.run("mkdir ~/venv")).text


async def test_macos_lets_a_command_use_every_local_port_but_those_of_the_persons_servers(world, monkeypatch):
    listing = """Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.5432               *.*                    LISTEN
tcp46      0      0  *.3000                 *.*                    LISTEN
tcp4       0      0  192.168.1.5.50123      192.168.1.9.443        ESTABLISHED"""
    monkeypatch.setattr(seatbelt, "NETSTAT", str(program(world.base / "netstat", f"echo '{listing}'")))

    def network_rules(taken):
        text = seatbelt.profile_text(world.root, [], Access(), world.folder, 8123, taken)
        return [line for line in text.splitlines() if "network" in line]

    assert network_rules(await seatbelt.listening_ports()) == [
        '(allow network-bind network-inbound (local tcp "localhost:*"))',
        '(allow network-outbound (remote tcp "localhost:*"))',
        '(deny network-outbound (remote tcp "localhost:3000"))',
        '(deny network-outbound (remote tcp "localhost:5432"))',
        '(allow network-outbound (remote ip "localhost:8123"))',
    ]
    assert network_rules(None) == ['(allow network-outbound (remote ip "localhost:8123"))']


def test_apples_git_finds_its_temporary_folder_and_keeps_its_cache_in_the_sandbox():
    assert "com.apple.bsd.dirhelper" in seatbelt.profile_text(Path("/app"), [], Access(), Path("/scratch"), 8123)
    assert seatbelt.temporary_folders(Path("/scratch/tmp"))["xcrun_db"] == "/scratch/tmp/xcrun_db"
