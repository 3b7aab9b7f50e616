"""Runs a GGUF file in a child process from its first use, and talks to it as to any other server."""

import asyncio
import json
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import httpx2
import psutil

from ctor_desktop.language import tr
from ctor_desktop.models import local_model_program
from ctor_desktop.models.client import ModelClient
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.faults import PassingFault
from ctor_desktop.models.gguf_files import require_runnable
from ctor_desktop.models.providers import embedded_folder
from ctor_desktop.settings import ModelSettings
from ctor_desktop.system.helpers import helper_argv
from ctor_desktop.system.processes import Finished, Process, ProcessError, run

WINDOW = 32768  # tokens, unless the settings say otherwise; a model's own may need more memory than its weights
IDLE_SECONDS = 1800  # then its memory is given back
DYING_SECONDS = 2  # between a connection that breaks and the exit that explains it
_ADDRESS = "http://embedded.localhost/v1"  # never looked up; it stays the same while the real port changes
_LISTENING = re.compile(r"^listening at (\S+)\s", re.MULTILINE)
_NO_MEMORY = re.compile(r"out of memory|failed to allocate|bad_alloc|MemoryError|insufficient memory", re.IGNORECASE)
_COMPLAINT = re.compile(r"error loading model: (?!llama_model_loader)(.+)|((?:Import|ModuleNotFound|Process)Error: .+)")
_KILLED, _ILLEGAL_INSTRUCTION = 128 + 9, 128 + 4


class _Child:
    def __init__(self, file: Path, window: int) -> None:
        self.load = file, window
        self.key = secrets.token_urlsafe(32)
        self.address: asyncio.Future[httpx2.URL] = asyncio.get_running_loop().create_future()
        self._printed = ""
        order = {"file": str(file), "window": window, "key": self.key, "threads": psutil.cpu_count(logical=False) or 4}
        process = Process(
            helper_argv(local_model_program),
            Path(local_model_program.__file__).parent,
            timeout=None,
            stdin=json.dumps(order).encode(),
            on_output=self._read,
            split_errors=True,
            limit=20_000,
        )
        self.life = asyncio.create_task(_finished(process))

    def _read(self, text: str) -> None:
        if not self.address.done():
            self._printed += text
            if listening := _LISTENING.search(self._printed):
                self.address.set_result(httpx2.URL(listening[1]))

    def death(self) -> ModelError:
        finished, name = self.life.result(), self.load[0].name
        log = finished.errors.decode(errors="replace")
        if finished.status == _KILLED or _NO_MEMORY.search(log):
            return ModelError(
                tr(
                    "The engine that runs {name} has stopped, most likely for lack of memory.\n"
                    "Close other programs and try again, or choose a smaller model or context window in the model "
                    "settings.",
                    name=name,
                )
            )
        if finished.status == _ILLEGAL_INSTRUCTION:
            return ModelError(
                tr("This processor lacks instructions that the engine needs.\nUse Ollama or a hosted model.")
            )
        if self.address.done():
            return ModelError(
                tr(
                    "The engine that runs {name} has stopped, with status {status}.\n"
                    "Try again, which starts it anew. "
                    "If it keeps stopping, choose another model in the model settings.",
                    name=name,
                    status=finished.status,
                )
            )
        complaint = _COMPLAINT.search(log)
        reason = (complaint[1] or complaint[2])[:300].strip(" .\r") if complaint else tr("it is damaged")
        return ModelError(
            tr(
                "{name} could not be loaded: {reason}.\n"
                "Delete the file and download it again, or choose another model in the model settings.",
                name=name,
                reason=reason,
            )
        )


async def _finished(process: Process) -> Finished:
    try:
        return await run(process)
    except ProcessError as error:
        return Finished(1, b"", f"ProcessError: {error}".encode())


class LocalModel:
    """Holds one model at a time, since memory rarely has room for two, and answers one request at a time."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._turn = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def serving(self, file: Path, window: int) -> AsyncIterator[None]:
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                child = await self._started(file, window)
                try:
                    yield
                except PassingFault:
                    await asyncio.wait([child.life], timeout=DYING_SECONDS)
                    if child.life.done():
                        raise child.death() from None
                    raise
            finally:
                if self._child:
                    self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._child.life.cancel)

    def direct(self, request: httpx2.Request) -> None:
        """Send it to the child. Only within `serving`."""
        assert self._child
        address = self._child.address.result()
        request.url = request.url.copy_with(host=address.host, port=address.port)
        request.headers["authorization"] = f"Bearer {self._child.key}"

    async def stop(self) -> None:
        if child := self._child:
            if not child.life.cancelling():
                child.life.cancel()
            await asyncio.wait([child.life])
            self._child = None

    async def _started(self, file: Path, window: int) -> _Child:
        child = self._child
        if not child or child.load != (file, window) or child.life.done() or child.life.cancelling():
            await asyncio.to_thread(require_runnable, file)
            await self.stop()
            child = self._child = _Child(file, window)
        outcomes: list[asyncio.Future[Any]] = [child.address, child.life]
        await asyncio.wait(outcomes, return_when=asyncio.FIRST_COMPLETED)
        if child.life.done():
            raise child.death()
        return child


class _ToEngine(httpx2.AsyncHTTPTransport):
    def __init__(self, engine: LocalModel) -> None:
        super().__init__(limits=httpx2.Limits(max_keepalive_connections=0))
        self._engine = engine

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self._engine.direct(request)
        return await super().handle_async_request(request)


class EmbeddedClient(ModelClient):
    def __init__(self, model: ModelSettings, engine: LocalModel) -> None:
        super().__init__(model.model_copy(update={"base_url": _ADDRESS, "protocol": "chat"}), "", _ToEngine(engine))
        self._engine = engine
        self._load = embedded_folder(model) / model.name, model.context_window or WINDOW

    async def learn_window(self) -> None:
        if not self._has_answered:
            with suppress(ModelError):  # the request will meet it too
                async with self._serving():
                    await super().learn_window()

    def _serving(self) -> AbstractAsyncContextManager[None]:
        return self._engine.serving(*self._load)
