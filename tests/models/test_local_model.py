"""The real llama.cpp, on a model that the tests make."""

import asyncio
import json
import os
import subprocess
import sys
import time

import httpx2
import psutil
import pytest

from ctor_desktop.models import gguf_files, local_model, local_model_program
from ctor_desktop.models.conversation import ContextOverflow, ImagesRefused, ModelError, Picture
from ctor_desktop.models.gguf_files import GIB, advised, models_in
from ctor_desktop.models.local_model import EmbeddedClient, LocalModel
from ctor_desktop.models.providers import embedded_model
from ctor_desktop.system.helpers import helper_argv
from tests.support.model_client import TOOLS, write_picture
from tests.support.model_files import TRAINED_WINDOW, write_model
from tests.support.terminal import ctor

pytestmark = pytest.mark.anyio


@pytest.fixture
def file(base):
    (folder := base / "my 模型 #1 100%").mkdir()
    return write_model(folder / "tiny.gguf")


@pytest.fixture
async def embed():
    local, clients = LocalModel(), []

    def embed(file, **fields):
        clients.append(EmbeddedClient(embedded_model(file).model_copy(update=fields), local))
        return clients[-1]

    yield embed
    for client in clients:
        await client.close()
    await local.stop()
    assert not model_processes()


def model_processes(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        try:
            if child.cmdline() == helper_argv(local_model_program):
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


async def ask(client, *messages, on_delta=lambda *_: None):
    return await client.reply("Be brief.", messages or ["hi"], TOOLS, on_delta, lambda *retry: pytest.fail(str(retry)))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_it_starts_on_first_use_and_answers_for_nothing(embed, file):
    client = embed(file, effort="high")
    assert not model_processes()
    await client.learn_window()
    assert client.window == TRAINED_WINDOW
    for replied in await asyncio.gather(ask(client), ask(embed(file))):
        assert (replied.text.strip(), replied.usage.cost, replied.usage.window) == ("Hello there", 0, TRAINED_WINDOW)
    assert len(model_processes()) == 1
    assert "xllamacpp" not in sys.modules


async def test_it_listens_on_loopback_and_wants_its_key(embed, file):
    await ask(embed(file))
    (child,) = model_processes()
    (place,) = [each.laddr for each in child.net_connections() if each.status == psutil.CONN_LISTEN]
    assert place.ip == "127.0.0.1"
    async with httpx2.AsyncClient(trust_env=False) as http:
        answer = await http.post(f"http://127.0.0.1:{place.port}/v1/chat/completions", json={"messages": []})
    assert answer.status_code == 401


async def test_another_file_takes_the_place_of_the_first(embed, file):
    await ask(embed(file))
    first = model_processes()
    await ask(embed(write_model(file.with_name("second.gguf"))))
    assert len(model_processes()) == 1
    assert model_processes() != first


async def test_an_idle_local_model_gives_its_memory_back(embed, file, monkeypatch):
    monkeypatch.setattr(local_model, "IDLE_SECONDS", 0.01)
    client = embed(file)
    await ask(client)
    await until(lambda: not model_processes())
    assert (await ask(client)).text.strip() == "Hello there"


async def test_a_local_model_that_dies_is_explained_and_started_anew(embed, file):
    client = embed(file, context_window=4096)
    await ask(client)
    (child,) = model_processes()
    child.suspend()
    asking = asyncio.create_task(ask(client))
    await until(lambda: any(each.raddr for each in psutil.Process().net_connections()))
    child.kill()
    with pytest.raises(ModelError, match=r"(?s)tiny.gguf has stopped.*lack of memory.*smaller model"):
        await asking
    assert (await ask(client)).usage.window == 4096


async def test_what_it_cannot_take_is_refused_without_retries(embed, file):
    client = embed(file, context_window=4096)
    with pytest.raises(ContextOverflow) as overflow:
        await ask(client, "x" * 5000)
    assert overflow.value.window == 4096
    with pytest.raises(ImagesRefused):
        await ask(client, "Look.", Picture(write_picture(file.with_name("a.png"))))


SPOILT = {
    "cannot be read: No such file": lambda file: file.unlink(),
    "is not a GGUF file": lambda file: file.write_text("version https://git-lfs.github.com/spec/v1"),
    "not a GGUF": lambda file: (file.unlink(), os.mkfifo(file)),
    "could not be loaded: .* corrupted or incomplete": lambda file: file.write_bytes(file.read_bytes()[:-5000]),
    "could not be loaded: it is damaged": lambda file: file.write_bytes(b"GGUF" + bytes(500)),
    "template leaves out tools": lambda file: write_model(file, "{% for m in messages %}{{ m.content }}{% endfor %}"),
}


@pytest.mark.parametrize("message", SPOILT)
async def test_a_file_that_is_no_use_is_explained(embed, file, message):
    SPOILT[message](file)
    client = embed(file)
    await client.learn_window()
    with pytest.raises(ModelError, match=message):
        await ask(client)


async def test_a_model_larger_than_the_memory_is_not_started(embed, file, monkeypatch):
    monkeypatch.setattr(gguf_files, "installed_memory", lambda: GIB // 2)
    with pytest.raises(ModelError, match=r"needs at least 1.0 GB of memory, and this computer has 0.5 GB"):
        await ask(embed(file))


@pytest.mark.parametrize(("memory", "size"), [(4, "4B"), (7.6, "4B"), (15.3, "9B"), (32, "9B"), (62, "35B-A3B")])
def test_the_advice_follows_the_memory(memory, size):
    assert advised(memory * GIB).title.endswith(f" {size}")


def test_a_folder_lists_only_what_can_be_loaded(base):
    for name in ("a.gguf", "b-00001-of-00002.gguf", "b-00002-of-00002.gguf", "mmproj-F16.gguf", "c.gguf.0.part"):
        (base / name).touch()
    assert models_in(base) == ("a.gguf", "b-00001-of-00002.gguf")


def test_ctor_uses_it_too(file, home, project):
    (home / "ctor").mkdir()
    (home / "ctor/settings.json").write_text(json.dumps({"model": embedded_model(file).model_dump()}))
    status, output = ctor(project, "hi")
    assert (status, "Hello there" in output) == (0, True)


APP = """
import asyncio, pathlib, sys
from ctor_desktop.models.local_model import LocalModel

async def main():
    async with LocalModel().serving(pathlib.Path(sys.argv[1]), 512):
        input("Serving\\n")

asyncio.run(main())
"""


def test_it_does_not_outlive_an_app_that_is_killed(file):
    with subprocess.Popen([sys.executable, "-c", APP, file], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as app:
        try:
            assert app.stdout.readline() == b"Serving\n"
            (child,) = model_processes(app.pid)
        finally:
            app.kill()
            app.wait()
    deadline = time.monotonic() + 60
    while is_alive(child):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
