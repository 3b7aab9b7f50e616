"""What the model page and the core say to each other about models on this computer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EngineCommand:
    pass


@dataclass(frozen=True)
class Survey(EngineCommand):
    """Yields `Offered`, and `ServersFound` once Ollama and LM Studio have been asked."""


@dataclass(frozen=True)
class Download(EngineCommand):
    """Start or resume. Yields `Downloading`s, `FileReady` or `FileFailed`, then `DownloadEnded` and `Offered`."""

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
    arrived: int  # bytes of an unfinished download
    complete: bool


@dataclass(frozen=True)
class Offered(EngineSignal):
    offers: tuple[Offer, ...]
    advised: str  # the title of the best one for this computer
    memory: int


@dataclass(frozen=True)
class ServersFound(EngineSignal):
    providers: tuple[str, ...]


@dataclass(frozen=True)
class Downloading(EngineSignal):
    title: str
    arrived: int
    size: int


@dataclass(frozen=True)
class DownloadEnded(EngineSignal):
    pass


@dataclass(frozen=True)
class FileReady(EngineSignal):
    path: str


@dataclass(frozen=True)
class FileFailed(EngineSignal):
    reason: str
