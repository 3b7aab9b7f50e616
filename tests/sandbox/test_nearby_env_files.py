import threading

import pytest

from ctor_desktop.sandbox import nearby_env_files as nearby
from ctor_desktop.sandbox.access import Places

pytestmark = pytest.mark.anyio


async def test_no_command_waits_while_a_slow_search_is_repeated(project, base, home, monkeypatch):
    monkeypatch.setattr(nearby, "_REST", 0)
    monkeypatch.setattr(nearby, "_WORTH_WAITING", -1)
    secret, may_end = project.write(home / "shop/.env", "KEY=1"), threading.Event()
    search = nearby.NearbyEnvFiles(Places(project.root, home, base / "scratch", ()))
    assert await search.current() == [secret]
    monkeypatch.setattr(nearby, "_env_files", lambda _: may_end.wait() and [])
    assert await search.current() == [secret]
    repeated = search.refresh()
    may_end.set()
    assert repeated.result() == []
