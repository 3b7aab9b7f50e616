"""Where the app keeps its data, and what a path in a project really names."""

import os
from pathlib import Path, PurePath, PureWindowsPath

import platformdirs

APP_NAME = "ctor-desktop"
PLAN_FOLDER = "plan"
MARKDOWN = (".md", ".markdown")


def moved_home() -> Path | None:
    """Return the folder that `CTOR_HOME` names, if it is set. It then holds both the settings and the data."""
    home = os.environ.get("CTOR_HOME")
    return Path(home).expanduser().resolve() if home else None


def config_folder() -> Path:
    return moved_home() or platformdirs.user_config_path(APP_NAME, appauthor=False).resolve()


def data_folder() -> Path:
    return moved_home() or platformdirs.user_data_path(APP_NAME, appauthor=False).resolve()


def session_folder(session: str) -> Path:
    return data_folder() / "sessions" / session


def snapshots_folder() -> Path:
    return data_folder() / "checkpoints"


def checkouts_folder() -> Path:
    return data_folder() / "checkouts"


def log_path() -> Path:
    return data_folder() / "errors.log"


def private_folder(folder: Path) -> Path:
    """Create a folder that only the user can read."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    return folder


def resolve(project: Path, spelling: str) -> Path:
    """The real file that a person or a model means: links, `~` and `..` are followed."""
    return Path(canonical(Path(os.path.realpath(project / os.path.expanduser(spelling)))))  # noqa: PTH111


def canonical(path: PurePath) -> PurePath:
    r"""Drop Windows' `\\?\` prefix. Pure Windows paths already compare equal across slashes and letter case."""
    if not isinstance(path, PureWindowsPath):
        return path
    text = str(path)
    if text.upper().startswith("\\\\?\\UNC\\"):
        return type(path)("\\\\" + text[8:])
    return type(path)(text.removeprefix("\\\\?\\"))


def inside(path: PurePath, folder: PurePath) -> bool:
    """Whether a path is a folder or lies in it, going by their names alone."""
    return canonical(path).is_relative_to(canonical(folder))


def shown(path: PurePath, project: PurePath) -> str:
    """A path as people and models should see it: relative when it is in the project."""
    return canonical(path).relative_to(canonical(project)).as_posix() if inside(path, project) else str(path)
