"""What the model page and the core say to each other about models on this computer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LocalModelCommand:
    """A command from the model page. It belongs to no session."""


@dataclass(frozen=True)
class ListLocalModels(LocalModelCommand):
    """Ask which models this computer can run.

    Yields `Offered`, and `ServersFound` once Ollama and LM Studio have been asked.
    """


@dataclass(frozen=True)
class Download(LocalModelCommand):
    """Start or resume the download of an offered model.

    Yields `Downloading`s, `FileReady` or `FileFailed`, then `DownloadEnded` and `Offered`.
    """

    title: str  # of an `Offer`


@dataclass(frozen=True)
class CancelDownload(LocalModelCommand):
    """Stop the download, and keep what has arrived."""


@dataclass(frozen=True)
class CheckFile(LocalModelCommand):
    """Check that a GGUF file can run on this computer. Yields `FileReady` or `FileFailed`."""

    path: str


@dataclass(frozen=True)
class LocalModelSignal:
    """An answer to a `LocalModelCommand`. It is not stored."""


@dataclass(frozen=True)
class Offer:
    """A model that can be downloaded, and how much of it is on disk."""

    title: str
    summary: str
    size: int  # bytes, roughly
    memory: int  # bytes that the computer should have
    path: str  # where it is, or will be
    arrived: int  # bytes of an unfinished download
    complete: bool


@dataclass(frozen=True)
class Offered(LocalModelSignal):
    """The models that can be downloaded, and the one that suits this computer."""

    offers: tuple[Offer, ...]
    advised: str  # the title of the best one for this computer
    memory: int  # bytes that this computer has


@dataclass(frozen=True)
class ServersFound(LocalModelSignal):
    """The providers whose local servers are running."""

    providers: tuple[str, ...]


@dataclass(frozen=True)
class Downloading(LocalModelSignal):
    """A download's progress, in bytes."""

    title: str
    arrived: int
    size: int


@dataclass(frozen=True)
class DownloadEnded(LocalModelSignal):
    """The download has finished, failed or been cancelled."""


@dataclass(frozen=True)
class FileReady(LocalModelSignal):
    """A downloaded or chosen file can run on this computer."""

    path: str


@dataclass(frozen=True)
class FileFailed(LocalModelSignal):
    """A file could not be downloaded, or cannot run on this computer."""

    reason: str
