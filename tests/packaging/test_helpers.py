import subprocess
import sys
from pathlib import Path

import pytest

from ctor_desktop.system import helpers, reaper

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture(params=["source", "bundle"])
def installed(request, base, monkeypatch):
    """The bundle's `ctor-helper` is its real script here, on this Python."""
    if request.param == "bundle":
        helper = base / "ctor-helper"
        helper.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{CHECKOUT}/packaging/programs/ctor-helper.py" "$@"')
        helper.chmod(0o755)
        monkeypatch.setattr(helpers, "BUNDLE", str(base / "_internal"))
        monkeypatch.setattr(sys, "executable", str(base / "ctor-desktop"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows needs no reaper")
def test_a_helper_gets_its_arguments_and_input_and_none_of_the_projects_modules(installed, base):
    (base / "signal.py").write_text("raise SystemExit('the project was imported')")
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as command:
        argv = [*helpers.helper_argv(reaper), "CTOR_JOB_of_a_test"]
        subprocess.run(argv, input=b"%d\n" % command.pid, cwd=base, check=True)
    assert command.returncode == -9


def test_the_bare_python_heeds_no_variable_and_no_package(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "/nowhere")
    done = subprocess.run([*helpers.bare_python(), "-c", "import pydantic"], capture_output=True, text=True)
    assert "No module named 'pydantic'" in done.stderr
