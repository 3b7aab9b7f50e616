"""Shows a file at a line, in `$VISUAL`, `$EDITOR` or an editor that is installed."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.ui.desktop.attended import run_attended
from ctor_desktop.ui.desktop.plan_editor import EditorError, chosen_editor, command_for

_USUAL = (
    *("code", "cursor", "zed", "codium", "subl", "idea"),
    *("kate", "gnome-text-editor", "gedit", "xed", "pluma", "mousepad", "gvim"),
)
_SYSTEMS = {"darwin": "open -t", "win32": "notepad"}
_AT_LINE = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor"), ("--goto", "{path}:{line}")),
    **dict.fromkeys(("zed", "subl", "hx", "helix"), ("{path}:{line}",)),
    **dict.fromkeys(("kate", "idea", "pycharm", "mate", "mousepad"), ("--line", "{line}", "{path}")),
    **dict.fromkeys(
        (
            *("vi", "vim", "nvim", "gvim", "mvim", "nano", "micro", "kak", "joe", "emacs", "emacsclient"),
            *("gedit", "gnome-text-editor", "xed", "pluma"),
        ),
        ("+{line}", "{path}"),
    ),
}


def show_file(path: Path, line: int, complain: Callable[[str], object]) -> None:
    """Returns when the editor does."""
    try:
        problem = run_attended(command_at(path, line)) if path.is_file() else tr("There is no such file.")
    except (EditorError, OSError) as error:
        problem = str(error)
    if problem:
        complain(tr("{path} could not be opened. {problem}", path=path, problem=problem))


def command_at(path: Path, line: int) -> list[str]:
    editor = chosen_editor() or next(filter(shutil.which, _USUAL), _SYSTEMS.get(sys.platform))
    if not editor:
        raise EditorError(tr("No editor was found. Name yours in $VISUAL or $EDITOR."))
    *program, _ = command_for(editor, str(path))
    form = next(filter(None, (_AT_LINE.get(Path(word).stem) for word in program)), None) if line else None
    return [*program, *(word.format(path=path, line=line) for word in form or ["{path}"])]
