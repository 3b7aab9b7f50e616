"""What proof has found, in the words that the dock, the report and `ctor` share."""

from collections.abc import Callable

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.events import Counts, Doubt, DoubtKind, Proof, Showing

ABOUT_FILES: set[DoubtKind] = {  # these come with a diff
    *("test-changed", "earlier-test", "switched-off"),
    *("runner-changed", "exits", "knows-of-runner", "unnamed"),
}

_SHOWINGS: dict[Showing, str] = {
    "failed-before": mark("Its check failed before the change, and passes now."),
    "fails-on-old-code": mark("Its check fails on the old code, and passes now."),
    "passes-on-old-code": mark("Its check only passes: it passes on the old code too."),
    "passes": mark("Its check only passes: the run did not see it fail."),
    "adds-tests": mark("It changes only tests, and its check passes."),
    "fails": mark("Its check fails, as the plan expects."),
    "no-test-ran": mark("Its check passed, but ran no test."),
    "unchecked": mark("No check shows that it works."),
}
_DOUBTS: dict[DoubtKind, str] = {
    "test-changed": mark("A test in {subject} changed after it was seen failing."),
    "earlier-test": mark("An earlier test in {subject} was removed or changed."),
    "switched-off": mark("{subject} now switches a test off."),
    "runner-changed": mark("{subject} changes which tests run, or how."),
    "exits": mark("{subject} now exits with success, which can end a test run early."),
    "knows-of-runner": mark("{subject} is not a test, and now detects or alters the test runner."),
    "needs-ignored": mark("Git ignores {subject}, so the commit lacks it, and a check fails without it."),
    "untouched": mark("{subject} is unchanged, though the plan says to change it."),
    "reports-failures": mark("{subject} passed, though its output reports failed tests."),
    "passes-on-old-code": mark("{subject} passes on the old code too, so its tests do not show the change."),
    "fewer-tests": mark("{subject} runs fewer tests than before."),
    "more-skips": mark("{subject} skips more tests than before."),
    "no-counts": mark("{subject} no longer reports any test."),
    "flaky": mark("{subject} failed, and then passed on the same files."),
    "waived": mark("{subject} passed earlier and fails now. You let the run go on."),
    "unnamed": mark("{subject} changed, and the plan does not name it."),
}


def proof_words(proof: Proof) -> str:
    """What a task's evidence shows, in a sentence or two."""
    words = tr(_SHOWINGS[proof.shows])
    if proof.not_replayed:
        return tr("{shows} There was no replay on the old code. {reason}", shows=words, reason=proof.not_replayed)
    return words


def doubt_words(doubt: Doubt, quoted: Callable[[str], str] = str) -> str:
    """One line of Look at these. `quoted` dresses the file's name or the command."""
    return f"{tr(_DOUBTS[doubt.kind], subject=quoted(doubt.subject))} {doubt.remark}".rstrip()


def count_words(counts: Counts) -> str:
    parts = [
        tr("{count:,} passed", count=counts.passed) if counts.passed else "",
        tr("{count:,} failed", count=counts.failed) if counts.failed else "",
        tr("{count:,} skipped", count=counts.skipped) if counts.skipped else "",
    ]
    return ", ".join(filter(None, parts)) or tr("no tests")
