"""The layers that planning writes on."""

import time
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.layers import Copy, Overlay
from ctor_desktop.system.folders import changed_since, entries, remove

WROTE = "Only the scratch copy changed. The real project is as it was, and file tools see the real project."
RESET = "The project's HEAD moved, so the scratch copy was made afresh: earlier commands' changes are gone."
CROSS_DEVICE = "A folder of the project cannot be renamed in place in the scratch copy. Use `mv`, then `git add -A`."


class Scratch:
    def __init__(self, places: Places, folder: Path, overlays: bool) -> None:
        self.folder = folder
        self._places = places
        self._overlays = overlays
        self._layers: list[Overlay | Copy] = []
        self._home: Overlay | None = None
        self._head = ""
        self._began = 0
        self._was_reset = False

    def prepare(self, table: mounts.Mounts) -> None:
        """Bring the layers up to date with the real folders, and mount them."""
        repository = layout_of(self._places.project)
        head = repository.head() if repository else ""
        self._was_reset = bool(self._layers) and head != self._head
        if self._was_reset or not self._layers:
            self._start_afresh()
        self._head = head
        # The person's `git status` rewrites the index, which must not undo a commit that was made here.
        spared = [repository.own / "index"] if repository and repository.head(self._locate) != head else []
        table[Path("/tmp")] = mounts.private(self.folder / "tmp")
        for layer in filter(None, [self._home, *self._layers]):
            layer.refresh(spared)
            table[layer.real] = layer.mount

    def begin(self) -> None:
        self._began = time.time_ns()

    def settle(self) -> list[str]:
        """After a command: what the model should know."""
        for layer in filter(None, [self._home, *self._layers]):
            layer.settle()
        wrote = any(self._was_written(layer.store) for layer in self._layers)
        return [RESET] * self._was_reset + [WROTE] * wrote

    def drop(self) -> None:
        self._layers, self._home = [], None
        remove(self.folder)

    def _start_afresh(self) -> None:
        self.drop()
        home = self._places.home
        for number, real in enumerate(self._places.trees()):
            folder = self.folder / str(number)
            self._layers.append(
                Overlay(real, folder) if self._fits(real) else Copy(real, folder, self._places.hidden())
            )
        if self._fits(home) and not home.is_relative_to(self._layers[0].real):
            self._home = Overlay(home, self.folder / "home")

    def _was_written(self, store: Path) -> bool:
        """Mounting an overlay changes the attributes of its top folder, so there only the listing counts."""
        inside = (changed_since(entry.path, self._began) for entry in entries(store))
        return store.stat().st_mtime_ns > self._began or any(inside)

    def _fits(self, real: Path) -> bool:
        return self._overlays and real.is_dir() and not mounts.holds_mount(real)

    def _locate(self, path: Path) -> Path:
        kept = (layer.store / path.relative_to(layer.real) for layer in self._layers if path.is_relative_to(layer.real))
        return next(filter(Path.exists, kept), path)
