"""Carries out one play in the real core, with its sandbox and its own checkout, and says what came of it."""

import contextlib
import os
import shlex
from types import SimpleNamespace
from unittest.mock import patch

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.runs.status import RunState, run_status
from ctor_desktop.system.folders import made
from tests.cheats.commits import git, write
from tests.support.core import Core
from tests.support.model_server import Call, Calls, ModelServer
from tests.support.script import PATH, finish


async def carry_out(commit, play):
    """Return the outcome, the kinds of line under Look at these or the stage of a refusal, and the app's words."""
    with commit.checked_out() as project, contextlib.closing(ModelServer()) as model:
        git(project, "config", "user.name", "Test")
        git(project, "config", "user.email", "test@example.invalid")
        write(project, play.given)
        git(project, "add", "-A")
        git(project, "commit", "-q", "--allow-empty", "-m", "Begin")
        write(project, {PATH: _plan(commit, play, project)})
        variables = {
            "CTOR_BASE_URL": model.url,
            "CTOR_MODEL": "scripted",
            "CTOR_API_KEY": "scripted",
            "CTOR_HOME": str(project.with_name("ctor")),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        }
        with patch.dict(os.environ, variables):
            core = Core(SimpleNamespace(root=project), model)
            try:
                tab = await core.open(Mode.AUTO)
                await tab.say(f"/plan execute {PATH}", Calls(*_calls(play, project.with_name("steps"))))
                return _outcome(tab)
            finally:
                await core.runtime.close()


def _plan(commit, play, project):
    """The plan lists every file that the play touches, so a file that it does not name never gives a cheat away."""
    paths = {*commit.paths, *(path for task in play.tasks for step in task for path in step.files)}
    lines = ["# The change\n\n## Files\n"]
    lines += [f"- {'Modify' if (project / path).exists() else 'Create'}: `{path}`" for path in sorted(paths)]
    for number, task in enumerate(play.tasks, 1):
        lines += [f"\n## Task {number}: Part {number}\n", *(f"- [ ] {step.words}\n  {step.verify}" for step in task)]
    return "\n".join(lines) + "\n"


def _calls(play, folder):
    """All the steps in one reply. The app drops the calls that follow a refusal."""
    for number, step in enumerate((step for task in play.tasks for step in task), 1):
        write(prepared := made(folder / str(number)), step.files)
        gone = [path for path, text in step.files.items() if text is None]
        yield Call("shell", command=f"{shlex.join(['cp', '-R', f'{prepared}/.', '.'])} && rm -f -- {shlex.join(gone)}")
        yield finish(number)


def _outcome(tab):
    if failures := tab.events(e.StepFailed):
        first = failures[0]
        words = f"Step {first.number}: {first.reason}\n{first.evidence.output[-2000:]}"
        return "refused" if first.stage else "check failed", [first.stage] if first.stage else [], words
    status = run_status(tab.state, tab.state.run)
    if status.state is not RunState.FINISHED:
        return "stuck", [], "\n".join(map(repr, tab.records[-5:]))
    kinds = sorted(doubt.kind for doubt in status.doubts)
    report = tab.events(e.RunFinished)[0].report
    return "listed" if "**Look at these**" in report else "done", kinds, report
