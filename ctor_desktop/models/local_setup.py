"""Answers the model page about this computer: what runs here, what could, and downloads."""

import asyncio
import os
import time
from collections.abc import Callable, Coroutine
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.models import gguf_files
from ctor_desktop.models.catalog import model_names
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.downloads import arrived, download_model
from ctor_desktop.models.gguf_files import HubModel, advised, require_memory, require_runnable
from ctor_desktop.models.providers import PRESETS, address
from ctor_desktop.protocol import local_model as e
from ctor_desktop.settings import ModelSettings

PROBE_SECONDS = 3
PROGRESS_SECONDS = 0.2


class LocalSetup:
    def __init__(self, publish: Callable[[e.LocalModelSignal], None]) -> None:
        self._publish = publish
        self._tasks: set[asyncio.Task[None]] = set()
        self._download: asyncio.Task[None] | None = None

    def handle(self, command: e.LocalModelCommand) -> None:
        match command:
            case e.Survey():
                self._publish(_stock())
                if not os.environ.get("CTOR_BASE_URL"):  # which would override whatever was found
                    self._start(self._find_servers())
            case e.Download() if self._download and not self._download.done():
                self._publish(e.FileFailed(tr("Another download is under way. Wait for it, or cancel it.")))
            case e.Download(title):
                offer = next(offer for offer in gguf_files.OFFERS if offer.title == title)
                self._download = self._start(self._fetch(offer))
                self._download.add_done_callback(self._download_ended)
            case e.CancelDownload() if self._download:
                self._download.cancel()
            case e.CheckFile(path):
                self._start(self._check(Path(path)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    async def _find_servers(self) -> None:
        local = [name for name, preset in PRESETS.items() if preset.host_variable]
        answers = await asyncio.gather(*map(_answers, local))
        self._publish(e.ServersFound(tuple(name for name, up in zip(local, answers, strict=True) if up)))

    async def _fetch(self, offer: HubModel) -> None:
        told = time.monotonic()

        def tell(done: int, size: int) -> None:
            nonlocal told
            if done == size or time.monotonic() - told > PROGRESS_SECONDS:
                told = time.monotonic()
                self._publish(e.Downloading(offer.title, done, size))

        try:
            require_memory(offer.title, offer.size)
            if not offer.path.exists():
                self._publish(e.Downloading(offer.title, arrived(offer.path), offer.size))
                await download_model(offer.repository, offer.path, tell)
        except ModelError as error:
            self._publish(e.FileFailed(str(error)))
        else:
            await self._check(offer.path)

    def _download_ended(self, task: asyncio.Task[None]) -> None:
        self._publish(e.DownloadEnded())
        self._publish(_stock())

    async def _check(self, file: Path) -> None:
        try:
            await asyncio.to_thread(require_runnable, file)
        except ModelError as error:
            self._publish(e.FileFailed(str(error)))
        else:
            self._publish(e.FileReady(str(file)))


def _stock() -> e.Offered:
    offers = tuple(
        e.Offer(o.title, o.summary, o.size, o.memory, str(o.path), arrived(o.path), o.path.exists())
        for o in gguf_files.OFFERS
    )
    memory = gguf_files.installed_memory()
    return e.Offered(offers, advised(memory).title, memory)


async def _answers(provider: str) -> bool:
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            await model_names(ModelSettings(provider=provider, base_url=address(PRESETS[provider].base_url)), "")
    except (ModelError, TimeoutError):
        return False
    return True
