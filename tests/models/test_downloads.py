import asyncio
import hashlib
import random
import shutil
from types import SimpleNamespace

import pytest

from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.downloads import arrived, download_model
from tests.support.model_files import Hub

pytestmark = pytest.mark.anyio
CONTENT = random.Random(0).randbytes(400_000)
HALF = len(CONTENT) // 2


@pytest.fixture
def hub(monkeypatch):
    hub = Hub(CONTENT)
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    yield hub
    hub.close()


@pytest.fixture
def target(base):
    return base / "my [models]" / "tiny.gguf"


async def fetch(target, repository="maker/tiny-GGUF"):
    progress = []
    await download_model(repository, target, lambda *counts: progress.append(counts))
    return progress


async def stalled(hub, target):
    """A download that has half of the file, and waits for the rest."""
    hub.faults, halfway = ["stall"], asyncio.Event()
    task = asyncio.create_task(
        download_model("maker/tiny-GGUF", target, lambda done, _: done == HALF and halfway.set())
    )
    await halfway.wait()
    return task


async def cancel(task):
    task.cancel()
    await asyncio.wait([task])


@pytest.mark.parametrize("repository", ["maker/tiny-GGUF", "former/tiny-GGUF"])
async def test_a_file_arrives_with_progress(hub, target, repository):
    progress = await fetch(target, repository)
    assert target.read_bytes() == CONTENT
    assert list(target.parent.iterdir()) == [target]
    assert progress == sorted(progress)
    assert progress[0][0] < progress[-1][0] == progress[-1][1] == len(CONTENT)


@pytest.mark.parametrize("faults", [[], ["restart"]])
async def test_a_cancelled_download_goes_on_where_it_stopped(hub, target, faults):
    await cancel(await stalled(hub, target))
    assert (target.exists(), arrived(target)) == (False, HALF)
    hub.faults = faults
    await fetch(target)
    assert (hub.starts, target.read_bytes()) == ([0, HALF], CONTENT)


async def test_a_flaky_connection_is_picked_up_again(hub, target):
    hub.faults = ["drop", "drop"]
    await fetch(target)
    assert (hub.starts, target.read_bytes()) == ([0, HALF, HALF * 3 // 2], CONTENT)


async def test_a_lost_connection_keeps_what_arrived(hub, target):
    hub.faults = ["drop"] + ["refuse"] * 10  # more than the library retries
    with pytest.raises(ModelError, match=r"(?s)failed.*Check the network.*is kept"):
        await fetch(target)
    assert arrived(target) == HALF


async def test_a_part_that_is_already_on_disk_is_continued(hub, target):
    target.parent.mkdir()
    target.with_name(f"tiny.gguf.{hashlib.sha256(CONTENT).hexdigest()[:16]}.part").write_bytes(CONTENT[:HALF])
    await fetch(target)
    assert (hub.starts, target.read_bytes()) == ([HALF], CONTENT)


async def test_a_sign_in_page_does_not_replace_what_arrived(hub, target):
    hub.faults = ["drop", "sign-in"]
    with pytest.raises(ModelError, match="something other than the file came back"):
        await fetch(target)
    assert arrived(target) == HALF


async def test_the_hub_gets_no_token_and_nothing_about_the_computer(hub, target, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    await fetch(target)
    names = {name.lower() for headers in hub.request_headers for name in headers}
    assert names == {"accept", "accept-encoding", "connection", "host", "user-agent"}
    assert {headers["user-agent"] for headers in hub.request_headers} == {"ctor-desktop"}


async def test_a_hub_on_loopback_is_reached_without_the_proxy(hub, target, closed_port, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("http_proxy", closed_port)
    monkeypatch.setenv("no_proxy", "")
    await fetch(target)
    assert target.read_bytes() == CONTENT


@pytest.mark.parametrize("fault", ["flip", "overrun"])
async def test_a_corrupt_file_never_gets_its_name(hub, target, fault):
    hub.faults = [fault]
    with pytest.raises(ModelError, match="arrived damaged"):
        await fetch(target)
    assert not list(target.parent.iterdir())
    await fetch(target)
    assert target.read_bytes() == CONTENT


async def test_a_file_that_the_hub_replaced_starts_afresh(hub, target):
    await cancel(await stalled(hub, target))
    hub.content = CONTENT[::-1]
    await fetch(target)
    assert [path.read_bytes() for path in target.parent.iterdir()] == [hub.content]


async def test_two_downloads_never_write_one_file(hub, target):
    first = await stalled(hub, target)
    with pytest.raises(ModelError, match="Another window is downloading"):
        await fetch(target)
    await cancel(first)


async def test_too_little_disk_is_found_before_the_transfer(hub, target, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    with pytest.raises(ModelError, match=r"(?s)needs 0.5 GB.*0.1 GB are free.*Free some space"):
        await fetch(target)
    assert not hub.starts


async def test_a_folder_that_cannot_be_made_is_named(hub, target):
    target.parent.write_text("in the way")
    with pytest.raises(ModelError, match="cannot be written: File exists"):
        await fetch(target)


@pytest.mark.parametrize(
    ("repository", "message"),
    [("gone/x", "answered 404 Not Found"), ("gated/x", "answered 401 Unauthorized"), ("sign-in/x", "no checksum")],
)
async def test_a_hub_without_the_file_is_explained(hub, target, repository, message):
    with pytest.raises(ModelError, match=message):
        await fetch(target, repository)


async def test_no_network_is_explained(target, closed_port):
    with pytest.raises(ModelError, match=f"The download from {closed_port} failed"):
        await fetch(target)
