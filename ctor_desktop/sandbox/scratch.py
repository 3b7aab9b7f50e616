"""The throwaway layers that take the writes of commands while the agent plans."""

from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.sandbox import mounts
from ctor_desktop.sandbox.access import Places
from ctor_desktop.sandbox.caches import layerable_caches
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.sandbox.layers import Copy, Overlay
from ctor_desktop.system.folders import entries, is_folder, remove, status_of
from ctor_desktop.system.tool_caches import is_tool_cache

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
        self._outer: list[Overlay] = []  # on the home folder, or in a rehearsal on its caches
        self._granted: dict[Path, Overlay | Copy] = {}
        self._head = ""
        self._before: dict[str, int] = {}
        self._was_reset = False

    def prepare(self, table: mounts.Mounts, granted: Iterable[Path] = ()) -> None:
        """Bring the layers up to date with the real folders, and mount them. A `granted` folder is on a layer too."""
        repository = layout_of(self._places.project)
        head = repository.head() if repository else ""
        self._was_reset = bool(self._layers) and head != self._head
        if self._was_reset or not self._layers:
            self._start_afresh()
        self._head = head
        # The person's `git status` rewrites the index, which must not undo a commit that was made here.
        spared = [repository.own / "index"] if repository and repository.head(self._locate) != head else []
        table[Path("/tmp")] = mounts.private(self.folder / "tmp")
        for layer in (*self._outer, *self._layers):
            layer.refresh(spared)
            table[layer.real] = layer.mount
        for real in sorted(granted):
            if not table.takes_writes(real):
                if real not in self._granted:
                    self._granted[real] = self._new_layer(real, self.folder / f"granted-{len(self._granted)}")
                self._granted[real].refresh(())
                table[real] = self._granted[real].mount

    def begin_command(self) -> None:
        """Note what the layers hold, so that `finish_command` can tell whether the command wrote anything."""
        self._before = self._contents()

    def finish_command(self) -> list[str]:
        """Bring the layers' records up to date after a command, and return notes for the model."""
        for layer in (*self._outer, *self._layers, *self._granted.values()):
            layer.note_covered_files()
        notes = []
        if self._was_reset:
            notes.append(RESET)
        if self._contents() != self._before:
            notes.append(WROTE)
        return notes

    def holds(self, path: Path) -> bool:
        """Whether a layer has something of its own at this path."""
        stores = {layer.real: layer.store for layer in (*self._layers, *self._outer)}
        stores[Path("/tmp")] = self.folder / "tmp"
        return any((stores[real] / path.relative_to(real)).exists() for real in stores if path.is_relative_to(real))

    def drop(self) -> None:
        """Remove the layers, with all that commands wrote on them."""
        self._layers, self._outer, self._granted = [], [], {}
        remove(self.folder)

    def _start_afresh(self) -> None:
        self.drop()
        home = self._places.home
        for number, real in enumerate(self._places.trees()):
            self._layers.append(self._new_layer(real, self.folder / str(number)))
        tree = self._layers[0].real
        for number, real in enumerate(layerable_caches(home, tree) if self._places.rehearsal else [home]):
            if self._takes_overlay(real) and not real.is_relative_to(tree):
                self._outer.append(Overlay(real, self.folder / f"home-{number}"))

    def _new_layer(self, real: Path, folder: Path) -> Overlay | Copy:
        return Overlay(real, folder) if self._takes_overlay(real) else Copy(real, folder, self._places.hidden())

    def _contents(self) -> dict[str, int]:
        """The time of the last change of each file in the project's layers, tools' caches aside.

        A folder counts only by being there, and only if it is new, since writing a cache changes the folders above it.
        """
        found = {}
        waiting = [(str(layer.store), layer.real) for layer in self._layers]
        while waiting:
            folder, real = waiting.pop()
            for entry in (entry for entry in entries(folder) if not is_tool_cache(entry.name)):
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((entry.path, real / entry.name))
                    if not is_folder(real / entry.name):
                        found[entry.path] = 0
                elif status := status_of(entry.path):
                    found[entry.path] = status.st_ctime_ns
        return found

    def _takes_overlay(self, real: Path) -> bool:
        return self._overlays and real.is_dir() and not mounts.holds_mount(real)

    def _locate(self, path: Path) -> Path:
        """Return the file that commands see at a path: a layer's if one has it, and else the real one."""
        kept = (layer.store / path.relative_to(layer.real) for layer in self._layers if path.is_relative_to(layer.real))
        return next(filter(Path.exists, kept), path)
