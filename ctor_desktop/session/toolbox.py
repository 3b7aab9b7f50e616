"""A session's tools, and the way of one call: from the model's arguments, through the gate, to its recorded result."""

import asyncio
import json
import os
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from copy import copy
from dataclasses import replace
from itertools import starmap, takewhile
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ctor_desktop.git.command import GitError
from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions.effects import CallsMcp, Effect, Reads, Runs, Writes
from ctor_desktop.protocol import events as e
from ctor_desktop.runs.context import PlanCall
from ctor_desktop.runs.finish import FinishStep
from ctor_desktop.session.builtin_tools import built_in_tools
from ctor_desktop.session.call_context import CallContext, PlanCallContext
from ctor_desktop.session.environment import Environment
from ctor_desktop.session.gate import Gate, denied
from ctor_desktop.session.history import History
from ctor_desktop.session.hooks import Hooks
from ctor_desktop.session.images import result_images
from ctor_desktop.session.instructions import nested_instructions
from ctor_desktop.session.log import SessionLog
from ctor_desktop.session.pending_requests import PendingRequests
from ctor_desktop.system.files import FileError, write_atomically
from ctor_desktop.system.paths import inside
from ctor_desktop.system.processes import ProcessError
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.shell import JobOutput
from ctor_desktop.tools.skills import LoadSkill, find_skills
from ctor_desktop.tools.tool import RESULT_BYTES, Result, Runnable, Team, Tool, ToolError

KEPT_BYTES = 20_000_000
NOT_RUN = "Not run: it was written before an earlier call's result was known. Send it again if it still applies."
_AFTER_FAILURE = "Not run, since an earlier call in this reply failed. Send it again if it still applies."


class Toolbox:
    """The tools that an engine offers its model. Every call goes through `perform`."""

    def __init__(
        self, log: SessionLog, environment: Environment, gate: Gate, requests: PendingRequests, hooks: Hooks
    ) -> None:
        self._log = log
        self._environment = environment
        self._gate = gate
        self._requests = requests
        self._hooks = hooks
        self._tools: dict[str, Tool] = {}

    @property
    def specs(self) -> list[ToolSpec]:
        """What a model is told of each tool."""
        return [tool.spec for tool in self._tools.values()]

    async def load(self) -> None:
        """List the tools anew, once the MCP servers have started."""
        self._tools = {tool.spec.name: tool for tool in (*built_in_tools(), *await self._environment.servers.tools())}
        if not find_skills(self._environment.policy_context(e.LEAD))[0]:
            del self._tools[LoadSkill.tool_name]

    def with_only(self, tools: Sequence[Tool]) -> "Toolbox":
        """A toolbox that offers just these tools. Their calls take the same way as any other."""
        toolbox = copy(self)
        toolbox._tools = {tool.spec.name: tool for tool in tools}
        return toolbox

    def fit_results(self, agent: str, window: int) -> None:
        """Let one result take about a fifth of the context window of this agent's model, which is 0 if not known."""
        self._environment.result_bytes[agent] = min(window * 3 // 5 or RESULT_BYTES, RESULT_BYTES)

    def run_context(self, agent: str) -> PlanCallContext:
        """The context for the app's own work on a plan between calls, such as a commit that a crash cut short."""
        return PlanCallContext(self._log, self._environment, self._gate, self._requests, agent)

    def reconsider_requests(self) -> None:
        """Withdraw the waiting requests that a change of mode has answered."""
        self._requests.reconsider()

    async def perform(self, agent: str, call: e.ToolCall, team: Team | None = None) -> Result:
        """Run a call and record its result. `team` is for an engine that has sub-agents."""
        history = self._log.agents[agent].history
        if call.name == FinishStep.tool_name and _follows_a_failure(history):
            self._log.append(agent, *_dropped(history.open_calls, _AFTER_FAILURE))
            return Result(_AFTER_FAILURE, "interrupted")
        events: list[e.Event] = []
        runnable: Runnable | None = None
        try:
            if denial := self._requests.denial(call.id):
                raise denied(denial)
            await self._environment.grants.current()  # a granted env file may have new secrets
            runnable = self._parse(call)
            result, events = await self._run(agent, call, runnable, team)
        except ToolError as error:
            result = Result(str(error), error.outcome)
        except (FileError, GitError, ProcessError, OSError, ValueError) as error:
            result = Result(self._environment.policy_context(agent).view.relabel(str(error)), "failed")
        secrets = self._environment.grants.secrets  # a command may have put one in any file
        result = replace(result, output=secrets.blank(result.output), diff=secrets.blank(result.diff))
        diff = abridged(result.diff, RESULT_BYTES * 4)
        finished = e.CallFinished(
            call.id,
            call.name,
            result.outcome,
            self._fitted(agent, result.output),
            diff,
            unsandboxed=result.unsandboxed,
            withheld=result.withheld,
        )
        rest = history.open_calls if result.voids_rest or result.ends_turn else ()
        void = _dropped([each for each in rest if each.id != call.id], NOT_RUN)
        self._log.append(agent, finished, *void, *events)
        self._requests.forget(call.id)
        if runnable:  # only now, so that Stop during a hook cannot lose the result
            await self._hooks.after_call(agent, call, runnable, finished)
        return result

    async def _run(
        self, agent: str, call: e.ToolCall, runnable: Runnable, team: Team | None
    ) -> tuple[Result, list[e.Event]]:
        """Take a call past the hooks and the gate, and run it. Returns the result, and the events to record with it.

        Only a plan's own tools get a context that can record a tick.
        """
        kind = PlanCallContext if isinstance(runnable, PlanCall) else CallContext
        context = kind(self._log, self._environment, self._gate, self._requests, agent, call, team)
        effects = runnable.effects(context)
        questions = await self._hooks.before_call(agent, call, runnable)
        await context.pass_gate([*effects, *questions], lambda: runnable.preview(context))
        async with self._recording(context, runnable, effects):
            if runnable.effects(context) != effects:
                raise ToolError("Not run: the path led to another file by the time that the call was allowed.")
            if isinstance(runnable, PlanCall) and isinstance(context, PlanCallContext):
                planned = await runnable.run_on_plan(context)
                return planned, list(planned.events)
            result = await runnable.run(context)
        if context.profile is SandboxProfile.NONE and any(isinstance(effect, Runs) for effect in effects):
            result = replace(result, unsandboxed=True)
        images = (
            await asyncio.to_thread(result_images, self._log.session, call.name, result.images) if result.images else []
        )
        return result, [*result.then, *images, *self._follow_ups(agent, effects)]

    def _parse(self, call: e.ToolCall) -> Runnable:
        """Check a call's name and arguments. A `ToolError` tells the model how to mend them."""
        if call.name not in self._tools:
            raise ToolError(f"There is no tool {call.name}. The tools are: {', '.join(self._tools)}.")
        tool = self._tools[call.name]
        try:
            arguments = json.loads(call.arguments.strip() or "{}")
        except (ValueError, RecursionError) as error:
            advice = "Send the call again. If it was long, it may have been cut off, so send less at a time."
            raise ToolError(f"The arguments are not valid JSON ({error}). {advice}") from None
        if not isinstance(arguments, dict):
            raise ToolError("The arguments must be a JSON object.")
        try:
            return tool.parse(arguments)
        except ValidationError as error:
            faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            takes = ", ".join(starmap(_described, tool.spec.schema.get("properties", {}).items())) or "no arguments"
            raise ToolError(f"Bad arguments. {faults}. {call.name} takes {takes}.") from None

    @asynccontextmanager
    async def _recording(self, context: CallContext, call: Runnable, effects: Sequence[Effect]) -> AsyncIterator[None]:
        """Note what a call may write, so that it can be committed, shown and taken back."""
        policy, project = context.policy_context, context.project
        runs = isinstance(call, JobOutput) or any(isinstance(effect, Runs | CallsMcp) for effect in effects)
        written = [effect.path for effect in effects if isinstance(effect, Writes) and effect.path != policy.own_plan]
        harmless = policy.mode is Mode.PLAN or context.profile in (SandboxProfile.READ_ONLY, SandboxProfile.SCRATCH)
        if harmless or not (runs or written):
            yield
            return
        in_work = (path for path in written if inside(path, project) or policy.view.locate(path) != path)
        edits = [Path(os.path.relpath(path, project)).as_posix() for path in in_work]
        async with self._environment.checkouts.writing(runs, edits):
            for path in edits:
                self._log.append(context.agent, e.FileEdited(path))
            yield

    def _follow_ups(self, agent: str, effects: Sequence[Effect]) -> list[e.Event]:
        """The events that a call's paths give rise to: the plan that it drafted, and its folders' instructions."""
        policy = self._environment.policy_context(agent)
        written = [effect.path for effect in effects if isinstance(effect, Writes)]
        drafts = [e.PlanDrafted(str(path)) for path in written] if policy.mode is Mode.PLAN else []
        paths = [effect.path for effect in effects if isinstance(effect, Reads | Writes)]
        return [*drafts, *nested_instructions(policy, paths, self._log.agents[agent].history.sources)]

    def _fitted(self, agent: str, output: str) -> str:
        """Cut a result to a size that the model can take, and keep the whole in a file that it can read."""
        data, room = output.encode(errors="replace"), self._environment.result_bytes[agent]
        if len(data) <= room:
            return data.decode()
        path = self._environment.outputs / f"{uuid.uuid4().hex[:8]}.txt"
        try:
            write_atomically(path, abridged(output, KEPT_BYTES).encode())
        except FileError:
            return abridged(output, room)
        return abridged(output, room, f" Read or grep it in {path}")


def _described(name: str, schema: dict[str, Any]) -> str:
    """An argument's name with its type and meaning, as in `timeout (integer: Seconds)`."""
    facts = ": ".join(str(schema[key]) for key in ("type", "description") if key in schema)
    return f"{name} ({facts})" if facts else name


def _follows_a_failure(history: History) -> bool:
    """Whether a call of the latest reply has failed. No step is finished then, since its work may be missing."""
    since_reply = takewhile(lambda message: not isinstance(message, e.AssistantMessage), reversed(history.exchanged))
    return any(isinstance(message, e.CallFinished) and message.outcome != "ok" for message in since_reply)


def _dropped(calls: Sequence[e.ToolCall], reason: str) -> list[e.CallFinished]:
    return [e.CallFinished(call.id, call.name, "interrupted", reason, dropped=True) for call in calls]
