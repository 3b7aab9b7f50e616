"""A plan's run from start to report: the bookkeeping that the app does around the agent's work."""

from contextlib import suppress
from pathlib import Path

from ctor_desktop.assets import prompt
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import Situation
from ctor_desktop.plan_file.ticks import same_but_for_ticks
from ctor_desktop.planning import steps
from ctor_desktop.planning.briefing import outcome_words, run_briefing
from ctor_desktop.planning.checks import keeps_failing
from ctor_desktop.planning.commits import close_task
from ctor_desktop.planning.files import PlanFile, load_plan, parsed, plan_of
from ctor_desktop.planning.report import report
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Blocked, Remedy, Unblock
from ctor_desktop.protocol.run import Run
from ctor_desktop.tools.tool import Context
from ctor_desktop.workspace.files import FileError
from ctor_desktop.workspace.git import is_repository
from ctor_desktop.workspace.paths import MARKDOWN, inside, resolve, shown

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


def pause_after(run: Run, outcomes: list[e.TaskClosed | e.StepFailed]) -> tuple[e.Told, ...]:
    """Empty unless the run should stop here for the person to look at a task."""
    closed = outcomes and isinstance(outcomes[-1], e.TaskClosed)
    if run.pausing and closed and steps.required_open(plan_of(run), run):
        return (e.Told(tr("Paused after this task, as you asked.")),)
    return ()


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
