"""Opens the person's terminal in a folder."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.system.attended import run_attended

# Each with the options that name its folder. The others start in the folder that they are started from.
_TERMINALS = {
    "xdg-terminal-exec": (),
    "ghostty": ("--working-directory={folder}",),
    "kitty": (),
    "alacritty": (),
    "wezterm": ("start", "--cwd", "{folder}"),
    "foot": (),
    "ptyxis": ("--new-window", "--working-directory={folder}"),
    "gnome-terminal": ("--working-directory={folder}",),
    "kgx": ("--working-directory={folder}",),
    "konsole": ("--workdir", "{folder}"),
    "xfce4-terminal": ("--working-directory={folder}",),
    "x-terminal-emulator": (),
    "xterm": (),
    "wt": ("-d", "."),
    "conhost": ("powershell",),
}


def terminal_command(folder: Path) -> list[str] | None:
    """The command that opens `$TERMINAL`, or else a terminal that is installed, in this folder."""
    chosen = os.environ.get("TERMINAL", "").strip()
    if sys.platform == "darwin" and not shutil.which(chosen):
        return ["open", "-a", chosen or "Terminal", str(folder)]  # not translated
    for name in filter(None, (chosen, *_TERMINALS)):
        if shutil.which(name):
            return [name, *(option.format(folder=folder) for option in _TERMINALS.get(Path(name).stem, ()))]
    return None


def show_terminal(folder: Path, complain: Callable[[str], object]) -> None:
    """Open a terminal, and wait until its program ends. Any problem is passed to `complain`."""
    if (command := terminal_command(folder)) is None:
        complain(tr("No terminal was found. Name yours in $TERMINAL. The agent works in {folder}.", folder=folder))
    elif problem := run_attended(command, folder, any_status=True):  # a terminal may end as its last command did
        complain(problem)
