"""What the app itself knows at the end of a run, as markdown."""

import re
from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.plan_file.document import Plan, Step
from ctor_desktop.planning.steps import is_skipped
from ctor_desktop.planning.work import touched
from ctor_desktop.protocol.events import Evidence, TaskClosed
from ctor_desktop.protocol.run import Run
from ctor_desktop.workspace.paths import shown

LISTED = 30


def pull_request(run: Run, plan: Plan) -> str:
    tasks = (
        f"[{'x' if all(s.done or s.optional for s in task.steps) else ' '}] {_plain(task.title)}" for task in plan.tasks
    )
    parts = [f"# {_plain(plan.title)}", plan.goal, _section(tr("Tasks"), tasks), report(run, plan)]
    return "\n\n".join(filter(None, parts)) + "\n"


def report(run: Run, plan: Plan) -> str:
    keys = {step.key for step in plan.steps}
    moved = {record.text: record for key, record in run.settled.items() if key not in keys}  # by a revision
    records = [(step, run.settled.get(step.key, moved.get(step.text) if step.done else None)) for step in plan.steps]
    done = [(step, record) for step, record in records if step.done or (record and record.basis != "skipped")]
    verified = [record for _, record in done if record and record.evidence]
    unverified = [step for step, record in done if record is None or record.basis in ("unverified", "person")]
    own = shown(Path(run.path), Path(run.project))
    leftover = [path for path in touched(run) if path != own]
    changed = sorted({*leftover, *(path for task in run.closed for path in task.files)} - {own})
    sections = {
        tr("Evidence"): (_evidence(record.number, each) for record in verified for each in record.evidence),
        tr("Commits"): (_commit(task) for task in run.closed if task.commit or task.problem),
        tr("Unverified"): map(_step, unverified),
        tr("Skipped"): (_step(step) for step in plan.steps if is_skipped(step, run)),
        tr("Optional, and not done"): (_step(step) for step, record in records if not step.done and not record),
        tr("Changed, but not named in the plan"): (_code(path) for path in changed if not plan.mentions(path)),
        tr("Changed after the last task, and not committed"): map(_code, leftover if run.commits else ()),
    }
    headline = tr(
        "{done} of {total} steps done, {verified} of them verified.",
        done=len(done),
        total=plan.total,
        verified=len(verified),
    )
    return "\n\n".join([headline, *filter(None, map(_section, sections, sections.values()))])


def _section(title: str, items: Iterable[str]) -> str:
    rows = [f"- {item}" for item in items]
    more = [tr("- and {count} more", count=len(rows) - LISTED)] if len(rows) > LISTED else []
    return "\n".join([f"**{title}**\n", *rows[:LISTED], *more]) if rows else ""


def _evidence(number: int, evidence: Evidence) -> str:
    command = _code(evidence.command)
    result = tr(
        mark("{command} failed as expected") if evidence.must_fail else mark("{command} passed"), command=command
    )
    result = tr("{result}, the agent's own check", result=result) if evidence.agents_choice else result
    return tr("Step {number}: {text}", number=number, text=result)


def _commit(task: TaskClosed) -> str:
    if task.commit:
        return f"{_code(task.commit[:7])} {_plain(task.title)}"
    return tr("{title} is not committed. {problem}", title=_plain(task.title), problem=_plain(task.problem))


def _step(step: Step) -> str:
    return tr("Step {number}: {text}", number=step.number, text=_plain(step.text))


def _plain(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>~|&]", r"\\\g<0>", " ".join(text.split()))


def _code(text: str) -> str:
    fence = "`" * (max(map(len, re.findall(r"`+", text)), default=0) + 1)
    space = " " * ("`" in text)
    return f"{fence}{space}{' '.join(text.splitlines())}{space}{fence}"
