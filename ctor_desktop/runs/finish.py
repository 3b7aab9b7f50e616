"""The only way for the agent to get a box ticked."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from ctor_desktop.permissions.effects import ChangesSession, Effect
from ctor_desktop.plan_file.document import Plan, Step
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import new_request_id
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs import obstacles, steps
from ctor_desktop.runs.context import PlanCall, PlanResult, RunContext
from ctor_desktop.runs.files import load_plan
from ctor_desktop.runs.review import review_change
from ctor_desktop.runs.runner import PlanRunner
from ctor_desktop.tools.tool import Refused, ToolContext, ToolError


class FinishStep(PlanCall):
    """Report a step of the running plan as done. The app runs its check, ticks its box and commits each task."""

    tool_name = "finish_step"

    step: int = Field(description="Checkboxes count from 1, in file order. A follow-up is 0")
    verify: str = Field("", description="A command that proves a step that has no check of its own")
    blocked: str = Field("", description="Instead: why you cannot do the step. The run pauses and asks the person")
    message: str = Field("", description="With a task's last step: its commit message, in the project's style")

    def effects(self, context: ToolContext) -> Sequence[Effect]:
        return [ChangesSession()]

    async def run_on_plan(self, context: RunContext) -> PlanResult:
        run = context.state.active_run
        if context.agent != e.LEAD:
            raise Refused("Only the lead finishes steps. Say in your answer what you did.")
        if run is None:
            raise ToolError("No plan is running. The person starts one by approving it, or with /plan execute.")
        if run.follow_up and self.step == 0:
            described = e.FollowUpDescribed(self.message.strip())
            return PlanResult("Noted. Sum up, and the app then checks and commits the follow-up.", events=(described,))
        runner, approvals = PlanRunner(context, run), list[str]()
        while True:
            if not runner.is_as_approved:
                reviewed = await review_change(context, run, load_plan(Path(run.path)))
                if isinstance(reviewed, PlanResult):
                    return reviewed
                approvals.append(reviewed)
                continue
            try:
                result = await self._finish(context, run, runner)
            except ToolError as error:
                result = PlanResult(str(error), error.outcome)
            if result:
                # One reply may hold a whole plan, which a message of the person's should not have to wait for.
                voids_rest = result.voids_rest or bool(context.state.unsent)
                return replace(result, output="\n\n".join([*approvals, result.output]), voids_rest=voids_rest)

    async def _finish(self, context: RunContext, run: Run, runner: PlanRunner) -> PlanResult | None:
        step = self._step(runner.plan, run)
        if step.done:
            return await runner.close_ready_tasks(f"Step {step.number} was already done.")
        if self.blocked.strip():
            asked = e.Asked(new_request_id(), "", obstacles.blocked_step(run, step, self.blocked))
            return PlanResult("The person is being asked.", events=(asked,), ends_turn=True)
        return await runner.finish_step(step, self.verify, self.message)

    def _step(self, plan: Plan, run: Run) -> Step:
        if not plan.total:
            raise ToolError(steps.next_words(plan, run))
        if not 1 <= self.step <= plan.total:
            raise ToolError(f"The steps are numbered 1 to {plan.total}. {steps.next_words(plan, run)}")
        step = plan.steps[self.step - 1]
        if steps.is_skipped(step, run) and not step.checks:
            raise Refused(f"The person skipped step {step.number}. {steps.next_words(plan, run)}")
        if not step.done and (earlier := steps.first_blocker(plan, run, step)):
            raise Refused(f"Steps go in order, and step {earlier.number} is still open: {earlier.text}")
        return step
