"""The Linux back end: what each sandbox profile mounts, and the probe that finds out what works here."""

import asyncio
import dataclasses
import functools
import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from ctor_desktop.git.command import top_level
from ctor_desktop.language import mark, tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox import grant_mounts, masks, mounts
from ctor_desktop.sandbox.access import Access, Places, confined_environment, no_sandbox, run_canary
from ctor_desktop.sandbox.caches import Cache, layerable_caches, mount_caches, stand_ins_for
from ctor_desktop.sandbox.folders import PrivateFolder
from ctor_desktop.sandbox.guard import HEARTBEAT_SECONDS, CopyGuard, Guard, disarm_after_crash, disarm_copy
from ctor_desktop.sandbox.hard_links import HardLinks
from ctor_desktop.sandbox.launcher import copy_entry_program, finish_table, run_confined, run_in_view
from ctor_desktop.sandbox.layers import Overlay
from ctor_desktop.sandbox.localhost import Localhost
from ctor_desktop.sandbox.loopback import Loopbacks
from ctor_desktop.sandbox.nearby_env_files import nearby_env_files
from ctor_desktop.sandbox.private_packages import private_packages
from ctor_desktop.sandbox.proxy import MayReach
from ctor_desktop.sandbox.scratch import CROSS_DEVICE, Scratch
from ctor_desktop.sandbox.sensitive_files import SensitiveFileFinder, SensitiveFiles
from ctor_desktop.sandbox.shared_namespaces import SharedNamespaces, open_namespaces
from ctor_desktop.sandbox.substitute import Substitute
from ctor_desktop.sandbox.tmp_programs import TmpPrograms, show_programs
from ctor_desktop.sandbox.watch import Watch
from ctor_desktop.system.folders import made, remove
from ctor_desktop.system.processes import Finished, Process, ProcessError, persons_variable

T = TypeVar("T")

APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_INSTALL = mark(
    "Bubblewrap is not installed. Install it (`sudo apt install bubblewrap`, or with dnf or pacman) and restart."
)
_APPARMOR = mark(
    "AppArmor stops bubblewrap, as on Ubuntu 24.04. "
    "Run `sudo apt install apparmor-profiles && sudo install -m 644 "
    "/usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && sudo "
    "apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict` and restart."
)
_NAMESPACES = mark(
    "Bubblewrap needs user namespaces: allow them (`sysctl user.max_user_namespaces`, or the container's options)."
)
_NO_OVERLAY = mark("Planning works on a copy of the project, which is slower. Bubblewrap 0.11 or later needs no copy.")
_MOUNT_INSIDE = mark(
    "Planning works on a copy of the project, which is slower, because another disk is mounted inside it."
)
_NO_SHARED_NETWORK = mark(
    "Commands cannot reach each other's servers, since `nsenter` (of util-linux) is missing or was refused."
)
_PRIVATE_PACKAGES = "Only the sandbox has {names}. Tell the person to run `{command}` for their own environment."
_CERTIFICATES = (
    "SSL_CERT_FILE",
    "SSL_CERT_DIR",
    "REQUESTS_CA_BUNDLE",
    "CURL_CA_BUNDLE",
    "NODE_EXTRA_CA_CERTS",
    "PIP_CERT",
    "GIT_SSL_CAINFO",
)
# Git's settings while planning. The scratch copy's files have new inodes, and the signing keys are hidden.
_SCRATCH_GIT = {"core.checkStat": "minimal", "core.trustCtime": "false", "commit.gpgSign": "false", "gc.auto": "0"}


class Bubblewrap:
    """Runs a session's commands in bubblewrap. It builds a table of mounts for each one, by its profile."""

    # The probe sets these.
    _private: PrivateFolder
    _entry: Path
    _scratch: Scratch
    _guard: Guard

    def __init__(self, places: Places, may_reach: MayReach) -> None:
        self._places = places
        self._may_reach = may_reach
        self._project_finder, self._copy_finder = SensitiveFileFinder(), SensitiveFileFinder()
        self._copy_guard = CopyGuard(places.project)
        self._programs = TmpPrograms(places)
        self._shared: SharedNamespaces | None = None
        self._loopbacks = Loopbacks()
        self._nearby = nearby_env_files(places)
        self._scratch_lock = asyncio.Lock()  # two commands on one overlay break each other
        # One thread, so that work on the disk keeps its order even when the command that asked for it is cancelled.
        self._disk: ThreadPoolExecutor | None = None

    async def probe(self) -> SandboxStatus:
        """Prepare the sandbox's folder, and find out with test commands whether and how commands can be confined."""
        if not shutil.which("bwrap"):
            return no_sandbox(tr(_INSTALL))
        if not self._places.project.is_dir():
            return no_sandbox(tr("The folder {project} does not exist.", project=self._places.project))
        project, tree = self._places.project, self._places.trees()[0]
        root = tree if tree != project and await top_level(project) else project
        self._private = PrivateFolder(self._places.folder)
        self._guard = Guard(self._places, root, self._private.path)
        self._entry = copy_entry_program(self._private.path)
        self._scratch = Scratch(self._places, self._private.path / "scratch", overlays=False)
        self._disk = ThreadPoolExecutor(1, "sandbox")
        await self._on_disk(lambda: self._private.remove_leftovers(self._places.app_folders, disarm_after_crash))
        try:
            overlays = await self._overlays_hold()
        except ProcessError as error:
            return no_sandbox(f"{error}\n{_likely_fix()}")
        self._scratch = Scratch(self._places, self._scratch.folder, overlays)
        await self._open_shared_namespaces(overlays)
        self._nearby.refresh()  # so that the first command need not wait for it
        copies = not overlays or mounts.holds_mount(self._places.trees()[0])
        problems = []
        if copies:
            problems.append(_MOUNT_INSIDE if overlays else _NO_OVERLAY)
        if not self._shared:
            problems.append(_NO_SHARED_NETWORK)
        name = tr("bubblewrap (copy)") if copies else tr("bubblewrap (overlay)")
        return SandboxStatus(name, True, True, " ".join(map(tr, problems)))

    async def run(self, process: Process, profile: SandboxProfile, access: Access) -> Finished:
        if profile is SandboxProfile.NONE:
            return await self._run_by_profile(process, profile, access)
        own_tmp = (self._scratch.folder if profile is SandboxProfile.SCRATCH else self._private.path) / "tmp"
        programs = await self._on_disk(lambda: self._programs.needed_by(process, own_tmp))
        access = dataclasses.replace(access, programs=programs, nearby=tuple(await self._nearby.current()))
        finished = await self._run_by_profile(process, profile, access)
        return finished.with_notes(*self._programs.learn_from(finished, programs, own_tmp))

    def private_packages(self) -> dict[str, str]:
        def stores(cache: Cache, real: Path) -> list[Path]:
            layer = self._shared.written_to(real) if self._shared else []
            return [*layer, *stand_ins_for(cache, self._private.path)]

        return private_packages(self._places, stores) if self._disk else {}

    async def _run_by_profile(self, process: Process, profile: SandboxProfile, access: Access) -> Finished:
        if access.substitute:
            return await self._run_on_copy(process, profile, access, access.substitute)
        if profile is SandboxProfile.SCRATCH:
            async with self._scratch_lock:
                return await self._run_on_scratch(process, access)
        if profile is SandboxProfile.PROJECT:
            return await self._run_on_project(process, access)
        table = await self._on_disk(lambda: self._read_only_table(access))
        return await run_confined(process, table, _environment(access, {}), None)

    async def disarm(self, substitute: Substitute, modules: Sequence[Path]) -> None:
        def disarm() -> None:
            disarm_copy(substitute, self._copy_finder.find(substitute.tree, []).git_folders, modules)

        await self._on_disk(disarm)

    def in_scratch(self, path: Path) -> bool:
        return bool(self._disk) and self._scratch.holds(path)

    async def drop_scratch(self) -> None:
        async with self._scratch_lock:
            if self._disk:
                await self._on_disk(self._scratch.drop)

    async def close(self) -> None:
        self._close_shared_namespaces()
        if self._disk:
            await self._on_disk(self._private.remove)
            self._disk.shutdown()
            self._disk = None

    async def _overlays_hold(self) -> bool:
        """Return whether a test command is confined on overlays. Raises ProcessError if it is not even on a copy."""
        try:
            await self._canary(overlays=True)
        except ProcessError:
            await self._canary(overlays=False)
            return False
        return True

    async def _open_shared_namespaces(self, overlays: bool) -> None:
        """Open the namespaces that commands share: with layers on the caches, else without, else not at all."""
        layered = layerable_caches(self._places.home, self._places.trees()[0]) if overlays else []
        attempts = [layered, []] if layered else [[]]
        for attempt in attempts:
            try:
                self._shared = await open_namespaces(self._private.path / "layers", attempt)
                await self._canary(overlays=False)
                return
            except (ProcessError, BlockingIOError):
                self._close_shared_namespaces()

    def _close_shared_namespaces(self) -> None:
        if self._shared:
            self._shared.close()
            self._shared = None

    async def _canary(self, overlays: bool) -> None:
        """Run the test command with mounts like those for planning. Raises ProcessError unless it was confined.

        It gets layers of its own, and an empty folder where planning would use a copy.
        """
        folder, home, table = self._private.path / "canary", self._places.home, mounts.Mounts()
        for number, real in enumerate([home, *self._places.trees()]):
            if overlays and real.is_dir() and not mounts.holds_mount(real):
                table[real] = Overlay(real, folder / str(number)).mount
            elif real != home:
                table[real] = mounts.private(folder / str(number))
        if not overlays or mounts.holds_mount(self._places.trees()[0]):
            table[self._places.project] = mounts.private(folder / "project")
        if overlays:  # tries an overlay even if none of the folders above can take one
            table[Path("/run/overlay")] = Overlay(made(folder / "lower"), folder / "trial").mount
        self._hide_secrets(table, Access(), [])
        join = self._shared.join if self._shared else ()
        run = functools.partial(
            run_confined, table=table, environment=confined_environment(), may_reach=None, join=join
        )
        try:
            await run_canary(self._places.project, self._private.path, run)
        finally:
            remove(folder)

    async def _run_on_scratch(self, process: Process, access: Access) -> Finished:
        """Run a command whose writes go to the scratch layers, and leave the real project as it is."""
        table, variables = await self._on_disk(lambda: self._scratch_table(access))
        environment = _environment(access, variables | _scratch_git_settings())
        try:
            watch = self._watch(process, table, access, access.writable)
            finished = await run_confined(process, table, environment, self._may_reach, (), watch)
        finally:
            notes = await self._on_disk(self._scratch.finish_command)
        if b"Invalid cross-device link" in finished.output:
            notes = [*notes, CROSS_DEVICE]
        return finished.with_notes(*notes)

    async def _run_on_project(self, process: Process, access: Access) -> Finished:
        """Run a command that may write the real project, but for the files that the guard protects."""
        command = object()  # tells this command from the others that the guard watches
        installed = self.private_packages()
        heartbeat = asyncio.create_task(self._keep_heartbeat())
        try:
            found = await self._on_disk(self._sensitive_files)
            table, variables = await self._on_disk(lambda: self._project_table(command, access, found))
            written = [self._guard.root, *access.grants.folders]
            may_link = bool(access.grants.folders) or await self._on_disk(found.has_hard_links)
            watch = self._watch(process, table, access, written if may_link else ())
            finished = await self._run_sharing(process, table, _environment(access, variables), watch)
        finally:
            heartbeat.cancel()
            notes = await self._on_disk(
                lambda: self._guard.disarm_and_release(command, self._git_folders(self._sensitive_files()))
            )
        if added := {name: command for name, command in self.private_packages().items() if name not in installed}:
            commands = " && ".join(dict.fromkeys(added.values()))
            notes.append(_PRIVATE_PACKAGES.format(names=", ".join(added), command=commands))
        return finished.with_notes(*notes)

    async def _keep_heartbeat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._guard.heartbeat()

    async def _run_on_copy(
        self, process: Process, profile: SandboxProfile, access: Access, substitute: Substitute
    ) -> Finished:
        """Run a command that sees a run's private copy in place of the repository.

        The copy holds no secret and none of the person's git folders, so it is not searched for either.
        """
        if profile is SandboxProfile.NONE:
            return await run_in_view(process, await self._on_disk(lambda: _unconfined_table(substitute)))
        writes = profile is SandboxProfile.PROJECT
        command = object()  # tells this command from the others that the guard watches
        try:
            table, variables = await self._on_disk(lambda: self._copy_table(command, writes, access, substitute))
            if writes:
                watch = self._watch(process, table, access, list(access.grants.folders))
                return await self._run_sharing(process, table, _environment(access, variables), watch)
            return await run_confined(process, table, _environment(access, variables), None)
        finally:
            await self._on_disk(lambda: self._copy_guard.release(command))

    async def _run_sharing(
        self, process: Process, table: mounts.Mounts, environment: dict[str, str], watch: Watch
    ) -> Finished:
        """Run a command in the network that the session's commands share."""
        join = self._shared.join if self._shared else ()
        return await run_confined(process, table, environment, self._may_reach, join, watch)

    def _watch(self, process: Process, table: mounts.Mounts, access: Access, written: Sequence[Path]) -> Watch:
        """`written` holds the real folders that the command writes, unless they are known to have no hard link."""
        return Watch(
            Localhost(process, self._loopbacks, access.grants, access.may_connect) if access.may_connect else None,
            HardLinks(written, table, self._on_disk) if written else None,
        )

    def _copy_table(
        self, command: object, writes: bool, access: Access, substitute: Substitute
    ) -> tuple[mounts.Mounts, dict[str, str]]:
        table, variables = _table_with_writable(access), {}
        if writes:
            grant_mounts.mount_folders(table, access.grants, self._places)
        _mount_copy(table, substitute, writes)
        grant_mounts.mount_env_files_in_copy(table, access.grants, substitute)
        if writes:
            table[Path("/tmp")] = mounts.private(self._private.path / "tmp")
            variables = self._mount_caches(table, self._private.path, self._shared.caches if self._shared else {})
        if writes and access.guarded:
            self._copy_guard.prepare(command, table, substitute)
        self._hide_secrets(table, access, [path for path in substitute.lent_secrets if path.is_file()], sockets=writes)
        return table, variables

    def _read_only_table(self, access: Access) -> mounts.Mounts:
        table = mounts.Mounts()
        show_programs(table, access.programs)
        for folder in self._places.trees():
            table[folder] = mounts.read_only(folder)
        self._hide_secrets(table, access, self._sensitive_files().env_files, sockets=False)
        return table

    def _scratch_table(self, access: Access) -> tuple[mounts.Mounts, dict[str, str]]:
        table = _table_with_writable(access)
        self._scratch.prepare(table, access.grants.folders)
        variables = self._mount_caches(table, self._scratch.folder, {})
        self._hide_secrets(table, access, self._sensitive_files().env_files)
        self._scratch.begin_command()
        return table, variables

    def _project_table(
        self, command: object, access: Access, found: SensitiveFiles
    ) -> tuple[mounts.Mounts, dict[str, str]]:
        table = _table_with_writable(access)
        table[Path("/tmp")] = mounts.private(self._private.path / "tmp")
        grant_mounts.mount_folders(table, access.grants, self._places)
        self._guard.prepare(command, table, self._git_folders(found), list(access.protected))
        table.update({place: mounts.Mount(("--bind", copy)) for place, copy in access.copies})
        variables = self._mount_caches(table, self._private.path, self._shared.caches if self._shared else {})
        self._hide_secrets(table, access, found.env_files)
        return table, variables

    def _mount_caches(self, table: mounts.Mounts, folder: Path, layered: dict[Path, Path]) -> dict[str, str]:
        return mount_caches(table, self._places.home, self._places.project, self._places.trees()[0], folder, layered)

    def _hide_secrets(self, table: mounts.Mounts, access: Access, env_files: list[Path], sockets: bool = True) -> None:
        """Hide the credential stores, the app's folders and the secret ones of these env files, and finish the table.

        With `sockets`, it gets the granted socket files.
        """
        folder = made(self._private.path / "masks")
        table.reveal(self._places.home)
        hidden = [path for path in self._places.hidden() if path not in access.grants.env_files]
        masks.hide(table, hidden, folder, self._places.home)
        table.pin(self._places.project)
        grant_mounts.mount_env_files(table, access.grants, env_files, folder)
        grant_mounts.hide_nearby_env_files(table, access.grants, access.nearby, folder)
        if sockets:
            grant_mounts.mount_sockets(table, access.grants)
        for path in (*access.readable, *map(Path, filter(None, map(persons_variable, _CERTIFICATES)))):
            table.reveal(path.resolve())
        finish_table(table, self._entry)

    def _sensitive_files(self) -> SensitiveFiles:
        return self._project_finder.find(self._places.trees()[0], [*self._places.app_folders, self._places.folder])

    def _git_folders(self, found: SensitiveFiles) -> list[Path]:
        return [path for path in found.git_folders if path.is_relative_to(self._guard.root)]

    async def _on_disk(self, work: Callable[[], T]) -> T:
        """Do work on the sandbox's one thread. It goes on to its end even if the caller is cancelled."""
        return await asyncio.shield(asyncio.get_running_loop().run_in_executor(self._disk, work))


def _likely_fix() -> str:
    """Return advice for the case that bubblewrap is installed but cannot start."""
    return tr(_APPARMOR if APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1" else _NAMESPACES)


def _mount_copy(table: mounts.Mounts, substitute: Substitute, writes: bool) -> None:
    for place, store in ((substitute.top, substitute.tree), (substitute.top / ".git", substitute.git)):
        table[place] = mounts.Mount(("--bind" if writes else "--ro-bind", store), writable=writes, store=store)
    table.update({place: mounts.read_only(real) for place, real in substitute.lent.items() if real.exists()})


def _unconfined_table(substitute: Substitute) -> mounts.Mounts:
    """Return mounts that show the whole machine as it is, but for the copy in place of the repository."""
    table = mounts.Mounts()
    table.clear()
    table[Path("/")] = mounts.Mount(("--dev-bind", "/"), writable=True)
    _mount_copy(table, substitute, writes=True)
    table.update({place: mounts.writable(kept) for place, kept in substitute.secrets.items() if kept.exists()})
    table.clear_the_way()
    return table


def _table_with_writable(access: Access) -> mounts.Mounts:
    table = mounts.Mounts()
    show_programs(table, access.programs)
    table.update({folder: mounts.writable(folder) for folder in access.writable if folder.is_dir()})
    return table


def _environment(access: Access, variables: dict[str, str]) -> dict[str, str]:
    return confined_environment(access.grants.variables) | variables | {"GIT_OPTIONAL_LOCKS": "0"}


def _scratch_git_settings() -> dict[str, str]:
    return {"GIT_CONFIG_PARAMETERS": " ".join(f"'{name}={value}'" for name, value in _SCRATCH_GIT.items())}
