import pytest

from ctor_desktop.models import client
from tests.support.model_client import PROTOCOLS, Talk


@pytest.fixture
async def connect(model, monkeypatch):
    """Makes clients that hardly wait between retries."""
    monkeypatch.setattr(client, "BACK_OFF", (0.001, 0.002, 0.004))
    made = []

    def connect(*args, url=model.url, **kwargs):
        made.append(Talk(url, *args, **kwargs))
        return made[-1]

    yield connect
    for talk in made:
        await talk.client.close()


@pytest.fixture(params=PROTOCOLS)
def talk(request, connect):
    return connect(request.param)
