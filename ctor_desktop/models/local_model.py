"""Runs a GGUF file in a child process from its first use, and talks to it as to any other server."""

import asyncio
import json
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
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
IDLE_SECONDS = 1800  # after this long without a request, the child is stopped to free its memory
DYING_SECONDS = 2  # how long to wait, after a connection breaks, for an exit that explains it
_ADDRESS = "http://embedded.localhost/v1"  # never looked up; it stays the same while the real port changes
_LISTENING = re.compile(r"^listening at (\S+)\s", re.MULTILINE)
_NO_MEMORY = re.compile(r"out of memory|failed to allocate|bad_alloc|MemoryError|insufficient memory", re.IGNORECASE)
_COMPLAINT = re.compile(r"error loading model: (?!llama_model_loader)(.+)|((?:Import|ModuleNotFound|Process)Error: .+)")
_KILLED, _ILLEGAL_INSTRUCTION = 128 + 9, 128 + 4


class _Child:
    """One run of `local_model_program`. `address` resolves once it listens, and `task` ends when it exits."""

    def __init__(self, file: Path, window: int) -> None:
        self.loaded = file, window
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
        self.task = asyncio.create_task(_finished(process))

    def _read(self, text: str) -> None:
        if not self.address.done():
            self._printed += text
            if listening := _LISTENING.search(self._printed):
                self.address.set_result(httpx2.URL(listening[1]))

    def exit_error(self) -> ModelError:
        """The error that tells the person why the child has exited."""
        finished, name = self.task.result(), self.loaded[0].name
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
    """Run the process, and treat a failure to start as an exit with an error."""
    try:
        return await run(process)
    except ProcessError as error:
        return Finished(1, b"", f"ProcessError: {error}".encode())


class LocalModel:
    """Starts and stops the child process that runs a model on this computer.

    It holds one model at a time, since memory rarely has room for two, and answers one request at a time.
    """

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._in_use = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def serving(self, file: Path, window: int) -> AsyncIterator[None]:
        """Keep this model loaded for one request. If the child dies meanwhile, the error says why."""
        async with self._in_use:
            if self._idle:
                self._idle.cancel()
            try:
                child = await self._started(file, window)
                try:
                    yield
                except PassingFault:
                    await asyncio.wait([child.task], timeout=DYING_SECONDS)
                    if child.task.done():
                        raise child.exit_error() from None
                    raise
            finally:
                if self._child:
                    self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._child.task.cancel)

    def route(self, request: httpx2.Request) -> None:
        """Point a request at the child, and add the child's key. Call this only within `serving`."""
        assert self._child
        address = self._child.address.result()
        request.url = request.url.copy_with(host=address.host, port=address.port)
        request.headers["authorization"] = f"Bearer {self._child.key}"

    async def stop(self) -> None:
        if child := self._child:
            if not child.task.cancelling():
                child.task.cancel()
            await asyncio.wait([child.task])
            self._child = None

    async def _started(self, file: Path, window: int) -> _Child:
        """Return a child that is listening with this model, starting one if the present one will not do."""
        child = self._child
        if not child or child.loaded != (file, window) or child.task.done() or child.task.cancelling():
            await asyncio.to_thread(require_runnable, file)
            await self.stop()
            child = self._child = _Child(file, window)
        outcomes: list[asyncio.Future[Any]] = [child.address, child.task]
        await asyncio.wait(outcomes, return_when=asyncio.FIRST_COMPLETED)
        if child.task.done():
            raise child.exit_error()
        return child


class _LocalModelTransport(httpx2.AsyncHTTPTransport):
    """Sends each request to whichever child is running, since each has its own port and key."""

    def __init__(self, local_model: LocalModel) -> None:
        super().__init__(limits=httpx2.Limits(max_keepalive_connections=0))
        self._local_model = local_model

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        self._local_model.route(request)
        return await super().handle_async_request(request)


class EmbeddedClient(ModelClient):
    """The client for a GGUF file that the app runs itself."""

    def __init__(self, model: ModelSettings, local_model: LocalModel) -> None:
        as_server = model.model_copy(update={"base_url": _ADDRESS, "protocol": "chat"})
        super().__init__(as_server, "", _LocalModelTransport(local_model))
        self._local_model = local_model
        self._file_and_window = embedded_folder(model) / model.name, model.context_window or WINDOW

    def _serving(self) -> AbstractAsyncContextManager[None]:
        return self._local_model.serving(*self._file_and_window)
