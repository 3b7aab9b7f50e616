import os
import socket
import tempfile
from pathlib import Path

import pytest
from clean_root import UID, CleanRoot
from desktop import Desktop, Screen, until

from tests.support.model_server import ModelServer
from tests.support.project import Project

CHECKOUT = Path(__file__).resolve().parents[2]
KEPT = CHECKOUT / "build/proof"


@pytest.fixture(scope="module")
def screen():
    with Screen() as screen:
        yield screen


@pytest.fixture(scope="module")
def root(screen):
    """One for each file of checks. The app looks for local model servers only on a port of ours."""
    with tempfile.TemporaryDirectory(prefix="ctor-proof-", dir="/var/tmp") as folder, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        root = CleanRoot(Path(folder, "root"), KEPT)
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}"
        root.environment |= dict.fromkeys(("OLLAMA_HOST", "CTOR_LMSTUDIO_HOST", "HF_ENDPOINT"), nowhere)
        yield root
        root.close()


@pytest.fixture(scope="module")
def reader(screen, root):
    return Desktop(screen, root, UID)


@pytest.fixture
def desktop(reader, screen, root, request):
    """Leaves a picture of the last window in build/proof, and closes it."""
    yield reader
    screen.run("import", "-window", "root", KEPT / f"{request.node.name}.png")
    for window in screen.windows():
        root.run(f"kill -9 {screen.run('xdotool', 'getwindowpid', window)}", check=False)
    until(lambda: not screen.windows(), "the window to close")


@pytest.fixture
def model(root, monkeypatch):
    server = ModelServer()
    for name, value in {"CTOR_BASE_URL": server.url, "CTOR_MODEL": "scripted", "CTOR_API_KEY": "sk-scripted"}.items():
        monkeypatch.setitem(root.environment, name, value)
    yield server
    server.close()


@pytest.fixture
def project(root, monkeypatch):
    """The user's, at `project.inside`, with no sessions or settings left from another check."""
    root.run("rm -rf ~/.local/share/ctor-desktop ~/.config/ctor-desktop")
    inside = f"/home/user/my project {os.urandom(2).hex()}"
    project = Project(root.path(inside))
    project.inside = inside
    project.git = lambda *words: root.run(f"git -C '{inside}' {' '.join(words)}")
    root.give(inside)
    monkeypatch.setitem(root.environment, "PROJECT", inside)
    return project


@pytest.fixture(scope="session")
def built():
    """The newest file in dist/ that matches."""

    def built(pattern):
        files = sorted((CHECKOUT / "dist").glob(pattern), key=lambda file: file.stat().st_mtime)
        assert files, "Run packaging/build first."
        return files[-1]

    return built
