"""Opens a plan in `$VISUAL` or `$EDITOR`, and waits until the person is done with it."""

import os
import shutil
import threading
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ctor_desktop.language import tr
from ctor_desktop.system.attended import run_attended
from ctor_desktop.system.editor import EditorError, chosen_editor, waiting_command

_NEED_A_TERMINAL = {
    *("vi", "vim", "nvim", "vis", "nano", "rnano", "pico", "micro", "hx", "helix", "kak", "joe", "jed", "ne", "mg"),
    *("ed", "edit", "mcedit", "editor", "sensible-editor", "emacs-nox", "lvim", "zile"),
}
_TERMINAL_FLAGS = {"-nw", "--no-window-system", "-t", "--tty"}  # with one of these, Emacs needs a terminal
_TERMINALS = {  # each with what makes it run a command and wait for it
    "ghostty": ["-e"],
    "kitty": [],
    "alacritty": ["-e"],
    "wezterm": ["start", "--always-new-process", "--"],
    "foot": [],
    "gnome-terminal": ["--wait", "--"],
    "konsole": ["--separate", "-e"],
    "xfce4-terminal": ["--disable-server", "-x"],
    "x-terminal-emulator": ["-e"],
    "xterm": ["-e"],
    "conhost": [],
}


def command_for(editor: str, path: str) -> list[str]:
    """The command that opens the file in this editor, and ends only when the editing does.

    An editor that needs a terminal is given one. Raises `EditorError` if it cannot be started.
    """
    argv = waiting_command(editor)
    name = Path(argv[0]).stem
    if name in _NEED_A_TERMINAL or (name.startswith("emacs") and _TERMINAL_FLAGS.intersection(argv)):
        return [*_terminal(name), *argv, path]
    return [*argv, path]


def _terminal(editor: str) -> list[str]:
    for terminal in filter(None, (os.environ.get("TERMINAL"), *_TERMINALS)):
        if shutil.which(terminal):
            return [terminal, *_TERMINALS.get(Path(terminal).name, ["-e"])]
    raise EditorError(tr("{editor} needs a terminal, and none was found. Name one in $TERMINAL.", editor=editor))


class ExternalEdit(QObject):
    """One edit of a file in the person's editor. It has no parent, so that it lives as long as its thread does."""

    ended = Signal(str)  # what went wrong, if anything

    def start(self, path: str) -> None:
        threading.Thread(target=self._edit, args=[path], name="editor", daemon=True).start()

    def _edit(self, path: str) -> None:
        try:
            problem = run_attended(command_for(chosen_editor(), path))
        except EditorError as error:
            problem = str(error)
        self.ended.emit(problem)
