"""`ctor-desktop`: opens the window."""

import argparse
import gc
import sys
from pathlib import Path

from ctor_desktop import flags


def main() -> int:
    parser = argparse.ArgumentParser("ctor-desktop", description="A coding agent whose plan is a contract.")
    parser.add_argument("project", nargs="?", metavar="PROJECT", type=_folder, help="add a session for this folder")
    flags.add_mode_flags(parser)
    if sys.platform == "linux":
        parser.add_argument("--install-launcher", action="store_true", help="add an icon to the desktop's menu")
    arguments = parser.parse_args()
    if getattr(arguments, "install_launcher", False):
        return _install_launcher()

    gc.disable()  # starting up makes no garbage worth the time; the worker turns collection on again
    try:
        from ctor_desktop.ui.application import run_window  # after the arguments, so that --help needs no Qt
    except ImportError:
        from ctor_desktop.ui.desktop.system_libraries import what_qt_lacks

        if lack := what_qt_lacks():
            sys.exit(f"CTOR Desktop cannot open a window. {lack}")
        raise

    return run_window(arguments.project, flags.starting_mode(arguments), arguments.yolo)


def _install_launcher() -> int:
    from ctor_desktop.ui.desktop.desktop_entry import install_launcher

    try:
        print(f"CTOR Desktop is now in the desktop's menu. To take it out, delete {install_launcher()}")
    except OSError as error:
        sys.exit(f"The launcher was not added: {error}")
    return 0


def _folder(spelling: str) -> str:
    try:
        path = Path(spelling).expanduser().resolve(strict=True)
    except FileNotFoundError:
        raise argparse.ArgumentTypeError(f"{spelling} does not exist. Name the project's folder.") from None
    except (OSError, RuntimeError) as error:
        raise argparse.ArgumentTypeError(f"{spelling} cannot be opened: {error}") from None
    if not path.is_dir():
        raise argparse.ArgumentTypeError(f"{spelling} is a file. Name the project's folder.")
    return str(path)


if __name__ == "__main__":
    sys.exit(main())
