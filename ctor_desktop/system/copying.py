"""Copies one file quickly, for those who copy whole trees."""

import contextlib
import os
import shutil
import stat
import sys

_CLONE = 0x40049409  # FICLONE, which shares a file's blocks on the file systems that can
_WORTH_CLONING = 64_000


def copy_file(source: str, target: str, status: os.stat_result) -> None:
    """Make a new file as `shutil.copy2` does. On Linux it takes a third of the system calls, given the `status`."""
    if sys.platform != "linux":
        shutil.copy2(source, target)
        return
    import fcntl

    with open(source, "rb", buffering=0) as reading, open(target, "xb", buffering=0) as writing:  # noqa: PTH123
        copied = 0
        if status.st_size >= _WORTH_CLONING:
            with contextlib.suppress(OSError):
                fcntl.ioctl(writing, _CLONE, reading.fileno())
                copied = status.st_size
        while copied < status.st_size and (sent := os.sendfile(writing.fileno(), reading.fileno(), None, 1 << 30)):
            copied += sent
        os.fchmod(writing.fileno(), stat.S_IMODE(status.st_mode))
        os.utime(writing.fileno(), ns=(status.st_atime_ns, status.st_mtime_ns))
