import pytest

from ctor_desktop.plan_file.outcomes import could_not_run, missing


@pytest.mark.parametrize(
    ("status", "output", "name"),
    [
        (127, "bash: line 1: pytset: command not found\n", "pytset"),
        (1, "/usr/bin/bash: line 1: pytset: command not found\n", "pytset"),
        (127, "1 failed\nbash: line 2: ruff: command not found\n", "ruff"),
        (126, "bash: line 1: ./run.sh: Permission denied", "./run.sh"),
        (1, "bash: line 1: cd: web: No such file or directory", "web"),
        (2, "bash: -c: line 1: syntax error near unexpected token `)'", ""),
        (2, "bash: -c: line 1: unexpected EOF while looking for matching `\"'", ""),
        (1, "/a b/bin/python3.12: No module named pytest", "pytest"),
        (2, "python3: can't open file '/p/a.py': [Errno 2] No such file or directory", "/p/a.py"),
        (1, 'npm error Missing script: "lint"\nnpm error\n', "lint"),
        (127, "> jest\n\nsh: 1: jest: not found", "jest"),
        (2, "make: *** No rule to make target 'check'.  Stop.", "check"),
        (2, "make: pytest: No such file or directory\nmake: *** [Makefile:2: test] Error 127", "pytest"),
        (127, "env: ‘node’: No such file or directory", "node"),
        (1, "foo : The term 'foo' is not recognized as the name of a cmdlet", "foo"),
        (1, r"npm : File C:\node\npm.ps1 cannot be loaded because running scripts is disabled", r"C:\node\npm.ps1"),
        (127, "", ""),
    ],
)
def test_a_command_that_never_ran(status, output, name):
    assert could_not_run(status, output)
    assert missing(output) == name


@pytest.mark.parametrize(
    ("status", "output"),
    [
        (0, "bash: line 1: optional: command not found"),
        (None, ""),
        (1, ""),
        (1, "Traceback (most recent call last):\nModuleNotFoundError: No module named 'shout'"),
        (4, "ERROR: file or directory not found: tests/test_new.py"),
        (1, "--- Captured stderr ---\nbash: line 1: greet: command not found\n=== 1 failed in 0.1s ==="),
        (1, "/usr/bin/python3: No module named greet\nF\nFAIL: test_cli (test_cli.Cli)"),
        (127, "./test.sh: line 3: shout: command not found"),
        (127, "not ok 1 greets\n# exit status 127"),
        (1, "SyntaxError: invalid syntax"),
        (2, "make: *** No rule to make target 'shout.c', needed by 'test'.  Stop."),
        (2, "grep: new.txt: No such file or directory"),
    ],
)
def test_a_command_that_ran(status, output):
    assert not could_not_run(status, output)
