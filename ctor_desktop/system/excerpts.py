"""Picks from a command's output the lines that are worth reading. Only a line that alone is too long is ever cut."""

import re
from collections.abc import Iterable

EXCERPT_CHARACTERS = 5_000
LINE_CHARACTERS = 500
LEAD_IN = 5  # lines before the first error, which often say where it is

# The lines by which the common runners say that a test has started or passed.
_PASS = re.compile(
    r"""^(?:
        [ ]*[✓✔√][ ].* | PASS(?:ED)?[ ].*  # jest, vitest, mocha and node; pytest's summary
        | .*[ ]\.\.\.[ ]ok  # unittest and cargo
        | \S.*[ ]PASSED(?:[ ]+\[[ \d]+%\])? | \S+[ ]\.+[ ]+\[[ \d]+%\]  # pytest and Gradle
        | ===[ ](?:RUN|PAUSE|CONT)[ ].* | [ ]*---[ ]PASS:[ ].* | ok[ ]+\t.* | \?[ ]+\t.*  # go
        | [ ]*\#[ ]Subtest:[ ].* | [ ]*ok[ ]\d+[ ].*(?:\n[ ]+---(?:\n[ ]+\w+:[ ].*)*\n[ ]+\.\.\.)?  # TAP
        | [ ]+Start[ ]+\d+:[ ].* | [ ]*\d+/\d+[ ]Test[ ].*[ ]Passed[ ].*  # ctest
        | \[INFO\][ ](?:Running[ ]|Tests[ ]run:[ ].*Time[ ]elapsed).*  # Maven
        | [ ]+Passed[ ].*[ ]\[.*s\]  # dotnet
    )\n""",
    re.MULTILINE | re.VERBOSE,
)
_ERROR = re.compile(
    r"\b(?:FAIL(?:ED|URES?)?|ERRORS?|[Ee]rror|Failures?|Traceback|not ok|panic(?:ked)?)\b|\wError\b|[●✕✖×]"
)


def without_passes(output: str) -> str:
    """The output without the lines that only say that a test has started or passed."""
    return _PASS.sub("", output)


def failure_excerpt(output: str, limit: int = EXCERPT_CHARACTERS) -> str:
    """What to read of a failed command: its first errors and its end, where runners put their summary."""
    lines = _lines(re.sub(r"\n{3,}", "\n\n", without_passes(output)))
    if len(_fitting(lines, limit)) == len(lines):
        return "\n".join(lines)
    end = len(lines) - len(_fitting(reversed(lines), limit // 3))
    first_error = next((index for index, line in enumerate(lines[:end]) if _ERROR.search(line)), 0)
    start = max(first_error - LEAD_IN, 0)
    errors = _fitting(lines[start:end], limit * 2 // 3)
    return "\n".join([*_gap(start), *errors, *_gap(end - start - len(errors)), *lines[end:]])


def last_lines(output: str, limit: int) -> str:
    """As many lines from the end as fit in `limit` characters, and at least one."""
    lines = _lines(output)
    return "\n".join(lines[-max(len(_fitting(reversed(lines), limit)), 1) :])


def _lines(output: str) -> list[str]:
    lines = output.strip("\n").rstrip().split("\n")
    return [
        f"{line[:LINE_CHARACTERS]} [{len(line) - LINE_CHARACTERS} more characters on this line]"
        if len(line) > 2 * LINE_CHARACTERS
        else line
        for line in lines
    ]


def _fitting(lines: Iterable[str], limit: int) -> list[str]:
    """The first lines, up to `limit` characters in all."""
    taken = []
    for line in lines:
        limit -= len(line) + 1
        if limit < -1:
            break
        taken.append(line)
    return taken


def _gap(count: int) -> list[str]:
    return [f"[{count} lines left out]"] if count else []
