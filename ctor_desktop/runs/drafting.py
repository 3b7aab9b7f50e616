"""Plan mode as the model meets it: how it is entered and announced, and what a write to a plan may change."""

from collections import Counter
from datetime import date
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.modes import Mode
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.grants import grants_in_force
from ctor_desktop.permissions.places import is_in_plans
from ctor_desktop.plan_file.document import MAX_BYTES, PlanError, Step, parse_plan
from ctor_desktop.protocol.events import LEAD, ModeChanged, ModelNote
from ctor_desktop.runs.context import PlanCall, PlanResult, RunContext
from ctor_desktop.runs.files import load_plan
from ctor_desktop.system.files import FileError
from ctor_desktop.system.paths import shown
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.tool import CallWithoutEffects, Refused, ToolError


class EnterPlanMode(PlanCall, CallWithoutEffects):
    """Switch to plan mode. Call it only when the person asks for a plan."""

    tool_name = "enter_plan_mode"

    async def run_on_plan(self, context: RunContext) -> PlanResult:
        where = f"The plan goes in {_new_plan(context.policy_context)}."
        if context.policy_context.mode is Mode.PLAN:
            return PlanResult(f"Plan mode was already on. {where}")
        return PlanResult(f"Plan mode is on. {where}", events=(ModeChanged(Mode.PLAN),), voids_rest=True)


def mode_note(context: RunContext, after_planning: bool) -> ModelNote:
    """The note that tells the model its mode. The system prompt cannot, because it never changes."""
    policy = context.policy_context
    reach = prompt(
        "sandbox-reach",
        grants=", ".join([*grants_in_force(policy), *sorted(context.state.allowed_for_run)]) or "nothing",
    )
    if policy.mode is not Mode.PLAN:
        text = prompt(f"mode-{policy.mode}")
        if policy.mode is Mode.AUTO:
            text += f" {reach}"
        return ModelNote(f"[CTOR] Plan mode is off. {text}" if after_planning else f"[CTOR] {text}", policy.mode)
    shell = "scratch" if policy.sandbox.writable else "read-only" if policy.sandbox.holds else "asks"
    commands = prompt(f"shell-{shell}") + (f" {reach}" if policy.sandbox.writable else "")
    name = "mode-plan" if context.agent == LEAD else "mode-plan-helper"
    text = prompt(name, shell=commands, path=_new_plan(policy), existing=_existing(context))
    return ModelNote(text, Mode.PLAN)


def vet_write(policy: PolicyContext, path: Path, before: str, after: str) -> None:
    """Refuse a write to a plan that ticks a box, since only the app ticks. Planning may open a step again."""
    planning = policy.mode is Mode.PLAN
    if not (planning or is_in_plans(path, policy) or path == policy.own_plan):
        return
    if len(after.encode()) > MAX_BYTES:
        raise ToolError(f"A plan can hold at most {MAX_BYTES / 1e6:g} MB.")
    try:
        new = {step.key: step for step in parse_plan(after, path).steps}
        old = {step.key: step for step in parse_plan(before, path).steps}
    except PlanError as error:
        raise ToolError(str(error)) from None
    flipped = [step for key, step in new.items() if key in old and step.done != old[key].done]
    # A finished step has a new key under a reworded heading, and keeps its tick there.
    if any(step.done for step in flipped) or _finished_only_in(new, old) - _finished_only_in(old, new):
        raise Refused(
            "Only the app ticks a box, when you call finish_step. "
            "Leave open steps and new ones as `- [ ]`, and keep the wording of finished ones."
        )
    if flipped and not planning:
        raise Refused("Only the app changes a box, through finish_step. Leave the ticks as they are.")


def _finished_only_in(steps: dict[str, Step], others: dict[str, Step]) -> Counter[object]:
    return Counter((step.text, step.checks) for key, step in steps.items() if step.done and key not in others)


def _new_plan(policy: PolicyContext) -> str:
    return shown(policy.plans / f"{date.today().isoformat()}-<slug>.md", policy.project)


def _existing(context: RunContext) -> str:
    """Words for the model on the session's unfinished plan, with its text if the model has not seen that."""
    policy = context.policy_context
    try:
        current = load_plan(policy.own_plan) if policy.own_plan else None
    except FileError:
        current = None
    if current is None or 0 < current.plan.total == current.plan.done:
        return "This session has no unfinished plan yet."
    name = shown(current.path, policy.project)
    words = prompt("unfinished-plan", path=name, done=current.plan.done, total=current.plan.total)
    if context.has_seen(current.path, current.digest):
        return words
    return f"{words} It reads:\n\n{abridged(current.text, context.result_bytes)}"
