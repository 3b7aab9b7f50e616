"""What the app itself knows at the end of a run, as markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ctor_desktop.checkout.packages import Installs
from ctor_desktop.language import mark, tr
from ctor_desktop.plan_file.document import Step
from ctor_desktop.protocol.events import Doubt, Evidence, StepSettled, TaskClosed
from ctor_desktop.protocol.run import Run, shown_title
from ctor_desktop.runs.proof.wording import ABOUT_FILES, count_words, doubt_words, proof_words
from ctor_desktop.runs.status import RunStatus, StepState, TaskStatus
from ctor_desktop.system.paths import shown

LISTED = 30
DETAIL_LINES = 30
DETAIL_WIDTH = 300
_MARKUP = r"[\\`*_\[\]<>~|&]"


@dataclass(frozen=True)
class Extras:
    """What only the run's checkout could tell."""

    ignored: tuple[str, ...] = ()  # files that an edit tool wrote, and that are in no commit
    installs: Installs = field(default_factory=Installs)


def pull_request(run: Run, status: RunStatus) -> str:
    """The report with the plan's goal and tasks, as the text of a pull request."""
    tasks = (
        f"[{'x' if all(s.done or s.step.optional for s in task.steps) else ' '}] {_plain(task.title)}"
        for task in status.tasks
    )
    plan = status.plan
    parts = [f"# {_plain(plan.title)}", plan.goal, _section(tr("Tasks"), tasks), report(run, status, Extras())]
    return "\n\n".join(filter(None, parts)) + "\n"


def commit_list(messages: Iterable[str]) -> str:
    """The subjects of these commit messages as a list. Of markdown's marks, only those of `code` count in them."""
    subjects = (message.partition("\n")[0] for message in messages)
    escaped = re.compile(rf"(`[^`]+`)|{_MARKUP}")
    return "\n".join("- " + escaped.sub(lambda found: found[1] or f"\\{found[0]}", each) for each in subjects)


def report(run: Run, status: RunStatus, extras: Extras) -> str:
    """A run's report: what to look at, its evidence and commits, and all that is unverified, left out or not done."""

    def steps_in(state: StepState, optional: bool | None = None) -> Iterable[str]:
        return (
            _step(each.step) for each in status.steps if each.state is state and optional in (None, each.step.optional)
        )

    own = shown(Path(run.path), Path(run.project))
    in_hand = sorted({path for span in run.work for path in span.paths} - {own})
    unnamed = (Doubt("unnamed", path) for path in in_hand if not status.plan.mentions(path))
    sections = {
        tr("Look at these"): map(_doubt, (*status.doubts, *unnamed)),
        tr("Evidence"): (_task_evidence(task) for task in status.tasks if task.proof or any(_checks(task))),
        tr("Commits"): (_commit(task) for task in run.closed if task.commit or task.problem),
        tr("Unverified"): steps_in(StepState.UNVERIFIED),
        tr("Skipped"): steps_in(StepState.SKIPPED),
        tr("Not done"): steps_in(StepState.OPEN, optional=False),
        tr("Optional, and not done"): steps_in(StepState.OPEN, optional=True),
        tr("Written by the agent, but ignored by git and in no commit"): map(_code, extras.ignored),
        tr("Made by a check, and left out of the commits"): map(
            _code, sorted(run.made_by_checks) if run.commits else ()
        ),
        tr("Installed for the run only"): map(_code, extras.installs.packages),
        tr("You do not have the packages that the run installed. To install them"): map(
            _code, extras.installs.commands
        ),
    }
    headline = tr(
        "{done} of {total} steps done, {verified} of them verified.",
        done=status.done,
        total=status.plan.total,
        verified=status.count(StepState.VERIFIED),
    )
    if not status.plan.total:
        headline = tr("The plan had no steps, so nothing was checked or committed.")
    return "\n\n".join([headline, *filter(None, map(_section, sections, sections.values()))])


def _section(title: str, items: Iterable[str]) -> str:
    rows = [f"- {item}" for item in items]
    more = [tr("- and {count} more", count=len(rows) - LISTED)] if len(rows) > LISTED else []
    return "\n".join([f"**{title}**\n", *rows[:LISTED], *more]) if rows else ""


def _doubt(doubt: Doubt) -> str:
    """A line of Look at these, with the start of its diff or the end of its output under it."""
    words = doubt_words(doubt, _code)
    if not (lines := doubt.detail.strip("\n").splitlines()):
        return words
    if doubt.kind in ABOUT_FILES:
        language, kept = "diff", lines[:DETAIL_LINES] + (["…"] if len(lines) > DETAIL_LINES else [])
    else:
        language, kept = "", lines[-DETAIL_LINES:]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", doubt.detail))])
    block = [fence + language, *(line[:DETAIL_WIDTH] for line in kept), fence]
    return "\n  ".join([words, *block])


def _task_evidence(task: TaskStatus) -> str:
    """What a task's evidence shows, and under that each of its checks."""
    title = _plain(task.title)
    words = tr("{title}: {shows}", title=title, shows=_plain(proof_words(task.proof))) if task.proof else title
    return "\n  - ".join([words, *islice(_checks(task), LISTED)])


def _checks(task: TaskStatus) -> Iterator[str]:
    for each in task.steps:
        if each.done and isinstance(each.latest, StepSettled):
            yield from (_evidence(each.step.number, evidence) for evidence in each.latest.evidence)


def _evidence(number: int, evidence: Evidence) -> str:
    command = _code(evidence.command)
    result = tr(
        mark("{command} failed as expected") if evidence.must_fail else mark("{command} passed"), command=command
    )
    result = f"{result} ({count_words(evidence.counts)})" if evidence.counts else result
    result = tr("{result}, the agent's own check", result=result) if evidence.agents_choice else result
    return tr("Step {number}: {text}", number=number, text=result)


def _commit(task: TaskClosed) -> str:
    title = _plain(shown_title(task.title))
    if task.commit:
        words = f"{_code(task.commit[:7])} {title}"
        return words if task.verified else tr("{commit} (unverified)", commit=words)
    return tr("{title} is not committed. {problem}", title=title, problem=_plain(task.problem))


def _step(step: Step) -> str:
    return tr("Step {number}: {text}", number=step.number, text=_plain(step.text))


def _plain(text: str) -> str:
    """Text on one line, escaped so that markdown shows it as it is."""
    return re.sub(_MARKUP, r"\\\g<0>", " ".join(text.split()))


def _code(text: str) -> str:
    """Text as a markdown code span, whatever backticks it holds."""
    fence = "`" * (max(map(len, re.findall(r"`+", text)), default=0) + 1)
    space = " " if "`" in text else ""
    return f"{fence}{space}{' '.join(text.splitlines())}{space}{fence}"
