"""Runs a step's check, and judges what came of it."""

import re
from pathlib import Path

from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Runs
from ctor_desktop.plan_file.document import Check, Step
from ctor_desktop.plan_file.outcomes import could_not_run
from ctor_desktop.planning.files import parsed, plan_of
from ctor_desktop.planning.work import touched, tracked
from ctor_desktop.protocol.events import Evidence, Recheck, Rechecked, StepFailed
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.shell import MAX_SECONDS
from ctor_desktop.tools.tool import Context, Preview, ToolError
from ctor_desktop.workspace.processes import Finished, Process, ProcessError, shell_argv
from ctor_desktop.workspace.text import abridged

EVIDENCE_BYTES = 40_000
SAME_FAILURES = 3
_FORMATS = re.compile(r"(fmt|format|--fix|--write|black|isort|prettier|pre-commit)\b")
_VARYING = re.compile(r"0x[0-9a-f]+|\d+[.:]\d+|\d+ ?m?s\b|/tmp/\S+")  # addresses, times and temporary names


async def run_check(context: Context, run: Run, step: Step, check: Check) -> tuple[Evidence, str]:
    """The evidence, and why it does not do (empty if it does)."""
    agents_choice = not step.checks
    covered = run.approved and not agents_choice
    effect = Runs(check.command, unsandboxed=covered and check.command in run.exempt, approved=covered)
    await context.authorize(
        effect, preview=Preview(tr("Check step {number}", number=step.number), check.command), tool="shell"
    )
    argv = shell_argv(check.command, strict=True)
    process = Process(argv, context.situation.project, timeout=MAX_SECONDS, on_output=context.show_output)
    # A formatter finishes the agent's own files. What else changes during a check is litter, or the person's.
    async with tracked(context, touched(run) if _FORMATS.search(check.command) else ()):
        finished = await context.run(process)
    return evidence_of(check.command, finished, check.must_fail, agents_choice), objection(check, finished)


async def check_again(context: Context, run: Run) -> Rechecked:
    """Run, once each, the checks of finished steps that should still pass. No box changes."""
    done = {step.key for step in plan_of(run).steps if step.done}
    steps: dict[str, list[Step]] = {}
    for step in parsed(run.text, Path(run.path)).order:  # the approved text, whatever the file's commands are now
        proof = run.settled[step.key].evidence if step.key in run.settled else ()
        for each in step.checks or proof if step.key in done else ():
            if not each.must_fail:
                steps.setdefault(each.command, []).append(step)
    results = []
    for command, (first, *others) in steps.items():
        try:
            evidence, fault = await run_check(context, run, first, Check(command, False, ""))
        except (ToolError, ProcessError) as error:
            evidence, fault = Evidence(command, None, str(error), 0), tr("the check was not run")
        results.append(Recheck(tuple(step.key for step in (first, *others)), evidence, fault))
    return Rechecked(tuple(results))


def evidence_of(command: str, finished: Finished, must_fail: bool = False, agents_choice: bool = False) -> Evidence:
    output = abridged("\n".join(filter(None, [finished.text, finished.note])), EVIDENCE_BYTES)
    return Evidence(command, finished.status, output, finished.seconds, must_fail, agents_choice)


def objection(check: Check, finished: Finished) -> str:
    if finished.status is None:
        return tr("the check ran out of time")
    if not check.must_fail:
        return tr("the check failed with exit status {status}", status=finished.status) if finished.status else ""
    if finished.status == 0:
        return tr("the check passed, but it must fail at this step")
    if could_not_run(finished.status, finished.text):
        return tr("the check could not run, which is not the failure that the step expects")
    if check.expected not in finished.text:
        return tr("the check failed, but without “{expected}” in its output", expected=check.expected)
    return ""


def keeps_failing(failures: list[StepFailed]) -> bool:
    ways = [(each.key, each.reason, _VARYING.sub("", each.evidence.output)) for each in failures[-SAME_FAILURES:]]
    return len(ways) == SAME_FAILURES and len(set(ways)) == 1
