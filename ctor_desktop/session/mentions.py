"""What a message brings with it: the files and images that it names with `@`, and the skill that it starts with."""

import asyncio
import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.protocol import events as e
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.images import images_folder, keep_image
from ctor_desktop.session.log import SessionLog
from ctor_desktop.system.files import FileError, size_of, write_atomically
from ctor_desktop.system.paths import resolve, shown
from ctor_desktop.tools.near_paths import list_files
from ctor_desktop.tools.read import IMAGE_SUFFIXES, ReadFile
from ctor_desktop.tools.skills import find_skills

IMAGE_BYTES = 5_000_000
QUOTED_FILES = 10
OFFERED_PATHS = 30
LISTING_SECONDS = 10  # for which a list of the project's files serves completion
_MENTION = re.compile(r'(?<![A-Za-z0-9_@])@(?:"([^"\n]{1,1000})"|([^\s，。；：！？、]{1,1000}))')


@dataclass
class Enclosures:
    """What goes to the model together with a message."""

    notes: list[e.Event] = field(default_factory=list)
    images: tuple[str, ...] = ()


class Mentions:
    """Finds, completes and attaches the files that a message names with `@`."""

    def __init__(self, log: SessionLog, environment: Environment) -> None:
        self._environment = environment
        self._session = log.session
        self._images = images_folder(log.session)
        self._listing: tuple[float, Path, list[str]] | None = None

    def enclosures(self, text: str) -> Enclosures:
        """The skill, files and images that a message names."""
        policy = self._environment.policy_context(e.LEAD)
        found = Enclosures()
        if text.startswith("/") and (skill := find_skills(policy)[0].get(text.split()[0][1:])):
            found.notes.append(e.ModelNote(prompt("skill-command", skill=skill.text)))
        paths = (self._locate(quoted or bare) for quoted, bare in _MENTION.findall(text))
        named = list(dict.fromkeys(filter(None, paths)))
        for path in named[:QUOTED_FILES]:
            if path.parent != self._images and hidden_from_search(path, policy):
                name = shown(path, policy.project)
                found.notes.append(_not_attached(tr("The agent may not read {path} unasked.", path=name)))
            elif path.suffix.lower() in IMAGE_SUFFIXES:
                found.images += (self._copy(path),)
            else:
                found.notes += self._quote(path)
        if left_out := ", ".join(path.name for path in named[QUOTED_FILES:]):
            text = tr("A message carries {limit} files, so it lacks these: {names}", limit=QUOTED_FILES, names=left_out)
            found.notes.append(e.UserNotice(text, "warning"))
        return found

    def keep_image(self, png: bytes) -> str:
        """Save a pasted image, and return the name that mentions it."""
        _check_size(tr("The image"), len(png))
        name = f"pasted-{sum(1 for _ in self._images.glob('pasted-*')) + 1}.png"
        write_atomically(self._images / name, png)
        return name

    async def find(self, query: str) -> tuple[str, ...]:
        """The project's paths that best complete a mention."""
        project = self._environment.project
        if not self._listing or self._listing[1] != project or time.monotonic() > self._listing[0]:
            paths = await list_files(project)
            self._listing = time.monotonic() + LISTING_SECONDS, project, paths
        return await asyncio.to_thread(best_matches, query, self._listing[2])

    def _locate(self, name: str) -> Path | None:
        """The file that a mention means, with or without a line number or the sentence's punctuation."""
        project = self._environment.project
        for spelling in (name, re.sub(r":\d+(-\d+)?$", "", name.rstrip(".,;:!?)]'`"))):
            places = [resolve(project, spelling.replace("\0", ""))]
            if spelling == Path(spelling).name:  # a bare name may be that of a pasted image
                places.insert(0, self._images / spelling)
            for path in places:
                if os.path.isfile(path):  # noqa: PTH113 (which also says no to a name that is too long)
                    return path
        return None

    def _copy(self, path: Path) -> str:
        """The path of the session's own copy of an image."""
        _check_size(path.name, size_of(path))
        return str(path if path.parent == self._images else keep_image(self._session, path.read_bytes(), path.name))

    def _quote(self, path: Path) -> list[e.Event]:
        name = shown(path, self._environment.project)
        try:
            result = ReadFile(path=name).read(path, path, self._environment.result_bytes[e.LEAD])
        except FileError as error:
            return [_not_attached(str(error))]
        text = self._environment.grants.secrets.blank(result.output)
        return [e.ModelNote(prompt("mentioned", path=name, text=text)), *result.then]


def best_matches(query: str, paths: Sequence[str]) -> tuple[str, ...]:
    """Paths that hold the query's characters in order. A match in the file's name, then a tight one, comes first."""
    wanted = query.casefold()
    pattern = re.compile("".join(f"[^{char}]*+{char}" for char in map(re.escape, wanted)))

    def rank(path: str) -> tuple[bool, bool, bool, bool, int, str]:
        folded = path.casefold()
        name = folded.rpartition("/")[2]
        return (
            not name.startswith(wanted),
            wanted not in name,
            wanted not in folded,
            not pattern.match(name),
            len(path),
            path,
        )

    return tuple(sorted((path for path in paths if pattern.match(path.casefold())), key=rank)[:OFFERED_PATHS])


def _not_attached(reason: str) -> e.UserNotice:
    return e.UserNotice(tr("It is named but not attached: {error}", error=reason))


def _check_size(name: str, size: int) -> None:
    if size > IMAGE_BYTES:
        raise Declined(
            tr(
                "{name} is larger than the limit of {limit:g} MB for an image. Crop or shrink it.",
                name=name,
                limit=IMAGE_BYTES / 1e6,
            )
        )
