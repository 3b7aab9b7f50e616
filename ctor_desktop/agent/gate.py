"""Puts the policy's verdict into effect: asks the person when it says to, and remembers what they allowed."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from ctor_desktop.agent.desk import Desk
from ctor_desktop.agent.environment import Environment
from ctor_desktop.agent.log import SessionLog
from ctor_desktop.language import tr
from ctor_desktop.modes import Confinement, Mode
from ctor_desktop.permissions.effects import Ask, Effect, Grant, Reaches, Refuse, Verdict, Writes
from ctor_desktop.permissions.policy import decide
from ctor_desktop.planning.review import approval_modes
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Allow, Approval, Deny
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.tools.tool import Denied, Preview, Refused, ToolError


@dataclass(frozen=True)
class Passage:
    """Who wants to do what."""

    agent: str
    call: str  # empty if a running command or the app itself asks
    tool: str
    effects: Sequence[Effect]
    preview: Callable[[], Awaitable[Preview]]


class Gate:
    def __init__(self, log: SessionLog, desk: Desk, environment: Environment) -> None:
        self._log = log
        self._desk = desk
        self._environment = environment
        self._allowed_hosts: set[tuple[str, bool]] = set()
        self._host_answers: dict[tuple[str, bool], bool] = {}
        self._host_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def authorize(self, passage: Passage) -> Confinement:
        """The sandbox to use. Raises `Refused` or `Denied`."""
        while isinstance(verdict := self._judge(passage), Ask):
            if await self._ask(passage, verdict):
                verdict = self._judge(passage)  # the answer may have changed the mode
                break
        if isinstance(verdict, Refuse):
            raise Refused(verdict.reason)
        return verdict.confinement

    async def may_reach(self, host: str, private: bool) -> bool:
        """For a sandboxed command. An installer opens many connections at once, and the person is asked once."""

        async def preview() -> Preview:
            return Preview(tr("Let a command reach {host}", host=host))

        async with self._host_locks[host]:
            if (host, private) not in self._host_answers:
                try:
                    await self.authorize(Passage(e.LEAD, "", "shell", [Reaches(host, private)], preview))
                    self._host_answers[host, private] = True
                except ToolError as error:  # the command itself learns only that it was refused
                    self._host_answers[host, private] = False
                    self._log.append(e.LEAD, e.Noted(f"[CTOR] A command could not reach {host}. {error}"))
            return self._host_answers[host, private]

    def grants(self, effect: Effect) -> Confinement | None:
        """For work that must not ask: the sandbox that a command would get, or None if it would not just run."""
        verdict = self._verdict(e.LEAD, "shell", [effect])
        return verdict.confinement if isinstance(verdict, Grant) else None

    def reconsider(self) -> None:
        """The mode or the rules may have changed."""
        self._host_answers.clear()
        self._desk.reconsider()

    def _judge(self, passage: Passage) -> Verdict:
        return self._verdict(passage.agent, passage.tool, passage.effects)

    def _verdict(self, agent: str, tool: str, effects: Sequence[Effect]) -> Verdict:
        effects = [
            Reaches(effect.host, vouched=True)
            if isinstance(effect, Reaches) and (effect.host, effect.private) in self._allowed_hosts
            else effect
            for effect in effects
        ]
        situation = self._environment.situation(agent)
        verdict = decide(tool, effects, situation)
        if situation.mode is self._log.state.mode or not isinstance(verdict, Grant):
            return verdict
        # Plan mode runs some things unasked, and a sub-agent that plans by itself must gain nothing by that.
        others = [each for each in effects if not (isinstance(each, Writes) and self._log.may_draft(each.path))]
        leads = decide(tool, others, replace(situation, mode=self._log.state.mode))
        return leads if isinstance(leads, Refuse) else replace(leads, confinement=verdict.confinement)

    async def _ask(self, passage: Passage, ask: Ask) -> bool:
        """True if the person allowed it, and False if the question no longer stands."""
        preview = await passage.preview()
        if self._judge(passage) != ask:
            return False
        approval = Approval(preview.title, ask.reason, preview.command, preview.diff, ask.always, self._modes())
        approval = replace(approval, under_way=not passage.call)
        answer = await self._desk.ask(passage.agent, passage.call, approval, lambda: self._judge(passage) != ask)
        if isinstance(answer, Deny):
            raise denied(answer)
        if isinstance(answer, Allow):
            self._remember(passage, ask, answer)
        return answer is not None

    def _modes(self) -> tuple[Mode, ...]:
        """A plan that was executed without a review offers the review's modes with its first request."""
        state = self._log.state
        run = state.active_run
        if run is None or run.approved or run.offered_modes or state.mode is Mode.BYPASS:
            return ()
        return tuple(mode for mode in approval_modes(state, self._environment.situation(e.LEAD)) if mode != state.mode)

    def _remember(self, passage: Passage, ask: Ask, answer: Allow) -> None:
        for effect in passage.effects:
            if isinstance(effect, Reaches):
                self._allowed_hosts |= {(effect.host, effect.private), (effect.host, False)}
        if answer.mode:
            self._log.append(e.LEAD, e.ModeChanged(answer.mode))
        if answer.always and ask.always:
            try:
                self._environment.allow_always(ask.always)
            except SettingsError as error:
                self._log.append(
                    e.LEAD, e.Told(tr("Allowed this once, but the rule was not saved. {error}", error=error), "warning")
                )
        self._desk.reconsider()


def denied(answer: Deny) -> Denied:
    return Denied(f"The person did not allow it. {answer.reason}".strip())
