"""Reads how many tests passed, failed and were skipped from the output of the common test runners.

A test that was expected to fail, or is still to do, counts as skipped, since it proves nothing. An error counts as a
failure. Tests that a filter left out count only where the runner itself calls them skipped.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ctor_desktop.protocol.events import Counts

Summaries = Iterator[Counts | None]  # None stands for tests that ran and were not counted

_MEANINGS = {
    "passed": ("passed", "passing", "pass", "xpassed"),
    "failed": ("failed", "failing", "fail", "failure", "failures", "error", "errors", "cancelled"),
    "skipped": ("skipped", "skip", "pending", "ignored", "todo", "xfailed"),
}


def read_counts(output: str) -> Counts | None:
    """The counts of all the runners in a command's whole plain output, added up.

    It is None if no known runner gave counts, or if one ran tests without counting them, as `go test` does without -v.
    """
    found = [summary for reader in _READERS for summary in reader(output)]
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
    first = r"no tests ran|\d+ (?:x?passed|x?failed|skipped|deselected|errors?|warnings?|tests? collected)"
    for line in _lines(rf"(?:=+ )?((?:{first})(?:, \d+ [a-z ]+)*) in [\d.]+s(?: \(.*\))?(?: =+)?", text):
        yield _numbers_first(line[1])


def _unittest(text: str) -> Summaries:
    """A class that skips itself adds to the skips but not to the total, so the passes are also counted one by one."""
    start = 0
    for block in _lines(r"Ran (\d{1,9}) tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN)(?: \((.*)\))?", text):
        lines, start = text[start : block.start()], block.end()
        details = (block[2] or "").replace("expected failures", "skipped").replace("unexpected successes", "failed")
        counts = _rest_passed(block[1], _words_first(details))
        dots = sum(line[1].count(".") for line in _lines(r"([.sxuEF]+)\n(?:-{70}|={70})", lines))
        named = sum(1 for _ in _lines(r"\w+ \([\w.]+\) \.\.\. ok", lines))
        yield replace(counts, passed=max(counts.passed, dots + named)) if counts.skipped else counts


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
            yield _innermost([(line[2], line[1]) for line in _lines(r" *--- (PASS|FAIL|SKIP): (\S+) .*", lines)])
        else:
            yield None


def _go_json(text: str) -> Summaries:
    if '"Action":"start","Package":' in text:
        ends = re.findall(r'"Action":"(pass|fail|skip)","Package":"([^"]+)","Test":"([^"]+)"', text)
        yield _innermost([(f"{package}.{test}", outcome) for outcome, package, test in ends])


def _innermost(tests: list[tuple[str, str]]) -> Counts:
    """Count Go's tests, given by name and outcome. One that has subtests is left out: it passes if they all skip."""
    parents = {name[:index] for name, _ in tests for index, letter in enumerate(name) if letter == "/"}
    return _tally((outcome, 1) for name, outcome in tests if name not in parents)


def _cargo(text: str) -> Summaries:
    for line in _lines(r"test result: (?:ok|FAILED)\. (\d+ passed; .*)", text):
        yield _numbers_first(line[1])


def _ctest(text: str) -> Summaries:
    """CTest's total holds the skipped tests, as if they had passed, and leaves out the disabled ones."""
    summary = r"\d+% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})|No tests were found!!!"
    start = 0
    for line in _lines(summary, text):
        lines, start = text[start : line.start()], line.end()
        skipped, disabled = lines.count("***Skipped "), lines.count("***Not Run (Disabled) ")
        counts = _rest_passed(line[2] or "0", Counts(0, int(line[1] or 0), skipped))
        yield replace(counts, skipped=skipped + disabled)


def _maven(text: str) -> Summaries:
    summary = r"Tests run: (\d{1,9}), (Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?"
    for line in _lines(rf"(?:\[\w+\] )?(?:{summary}|No tests to run\.|Tests are skipped\.)", text):
        yield _rest_passed(line[1] or "0", _words_first(line[2] or ""))


def _gradle(text: str) -> Summaries:
    """Gradle counts a task's tests only if some fail, and names those that pass only if the build asks for that."""
    first, *parts = re.split(r"^> Task (:\S+)", text, flags=re.MULTILINE)
    tasks = defaultdict(str, {"": first})  # with -q, no task is named
    for name, lines in zip(parts[::2], parts[1::2], strict=True):
        tasks[name] += lines
    for name, lines in tasks.items():
        if totals := list(_lines(r"(\d{1,9}) tests? completed((?:, \d+ \w+)+)", lines)):
            yield from (_rest_passed(total[1], _numbers_first(total[2])) for total in totals)
        elif re.search(r":(?:test|\w+Test)$", name):
            named = _tally((line[1], 1) for line in _lines(r"\S.* (PASSED|FAILED|SKIPPED)", lines))
            yield named if named.passed or lines.startswith((" NO-SOURCE", " SKIPPED")) else None


def _rspec(text: str) -> Summaries:
    for line in _lines(r"(\d{1,9}) examples?, (\d+ failures?.*)", text):
        yield _rest_passed(line[1], _numbers_first(line[2]))


def _dotnet(text: str) -> Summaries:
    brief = r"(?:Passed|Failed|Skipped)! +- (Failed: .*)"
    verbose = r"Total tests: \d+((?:\n +(?:Passed|Failed|Skipped): \d+)+)"
    for block in _lines(rf"{brief}|{verbose}|No test (?:matches the given testcase filter|is available in) .*", text):
        yield _words_first(block[1] or block[2] or "")


_READERS = (
    *(_pytest, _unittest, _jest, _vitest, _node, _mocha, _go, _go_json),
    *(_cargo, _ctest, _maven, _gradle, _rspec, _dotnet),
)
