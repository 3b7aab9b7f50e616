"""What a run needs of the place where it works, be that a private copy or the person's folder."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Protocol

from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol.events import CommitPrepared
from ctor_desktop.sandbox.blanking import Secrets
from ctor_desktop.system.processes import Finished, Process


@dataclass(frozen=True)
class CommitRequest:
    """What a checkout needs to know to commit a task."""

    message: str
    plan: bytes | None  # the plan file with the task's ticks, or None to leave it out
    accept_plan: Callable[[bytes, bytes], bytes]  # given that and what the hooks made of it, returns the one to commit
    hooks: SandboxProfile | None  # the sandbox that the hooks get, or None to commit without them
    signoff: bool = False
    secrets: Secrets = field(default_factory=Secrets)  # the granted values that it must not add


@dataclass(frozen=True)
class Commit:
    """A commit that is in the person's repository, and on no branch yet."""

    id: str
    parent: str  # empty for a repository's first
    branch: str
    files: tuple[str, ...]  # from the project
    snapshot: str  # the checkout's snapshot that holds just what this does, or empty if none does
    before_hooks: str = ""  # the tree that the hooks were given


@dataclass(frozen=True)
class Stage:
    """A place that holds exactly a commit's files, to run its checks in."""

    run: Callable[[Process, SandboxProfile], Awaitable[Finished]]
    is_copy: bool  # so programs outside the sandbox, such as Docker's daemon, see other files


class CommitRefused(Exception):
    """The work cannot be committed as it is, and the agent can mend that."""

    def __init__(self, finished: Finished, by_hook: bool = False) -> None:
        super().__init__(finished.text)
        self.by_hook = by_hook
        self.finished = finished


class Checkout(Protocol):
    """The place where a run works. `OwnCheckout` and `InPlace` implement it."""

    async def snapshot(self) -> str:
        """An id for the files as they are now. Two are equal if no file that a commit could hold has changed."""

    async def added_since(self, snapshot: str) -> list[str]:
        """The files that are new since a snapshot, as paths from the project."""

    async def staged(self, paths: Collection[str]) -> list[str]:
        """Those of the files for which the agent has run `git add`."""

    async def commit(self, request: CommitRequest) -> Commit | None:
        """Commit the work in hand on top of the branch as it is now. None means that there is nothing to commit."""

    def showing(self, commit: Commit) -> AbstractAsyncContextManager[Stage | None]:
        """A place to check exactly the commit's files in. It is None where none can be had."""

    async def land(self, commit: Commit) -> bool:
        """Put a commit on the person's branch.

        Returns False, having done nothing, if the branch has moved meanwhile.
        """

    async def has_landed(self, prepared: CommitPrepared) -> bool:
        """Whether a commit that was prepared before a pause is on the branch, once its landing has been finished."""
