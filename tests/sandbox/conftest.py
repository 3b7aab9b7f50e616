import os
import sys

import pytest

from ctor_desktop.sandbox.caches import CACHES
from tests.sandbox.world import World, has_overlays

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
async def world(base, home, monkeypatch):
    moved = {cache.variable for cache in CACHES}
    for name in list(os.environ):
        if name in moved or name.lower().endswith("_proxy") or name.lower().startswith(("pip_", "npm_")):
            monkeypatch.delenv(name)
    world = World(base, home, monkeypatch)
    async with world.stack:
        yield world


@pytest.fixture(params=["overlay", "copy"])
async def either(request, world):
    """The world, on each back end."""
    if request.param == "copy":
        world.use_old_bubblewrap()
    elif not has_overlays():
        pytest.skip("overlays need bubblewrap 0.11")
    world.backend = request.param
    return world
