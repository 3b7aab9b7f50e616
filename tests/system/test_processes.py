import asyncio
import base64
import fcntl
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ctor_desktop.system import helpers, processes
from ctor_desktop.system.processes import Clock, Process, ProcessError, clean_environment, run, shell_argv

pytestmark = pytest.mark.anyio


class Tree:
    """A line that starts a child and a daemon. They share a lock, which is free once both are gone."""

    def __init__(self, folder):
        self._path = folder / "lock"
        self._path.touch()
        start = f"exec 3< '{self._path}'; sleep 60 & setsid sh -c 'flock 3; sleep 60' &"
        self.line = f"{start} while flock -sn '{self._path}' true; do :; done"

    async def started(self):
        await self._until(held=True)

    async def ended(self):
        await self._until(held=False)

    async def _until(self, held):
        async with asyncio.timeout(30):
            while self._is_held() != held:
                await asyncio.sleep(0.01)

    def _is_held(self):
        with self._path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False


async def shell(line, cwd=Path("/"), strict=False, **options):
    return await run(Process(shell_argv(line, strict), cwd, **options))


async def test_status_and_both_streams():
    finished = await shell("echo out; echo error >&2; exit 3")
    assert (finished.status, finished.text) == (3, "out\nerror\n")
    finished = await shell("echo out; echo error >&2; kill -9 $$", split_errors=True)
    assert (finished.status, finished.output, finished.errors) == (137, b"out\n", b"error\n")


async def test_a_strict_line_fails_with_any_part():
    assert (await shell("false | true; true")).status == 0
    assert (await shell("false | true; true", strict=True)).status == 1


async def test_input_is_empty_unless_given():
    assert (await shell("cat; read answer < /dev/tty")).status == 1
    data = os.urandom(1_000_000)
    assert (await shell("cat", stdin=data)).output == data
    assert (await shell("true", stdin=data)).status == 0


async def test_streamed_text_keeps_characters_whole():
    pieces = []
    await shell(r"printf '\xe4\xb8'; sleep 0.05; printf '\xad\xff'", on_output=pieces.append)
    assert "".join(pieces) == "中\ufffd"


async def test_long_output_keeps_its_start_and_end():
    finished = await shell("printf start; head -c 3000000 /dev/zero; printf ended", limit=10)
    assert (finished.output, finished.dropped) == (b"startended", 3_000_000)


async def test_exit_ends_the_tree_though_it_holds_the_pipe(base):
    tree = Tree(base)
    finished = await shell(f"{tree.line}; echo done")
    assert (finished.status, finished.text) == (0, "done\n")
    await tree.ended()


async def test_a_timeout_keeps_the_output_and_ends_the_tree(base):
    tree = Tree(base)
    finished = await shell(f"echo so far; trap '' TERM; {tree.line}; wait", timeout=1)
    assert (finished.status, finished.text) == (None, "so far\n")
    await tree.ended()


async def test_cancelling_lets_a_program_tidy_up_and_ends_the_tree(base):
    tree = Tree(base)
    task = asyncio.create_task(shell(f"trap 'echo > tidied' TERM; {tree.line}; wait", base))
    await tree.started()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    await tree.ended()
    assert (base / "tidied").exists()


@pytest.mark.parametrize("turns", range(1, 5))
async def test_cancelling_at_the_very_start_leaves_nothing_running(turns):
    before = asyncio.all_tasks()
    task = asyncio.create_task(shell("sleep 60"))
    for _ in range(turns):
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert asyncio.all_tasks() == before


async def test_no_command_outlives_a_killed_app(base):
    tree = Tree(base)
    code = (
        "import asyncio, pathlib, sys; from ctor_desktop.system.processes import *\n"
        "asyncio.run(run(Process(shell_argv(sys.argv[1]), pathlib.Path())))"
    )
    with subprocess.Popen([sys.executable, "-c", code, f"{tree.line}; wait"]) as app:
        try:
            await tree.started()
        finally:
            app.kill()
    await tree.ended()


async def test_a_stopped_clock_does_not_run_out():
    clock = Clock(0.01)
    clock.start()
    with clock.stopped():
        with clock.stopped():
            pass
        await asyncio.sleep(0.03)
        assert not clock.expired.done()
    await asyncio.wait_for(clock.expired, 30)


@pytest.mark.parametrize(
    ("argv", "cwd", "message"),
    [
        (["no-such-program"], "/", "no-such-program was not found"),
        (["true"], "/no/such/folder", "does not exist"),
        (["/"], "/", "could not start"),
        (["echo", "a\0b"], "/", "NUL"),
        (["echo", "x" * 3_000_000], "/", "too long"),
    ],
)
async def test_a_program_that_cannot_start_says_why(argv, cwd, message):
    with pytest.raises(ProcessError, match=message):
        await run(Process(argv, Path(cwd)))


def test_the_apps_keys_and_libraries_stay_with_the_app(monkeypatch):
    monkeypatch.setattr(helpers, "BUNDLE", "/opt/app")
    given = {"CTOR_API_KEY": "a", "OPENAI_API_KEY": "b", "QT_PLUGIN_PATH": "/opt/app/qt", "GH_TOKEN": "theirs"}
    given |= {"_PYI_ARCHIVE_FILE": "/opt/app/ctor", "LD_LIBRARY_PATH_ORIG": "/opt/application"}
    for name, value in (given | {"LD_LIBRARY_PATH": "/opt/app:/opt/application"}).items():
        monkeypatch.setenv(name, value)
    environment = clean_environment()
    assert environment.keys() & given == {"GH_TOKEN"}
    assert environment["LD_LIBRARY_PATH"] == "/opt/application"


async def test_a_check_sees_an_edit_of_the_same_size_and_second(base, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    module = base / "module.py"
    for value in (1, 2):
        module.write_text(f"value = {value}")
        os.utime(module, (1e9, 1e9))
        finished = await shell(f"{shlex.quote(sys.executable)} -c 'import module; print(module.value)'", base)
        assert finished.text == f"{value}\n"
    assert not (base / "__pycache__").exists()


@pytest.mark.parametrize("strict", [False, True])
def test_powershell_gets_the_line_unchanged(strict):
    line = 'Write-Output "it\'s 中文" | Select-String `"'
    *options, encoded = processes.powershell_argv(line, strict)
    script = base64.b64decode(encoded).decode("utf-16-le").split("\n")
    assert "-NonInteractive" in options
    assert options[options.index("-ExecutionPolicy") + 1] == "Bypass"
    assert line in script
    assert ("$ErrorActionPreference = 'Stop'" in script) == strict


async def test_cancelling_again_and_again_leaves_no_task_behind(base):
    before = asyncio.all_tasks()
    running = asyncio.create_task(run(Process(["sleep", "600"], base)))
    while not running.done():
        await asyncio.sleep(0)
        running.cancel()
    assert (running.cancelled(), asyncio.all_tasks()) == (True, before)
