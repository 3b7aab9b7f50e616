"""Rows for code, diffs and the output of programs."""

from dataclasses import replace

from ctor_desktop.ui.richtext.diff_lines import Hunk, read_diff
from ctor_desktop.ui.richtext.files import output_spans
from ctor_desktop.ui.richtext.rows import CODE, ICON_ROOM, SMALL, Control, Panel, Row, Span, Spans, boxed, spaced
from ctor_desktop.ui.richtext.syntax import highlighted
from ctor_desktop.ui.richtext.text import lines_of, more_characters, more_lines, revealed, terminal_lines

PIECE_LINES = 50
OUTPUT_LINES = 400
OUTPUT_WIDTH = 2_000

_FAINT = replace(CODE, colour="muted")
_SIGN_COLOURS = {"+": ("success", "success_tint"), "-": ("danger", "danger_tint"), " ": ("muted", "")}


def code_rows(code: str, language: str, *, in_pieces: bool = False) -> list[Row]:
    """A coloured row for each line of code.

    Code that streams is coloured `in_pieces`, so that only the last piece has to be coloured again.
    """
    lines = lines_of(code)
    step = PIECE_LINES if in_pieces else len(lines)
    pieces = (highlighted(lines[start : start + step], language) for start in range(0, len(lines), step))
    return [Row(spans) for piece in pieces for spans in piece]


def code_block(code: str, language: str, *, in_pieces: bool = False) -> list[Row]:
    """Code on a panel, with a control that copies it."""
    rows = code_rows(revealed(code, prose=True), language, in_pieces=in_pieces)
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


def diff_rows(diff: str) -> list[Row]:
    """A unified diff, with its changed lines tinted and its code coloured in the language of each file."""
    rows: list[Row] = []
    for hunk in read_diff(revealed(diff.replace("\r\n", "\n"), prose=True)):
        rows += spaced([Row((Span(line, _FAINT),)) for line in hunk.heading], 6 if rows else 0)
        coloured = _coloured_side(hunk, "-") | _coloured_side(hunk, "+")
        for line in hunk.lines:
            colour, tint = _SIGN_COLOURS[line.sign]
            sign = Span(f"{line.sign} ", replace(CODE, colour=colour))
            rows.append(Row((sign, *coloured[line.place]), tint=tint, hanging=len(sign.text)))
    return rows


def _coloured_side(hunk: Hunk, sign: str) -> dict[int, Spans]:
    """The spans of the old or the new text's lines, by place. The two mixed together would not be valid code."""
    lines = [line for line in hunk.lines if line.sign in (sign, " ")]
    coloured = highlighted([line.text for line in lines], hunk.file_name)
    return {line.place: spans for line, spans in zip(lines, coloured, strict=True)}
