"""Carries a plan through its steps: check, commit, prove, land, tick."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.checkout.checkout import Checkout, Commit, CommitRefused
from ctor_desktop.checkout.in_place import InPlace
from ctor_desktop.checkout.landing import BranchKeptMoving
from ctor_desktop.git.command import GitError, name_files
from ctor_desktop.git.repository import Repository
from ctor_desktop.language import tr
from ctor_desktop.plan_file.document import Check, Plan, Step, Task, parse_plan
from ctor_desktop.plan_file.ticks import same_but_for_ticks
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, FileChoice, FilesChosen, new_request_id
from ctor_desktop.protocol.run import FOLLOW_UP, Run
from ctor_desktop.runs import obstacles, steps
from ctor_desktop.runs.briefing import outcome_note, outcome_words, step_words
from ctor_desktop.runs.checks import evidence_of
from ctor_desktop.runs.commit_requests import commit_request, task_message
from ctor_desktop.runs.context import PlanResult, RunContext
from ctor_desktop.runs.ending import finish_run
from ctor_desktop.runs.files import load_plan, progress_news, with_pending_ticks
from ctor_desktop.runs.held_work import resume_work
from ctor_desktop.runs.placement import checkout_of
from ctor_desktop.runs.proof.examination import Fault
from ctor_desktop.runs.proof.prover import Prover
from ctor_desktop.system.processes import ProcessError
from ctor_desktop.tools.tool import ToolError

LANDING_ATTEMPTS = 5  # the person may commit again while a task is checked on their last commit
Outcome = e.TaskClosed | e.StepFailed | Blocked


class PlanRunner:
    """Does the app's part of a run: it runs the checks, commits and lands each task, and ticks the boxes.

    Intent is recorded before its effect, and each effect is safe to repeat, so the same code mends a crash.
    """

    def __init__(self, context: RunContext, run: Run) -> None:
        self._context = context
        self._run = run
        self._emit = context.emit

    @property
    def plan(self) -> Plan:
        """The plan's file, with the ticks that wait for their task to land."""
        return with_pending_ticks(load_plan(Path(self._run.path)), self._run)

    @property
    def is_as_approved(self) -> bool:
        return same_but_for_ticks(self._run.text, load_plan(Path(self._run.path)).text)

    @cached_property
    def _checkout(self) -> Checkout:
        """Where the run works. The prover shares it, to check a commit in the copy that made it."""
        return checkout_of(self._context, self._run)

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._context, self._run, self._checkout)

    async def finish_step(self, step: Step, verify: str, message: str) -> PlanResult | None:
        """Check a step, and if it ends its task, commit and land that. None means that the plan changed meanwhile."""
        run = self._run
        by_commit = step.says_commit and run.commits
        chosen = (Check(verify, False, ""),) if verify.strip() and not by_commit else ()
        proof = []
        for check in step.checks or chosen:
            evidence, objection = await self._prover.check(step, check)
            if objection:
                failure = e.StepFailed(step.key, step.number, step.text, objection, evidence)
                return PlanResult(outcome_words(failure), "failed", events=(failure,), voids_rest=True)
            proof.append(evidence)
        if not self.is_as_approved:  # a check can take half an hour
            return None
        # Programs outside the sandbox see the person's folder, so such a check may have tested other code.
        sees_other_files = run.own_checkout and any(each.command in run.exempt for each in proof)
        is_proven = proof and not sees_other_files and not any(each.is_hollow for each in proof)
        basis: e.Basis = "verified" if is_proven else "commit" if by_commit else "unverified"
        self._emit(replace(steps.settled(step, basis, *proof), message=message.strip()))
        return await self.close_ready_tasks(step_words(step, proof))

    async def close_ready_tasks(self, opening: str) -> PlanResult:
        """Commit and land the tasks that are ready, and return the result that tells the model so, after `opening`."""
        outcomes = await self.catch_up()
        words = [outcome_words(outcome) for outcome in outcomes]
        if outcomes and isinstance(last := outcomes[-1], Blocked):
            return PlanResult("\n".join(words), events=(e.Asked(new_request_id(), "", last),), ends_turn=True)
        if outcomes and isinstance(outcomes[-1], e.StepFailed):
            return PlanResult("\n".join(words), "failed", voids_rest=True)
        pause = self.pause_after(outcomes)
        output = "\n".join([opening, *words, steps.next_words(self.plan, self._run)])
        return PlanResult(output, events=pause, ends_turn=bool(pause))

    async def catch_up(self) -> list[Outcome]:
        """Close each task that is ready, and then tick what is settled. No task is closed after one that was not."""
        run, outcomes = self._run, list[Outcome]()
        if self.is_as_approved:
            while implied := list(steps.implied(self.plan, run, parse_plan(run.text, Path(run.path)))):
                self._emit(*implied)
            for task in steps.ready_to_close(self.plan, run):
                outcomes.append(await self._close(task))
                if not isinstance(outcomes[-1], e.TaskClosed):
                    break
            if not (outcomes and isinstance(outcomes[-1], Blocked)):
                self._tick()
                await self._resume_held_work()
        self._emit(*progress_news(run))
        return outcomes

    def pause_after(self, outcomes: Sequence[Outcome]) -> tuple[e.UserNotice, ...]:
        """The notice of a pause, if the person wants to look at each task and one has just been closed."""
        closed = outcomes and isinstance(outcomes[-1], e.TaskClosed)
        if self._run.pausing and closed and steps.required_open(self.plan, self._run):
            return (e.UserNotice(tr("Paused after this task, as you asked.")),)
        return ()

    async def wind_up(self) -> bool:
        """Finish the run, or remind the model once of open steps. Returns True if it should be asked again.

        Only a call asks the person something, so the words of the reply decide nothing here.
        """
        run, unchanged = self._run, self.is_as_approved
        if run.follow_up:  # it owes no step, even if the run was ended with some open
            return await self._finish()
        plan = self.plan if unchanged else parse_plan(run.text, Path(run.path))  # deleting a step does not finish it
        if not [step for step in steps.required_open(plan, run) if unchanged or step.key not in run.settled]:
            return await self._finish()
        if run.reminded:
            if blocked := obstacles.left_failing(run):
                self._emit(e.Asked(new_request_id(), "", blocked))
            return False
        upcoming = steps.next_words(plan, run) if unchanged else "Call finish_step, so that the change is reviewed."
        self._emit(e.ReminderSent(), e.ModelNote(prompt("reminder", next=upcoming)))
        return True

    async def _finish(self) -> bool:
        """Commit what changed after the last task, and end the run. Returns True if the model must mend that work."""
        outcomes = await self.catch_up()
        has_tasks = self._run.commits or self._run.tasks or self._run.follow_up  # a plan with no steps has none
        if has_tasks and all(isinstance(outcome, e.TaskClosed) for outcome in outcomes):
            outcomes.append(await self._close(steps.follow_up_task(self._run)))
        match outcomes[-1] if outcomes else None:
            case Blocked() as blocked:
                self._emit(e.Asked(new_request_id(), "", blocked))
            case e.StepFailed() as failure:
                self._emit(outcome_note(failure))
                return True
            case _:
                await finish_run(self._context, self._run)
        return False

    async def _close(self, task: Task) -> Outcome:
        """Close a task that owes no step, and say whether it landed, must be mended, or needs the person."""
        outcome: Outcome
        try:
            outcome = await (self._commit(task) if self._run.commits else self._close_uncommitted(task))
        except CommitRefused as refusal:
            reason = tr("a hook refused the commit") if refusal.by_hook else tr("the work cannot be committed")
            outcome = self._reopen(task, Fault(reason, evidence_of("git commit", refusal.finished)), refusal.by_hook)
        except (GitError, ProcessError, ToolError) as error:
            return obstacles.not_landed(self._run, task.title, error)
        if isinstance(outcome, e.StepFailed) and outcome.stage != "replay":
            await self._prover.note_hooks()
        if task.steps or isinstance(outcome, e.StepFailed) or outcome.files:
            self._emit(outcome)
        return outcome

    async def _commit(self, task: Task) -> e.TaskClosed | e.StepFailed:
        """Test a task's tests, commit it with the project's hooks, check the commit, and land it."""
        run, checkout, waived = self._run, self._checkout, self._is_waived(task)
        if (earlier := run.prepared) and earlier.task == task.key and await checkout.has_landed(earlier):
            return e.TaskClosed(
                task.key, task.title, earlier.commit, earlier.files, "", earlier.verified, earlier.proof
            )
        await self._decide_files(checkout)
        if isinstance(examined := await self._prover.examine(task, waived), Fault):
            return self._reopen(task, examined)
        for _ in range(LANDING_ATTEMPTS):
            request = await commit_request(self._context, run, task_message(run, task, waived), self.plan)
            if commit := await checkout.commit(request):
                await self._tell_of_hooks(commit)
            verified = False if waived else await self._prover.recheck(task, commit, self._is_last(task))
            if isinstance(verified, Fault):
                return self._reopen(task, verified)
            proof = await self._prover.with_results(examined)
            if commit is None:
                return e.TaskClosed(task.key, task.title, verified=verified, proof=proof)
            self._emit(e.CommitPrepared(task.key, commit.id, commit.files, None, commit.snapshot, verified, proof))
            if await checkout.land(commit):
                return e.TaskClosed(task.key, task.title, commit.id, commit.files, verified=verified, proof=proof)
        raise BranchKeptMoving

    async def _close_uncommitted(self, task: Task) -> e.TaskClosed | e.StepFailed:
        """Prove a task of a run that makes no commits, on the files as they are."""
        waived = self._is_waived(task)
        if isinstance(examined := await self._prover.examine(task, waived), Fault):
            return self._reopen(task, examined)
        verified = False if waived else await self._prover.recheck(task, None, self._is_last(task))
        if isinstance(verified, Fault):
            return self._reopen(task, verified)
        proof = await self._prover.with_results(examined)
        await self._context.checkouts.recorder.close_span()
        files = sorted({path for span in self._run.work for path in span.paths})
        return e.TaskClosed(task.key, task.title, "", tuple(files), verified=verified, proof=proof)

    async def _tell_of_hooks(self, commit: Commit) -> None:
        """Name the files that the hooks changed. As a note of its own, this outlasts a crash later in the call."""
        repository = await Repository.of(self._context.project)
        changed = await repository.git.differences(commit.before_hooks, commit.id)
        if files := sorted(map(repository.to_project, changed)):
            self._emit(e.ModelNote(prompt("changed-by-hooks", files=name_files(files))))

    async def _decide_files(self, checkout: Checkout) -> None:
        """Keep what the agent has added of its checks' output, and ask about files that may be the person's."""
        run = self._run
        if run.made_by_checks:
            self._emit(*map(e.FileEdited, await checkout.staged(run.made_by_checks)))
        if isinstance(checkout, InPlace) and (unclear := await checkout.unclear_files(self.plan.mentions)):
            detail = tr(
                "The run works in your folder, and nothing shows who made these changes. The rest stay as they are."
            )
            answer = await self._context.ask(
                FileChoice(tr("Which files belong in the task's commit?"), detail, tuple(unclear))
            )
            assert isinstance(answer, FilesChosen)
            self._emit(
                e.FilesDecided(answer.paths, tuple(each.path for each in unclear if each.path not in answer.paths))
            )

    def _is_waived(self, task: Task) -> bool:
        """Whether the person has gone past one of the task's checks, so that it is closed as unverified."""
        return self._run.waived or any(step.basis in ("person", "skipped") for step in self._settled_in(task))

    def _is_last(self, task: Task) -> bool:
        """Whether a task's files are the run's last, on which every earlier check must pass too."""
        plan = self.plan
        return not task.steps or (
            not steps.required_open(plan, self._run) and steps.ready_to_close(plan, self._run)[-1].key == task.key
        )

    def _settled_in(self, task: Task) -> list[e.StepSettled]:
        """The task's settled steps, oldest first."""
        return [step for step in self._run.settled.values() if step.task == task.key]

    def _reopen(self, task: Task, fault: Fault, by_hook: bool = False) -> e.StepFailed:
        """Open the task's last step of real work again, so that finishing it tries the commit again."""
        if not task.steps:
            return e.StepFailed(
                FOLLOW_UP, self.plan.total, task.title, fault.reason, fault.evidence, by_hook, (), fault.stage
            )
        mine = self._settled_in(task)
        last = next((step for step in reversed(mine) if step.basis not in ("commit", "children", "skipped")), mine[-1])
        implied = tuple(step.key for step in mine if step.basis in ("commit", "children") and step is not last)
        load_plan(Path(self._run.path)).ticked([last.key, *implied], done=False)
        return e.StepFailed(
            last.key, last.number, last.text, fault.reason, fault.evidence, by_hook, implied, fault.stage
        )

    async def _resume_held_work(self) -> None:
        """Bring back work that was put aside for an earlier task, once that task is done again."""
        if held := self._run.held:
            tasks = [task.key for task in self.plan.tasks]
            earlier = tasks[: tasks.index(held.task)] if held.task in tasks else []
            if not any(step.task in earlier for step in steps.required_open(self.plan, self._run)):
                self._emit(*await resume_work(self._context.checkouts, held))

    def _tick(self) -> None:
        """Tick the boxes of the settled steps in the plan's file."""
        if self._run.unticked:
            current = load_plan(Path(self._run.path))
            known = self._context.has_seen(current.path, current.digest)
            current = current.ticked(self._run.unticked)
            seen = [e.FileSeen(str(current.path), current.digest)] if known else []
            self._emit(e.BoxesTicked(), current.progress_of(self._run), *seen)
