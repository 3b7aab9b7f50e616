"""Runs one turn of a session in a terminal."""

import asyncio
import sys
import threading
import time
import uuid
import webbrowser
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from enum import IntEnum
from pathlib import Path

from ctor_desktop.app.runtime import Runtime
from ctor_desktop.git.command import is_repository
from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import git as g
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.requests import Approval, Deny
from ctor_desktop.protocol.sign_in import AccountChanged, SignIn, SignOut
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.slash import OwnCommand, parse_command
from ctor_desktop.runs.status import RunState, run_status
from ctor_desktop.store.grants import granted
from ctor_desktop.terminal.git_steps import GitStep, GitSteps, NotDone
from ctor_desktop.terminal.notices import Notices
from ctor_desktop.terminal.printer import Printer
from ctor_desktop.terminal.prompts import Prompts
from ctor_desktop.terminal.typed_lines import typed_lines

TAKE_BACK = "/back"


class Exit(IntEnum):
    """The exit statuses of `ctor`."""

    FINISHED = 0
    ERROR = 1
    WAITING = 3  # 2 is argparse's, for wrong usage


class FrontEnd:
    """Sends commands to the core for one session, prints what comes back, and asks the person when it must."""

    def __init__(self, full_access: bool, on_unread: Callable[[], None]) -> None:
        self._printer = Printer(on_unread)
        self._prompts = Prompts(self._printer, self._try_checks, self._take_late_line)
        self._typed: list[str] = []  # the lines that are still to be sent to the agent
        self._runtime = Runtime(self._receive, full_access, attended=False)
        self._state = SessionState()
        self._session = ""
        self._changed = asyncio.Event()
        self._signals: list[s.Output] = []
        self._servers: tuple[s.ServerStatus, ...] = ()
        self._git_working = False
        self._challenging = False
        self._trying_checks = False
        self._notices = Notices()
        self._failed = False  # the person's own command failed, or a hook refused their message

    async def close(self) -> None:
        await self._runtime.close()
        await self._runtime.tidy()

    async def sessions(self) -> tuple[s.SessionSummary, ...] | None:
        """List the stored sessions. Returns None if they cannot be read, and the reason has then been printed."""
        await self._runtime.handle(c.ListSessions())
        return next((each.sessions for each in self._signals if isinstance(each, s.SessionsListed)), None)

    async def list_sessions(self) -> Exit:
        sessions = await self.sessions()
        for each in sessions or ():
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.updated))
            self._printer.line(f"{each.id}  {when}  {each.project}  {each.title}")
        return Exit.ERROR if sessions is None else Exit.FINISHED

    async def open_latest(self, project: Path, mode: Mode | None) -> bool:
        """Open the project's latest session, and return whether that worked."""
        sessions = await self.sessions()
        latest = next((each.id for each in sessions or () if each.project == str(project)), None)
        if latest is None and sessions is not None:
            self._printer.warn(f"There is no session to resume in {project}.")
        return latest is not None and await self.open(latest, None, mode)

    async def open(self, session: str | None, project: Path | None, mode: Mode | None) -> bool:
        """Open a stored session, or a new one in `project`, and return whether that worked."""
        self._session = session or uuid.uuid4().hex
        await self._runtime.handle(c.Open(self._session, str(project or ""), mode))
        return any(isinstance(each, s.Opened) for each in self._signals)

    async def follow_project(self, project: Path) -> bool:
        """If the session's folder is gone, point the session to `project`. Returns whether it has a folder."""
        if Path(self._state.origin).exists():
            return True
        await self._runtime.handle(c.MoveProject(self._session, str(project)))
        return self._state.origin == str(project)

    async def repair(self) -> Exit:
        """Set a damaged journal aside, and keep what can be read of it."""
        await self._runtime.handle(c.RepairJournal())
        return Exit.ERROR if await self.sessions() is None else Exit.FINISHED

    async def stop(self) -> None:
        """Stop a turn that is at work. A review or a question goes on waiting."""
        if self._state.own_commands or (self._state.turn_open and not self._state.waiting):
            await self._runtime.handle(c.Stop(self._session))

    async def trust(self) -> Exit:
        """Show the project's untrusted settings, and ask the person whether to trust them."""
        pending = next((each for each in self._signals if isinstance(each, s.Untrusted)), None)
        if pending is None:
            self._printer.line("The project has no settings that wait for your trust.")
            return Exit.FINISHED
        for name, text in pending.files:
            self._printer.line(f"\n{name}\n{text}")
        try:
            if await self._prompts.confirm("These can start programs and widen the agent's rights. Trust them?"):
                return Exit.FINISHED if await self._send(c.Trust(self._session, pending.digest)) else Exit.ERROR
        except EOFError:
            return Exit.WAITING
        return Exit.FINISHED

    async def sign_in(self, server: str, for_later: bool) -> Exit:
        """Sign in to an MCP server in the browser. If that is `for_later`, it is an error that no keyring keeps it."""
        if not (account := self._account_at(server)):
            return Exit.ERROR
        await self._runtime.handle(SignIn(account))
        if (news := await self._account_news()).url:
            self._printer.line(f"Sign in to {server} in a browser on this computer. If none opens, go to:\n{news.url}")
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(news.url,), daemon=True).start()
            news = await self._account_news()
        if news.error or news.remark:
            self._printer.warn(news.error or news.remark)
        if news.error or (news.remark and for_later):
            return Exit.ERROR
        self._printer.line(f"Signed in to {server}.")
        self._notices.signing = ""
        return Exit.FINISHED

    async def sign_out(self, server: str) -> Exit:
        if not (account := self._account_at(server)):
            return Exit.ERROR
        await self._runtime.handle(SignOut(account))
        news = await self._account_news()
        if news.error:
            self._printer.warn(news.error)
            return Exit.ERROR
        self._printer.line(news.remark or f"Signed out of {server}.")
        return Exit.FINISHED

    def _account_at(self, server: str) -> str:
        """The id of the account at an MCP server. If there is none, the reason is printed."""
        accounts = {each.name: each.account for each in self._servers}
        if server not in accounts:
            self._printer.warn(f"There is no MCP server {server}. This project has: {', '.join(accounts) or 'none'}.")
        elif not accounts[server]:
            self._printer.warn(f'{server} takes no sign-in. That needs a "url", and no Authorization in "headers".')
        self._notices.signing = server
        return accounts.get(server, "")

    async def _account_news(self) -> AccountChanged:
        while not (news := next((each for each in self._signals if isinstance(each, AccountChanged)), None)):
            await self._next_change()
        self._signals.remove(news)
        return news

    async def turn(self, message: str) -> Exit:
        """Send the message, or resume if there is none, and answer requests until the turn ends."""
        state = self._state
        earlier_turn = state.last_turn
        finished_run = state.run if state.run and state.run.finished else None
        earlier_challenge = finished_run and finished_run.challenge.ended
        if message or not state.waiting or state.resumable:
            command = c.Send(self._session, message) if message else c.Resume(self._session)
            if not await self._send(command):
                return Exit.ERROR
            if isinstance(parse_command(message), OwnCommand):
                return await self._own_commands_end()
            if wanted := next((each for each in self._signals if isinstance(each, s.ChangesWanted)), None):
                scope = wanted.scope or state.first_scope(await is_repository(Path(state.project)))
                return await self._with_git(lambda git: git.show_changes(scope))
        if ending := await self._answer_requests():
            return ending
        if self._failed or (
            state.last_turn is not earlier_turn and state.last_turn and state.last_turn.ending == "failed"
        ):
            return Exit.ERROR
        if finished_run and (ended := finished_run.challenge.ended) is not earlier_challenge and ended and ended.error:
            return Exit.ERROR
        if state.run is None or (state.run is finished_run and state.run.finished):
            return Exit.FINISHED
        return Exit.FINISHED if run_status(state, state.run).state is RunState.FINISHED else Exit.WAITING

    async def work_apart(self) -> bool:
        """Give the session a checkout of its own, unless it has one. Returns whether it has."""
        if self._state.worktree is None:
            await self._send(g.NewBranch(self._session, "", own_checkout=True))
        return self._state.worktree is not None

    async def take_git_step(self, step: GitStep) -> Exit:
        return await self._with_git(lambda git: git.take(step))

    async def _with_git(self, work: Callable[[GitSteps], Awaitable[None]]) -> Exit:
        try:
            await work(GitSteps(self._session, self._printer, self._perform, self._prompts.confirm))
        except NotDone as error:
            if str(error):
                self._printer.warn(str(error))
            return Exit.ERROR
        except EOFError:
            return Exit.WAITING
        return Exit.FINISHED

    async def _perform(self, command: c.SessionCommand) -> list[s.Output]:
        """Send a command, and see through any work that it starts. Raises `EOFError` if a request is left waiting."""
        earlier_turn = self._state.last_turn
        await self._send(command)
        if (self._git_working or self._state.turn_open) and await self._answer_requests():
            raise EOFError
        if (turn := self._state.last_turn) is not earlier_turn and turn and turn.ending == "failed":
            raise NotDone
        return self._signals

    async def _answer_requests(self) -> Exit | None:
        """Answer requests until the session is idle. Returns an exit status if it cannot get that far."""
        state = self._state
        while state.turn_open or state.waiting or state.own_commands or self._challenging or self._git_working:
            if not state.waiting:
                await self._follow_work()
            elif ending := await self._answer_request(next(iter(state.waiting.values()))):
                return ending
        return None

    async def _own_commands_end(self) -> Exit:
        """Wait for the person's `!command`. A request that waits in the session goes on waiting."""
        while self._state.own_commands:
            await self._next_change()
        return Exit.ERROR if self._failed else Exit.FINISHED

    async def _follow_work(self) -> None:
        """Wait for the next output while a countdown ticks, and send what the person types meanwhile."""
        lines = self._typed
        with nullcontext() if self._prompts.reading else typed_lines(lines, self._changed), suppress(TimeoutError):
            await asyncio.wait_for(self._next_change(), 1 if self._printer.count_down() else None)
        while lines:
            if (line := lines.pop(0)) != TAKE_BACK:
                await self._runtime.handle(c.Send(self._session, line))
            elif self._state.unsent:
                await self._runtime.handle(c.TakeBack(self._session, max(self._state.unsent)))
            else:
                self._printer.warn("No message is waiting.")

    def _take_late_line(self, line: str) -> None:
        """Treat a line that answers no question as any that is typed while the agent works."""
        if line and sys.stdin.isatty():
            self._typed.append(line)
        elif line:
            self._printer.warn(f"No question was waiting for this answer: {line}")
        self._changed.set()

    async def _answer_request(self, asked: e.Asked) -> Exit | None:
        """Put a request to the person and send their answer. Returns an exit status if the turn cannot go on."""
        asking = asyncio.create_task(self._prompts.ask(asked.request))
        asking.add_done_callback(lambda _: self._changed.set())
        try:
            while not asking.done():
                if asked.id not in self._state.waiting:
                    self._printer.line("That no longer needs an answer.")
                    return None
                await self._next_change()
            answer = asking.result()
        except EOFError:
            if not isinstance(asked.request, Approval):
                self._printer.line("Waiting for you. Answer with `ctor --resume`, or in the window.")
                return Exit.WAITING
            answer = Deny("It needs approval, and nobody is there to ask.")
        finally:
            asking.cancel()
        return None if await self._send(c.Respond(self._session, asked.id, answer)) else Exit.ERROR

    async def _try_checks(self) -> None:
        """Try the checks of the plan under review, and again for as long as the person grants what they lacked."""
        commands: list[c.Command] = [c.TryChecks(self._session, True)]
        while commands:
            for command in commands:
                await self._send(command)
            while self._trying_checks:
                await self._next_change()
            for tried in self._state.trials.values():
                self._printer.line(f"{tried.prospect.capitalize()}: {tried.command}")
            stored = granted(Path(self._state.origin))
            wanted = [rule for rule in self._state.wanted_grants if rule not in stored]
            chosen = await self._prompts.choose_grants(wanted) if wanted else ()
            commands = [c.SetGrant(self._session, rule, True) for rule in chosen]

    async def _send(self, command: c.Command) -> bool:
        """Send a command to the core, and return whether it was accepted."""
        self._signals.clear()
        await self._runtime.handle(command)
        if any(isinstance(each, s.Returned) for each in self._signals):
            return False
        if isinstance(command, c.Respond | c.Resume):  # the core refuses these with a notice
            return not any(isinstance(each, s.Notice) for each in self._signals)
        return True

    async def _next_change(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    def _note_outcome(self, event: e.Event) -> None:
        """Follow how the person's own commands and messages fare."""
        match event:
            case e.OwnCommandFinished():
                self._failed = event.outcome != "ok"
            case e.MessageTakenBack():
                self._failed = bool(event.refusal)
            case e.AssistantMessage():
                self._failed = False
            case e.UserMessage(waiting=True) if self._state.turn_open:
                self._printer.line(f"Waiting for the agent's next step. {TAKE_BACK} takes it back.")

    def _receive(self, output: s.Output) -> None:
        """Print one output of the core, and keep the session's state up to date with it."""
        self._printer.take(output)
        for warning in self._notices.take(output, self._state):
            self._printer.warn(warning)
        self._changed.set()
        match output:
            case s.Busy(work="challenge"):
                self._challenging = output.busy
            case s.Busy(work="trying checks"):
                self._trying_checks = output.busy
            case e.Record():
                self._note_outcome(output.event)
                self._state.apply(output)
            case s.ServersChanged():
                self._servers = output.servers
            case s.Delta() | s.CallOutput() | s.JobsChanged():
                pass
            case _:
                self._signals.append(output)
                if isinstance(output, g.GitWorkStarted | g.GitWorkEnded):
                    self._git_working = isinstance(output, g.GitWorkStarted)
                if isinstance(output, s.Opened):
                    self._state = SessionState()
                    for record in output.records:
                        self._state.apply(record)
