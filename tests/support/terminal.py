"""The text front end, as a process."""

import multiprocessing
import os
import subprocess
import sys
import tempfile

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.support.warm_terminal"])


def start(project, *arguments):
    command = [sys.executable, "-P", "-m", "ctor_desktop.cli", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, cwd=project.root, text=True, **pipes)


def ctor(project, *arguments, answers=()):
    """Its exit status and its output. It is forked from a process that has paid for the imports once."""
    typed = "".join(f"{answer}\n" for answer in answers)
    with tempfile.NamedTemporaryFile("r") as printed:
        process = _forks.Process(target=_run, args=(arguments, project.root, dict(os.environ), typed, printed.name))
        process.start()
        process.join(120)
        process.kill()
        output = printed.read()
    assert "Traceback" not in output
    return process.exitcode, output


def _run(arguments, folder, environment, typed, output):
    from ctor_desktop import cli

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    reading, writing = os.pipe()
    os.write(writing, typed.encode())
    os.close(writing)
    printed = os.open(output, os.O_WRONLY | os.O_APPEND)
    for source, stream in ((reading, 0), (printed, 1), (printed, 2)):
        os.dup2(source, stream)
    sys.argv, sys.stdin = ["ctor", *map(str, arguments)], os.fdopen(0)
    sys.exit(cli.main())
