"""The mode flags that both front ends take."""

from argparse import ArgumentParser, Namespace

from ctor_desktop.modes import Mode


def add_mode_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--permission-mode", choices=[mode.value for mode in Mode], help="the mode to start in")
    parser.add_argument("--dangerously-skip-permissions", action="store_true", help="start in bypass mode")
    parser.add_argument("--yolo", action="store_true", help="bypass with Full Access: `ask` rules do not ask either")


def starting_mode(arguments: Namespace) -> Mode | None:
    """The mode that the flags ask for, or None if they ask for none."""
    if arguments.permission_mode:
        return Mode(arguments.permission_mode)
    return Mode.BYPASS if arguments.dangerously_skip_permissions or arguments.yolo else None
