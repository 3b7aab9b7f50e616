"""Where a project's instructions and skills may lie. Their text goes to the provider unasked."""

from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.policy import hidden_from_search
from ctor_desktop.sandbox.git_layout import layout_of
from ctor_desktop.system.files import FileError
from ctor_desktop.system.paths import inside, resolve, shown


def folders_from_top(policy: PolicyContext) -> list[Path]:
    """The folders from the top of the project's repository down to the project.

    A repository that holds the whole home folder is no project's own, and does not count.
    """
    layout = layout_of(policy.project)
    top = layout.top if layout and not inside(policy.home, layout.top) else policy.project
    return [folder for folder in (*reversed(policy.project.parents), policy.project) if inside(folder, top)]


def vetted(path: Path, policy: PolicyContext) -> Path:
    """The real file behind a path that the repository gave. Raises FileError if it is a secret, or lies outside.

    A cloned project could otherwise name a key, or link to one.
    """
    real = resolve(policy.project, str(path))
    if inside(real, folders_from_top(policy)[0]) and not hidden_from_search(real, policy):
        return real
    name = shown(path, policy.project)
    if real == path:
        raise FileError(tr("The agent may not read {path} unasked.", path=name))
    raise FileError(tr("{path} leads to {real}, which the agent may not read unasked.", path=name, real=real))
