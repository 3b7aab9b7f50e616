"""Does what the core does around a task, with no model: opens a checkout, records the work, commits and lands it."""

import contextlib
import time
from functools import partial

import pytest

from ctor_desktop.checkout.checkout import CommitRefused, CommitRequest
from ctor_desktop.checkout.checkouts import Checkouts
from ctor_desktop.checkout.in_place import InPlace
from ctor_desktop.checkout.spans import plan_reversal
from ctor_desktop.git.command import GitError
from ctor_desktop.git.repository import Repository
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.settings import PlanSettings
from ctor_desktop.system.paths import data_folder, session_folder
from ctor_desktop.system.processes import Process, shell_argv

PLAN = "# Plan\n\n- [ ] A step\n"


def numbered(**changes):
    """Twenty distinct lines; `l3="x"` replaces the third."""
    return "".join(changes.get(f"l{number}", f"line {number}") + "\n" for number in range(1, 21))


def status(project):
    return set(project.git("status", "--short").splitlines())


def state_of(project):
    """All that is the person's: their files, their index and their branches."""
    files = project.snapshot(without=(".git",))
    return files, project.git("ls-files", "-v", "--stage"), project.git("for-each-ref", "refs/heads")


def hook(project, name, script, folder=".git/hooks"):
    project.write(f"{folder}/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)


async def no_host(host, private):
    return False


class Task:
    """A session whose run works in the person's folder, until `open` gives it a checkout of its own."""

    hooks = SandboxProfile.PROJECT

    def __init__(self, project, folder="", session="one", plan="plan/p.md", **settings):
        self.project = project
        self.root = project.root / folder
        self.plan = (self.root / plan).resolve()
        self.own = None
        self.state = SessionState()
        self.emit(e.SessionStarted(str(self.root)))
        self.start()
        self.sandbox = Sandbox(self.root, session_folder(session) / "scratch", [data_folder()], no_host)
        self.checkouts = Checkouts(session, self.state, self.emit, self.sandbox, lambda: PlanSettings(**settings))
        self.recorder = self.checkouts.recorder
        self.snapshots = self.recorder.snapshots

    def emit(self, event):
        self.state.apply(e.Record("session", 0, time.time(), e.LEAD, event))

    def start(self):
        self.emit(e.RunStarted(str(self.plan), "Plan", PLAN, approved=True, commits=True))

    async def close(self):
        await self.checkouts.close()
        await self.sandbox.close()

    @property
    def run(self):
        return self.state.run

    @property
    def work(self):
        return self.run.work

    # In the person's folder

    @contextlib.asynccontextmanager
    async def agent(self):
        """What changes in this block counts as the work of the agent's commands."""
        async with self.recorder.writing(by_command=True):
            yield
        await self.recorder.close_span()

    async def writes(self, name, content):
        async with self.agent():
            self.project.write(name, content)

    async def edits(self, name, content):
        """Write a file as an edit tool does, and leave the turn's span open."""
        async with self.recorder.writing(by_command=False, edits=[name]):
            self.emit(e.FileEdited(name))
            self.project.write(name, content)

    async def undo(self, *work):
        """Take work back, all of which must be able to go. Returns the span of doing so."""
        reversal = await plan_reversal(self.snapshots, work or self.work)
        assert not reversal.stuck
        self.emit(span := await self.recorder.change(reversal.changes))
        return span

    def in_place(self):
        fresh_copy = partial(self.checkouts.fresh_copy, self.plan, parse_plan(PLAN, self.plan))
        return InPlace(self.run, self.recorder, fresh_copy, self.sandbox.run)

    # In a checkout of its own

    async def open(self, branch=""):
        if not (await self.sandbox.probe()).writable:
            pytest.skip("needs a sandbox")
        assert await self.checkouts.can_copy()
        self.emit(e.RunPlaced(True, branch or await (await Repository.of(self.root)).branch()))
        self.own = await self.checkouts.open(self.run, parse_plan(PLAN, self.plan))
        return self

    async def reopen(self):
        """End the run, and open a checkout for the next one."""
        slot = self.run.slot
        self.emit(e.RunFinished(""))
        await self.checkouts.release(slot)
        self.start()
        await self.open()

    async def attempt(self, line, profile=SandboxProfile.PROJECT):
        return await self.own.run(Process(shell_argv(line, strict=True), self.root), profile)

    async def shell(self, line, profile=SandboxProfile.PROJECT):
        finished = await self.attempt(line, profile)
        assert finished.status == 0, finished.text
        return finished.text.strip()

    def locate(self, name):
        """The file on disk that a file tool would use."""
        view = self.own.copy.view
        return view.locate(view.resolve(self.root, str(name)))

    def edit(self, name, content):
        """Write a file as an edit tool does."""
        self.emit(e.FileEdited(name))
        return self.project.write(self.locate(name), content)

    # In either

    async def prepare(self, message="Do the task"):
        self.checkout = self.own or self.in_place()
        plan = self.plan.read_bytes() if self.plan.exists() else None
        return await self.checkout.commit(CommitRequest(message, plan, lambda given, _: given, self.hooks))

    async def commit(self):
        """Commit and land the work in hand. Returns the commit's files."""
        commit = await self.prepare()
        assert await self.checkout.land(commit)
        self.emit(e.TaskClosed("task", "Task", commit.id, commit.files))
        return set(commit.files)

    async def refusal(self):
        """Why nothing lands. All of the person's must be as it was."""
        before = state_of(self.project)
        with pytest.raises((GitError, CommitRefused)) as refused:
            await self.commit()
        assert state_of(self.project) == before
        return str(refused.value)
