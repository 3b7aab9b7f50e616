import configparser
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ctor_desktop.ui.desktop.desktop_entry import install_launcher

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="desktop entries are Linux's")


def read(path):
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path)
    return entry["Desktop Entry"]


def test_the_launcher_starts_this_install(home):
    said = subprocess.check_output([sys.executable, "-m", "ctor_desktop", "--install-launcher"], text=True)
    path = home / ".local/share/applications/ctor-desktop.desktop"
    assert str(path) in said
    assert Path(read(path)["Icon"]).read_text().startswith("<svg")
    *command, folder = shlex.split(read(path)["Exec"])
    assert folder == "%f"
    assert "usage: ctor-desktop" in subprocess.check_output([*command, "--help"], cwd=home, text=True)


def test_an_awkward_path_is_quoted_as_the_specification_says(monkeypatch):
    monkeypatch.setattr(sys, "executable", r'/my "100%" $程式\/python')
    entry = read(install_launcher())
    assert entry["Exec"].startswith(r'"/my \\"100%%\\" \\$程式\\\\/python" ')
    assert entry["TryExec"] == r'/my "100%" $程式\\/python'


def test_a_folder_that_cannot_be_written_is_named(home):
    (home / ".local").write_text("")
    done = subprocess.run([sys.executable, "-m", "ctor_desktop", "--install-launcher"], capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("The launcher was not added")
    assert ".local" in done.stderr
