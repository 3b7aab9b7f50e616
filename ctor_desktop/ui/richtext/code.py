"""Rows for code, diffs and the output of programs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ctor_desktop.ui.richtext.files import output_spans
from ctor_desktop.ui.richtext.rows import CODE, ICON_ROOM, SMALL, Control, Panel, Row, Span, Spans, boxed, spaced
from ctor_desktop.ui.richtext.syntax import highlighted
from ctor_desktop.ui.richtext.text import lines_of, more_characters, more_lines, revealed, terminal_lines

GROWING_PIECE = 50
OUTPUT_LINES = 400
OUTPUT_WIDTH = 2_000

_FAINT = replace(CODE, colour="muted")
_SIGNS = {"+": "success", "-": "danger"}
_HUNK = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@")


def code_rows(code: str, language: str, *, growing: bool = False) -> list[Row]:
    """Code that is still `growing` is coloured in pieces, so that only the last piece costs anything."""
    lines = lines_of(code)
    step = GROWING_PIECE if growing else len(lines)
    pieces = (highlighted(lines[start : start + step], language) for start in range(0, len(lines), step))
    return [Row(spans) for piece in pieces for spans in piece]


def code_block(code: str, language: str, *, growing: bool = False) -> list[Row]:
    rows = code_rows(revealed(code, prose=True), language, growing=growing)
    rows[0] = replace(rows[0], control=Control("copy", code.removesuffix("\n")), right=ICON_ROOM)
    return boxed(rows, Panel(fill="card"))


def output_rows(output: str) -> list[Row]:
    """A program's output: its start and end if it is long. The copy control gives all of it."""
    lines = terminal_lines(output)
    if lines == [""]:
        return []
    half, extra = OUTPUT_LINES // 2, len(lines) - OUTPUT_LINES
    if extra > 0:
        gap = Row((Span(f"… {more_lines(extra)}", SMALL),))
        rows = [*map(_output_row, lines[:half]), gap, *map(_output_row, lines[-half:])]
    else:
        rows = list(map(_output_row, lines))
    rows[0] = replace(rows[0], control=Control("copy", "\n".join(lines)), right=ICON_ROOM)
    return rows


def _output_row(line: str) -> Row:
    shown, extra = output_spans(revealed(line[:OUTPUT_WIDTH], prose=True), _FAINT), len(line) - OUTPUT_WIDTH
    return Row((*shown, Span(f" … {more_characters(extra)}", SMALL)) if extra > 0 else shown)


@dataclass
class _Hunk:
    path: str = ""
    heading: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)


def diff_counts(diff: str) -> tuple[int, int]:
    """How many lines a unified diff adds, and how many it removes."""
    signs = [line[:1] for hunk in _hunks(diff) for line in hunk.lines]
    return signs.count("+"), signs.count("-")


def first_change(diff: str) -> int:
    """The line of the new text at which a unified diff first differs, or 0."""
    hunk = re.search(r"^@@ -\S+ \+(\d{1,9}).*\n((?: .*\n)*)", diff, re.MULTILINE)
    return int(hunk[1]) + hunk[2].count("\n") if hunk else 0


def diff_rows(diff: str) -> list[Row]:
    rows: list[Row] = []
    for hunk in _hunks(revealed(diff.replace("\r\n", "\n"), prose=True)):
        rows += spaced([Row((Span(line, _FAINT),)) for line in hunk.heading], 6 if rows else 0)
        # Each side is coloured apart: mixed together they are not valid code.
        old, new = (_side(hunk, without) for without in "+-")
        for line in hunk.lines:
            sign = line[:1]
            before = () if sign == "+" else next(old)
            spans = before if sign == "-" else next(new)
            colour = _SIGNS.get(sign, "")
            lead = Span(f"{sign or ' '} ", replace(CODE, colour=colour or "muted"))
            rows.append(Row((lead, *spans), tint=colour and f"{colour}_tint"))
    return rows


def _side(hunk: _Hunk, without: str) -> Iterator[Spans]:
    return iter(highlighted([line[1:] for line in hunk.lines if not line.startswith(without)], hunk.path))


def _hunks(diff: str) -> list[_Hunk]:
    """A hunk's counts tell a removed `-- comment` from the name of the next file."""
    hunks, old, new = [_Hunk()], 0, 0
    for line in lines_of(diff) if diff else ():
        names_file = line.startswith(("--- ", "+++ ")) and old <= 0 and new <= 0
        if line[:1] in "+- " and not names_file:
            hunks[-1].lines.append(line)
            old, new = old - (line[:1] != "+"), new - (line[:1] != "-")
            continue
        if hunks[-1].lines:
            hunks.append(_Hunk(hunks[-1].path))
        hunks[-1].heading.append(line)
        if names_file and line[4:] != "/dev/null":
            hunks[-1].path = line[4:].partition("\t")[0].rpartition("/")[2]
        elif counts := _HUNK.match(line):
            old, new = int(counts[1] or 1), int(counts[2] or 1)
    return hunks
