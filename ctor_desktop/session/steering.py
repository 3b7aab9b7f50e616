"""What the person types to steer the agent: messages that wait for its next request, and commands of their own."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.own import OwnCheckout
from ctor_desktop.git.command import GitError
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol import slash_commands
from ctor_desktop.protocol.requests import new_request_id
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.session_checkout import place_session
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.errors import Declined
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.mentions import Enclosures
from ctor_desktop.system.live_output import LiveOutput
from ctor_desktop.system.processes import Process, ProcessError, shell_argv
from ctor_desktop.system.screen import plain_output
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.shell import MAX_SECONDS, result_of
from ctor_desktop.tools.skills import find_skills

_SLASH_WORD = re.compile(r"/[\w:-]+(?=\s|$)")


def check_slash_word(text: str, skills: Collection[str]) -> None:
    """Raise `Declined` for a message that starts like a command and is none. A path or a skill's name may start one."""
    found = _SLASH_WORD.match(text)
    if not found or found[0][1:] in skills:
        return
    word, own = found[0], slash_commands()
    if word.lower() in own:
        raise Declined(tr("{command} takes nothing after it.", command=word.lower()))
    with suppress(OSError):  # a name that is too long is no path
        if Path(word).exists():
            return
    close = get_close_matches(word.lower(), [*own, *(f"/{name}" for name in skills)], 1)
    problem = tr("There is no command {word}.", word=word[:60])
    guess = tr("Did you mean {command}?", command=close[0]) if close else ""
    raise Declined(" ".join(filter(None, [problem, guess, tr("To send it as a message, put a word before it.")])))


class Steering:
    """Records and takes back waiting messages, runs the person's `!commands`, and finds where the agent works."""

    def __init__(self, log: SessionLog, environment: Environment, context: RunContext) -> None:
        self._log = log
        self._environment = environment
        self._context = context
        self._running: set[asyncio.Task[None]] = set()

    def check_prose(self, text: str) -> None:
        """Raise `Declined` for a message that is meant as a `/` command and is none."""
        if text.startswith("/"):
            check_slash_word(text, find_skills(self._environment.policy_context(e.LEAD))[0])

    def message_events(self, text: str, enclosed: Enclosures, joins_turn: bool) -> list[e.Event]:
        """The events that record a message. It waits if a turn is at work, others wait, or a hook must see it first."""
        if not (joins_turn or self._log.state.unsent or self._environment.settings.hooks.get("UserPromptSubmit")):
            return [e.UserMessage(text, enclosed.images), *enclosed.notes]
        notes = tuple(each.text for each in enclosed.notes if isinstance(each, e.ModelNote))
        notices = [each for each in enclosed.notes if isinstance(each, e.UserNotice)]
        return [e.UserMessage(text, enclosed.images, waiting=True, notes=notes), *notices]

    def take_back(self, record: int) -> None:
        """Give a waiting message back to the person."""
        if (message := self._log.state.unsent.get(record)) is None:
            raise Declined(tr("The agent has that message already."))
        self._log.append(e.LEAD, e.MessageTakenBack(record))
        self._log.publish(s.Returned(self._log.session, message.text, ""))

    async def locate_work(self) -> None:
        """Publish the folder that holds the files which the agent works on."""
        folder = self._environment.project
        if checkout := await self._agents_checkout():
            await checkout.copy.disarm()  # the person's shell may run git there
            folder = checkout.folder
        self._log.publish(s.WorkLocated(self._log.session, str(folder)))

    async def start_command(self, line: str) -> None:
        """Start the person's own command where the agent works, with all their rights. It starts no turn."""
        if not line:
            raise Declined(tr("Write a command after the !, as in !git status."))
        in_checkout = await self._agents_checkout() is not None
        started = e.OwnCommandStarted(new_request_id(), line, in_checkout)
        self._log.append(e.LEAD, started)
        task = asyncio.create_task(self._run(started))
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def stop_commands(self) -> bool:
        """End the person's commands, and those that a crash left open. Returns whether there were any."""
        had_any = bool(self._log.state.own_commands)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
        left = [(e.LEAD, e.OwnCommandFinished(key, "interrupted", "")) for key in self._log.state.own_commands]
        self._log.append_each(left, insist=True)
        return had_any

    async def _agents_checkout(self) -> OwnCheckout | None:
        """The checkout that the agent works in, if it has one. After a restart, this opens it again."""
        if run := self._log.state.active_run:
            return await self._environment.checkouts.reopen(run)
        await place_session(self._context, resuming=False)
        return self._environment.checkouts.in_use

    async def _run(self, started: e.OwnCommandStarted) -> None:
        log, printed = self._log, ""

        def show(text: str) -> None:
            nonlocal printed
            printed = (printed + text)[-self._environment.result_bytes[e.LEAD] :]
            log.publish(s.CallOutput(log.session, e.LEAD, started.id, text))

        live = LiveOutput(show)
        process = Process(
            shell_argv(started.command), self._environment.project, timeout=MAX_SECONDS, on_output=live.take
        )
        try:
            result = result_of(await self._environment.run(process, SandboxProfile.NONE))
            self._finish(started, result.outcome, result.output)
        except (ProcessError, GitError) as error:
            self._finish(started, "failed", str(error))
        except asyncio.CancelledError:
            live.flush()
            self._finish(started, "interrupted", f"{plain_output(printed).rstrip()}\n[Stopped]".lstrip())
            raise

    def _finish(self, started: e.OwnCommandStarted, outcome: e.Outcome, output: str) -> None:
        output = abridged(output, self._environment.result_bytes[e.LEAD])
        note = e.ModelNote(prompt("own-command", command=started.command, output=output))
        finished = e.OwnCommandFinished(started.id, outcome, output)
        self._log.append_each([(e.LEAD, finished), (e.LEAD, note)], insist=True)
