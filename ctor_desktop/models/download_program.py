"""Talks to Hugging Face through `huggingface_hub`, as a program of its own, because the library cannot be cancelled.

It reads one order from standard input and prints one answer, both as JSON. See `downloads.py` for the other side.
The library's `hf_hub_download` cannot resume and checks no hash, so this calls the two functions that it is built on.
The app imports this module to find it, so the library is imported inside the functions.
"""

import hashlib
import json
import os
import sys
from pathlib import Path
from typing import Any

import httpx2


class _NotTheFile(Exception):
    """The server sent something of another size in the file's place, such as a sign-in page."""


def main() -> None:
    print(json.dumps(_answer(json.load(sys.stdin))))


def _answer(order: dict[str, Any]) -> dict[str, Any]:
    """Carry out an order. If it fails, the answer's `fault` names the kind of failure, for the app to word."""
    from huggingface_hub import constants, get_hf_file_metadata, set_client_factory
    from huggingface_hub.errors import HfHubHTTPError

    try:
        http = _client(order["without_proxy"])
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:
        return {"fault": "settings", "reason": str(error)}
    set_client_factory(lambda: http)
    try:
        if order["action"] == "describe":
            metadata = get_hf_file_metadata(order["url"], token=False, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
            return {"etag": metadata.etag, "size": metadata.size}
        return {"sha256": _fetch(http, order["url"], Path(order["part"]), order["size"])}
    except (HfHubHTTPError, httpx2.HTTPStatusError) as error:
        return {"fault": "status", "status": error.response.status_code, "reason": error.response.reason_phrase}
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        return {"fault": "network", "reason": str(error)}
    except _NotTheFile:
        return {"fault": "not the file"}
    except OSError as error:
        if error.errno is None:  # the library's own error for a transfer of the wrong length
            return {"fault": "ended early"}
        return {"fault": "disk", "errno": error.errno, "reason": error.strerror}


def _client(without_proxy: bool) -> httpx2.Client:
    """A client that names only the app. The library's own would add its version, Python's and a request id."""

    def name_the_app(request: httpx2.Request) -> None:
        request.headers.update({"user-agent": "ctor-desktop", "accept-encoding": "identity"})

    transport = httpx2.HTTPTransport() if without_proxy else None  # a transport of our own rules out any proxy
    return httpx2.Client(transport=transport, follow_redirects=True, event_hooks={"request": [name_the_app]})


def _fetch(http: httpx2.Client, url: str, part: Path, size: int) -> str:
    """Append what `part` lacks of the file, and return the SHA-256 of the whole."""
    from huggingface_hub import constants
    from huggingface_hub.file_download import http_get

    def require_the_file(response: httpx2.Response) -> None:
        # The library takes any 200 for the whole file, and would drop what has arrived to make room for it.
        if response.status_code == httpx2.codes.OK and response.headers.get("content-length", str(size)) != str(size):
            raise _NotTheFile

    http.event_hooks["response"].append(require_the_file)
    # Write bytes as they come. In the library's blocks of 10 MB, a slow line would show no progress for minutes.
    constants.DOWNLOAD_CHUNK_SIZE = None  # type: ignore[assignment]
    with part.open("r+b", buffering=0) as file:
        http_get(url, file, resume_size=file.seek(0, os.SEEK_END), expected_size=size)
        os.fsync(file.fileno())
        file.seek(0)
        return hashlib.file_digest(file, "sha256").hexdigest()


if __name__ == "__main__":
    main()
