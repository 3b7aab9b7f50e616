"""The last commit, on a system that has only Python and git: the README's commands, then pipx."""

import os
import subprocess
from pathlib import Path

import jobs
import pytest

QUICK = "tests/plan_file/test_ticks.py tests/sandbox/test_project.py tests/ui/test_main_job.py tests/packaging"


@pytest.fixture(scope="module", autouse=True)
def checkout(root):
    root.install("python3 git ca-certificates sudo")
    root.path("/etc/sudoers.d/user").write_text("user ALL=(ALL) NOPASSWD: ALL\n")
    source = Path(__file__).resolve().parents[2]
    subprocess.run(["git", "clone", "-q", "--no-hardlinks", source, root.path("/home/user/checkout")], check=True)
    root.give("/home/user/checkout")


def test_scripts_app_opens_the_window(root, model, project, desktop):
    with root.start('cd checkout && scripts/app "$PROJECT"') as app:
        while app.poll() is None and not desktop.screen.windows():
            desktop.screen.run("sleep", 1)
        assert app.poll() is None
        desktop.click("Message")
        desktop.press("ctrl+q")
    assert app.returncode == 0


def test_scripts_test_passes(root):
    """PROOF_TESTS names other tests, such as `tests` for all."""
    no_screen = "env -u DISPLAY -u AT_SPI_BUS_ADDRESS -u QT_LINUX_ACCESSIBILITY_ALWAYS_ON"
    assert " passed" in root.run(f"cd checkout && {no_screen} scripts/test {os.environ.get('PROOF_TESTS', QUICK)}")


@pytest.mark.parametrize("source", ["wheels/*.whl", "git+file://localhost/home/user/checkout"], ids=["wheel", "git"])
def test_pipx_installs_an_app_that_needs_no_checkout(root, model, project, desktop, source):
    root.install("pipx libglib2.0-bin")
    root.run("checkout/scripts/setup && checkout/.venv/bin/pip wheel --quiet --no-deps -w wheels ./checkout")
    root.run(f"pipx install {source} && mv checkout away")
    try:
        entry = root.run(".local/bin/ctor-desktop --install-launcher").split()[-1]
        jobs.in_the_window(root, model, project, desktop, entry)
        assert "Shout" in root.run(".local/bin/ctor --sessions")
    finally:
        root.run("mv away checkout && pipx uninstall ctor-desktop")
