"""Colours code with Pygments, which is imported on first use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from ctor_desktop.ui.richtext.rows import CODE, Span, Spans, Style
from ctor_desktop.ui.state.drawing import wait_for_frame

if TYPE_CHECKING:
    from pygments.lexer import Lexer

# Past these sizes code stays plain, since some lexers take seconds.
MAX_CHARACTERS = 100_000
MAX_LINE = 2_000

_COLOURS = {  # not translated: Pygments' kinds of token
    "Comment.Preproc": "accent",
    "Comment": "muted",
    "Keyword.Constant": "warning",
    "Keyword": "accent",
    "Operator.Word": "accent",
    "Literal.String": "success",
    "Literal.Number": "warning",
    "Name.Attribute": "warning",
    "Name.Builtin": "warning",
    "Name.Class": "danger",
    "Name.Decorator": "warning",
    "Name.Exception": "warning",
    "Name.Function": "danger",
    "Name.Tag": "accent",
    "Name.Variable": "warning",
    "Generic.Deleted": "danger",
    "Generic.Heading": "accent",
    "Generic.Inserted": "success",
    "Generic.Prompt": "muted",
    "Generic.Subheading": "accent",
}


def highlighted(lines: Sequence[str], language: str) -> tuple[Spans, ...]:
    """The coloured spans of each line. `language` is the name of a language or of a file."""
    return _highlighted("\n".join(lines) + "\n", language) if lines else ()


@lru_cache(maxsize=128)
def _highlighted(code: str, language: str) -> tuple[Spans, ...]:
    lines = code.split("\n")[:-1]
    plain = tuple((Span(line, CODE),) for line in lines)
    if not language or len(code) > MAX_CHARACTERS or max(map(len, lines)) > MAX_LINE or not (lexer := _lexer(language)):
        return plain
    coloured: list[list[Span]] = [[]]
    for style, tokens in groupby(lexer.get_tokens(code), lambda token: _style(token[0])):
        wait_for_frame()  # long code is coloured on another thread
        first, *others = "".join(text for _, text in tokens).split("\n")
        coloured[-1].append(Span(first, style))
        coloured += [[Span(text, style)] for text in others]
    # A few lexers drop or change text, and the text matters more than its colours.
    if ["".join(span.text for span in line) for line in coloured[:-1]] != lines:
        return plain
    return tuple(tuple(span for span in line if span.text) for line in coloured[:-1])


@lru_cache(maxsize=256)
def _lexer(language: str) -> Lexer | None:
    from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        return (get_lexer_for_filename if "." in language else get_lexer_by_name)(language, stripnl=False)
    except ClassNotFound:
        return None


@cache
def _style(token_type: tuple[str, ...]) -> Style:
    name = ".".join(token_type)
    return replace(CODE, colour=next((colour for kind, colour in _COLOURS.items() if name.startswith(kind)), "text"))
