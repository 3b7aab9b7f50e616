"""Converts an image file into bytes that every provider takes."""

import io
import warnings
from functools import lru_cache
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ImagesRefused

FILE_BYTES = 30_000_000
PIXELS = 80_000_000
EDGE = 2000  # pixels; Anthropic refuses more once a conversation has twenty images
PNG_BYTES = 1_000_000  # each request sends every image again, so a larger one goes as JPEG
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")

warnings.filterwarnings("ignore", module=r"PIL\.")  # about odd metadata, and sizes that are refused here


def encoded(path: Path) -> tuple[bytes, str]:
    """Return the image and its media type, or raise `ImagesRefused`.

    The image is turned upright, scaled to fit, and stripped of metadata such as a photo's location.
    """
    try:
        status = path.stat()
        if not path.is_file():
            raise _unreadable(path)
        if status.st_size > FILE_BYTES:
            raise _too_large(path)
        return _encoded(path, (status.st_mtime_ns, status.st_size))
    except (OSError, SyntaxError, ValueError) as error:  # Pillow raises each of them for a damaged file
        if reason := getattr(error, "strerror", None):
            raise ImagesRefused(
                tr("The image {path} cannot be read: {reason}.\nAttach it again.", path=path, reason=reason)
            ) from None
        raise _unreadable(path) from None


@lru_cache(maxsize=64)
def _encoded(path: Path, _version: object) -> tuple[bytes, str]:
    """Do the conversion. `_version` is only part of the cache's key, so that a changed file is read again."""
    from PIL import Image, ImageOps

    try:
        with Image.open(path, formats=FORMATS) as original:
            if original.width * original.height > PIXELS:
                raise _too_large(path)
            upright = ImageOps.exif_transpose(original)
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    if upright.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        upright = upright.point(lambda level: level / 256)
    image = upright.convert("RGBA")
    image.thumbnail((EDGE, EDGE))
    page = Image.new("RGB", image.size, "white")  # providers differ on what lies behind a clear pixel
    page.paste(image, mask=image)
    page.save(data := io.BytesIO(), "PNG")
    if data.tell() <= PNG_BYTES:
        return data.getvalue(), "image/png"
    page.save(data := io.BytesIO(), "JPEG", quality=85)
    return data.getvalue(), "image/jpeg"


def _unreadable(path: Path) -> ImagesRefused:
    return ImagesRefused(
        tr("{name} is damaged, or is not a PNG, JPEG, GIF, WebP or BMP image.\nSave it as a PNG.", name=path.name)
    )


def _too_large(path: Path) -> ImagesRefused:
    return ImagesRefused(
        tr(
            "{name} is too large: an image may have {size} MB and {pixels} megapixels.\nCrop it, or scale it down.",
            name=path.name,
            size=FILE_BYTES // 10**6,
            pixels=PIXELS // 10**6,
        )
    )
