"""Tells which of a few files a command has opened, so that a hidden env file is named only to one that wanted it."""

import contextlib
import ctypes
import os
import struct
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Self

_ON_OPEN, _ONCE, _NOT_THROUGH_A_LINK = 0x20, 0x80000000, 0x02000000  # inotify's flags
_EVENT = struct.Struct("=iIII")


class OpenedFiles:
    """Watches files for a `with` block. `stand_ins` gives the file on disk for each path that a command sees."""

    def __init__(self, stand_ins: Mapping[Path, Path]) -> None:
        self.paths: list[Path] = []  # afterwards, those that were opened, or that the system would not watch
        self._descriptor = -1
        self._watches: dict[Path, int] = {}
        if stand_ins:
            library, flags = ctypes.CDLL(None), ctypes.c_uint32(_ON_OPEN | _ONCE | _NOT_THROUGH_A_LINK)
            self._descriptor = library.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
            for path, file in stand_ins.items():
                self._watches[path] = library.inotify_add_watch(self._descriptor, bytes(file), flags)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        opened = {-1}
        if self._descriptor >= 0:
            with contextlib.suppress(BlockingIOError):
                events = os.read(self._descriptor, 2 * _EVENT.size * len(self._watches) + 4096)
                opened.update(watch for watch, mask, _, _ in _EVENT.iter_unpack(events) if mask & _ON_OPEN)
            threading.Thread(target=os.close, args=[self._descriptor]).start()  # the kernel takes milliseconds
        self.paths = [path for path, watch in self._watches.items() if watch in opened]
