import contextlib

import pytest

from ctor_desktop.git import repository
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.sandbox import sandbox
from tests.support.project import Project
from tests.support.task import Task, numbered


@pytest.fixture(autouse=True)
def _short_lock_waits(monkeypatch):
    monkeypatch.setattr(repository, "_LOCK_WAITS", 2)


@pytest.fixture
async def new_task(project):
    """Starts sessions on the project, and closes them after the test."""
    async with contextlib.AsyncExitStack() as stack:

        def new_task(*arguments, **options):
            task = Task(project, *arguments, **options)
            stack.push_async_callback(task.close)
            return task

        yield new_task


@pytest.fixture
def task(project, new_task):
    project.write("f", numbered())
    project.commit()
    return new_task()


@pytest.fixture
def no_sandbox(monkeypatch, new_task):
    """A system that has no sandbox, as Windows has none."""
    monkeypatch.setattr(sandbox, "_backend_for", lambda *_: None)
    monkeypatch.setattr(Task, "hooks", SandboxProfile.NONE)


@pytest.fixture
def submodule(project, base):
    library = Project(base / "library")
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library.root), "sub")
    project.commit()


@pytest.fixture
def spy(project, base):
    """A program that leaves a mark if it ever runs outside the sandbox, which it must not."""
    program = project.write(base / "spy", f"#!/bin/sh\necho $0 2>/dev/null >> {base}/ran\nexit 0\n")
    program.chmod(0o755)
    yield program
    assert not (base / "ran").exists()
