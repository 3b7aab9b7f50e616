"""The model files on offer, and whether a file can run on this computer."""

import re
import stat
from dataclasses import dataclass
from pathlib import Path

import psutil

from ctor_desktop.language import mark, tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.system.paths import data_folder

GB = 10**9
GIB = 2**30
WORKING_MEMORY = GIB  # the least that llama.cpp and the system need beside the weights
_LATER_PART = re.compile(r"-(?!00001)\d{5}-of-\d{5}\.gguf$")


@dataclass(frozen=True)
class HubModel:
    """A model that the app offers to download from Hugging Face."""

    title: str
    summary: str
    repository: str
    file: str
    size: int  # bytes, roughly; the hub has the exact figure
    memory: int  # bytes that the computer should have, with room for the context, an editor and a browser

    @property
    def path(self) -> Path:
        """Where its file is, or will be once it is downloaded."""
        return data_folder() / "models" / self.file


OFFERS = (  # from the smallest up
    HubModel(
        "Qwen3.5 4B",
        mark("For questions and small edits."),
        "unsloth/Qwen3.5-4B-GGUF",
        "Qwen3.5-4B-Q4_K_M.gguf",
        int(2.7 * GB),
        8 * GIB,
    ),
    HubModel(
        "Qwen3.5 9B",
        mark("More able than the 4B, and slower."),
        "unsloth/Qwen3.5-9B-GGUF",
        "Qwen3.5-9B-Q4_K_M.gguf",
        int(5.7 * GB),
        16 * GIB,
    ),
    HubModel(
        "Qwen3.5 35B-A3B",
        mark("The most able, and quick for its size."),
        "unsloth/Qwen3.5-35B-A3B-GGUF",
        "Qwen3.5-35B-A3B-Q4_K_M.gguf",
        22 * GB,
        36 * GIB,
    ),
)


def installed_memory() -> int:
    return psutil.virtual_memory().total


def advised(memory: int) -> HubModel:
    """The most able offer that this much memory has room for, or else the smallest.

    A tenth less than an offer asks for will do, since firmware and graphics keep back up to that much.
    """
    return next((offer for offer in reversed(OFFERS) if offer.memory * 0.9 <= memory), OFFERS[0])


def require_memory(name: str, size: int) -> None:
    """Raise `ModelError` if a model of `size` bytes cannot fit in this computer's memory."""
    if size + WORKING_MEMORY > (memory := installed_memory()):
        raise ModelError(
            tr(
                "{name} needs at least {needed:.1f} GB of memory, and this computer has {memory:.1f} GB.\n"
                "Choose a smaller model, or a hosted one.",
                name=name,
                needed=(size + WORKING_MEMORY) / GIB,
                memory=memory / GIB,
            )
        )


def require_runnable(file: Path) -> None:
    """Raise `ModelError` if the file cannot run here, as far as that can be told without loading it."""
    try:
        start = _start_of(file)
    except OSError as error:
        raise ModelError(
            tr(
                "{file} cannot be read: {reason}.\nChoose or download a model in the model settings.",
                file=file,
                reason=error.strerror,
            )
        ) from None
    if start != b"GGUF":
        raise ModelError(
            tr("{name} is not a GGUF file.\nChoose a model's .gguf file, or download one.", name=file.name)
        )
    if _LATER_PART.search(file.name):
        raise ModelError(
            tr("{name} is a later part of a model.\nChoose the part that is numbered 00001.", name=file.name)
        )
    require_memory(file.name, file.stat().st_size)


def models_in(folder: Path) -> tuple[str, ...]:
    """List a folder's GGUF files, leaving out image projectors and the later parts of a split model."""
    names = (path.name for path in folder.glob("*.gguf"))
    return tuple(sorted(name for name in names if "mmproj" not in name and not _LATER_PART.search(name)))


def _start_of(file: Path) -> bytes:
    if not stat.S_ISREG(file.stat().st_mode):  # opening a pipe would wait for ever
        return b""
    with file.open("rb") as opened:
        return opened.read(4)
