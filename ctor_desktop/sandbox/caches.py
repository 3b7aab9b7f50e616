"""The folders under a read-only home that build tools need to write, and how a command gets each."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.system.folders import entries, made
from ctor_desktop.system.processes import persons_variable

_STAND_INS = Path("/run/caches")
_MAX_NEIGHBOURS = 300  # each is a mount, which slows the start of every command
_PNPM_STORE = re.compile(rb'^\s*"?storeDir"?: "?(/.+?)/v\d+"?,?$', re.MULTILINE)


@dataclass(frozen=True)
class Cache:
    """A build tool's cache folder."""

    variable: str  # the environment variable that moves it
    usual: str = ""  # its usual place, under the home folder; empty if that lies in another cache
    kept: tuple[str, ...] = ()  # settings and installed programs, which an empty stand-in links to
    optional: bool = False  # the tool uses another cache if this one is missing
    # For a cache that cannot be moved, since its tool writes the path into the project or heeds no variable:
    fixed_for: tuple[str, ...] = ()  # the names of that tool and of its project files

    def real(self, home: Path) -> Path | None:
        """Return where the person's own cache is or would be, or None if they have no use for it."""
        moved = persons_variable(self.variable)
        if not (moved or self.usual):
            return None
        real = (home / (moved or self.usual)).resolve()
        return None if self.optional and not (moved or real.is_dir()) else real


XDG = Cache("XDG_CACHE_HOME", ".cache", ("ms-playwright", "Cypress", "huggingface", "node", "pypoetry/virtualenvs"))
PNPM = Cache("npm_config_store_dir", ".local/share/pnpm/store", fixed_for=("pnpm", "pnpm-lock.yaml"))
YARN = Cache("YARN_GLOBAL_FOLDER", ".yarn/berry", fixed_for=(".yarnrc.yml", "yarn.lock"))
POETRY = Cache("POETRY_CACHE_DIR", kept=("virtualenvs",))
_MOVED_BY = (
    *("PIP_CACHE_DIR", "UV_CACHE_DIR", "PRE_COMMIT_HOME"),
    *("YARN_CACHE_FOLDER", "GOCACHE", "GOMODCACHE", "SCCACHE_DIR"),
)
CACHES = (
    XDG,
    Cache("UV_TOOL_DIR", ".local/share/uv/tools"),
    Cache("npm_config_cache", ".npm"),
    PNPM,
    YARN,
    POETRY,
    Cache("BUN_INSTALL_CACHE_DIR", ".bun/install/cache"),
    Cache("CARGO_HOME", ".cargo", ("bin", "config.toml", "config")),
    Cache("GOPATH", "go", ("bin", "src")),
    Cache("GRADLE_USER_HOME", ".gradle", ("init.d",)),
    Cache("MAVEN_USER_HOME", ".m2", ("settings.xml",), fixed_for=("pom.xml",)),
    Cache("NUGET_PACKAGES", ".nuget/packages", fixed_for=("dotnet",)),
    Cache("PUB_CACHE", ".pub-cache", fixed_for=("pubspec.yaml",)),
    Cache("CCACHE_DIR", ".ccache", ("ccache.conf",), optional=True),
    *map(Cache, _MOVED_BY),
)


def locate_caches(home: Path, tree: Path) -> dict[Cache, Path]:
    """Return the place of each cache that the person's tools would use in a working tree."""
    found = {cache: real for cache in CACHES if (real := cache.real(home))}
    if not persons_variable(PNPM.variable):
        found[PNPM] = _pnpm_store(home, tree)
    return {cache: real for cache, real in found.items() if not home.is_relative_to(real)}


def layerable_caches(home: Path, tree: Path) -> list[Path]:
    """Return the caches that exist and can take an overlay, without those inside another of them."""
    found = {real for real in locate_caches(home, tree).values() if os.access(real, os.R_OK) and real.is_dir()}
    found = {real for real in found if not mounts.holds_mount(real)}
    return sorted(real for real in found if found.isdisjoint(real.parents))


def stand_ins_for(cache: Cache, folder: Path) -> list[Path]:
    """Return the places in `folder` where `mount_caches` may keep what commands write to a cache with no layer."""
    return [folder / "moved" / cache.variable, folder / "fixed" / cache.variable]


def _pnpm_store(home: Path, tree: Path) -> Path:
    """The store that the tree's packages came from, or else the one that pnpm would choose."""
    data = Path(persons_variable("XDG_DATA_HOME") or home / ".local/share")
    store = Path(persons_variable("PNPM_HOME") or data / "pnpm", "store")
    record = tree / "node_modules/.modules.yaml"
    if os.access(record, os.R_OK) and record.is_file() and (named := _PNPM_STORE.search(record.read_bytes())):
        recorded = Path(os.fsdecode(named[1]))
        if any((version / "files").is_dir() for version in recorded.glob("v[0-9]*")):  # a command can write the record
            store = recorded
    return (home / store).resolve()


def mount_caches(
    table: mounts.Mounts, home: Path, project: Path, tree: Path, folder: Path, layered: dict[Path, Path]
) -> dict[str, str]:
    """Make each cache writable, and return the variables that the command needs for that.

    A cache that has a layer is mounted on it. Any other gets an empty stand-in, kept in `folder`, unless that would
    hide packages that the project needs.
    """
    variables, caches = {}, locate_caches(home, tree)
    table.reveal(home)
    for real, merged in layered.items():
        if not table.takes_writes(real):
            table[real] = mounts.Mount(("--bind", merged), writable=True, store=merged)
    for cache, real in caches.items():
        if table.takes_writes(real):
            continue
        fixed = _is_fixed(cache, project, tree)
        if fixed and cache is not PNPM and os.path.isdir(real):  # noqa: PTH112
            continue  # the project runs from what it holds, so it stays in view; pnpm copies packages out of its store
        if fixed and _make_way(table, real):
            table[real] = mounts.private(folder / "fixed" / cache.variable)
        else:
            variables[cache.variable] = str(_STAND_INS / cache.variable)
    if variables:
        table[_STAND_INS] = mounts.private(stand_ins(home, folder / "moved"))
    if _is_fixed(PNPM, project, tree) and not (project / "package-lock.json").exists():  # npm warns of this variable
        # Unless it is told, pnpm makes a new store wherever the project is on another mount than the home folder.
        variables.setdefault(PNPM.variable, str(caches.get(PNPM, "")))
    elif not persons_variable(PNPM.variable):
        variables.pop(PNPM.variable, None)
    return variables


def _is_fixed(cache: Cache, project: Path, tree: Path) -> bool:
    """Whether the project may use a tool that needs this cache at its real path."""
    return any((project / name).exists() or (tree / name).exists() or shutil.which(name) for name in cache.fixed_for)


def _make_way(table: mounts.Mounts, place: Path) -> bool:
    """See to it that a folder can be mounted at a place, and return whether it can.

    A missing one cannot be made in a read-only folder, so that is shown as an empty one with its entries put back.
    """
    parent = next(filter(os.path.isdir, (place, *place.parents)))
    if parent == place or not table.shows(parent):
        return True
    neighbours = entries(parent)
    if parent == Path("/") or len(neighbours) > _MAX_NEIGHBOURS:
        return False
    table[parent] = mounts.REBUILT
    for entry in neighbours:
        path = Path(entry.path)
        if entry.is_symlink():
            table.setdefault(path, mounts.link(path.readlink()))
        elif entry.is_dir() or entry.is_file():  # never a socket or a FIFO
            table.setdefault(path, mounts.if_present(path))
    return True


def stand_ins(home: Path, folder: Path) -> Path:
    """Make an empty stand-in for each cache in `folder`, and return that folder.

    They are made only once, since after that they are the commands' to change.
    """
    if not folder.exists():
        for cache in CACHES:
            stand_in, real = made(folder / cache.variable), cache.real(home)
            for name in cache.kept:
                if real and os.access(real / name, os.F_OK):
                    made((stand_in / name).parent)
                    (stand_in / name).symlink_to(real / name)
    return folder
