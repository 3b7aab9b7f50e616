"""Locks between processes. The system releases them when their holder ends, however it ends."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator

from filelock import FileLock, Timeout

from ctor_desktop.system.paths import data_folder, private_folder

RETRY_SECONDS = 0.05


class Claim:
    """A lock on something with a name, such as a session or a working tree."""

    def __init__(self, name: str) -> None:
        path = (
            private_folder(data_folder() / "locks")
            / hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()[:32]
        )
        self._lock = FileLock(path, thread_local=False)
        self._holder = path.with_suffix(".holder")

    @property
    def held(self) -> bool:
        """Whether this object has the lock."""
        return self._lock.is_locked

    @property
    def holder(self) -> str:
        """The description that was last given to `take`, by any process, for telling the person who has the lock."""
        return self._holder.read_text(encoding="utf-8") if self._holder.exists() else ""

    def take(self, holder: str = "") -> bool:
        """Take the lock if it is free, and say whether that worked. `holder` describes the taker to those who wait."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        if holder:
            self._holder.write_text(holder, encoding="utf-8")
        return True

    @contextlib.asynccontextmanager
    async def holding(self) -> AsyncIterator[None]:
        """Wait for the lock, and hold it for a block."""
        await self.wait()
        try:
            yield
        finally:
            self.release()

    async def wait(self, holder: str = "") -> None:
        """Wait until the lock is free, and take it."""
        while not self.take(holder):  # noqa: ASYNC110 (the holder may be another process)
            await asyncio.sleep(RETRY_SECONDS)

    def release(self) -> None:
        self._lock.release(force=True)
