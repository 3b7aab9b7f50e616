"""A file's content at one moment, byte for byte, and three-way merges of it."""

import io
import os
import stat
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ctor_desktop.git.command import FILE, GITLINK, LINK, PROGRAM, Git, beyond_link
from ctor_desktop.system.files import copy_access


class Version(NamedTuple):
    mode: str  # as git gives it
    data: bytes  # of a link, its target


Change = tuple[Version | None, Version | None]  # before and after; None is no file


class Signature(NamedTuple):
    """What the disk says of a file. It differs whenever the file has been written."""

    inode: int
    size: int
    modified: int
    changed: int


class Overlap(Exception):
    """Two changes of one file cannot both be kept."""


def file_status(root: Path, path: str) -> os.stat_result | None:
    """The status of a file or a link. A folder is no file, and nor is what lies beyond a link."""
    if beyond_link(root, path):
        return None
    try:
        status = (root / path).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode) else None


def signature(root: Path, path: str) -> Signature | None:
    status = file_status(root, path)
    return Signature(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if status else None


def read_version(root: Path, path: str) -> Version | None:
    if (status := file_status(root, path)) is None:
        return None
    if stat.S_ISLNK(status.st_mode):
        return Version(LINK, os.readlink(os.fsencode(root / path)))  # noqa: PTH115 (a Path would tidy the target)
    return Version(PROGRAM if status.st_mode & stat.S_IXUSR else FILE, (root / path).read_bytes())


def write_version(file: Path, version: Version, like: os.stat_result | None = None) -> None:
    """Make a new file, with the permissions of the one that it is `like` but for its executable bit."""
    file.unlink(missing_ok=True)
    if version.mode == LINK:
        file.symlink_to(os.fsdecode(version.data))
        return
    with file.open("xb") as stream:
        stream.write(version.data)
        stream.flush()
        os.fsync(stream.fileno())
    if like and stat.S_ISREG(like.st_mode):
        copy_access(like, file)
    mode = file.stat().st_mode
    if version.mode == PROGRAM and not mode & stat.S_IXUSR:
        file.chmod(mode | (mode & 0o444) >> 2)  # for whoever may read it
    elif version.mode == FILE and mode & stat.S_IXUSR:
        file.chmod(mode & ~0o111)


def archive(files: Mapping[str, Version | None]) -> bytes:
    """The files that exist, as a tar archive. A submodule, or a file too large to have been kept, is left out."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as tar:
        for path, version in files.items():
            if version and version.mode != GITLINK:
                member = tarfile.TarInfo(path)
                if version.mode == LINK:
                    member.type, member.linkname = tarfile.SYMTYPE, os.fsdecode(version.data)
                else:
                    member.size, member.mode = len(version.data), 0o755 if version.mode == PROGRAM else 0o644
                tar.addfile(member, io.BytesIO(version.data))
    return stream.getvalue()


async def merge_versions(base: Version | None, ours: Version | None, theirs: Version | None) -> Version | None:
    """`ours` with the change from `base` to `theirs`. Raises `Overlap`."""
    if base == theirs or ours == theirs:
        return ours
    if base == ours:
        return theirs
    if not (base and ours and theirs) or not {base.mode, ours.mode, theirs.mode} <= {FILE, PROGRAM}:
        raise Overlap
    mode = ours.mode if base.mode == theirs.mode else theirs.mode
    if len({base.data, ours.data, theirs.data}) < 3:
        return Version(mode, theirs.data if base.data == ours.data else ours.data)
    with tempfile.TemporaryDirectory(prefix="ctor-merge-") as folder:
        for name, version in (("ours", ours), ("base", base), ("theirs", theirs)):
            Path(folder, name).write_bytes(version.data)
        merged = await Git(Path(folder)).attempt("merge-file", "--stdout", "ours", "base", "theirs")
    if merged.status != 0:
        raise Overlap
    return Version(mode, merged.output)
