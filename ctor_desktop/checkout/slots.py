"""The folders that hold private copies. A run owns one until it ends, and the project's next run reuses it."""

import contextlib
import json
import uuid
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ctor_desktop.store.locks import Claim
from ctor_desktop.system.files import replace_file
from ctor_desktop.system.folders import entries, remove
from ctor_desktop.system.paths import checkouts_folder, private_folder

_TWIN = "twin"


@dataclass
class SlotState:
    """What a slot records on disk about its copy. Paths start at the top of the working tree."""

    top: str  # the working tree that it is a copy of
    owner: str = ""  # the session whose run works here; such a slot is never reused or pruned
    branch: str = ""
    base: str = ""  # the commit that the work in hand builds on
    target: str = ""  # a tree that the files must be set to, if a crash or Stop cut that short
    ignored: list[str] = field(default_factory=list)  # when the run began
    documents: list[str] = field(default_factory=list)  # the person's uncommitted ones that came along
    lent: list[str] = field(default_factory=list)
    lent_secrets: list[str] = field(default_factory=list)  # see `Inventory.masked`
    secrets: list[str] = field(default_factory=list)
    source_read: int = 0  # see `Mirror`
    target_written: int = 0
    untrusted: bool = False  # a sandboxed command has run since the git folder was last put right


class Slot:
    """The folder of one private copy.

    Its git folder lies beside its files and not among them, so that an editor opened on those never runs its hooks.
    """

    def __init__(self, name: str, state: SlotState) -> None:
        self.name = name
        self.state = state
        self.folder = checkouts_folder() / name
        self.tree = self.folder / "tree"
        self.git = self.folder / "git"
        self.indexes = self.folder / "indexes"  # the app's own, which the agent's commands cannot reach
        self.secrets = self.folder / "secrets"
        self.borrowed = self.folder / "borrowed"  # where the person's git folder shows, for its objects
        self._claim = Claim(f"checkout {name}")

    @classmethod
    def find(cls, name: str) -> "Slot | None":
        try:
            return cls(name, SlotState(**json.loads((checkouts_folder() / name / "state.json").read_bytes())))
        except (OSError, ValueError, TypeError):
            return None

    @classmethod
    def take(cls, top: Path, session: str, in_use: Collection[str]) -> "Slot":
        """A slot of this repository that no run needs, or else a new one. `in_use` are those of the session's runs."""
        for slot in _unclaimed():
            if slot.state.top == str(top) and slot.state.owner in ("", session) and slot.name not in in_use:
                return slot
            slot.let_go()
        slot = cls(uuid.uuid4().hex[:12], SlotState(str(top)))
        slot._claim.take()
        private_folder(private_folder(checkouts_folder()) / slot.name)
        slot.save()
        return slot

    def twin(self) -> "Slot":
        """A slot inside this one, for a throwaway copy of its files and its git folder."""
        name = f"{self.name}/{_TWIN}"
        last = (Slot.find(name) or Slot(name, SlotState(self.state.top))).state
        twin = Slot(name, replace(self.state, source_read=last.source_read, target_written=last.target_written))
        twin.secrets, twin.borrowed, twin.state.untrusted = self.secrets, self.borrowed, True
        return twin

    def save(self) -> None:
        replace_file(self.folder / "state.json", json.dumps(asdict(self.state)).encode(), None)

    def let_go(self) -> None:
        """Let other sessions have it, unless a run owns it."""
        self._claim.release()

    def remove(self) -> None:
        (self.folder / "state.json").unlink(missing_ok=True)
        remove(self.folder)
        self.let_go()


def remove_idle_slots(oldest: float) -> None:
    """Remove the slots that no run owns and that were last used before a time, or whose project is gone."""
    for slot in _unclaimed():
        with contextlib.suppress(OSError):
            stale = (slot.folder / "state.json").stat().st_mtime < oldest or not Path(slot.state.top).exists()
            if stale and not slot.state.owner:
                slot.remove()
        slot.let_go()


def _unclaimed() -> Iterator[Slot]:
    """Each slot that no other session is preparing, claimed for the caller to keep or let go."""
    for entry in entries(checkouts_folder()):
        claim = Claim(f"checkout {entry.name}")
        if claim.take():
            if slot := Slot.find(entry.name):  # read under the claim, since its owner is set under it
                slot._claim = claim
                yield slot
                continue
            with contextlib.suppress(OSError):
                if not Path(entry.path, "state.json").exists():  # a crash cut its removal short
                    remove(Path(entry.path))
            claim.release()
