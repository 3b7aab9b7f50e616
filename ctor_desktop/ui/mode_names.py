"""The words for each mode."""

from ctor_desktop.modes import Mode

FULL_ACCESS = "Full Access"
MEANINGS = {
    Mode.PLAN: "Explores and writes a plan. The project cannot change.",
    Mode.DEFAULT: "Asks before each edit and command.",
    Mode.ACCEPT_EDITS: "Edits the project unasked, and asks before each command.",
    Mode.AUTO: "Edits the project and runs commands unasked, in a sandbox.",
    Mode.BYPASS: "Does everything unasked, with no sandbox.",
}
_CHOICES = {
    Mode.DEFAULT: "manually approve edits",
    Mode.ACCEPT_EDITS: "auto-accept edits",
    Mode.AUTO: "auto",
    Mode.BYPASS: "return to bypass",
}


def name_of(mode: Mode, full_access: bool) -> str:
    return FULL_ACCESS if mode is Mode.BYPASS and full_access else mode.value.replace("-", " ").capitalize()


def choice_of(mode: Mode, full_access: bool) -> str:
    """A mode as the way to go on after an approval."""
    return FULL_ACCESS if mode is Mode.BYPASS and full_access else _CHOICES[mode]
