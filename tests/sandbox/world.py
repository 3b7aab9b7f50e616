"""A home, a project and a sandbox, with the files and servers that a test makes around them."""

import asyncio
import contextlib
import functools
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from ctor_desktop.modes import SandboxProfile
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.system.processes import Process, shell_argv
from tests.support.project import Project

NONE, READ_ONLY, SCRATCH, PROJECT = (
    SandboxProfile.NONE,
    SandboxProfile.READ_ONLY,
    SandboxProfile.SCRATCH,
    SandboxProfile.PROJECT,
)
PYTHON = shlex.quote(str(Path(sys.executable).resolve()))
SECRET = "private-material"


class World:
    def __init__(self, base, home, monkeypatch):
        self.base, self.home, self.monkeypatch = base, home, monkeypatch
        self.stack = contextlib.AsyncExitStack()
        self.app = home / "ctor"
        self.folder = self.app / "sessions" / "one" / "scratch"
        self.other_folder = self.app / "sessions" / "two" / "scratch"
        self.outside = write(base / "outside" / "file", "theirs").parent
        self.project = Project(home / "code" / "my 專案, a:b")
        self.root = self.project.root
        self.access = {}
        self.asked = []
        self.allowed = set()
        self._sandbox = None
        write(self.app / "settings.json", "{}")
        monkeypatch.setenv("OUTSIDE", str(self.outside))

    @property
    def sandbox(self):
        self._sandbox = self._sandbox or self.another_sandbox(self.folder)
        return self._sandbox

    def another_sandbox(self, folder):
        sandbox = Sandbox(self.root, folder, [self.app], lambda host, private: self.may_reach(host, private))
        self.stack.push_async_callback(sandbox.close)
        return sandbox

    async def may_reach(self, host, private):
        self.asked.append((host, private))
        return host in self.allowed

    async def run(self, line, profile=SCRATCH, **options):
        return await self.sandbox.run(Process(shell_argv(line), self.root, **options), profile, **self.access)

    async def output(self, line, profile=SCRATCH, **options):
        finished = await self.run(f"set -e; {line}", profile, **options)
        assert finished.status == 0, finished.text
        return finished.text.strip()

    async def start(self, line, profile=PROJECT):
        """Run a command in the background, and return its task once it has printed something."""
        spoke = asyncio.Event()
        task = asyncio.create_task(self.run(line, profile, timeout=None, on_output=lambda _: spoke.set()))
        await asyncio.wait_for(spoke.wait(), 30)
        return task

    def put_on_path(self, name, script):
        program(self.base / "bin" / name, script)
        self.monkeypatch.setenv("PATH", f"{self.base / 'bin'}:{os.environ['PATH']}")

    def use_old_bubblewrap(self):
        refuse = 'case " $* " in *" --overlay-src "*) echo "bwrap: Unknown option --overlay-src"; exit 1; esac'
        self.put_on_path("bwrap", f'{refuse}\nexec {shutil.which("bwrap")} "$@"')

    def snapshot(self):
        """Everything but the sandbox's own folder."""
        found = {}
        for folder, inner, files in os.walk(self.base):
            inner[:] = [name for name in inner if Path(folder, name) != self.app / "sessions"]
            for path in (Path(folder, name) for name in inner + files):
                status = path.lstat()
                content = (status.st_mtime_ns, path.read_bytes()) if path.is_file() else None
                found[path] = (status.st_mode, content)
        return found


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def program(path, script):
    write(path, f"#!/bin/sh\n{script}\n").chmod(0o755)
    return path


def python(code):
    return f"{PYTHON} -c {shlex.quote(code)}"


async def stop(task):
    task.cancel()
    await asyncio.wait([task])


@functools.cache
def has_overlays():
    return "--overlay-src" in subprocess.run(["bwrap", "--help"], capture_output=True, text=True).stdout
