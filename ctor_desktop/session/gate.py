"""Puts the policy's verdict into effect: asks the person when it says to, and remembers what they allowed."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from ctor_desktop.language import tr
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import Ask, Connects, Effect, Grant, Reaches, Refuse, Verdict, Writes
from ctor_desktop.permissions.policy import decide
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Allow, Approval, Deny
from ctor_desktop.runs.review import approval_modes
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.pending_requests import PendingRequests
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.tools.tool import Denied, Preview, Refused, ToolError


@dataclass(frozen=True)
class PermissionRequest:
    """What an agent's call wants to do, as it is put to the gate."""

    agent: str
    call: str  # empty if a running command or the app itself asks
    tool: str
    effects: Sequence[Effect]
    preview: Callable[[], Awaitable[Preview]]


class Gate:
    """Stands between every call and its effects. `permissions.policy.decide` makes the decision."""

    def __init__(self, log: SessionLog, requests: PendingRequests, environment: Environment) -> None:
        self._log = log
        self._requests = requests
        self._environment = environment
        self._allowed_hosts: set[tuple[str, bool]] = set()
        self._answers: dict[Reaches | Connects, bool] = {}  # to running commands
        self._asking: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        environment.watchers.append(self.reconsider)

    async def authorize(self, request: PermissionRequest) -> SandboxProfile:
        """Return the sandbox for a call that may run, asking the person if need be. Raises `Refused` or `Denied`."""
        while isinstance(verdict := self._judge(request), Ask):
            if await self._ask(request, verdict):
                verdict = self._judge(request)  # the answer may have changed the mode
                break
        if isinstance(verdict, Refuse):
            raise Refused(verdict.reason)
        return verdict.profile

    async def may_reach(self, host: str, private: bool) -> bool:
        """Whether a sandboxed command may connect to a host."""
        if private:  # this may follow an Allow for the name at once, and must not look like the same question
            title = tr("Let a command reach {host} at a private address", host=host)
        else:
            title = tr("Let a command reach {host}", host=host)
        return await self._command_may("shell", Reaches(host, private), title, f"reach {host}")

    async def may_connect(self, port: int) -> bool:
        """Whether a sandboxed command may connect to the person's server on a port of localhost.

        A refusal holds until the next turn. The journal keeps an Allow until the run is over.
        """
        title = tr("Let a command connect to your server on port {port}", port=port)
        return await self._command_may("port", Connects(port), title, f"connect to port {port}")

    async def may_reach_unasked(self, host: str, private: bool) -> bool:
        """As `may_reach`, for work in the background, which never asks."""
        return self.grants(Reaches(host, private)) is not None

    async def may_connect_unasked(self, port: int) -> bool:
        """As `may_connect`, for work in the background, which never asks."""
        return isinstance(self._verdict(e.LEAD, "port", [Connects(port)]), Grant)

    def grants(self, effect: Effect) -> SandboxProfile | None:
        """The sandbox that a command would get without a question, or None if it would be refused or asked about."""
        verdict = self._verdict(e.LEAD, "shell", [effect])
        return verdict.profile if isinstance(verdict, Grant) else None

    def reconsider(self) -> None:
        """Judge the waiting requests again, after the mode or the rules may have changed."""
        self._answers.clear()
        self._requests.reconsider()

    async def _command_may(self, tool: str, effect: Reaches | Connects, title: str, deed: str) -> bool:
        """Judge a running command's connection. An installer opens many at once, and the person is asked once."""

        async def preview() -> Preview:
            return Preview(title)

        async with self._asking[deed]:
            if effect not in self._answers:
                try:
                    await self.authorize(PermissionRequest(e.LEAD, "", tool, [effect], preview))
                    self._answers[effect] = True
                except ToolError as error:  # the command itself learns only that it was refused
                    self._answers[effect] = False
                    self._log.append(e.LEAD, e.ModelNote(f"[CTOR] A command could not {deed}. {error}"))
            return self._answers[effect]

    def _judge(self, request: PermissionRequest) -> Verdict:
        return self._verdict(request.agent, request.tool, request.effects)

    def _verdict(self, agent: str, tool: str, effects: Sequence[Effect]) -> Verdict:
        effects = [self._with_earlier_answers(effect) for effect in effects]
        policy = self._environment.policy_context(agent)
        verdict = decide(tool, effects, policy)
        if self._log.agents[agent].kind == "challenger":  # the person started it, and it holds nothing up by asking
            return Refuse("That needs the person's approval. Do without.") if isinstance(verdict, Ask) else verdict
        if policy.mode is self._log.state.mode or not isinstance(verdict, Grant):
            return verdict
        # Plan mode runs some things unasked, and a sub-agent that plans by itself must gain nothing by that.
        others = [each for each in effects if not (isinstance(each, Writes) and self._log.may_draft(each.path))]
        leads = decide(tool, others, replace(policy, mode=self._log.state.mode))
        return leads if isinstance(leads, Refuse) else replace(leads, profile=verdict.profile)

    def _with_earlier_answers(self, effect: Effect) -> Effect:
        """Mark a host or a port that the person has already allowed."""
        match effect:
            case Reaches() if (effect.host, effect.private) in self._allowed_hosts:
                return Reaches(effect.host, vouched=True)
            case Connects() if f"port({effect.port})" in self._log.state.allowed_for_run:
                return Connects(effect.port, allowed=True)
        return effect

    async def _ask(self, request: PermissionRequest, ask: Ask) -> bool:
        """Ask the person. Returns True if they allowed the call, and False if the question no longer stands."""
        preview = await request.preview()
        if self._judge(request) != ask:
            return False
        diff = self._environment.grants.secrets.blank(preview.diff)
        approval = Approval(preview.title, ask.reason, preview.command, diff, ask.always, self._modes())
        approval = replace(approval, under_way=not request.call)
        answer = await self._requests.ask(request.agent, request.call, approval, lambda: self._judge(request) != ask)
        if isinstance(answer, Deny):
            raise denied(answer)
        if isinstance(answer, Allow):
            self._remember(request, ask, answer)
        return answer is not None

    def _modes(self) -> tuple[Mode, ...]:
        """The modes to offer with a request. A plan that runs without a review offers them with its first one."""
        state = self._log.state
        run = state.active_run
        if run is None or run.approved or run.offered_modes or state.mode is Mode.BYPASS:
            return ()
        return tuple(
            mode for mode in approval_modes(state, self._environment.policy_context(e.LEAD)) if mode != state.mode
        )

    def _remember(self, request: PermissionRequest, ask: Ask, answer: Allow) -> None:
        """Apply what the person's answer allows beyond this call: a host, a mode or a lasting rule."""
        for effect in request.effects:
            if isinstance(effect, Reaches):
                self._allowed_hosts |= {(effect.host, effect.private), (effect.host, False)}
        if answer.mode:
            self._log.append(e.LEAD, e.ModeChanged(answer.mode))
        if answer.always and ask.always:
            try:
                self._environment.allow_always(ask.always)
            except SettingsError as error:
                self._log.append(
                    e.LEAD,
                    e.UserNotice(tr("Allowed this once, but the rule was not saved. {error}", error=error), "warning"),
                )
        self._requests.reconsider()


def denied(answer: Deny) -> Denied:
    return Denied(f"The person did not allow it. {answer.reason}".strip())
