"""A real client on the scripted server, and what it reported along the way."""

import socket
from contextlib import contextmanager

from PIL import Image

from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.protocol.events import CallFinished
from ctor_desktop.settings import ModelSettings

KEY = "sk-scripted-secret"
PROTOCOLS = ("chat", "responses", "anthropic")
TOOLS = [ToolSpec("read_file", "Read a file.", {"type": "object", "properties": {"path": {"type": "string"}}})]


class Talk:
    def __init__(self, url, protocol="chat", provider="other", name="scripted", key=KEY, **fields):
        self.protocol = protocol
        model = ModelSettings(provider=provider, base_url=url, protocol=protocol, name=name, **fields)
        self.client = ModelClient(model, key)
        self.deltas = []
        self.retries = []

    async def reply(self, *messages, tools=TOOLS):
        return await self.client.reply("Be brief.", messages or ["hello"], tools, self._streamed, self._retrying)

    def _streamed(self, text, reasoning):
        self.deltas.append((text, reasoning))

    def _retrying(self, reason, seconds):
        self.retries.append((reason, seconds))
        self.deltas.clear()


def results(replied, output="fine"):
    return [CallFinished(call.id, call.name, "ok", output) for call in replied.calls]


def write_picture(path, colour="red"):
    Image.new("RGB", (60, 40), colour).save(path)
    return path


def turns(request):
    return request.get("messages") or request["input"]


@contextmanager
def refusing_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"
