"""What the person can do with a session's changes and its branch, whether or not it has a run."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import get_args

from ctor_desktop.changes import publishing
from ctor_desktop.changes.branches import current_branch, new_branch
from ctor_desktop.changes.commits import commit_changes, subjects_of
from ctor_desktop.changes.drafts import drafting_task, message_in
from ctor_desktop.changes.reverts import revert, undo_revert
from ctor_desktop.changes.scopes import ChangeReader
from ctor_desktop.checkout.checkout import CommitRefused
from ctor_desktop.git.command import GitError
from ctor_desktop.language import tr
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol.commands import ChangeScope, ShowChanges
from ctor_desktop.protocol.signals import ChangesShown, ChangesWanted
from ctor_desktop.runs.changes import changes_of
from ctor_desktop.runs.context import RunContext
from ctor_desktop.session.engine import Engine
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined, UnhandledCommand, explain
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.turns import Turns
from ctor_desktop.system.processes import uninterrupted
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.tool import ToolError

HOOK_OUTPUT_BYTES = 6_000
Work = Callable[[], Awaitable[tuple[str, str] | None]]  # returns any page to open, and any text for the person


class GitControls:
    """Carries out `ShowChanges` and each `GitCommand`. What may take long goes on in the background."""

    def __init__(
        self, log: SessionLog, environment: Environment, turns: Turns, engine: Engine, context: RunContext
    ) -> None:
        self._log = log
        self._state = log.state
        self._environment = environment
        self._turns = turns
        self._engine = engine
        self._context = context
        self._reader = ChangeReader(log.state, context.checkouts)
        self._task: asyncio.Task[None] | None = None
        self._work: g.GitWork | None = None

    async def handle(self, command: g.GitCommand | ShowChanges) -> None:
        context = self._context
        match command:
            case ShowChanges():
                self._log.publish(await self._changes(command))
            case g.ShowBranch():
                await self._show_branch()
            case g.ShowSubjects():
                self._log.publish(g.SubjectsShown(command.session, await subjects_of(context.project, command.commits)))
            case g.CancelGitWork():
                await self.cancel()
            case g.DraftMessage():
                await self._start("draft", partial(self._draft, command))
            case g.CommitChanges():
                await self._start("commit", partial(self._commit, command))
            case g.Push():
                await self._start("push", partial(publishing.push, context, command.hooks))
            case g.OpenPullRequest():
                await self._start("pull request", partial(publishing.open_pull_request, context, command.hooks))
            case _:
                await self._change(command)

    def show_changes(self, word: str) -> None:
        """Have the front end show the changes, as `/diff` does. `word` is empty, or names a scope."""
        scopes: tuple[ChangeScope, ...] = get_args(ChangeScope)
        scope = next((each for each in scopes if each == word), None)
        if word and scope is None:
            raise Declined(tr("/diff takes nothing, or one of these: {scopes}.", scopes=", ".join(scopes)))
        self._log.publish(ChangesWanted(self._log.session, scope))

    async def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _change(self, command: g.GitCommand) -> None:
        """Carry out a command that changes files or the branch at once."""
        self._check_at_rest()
        await self._make_way()
        match command:
            case g.NewBranch():
                await new_branch(self._context, command.name.strip(), command.own_checkout)
                await self._show_branch()
            case g.RevertChange():
                await uninterrupted(revert(self._context, command))
            case g.UndoRevert() if self._state.work.reverts:
                await uninterrupted(undo_revert(self._context))
            case g.UndoRevert():
                raise Declined(tr("There is no revert to undo."))
            case _:
                raise UnhandledCommand(command)

    async def _changes(self, command: ShowChanges) -> ChangesShown:
        state, checkouts = self._state, self._context.checkouts
        shown = ChangesShown(command.session, command.task, (), state.project, command.scope)
        try:
            if command.scope != "run":
                if self._reader.checkouts is not checkouts:  # the session has left a linked worktree
                    self._reader = ChangeReader(state, checkouts)
                reader = self._reader
                changes = await reader.read(command.scope)
                return replace(shown, files=await reader.listed(changes), base=changes.base, unlisted=changes.unlisted)
            if state.run is None:
                return replace(shown, error=tr("This session has not carried out a plan."))
            files, folder = await changes_of(state, state.run, checkouts, command.task)
            return replace(shown, files=files, folder=str(folder))
        except GitError as error:
            return replace(shown, error=str(error))

    async def _show_branch(self) -> None:
        self._log.publish(g.BranchShown(self._log.session, await current_branch(self._state)))

    async def _draft(self, command: g.DraftMessage) -> tuple[str, str]:
        await self._engine.check_ready()
        wishes = "\n\n".join(self._log.agents.lead.history.persons_words[-3:])
        task = await drafting_task(self._context, command.paths, wishes)
        result = await self._engine.consult(tr("Commit message"), task, None)
        if result.outcome != "ok":
            raise Declined(result.output)
        return "", message_in(result.output)

    async def _commit(self, command: g.CommitChanges) -> None:
        if self._state.own_branch:  # in the person's folder, a commit is no more in the agent's way than their own git
            self._check_at_rest()
        await commit_changes(self._context, command)

    def _check_at_rest(self) -> None:
        if self._turns.running and not self._state.waiting:
            raise Declined(tr("The agent is working. Stop it first."))

    async def _make_way(self) -> None:
        """Cancel a draft, and refuse if other work is going on."""
        if self._work == "draft":
            await self.cancel()
        if self._work:
            raise Declined(tr("A commit or a push is under way. Wait for it, or cancel it."))

    async def _start(self, work: g.GitWork, do: Work) -> None:
        await self._make_way()
        self._work, self._task = work, asyncio.create_task(self._carry_out(work, do))
        await asyncio.sleep(0)  # once it has begun, it reports its end even if it is cancelled

    async def _carry_out(self, work: g.GitWork, do: Work) -> None:
        self._log.publish(g.GitWorkStarted(self._log.session, work))
        ended = g.GitWorkEnded(self._log.session, work)
        try:
            await self._environment.refresh()  # for the settings of a commit, and the secrets that it must not hold
            url, text = await do() or ("", "")
            ended = replace(ended, url=url, text=text)
            await self._show_branch()
        except asyncio.CancelledError:
            ended = replace(ended, cancelled=True)
        except CommitRefused as refusal:
            cause = tr("A hook refused, and nothing was changed. Mend what it names, and try again.")
            output = abridged(str(refusal).strip(), HOOK_OUTPUT_BYTES)
            ended = replace(ended, error=f"{cause}\n{output}" if refusal.by_hook else output, by_hook=refusal.by_hook)
        except Exception as error:
            ended = replace(ended, error=str(error) if isinstance(error, ToolError) else explain(error))
        self._work = None
        self._log.publish(ended)
