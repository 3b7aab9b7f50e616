"""What the model page and the core say to each other about models on this computer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LocalModelCommand:
    pass


@dataclass(frozen=True)
class Survey(LocalModelCommand):
    """Yields `Offered`, and `ServersFound` once Ollama and LM Studio have been asked."""


@dataclass(frozen=True)
class Download(LocalModelCommand):
    """Start or resume. Yields `Downloading`s, `FileReady` or `FileFailed`, then `DownloadEnded` and `Offered`."""

    title: str  # of an `Offer`


@dataclass(frozen=True)
class CancelDownload(LocalModelCommand):
    """What has arrived is kept."""


@dataclass(frozen=True)
class CheckFile(LocalModelCommand):
    """Yields `FileReady` or `FileFailed`."""

    path: str


@dataclass(frozen=True)
class LocalModelSignal:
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
class Offered(LocalModelSignal):
    offers: tuple[Offer, ...]
    advised: str  # the title of the best one for this computer
    memory: int


@dataclass(frozen=True)
class ServersFound(LocalModelSignal):
    providers: tuple[str, ...]


@dataclass(frozen=True)
class Downloading(LocalModelSignal):
    title: str
    arrived: int
    size: int


@dataclass(frozen=True)
class DownloadEnded(LocalModelSignal):
    pass


@dataclass(frozen=True)
class FileReady(LocalModelSignal):
    path: str


@dataclass(frozen=True)
class FileFailed(LocalModelSignal):
    reason: str
