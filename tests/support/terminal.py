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
    """Its exit status and its output."""
    with tempfile.NamedTemporaryFile("r") as printed:
        process = fork(project, run_ctor, arguments, answers, printed.name)
        process.join(120)
        process.kill()
        output = printed.read()
    assert "Traceback" not in output
    return process.exitcode, output


def fork(project, main, arguments, answers, output):
    """Start `main` in the project, in a fork of a process that has paid for the imports once.

    It reads the answers, appends what it prints to the file `output`, and exits with what it returns.
    """
    typed = "".join(f"{answer}\n" for answer in answers)
    process = _forks.Process(target=_run, args=(main, arguments, project.root, dict(os.environ), typed, output))
    process.start()
    return process


def run_ctor(*arguments):
    from ctor_desktop import cli

    sys.argv = ["ctor", *map(str, arguments)]
    return cli.main()


def _run(main, arguments, folder, environment, typed, output):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    reading, writing = os.pipe()
    os.write(writing, typed.encode())
    os.close(writing)
    printed = os.open(output, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for source, stream in ((reading, 0), (printed, 1), (printed, 2)):
        os.dup2(source, stream)
    sys.stdin = os.fdopen(0)
    sys.exit(main(*arguments))
