"""A plan's run from start to report: the bookkeeping that the app does around the agent's work."""

from contextlib import suppress
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Situation
from ctor_desktop.plan_file.ticks import same_but_for_ticks, set_ticks
from ctor_desktop.planning import steps
from ctor_desktop.planning.checks import keeps_failing
from ctor_desktop.planning.commits import close_task
from ctor_desktop.planning.files import MARKDOWN, PlanFile, load_plan, parsed
from ctor_desktop.planning.report import report
from ctor_desktop.planning.review import run_briefing, run_rules
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, Remedy, Unblock
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Context
from ctor_desktop.workspace.files import FileError
from ctor_desktop.workspace.git import is_repository
from ctor_desktop.workspace.paths import inside, resolve, shown

NAMED_FAULTS = 10
STEP_REMEDIES: tuple[Remedy, ...] = ("retry", "skip", "done", "change")


def saved_plan(situation: Situation, spelling: str) -> PlanFile:
    """The plan that `/plan execute` names. Raises `FileError` with the reason that it cannot run."""
    if not spelling:
        raise FileError(tr("Name the plan to carry out, as in /plan execute plan/my-change.md"))
    path = resolve(situation.project, spelling)
    if not inside(path, situation.project) and not inside(path, situation.plans):
        raise FileError(
            tr(
                "{spelling} leads outside the project and the plans folder. Copy the plan into the project.",
                spelling=spelling,
            )
        )
    if path.suffix.lower() not in MARKDOWN:
        raise FileError(tr("{spelling} is not a markdown file.", spelling=spelling))
    return load_plan(path)


async def opening_events(situation: Situation, current: PlanFile) -> list[e.Event]:
    """What `/plan execute` records. No review has covered the plan's checks."""
    name, plan = shown(current.path, situation.project), current.plan
    seen = e.FileSeen(str(current.path), current.digest)
    if not steps.required_open(plan, None):
        state = "has no open steps" if plan.total else "has no steps"
        return [
            e.PlanDrafted(str(current.path)),
            seen,
            e.Noted(prompt("nothing-to-run", path=name, state=state, text=current.text)),
        ]
    commits = situation.settings.plan.commit and await is_repository(situation.project)
    note = e.Noted(f"{prompt('execute', path=name)}\n\n{run_briefing(current, name, commits, quote=True)}")
    events: list[e.Event] = [
        e.RunStarted(str(current.path), plan.title, current.text, False, commits),
        current.progress,
        seen,
        note,
    ]
    if faults := "\n".join(plan.faults[:NAMED_FAULTS]):
        warning = e.Told(
            tr("The app cannot run some of this plan's checks, so they prove nothing.\n{faults}", faults=faults),
            "warning",
        )
        return [*events, warning, e.Noted(prompt("unread-checks", faults=faults))]
    return events


def resuming_words(run: Run) -> str:
    """A step that is settled counts as done here, though a crash may have come before its tick."""
    current = load_plan(Path(run.path))
    plan = parsed(
        set_ticks(current.text, (s.number for s in current.plan.steps if s.key in run.unticked)), current.path
    )
    return prompt("resume", next=steps.next_words(plan, run))


def standing_words(run: Run, room: int) -> str:
    """The run as the app has recorded it, for a model that has lost its history. A long plan is quoted in part."""
    current = load_plan(Path(run.path))
    plan, text = current.plan, run.text
    if same_but_for_ticks(text, current.text):
        text = current.text
    upcoming = steps.required_open(plan, run)
    if len(text.encode()) > room and upcoming:
        lines = text.splitlines()
        start = next(task.line for task in plan.tasks if task.key == upcoming[0].task)
        text = "\n".join([*lines[: min(plan.tasks[0].line, start) - 1], "[…]", *lines[start - 1 :]])
        text = text.encode()[:room].decode(errors="ignore") + "\n[Read the file for the rest.]"
    facts = {"path": shown(current.path, Path(run.project)), "done": plan.done, "total": plan.total}
    rules, upcoming_words = run_rules(run.commits), steps.next_words(plan, run)
    return prompt("compacted-run", **facts, rules=rules, text=text if upcoming else "", next=upcoming_words)


def progress_news(run: Run | None) -> list[e.Progressed]:
    """The file is the truth about its ticks, whoever saved it. While it is unreadable the last count stands."""
    with suppress(FileError):
        if run and (progress := load_plan(Path(run.path)).progress) != run.progress:
            return [progress]
    return []


async def catch_up(context: Context, run: Run, ending: bool = False) -> list[e.TaskClosed | e.StepFailed]:
    """Bring the file and the repository level with the journal: tick what is settled, and commit finished tasks.

    Each part is safe to repeat, so the same code finishes a step and mends what a crash cut short.
    """
    current = _tick(context, run, load_plan(Path(run.path)))
    outcomes: list[e.TaskClosed | e.StepFailed] = []
    if same_but_for_ticks(run.text, current.text):
        while implied := list(steps.implied(current.plan, run, parsed(run.text, current.path))):
            context.emit(*implied)
            current = _tick(context, run, current)
        for task in steps.ready_to_close(current.plan, run, ending):
            outcomes.append(await close_task(context, run, current, task))
            if isinstance(outcomes[-1], e.StepFailed):
                break
    context.emit(*progress_news(run))
    return outcomes


def outcome_words(outcome: e.TaskClosed | e.StepFailed) -> str:
    """For the model."""
    if isinstance(outcome, e.StepFailed):
        evidence = outcome.evidence
        return f"Step {outcome.number} is not finished: {outcome.reason}.\n$ {evidence.command}\n{evidence.output}"
    if outcome.problem:
        return f"“{outcome.title}” is finished but not committed, and the person has been told. Leave git alone."
    return f"“{outcome.title}” is " + (f"committed as {outcome.commit[:7]}." if outcome.commit else "finished.")


def stuck(run: Run) -> Blocked | None:
    if not keeps_failing(run.failures):
        return None
    last = run.failures[-1]
    detail = "\n".join(
        [last.text, "", tr("Three times in the same way, {reason}:", reason=last.reason), last.evidence.command]
    )
    return Blocked(tr("Step {number} keeps failing", number=last.number), detail, STEP_REMEDIES, last.key)


def over_cap(run: Run | None, cap: float) -> Blocked | None:
    if not run or not cap or run.spent.cost - run.cap_from < cap:
        return None
    detail = tr("It has cost about ${cost:.2f}. Going on allows another ${cap:.2f}.", cost=run.spent.cost, cap=cap)
    return Blocked(tr("The plan has reached its spending cap"), detail, ("retry", "stop"), spending=True)


def unblocking_events(run: Run | None, blocked: Blocked, answer: Unblock) -> list[e.Event]:
    """What the person's remedy records. The turn that follows ticks and commits."""
    words = f"\nThey add: {answer.note}" if answer.note.strip() else ""
    plan = parsed(run.text, Path(run.path)) if run else None
    step = next((step for step in plan.steps if step.key == blocked.step), None) if plan else None
    if step is None:
        return [e.Noted(prompt("go-on" if blocked.spending else "unblock-calls") + words)]
    note = e.Noted(prompt(f"unblock-{answer.remedy}", step=step.number) + words)
    if answer.remedy in ("skip", "done"):
        return [steps.settled(step, "skipped" if answer.remedy == "skip" else "person"), note]
    return [note]


async def wind_up(context: Context, run: Run, last_words: str) -> bool:
    """The model has nothing more to say. Finish the run, or remind it once. True if it should be asked again."""
    current = load_plan(Path(run.path))
    unchanged = same_but_for_ticks(run.text, current.text)
    # Deleting a step does not finish it.
    plan = current.plan if unchanged else parsed(run.text, current.path)
    if not [step for step in steps.required_open(plan, run) if unchanged or step.key not in run.settled]:
        refusals = [each for each in await catch_up(context, run, ending=True) if isinstance(each, e.StepFailed)]
        context.emit(e.Noted(outcome_words(refusals[0])) if refusals else e.RunFinished(report(run, plan)))
        return bool(refusals)
    if run.reminded or _asks(last_words):
        return False
    upcoming = steps.next_words(current.plan, run) if unchanged else "Call finish_step, so that the change is reviewed."
    context.emit(e.Reminded(), e.Noted(prompt("reminder", next=upcoming)))
    return True


def _asks(text: str) -> bool:
    return any(line.rstrip(" *_)").endswith(("?", "？", "؟")) or "? " in line for line in text.splitlines())


def _tick(context: Context, run: Run, current: PlanFile) -> PlanFile:
    if run.unticked:
        known = context.has_seen(current.path, current.digest)
        current = current.ticked(run.unticked)
        context.emit(e.Ticked(), current.progress, *[e.FileSeen(str(current.path), current.digest)] * known)
    return current
