"""Tells a command that failed from one that never ran."""

import re

_SHELL_PREFIX = r"(?:\S*/)?(?:ba|da|z)?sh: (?:-c: )?(?:(?:line )?\d+: )?"
_SYNTAX = re.compile(rf"^{_SHELL_PREFIX}(?:[sS]yntax error|unexpected EOF)|^ParserError:", re.MULTILINE)
# A pipeline, an interpreter or a task runner hides the shell's own status for a program that is not there.
_MISSING = re.compile(
    "|".join(
        f"^{pattern}"
        for pattern in (
            rf"{_SHELL_PREFIX}(?:cd: |exec: )?(.+?): (?:(?:command )?not found|No such file or directory|can't cd)",
            rf"{_SHELL_PREFIX}(.+?): (?:Permission denied|Is a directory|cannot execute|\S+: bad interpreter)",
            r"(?:\S*/)?(?:env|xargs|make(?:\[\d+\])?): ['‘]?(.+?)['’]?: (?:No such file|Command not found)",
            r"timeout: failed to run command ['‘](.+?)['’]",
            r".*python[\d.]*(?:\.exe)?: (?:No module named '?([\w.]+)|can't open file '(.+?)')",
            r"(?:npm (?:error|ERR!)| ?ERR_PNPM_NO_SCRIPT) +[Mm]issing script: \"?([^\s\"]+)",
            r"make(?:\[\d+\])?: \*\*\* No rule to make target [`'‘]([^'’]+)['’]\.",
            r"error: (?:Failed to spawn|no such command): `(.+?)`",
            r".*The term '(.+?)' is not recognized as",
            r".*\bFile (.+?\.ps1) cannot be loaded",  # PowerShell's execution policy, where a group policy sets it
        )
    ),
    re.MULTILINE,
)
_FAILED_TESTS = re.compile(
    r"\b[1-9]\d* fail(?:ed|ing|ures?)\b|^\W*(?:FAIL(?:ED)?|not ok)\b|^Traceback \(|\bAssertionError\b", re.MULTILINE
)
_FROM_SCRIPT = re.compile(
    rf"^(?!{_SHELL_PREFIX})\S+: (?:line )?\d+: .+: (?:(?:command )?not found|No such file)", re.MULTILINE
)
# The shell's complaints are short and come first or last, and a search of a huge output is slow.
_LINE_LENGTH = 500
_LINES = 200


def could_not_run(status: int | None, output: str) -> bool:
    """Whether a command failed because its program is missing or its syntax is wrong.

    A test or script that started, and then complained of something missing, did run and counts as a real failure.
    """
    if not status:
        return False
    output = _trimmed(output)
    not_found = status in (126, 127)
    if not_found and _MISSING.match(output.rpartition("\n")[2]):
        return True
    if _FAILED_TESTS.search(output) or _FROM_SCRIPT.search(output):
        return False
    return not_found or bool(_SYNTAX.search(output) or _MISSING.search(output))


def missing(output: str) -> str:
    """The program, file, module or script that a command could not start, or an empty string."""
    found = _MISSING.search(_trimmed(output))
    return next(filter(None, found.groups())) if found else ""


def _trimmed(output: str) -> str:
    """The first and last lines of the output, each cut to a length that is quick to search."""
    lines = output.strip().splitlines()
    del lines[_LINES:-_LINES]
    return "\n".join(line[:_LINE_LENGTH] for line in lines)
