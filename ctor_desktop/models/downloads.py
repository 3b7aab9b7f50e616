"""Downloads a model's file from Hugging Face.

`download_program.py` does the transfer, into a `.part` file beside the target. This module checks for room, reports
progress, words the errors, and gives the file its real name once it matches the hub's SHA-256.
"""

import asyncio
import errno
import glob
import json
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ctor_desktop.language import tr
from ctor_desktop.models import download_program
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.gguf_files import GB
from ctor_desktop.models.network import unusable_network_settings
from ctor_desktop.models.providers import is_loopback
from ctor_desktop.store.locks import Claim
from ctor_desktop.system.helpers import helper_argv
from ctor_desktop.system.processes import Process, ProcessError, run

PROGRESS_SECONDS = 0.2
SPARE_BYTES = 500_000_000  # left free, since a full disk would stop the journal too
_LIBRARY_SETTINGS = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_DISABLE_XET": "1",  # the hub's other way to transfer, which cannot continue a `.part` file
    "HF_HUB_DOWNLOAD_TIMEOUT": "60",  # seconds of silence
}

Progress = Callable[[int, int], None]  # takes the bytes that have arrived, and the bytes in all


def arrived(target: Path) -> int:
    """How many bytes an unfinished download of this file has."""
    return max((part.stat().st_size for part in _parts(target)), default=0)


async def download_model(repository: str, target: Path, on_progress: Progress) -> None:
    """Download the repository's file of the same name to `target`, or raise `ModelError`.

    A failure or a cancellation keeps what has arrived, and the next call goes on from there.
    """
    url = f"{_hub()}/{repository}/resolve/main/{target.name}"
    claim = Claim(f"download {target}")
    try:
        if not claim.take():
            raise ModelError(
                tr("Another window is downloading {name}.\nWait for it, or cancel it there.", name=target.name)
            )
        try:
            digest, size = await _describe(url, target)
            part = _prepare_part(target, digest, size)
            received = await _transfer(url, target, part, size, on_progress)
            _finish(part, target, intact=received == digest)
        finally:
            claim.release()
    except OSError as error:
        raise _unwritable(target.parent, error) from None


def _hub() -> str:
    return os.environ.get("HF_ENDPOINT", "").strip().rstrip("/") or "https://huggingface.co"


async def _describe(url: str, target: Path) -> tuple[str, int]:
    """Ask the hub for the file's SHA-256 and its size."""
    answer = await _run_program({"action": "describe", "url": url}, target)
    if not re.fullmatch("[0-9a-f]{64}", answer["etag"] or "") or answer["size"] is None:
        raise ModelError(
            tr(
                "{host} gave no checksum for the file, so it was not downloaded.\n"
                "Check that no proxy or sign-in page is in the way, or choose a file on disk.",
                host=urlsplit(url).hostname,
            )
        )
    return answer["etag"], answer["size"]


def _prepare_part(target: Path, digest: str, size: int) -> Path:
    """Find or create the file to download into, and raise if the disk has no room for the rest of it."""
    part = target.with_name(f"{target.name}.{digest[:16]}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    for stale in set(_parts(target)) - {part}:  # these belong to a file that the hub has since replaced
        stale.unlink()
    part.touch()
    missing, free = size - part.stat().st_size, shutil.disk_usage(target.parent).free
    if missing > 0 and missing + SPARE_BYTES > free:
        raise ModelError(
            tr(
                "The download needs {needed:.1f} GB in {folder}, and {free:.1f} GB are free.\n"
                "Free some space, or choose a smaller model.",
                needed=(missing + SPARE_BYTES) / GB,
                folder=target.parent,
                free=free / GB,
            )
        )
    return part


async def _transfer(url: str, target: Path, part: Path, size: int, on_progress: Progress) -> str | None:
    """Fill `part` and report its growth. Returns its SHA-256, or None if the server sent more than the file holds."""
    order = {"action": "fetch", "url": url, "part": str(part.absolute()), "size": size}
    program = asyncio.create_task(_run_program(order, target))
    try:
        while (written := part.stat().st_size) <= size:
            on_progress(written, size)
            if program.done():
                return str(program.result()["sha256"])
            await asyncio.wait([program], timeout=PROGRESS_SECONDS)
        return None
    finally:
        program.cancel()
        await asyncio.gather(program, return_exceptions=True)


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


async def _run_program(order: dict[str, Any], target: Path) -> dict[str, Any]:
    """Have `download_program` carry out one order, and return its answer. A fault is raised as `ModelError`."""
    process = Process(
        helper_argv(download_program),
        Path(__file__).parent,
        env=_LIBRARY_SETTINGS,
        timeout=None,
        stdin=json.dumps(order | {"without_proxy": is_loopback(_hub())}).encode(),
        split_errors=True,
    )
    try:
        finished = await run(process)
    except ProcessError as error:
        raise _failed(str(error)) from None
    if finished.status != 0:
        raise _failed(finished.errors.decode(errors="replace").strip().rpartition("\n")[2])
    answer: dict[str, Any] = json.loads(finished.text)
    if "fault" in answer:
        raise _worded(answer, target)
    return answer


def _worded(answer: dict[str, Any], target: Path) -> ModelError:
    """The error to show for the fault in one of the program's answers."""
    match answer["fault"]:
        case "settings":
            return unusable_network_settings(answer["reason"])
        case "status":
            return _refused(answer["status"], answer["reason"], target.name)
        case "disk":
            return _unwritable(target.parent, OSError(answer["errno"], answer["reason"]))
        case "not the file":
            return _failed(tr("something other than the file came back"))
        case "ended early":
            return _failed(tr("the file ended early"))
    return _failed(answer["reason"])


def _refused(status: int, reason: str, name: str) -> ModelError:
    may_pass = status == 429 or status >= 500
    return ModelError(
        tr(
            "{hub} answered {status} {reason} for {name}.\n{fix}",
            hub=_hub(),
            status=status,
            reason=reason,
            name=name,
            fix=tr("Try again in a while.") if may_pass else tr("Choose another model, or a file on disk."),
        )
    )


def _failed(reason: str) -> ModelError:
    return ModelError(
        tr(
            "The download from {hub} failed: {reason}.\n"
            "Check the network and the proxy, then try again. What has arrived is kept.",
            hub=_hub(),
            reason=reason.rstrip(".") or tr("it stopped answering"),
        )
    )


def _unwritable(folder: Path, error: OSError) -> ModelError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    return ModelError(
        tr(
            "{folder} cannot be written: {reason}.\n{fix} What has arrived is kept.",
            folder=folder,
            reason=error.strerror,
            fix=tr("Free some space, then try again.") if full else tr("Mend that, then try again."),
        )
    )
