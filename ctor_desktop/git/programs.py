"""Filters, merge drivers and signing programs that lie in the working tree, where the agent can edit them.

Git runs them outside any sandbox, so the app lets it do so only while they are as the person committed them.
"""

import os
import re
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.git.command import Git, GitError, joined, name_files, split
from ctor_desktop.language import tr

_COMMAND = re.compile(r"filter\..+\.(clean|smudge|process)|merge\..+\.driver|gpg\.(.+\.)?(program|defaultkeycommand)")
_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|((?:\\.|[^\s'";&|<>()=])+)""")


@dataclass(frozen=True)
class Programs:
    """The scripts in a working tree that git's settings would run."""

    scripts: dict[str, str]  # each file of the working tree that a setting runs, and that setting
    barred: dict[str, str]  # each setting that must not run, and its file that is not as in HEAD

    @classmethod
    async def of(cls, git: Git, config: Mapping[str, str]) -> "Programs":
        commands = ((key, command) for key, command in config.items() if _COMMAND.fullmatch(key))
        found = [(key, script) for key, command in commands for script in _files_in(command, git.folder)]
        barred = {key: script for key, script in found if not await _is_committed(git, script)}
        return cls({script: key for key, script in found}, barred)

    def disarm(self, git: Git) -> Git:
        """The same git, with the barred programs switched off.

        Git runs filters even when it only compares files. A barred merge driver or signer fails instead of running.
        """
        settings = [f"{key}=false" for key in self.barred if not key.startswith("filter.")]
        for name in self._filters():
            settings += [f"filter.{name}.{part}" for part in ("clean=", "smudge=", "process=", "required=false")]
        return replace(git, settings=(*git.settings, *settings))

    async def check_filters(self, git: Git, paths: Collection[str]) -> None:
        if filters := self._filters():
            answers = split(await git.output("check-attr", "-z", "--stdin", "filter", stdin=joined(paths)))
            for name in filters.keys() & answers[2::3]:
                raise _refusal(filters[name], self.barred[filters[name]])

    def check_signing(self) -> None:
        for key, script in self.barred.items():
            if key.startswith("gpg."):
                raise _refusal(key, script)

    def check_changes(self, paths: Collection[str]) -> None:
        """Refuse a commit that changes one of the scripts, since a script in HEAD is trusted as the person's."""
        for script in self.scripts.keys() & paths:
            raise _refusal(self.scripts[script], script)

    def _filters(self) -> dict[str, str]:
        return {key.removeprefix("filter.").rpartition(".")[0]: key for key in self.barred if key.startswith("filter.")}


def _files_in(command: str, top: Path) -> set[str]:
    words = {command, *(re.sub(r"\\(?=\s)", "", "".join(parts)) for parts in _WORD.findall(command))}
    words |= {part for word in words for part in word.split()}
    # A path may start at a variable or at a command's output, such as that of `git rev-parse --show-toplevel`.
    words |= {word.partition("/")[2] for word in words if word.startswith(("/", "$"))}
    words |= {
        f"{word.replace('.', '/')}{end}" for word in words for end in (".py", "/__main__.py") if " -m " in command
    }
    places = {top / os.path.expanduser(os.path.expandvars(word)) for word in words if word}  # noqa: PTH111
    places |= {Path(program) for word in words if word and (program := shutil.which(word))}
    paths = {Path(form(place)) for place in places if os.path.isfile(place) for form in _FORMS}  # noqa: PTH113
    names = (path.relative_to(top) for path in paths if path.is_relative_to(top))
    return {name.as_posix() for name in names if name.parts[0] != ".git"}


_FORMS = (os.path.normpath, os.path.realpath)  # the agent could change a link as well as what it leads to


async def _is_committed(git: Git, script: str) -> bool:
    file, committed = git.folder / script, await git.attempt("cat-file", "blob", f"HEAD:{script}")
    try:
        data = os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
    except OSError:
        return False
    return committed.status == 0 and data.replace(b"\r\n", b"\n") == committed.output.replace(b"\r\n", b"\n")


def _refusal(setting: str, script: str) -> GitError:
    return GitError(
        tr(
            "Git's setting {setting} runs {path} outside the sandbox, and the agent may have changed that "
            "file. Read it and commit it yourself, or move it out of the project.",
            setting=setting,
            path=name_files([script]),
        )
    )
