"""What a confined command may see, and the test command that proves that a back end keeps to it."""

import os
import uuid
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass, field
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.grants import Grants, MayConnect
from ctor_desktop.sandbox.secrets import credential_stores, is_secret_variable
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.system.processes import Finished, Process, ProcessError, clean_environment

_DESKTOP = {"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "TMP", "TEMP"}


@dataclass(frozen=True)
class Places:
    """The folders that a session's sandbox is built around."""

    project: Path
    home: Path
    folder: Path  # the session's scratch folder
    app_folders: tuple[Path, ...]
    rehearsal: bool = False  # planning's commands cannot write the home folder, just as a run's cannot

    def trees(self) -> list[Path]:
        """Return the working tree, then the git folders that lie outside it.

        A repository that holds the whole home folder, as one of dotfiles does, is not taken for the working tree.
        """
        if not (repository := layout_of(self.project)):
            return [self.project]
        trees = [self.project if self.home.is_relative_to(repository.top) else repository.top]
        for folder in (repository.common, repository.own):
            lies_apart = not (any(map(folder.is_relative_to, trees)) or any(map(folder.is_relative_to, self.hidden())))
            if lies_apart and (folder / "HEAD").is_file():
                trees.append(folder)
        return trees

    def hidden(self) -> list[Path]:
        """Return the credential stores and the app's folders that exist, without those inside another of them."""
        paths = [*credential_stores(self.home), f"{self.home}/.env"]
        paths += map(str, (*self.app_folders, self.folder))
        found = {Path(path).resolve() for path in paths if os.access(path, os.F_OK)}
        return sorted(path for path in found if found.isdisjoint(path.parents))


@dataclass(frozen=True)
class Access:
    """How one command's view of the files differs from what its profile gives."""

    writable: tuple[Path, ...] = ()  # folders that can really be written
    protected: tuple[Path, ...] = ()  # files that stay read-only
    readable: tuple[Path, ...] = ()  # paths in hidden folders that stay visible
    substitute: Substitute | None = None  # a run's copy, to show in place of the repository
    guarded: bool = True  # False lets the app's own git write the project's settings in that copy
    copies: tuple[tuple[Path, Path], ...] = ()  # protected files, each with the copy that takes its writes
    programs: tuple[Path, ...] = ()  # entries of the machine's /tmp that stay visible
    nearby: tuple[Path, ...] = ()  # other projects' env files, and folders full of them, to hide
    grants: Grants = field(default_factory=Grants)
    may_connect: MayConnect | None = None  # with none, the person's localhost is out of reach


def no_sandbox(problem: str) -> SandboxStatus:
    """Return the status of a system on which commands cannot be confined, with the reason."""
    return SandboxStatus(tr("No sandbox"), holds=False, problem=problem)


def confined_environment(granted: Container[str] = ()) -> dict[str, str]:
    """Return the environment for a confined command.

    Secrets, and the addresses of what it cannot reach, are left out unless their names are `granted`.
    """
    return {
        name: value
        for name, value in clean_environment().items()
        if name in granted
        or not (name in _DESKTOP or name.lower().endswith("_proxy") or is_secret_variable(name, value))
    }


async def run_canary(project: Path, private: Path, run: Callable[[Process], Awaitable[Finished]]) -> None:
    """Try to write the real project and to read a hidden file. Raises ProcessError unless both came to nothing."""
    name = f".ctor-canary-{uuid.uuid4().hex}"
    written, secret = project / name, private / name
    secret.write_text("leaked")
    script = 'exec 2>/dev/null; echo x > "$1"; cat "$2"; echo ran'
    try:
        finished = await run(
            Process(["/bin/sh", "-c", script, "canary", str(written), str(secret)], project, timeout=30)
        )
        if written.exists() or "leaked" in finished.text:
            raise ProcessError(tr("A test command got out of the sandbox."))
        if not finished.text.endswith("ran\n"):
            raise ProcessError(tr("A test command did not finish in the sandbox. {text}", text=finished.text.strip()))
    finally:
        secret.unlink()
        if written.exists():
            written.unlink()
