"""The probe, and the sandbox's life from first command to crash."""

import asyncio
import importlib.util
import os
import py_compile
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from ctor_desktop.sandbox import bubblewrap, entry, seatbelt
from ctor_desktop.sandbox.access import Access, Places
from ctor_desktop.sandbox.secrets import is_secret, is_secret_variable
from ctor_desktop.system.processes import Process, ProcessError
from tests.sandbox.world import NONE, PROJECT, READ_ONLY, SCRATCH, has_overlays, write
from tests.support.project import Project
from tests.system.test_processes import Tree

pytestmark = pytest.mark.anyio

APP = """
import asyncio, pathlib, sys
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.processes import Process, shell_argv

async def main(project, folder, profile, line):
    sandbox = Sandbox(pathlib.Path(project), pathlib.Path(folder), [], None)
    print((await sandbox.probe()).name, flush=True)
    print((await sandbox.run(Process(shell_argv(line), pathlib.Path(project)), SandboxProfile(profile))).text)
    await sandbox.close()

asyncio.run(main(*sys.argv[1:]))
"""


async def refuses_to_run(world, fix):
    status = await world.sandbox.probe()
    assert not status.holds
    assert fix in status.problem
    for profile in (SCRATCH, PROJECT, READ_ONLY):
        with pytest.raises(ProcessError, match=fix):
            await world.run("touch made", profile)
    assert {path.name for path in world.root.iterdir()} == {".git", "README.md", "greet.py"}


async def test_with_no_bubblewrap_only_unconfined_commands_run(world, monkeypatch):
    (world.base / "bash").symlink_to(shutil.which("bash"))
    monkeypatch.setenv("PATH", str(world.base))
    await refuses_to_run(world, "apt install bubblewrap")
    assert await world.output("echo ran", NONE) == "ran"


@pytest.mark.parametrize(("switch", "fix"), [("1", "bwrap-userns-restrict"), ("0", "user namespaces")])
async def test_a_refused_bubblewrap_is_explained(world, monkeypatch, switch, fix):
    monkeypatch.setattr(bubblewrap, "APPARMOR_SWITCH", write(world.base / "switch", f"{switch}\n"))
    world.put_on_path("bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    await refuses_to_run(world, fix)
    assert "setting up uid map" in (await world.sandbox.probe()).problem


async def test_the_canary_catches_a_sandbox_that_confines_nothing(world):
    world.put_on_path("bwrap", 'while [ "$1" != -- ]; do shift; done; shift; exec "$@"')
    world.monkeypatch.setattr("ctor_desktop.sandbox.launcher.landlock_version", lambda: 0)
    world.monkeypatch.setattr("ctor_desktop.sandbox.launcher.ENTRY", Path(entry.__file__))  # nothing is mounted
    await refuses_to_run(world, "got out of the sandbox")


@pytest.mark.parametrize("name", ["entry.py", "entry.pyc"], ids=["source", "packaged"])
@pytest.mark.parametrize("place", ["app", "root"], ids=["hidden", "in the project"])
async def test_commands_start_wherever_the_app_is_installed(world, monkeypatch, place, name):
    source, installed = entry.__file__, getattr(world, place) / name
    (py_compile.compile if name == "entry.pyc" else shutil.copy)(source, installed)
    with monkeypatch.context() as patch:
        patch.setattr(importlib.util, "find_spec", lambda _: SimpleNamespace(origin=str(installed)))
        assert (await world.sandbox.probe()).holds
    await world.output(f"rm -f {name}", PROJECT)
    for profile in (SCRATCH, PROJECT, READ_ONLY):
        assert await world.output("echo ran", profile) == "ran"


async def test_a_failure_to_start_is_not_taken_for_the_commands_status(world):
    assert (await world.run("exit 1")).status == 1
    with pytest.raises(ProcessError, match="no-such-program was not found"):
        await world.sandbox.run(Process(["no-such-program"], world.root), SCRATCH)
    world.put_on_path("bwrap", "echo 'bwrap: no room'; exit 1")
    with pytest.raises(ProcessError, match="did not start: bwrap: no room"):
        await world.run("true")


async def test_a_confined_command_has_its_input_variables_and_limits(world):
    finished = await world.run(
        "cat; echo $EXTRA >&2; sleep 60", stdin=b"in", env={"EXTRA": "given"}, split_errors=True, timeout=2
    )
    assert (finished.status, finished.output, finished.errors) == (None, b"in", b"given\n")


def test_a_project_that_holds_a_mount_point_is_copied(base, project):
    if not has_overlays():
        pytest.skip("overlays need bubblewrap 0.11")
    (project.root / "disk").mkdir()
    mounted = ["bwrap", "--unshare-user", "--cap-add", "ALL", "--dev-bind", "/", "/", "--tmpfs", project.root / "disk"]
    app = [sys.executable, "-c", APP, project.root, base / "scratch/one", "scratch", "touch disk/x made; ls disk"]
    if os.getuid():
        mounted[2:4] = []  # bubblewrap refuses to start with capabilities unless it is root
    output = subprocess.run([*mounted, *app], capture_output=True, text=True)
    assert output.stdout.split() == ["bubblewrap", "(copy)", "x"], output.stderr
    assert not project.has("made")


async def crash_after(world, profile, line):
    """Kill another app while its command, which began with this line, still runs. The command must end with it."""
    tree = Tree(world.outside)
    argv = [sys.executable, "-c", APP, world.root, world.other_folder, profile, f"{line}; {tree.line}; wait"]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as app:
        try:
            await tree.started()
        finally:
            app.kill()
    await tree.ended()


@pytest.mark.parametrize("profile", [SCRATCH, PROJECT])
async def test_after_a_crash_no_command_lives_on_and_its_files_are_removed(world, profile):
    await crash_after(world, profile, "mkdir -p /tmp/locked/in; chmod 0 /tmp/locked")
    assert world.other_folder.exists()
    await world.sandbox.probe()
    assert not world.other_folder.exists()


@pytest.mark.parametrize("made_later", [False, True])
async def test_what_a_command_planted_before_a_crash_is_disarmed_at_the_next_start(world, made_later):
    Project(world.root / "theirs").git("config", "core.pager", "less")
    (world.root / ".mcp.json").symlink_to(world.project.write("servers.json", "{}"))
    plant = "git init -q nested; git -C nested config core.pager less; rm .mcp.json; echo x > .mcp.json"
    await crash_after(world, PROJECT, plant)
    if made_later:  # the same files, but the crash is an hour older than they are
        os.utime(next(world.other_folder.glob("*/guard.json")), (0, time.time() - 3600))
    await world.sandbox.probe()
    assert world.project.has("theirs/.git/config")
    assert world.project.has("nested/.git/config") == made_later
    assert world.project.read(".mcp.json") == ("x\n" if made_later else "{}")


async def test_a_sandbox_in_use_is_not_taken_for_a_leftover(world):
    await world.output("touch made")
    await world.another_sandbox(world.folder).probe()
    await world.output("test -e made")


async def test_closing_ends_commands_and_removes_every_file(either):
    await either.output("mkdir -p locked/in; chmod 0 locked")
    task = await either.start("echo up; sleep 60")
    await either.sandbox.close()
    await asyncio.wait([task])
    assert task.cancelled()
    assert not either.folder.exists()


@pytest.mark.parametrize(
    ("path", "secret"),
    [
        ("/home/a/.ssh/id_ed25519", True),
        ("/home/a/.config/gh", True),
        ("/srv/app/.env", True),
        ("/srv/app/.ENV.production", True),
        ("/srv/app/.env.example", False),
        ("/srv/app/.env.local.sample", False),
        ("/srv/app/.environment", False),
        ("/home/a/.config/git/config", False),
    ],
)
def test_which_files_are_secret(path, secret):
    assert is_secret(Path(path), Path("/home/a")) == secret


def test_which_variables_are_secret():
    secret = ["GH_TOKEN", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD", "MYSQL_PWD", "SSH_AUTH_SOCK", "npm_config__authToken"]
    plain = ["PATH", "PWD", "OLDPWD", "GIT_AUTHOR_NAME", "TOKENIZERS_PARALLELISM", "GIT_CONFIG_KEY_0", "SSL_CERT_FILE"]
    assert [name for name in secret + plain if is_secret_variable(name, "value")] == secret


def test_the_macos_profile_quotes_paths_and_lets_later_rules_win():
    project, app = Path('/Users/a/say "hi"'), Path("/Users/a/app")
    lines = seatbelt.profile_text(
        project, [app], Access(writable=(project.parent,)), app / "scratch", 8123
    ).splitlines()
    expected = [
        "(deny default)",
        '(allow file-write* (subpath "/Users/a"))',
        r'(deny file-write* (subpath "/Users/a/say \"hi\""))',
        '(deny file-read-data file-write* (subpath "/Users/a/app"))',
        '(allow file-read-data file-write* (subpath "/Users/a/app/scratch"))',
        '(allow network-outbound (remote ip "localhost:8123"))',
    ]
    assert [line for line in lines if line in expected] == expected


async def test_the_macos_back_end_is_behind_the_canary(world, monkeypatch):
    world.put_on_path("sandbox-exec", 'shift 3; exec "$@"')
    monkeypatch.setattr(seatbelt, "PROGRAM", "sandbox-exec")
    backend = seatbelt.Seatbelt(Places(world.root, world.home, world.folder, (world.app,)), world.may_reach)
    status = await backend.probe()
    await backend.close()
    assert not status.holds
    assert "got out of the sandbox" in status.problem
