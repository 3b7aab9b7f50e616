"""Reads how many tests passed, failed and were skipped from the output of the common test runners.

A test that was expected to fail, or is still to do, counts as skipped, since it proves nothing. An error counts as a
failure. Tests that a filter left out count only where the runner itself calls them skipped.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ctor_desktop.protocol.events import Counts

Summaries = Iterator[Counts | None]  # None stands for tests that ran and were not counted

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_MEANINGS = {
    "passed": ("passed", "passing", "pass", "xpassed", "succeeded"),
    "failed": ("failed", "failing", "fail", "failure", "failures", "error", "errors", "cancelled"),
    "skipped": ("skipped", "skip", "pending", "ignored", "todo", "xfailed"),
}


def read_counts(output: str) -> Counts | None:
    """The counts of all the runners in a command's whole output, added up.

    It is None if no known runner gave counts, or if one ran tests without counting them, as `go test` does without -v.
    """
    text = _COLOUR.sub("", output).replace("\r\n", "\n")
    found = [summary for reader in _READERS for summary in reader(text)]
    known = [summary for summary in found if summary is not None]
    if not known or len(known) < len(found):
        return None
    return Counts(*(sum(getattr(each, field) for each in known) for field in _MEANINGS))


def _lines(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """The matches of a pattern that covers whole lines."""
    return re.finditer(rf"^(?:{pattern})[ \t]*$", text, re.MULTILINE)


def _tally(pairs: Iterable[tuple[str, str | int]]) -> Counts:
    """Add up pairs of a runner's word and a number. Words that name no outcome are ignored."""
    totals = Counter[str]()
    for word, number in pairs:
        totals[word.lower()] += int(number)
    return Counts(*(sum(totals[word] for word in words) for words in _MEANINGS.values()))


def _numbers_first(summary: str) -> Counts:
    """Read a summary such as “2 passed, 1 failed”."""
    return _tally((word, number) for number, word in re.findall(r"(\d{1,9}) (\w+)", summary))


def _words_first(summary: str) -> Counts:
    """Read a summary such as “Passed: 2, Failed: 1”."""
    return _tally(re.findall(r"([A-Za-z]+)[:= ] *(\d{1,9})", summary))


def _rest_passed(total: str, others: Counts) -> Counts:
    return Counts(max(int(total) - others.failed - others.skipped, 0), others.failed, others.skipped)


def _pytest(text: str) -> Summaries:
    for line in _lines(r"(?:=+ )?(no tests ran|\d+ [a-z ]+(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \(.*\))?(?: =+)?", text):
        yield _numbers_first(line[1])


def _unittest(text: str) -> Summaries:
    for block in _lines(r"Ran (\d{1,9}) tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?", text):
        details = (block[2] or "").replace("expected failures", "skipped").replace("unexpected successes", "failed")
        yield _rest_passed(block[1], _words_first(details))


def _jest(text: str) -> Summaries:
    for line in _lines(r"Tests: +((?:\d+ \w+, )*)\d+ total|No tests found, exiting with code \d", text):
        yield _numbers_first(line[1] or "")


def _vitest(text: str) -> Summaries:
    for line in _lines(r" +Tests  (?:(\d.*) \(\d+\)|no tests)|No test files found, exiting with code \d", text):
        yield _numbers_first(line[1] or "")


def _node(text: str) -> Summaries:
    for block in _lines(r"[#ℹ] tests \d+((?:\n[#ℹ] (?:suites|pass|fail|cancelled|skipped|todo) \d+)+)", text):
        yield _words_first(block[1])


def _mocha(text: str) -> Summaries:
    for block in _lines(r"  \d+ passing \(\w+\)(?:\n  \d+ pending)?(?:\n  \d+ failing)?", text):
        yield _numbers_first(block[0])


def _go(text: str) -> Summaries:
    """Go names each test only with -v, and ends each package with a line of its own."""
    start = 0
    for package in _lines(r"(?:ok  |FAIL|\?   )\t\S+[\t ](.*)", text):
        lines, start = text[start : package.start()], package.end()
        if "[no test" in package[1]:
            yield Counts()
        elif re.search(r"^=== RUN ", lines, re.MULTILINE):
            yield _tally((line[1], 1) for line in _lines(r"--- (PASS|FAIL|SKIP): .*", lines))
        else:
            yield None


def _cargo(text: str) -> Summaries:
    for line in _lines(r"test result: (?:ok|FAILED)\. (\d+ passed; .*)", text):
        yield _numbers_first(line[1])


def _ctest(text: str) -> Summaries:
    for _ in _lines(r"No tests were found!!!", text):
        yield Counts()
    summary = r"\d+% tests passed, (\d{1,9}) tests? failed out of (\d{1,9})"
    for line in _lines(summary, text):
        yield _rest_passed(line[2], Counts(failed=int(line[1])))


def _maven(text: str) -> Summaries:
    summary = r"Tests run: (\d{1,9}), (Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?"
    for line in _lines(rf"(?:\[\w+\] )?(?:{summary}|No tests to run\.|Tests are skipped\.)", text):
        yield _rest_passed(line[1] or "0", _words_first(line[2] or ""))


def _gradle(text: str) -> Summaries:
    for line in _lines(r"(\d{1,9}) tests? completed((?:, \d+ \w+)+)", text):
        yield _rest_passed(line[1], _numbers_first(line[2]))


def _rspec(text: str) -> Summaries:
    for line in _lines(r"(\d{1,9}) examples?, (\d+ failures?.*)", text):
        yield _rest_passed(line[1], _numbers_first(line[2]))


def _dotnet(text: str) -> Summaries:
    for line in _lines(r"(?:Passed|Failed|Skipped)! +- (Failed: .*)", text):
        yield _words_first(line[1])


_READERS = (_pytest, _unittest, _jest, _vitest, _node, _mocha, _go, _cargo, _ctest, _maven, _gradle, _rspec, _dotnet)
