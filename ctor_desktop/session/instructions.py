"""The system prompt, which is the same for every mode and agent, and the instructions that people add to it."""

import platform
from collections.abc import Container, Iterable, Iterator
from datetime import date
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.protocol.events import ContextStarted, Event, ModelNote, UserNotice
from ctor_desktop.system.files import FileError, read_text
from ctor_desktop.system.paths import config_folder, inside, resolve, shown
from ctor_desktop.system.text import with_line_end
from ctor_desktop.tools.skills import find_skills

INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md")
INSTRUCTION_BYTES = 100_000


def starting_events(policy: PolicyContext) -> list[Event]:
    """The events that give an agent its system prompt and the project's instructions."""
    shell = "PowerShell" if policy.powershell else "bash"
    parts = [prompt("system", project=policy.project, platform=platform.system(), shell=shell, today=date.today())]
    if skills := find_skills(policy)[0].values():
        parts.append(prompt("skills", skills="\n".join(f"- {each.name}: {each.description}" for each in skills)))
    warnings = []
    for folder in (config_folder(), policy.project):
        try:
            if path := _instruction_file(folder):
                whose = (
                    f"project's instructions, from {path.name}"
                    if folder is policy.project
                    else "person's own instructions"
                )
                parts.append(prompt("instructions", whose=whose, text=_text(path, policy)))
        except FileError as error:
            warnings.append(_left_out(error))
    return [ContextStarted("\n\n".join(parts)), *warnings]


def nested_instructions(policy: PolicyContext, paths: Iterable[Path], given: Container[str]) -> Iterator[Event]:
    """Notes with the instructions of the folders that lead to these paths, outermost first and each once."""
    project = policy.project
    folders = (folder for path in paths for folder in (*reversed(path.parents), path) if project in folder.parents)
    for path in filter(None, map(_instruction_file, dict.fromkeys(folders))):
        if str(path) not in given:
            try:
                folder = shown(path.parent, project)
                yield ModelNote(
                    prompt("nested-instructions", folder=folder, text=_text(path, policy)), source=str(path)
                )
            except FileError as error:
                yield from (ModelNote(f"[CTOR] {error}", source=str(path)), _left_out(error))


def _instruction_file(folder: Path) -> Path | None:
    return next((folder / name for name in INSTRUCTION_FILES if (folder / name).is_file()), None)


def _text(path: Path, policy: PolicyContext) -> str:
    real = resolve(policy.project, str(path))
    # A cloned project could link this name to a key, and the text goes to the provider unasked.
    if path.parent != config_folder() and (not inside(real, policy.project) or hidden_from_search(real, policy)):
        raise FileError(
            tr(
                "{path} leads to {real}, which the agent may not read unasked.",
                path=shown(path, policy.project),
                real=real,
            )
        )
    return with_line_end(read_text(real, INSTRUCTION_BYTES).text, "\n").strip()


def _left_out(error: FileError) -> UserNotice:
    return UserNotice(tr("A file of instructions was left out. {error}", error=error), "warning")
