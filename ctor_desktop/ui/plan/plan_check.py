"""What the app has found out about a plan under review, in words: beside its lines, and in sum."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.plan_file.document import Plan, Step
from ctor_desktop.protocol.events import CheckTried, TrialResult
from ctor_desktop.protocol.requests import Finding
from ctor_desktop.ui.plan.comments import lines_in
from ctor_desktop.ui.richtext.markdown import Note
from ctor_desktop.ui.richtext.text import shortened

TRIAL = "trial:"  # starts the key of a trial's note, and its command follows

PROSPECTS: dict[TrialResult, str] = {
    "cannot run": mark("Cannot run"),
    "fails now": mark("Fails now"),
    "already passes": mark("Already passes"),
    "not tried": mark("Not tried"),
}
_IN_A_NOTE: dict[TrialResult, str] = {**PROSPECTS, "fails now": mark("Fails now, before the work")}
_BEFORE_A_FAILING_TEST: dict[TrialResult, str] = {
    **_IN_A_NOTE,
    "already passes": mark("Passes now, and this step must make it fail"),
}
_LOOKS: dict[TrialResult, tuple[str, str]] = {
    "cannot run": ("danger", "warning"),
    "fails now": ("muted", "terminal"),
    "already passes": ("muted", "info"),
    "not tried": ("muted", "question"),
}


class PlanCheck:
    """Puts a plan's findings and the trials of its checks into words. Its owner keeps `trials` up to date."""

    def __init__(self, plan: Plan, findings: tuple[Finding, ...]) -> None:
        self._plan, self._findings = plan, findings
        lines = lines_in(plan.text)
        self._checks = [place for step in plan.steps if not step.done for place in _checks_of(step, lines)]
        self._commands = {command for _, command, _ in self._checks}
        self.trials: Mapping[str, CheckTried] = {}

    @property
    def untried(self) -> int:
        """How many of the plan's commands have no result yet."""
        return len(self._commands - self.trials.keys())

    @property
    def notes(self) -> dict[int, list[Note]]:
        """The notes to show beside the plan, by line."""
        notes = defaultdict(list)
        for finding in self._findings:
            notes[finding.line].append(Note(finding.text, "warning", "warning"))
        for line in self._hollow_lines():
            text = tr("This task proves nothing: all its checks pass before any work.")
            notes[line].append(Note(text, "warning", "warning"))
        for line, command, step in self._checks:
            if tried := self.trials.get(command):
                must_fail = any(check.must_fail for check in step.checks if check.command == command)
                words = _BEFORE_A_FAILING_TEST if must_fail else _IN_A_NOTE
                text = tr(words[tried.prospect]) + ("" if len(step.checks) == 1 else f": {shortened(command, 60)}")
                notes[line].append(Note(text, *_LOOKS[tried.prospect], TRIAL + command))
        return notes

    @property
    def flagged(self) -> list[int]:
        """The lines that deserve a look."""
        unfit = {command for command, tried in self.trials.items() if tried.prospect == "cannot run"}
        lines = [line for line, command, _ in self._checks if command in unfit]
        return sorted({*lines, *self._hollow_lines(), *(finding.line for finding in self._findings)})

    def summary(self, trying: bool) -> str:
        """Sum up the findings and trials in one line. What is wrong comes first, as the line may be cut short."""
        prospects, hollow = Counter(tried.prospect for tried in self.trials.values()), len(self._hollow_lines())
        faults, unfit = len(self._findings), prospects["cannot run"]
        failing, passing = prospects["fails now"], prospects["already passes"]
        total, untried = len(self._commands), prospects["not tried"]
        if not trying:
            untried += self.untried
        expected = plural("{n:,} check fails now, as expected", "{n:,} checks fail now, as expected", failing)
        parts = [
            (faults, plural("{n:,} fault", "{n:,} faults", faults)),
            (unfit, plural("{n:,} check cannot run", "{n:,} checks cannot run", unfit)),
            (hollow, plural("{n:,} task proves nothing", "{n:,} tasks prove nothing", hollow)),
            (trying, tr("trying checks, {done} of {total}", done=total - self.untried, total=total)),
            (not (trying or faults or unfit or hollow), tr("no faults found")),
            (failing and not trying, expected),
            (passing and not trying, plural("{n} already passes", "{n} already pass", passing)),
            (untried, tr("{count} not tried", count=untried)),
        ]
        return " · ".join(text for wanted, text in parts if wanted).capitalize()

    def _hollow_lines(self) -> list[int]:
        """Return the first line of each task that proves nothing, because all its checks pass before any work."""
        hollow = {key for tried in self.trials.values() for key in tried.hollow}
        return [task.line for task in self._plan.tasks if task.key in hollow]


def _checks_of(step: Step, lines: list[str]) -> Iterator[tuple[int, str, Step]]:
    """Yield each check's line, command and step."""
    for command in dict.fromkeys(check.command for check in step.checks):
        first = command.partition("\n")[0]
        written = (line for line in range(min(step.end, len(lines)), step.line, -1) if first in lines[line - 1])
        line = step.line if step.children else next(written, step.line)
        while line > step.line and lines[line - 2].strip()[:3] not in ("", "```", "~~~"):
            line -= 1  # to the start of its paragraph, so that it comes before the comments on that
        yield line, command, step
