import gc
import os
import shutil
import socket
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run every test, and the fault tests with all their seeds")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the tests and libraries


def pytest_runtest_setup(item):
    if item.config.getoption("long"):
        return
    if item.get_closest_marker("long"):
        pytest.skip("runs with --long")
    if item.get_closest_marker("slow") and item.config.getoption("markexpr") != "slow":
        pytest.skip("runs with -m slow")


def pytest_generate_tests(metafunc):
    """`@pytest.mark.seeds(quick, long)` runs a test with that many seeds."""
    if marker := metafunc.definition.get_closest_marker("seeds"):
        metafunc.parametrize("seed", range(marker.args[metafunc.config.getoption("long")]))


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def base():
    """A folder outside /tmp, which sandboxes replace with an empty one."""
    folder = Path(tempfile.mkdtemp(prefix="ctor-test-", dir="/var/tmp")).resolve()
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def home(base, closed_port, monkeypatch):
    """A private home, so that no test sees or changes the person's settings, keys or git identity."""
    home = base / "home"
    home.mkdir()
    for name in list(os.environ):
        if name.startswith(("CTOR_", "GIT_", "XDG_CONFIG", "XDG_DATA", "XDG_CACHE")) or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    for name in ("OLLAMA_HOST", "CTOR_LMSTUDIO_HOST", "HF_ENDPOINT"):  # nor reaches their servers, or the hub
        monkeypatch.setenv(name, closed_port)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("CTOR_HOME", str(home / "ctor"))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    return home


@pytest.fixture
def project(base):
    from tests.support.project import Project

    return Project(base / "my 專案")


@pytest.fixture
def model(home, monkeypatch):
    """A scripted model server, which the environment selects."""
    from tests.support.model_server import ModelServer

    server = ModelServer()
    monkeypatch.setenv("CTOR_BASE_URL", server.url)
    monkeypatch.setenv("CTOR_MODEL", "scripted")
    monkeypatch.setenv("CTOR_API_KEY", "sk-scripted-secret")
    yield server
    server.close()


@pytest.fixture
async def core(project, model):
    """The real core, on the test project and the scripted model."""
    from tests.support.core import Core

    core = Core(project, model)
    yield core
    await core.runtime.close()
    assert not [record for record in core.outputs if "unexpected error" in repr(record)]
