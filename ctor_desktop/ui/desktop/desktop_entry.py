"""`--install-launcher`: an icon in the desktop's menu, for an install that came with none."""

import re
import shutil
import sys
from pathlib import Path

import platformdirs

from ctor_desktop.assets import asset
from ctor_desktop.system.helpers import BUNDLE
from ctor_desktop.system.paths import APP_NAME


def install_launcher() -> Path:
    """Write the desktop entry and its icon, and return the entry's path.

    The entry starts this very install, and the desktop hides it once that is gone.
    """
    share = platformdirs.user_data_path()
    entry, icon = share / f"applications/{APP_NAME}.desktop", share / f"icons/hicolor/scalable/apps/{APP_NAME}.svg"
    command = f"{_quoted(sys.executable)}{'' if BUNDLE else ' -P -m ctor_desktop'} %f"
    values = {"Exec": command, "TryExec": sys.executable, "Icon": str(icon)}
    text = re.sub(
        r"(?m)^(Exec|TryExec|Icon)=.*",
        lambda line: line[1] + "=" + values[line[1]].replace("\\", "\\\\").replace("\n", "\\n"),
        asset(entry.name).read_text(encoding="utf-8"),
    )
    for path in (entry, icon):
        path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(asset("icons/app.svg"), icon)
    entry.write_text(text, encoding="utf-8", errors="surrogateescape")
    return entry


def _quoted(word: str) -> str:
    """Quote a word by the rules of the Desktop Entry Specification, which differ from a shell's."""
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"'
