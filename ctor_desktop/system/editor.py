"""The person's editor, as `$VISUAL` or `$EDITOR` names it."""

import os
import shlex
import shutil
from pathlib import Path

from ctor_desktop.language import tr

_WAIT_FLAGS = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor", "zed", "subl", "gedit", "mate", "idea"), "--wait"),
    **dict.fromkeys(("gvim", "mvim"), "--nofork"),
    "kate": "--block",
}


class EditorError(Exception):
    """The editor cannot be started."""


def chosen_editor() -> str:
    """The editor's command from `$VISUAL` or `$EDITOR`, or an empty string."""
    return os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()


def waiting_command(editor: str) -> list[str]:
    """The editor's program and options, such that it ends only when the editing does. Raises `EditorError`."""
    try:
        words = (
            [editor] if shutil.which(editor) else [word.strip('"') for word in shlex.split(editor, posix=os.sep == "/")]
        )
    except ValueError as error:
        raise EditorError(
            tr("Your editor's command, {editor}, cannot be read: {error}.", editor=editor, error=error)
        ) from None
    if not (program := shutil.which(Path(words[0]).expanduser())):
        raise EditorError(tr("Your editor, {program}, was not found. Check $VISUAL and $EDITOR.", program=words[0]))
    argv = [os.fspath(program), *words[1:]]
    flag = _WAIT_FLAGS.get(Path(program).stem)
    return [*argv, flag] if flag and flag not in argv else argv
