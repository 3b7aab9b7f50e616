"""Fetches a file from Hugging Face. It has its real name only once it matches the hub's SHA-256."""

import asyncio
import errno
import glob
import hashlib
import os
import re
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.gguf_files import GB
from ctor_desktop.models.network import client_for
from ctor_desktop.store.locks import Claim

SILENCE_SECONDS = 60
SPARE_BYTES = 500_000_000  # a full disk would stop the journal too
_BLOCK_BYTES = 8 * 2**20
_REDIRECTS = 5

Progress = Callable[[int, int], None]  # bytes that have arrived, and bytes in all


def arrived(target: Path) -> int:
    """How much an unfinished download has."""
    return max((part.stat().st_size for part in _parts(target)), default=0)


async def download_model(repository: str, target: Path, on_progress: Progress) -> None:
    """The file of `target`'s name. Cancelling keeps what has arrived, and the next call goes on from there."""
    hub = os.environ.get("HF_ENDPOINT", "").strip().rstrip("/") or "https://huggingface.co"
    try:
        async with _claimed(target), await asyncio.to_thread(client_for, hub, SILENCE_SECONDS, httpx2.Limits()) as http:
            http.headers.update({"user-agent": "ctor-desktop", "accept-encoding": "identity"})
            await _download(http, f"{hub}/{repository}/resolve/main/{target.name}", target, on_progress)
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        fix = (
            tr("Try again in a while.")
            if status == 429 or status >= 500
            else tr("Choose another model, or a file on disk.")
        )
        raise ModelError(
            tr(
                "{hub} answered {status} {reason} for {name}.\n{fix}",
                hub=hub,
                status=status,
                reason=error.response.reason_phrase,
                name=target.name,
                fix=fix,
            )
        ) from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise ModelError(
            tr(
                "The download from {hub} failed: {reason}.\n"
                "Check the network and the proxy, then try again. What has arrived is kept.",
                hub=hub,
                reason=str(error).rstrip(".") or tr("it stopped answering"),
            )
        ) from None
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        fix = tr("Free some space, then try again.") if full else tr("Mend that, then try again.")
        raise ModelError(
            tr(
                "{folder} cannot be written: {reason}.\n{fix} What has arrived is kept.",
                folder=target.parent,
                reason=error.strerror,
                fix=fix,
            )
        ) from None


@asynccontextmanager
async def _claimed(target: Path) -> AsyncIterator[None]:
    claim = Claim(f"download {target}")
    if not claim.take():
        raise ModelError(
            tr("Another window is downloading {name}.\nWait for it, or cancel it there.", name=target.name)
        )
    try:
        yield
    finally:
        claim.release()


async def _download(http: httpx2.AsyncClient, url: str, target: Path, on_progress: Progress) -> None:
    digest, size = await _described(http, url)
    part = _prepared_part(target, digest, size)
    while (before := _size(part)) < size:
        try:
            await _append(http, url, part, size, on_progress)
        except httpx2.TransportError:
            if _size(part) <= before:  # or else the connection is only flaky, and worth another go
                raise
        if _size(part) <= before:
            raise httpx2.ReadError(tr("the file ended early"))
    on_progress(size, size)
    _finish(part, target, intact=await _sha256(part) == digest)


async def _described(http: httpx2.AsyncClient, url: str) -> tuple[str, int]:
    """The file's hash and size. The hub names them in its redirect to the store, whose own ETag is another hash."""
    response = await http.head(url)
    for _ in range(_REDIRECTS):
        if response.next_request and "x-linked-etag" not in response.headers:
            response = await http.send(response.next_request)
    if response.is_error:
        response.raise_for_status()
    headers = response.headers
    digest = re.search(r"\b[0-9a-f]{64}\b", headers.get("x-linked-etag") or headers.get("etag", ""))
    size = headers.get("x-linked-size") or headers.get("content-length", "")
    if not digest or not size.isdecimal():
        raise ModelError(
            tr(
                "{host} gave no checksum for the file, so it was not downloaded.\n"
                "Check that no proxy or sign-in page is in the way, or choose a file on disk.",
                host=response.url.host,
            )
        )
    return digest[0], int(size)


def _prepared_part(target: Path, digest: str, size: int) -> Path:
    part = target.with_name(f"{target.name}.{digest[:16]}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    for stale in set(_parts(target)) - {part}:  # of a file that the hub has replaced since
        stale.unlink()
    part.touch()
    needed, free = size - _size(part) + SPARE_BYTES, shutil.disk_usage(target.parent).free
    if _size(part) < size and needed > free:
        raise ModelError(
            tr(
                "The download needs {needed:.1f} GB in {folder}, and {free:.1f} GB are free.\n"
                "Free some space, or choose a smaller model.",
                needed=needed / GB,
                folder=target.parent,
                free=free / GB,
            )
        )
    return part


async def _append(http: httpx2.AsyncClient, url: str, part: Path, size: int, on_progress: Progress) -> None:
    headers = {"range": f"bytes={_size(part)}-"} if _size(part) else {}
    async with http.stream("GET", url, headers=headers, follow_redirects=True) as response:
        response.raise_for_status()
        resumed = response.status_code == httpx2.codes.PARTIAL_CONTENT
        if not resumed and response.headers.get("content-length", str(size)) != str(size):
            raise httpx2.ReadError(tr("something other than the file came back"))
        with part.open("ab" if resumed else "wb") as file:
            async for chunk in response.aiter_bytes():
                file.write(chunk)
                if file.tell() > size:
                    return  # the hash will refuse it
                on_progress(file.tell(), size)


async def _sha256(part: Path) -> str:
    """In blocks, so that it can be cancelled."""
    digest = hashlib.sha256()
    with part.open("r+b") as file:
        await asyncio.to_thread(os.fsync, file.fileno())
        while block := await asyncio.to_thread(file.read, _BLOCK_BYTES):
            await asyncio.to_thread(digest.update, block)
    return digest.hexdigest()


def _finish(part: Path, target: Path, intact: bool) -> None:
    if not intact:
        part.unlink()
        raise ModelError(
            tr(
                "{name} arrived damaged: its checksum is wrong, so it was deleted.\nDownload it again.",
                name=target.name,
            )
        )
    part.replace(target)


def _parts(target: Path) -> list[Path]:
    return list(target.parent.glob(f"{glob.escape(target.name)}.*.part"))


def _size(file: Path) -> int:
    return file.stat().st_size
