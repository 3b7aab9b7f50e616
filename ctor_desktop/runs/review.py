"""A plan before the person: the one place where a plan is approved."""

from dataclasses import asdict, replace

from ctor_desktop.assets import prompt
from ctor_desktop.git.command import is_repository
from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Mode
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.places import is_in_plans
from ctor_desktop.permissions.policy import auto_offered
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.plan_file.ticks import without_ticks
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Answer, Approve, Edited, Finding, Review, Revise
from ctor_desktop.protocol.run import Run
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs.branch_choice import BranchOffer, branch_offer, branch_problem, switch_to_new_branch
from ctor_desktop.runs.briefing import run_briefing
from ctor_desktop.runs.context import PlanCall, PlanResult, RunContext
from ctor_desktop.runs.execution import renames_since_last_run
from ctor_desktop.runs.files import PlanFile, load_plan
from ctor_desktop.runs.placement import review_remark
from ctor_desktop.runs.steps import renames, required_open, ticked_from_outside
from ctor_desktop.runs.worktree import enter_worktree
from ctor_desktop.system.paths import resolve, shown
from ctor_desktop.system.text import line_end, unified_diff, with_line_end
from ctor_desktop.tools.tool import CallWithoutEffects, Refused, ToolError

_STALE = mark("The file changed after it was shown, so nothing was approved. This is its new text.")
_NO_STEPS = mark("This plan has no steps, so the agent works in your folder, and nothing is checked or committed.")


class ExitPlanMode(PlanCall, CallWithoutEffects):
    """Put the finished plan file before the person for review. Returns their decision."""

    tool_name = "exit_plan_mode"

    path: str

    async def run_on_plan(self, context: RunContext) -> PlanResult:
        current = self._plan(context)
        name = shown(current.path, context.project)
        if context.agent != e.LEAD:
            return PlanResult(f"The plan in {name}, which nobody has approved yet:\n\n{current.text}", ends_turn=True)
        has_steps = current.plan.total > 0
        if has_steps and not required_open(current.plan, None):
            raise ToolError("The plan has no open steps. Each step is a line that starts with `- [ ]`.")
        if faults := _new_faults(context, current):
            return PlanResult(
                prompt("findings", faults=faults), "failed", events=(e.FindingsReturned(),), voids_rest=True
            )
        state, policy = context.state, context.policy_context
        commits = has_steps and policy.settings.plan.commit and await is_repository(policy.project)
        own_checkout = has_steps and await context.checkouts.can_copy()
        branches = await branch_offer(state, current.path, own_checkout) if commits else BranchOffer()
        if state.plan != str(current.path):
            context.emit(e.PlanDrafted(str(current.path)))
        earlier, modes = state.reviewed, approval_modes(state, policy)
        baseline = earlier.text if earlier and earlier.path == str(current.path) else None
        remark = await review_remark(context, current.path, current.plan, own_checkout) if commits else ""
        remark = remark if has_steps else tr(_NO_STEPS)
        if own_checkout:
            context.checkouts.prepare(current.path, current.plan)
        answer, current = await _hold_review(context, current, baseline, modes, remark, branches)
        if not isinstance(answer, Approve):
            return _not_approved(answer, current, name, "call exit_plan_mode again")
        return await _start_run(context, current, replace(answer, mode=answer.mode or modes[0]), commits, own_checkout)

    def _plan(self, context: RunContext) -> PlanFile:
        policy = context.policy_context
        if policy.mode is not Mode.PLAN:
            raise Refused("Plan mode is off, so there is no review to open. Only the person starts a plan's run.")
        path = resolve(policy.project, self.path)
        if path != policy.own_plan and not is_in_plans(path, policy):
            raise ToolError(
                f"That is no plan. Write one as a markdown file in {shown(policy.plans, policy.project)}/ first."
            )
        if context.is_foreign_plan(path):
            raise Refused("That is another session's plan. Write your own to a new file.")
        return load_plan(path)


async def review_change(context: RunContext, run: Run, current: PlanFile) -> PlanResult | str:
    """Put a changed plan before the person. Returns words for the model if they approve, or else the call's result."""
    name = shown(current.path, context.project)
    remark = tr("The plan has changed since it was approved or started.")
    answer, current = await _hold_review(context, current, run.text, (), remark, BranchOffer())
    if not isinstance(answer, Approve):
        result = _not_approved(answer, current, name, "call finish_step again")
        change = f"No step was finished: the plan differs from the approved one.\n\n{_diff(run.text, current)}"
        return replace(result, output=f"{change}\n{result.output}", outcome="refused")
    earlier = parse_plan(run.text, current.path)
    numbers = {step.key: step.number for step in earlier.steps}
    moved = any(numbers.get(step.key, step.number) != step.number for step in current.plan.steps)
    renumbered = " Some steps have new numbers." if moved else ""
    output = prompt("change-approved", renumbered=renumbered, diff=_diff(run.text, current))
    revised = e.RunRevised(current.plan.title, current.text, answer.exempt, renames(earlier, current.plan))
    context.emit(e.ReviewAnswerApplied(answer.feedback), revised)
    context.emit(*ticked_from_outside(current.plan, run, earlier), current.progress_of(run))
    return output + _feedback(answer)


def approval_modes(state: SessionState, policy: PolicyContext) -> tuple[Mode, Mode]:
    """The first and the second choice for carrying out a plan."""
    if state.mode is Mode.PLAN and state.earlier_mode is Mode.BYPASS:
        return Mode.BYPASS, Mode.DEFAULT
    return Mode.AUTO if auto_offered(policy.settings, policy.sandbox) else Mode.ACCEPT_EDITS, Mode.DEFAULT


def _new_faults(context: RunContext, current: PlanFile) -> str:
    """The plan check's findings that go back to the agent, which happens once before each review.

    Those that the person has already seen stay for the person to judge.
    """
    state = context.state
    if state.findings_returned or state.reviewing_call == context.call:
        return ""
    if not current.plan.total and (state.reviewed is None or parse_plan(state.reviewed.text, current.path).total):
        return prompt("no-steps")
    seen = {finding.text for finding in state.reviewed.findings} if state.reviewed else set()
    found = (finding for finding in _findings(context, current) if finding.text not in seen)
    return "\n".join(f"- Line {finding.line}: {finding.text}" for finding in found)


def _findings(context: RunContext, current: PlanFile) -> tuple[Finding, ...]:
    """The plan's plain faults, judged by the files that a session in a checkout of its own has there."""
    checkout = context.checkouts.in_use if context.state.own_work else None
    return current.findings(checkout.folder if checkout else context.project)


async def _start_run(
    context: RunContext, current: PlanFile, answer: Approve, commits: bool, own_checkout: bool
) -> PlanResult:
    """The result of an approval, with the events that start the run."""
    assert answer.mode
    name = shown(current.path, context.project)
    # With a fresh context, or after the person's own edit, the model does not know the text that was approved.
    known = not answer.fresh_context and context.has_seen(current.path, current.digest)
    notes = [prompt("approved", path=name), run_briefing(current, name, commits, quote=not known) + _feedback(answer)]
    events: list[e.Event] = [e.ReviewAnswerApplied(answer.feedback), e.ModeChanged(answer.mode)]
    if answer.worktree:
        events.append(await enter_worktree(context.project, current.path, answer.branch))
    elif answer.branch:
        events += await switch_to_new_branch(context.project, answer.branch)
    terms = commits, answer.exempt, answer.model, own_checkout, renames_since_last_run(context.state, current)
    events.append(e.RunStarted(str(current.path), current.plan.title, current.text, True, *terms))
    events += [e.PausingSet(answer.pausing), current.progress]
    if answer.challenge:
        events.append(e.ChallengeWanted())
    if answer.fresh_context:
        events.append(e.ContextCleared())
    return PlanResult(
        "The person approved the plan.", events=(*events, e.ModelNote("\n\n".join(notes))), voids_rest=True
    )


async def _hold_review(
    context: RunContext,
    current: PlanFile,
    baseline: str | None,
    modes: tuple[Mode, ...],
    remark: str,
    branches: BranchOffer,
) -> tuple[Answer, PlanFile]:
    """Ask until there is an answer that concerns the file as it is then."""
    while True:
        plan, path = current.plan, current.path
        diff = "" if baseline is None else _diff(baseline, current)
        review = Review(str(path), plan.title, current.text, current.digest, plan.commands, modes, diff, remark)
        answer = await context.ask(replace(review, findings=_findings(context, current), **asdict(branches)))
        seen, current = current, load_plan(path)
        if isinstance(answer, Edited) and answer.text is not None:
            current = _save_edit(context, seen, current, answer.text)
            context.emit(e.ReviewAnswerApplied())
        if isinstance(answer, Approve) and answer.digest != current.digest:
            baseline, remark = (seen.text if modes else baseline), tr(_STALE)
        elif isinstance(answer, Approve) and (problem := await branch_problem(context.project, answer.branch)):
            remark = tr("Nothing was approved. {problem}", problem=problem)
        elif isinstance(answer, Edited) and current.digest == seen.digest:
            remark = ""
        else:
            return answer, current


def _save_edit(context: RunContext, seen: PlanFile, current: PlanFile, text: str) -> PlanFile:
    """Save the person's edit of a plan, and show them any change on disk that it replaces."""
    if current.digest != seen.digest:
        lost = unified_diff(seen.text, current.text, current.path.name)
        context.emit(
            e.UserNotice(
                tr("Your edit replaced this change, made to the file meanwhile:\n{lost}", lost=lost), "warning"
            )
        )
    return current.rewritten(with_line_end(text, line_end(current.text)))


def _not_approved(answer: Answer, current: PlanFile, name: str, again: str) -> PlanResult:
    """The result that tells the model of a request for changes, an edit or a rejection."""
    if isinstance(answer, Revise):
        return PlanResult(prompt("revise", feedback=answer.feedback, path=name, again=again), voids_rest=True)
    if isinstance(answer, Edited):
        return PlanResult(prompt("edited", path=name, again=again), voids_rest=True)
    return PlanResult(
        prompt("rejected"), "denied", events=(e.PlanRejected(current.plan.title, current.text),), ends_turn=True
    )


def _feedback(answer: Approve) -> str:
    return f"\n\nWith the approval, the person says:\n{answer.feedback}" if answer.feedback.strip() else ""


def _diff(before: str, current: PlanFile) -> str:
    return unified_diff(without_ticks(before), without_ticks(current.text), current.path.name)
