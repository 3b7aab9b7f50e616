"""Reads text as people saved it, and writes it back with every other byte kept."""

import codecs
import contextlib
import errno
import hashlib
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import chardet

from ctor_desktop.language import tr
from ctor_desktop.system.folders import status_of
from ctor_desktop.system.pinning import make_if_missing, pinned_file

# chardet can take ASCII text for one of these encodings, which would give its bytes other meanings.
_WITHOUT_EBCDIC = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
_UNLIKE_ASCII = ("utf-7", "hz", "cp864")
_TELLING_ASCII = "[x] +AGE- ~{ \\u0041 % xn--a\n"  # each of those, and each codec of escapes, reads it otherwise
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")


class FileError(Exception):
    """A file cannot be used. The message names it and the cause."""


@dataclass(frozen=True)
class Decoded:
    """Text, and the encoding that it was read in."""

    text: str
    encoding: str

    @property
    def guessed(self) -> bool:
        """Whether the bytes could as well be in another encoding, as they can for all but Unicode's own."""
        return not self.encoding.lower().startswith("utf")


@dataclass(frozen=True)
class TextFile:
    """A text file as it was read, with what is needed to save a new text in the same way."""

    path: Path
    data: bytes
    encoding: str
    text: str  # with its own line ends, and without a byte-order mark
    guessed: bool = False  # nobody named the encoding, and the bytes do not prove it

    def rests_on_a_guess(self, text: str) -> bool:
        """Whether saving `text` would add characters whose bytes are right only if the guessed encoding is."""
        return self.guessed and bool(Counter(_BEYOND_ASCII.findall(text)) - Counter(_BEYOND_ASCII.findall(self.text)))

    def encode(self, text: str) -> bytes:
        """Return `text` as this file would hold it. Raises FileError if its encoding would lose or change anything."""
        if self.text.encode(self.encoding, "replace") != self.data:
            raise FileError(
                tr(
                    "{path} cannot be saved as {encoding} without changing other bytes. Use UTF-8.",
                    path=self.path,
                    encoding=self.encoding,
                )
            )
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as error:
            character = error.object[error.start]
            raise FileError(
                tr(
                    "{path} is saved as {encoding}, which has no {character}.",
                    path=self.path,
                    encoding=self.encoding,
                    character=repr(character),
                )
            ) from None


def decode_text(data: bytes, name: Path | str) -> Decoded:
    """Turn bytes of an unknown encoding into text. Raises FileError, which mentions `name`, if they are not text.

    The line ends are kept and a byte-order mark is dropped. `data` may stop in the middle of a character.
    """
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,  # the only character that is not ASCII may be the last one
        encoding_era=_WITHOUT_EBCDIC,
        exclude_encodings=_UNLIKE_ASCII,
    )
    if found["encoding"] is None:
        raise FileError(tr("{path} is not a text file.", path=name))
    text = data.decode(found["encoding"], "replace")
    # Plain ASCII reads the same in most encodings. Unless it declares one, as XML can, it is saved as UTF-8.
    if found["mime_type"] == "text/plain" and text.encode() == data:
        return Decoded(text, "utf-8")
    return Decoded(text, found["encoding"])


def named_encoding(name: str) -> str:
    """Python's name for an encoding that files are saved in. Raises FileError for any other name."""
    with contextlib.suppress(LookupError, ValueError):
        known = codecs.lookup(name).name
        if known in ("utf-16", "utf-32") or _TELLING_ASCII.encode().decode(known) == _TELLING_ASCII:
            return known
    raise FileError(tr("{name} is no encoding that can be used. Try one such as utf-8, cp1252 or gbk.", name=name))


def _decode_as(data: bytes, name: Path, encoding: str) -> Decoded:
    if encoding.startswith("utf-8"):
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        return Decoded(data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(
            tr("{path} is not saved as {encoding}: line {line} is not valid.", path=name, encoding=encoding, line=line)
        ) from None


def exists(path: Path) -> bool:
    """Whether anything has this path, even a link that leads nowhere."""
    return os.path.lexists(path)


def size_of(path: Path) -> int:
    """Return the size of an ordinary file. Anything else raises FileError, since opening a pipe can block."""
    try:
        status = path.stat()
    except FileNotFoundError:
        raise FileError(tr("{path} does not exist.", path=path)) from None
    except OSError as error:
        raise FileError(tr("{path} cannot be read: {reason}.", path=path, reason=error.strerror)) from None
    if not stat.S_ISREG(status.st_mode):
        folder = stat.S_ISDIR(status.st_mode)
        raise FileError(
            tr("{path} is a folder.", path=path) if folder else tr("{path} is not an ordinary file.", path=path)
        )
    return status.st_size


def read_text(path: Path, limit: int, encoding: str = "") -> TextFile:
    """Read a text file in the named encoding, or else in the one that it seems to have.

    Raises FileError if it is unreadable, not text, or over `limit` bytes.
    """
    if size_of(path) > limit:
        raise FileError(tr("{path} is larger than the limit of {limit:g} MB.", path=path, limit=limit / 1e6))
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError(tr("{path} cannot be read: {reason}.", path=path, reason=error.strerror)) from None
    decoded = _decode_as(data, path, named_encoding(encoding)) if encoding else decode_text(data, path)
    return TextFile(path, data, decoded.encoding, decoded.text, decoded.guessed and not encoding)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file that `path` leads to in one step, keeping its mode and owner.

    A file with several hard links is rewritten in place, as a rename would part it from the others.
    """
    write_resolved(Path(os.path.realpath(path)), data, keep_hard_links=True)


def write_resolved(path: Path, data: bytes, keep_hard_links: bool = False) -> None:
    """Replace the file at a resolved path, following no link. Without `keep_hard_links`, it parts from its others."""
    try:
        with pinned_file(path, make_if_missing) as file:
            old = status_of(file)
            if old and stat.S_ISLNK(old.st_mode):
                raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
            if old and not os.access(file, os.W_OK):
                raise FileError(tr("{path} is read-only.", path=path))
            if old and old.st_nlink > 1 and keep_hard_links:
                _overwrite(file, data)
            else:
                replace_file(file, data, old)
    except OSError as error:
        raise FileError(tr("{path} cannot be written: {reason}.", path=path, reason=error.strerror)) from None


def replace_file(path: Path, data: bytes, old: os.stat_result | None) -> None:
    """Put a new file in the place of whatever has this name, with the mode and owner of `old`."""
    with draft_for(path) as draft, draft.open("xb") as file:
        if old:
            copy_access(old, file.fileno() if os.chmod in os.supports_fd else draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextlib.contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """Yield a temporary path beside `path`. What the block makes there replaces `path` if the block succeeds."""
    draft = remove_draft(path)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_draft(path: Path) -> Path:
    """Remove the draft of this file that a crash may have left, and return its name, which is always the same."""
    draft = path.with_name(f".ctor-{digest(os.fsencode(path.name))[:12]}.tmp")
    with contextlib.suppress(OSError):
        draft.unlink()
    return draft


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _overwrite(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()


def copy_access(old: os.stat_result, draft: Path | int) -> None:
    """Give a new file the mode and the owner of the one that it will replace."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(draft, old.st_uid, old.st_gid)
    os.chmod(draft, stat.S_IMODE(old.st_mode))  # noqa: PTH101 (it may be a descriptor)
