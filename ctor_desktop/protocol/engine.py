"""What the model page and the core say to each other about models on this computer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EngineCommand:
    pass


@dataclass(frozen=True)
class Survey(EngineCommand):
    """Yields `Surveyed`. Nothing outside this computer is contacted, unless `OLLAMA_HOST` names it."""


@dataclass(frozen=True)
class Download(EngineCommand):
    """Start or resume. Yields `Downloading` as it goes, then `FileReady`, `FileFailed` or `DownloadCancelled`."""

    title: str  # of an `Offer`


@dataclass(frozen=True)
class CancelDownload(EngineCommand):
    """What has arrived is kept."""


@dataclass(frozen=True)
class CheckFile(EngineCommand):
    """Yields `FileReady` or `FileFailed`."""

    path: str


@dataclass(frozen=True)
class EngineSignal:
    pass


@dataclass(frozen=True)
class Offer:
    title: str
    summary: str
    size: int  # bytes, roughly
    memory: int  # bytes that the computer should have
    path: str  # where it is, or will be
    arrived: int = 0  # bytes of an unfinished download
    complete: bool = False


@dataclass(frozen=True)
class Surveyed(EngineSignal):
    running: tuple[str, ...]  # the providers whose servers answered
    memory: int
    offers: tuple[Offer, ...]
    advised: str  # the title of the best offer for this much memory


@dataclass(frozen=True)
class Downloading(EngineSignal):
    title: str
    arrived: int
    size: int  # 0 until the hub has said


@dataclass(frozen=True)
class DownloadCancelled(EngineSignal):
    pass


@dataclass(frozen=True)
class FileReady(EngineSignal):
    path: str


@dataclass(frozen=True)
class FileFailed(EngineSignal):
    reason: str
