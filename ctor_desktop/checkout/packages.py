"""Packages that a run installed stay in its checkout. This finds the commands that install them for the person."""

import posixpath
import shlex
from collections.abc import Collection
from pathlib import Path

from ctor_desktop.checkout.private_copy import PrivateCopy

_BY_LOCK_FILE = {
    "package-lock.json": "npm install",
    "pnpm-lock.yaml": "pnpm install",
    "yarn.lock": "yarn install",
    "bun.lock": "bun install",
    "bun.lockb": "bun install",
    "uv.lock": "uv sync",
    "poetry.lock": "poetry install",
    "pdm.lock": "pdm install",
    "Pipfile.lock": "pipenv sync",
    "requirements.txt": "pip install -r requirements.txt",
    "Gemfile.lock": "bundle install",
    "composer.lock": "composer install",
    "mix.lock": "mix deps.get",
}


def install_commands(copy: PrivateCopy, changed: Collection[str]) -> tuple[str, ...]:
    """The commands that install a run's packages, judged by the changed lock files or else by the packages."""
    commands = []
    for folder, name in sorted(map(posixpath.split, changed)):
        if command := _BY_LOCK_FILE.get(name):
            commands.append(f"cd {shlex.quote(folder)} && {command}" if folder else command)
    if commands:
        return tuple(dict.fromkeys(commands))
    ours, theirs = (root / copy.repository.prefix for root in (copy.slot.tree, copy.repository.top))
    if _only_in(ours, theirs, "node_modules/*/package.json"):
        commands.append("npm install")
    wheels = _only_in(ours, theirs, "*/lib/python*/site-packages/*.dist-info")
    for environment in sorted({path.parts[0] for path in wheels}):
        pins = (
            path.name.removesuffix(".dist-info").replace("-", "==") for path in wheels if path.parts[0] == environment
        )
        commands.append(shlex.join([f"{environment}/bin/python", "-m", "pip", "install", *pins]))
    return tuple(commands)


def _only_in(ours: Path, theirs: Path, pattern: str) -> list[Path]:
    paths = (path.relative_to(ours) for path in sorted(ours.glob(pattern)) if path.resolve().is_relative_to(ours))
    return [path for path in paths if not (theirs / path).exists()]
