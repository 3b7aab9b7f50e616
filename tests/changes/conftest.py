import pytest

from tests.support.forge import Forge


@pytest.fixture
def forge(base, project, model, monkeypatch):
    forge = Forge(base / "forge", project, monkeypatch)
    yield forge
    forge.close()
