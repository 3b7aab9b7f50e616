"""Runs a step's check, and judges what came of it."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkout import Checkout, Stage
from ctor_desktop.git.command import name_files
from ctor_desktop.language import tr
from ctor_desktop.modes import SandboxProfile
from ctor_desktop.permissions.effects import Runs
from ctor_desktop.plan_file.document import Check, Step, parse_plan
from ctor_desktop.plan_file.outcomes import could_not_run
from ctor_desktop.protocol.events import CheckEnded, CheckStarted, Evidence, ModelNote, Recheck, Rechecked
from ctor_desktop.protocol.run import Run
from ctor_desktop.runs.context import RunContext
from ctor_desktop.runs.files import plan_of
from ctor_desktop.runs.sandbox_evidence import notes_on_a_pass, why_unproven
from ctor_desktop.system.counts import read_counts
from ctor_desktop.system.excerpts import without_passes
from ctor_desktop.system.processes import Finished, Process, ProcessError, shell_argv
from ctor_desktop.system.text import abridged
from ctor_desktop.tools.shell import MAX_SECONDS
from ctor_desktop.tools.tool import Preview, ToolError

EVIDENCE_BYTES = 40_000
_LOCK_FILE = re.compile(r"([.-]lock(b|file|\.json|\.yaml|\.hcl)?|(^|/)(go\.sum|go\.work\.sum|Package\.resolved))$")


def check_process(
    command: str, folder: Path, seconds: float, on_output: Callable[[str], None] | None = None
) -> Process:
    """The process that runs a check. It runs as in CI, where test runners do not wait for files to change."""
    return Process(shell_argv(command, strict=True), folder, {"CI": "true"}, timeout=seconds, on_output=on_output)


async def run_check(
    context: RunContext, run: Run, step: Step, check: Check, checkout: Checkout | None, stage: Stage | None = None
) -> tuple[Evidence, str]:
    """Run a check through the gate. Returns its evidence, and the objection to that, which is empty if it passed.

    Given the checkout, this also notes which files the check ran on, and which new ones it made.
    """
    agents_choice = not step.checks
    await authorize_check(context, run, check.command, agents_choice, tr("Check step {number}", number=step.number))
    unsandboxed = context.profile is SandboxProfile.NONE
    process = check_process(check.command, context.project, MAX_SECONDS, context.show_output)
    started = CheckStarted(await checkout.snapshot() if checkout else "")
    if checkout:
        context.emit(started)
    async with context.checkouts.writing(by_command=True):
        finished = await (stage.run(process, context.profile) if stage else context.run(process))
    if checkout:
        await end_check(context, checkout, started)
    evidence = evidence_of(check.command, finished, check.must_fail, agents_choice)
    unproven = await why_unproven(context, evidence, finished, on_copy=stage.is_copy if stage else run.own_checkout)
    evidence = replace(evidence, snapshot=started.snapshot, unsandboxed=unsandboxed, unproven=unproven)
    if stage is None:
        context.emit(*notes_on_a_pass(evidence, finished))
    return evidence, objection(check, finished)


async def authorize_check(context: RunContext, run: Run, command: str, agents_choice: bool, title: str) -> None:
    """Take a check through the gate, which then sets `context.profile`. Approval in review covers the plan's own."""
    covered = (run.approved or command in run.exempt) and not agents_choice
    effect = Runs(command, unsandboxed=covered and command in run.exempt, approved=covered)
    await context.authorize(effect, preview=Preview(title, command), tool="shell")


def is_lock_file(path: str) -> bool:
    return bool(_LOCK_FILE.search(path))


async def end_check(context: RunContext, checkout: Checkout, started: CheckStarted) -> None:
    """Leave the new files that a check made out of commits, lock files aside, and tell the agent of them."""
    made = [path for path in await checkout.added_since(started.snapshot) if not is_lock_file(path)]
    run = context.state.run
    told = [ModelNote(prompt("made-by-check", files=name_files(made)))] if made and run and run.commits else []
    context.emit(CheckEnded(tuple(made)), *told)


async def check_again(context: RunContext, run: Run, checkout: Checkout | None) -> Rechecked:
    """Run, once each, the checks of finished steps that should still pass. No box changes."""
    done = {step.key for step in plan_of(run).steps if step.done}
    steps: dict[str, list[Step]] = {}
    for step in parse_plan(run.text, Path(run.path)).order:  # the approved text, whatever the file's commands are now
        proof = run.settled[step.key].evidence if step.key in run.settled else ()
        for each in step.checks or proof if step.key in done else ():
            if not each.must_fail:
                steps.setdefault(each.command, []).append(step)
    results = []
    for command, (first, *others) in steps.items():
        try:
            evidence, fault = await run_check(context, run, first, Check(command, False, ""), checkout)
        except (ToolError, ProcessError) as error:
            evidence, fault = Evidence(command, None, str(error), 0), tr("the check was not run")
        results.append(Recheck(tuple(step.key for step in (first, *others)), evidence, fault))
    return Rechecked(tuple(results))


def evidence_of(command: str, finished: Finished, must_fail: bool = False, agents_choice: bool = False) -> Evidence:
    output = "\n".join(filter(None, [finished.text, finished.note]))
    if finished.status and len(output.encode()) > EVIDENCE_BYTES:  # or its errors might be the middle that is left out
        output = without_passes(output)
    output = abridged(output, EVIDENCE_BYTES)
    counts = read_counts(finished.text)
    return Evidence(
        command,
        finished.status,
        output,
        finished.seconds,
        must_fail,
        agents_choice,
        counts=counts,
        withheld=finished.withheld,
    )


def objection(check: Check, finished: Finished) -> str:
    """Why a check's result does not prove its step. It is empty if it does."""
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
