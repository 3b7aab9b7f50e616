"""Shows a file at a line, in `$VISUAL`, `$EDITOR` or an editor that is installed."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.system.attended import run_attended
from ctor_desktop.system.editor import EditorError, chosen_editor
from ctor_desktop.ui.desktop.plan_editor import command_for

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
    """Open the file in an editor, and wait until the editor ends. Any problem is passed to `complain`."""
    try:
        problem = run_attended(command_at(path, line)) if path.is_file() else tr("There is no such file.")
    except (EditorError, OSError) as error:
        problem = str(error)
    if problem:
        complain(tr("{path} could not be opened. {problem}", path=path, problem=problem))


def command_at(path: Path, line: int) -> list[str]:
    """The command that opens the file at this line, or at no line for 0. Raises `EditorError`."""
    editor = chosen_editor() or next(filter(shutil.which, _USUAL), _SYSTEMS.get(sys.platform))
    if not editor:
        raise EditorError(tr("No editor was found. Name yours in $VISUAL or $EDITOR."))
    *program, _ = command_for(editor, str(path))
    form: tuple[str, ...] = ("{path}",)
    if line:
        names = (Path(word).stem for word in program)  # the editor may come after its terminal
        form = next((_AT_LINE[name] for name in names if name in _AT_LINE), form)
    return [*program, *(word.format(path=path, line=line) for word in form)]
