"""A session's sandbox: proves that a back end holds, then runs commands in it."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox.access import Access, Places, no_sandbox
from ctor_desktop.sandbox.grants import Grantor, MayConnect
from ctor_desktop.sandbox.proxy import MayReach
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.sandbox.unconfined_servers import run_watching_for_servers
from ctor_desktop.sandbox.venv import activated
from ctor_desktop.system import processes
from ctor_desktop.system.login import login_environment_read
from ctor_desktop.system.processes import Finished, Process, ProcessError


class Backend(Protocol):
    """One operating system's way to confine commands. `Sandbox` describes the methods."""

    async def probe(self) -> SandboxStatus: ...
    async def run(self, process: Process, profile: SandboxProfile, access: Access) -> Finished: ...
    async def disarm(self, substitute: Substitute, modules: Sequence[Path]) -> None: ...
    def private_packages(self) -> dict[str, str]: ...
    def in_scratch(self, path: Path) -> bool: ...
    async def drop_scratch(self) -> None: ...
    async def close(self) -> None: ...


class Sandbox:
    """Runs a session's commands under a profile, with the back end for this system.

    It keeps its files in `folder`, which is the session's own. The probe removes what a crash left there, or in another
    session's folder. With no `grantor`, nothing is granted.
    """

    def __init__(
        self,
        project: Path,
        folder: Path,
        app_folders: Sequence[Path],
        may_reach: MayReach,
        rehearsal: bool = False,
        grantor: Grantor | None = None,
        may_connect: MayConnect | None = None,
    ) -> None:
        places = Places(project.resolve(), Path.home().resolve(), folder.resolve(), _real(app_folders), rehearsal)
        self._places = places
        self._grantor, self._may_connect = grantor, may_connect
        self._backend = _backend_for(places, may_reach)
        self._probing: asyncio.Task[SandboxStatus] | None = None
        self._running: set[asyncio.Task[Finished]] = set()

    async def probe(self) -> SandboxStatus:
        """Return whether commands can be confined here, and how. The test runs only once."""
        self._probing = self._probing or asyncio.create_task(self._probe())
        return await asyncio.shield(self._probing)

    async def run(
        self,
        process: Process,
        profile: SandboxProfile,
        writable: Sequence[Path] = (),
        protected: Sequence[Path] = (),
        readable: Sequence[Path] = (),
        substitute: Substitute | None = None,
        guarded: bool = True,
        copies: tuple[tuple[Path, Path], ...] = (),
    ) -> Finished:
        """Run a command with the given `Access`. Raises ProcessError, and runs nothing, if that cannot be had."""
        await login_environment_read()
        if process.starts_programs and guarded:
            process = activated(process, self._places, substitute, confined=profile is not SandboxProfile.NONE)
        access = Access(_real(writable), _real(protected), _real(readable), substitute, guarded, copies)
        if not (self._grantor and guarded):  # the app's own git needs no grant, and its output must stay exact
            return await self._run(process, profile, access)
        access = replace(access, grants=await self._grantor.current(), may_connect=self._may_connect)
        run = partial(access.grants.secrets.run_blanked, run=partial(self._run, profile=profile, access=access))
        if profile is SandboxProfile.NONE:
            return await run_watching_for_servers(process, run)
        finished = await run(process)
        only_looks = profile is SandboxProfile.READ_ONLY and (await self.probe()).writable
        return finished if only_looks else await self._grantor.explain(finished)

    async def _run(self, process: Process, profile: SandboxProfile, access: Access) -> Finished:
        if profile is SandboxProfile.NONE and not access.substitute:
            return await processes.run(process)
        status = await self.probe()
        if not (self._backend and status.holds) or (profile is SandboxProfile.PROJECT and not status.writable):
            raise ProcessError(
                tr("The command was not run, since it needs a sandbox. {problem}", problem=status.problem)
            )
        task = asyncio.create_task(self._backend.run(process, profile, access))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        try:
            return await task
        except OSError as error:
            raise ProcessError(tr("The sandbox could not be prepared: {error}", error=error)) from None

    async def disarm(self, substitute: Substitute, modules: Sequence[Path]) -> None:
        """Keep the repositories that commands made in a copy, and these git folders, from running programs."""
        if self._backend:
            await self._backend.disarm(substitute, modules)

    def private_packages(self) -> dict[str, str]:
        """Name the packages that only this sandbox's caches have, each with the command that installs it."""
        return self._backend.private_packages() if self._backend else {}

    def in_scratch(self, path: Path) -> bool:
        """Whether the scratch layer has something of its own at this path."""
        return bool(self._backend and self._backend.in_scratch(path))

    async def drop_scratch(self) -> None:
        """Forget what commands wrote while planning."""
        if self._backend:
            await self._backend.drop_scratch()

    async def close(self) -> None:
        """End the commands that are still confined, and remove the sandbox's files."""
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, *filter(None, [self._probing]), return_exceptions=True)
        self._probing = None
        if self._backend:
            await self._backend.close()

    async def _probe(self) -> SandboxStatus:
        if not self._backend:
            return no_sandbox(tr("This system has no sandbox. On Windows, run the app in WSL 2 to get one."))
        await login_environment_read()  # it may move the caches
        try:
            return await self._backend.probe()
        except OSError as error:
            return no_sandbox(tr("The sandbox could not be prepared: {error}", error=error))


def _real(paths: Sequence[Path]) -> tuple[Path, ...]:
    return tuple(path.resolve() for path in paths)


def _backend_for(places: Places, may_reach: MayReach) -> Backend | None:
    backend: Backend | None = None
    if sys.platform == "linux":
        from ctor_desktop.sandbox.bubblewrap import Bubblewrap

        backend = Bubblewrap(places, may_reach)
    elif sys.platform == "darwin":
        from ctor_desktop.sandbox.seatbelt import Seatbelt

        backend = Seatbelt(places, may_reach)
    return backend
