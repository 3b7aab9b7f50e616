"""What `ctor` can do with a session's changes: show them, commit them, merge them and publish them."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, TypeVar

from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol import signals as s
from ctor_desktop.terminal.printer import Printer

GitStep = Literal["commit", "merge", "push", "pull-request"]
Reply = TypeVar("Reply")
# Sends a command and waits until the work that it starts is over. Returns the signals that came meanwhile.
Perform = Callable[[c.SessionCommand], Awaitable[Sequence[s.Output]]]


class NotDone(Exception):
    """A step was not done. Any message says why; with none, the core has said so already."""


class GitSteps:
    """Carries out the steps that the person's flags ask for."""

    def __init__(
        self, session: str, printer: Printer, perform: Perform, confirm: Callable[[str], Awaitable[bool]]
    ) -> None:
        self._session = session
        self._printer = printer
        self._perform = perform
        self._confirm = confirm

    async def show_changes(self, scope: c.ChangeScope) -> None:
        shown = await self._changes(scope)
        self._printer.line("".join(file.diff for file in shown.files).removesuffix("\n") or "Nothing has changed.")
        if shown.unlisted:
            self._printer.warn(f"{shown.unlisted:,} more files have changed.")

    async def take(self, step: GitStep) -> None:
        match step:
            case "commit":
                await self._commit()
            case "merge":
                if any(
                    isinstance(each, s.Notice) for each in await self._perform(c.LeaveWorktree(self._session, step))
                ):
                    raise NotDone
            case "push":
                await self._work(g.Push(self._session))
            case "pull-request":
                ended = await self._work(g.OpenPullRequest(self._session))
                self._printer.line("\n\n".join(filter(None, [ended.url, ended.text])))

    async def _commit(self) -> None:
        """Show the suggested files and a drafted message, and commit if the person agrees."""
        files = [file for file in (await self._changes("uncommitted")).files if file.suggested]
        if not files:
            self._printer.line("There is nothing to commit.")
            return
        message = (await self._work(g.DraftMessage(self._session, tuple(file.path for file in files)))).text
        self._printer.line("\n".join([f"\n{message}\n", *(f"  {file.path}" for file in files)]))
        if not await self._confirm("Commit these files with this message?"):
            raise NotDone("Nothing was committed.")
        await self._work(g.CommitChanges(self._session, tuple((file.path, file.digest) for file in files), message))

    async def _changes(self, scope: c.ChangeScope) -> s.ChangesShown:
        shown = await self._ask(c.ShowChanges(self._session, "", scope), s.ChangesShown)
        if shown.error:
            raise NotDone(shown.error)
        return shown

    async def _work(self, command: g.GitCommand) -> g.GitWorkEnded:
        ended = await self._ask(command, g.GitWorkEnded)
        if ended.error:
            raise NotDone(ended.error)
        return ended

    async def _ask(self, command: c.SessionCommand, kind: type[Reply]) -> Reply:
        for each in await self._perform(command):
            if isinstance(each, kind):
                return each
        raise NotDone
