"""Starting a saved plan with `/plan execute`."""

from ctor_desktop.assets import prompt
from ctor_desktop.git.command import is_repository
from ctor_desktop.language import tr
from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.plan_file.document import parse_plan
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.runs import steps
from ctor_desktop.runs.briefing import run_briefing
from ctor_desktop.runs.files import PlanFile, load_plan
from ctor_desktop.system.files import FileError
from ctor_desktop.system.paths import MARKDOWN, inside, resolve, shown

NAMED_FAULTS = 10


def saved_plan(policy: PolicyContext, spelling: str) -> PlanFile:
    """The plan that `/plan execute` names. Raises `FileError` with the reason that it cannot run."""
    if not spelling:
        raise FileError(tr("Name the plan to carry out, as in /plan execute plan/my-change.md"))
    path = resolve(policy.project, spelling)
    if not inside(path, policy.project) and not inside(path, policy.plans):
        raise FileError(
            tr(
                "{spelling} leads outside the project and the plans folder. Copy the plan into the project.",
                spelling=spelling,
            )
        )
    if path.suffix.lower() not in MARKDOWN:
        raise FileError(tr("{spelling} is not a markdown file.", spelling=spelling))
    return load_plan(path)


async def opening_events(
    policy: PolicyContext, state: SessionState, current: PlanFile, own_checkout: bool
) -> list[e.Event]:
    """What `/plan execute` records. No review has covered the plan's checks."""
    name, plan = shown(current.path, policy.project), current.plan
    seen = e.FileSeen(str(current.path), current.digest)
    if not steps.required_open(plan, None):
        condition = "has no open steps" if plan.total else "has no steps"
        return [
            e.PlanDrafted(str(current.path)),
            seen,
            e.ModelNote(prompt("nothing-to-run", path=name, state=condition, text=current.text)),
        ]
    commits = policy.settings.plan.commit and await is_repository(policy.project)
    note = e.ModelNote(f"{prompt('execute', path=name)}\n\n{run_briefing(current, name, commits, quote=True)}")
    events: list[e.Event] = [
        e.RunStarted(
            str(current.path),
            plan.title,
            current.text,
            False,
            commits,
            own_checkout=own_checkout,
            renamed=renames_since_last_run(state, current),
        ),
        current.progress,
        seen,
        note,
    ]
    if faults := "\n".join(plan.faults[:NAMED_FAULTS]):
        warning = e.UserNotice(
            tr("The app cannot run some of this plan's checks, so they prove nothing.\n{faults}", faults=faults),
            "warning",
        )
        return [*events, warning, e.ModelNote(prompt("unread-checks", faults=faults))]
    return events


def renames_since_last_run(state: SessionState, current: PlanFile) -> e.Renames:
    earlier = state.runs.get(str(current.path))
    return steps.renames(parse_plan(earlier.text, current.path), current.plan) if earlier else ()
