"""The words for each mode."""

from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Mode

FULL_ACCESS = mark("Full Access")
MEANINGS = {
    Mode.PLAN: mark("Explores and writes a plan. The project cannot change."),
    Mode.DEFAULT: mark("Asks before each edit and command."),
    Mode.ACCEPT_EDITS: mark("Edits the project unasked, and asks before each command."),
    Mode.AUTO: mark("Edits the project and runs commands unasked, in a sandbox."),
    Mode.BYPASS: mark("Does everything unasked, with no sandbox."),
}
_NAMES = {
    Mode.PLAN: mark("Plan"),
    Mode.DEFAULT: mark("Default"),
    Mode.ACCEPT_EDITS: mark("Accept edits"),
    Mode.AUTO: mark("Auto"),
    Mode.BYPASS: mark("Bypass"),
}
_CHOICES = {
    Mode.DEFAULT: mark("manually approve edits"),
    Mode.ACCEPT_EDITS: mark("auto-accept edits"),
    Mode.AUTO: mark("auto-run in a sandbox"),
    Mode.BYPASS: mark("return to bypass"),
}


def name_of(mode: Mode, full_access: bool) -> str:
    return tr(FULL_ACCESS if mode is Mode.BYPASS and full_access else _NAMES[mode])


def choice_of(mode: Mode, full_access: bool) -> str:
    """The words for a mode where it is offered as the way to go on after an approval."""
    return tr(FULL_ACCESS if mode is Mode.BYPASS and full_access else _CHOICES[mode])
