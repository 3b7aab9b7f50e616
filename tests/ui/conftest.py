import json

import pytest

from ctor_desktop.ui.widgets import style
from tests.support.window import Window


@pytest.fixture(scope="session")
def styled(qapp):
    style.apply(qapp)
    return qapp


@pytest.fixture(autouse=True)
def no_desktop(base, monkeypatch):
    """No test may notify the person who runs it."""
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={base}/bus")


@pytest.fixture
def launch(styled, monkeypatch):
    """Opens windows, as `Window` does, and closes them when the test ends."""
    windows = []

    def launch(*arguments, **options):
        windows.append(Window(*arguments, **options))
        return windows[-1]

    for name in ("VISUAL", "EDITOR", "TERMINAL"):
        monkeypatch.delenv(name, raising=False)
    yield launch
    for window in windows:
        window.quit()


@pytest.fixture
def window(model, project, launch):
    return launch(project.root)


@pytest.fixture
def configure(home):
    def configure(**settings):
        (home / "ctor").mkdir(exist_ok=True)
        (home / "ctor/settings.json").write_text(json.dumps(settings))

    return configure
