"""The commands and signals of the person's own work with git: reverts, commits, branches and pull requests.

No tool leads to these commands, so only the person starts them.
"""

from dataclasses import dataclass
from typing import Literal

from ctor_desktop.protocol.commands import ChangeScope, SessionCommand
from ctor_desktop.protocol.signals import SessionSignal

GitWork = Literal["draft", "commit", "push", "pull request"]


@dataclass(frozen=True)
class GitCommand(SessionCommand):
    """A command about the session's changes or its branch."""


@dataclass(frozen=True)
class ShowBranch(GitCommand):
    """Ask which branch the session works on. Yields `BranchShown`."""


@dataclass(frozen=True)
class ShowSubjects(GitCommand):
    """Ask for the subjects of these commits. Yields `SubjectsShown`."""

    commits: tuple[str, ...]


@dataclass(frozen=True)
class NewBranch(GitCommand):
    """Go on on a new branch, which starts at the last commit. Yields `BranchShown`.

    The person's folder switches to it, or with `own_checkout` stays as it is while the session works in a copy.
    """

    name: str  # with `own_checkout` it may be empty, and the app then chooses one
    own_checkout: bool = False


@dataclass(frozen=True)
class RevertChange(GitCommand):
    """Take a file's changes back, or those of one hunk, unless the file is no longer as it was shown."""

    scope: ChangeScope
    path: str
    digest: str  # of the `FileChange` that the person saw
    hunk: int | None = None  # counted from 0


@dataclass(frozen=True)
class UndoRevert(GitCommand):
    """Bring back what the last revert took out."""


# These go on in the background, one at a time, between a `GitWorkStarted` and a `GitWorkEnded`.


@dataclass(frozen=True)
class DraftMessage(GitCommand):
    """Draft a message for a commit of these uncommitted files. Any other work cancels it."""

    paths: tuple[str, ...]


@dataclass(frozen=True)
class CommitChanges(GitCommand):
    """Commit uncommitted files, unless one is no longer as it was shown."""

    files: tuple[tuple[str, str], ...]  # each path with the digest of its `FileChange`
    message: str
    hooks: bool = True


@dataclass(frozen=True)
class Push(GitCommand):
    """Push the session's branch. It is never forced."""

    hooks: bool = True


@dataclass(frozen=True)
class OpenPullRequest(GitCommand):
    """Push the session's branch, and open a pull request for it."""

    hooks: bool = True


@dataclass(frozen=True)
class CancelGitWork(GitCommand):
    """End the work that is going on in the background."""


@dataclass(frozen=True)
class Branch:
    """The branch that a session's commits go on."""

    name: str  # empty while HEAD is detached
    in_folder: str  # the one that the person's folder is on, which differs if the session has its own
    unpushed: int | None  # how many of its commits no remote has, or None if there is no remote


@dataclass(frozen=True)
class BranchShown(SessionSignal):
    branch: Branch | None  # None outside a repository


@dataclass(frozen=True)
class SubjectsShown(SessionSignal):
    subjects: tuple[tuple[str, str], ...]  # each commit that the repository still has, with its subject


@dataclass(frozen=True)
class GitWorkStarted(SessionSignal):
    work: GitWork


@dataclass(frozen=True)
class GitWorkEnded(SessionSignal):
    """The work is over. It has succeeded if it has no `error` and was not `cancelled`."""

    work: GitWork
    error: str = ""  # the cause and the fix
    by_hook: bool = False  # a hook refused, so the same command without hooks may succeed
    cancelled: bool = False
    text: str = ""  # the drafted message, or a pull request's text that its page could not be given
    url: str = ""  # the page to open
