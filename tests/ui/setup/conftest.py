import json

import pytest

from ctor_desktop.models.providers import PRESETS, Preset
from tests.support.model_server import ModelServer


@pytest.fixture
def server(monkeypatch):
    """A server that no variable names. Every preset points at it, and Anthropic's alone needs a key."""
    server = ModelServer()
    for name, preset in PRESETS.items():
        url = server.url.replace("127.0.0.1", "localhost") if name == "anthropic" else server.url
        if preset.base_url:
            keyed = (preset.key_variable, preset.key_page) if name == "anthropic" else ()
            monkeypatch.setitem(PRESETS, name, Preset(preset.title, url, preset.protocol, *keyed))
    yield server
    server.close()


@pytest.fixture
def stored(home):
    """What the settings file holds now."""
    path = home / "ctor/settings.json"
    return lambda: json.loads(path.read_text()) if path.exists() else {}
