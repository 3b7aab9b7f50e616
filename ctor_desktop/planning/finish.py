"""The only way for the agent to get a box ticked."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import ChangesSession, Effect
from ctor_desktop.plan_file.document import Check, Plan, Step
from ctor_desktop.plan_file.ticks import same_but_for_ticks
from ctor_desktop.planning import steps
from ctor_desktop.planning.briefing import outcome_words
from ctor_desktop.planning.checks import run_check
from ctor_desktop.planning.execution import STEP_REMEDIES, catch_up, pause_after
from ctor_desktop.planning.files import load_plan
from ctor_desktop.planning.review import review_change
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Call, Context, Refused, Result, ToolError

SHOWN_CHARACTERS = 300  # of a passing check's output, from its end


class FinishStep(Call):
    """Report a step of the running plan as done. The app runs its check, ticks its box and commits each task."""

    tool_name = "finish_step"

    step: int = Field(description="Checkboxes count from 1, in file order")
    verify: str = Field("", description="A command that proves a step that has no check of its own")
    blocked: str = Field("", description="Instead: why you cannot do the step. The run pauses and asks the person")

    def effects(self, context: Context) -> Sequence[Effect]:
        return [ChangesSession()]

    async def run(self, context: Context) -> Result:
        run = context.state.active_run
        if context.agent != e.LEAD:
            raise Refused("Only the lead finishes steps. Say in your answer what you did.")
        if run is None:
            raise ToolError("No plan is running. The person starts one by approving it, or with /plan execute.")
        current = load_plan(Path(run.path))
        if not same_but_for_ticks(run.text, current.text):
            return await review_change(context, run, current)
        step = self._step(current.plan, run)
        if step.done:
            return Result(f"Step {step.number} was already done. {steps.next_words(current.plan, run)}")
        if self.blocked.strip():
            request = Blocked(
                tr("Step {number} is blocked", number=step.number),
                f"{step.text}\n\n{self.blocked}",
                STEP_REMEDIES,
                step.key,
            )
            return Result("The person is being asked.", then=(e.Asked(new_request_id(), "", request),), ends_turn=True)
        return await self._finish(context, run, step)

    def _step(self, plan: Plan, run: Run) -> Step:
        if not 1 <= self.step <= plan.total:
            raise ToolError(f"The steps are numbered 1 to {plan.total}. {steps.next_words(plan, run)}")
        step = plan.steps[self.step - 1]
        if steps.is_skipped(step, run) and not step.checks:
            raise Refused(f"The person skipped step {step.number}. {steps.next_words(plan, run)}")
        if not step.done and (earlier := steps.first_blocker(plan, run, step)):
            raise Refused(f"Steps go in order, and step {earlier.number} is still open: {earlier.text}")
        return step

    async def _finish(self, context: Context, run: Run, step: Step) -> Result:
        by_commit = step.says_commit and run.commits
        chosen = (Check(self.verify, False, ""),) if self.verify.strip() and not by_commit else ()
        proof = []
        for check in step.checks or chosen:
            evidence, objection = await run_check(context, run, step, check)
            if objection:
                failure = e.StepFailed(step.key, step.number, step.text, objection, evidence)
                return Result(outcome_words(failure), "failed", then=(failure,), voids_rest=True)
            proof.append(evidence)
        current = load_plan(Path(run.path))  # a check can take half an hour
        if not same_but_for_ticks(run.text, current.text):
            return await review_change(context, run, current)
        basis: e.Basis = "verified" if proof else "commit" if by_commit else "unverified"
        context.emit(steps.settled(step, basis, *proof))
        outcomes = await catch_up(context, run)
        if any(isinstance(outcome, e.StepFailed) for outcome in outcomes):
            return Result("\n".join(map(outcome_words, outcomes)), "failed", voids_rest=True)
        ticked = f"Step {step.number} is {'verified and ticked' if proof else 'ticked, with no check'}."
        plan = load_plan(current.path).plan
        output = "\n".join(
            [ticked, *map(_proof_words, proof), *map(outcome_words, outcomes), steps.next_words(plan, run)]
        )
        pause = pause_after(run, outcomes)
        return Result(output, then=pause, ends_turn=bool(pause))


def _proof_words(evidence: e.Evidence) -> str:
    result = "failed, as it must" if evidence.must_fail else "passed"
    return f"$ {evidence.command} ({result})\n{evidence.output.strip()[-SHOWN_CHARACTERS:]}".strip()
