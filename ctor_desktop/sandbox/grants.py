"""What the person lets a project's commands have from outside the sandbox, and what no rule can give them."""

import os
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ctor_desktop.language import tr
from ctor_desktop.protocol.grants import split_grant
from ctor_desktop.sandbox.blanking import Secrets
from ctor_desktop.sandbox.secrets import credential_stores
from ctor_desktop.system.processes import APP_KEYS, Finished

MayConnect = Callable[[int], Awaitable[bool]]  # is given the port of a server on the person's localhost

_SYSTEM_FOLDERS = (Path("/dev"), Path("/proc"), Path("/sys"))
_REPLACED_FOLDERS = (Path("/tmp"), Path("/run"))  # commands have their own, with the sandbox's files in them


@dataclass(frozen=True)
class Grants:
    """The things that are granted and can be used now. Paths are absolute."""

    env_files: frozenset[Path] = frozenset()
    variables: frozenset[str] = frozenset()
    ports: frozenset[int] = frozenset()
    sockets: frozenset[Path] = frozenset()  # each under its real path, and under that of a link to it
    folders: frozenset[Path] = frozenset()
    secrets: Secrets = field(default_factory=Secrets)


class Grantor(Protocol):
    """The part of a session that knows its project's grants."""

    async def current(self) -> Grants: ...

    async def explain(self, finished: Finished) -> Finished:
        """Complete a confined command's list of what was withheld, and say so in its note if it fell short."""


@dataclass(frozen=True)
class Bounds:
    """The folders that decide which paths can be granted."""

    project: Path
    home: Path
    trees: tuple[Path, ...]  # the working tree and its git folders
    app_folders: tuple[Path, ...]

    def path_of(self, spelling: str) -> Path:
        """Return the absolute path that a rule names, with no link followed."""
        if f"{spelling}/".startswith("~/"):
            return Path(os.path.normpath(self.home / spelling[2:]))
        return Path(os.path.normpath(self.project / spelling))

    def spelling_of(self, path: Path) -> str:
        """Return a path as a person would write it in a rule."""
        if path.is_relative_to(self.project):
            return path.relative_to(self.project).as_posix()
        return f"~/{path.relative_to(self.home).as_posix()}" if path.is_relative_to(self.home) else str(path)


def resolve_grants(rules: Iterable[str], bounds: Bounds) -> tuple[Grants, dict[str, str]]:
    """Return what these rules grant, and for each rule that cannot be used, the reason."""
    subjects = {rule: split_grant(rule) for rule in rules}
    writable = [_real(bounds.path_of(subject)) for kind, subject in subjects.values() if kind == "folder"]
    problems = {rule: problem for rule in subjects if (problem := objection_to(rule, bounds, writable))}

    def usable(kind: str) -> list[str]:
        return [subject for rule, (each, subject) in subjects.items() if each == kind and rule not in problems]

    def paths(kind: str) -> list[Path]:
        return [bounds.path_of(subject) for subject in usable(kind)]

    sockets = [place for path in paths("socket") for place in (_real(path), _real(path.parent) / path.name)]
    grants = Grants(
        frozenset(map(_real, paths("env_file"))),
        frozenset(usable("env")),
        frozenset(map(int, usable("port"))),
        frozenset(sockets),
        frozenset(map(_real, paths("folder"))),
    )
    return grants, problems


def objection_to(rule: str, bounds: Bounds, writable: Iterable[Path] = (), to_be_made: bool = False) -> str:
    """Say why a grant cannot be used, or return nothing if it can.

    `writable` holds the other granted folders. With `to_be_made`, a folder need not exist yet.
    """
    kind, subject = split_grant(rule)
    if kind == "port":
        return ""
    if kind == "env":
        return tr("{name} is one of this app's own keys.", name=subject) if subject.upper() in APP_KEYS else ""
    named = bounds.path_of(subject)
    path = _real(named)
    stores = [*bounds.app_folders, *(_real(Path(store)) for store in credential_stores(bounds.home))]
    if store := next(filter(path.is_relative_to, stores), None):
        return tr("{store} holds credentials or this app's data.", store=bounds.spelling_of(store))
    if kind == "env_file":
        # A rule in the person's own settings holds in every project, so a file that is missing is no fault.
        return ""
    if link := _replaceable_link(named, [*bounds.trees, *writable]):
        return tr("Commands could change the link {link}. Name {path} instead.", link=link, path=path)
    if kind == "socket":
        return "" if os.path.exists(path) and path.is_socket() else tr("No socket is at {path}.", path=path)  # noqa: PTH110
    return _objection_to_folder(path, bounds, stores, to_be_made)


def _objection_to_folder(path: Path, bounds: Bounds, stores: list[Path], to_be_made: bool) -> str:
    if bounds.home.is_relative_to(path):
        return tr("It holds your home folder, with its credential stores. Name a folder inside that.")
    if store := next((each for each in stores if each.is_relative_to(path) and os.path.lexists(each)), None):
        return tr(
            "It holds {store}, which has credentials or this app's data. Name a folder beside that.",
            store=bounds.spelling_of(store),
        )
    if any(map(path.is_relative_to, bounds.trees)):
        return tr("It is part of the project's repository. The rule is for folders outside it.")
    if path in _REPLACED_FOLDERS or any(map(path.is_relative_to, _SYSTEM_FOLDERS)):
        return tr("The sandbox cannot share {path}.", path=path)
    if os.path.isdir(path) or (to_be_made and not os.path.lexists(path)):  # noqa: PTH112
        return ""
    return tr("No folder is at {path}. Create it, or take the grant back.", path=bounds.spelling_of(path))


def _replaceable_link(path: Path, writable: list[Path]) -> Path | None:
    """Return a link on the way to a path that lies where commands write. They could point it anywhere."""
    links = filter(os.path.islink, (path, *path.parents))
    return next((link for link in links if any(map(_real(link.parent).is_relative_to, writable))), None)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
