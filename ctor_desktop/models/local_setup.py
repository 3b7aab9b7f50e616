"""Serves the model page's questions about this computer: which models it can run, and which servers are up."""

import asyncio
import os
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


class LocalSetup:
    """Carries out the commands of `protocol/local_model.py` in the background, with one download at a time."""

    def __init__(self, publish: Callable[[e.LocalModelSignal], None]) -> None:
        self._publish = publish
        self._tasks: set[asyncio.Task[None]] = set()
        self._download: asyncio.Task[None] | None = None

    def handle(self, command: e.LocalModelCommand) -> None:
        match command:
            case e.ListLocalModels():
                self._publish(_offers())
                if not os.environ.get("CTOR_BASE_URL"):  # that variable would override any server that is found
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
        answers = await asyncio.gather(*map(_is_running, local))
        self._publish(e.ServersFound(tuple(name for name, up in zip(local, answers, strict=True) if up)))

    async def _fetch(self, offer: HubModel) -> None:
        """Download an offered model unless its file is there already, then check the file."""

        def report(done: int, size: int) -> None:
            self._publish(e.Downloading(offer.title, done, size))

        try:
            require_memory(offer.title, offer.size)
            if not offer.path.exists():
                report(arrived(offer.path), offer.size)
                await download_model(offer.repository, offer.path, report)
        except ModelError as error:
            self._publish(e.FileFailed(str(error)))
        else:
            await self._check(offer.path)

    def _download_ended(self, task: asyncio.Task[None]) -> None:
        self._publish(e.DownloadEnded())
        self._publish(_offers())

    async def _check(self, file: Path) -> None:
        try:
            await asyncio.to_thread(require_runnable, file)
        except ModelError as error:
            self._publish(e.FileFailed(str(error)))
        else:
            self._publish(e.FileReady(str(file)))


def _offers() -> e.Offered:
    """The models on offer, with how much of each is on disk."""
    offers = tuple(
        e.Offer(o.title, o.summary, o.size, o.memory, str(o.path), arrived(o.path), o.path.exists())
        for o in gguf_files.OFFERS
    )
    memory = gguf_files.installed_memory()
    return e.Offered(offers, advised(memory).title, memory)


async def _is_running(provider: str) -> bool:
    """Whether this provider's local server answers with a list of models."""
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            await model_names(ModelSettings(provider=provider, base_url=address(PRESETS[provider].base_url)), "")
    except (ModelError, TimeoutError):
        return False
    return True
