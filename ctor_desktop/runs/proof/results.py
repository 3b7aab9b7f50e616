"""Compares what a check gave with what it gave before."""

import re
from collections.abc import Sequence

from ctor_desktop.language import tr
from ctor_desktop.protocol.events import Counts, Doubt, DoubtKind, Evidence
from ctor_desktop.runs.proof.wording import count_words
from ctor_desktop.system.excerpts import last_lines

SHOWN_CHARACTERS = 2_000
_COUNTS_ONLY_FAILURES = re.compile(r"tests? completed|Tests run:")  # Gradle, and Maven with -q


def ran_no_test(now: Evidence, earlier: Sequence[Evidence]) -> bool:
    """Whether a check passed with no test run: by its counts, or because its runner no longer gave any."""
    if now.counts:
        return not now.counts.ran
    return any(each.command == now.command and _is_cut_short(each) for each in earlier)


def count_doubt(now: Evidence, earlier: Sequence[Evidence]) -> Doubt | None:
    """The doubt about a passing check whose tests fail, or that runs fewer or skips more than an earlier run did."""
    if now.counts and now.counts.failed:
        return Doubt("reports-failures", now.command, output_of(now))
    for each in reversed(earlier):
        if each.command == now.command and (kind := _shortfall(each, now)):
            before, after = (count_words(one.counts) if one.counts else tr("no counts") for one in (each, now))
            remark = tr("Before: {before}. Now: {now}.", before=before, now=after)
            return Doubt(kind, now.command, output_of(now), remark)
    return None


def output_of(evidence: Evidence) -> str:
    """The end of a check's output, which is where runners sum up."""
    return last_lines(evidence.output, SHOWN_CHARACTERS)


def _shortfall(before: Evidence, now: Evidence) -> DoubtKind | None:
    if now.counts is None:
        return "no-counts" if _is_cut_short(before) else None
    if before.counts is None:
        return None
    # A failing run may stop early, and then has not met all the tests that it would skip.
    is_whole = before.status == 0 or _total(before.counts) == _total(now.counts)
    if now.counts.skipped > before.counts.skipped and (is_whole or now.counts.passed <= before.counts.passed):
        return "more-skips"
    # Runners count each failed subtest, so such a run shows more tests than there are.
    is_inflated = before.status != 0 and (not before.counts.passed or "subtest" in before.output.lower())
    return (
        "fewer-tests"
        if _total(now.counts) < (min(before.counts.ran, 1) if is_inflated else _total(before.counts))
        else None
    )


def _is_cut_short(before: Evidence) -> bool:
    """Whether a pass with no counts, after this run of the same check, means that the runner did not get to its end."""
    counted = before.counts is not None and before.counts.ran > 0
    return counted and (before.status == 0 or not _COUNTS_ONLY_FAILURES.search(before.output))


def _total(counts: Counts) -> int:
    return counts.ran + counts.skipped
