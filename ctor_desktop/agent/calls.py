"""One tool call, from the model's arguments to the result that it is sent."""

import json
import os
import uuid
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from ctor_desktop.agent.context import CallContext
from ctor_desktop.agent.gate import denied
from ctor_desktop.agent.instructions import nested_instructions
from ctor_desktop.agent.workbench import Workbench
from ctor_desktop.modes import Confinement, Mode
from ctor_desktop.permissions.effects import CallsMcp, Effect, Reads, Runs, Writes
from ctor_desktop.protocol import events as e
from ctor_desktop.tools.shell import JobOutput
from ctor_desktop.tools.tool import RESULT_BYTES, Result, Runnable, Team, Tool, ToolError
from ctor_desktop.workspace.files import FileError, write_atomically
from ctor_desktop.workspace.git import GitError
from ctor_desktop.workspace.paths import inside
from ctor_desktop.workspace.processes import ProcessError
from ctor_desktop.workspace.text import abridged

KEPT_BYTES = 20_000_000
_VOID = "Not run: it was written before an earlier call's result was known. Send it again if it still applies."


async def perform(bench: Workbench, crew: Team, agent: str, call: e.ToolCall) -> Result:
    """Run a call and record its result."""
    try:
        if denial := bench.desk.denial(call.id):
            raise denied(denial)
        result = await _run(bench, CallContext(bench, crew, agent, call.id, call.name), _parse(call, bench.tools))
    except ToolError as error:
        result = Result(str(error), error.outcome)
    except (FileError, GitError, ProcessError, OSError, ValueError) as error:
        result = Result(bench.environment.situation(agent).view.relabel(str(error)), "failed")
    diff = abridged(result.diff, RESULT_BYTES * 4)
    finished = e.CallFinished(call.id, call.name, result.outcome, _fitted(bench, result.output), diff)
    rest = bench.log.roster[agent].history.open_calls if result.voids_rest or result.ends_turn else ()
    void = [e.CallFinished(each.id, each.name, "interrupted", _VOID) for each in rest if each.id != call.id]
    bench.log.append(agent, finished, *void, *result.then)
    bench.desk.forget(call.id)
    return result


def _parse(call: e.ToolCall, tools: Mapping[str, Tool]) -> Runnable:
    if call.name not in tools:
        raise ToolError(f"There is no tool {call.name}. The tools are: {', '.join(tools)}.")
    try:
        arguments = json.loads(call.arguments.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise ToolError(f"The arguments are not valid JSON ({error}). Send the call again.") from None
    if not isinstance(arguments, dict):
        raise ToolError("The arguments must be a JSON object.")
    try:
        return tools[call.name].parse(arguments)
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        takes = ", ".join(tools[call.name].spec.schema.get("properties", ())) or "no arguments"
        raise ToolError(f"Bad arguments. {faults}. {call.name} takes {takes}.") from None


async def _run(bench: Workbench, context: CallContext, call: Runnable) -> Result:
    effects = call.effects(context)
    await context.pass_gate(effects, lambda: call.preview(context))
    async with _recording(context, call, effects):
        if call.effects(context) != effects:
            raise ToolError("Not run: the path led to another file by the time that the call was allowed.")
        result = await call.run(context)
    situation, quoted = context.situation, bench.log.roster[context.agent].history.sources
    drafts = [
        e.PlanDrafted(str(each.path)) for each in effects if isinstance(each, Writes) and situation.mode is Mode.PLAN
    ]
    paths = [effect.path for effect in effects if isinstance(effect, Reads | Writes)]
    return replace(result, then=(*result.then, *drafts, *nested_instructions(situation, paths, quoted)))


@asynccontextmanager
async def _recording(context: CallContext, call: Runnable, effects: Sequence[Effect]) -> AsyncIterator[None]:
    """Note what a call may write, so that it can be committed, shown and taken back."""
    situation = context.situation
    runs = isinstance(call, JobOutput) or any(isinstance(effect, Runs | CallsMcp) for effect in effects)
    written = [effect.path for effect in effects if isinstance(effect, Writes) and effect.path != situation.own_plan]
    harmless = situation.mode is Mode.PLAN or context.confinement in (Confinement.READ_ONLY, Confinement.SCRATCH)
    if harmless or not (runs or written):
        yield
        return
    async with context.checkouts.writing(by_command=runs):
        kept = [path for path in written if inside(path, situation.project) or situation.view.locate(path) != path]
        context.emit(*(e.FileEdited(Path(os.path.relpath(path, situation.project)).as_posix()) for path in kept))
        yield


def _fitted(bench: Workbench, output: str) -> str:
    data = output.encode(errors="replace")
    if len(data) <= bench.result_bytes:
        return data.decode()
    path = bench.environment.outputs / f"{uuid.uuid4().hex[:8]}.txt"
    try:
        write_atomically(path, abridged(output, KEPT_BYTES).encode())
    except FileError:
        return abridged(output, bench.result_bytes)
    return abridged(output, bench.result_bytes, f" Read or grep it in {path}")
