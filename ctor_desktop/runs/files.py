"""Where plans live, and a plan as it is on disk now."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ctor_desktop.plan_file.document import MAX_BYTES, Plan, PlanError, parse_plan
from ctor_desktop.plan_file.lint import findings
from ctor_desktop.plan_file.ticks import set_ticks
from ctor_desktop.protocol.events import PlanProgress
from ctor_desktop.protocol.requests import Finding
from ctor_desktop.protocol.run import Run
from ctor_desktop.settings import Settings
from ctor_desktop.system.files import FileError, TextFile, digest, read_text, write_atomically
from ctor_desktop.system.paths import PLAN_FOLDER, data_folder


@dataclass(frozen=True)
class PlanFile:
    """A plan as it was read from its file."""

    file: TextFile
    plan: Plan

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def text(self) -> str:
        return self.file.text

    @property
    def digest(self) -> str:
        return digest(self.file.data)

    @property
    def progress(self) -> PlanProgress:
        return PlanProgress(self.plan.title, self.plan.done, self.plan.total)

    def progress_of(self, run: Run) -> PlanProgress:
        """The plan's progress, with the boxes that differ from what the run has recorded."""
        at_start = {step.key for step in parse_plan(run.text, self.path).steps if step.done}
        recorded = at_start | run.done.keys()
        ticked = tuple(step.key for step in self.plan.steps if step.done and step.key not in recorded)
        unticked = tuple(step.key for step in self.plan.steps if not step.done and step.key in recorded)
        return replace(self.progress, ticked=ticked, unticked=unticked)

    def findings(self, project: Path) -> tuple[Finding, ...]:
        return findings(self.plan, lambda name: os.path.lexists(project / name))

    def rewritten(self, text: str) -> "PlanFile":
        """Save a new text. It is saved as UTF-8 if it would be right only in an encoding that was guessed."""
        if text != self.text:
            write_atomically(self.path, text.encode() if self.file.rests_on_a_guess(text) else self.file.encode(text))
        return load_plan(self.path)

    def ticked(self, keys: Iterable[str], done: bool = True) -> "PlanFile":
        return self.rewritten(with_ticks(self.plan, keys, done))


def with_ticks(plan: Plan, keys: Iterable[str], done: bool = True) -> str:
    wanted = set(keys)
    return set_ticks(plan.text, (step.number for step in plan.steps if step.key in wanted), done)


def with_pending_ticks(current: PlanFile, run: Run) -> Plan:
    """The plan with the ticks of the steps that are settled, though their task may have yet to land."""
    return parse_plan(with_ticks(current.plan, run.unticked), current.path) if run.unticked else current.plan


def progress_news(run: Run | None) -> list[PlanProgress]:
    """The event that records the file's ticks if they have changed, whoever saved it.

    While the file cannot be read, the last count stands.
    """
    with suppress(FileError):
        if run and (progress := load_plan(Path(run.path)).progress_of(run)) != run.progress:
            return [progress]
    return []


def load_plan(path: Path) -> PlanFile:
    """Read and parse a plan. Raises `FileError` if it cannot be read or is past a limit."""
    file = read_text(path, MAX_BYTES)
    try:
        return PlanFile(file, parse_plan(file.text, path))
    except PlanError as error:
        raise FileError(f"{path}: {error}") from None


def plan_of(run: Run) -> Plan:
    """A run's plan as its file has it or, if that is gone, as the journal does."""
    path = Path(run.path)
    if path.exists():
        return load_plan(path).plan
    return parse_plan(with_ticks(parse_plan(run.text, path), run.done), path)


def plans_folder(project: Path, settings: Settings) -> Path:
    """The folder that plans are written in. A link is not followed, so it cannot let planning write elsewhere."""
    return data_folder() / "plans" if settings.plan.location == "data" else project / PLAN_FOLDER
