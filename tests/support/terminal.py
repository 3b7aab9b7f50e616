"""The text front end, as a process."""

import subprocess
import sys


def start(project, *arguments):
    command = [sys.executable, "-P", "-m", "ctor_desktop.cli", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=project.root, text=True, **pipes)


def ctor(project, *arguments, answers=()):
    """Its exit status and its output."""
    with start(project, *arguments) as process:
        output, _ = process.communicate("".join(f"{answer}\n" for answer in answers), 120)
    assert "Traceback" not in output
    return process.returncode, output
