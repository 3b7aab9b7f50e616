import os
import pty
import select
import subprocess
import sys

import pytest

from tests.support.model_server import Call, Say, failure
from tests.support.terminal import ctor
from tests.ui.story import PATH, drafting, first_task, second_task


def test_edit_the_plan_and_approve_with_feedback(project, model, base, monkeypatch):
    editor = base / "editor"
    editor.write_text('#!/bin/sh\necho "By hand." >> "$1"\n')
    editor.chmod(0o755)
    monkeypatch.setenv("VISUAL", str(editor))
    model.play(*drafting(), Call("exit_plan_mode", path=PATH), *first_task(), *second_task())
    status, output = ctor(project, "/plan add a farewell", answers=["edit", "2: mind the tone"])
    assert (status, "By hand." in output) == (0, True)
    assert model.heard("mind the tone")


@pytest.mark.long
def test_the_persons_command_and_an_unknown_one(project, model):
    assert ctor(project, "!echo $((6 * 7)); false") == (1, "42\n[Exit status 1]\n")
    status, output = ctor(project, "/paln it")
    assert (status, "Did you mean /plan?" in output, model.requests) == (1, True, [])


@pytest.mark.long
def test_steering_at_a_terminal_while_a_limit_counts_down(project, model):
    def wait_for(text):
        seen = b""
        while text.encode() not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 1)

    shell = Call("shell", command="until [ -e go ]; do sleep 0.02; done")
    model.play(failure("Used up.", 429, {"Retry-After": "3"}), shell, Say("Heeded."))
    ours, theirs = pty.openpty()
    command = ["setsid", "--ctty", "--wait", sys.executable, "-P", "-m", "ctor_desktop.cli", "--yolo", "Work."]
    terminal = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "env": os.environ | {"TERM": "xterm"}}
    with subprocess.Popen(command, cwd=project.root, **terminal) as process:
        try:
            wait_for("\x1b[A\rTrying again")
            wait_for("• shell")
            for line, reply in (("Never mind", "Waiting"), ("/back", "Not sent: Never mind"), ("Use tabs", "Waiting")):
                os.write(ours, f"{line}\n".encode())
                wait_for(reply)
            os.write(ours, b"!touch go\n")
            wait_for("Heeded.")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert (model.heard("Use tabs"), model.heard("Never mind")) == (True, False)
