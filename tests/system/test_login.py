import asyncio
import os

import pytest

from ctor_desktop.models.providers import PRESETS
from ctor_desktop.system import processes
from ctor_desktop.system.login import adopt_login_environment, login_environment_read
from ctor_desktop.system.processes import APP_KEYS, Process, clean_environment, shell_argv

pytestmark = pytest.mark.anyio


@pytest.fixture
def profile(home, monkeypatch):
    """The start-up file of a person who starts the app from the desktop."""
    monkeypatch.setattr(processes, "LOGIN_VARIABLES", {})
    monkeypatch.delenv("TERM", raising=False)
    monkeypatch.setenv("SHELL", "/bin/bash")
    monkeypatch.setenv("PATH", "/opt/first:/usr/bin:/bin")
    return home / ".bash_profile"


async def test_commands_get_the_login_shells_path_and_variables(profile, home):
    profile.write_text("echo Welcome; PATH=$HOME/tools:/usr/bin:/bin; export JAVA_HOME=/opt/jdk LINES_OF=$'a=1\\nb'")
    await adopt_login_environment()
    finished = await processes.run(Process(shell_argv('echo "$PATH|$JAVA_HOME|$LINES_OF"'), home))
    assert finished.text == f"/opt/first:{home}/tools:/usr/bin:/bin|/opt/jdk|a=1\nb\n"


async def test_the_login_shell_does_not_move_the_app_or_hand_on_its_keys(profile):
    profile.write_text("export XDG_DATA_HOME=/data OPENAI_API_KEY=ours STRIPE_API_KEY=theirs PAGER=less")
    await adopt_login_environment()
    given = clean_environment()
    assert (given["XDG_DATA_HOME"], given["STRIPE_API_KEY"], given["PAGER"]) == ("/data", "theirs", "cat")
    assert "OPENAI_API_KEY" not in given
    assert os.environ.keys().isdisjoint({"XDG_DATA_HOME", "OPENAI_API_KEY"})


async def test_a_command_can_wait_for_a_slow_login_shell(profile):
    profile.write_text("sleep 0.1; export SLOW=1")
    adopting = asyncio.create_task(adopt_login_environment())
    await asyncio.sleep(0)
    await login_environment_read()
    assert clean_environment()["SLOW"] == "1"
    await adopting


@pytest.mark.parametrize(("term", "text"), [("xterm", "export LATE=1"), ("", "export LATE=1; exit 1")])
async def test_a_terminal_or_a_broken_profile_changes_nothing(profile, monkeypatch, term, text):
    monkeypatch.setenv("TERM", term)
    profile.write_text(text)
    before = clean_environment()
    await adopt_login_environment()
    assert clean_environment() == before


def test_every_providers_key_is_kept_from_commands():
    assert {preset.key_variable for preset in PRESETS.values() if preset.key_variable} <= set(APP_KEYS)
