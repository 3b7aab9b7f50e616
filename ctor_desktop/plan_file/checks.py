"""Reads `Verify:` and `Verify fails:` lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ctor_desktop.language import mark

# In the patterns below, `CODE` stands for one code span. The markdown parser lets no NUL through.
CODE = "\0"
_LABEL = re.compile(
    r"[*_]{0,3}(?<![A-Za-z0-9/-])(?<![A-Za-z0-9]_)verify(?P<fails>[*_]{0,3}\s+[*_]{0,3}fails?)?"
    r"[*_]{0,3}[ \t]*[:：][*_]{0,3}",
    re.IGNORECASE,
)
_MISSPELT = re.compile(
    r"^[ \t*_]*+(?:(?:verif|验证|驗證)[^\n:：]{0,40}[:：][ \t*_]*+(?:\0|\Z)|verify(?: fails)?[ \t*_–—-]*+\0[.。]?$)",
    re.IGNORECASE | re.MULTILINE,
)
_FIRST_COMMAND = re.compile(r"[\s*_]*+(?:(?:run|运行|執行|执行)\s*+)?\0", re.IGNORECASE)
_NEXT_COMMAND = re.compile(
    r"[ \t]*+(?:(?:[,;，；、和]|&&|and\b|then\b)\s*+)++\0|[ \t]*+\n\s*+\0(?=[ \t]*+$)", re.IGNORECASE | re.MULTILINE
)
_WITH = re.compile(r"[\s,，*_]*+with\b[*_:：]*+\s*+(?:(?:(?:an?|the)\s+)?(?P<code>\0)|(?P<words>[^\n\0]+))", re.I)
_SHELL_LANGUAGE = re.compile(r"$|(?:(?:ba|z|pw)?sh|(?:power)?shell|console|terminal|cmd|ps1|te?xt)\b", re.IGNORECASE)
_FAILS = re.compile(r"[\s(*_]*+(?:(?:should|must|will) )?fail", re.IGNORECASE)
_WRAP = re.compile(r"\n[ \t]*")
_BACKTICK_RUN = re.compile(r"`+")

_NO_COMMAND = mark('"{line}" has no command in backticks right after the label.')
_BACKTICKS = mark('"{line}" has backticks that do not pair up; put a command that holds backticks between double ones.')
_LEFT_OVER = mark(
    '"{line}" has more code after its command, which would not be checked; make it part of the '
    "command, or leave it out."
)


@dataclass(frozen=True)
class Check:
    """A command that proves a step, and the result that it must give."""

    command: str
    must_fail: bool = False
    expected: str = ""  # text that the failure's output must hold


@dataclass
class Label:
    """One Verify line, with the checks that were read from it, or the fault that kept them from being read.

    While it has neither, its command may still come in the block that follows.
    """

    line: str
    must_fail: bool
    checks: list[Check] = field(default_factory=list)
    fault: str = ""
    row: int = 0  # its line, from 0: within its paragraph at first, and within the plan once the outline has it

    def take_text(self, source: str) -> None:
        """Read this label's commands from the paragraph or list item that follows it."""
        masked, spans = mask_code(source)
        self._take_commands(masked, iter(spans))

    def take_fence(self, language: str, content: str) -> None:
        """Read this label's command from the code block that follows it."""
        if not _SHELL_LANGUAGE.match(language.strip()):
            self.fault = _NO_COMMAND
            return
        lines = content.strip().split("\n")
        if lines[0].startswith("$ "):  # a transcript: the other lines are output
            lines = re.findall(r"^\$ ((?:.*\\\n)*.*)", content.strip(), re.MULTILINE)
        if command := "\n".join(lines):
            self.checks.append(Check(command, self.must_fail))

    def take_expectation(self, source: str) -> bool:
        """Read the `with` that may follow a fenced command, and say whether there was one."""
        masked, spans = mask_code(source)
        if self.must_fail and self.checks and (match := _WITH.match(masked)) and match["code"]:
            self.checks[-1] = replace(self.checks[-1], expected=spans[0])
            return True
        return False

    @property
    def problem(self) -> str:
        """Why the line cannot be run as written, as an untranslated text with a `{line}`. It is empty if it can."""
        return self.fault or ("" if self.checks else _NO_COMMAND)

    def _take_commands(self, masked: str, spans: Iterator[str]) -> None:
        """Read the commands at the start of masked text, or note a fault. `spans` has the code that was masked."""
        checks, position = [], 0
        match = _FIRST_COMMAND.match(masked)
        while match:
            command, expected, position = next(spans), "", match.end()
            clause = _WITH.match(masked, position)
            if clause and self.must_fail:
                expected = next(spans) if clause["code"] else clause["words"].rstrip(" \t.。").strip("\"'“”*")
                position = clause.end()
            checks.append(Check(command, self.must_fail, expected))
            match = _NEXT_COMMAND.match(masked, position)
        rest = masked[position:].partition("\n")[0]
        if "`" in rest or (checks and _is_cut_short(checks[-1].command, rest)):
            self.fault = _BACKTICKS
        elif not checks or not all(check.command.strip() for check in checks):
            self.fault = _NO_COMMAND
        elif not self.must_fail and _FAILS.match(rest):
            self.fault = mark('"{line}" expects a failure, so its label must be `Verify fails:`.')
        else:
            self.checks += [replace(check, command=check.command.strip()) for check in checks]
            if CODE in rest:
                self.fault = _LEFT_OVER


def read_labels(source: str) -> tuple[str, list[Label]]:
    """Split a paragraph into the text before its first label, and its labels."""
    if "verify" not in source.lower():
        return source, []
    masked, spans = mask_code(source)
    matches = [match for match in _LABEL.finditer(masked) if not _is_prose(match)]
    starts = [match.start() for match in matches] + [len(masked)]
    remaining = iter(spans)
    lead = _unmask(masked[: starts[0]], remaining)
    labels, row = [], masked.count("\n", 0, starts[0])
    for match, end in zip(matches, starts[1:], strict=True):
        body = masked[match.end() : end]
        own = [next(remaining) for _ in range(body.count(CODE))]
        label = Label(_unmask(match[0] + body.partition("\n")[0], iter(own)).strip(), bool(match["fails"]), row=row)
        row += masked.count("\n", match.start(), end)
        if body.strip(" \t\n*_"):
            label._take_commands(body, iter(own))
        labels.append(label)
    return lead, labels


def misspelt_labels(source: str) -> list[Label]:
    """Lines that were meant as checks, by the look of them, but have no proper label."""
    masked, spans = mask_code(source)
    if not _MISSPELT.search(masked):
        return []
    remaining = iter(spans)
    lines = [(line, _unmask(line, remaining)) for line in masked.split("\n")]
    fault = mark('"{line}" is not read as a check; the label must be `Verify:` or `Verify fails:`.')
    return [
        Label(shown.strip(), False, fault=fault, row=row)
        for row, (line, shown) in enumerate(lines)
        if _MISSPELT.match(line) and not _LABEL.search(line)
    ]


def mask_code(source: str) -> tuple[str, list[str]]:
    """`source` with `CODE` in place of each code span, and the spans' texts, by CommonMark's rules."""
    runs = list(_BACKTICK_RUN.finditer(source))
    closers: dict[int, int] = {}  # for each run of backticks, the next run of the same length
    latest: dict[int, int] = {}  # by length
    for index, run in enumerate(runs):
        if len(run[0]) in latest:
            closers[latest[len(run[0])]] = index
        latest[len(run[0])] = index
    pieces, spans, position = [], [], 0
    for index, run in enumerate(runs):
        if run.start() < position or index not in closers or source.endswith("\\", position, run.start()):
            continue
        closer = runs[closers[index]]
        code = _WRAP.sub(" ", source[run.end() : closer.start()])
        spans.append(code[1:-1] if code[0] == code[-1] == " " and code.strip() else code)
        pieces.append(source[position : run.start()])
        position = closer.end()
    return CODE.join([*pieces, source[position:]]), spans


def _is_prose(label: re.Match[str]) -> bool:
    """Whether a "verify:" is part of a sentence and no label, as in "Open the page and verify: it loads"."""
    before = label.string[max(label.start() - 2, 0) : label.start()]
    in_sentence = label[0].startswith("v") and re.fullmatch(r"[a-z,\0] ", before)
    return bool(in_sentence) and not _FIRST_COMMAND.match(label.string, label.end())


def _unmask(masked: str, spans: Iterator[str]) -> str:
    """Put the code spans back into masked text, each between backticks."""

    def span(_: re.Match[str]) -> str:
        code = next(spans)
        return f"`` {code} ``" if "`" in code else f"`{code}`"

    return re.sub(CODE, span, masked)


def _is_cut_short(command: str, rest: str) -> bool:
    """Whether the span ended at a backtick that was meant as part of the command."""
    return bool(re.match(r"[A-Za-z0-9$]", rest)) or (
        CODE in rest and command.endswith((" ", "\\", "=", '"')) and not rest.startswith(" ")
    )
