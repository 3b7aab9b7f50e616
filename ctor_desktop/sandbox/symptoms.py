"""Reads from a command's output where it may have run into the sandbox."""

import os
import re
from pathlib import Path

from ctor_desktop.sandbox.grants import Bounds

_READ_ONLY = re.compile(r"read-only file ?system|\bEROFS\b", re.IGNORECASE)
_PATH = re.compile(r"""['"`‘“]((?:/|\.\./)[^'"`’”\n]+)['"`’”]|(?<![\w.:/'"`‘“])((?:/|\.\./)[^\s'"`:,;)]+)""")
# CMake and Java say that they could not write a path, and not why. A message that gives another reason is no sign.
_NO_REASON_GIVEN = re.compile(
    r"(?:unable to|could not|cannot|failed to) (?:\(re\))?(?:create|write|open file for write)\b[^/\n]*\n?\s*"
    r"""['"`]?(/(?!tmp/)[^'"`:\n]+?)['"`.]?$""",
    re.IGNORECASE | re.MULTILINE,
)
_NO_NETWORK = re.compile(
    r"Network is unreachable|ENETUNREACH|EAI_AGAIN|Temporary failure in name resolution|UnknownHostException",
    re.IGNORECASE,
)
_NO_PRIVILEGES = re.compile(r"no new privileges|sudo.* must be owned by uid 0|effective uid is not 0")
# Many programs keep a folder of their own in these, so a grant names that one.
_SHARED_FOLDERS = (".cache", ".config", ".local", ".local/share", ".local/state")
_MOST_LINES = 50
_MOST_CHARACTERS = 20_000


def refused_writes(output: str) -> list[Path]:
    """Return the paths that a command says it could not write, as it spelled them.

    Of several paths in a message, the last is the target. Some programs name it in a line before the reason.
    """
    lines, found = output.splitlines() if _READ_ONLY.search(output) else [], []
    for at in [at for at, line in enumerate(lines) if _READ_ONLY.search(line)][:_MOST_LINES]:
        paths = [quoted or bare for line in lines[max(0, at - 3) : at + 1] for quoted, bare in _PATH.findall(line)]
        found += paths[-1:]
    found += _NO_REASON_GIVEN.findall(output[-_MOST_CHARACTERS:])
    return [Path(path) for path in dict.fromkeys(found) if "\0" not in path]


def folder_to_grant(written: Path, bounds: Bounds) -> Path | None:
    """Return the folder that would let a command write this path, or None if the person cannot write there either.

    It is the topmost one that is neither shared by many programs nor on the way to the project.
    """
    path = Path(os.path.realpath(bounds.project / written))
    shared = {*bounds.project.parents, bounds.home, *bounds.home.parents, *(bounds.home / n for n in _SHARED_FOLDERS)}
    if not path.is_relative_to(bounds.home):
        shared.update(path.parents[-3:] if len(path.parents) > 3 else path.parents[-2:])  # such as /var/lib or /opt
    for folder in (each for each in (*reversed(path.parents), path) if each not in shared):
        if os.access(next(filter(os.path.lexists, (folder, *folder.parents))), os.W_OK):
            is_file = folder == path and not os.path.isdir(path) and (os.path.lexists(path) or path.suffix)  # noqa: PTH112
            return None if is_file else folder
    return None


def limits_met(output: str) -> list[str]:
    """Return a sentence for each limit of the sandbox that the output shows signs of, and that no grant lifts."""
    signs = {
        _NO_NETWORK: "The sandbox reaches other hosts only through its HTTP proxy, which this program may not use.",
        _NO_PRIVILEGES: "The sandbox gives no command more rights, so sudo does not work in it.",
    }
    return [sentence for sign, sentence in signs.items() if sign.search(output)]


def met_read_only(output: str) -> bool:
    return bool(_READ_ONLY.search(output))
