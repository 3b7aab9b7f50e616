"""Checks the name of a new branch, starts one, and remembers the branch that it came from."""

from ctor_desktop.git.command import GitError, is_under
from ctor_desktop.git.repository import DETACHED, Repository, short_name
from ctor_desktop.language import tr

_BASE = "branch.{}.gh-merge-base"  # the setting that `gh pr create` reads too


async def check_new_branch(repository: Repository, name: str) -> None:
    """Raise `GitError` unless a branch of this name can be started now."""
    git = repository.git
    if (
        name.startswith("-")
        or name in ("HEAD", "@")
        or await git.answer("check-ref-format", f"refs/heads/{name}") is None
    ):
        raise GitError(
            tr(
                "Git does not allow “{name}” as a branch's name. Use letters, digits, - and /, with no spaces.",
                name=name,
            )
        )
    for taken in (await git.line("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")).splitlines():
        if is_under(name, {taken}) or is_under(taken, {name}):  # git keeps branches as files in folders
            raise GitError(tr("There is already a branch {name}. Choose another name.", name=taken))
    await repository.check_idle()


async def start_branch(repository: Repository, name: str, switch: bool) -> None:
    """Make a branch at HEAD. Switching to it changes no file and nothing that is staged."""
    await check_new_branch(repository, name)
    git, start = repository.git, await repository.branch()
    if await repository.tip():
        await git.output("branch", "--no-track", name)
        if start != DETACHED:
            await git.output("config", _BASE.format(name), short_name(start))
    if switch:
        moving = f"checkout: moving from {short_name(start)} to {name}"  # as `git switch -` expects it
        await git.output("symbolic-ref", "-m", moving, "HEAD", f"refs/heads/{name}")


def started_from(repository: Repository, name: str) -> str:
    """The branch that this one was started from, or an empty string if that is not known."""
    return repository.config.get(_BASE.format(name), "")
