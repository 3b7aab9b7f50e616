"""The throwaway layers that take the writes of commands while the agent plans."""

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
    """Keeps a layer over the project and the home folder from one planning command to the next.

    The layers start afresh when the project's HEAD moves.
    """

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

    def begin_command(self) -> None:
        """Note the time, so that `finish_command` can tell whether the command wrote anything."""
        self._began = time.time_ns()

    def finish_command(self) -> list[str]:
        """Bring the layers' records up to date after a command, and return notes for the model."""
        for layer in filter(None, [self._home, *self._layers]):
            layer.note_covered_files()
        notes = []
        if self._was_reset:
            notes.append(RESET)
        if any(self._was_written(layer.store) for layer in self._layers):
            notes.append(WROTE)
        return notes

    def drop(self) -> None:
        """Remove the layers, with all that commands wrote on them."""
        self._layers, self._home = [], None
        remove(self.folder)

    def _start_afresh(self) -> None:
        self.drop()
        home = self._places.home
        for number, real in enumerate(self._places.trees()):
            folder = self.folder / str(number)
            self._layers.append(
                Overlay(real, folder) if self._takes_overlay(real) else Copy(real, folder, self._places.hidden())
            )
        if self._takes_overlay(home) and not home.is_relative_to(self._layers[0].real):
            self._home = Overlay(home, self.folder / "home")

    def _was_written(self, store: Path) -> bool:
        """Whether the last command changed a layer.

        Mounting an overlay changes the attributes of its top folder, so for that folder only the listing counts.
        """
        inside = (changed_since(entry.path, self._began) for entry in entries(store))
        return store.stat().st_mtime_ns > self._began or any(inside)

    def _takes_overlay(self, real: Path) -> bool:
        return self._overlays and real.is_dir() and not mounts.holds_mount(real)

    def _locate(self, path: Path) -> Path:
        """Return the file that commands see at a path: a layer's if one has it, and else the real one."""
        kept = (layer.store / path.relative_to(layer.real) for layer in self._layers if path.is_relative_to(layer.real))
        return next(filter(Path.exists, kept), path)
