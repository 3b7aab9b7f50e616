"""Keeps the images that a model is shown in the session's folder, so that its history never changes with a file."""

from collections.abc import Sequence
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.models.conversation import ImagesRefused
from ctor_desktop.models.pictures import encoded
from ctor_desktop.protocol.events import ModelNote
from ctor_desktop.system.files import FileError, digest, write_atomically
from ctor_desktop.system.paths import session_folder

RESULT_IMAGES = 10


def images_folder(session: str) -> Path:
    return session_folder(session) / "images"


def keep_image(session: str, data: bytes, name: str) -> Path:
    write_atomically(copy := images_folder(session) / digest(data)[:12] / name, data)
    return copy


def result_images(session: str, tool: str, images: Sequence[bytes]) -> list[ModelNote]:
    """The notes that show the images of a tool's result, and account for any that cannot be shown."""
    kept, faults = [], []
    for data in images[:RESULT_IMAGES]:
        try:
            encoded(path := keep_image(session, data, "image"))
            kept.append(str(path))
        except (ImagesRefused, FileError) as error:
            faults.append(str(error).partition("\n")[0])
    if len(images) > RESULT_IMAGES:
        faults.append(f"Only the first {RESULT_IMAGES} are shown.")
    notes = [ModelNote(prompt("result-images", tool=tool), images=tuple(kept))] if kept else []
    return notes + [ModelNote(f"[CTOR] An image from {tool} is left out: {fault}") for fault in dict.fromkeys(faults)]
