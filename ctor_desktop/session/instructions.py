"""The system prompt, which is the same for every mode and agent, and the instructions that people add to it."""

import platform
from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.protocol.events import ContextStarted, Event, ModelNote, UserNotice
from ctor_desktop.session.history import History
from ctor_desktop.session.instruction_files import InstructionReader, instruction_files
from ctor_desktop.system.files import digest
from ctor_desktop.system.paths import config_folder, shown
from ctor_desktop.tools.repository_files import folders_from_top
from ctor_desktop.tools.skills import find_skills


def starting_events(policy: PolicyContext, from_servers: Sequence[str] = ()) -> list[Event]:
    """The events that give an agent its system prompt, with the instructions of MCP servers and of the project."""
    shell = "PowerShell" if policy.powershell else "bash"
    parts = [prompt("system", project=policy.project, platform=platform.system(), shell=shell, today=date.today())]
    if skills := [skill for skill in find_skills(policy)[0].values() if not skill.only_by_hand]:
        parts.append(prompt("skills", skills="\n".join(f"- {each.name}: {each.description}" for each in skills)))
    parts += from_servers
    reader = InstructionReader(policy)
    for path in instruction_files(config_folder()):
        if text := reader.text(path, personal=True):
            parts.append(prompt("instructions", whose="person's own instructions", text=text))
    for folder in folders_from_top(policy):
        for path in instruction_files(folder):
            whose = "project" if folder == policy.project else "repository"
            if text := reader.text(path):
                name = shown(path, policy.project)
                parts.append(prompt("instructions", whose=f"{whose}'s instructions, from {name}", text=text))
    return [ContextStarted("\n\n".join(parts)), *map(_left_out, reader.faults)]


def later_instructions(from_servers: Sequence[str], history: History) -> list[ModelNote]:
    """Notes with the instructions of the MCP servers that started after the system prompt was written."""
    sources = {digest(text.encode()): text for text in from_servers if text not in history.system}
    return [ModelNote(f"[CTOR] {text}", source=key) for key, text in sources.items() if key not in history.sources]


def nested_instructions(policy: PolicyContext, paths: Iterable[Path], given: Container[str]) -> Iterator[Event]:
    """Notes with the instructions of the folders that lead to these paths, outermost first and each once."""
    project = policy.project
    folders = (folder for path in paths for folder in (*reversed(path.parents), path) if project in folder.parents)
    for folder in dict.fromkeys(folders):
        files = instruction_files(folder) if folder.name != ".claude" else []  # those are its parent's
        for path in (path for path in files if str(path) not in given):
            reader = InstructionReader(policy)
            text = reader.text(path) or " ".join(reader.faults)
            yield ModelNote(prompt("nested-instructions", folder=shown(folder, project), text=text), source=str(path))
            yield from map(_left_out, reader.faults)


def _left_out(fault: str) -> UserNotice:
    return UserNotice(tr("A file of instructions was left out. {error}", error=fault), "warning")
