"""The folders under a read-only home that build tools need to write."""

import os
from dataclasses import dataclass
from pathlib import Path

from ctor_desktop.system.folders import made


@dataclass(frozen=True)
class Cache:
    """A build tool's cache folder."""

    variable: str  # the environment variable that moves it
    usual: str  # its usual place, under the home folder
    kept: tuple[str, ...] = ()  # settings and installed programs, which an empty stand-in links to

    def real(self, home: Path) -> Path:
        """Return where the person's own cache is."""
        return (home / (os.environ.get(self.variable) or self.usual)).resolve()


CACHES = (
    Cache("XDG_CACHE_HOME", ".cache", ("ms-playwright", "Cypress", "huggingface", "node", "pypoetry/virtualenvs")),
    Cache("npm_config_cache", ".npm"),
    Cache("npm_config_store_dir", ".local/share/pnpm/store"),
    Cache("YARN_GLOBAL_FOLDER", ".yarn/berry"),
    Cache("BUN_INSTALL_CACHE_DIR", ".bun/install/cache"),
    Cache("CARGO_HOME", ".cargo", ("bin", "config.toml", "config")),
    Cache("GOPATH", "go", ("bin", "src")),
    Cache("GRADLE_USER_HOME", ".gradle", ("init.d",)),
    Cache("MAVEN_USER_HOME", ".m2", ("settings.xml",)),
    Cache("NUGET_PACKAGES", ".nuget/packages"),
    Cache("PUB_CACHE", ".pub-cache"),
)


def stand_ins(home: Path, folder: Path) -> Path:
    """Make an empty stand-in for each cache in `folder`, and return that folder.

    They are made only once, since after that they are the commands' to change.
    """
    if not folder.exists():
        for cache in CACHES:
            stand_in = made(folder / cache.variable)
            for name in cache.kept:
                if os.access(real := cache.real(home) / name, os.F_OK):
                    made((stand_in / name).parent)
                    (stand_in / name).symlink_to(real)
    return folder
