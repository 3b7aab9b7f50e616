"""The system prompt: the same for every mode and every agent, with the project's own instructions."""

import platform
from datetime import date

from ctor_desktop.assets import prompt
from ctor_desktop.permissions.effects import Situation
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.protocol.events import ContextStarted, Event, Told
from ctor_desktop.workspace.files import FileError, read_text
from ctor_desktop.workspace.paths import inside, resolve
from ctor_desktop.workspace.text import with_line_end

INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md")
INSTRUCTION_BYTES = 100_000


def starting_events(situation: Situation) -> list[Event]:
    shell = "PowerShell" if situation.powershell else "bash"
    system = prompt("system", project=situation.project, platform=platform.system(), shell=shell, today=date.today())
    try:
        return [ContextStarted(system + _instructions(situation))]
    except FileError as error:
        return [ContextStarted(system), Told(f"The project's instructions were left out. {error}", "warning")]


def _instructions(situation: Situation) -> str:
    for name in INSTRUCTION_FILES:
        path = resolve(situation.project, name)
        if not path.exists():
            continue
        # A cloned project could link this name to a key, and the text goes to the provider unasked.
        if not inside(path, situation.project) or hidden_from_search(path, situation):
            raise FileError(f"{name} leads to {path}, which the agent may not read unasked.")
        text = with_line_end(read_text(path, INSTRUCTION_BYTES).text, "\n")
        return "\n\n" + prompt("instructions", name=name, text=text.strip())
    return ""
