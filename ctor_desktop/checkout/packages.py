"""Packages that a run installed stay in its checkout or sandbox. This names them, and the commands to install them."""

import os
import posixpath
import shlex
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.checkout.private_copy import PrivateCopy
from ctor_desktop.sandbox.private_packages import wheel_name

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
_MODULES = ("node_modules/[!.]*/package.json", "node_modules/@*/*/package.json")
_WHEELS = "*/lib/python*/site-packages/*.dist-info"


@dataclass(frozen=True)
class Installs:
    """The packages that a run installed and the person lacks, and the commands that install them."""

    packages: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()


def missing_installs(copy: PrivateCopy | None, changed: Collection[str], in_sandbox: Mapping[str, str]) -> Installs:
    """What a run installed in its checkout, if it had one, and `in_sandbox`, in private caches.

    The commands are judged by the `changed` lock files, or else by the packages.
    """
    modules, wheels, commands = list[Path](), list[Path](), []
    if copy:
        project = copy.repository.top / copy.repository.prefix
        modules, wheels = _only_in_copy(copy, *_MODULES), _only_in_copy(copy, _WHEELS)
        commands = [command for path in sorted(changed) if (command := _for_lock_file(project, path))]
        commands = commands or _for_packages(project, modules, wheels)
    commands += [needed for needed in in_sandbox.values() if not any(each.endswith(needed) for each in commands)]
    names = [path.parent.as_posix().rpartition("node_modules/")[2] for path in modules]
    names += [*map(wheel_name, wheels), *in_sandbox]
    return Installs(tuple(sorted(set(names))), tuple(dict.fromkeys(commands)))


def _for_lock_file(project: Path, path: str) -> str:
    folder, name = posixpath.split(path)
    command = _BY_LOCK_FILE.get(name, "")
    if name == "requirements.txt" and (project / folder / ".venv").is_dir():
        command = shlex.join([*_pip_install(project / folder, ".venv"), "-r", name])
    return f"cd {shlex.quote(folder)} && {command}" if folder and command else command


def _for_packages(project: Path, modules: list[Path], wheels: list[Path]) -> list[str]:
    commands = ["npm install"] if modules else []
    for environment in sorted({path.parents[3] for path in wheels}):
        pins = [wheel_name(path).replace(" ", "==") for path in wheels if path.parents[3] == environment]
        commands.append(shlex.join([*_pip_install(project, os.path.relpath(environment, project)), *pins]))
    return commands


def _pip_install(folder: Path, environment: str) -> list[str]:
    """The start of a command that installs in a virtual environment. One that uv made has no pip."""
    python, settings = f"{environment}/bin/python", folder / environment / "pyvenv.cfg"
    if settings.is_file() and b"\nuv = " in settings.read_bytes():
        return ["uv", "pip", "install", "--python", python]
    return [python, "-m", "pip", "install"]


def _only_in_copy(copy: PrivateCopy, *patterns: str) -> list[Path]:
    """The person's paths for what only the copy has, in the project or in a workspace above it."""
    ours, prefix = copy.slot.tree, Path(copy.repository.prefix)
    found = (path for folder in (prefix, *prefix.parents) for each in patterns for path in (ours / folder).glob(each))
    theirs = (copy.repository.top / path.relative_to(ours) for path in found if path.resolve().is_relative_to(ours))
    return sorted(path for path in theirs if not path.exists())
