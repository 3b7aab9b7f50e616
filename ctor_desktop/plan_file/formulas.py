"""Markdown rules that leave a TeX formula as it was written, where its `*`, `_` and `\\` would be read as markup."""

import re

from markdown_it.rules_inline import StateInline

_INLINE = re.compile(
    r"""\$\$[^`$]{1,2000}\$\$
    | (?<![A-Za-z0-9$])\$(?![\s$])(?:\\.|[^`$\\\n]){1,500}+(?<!\s)\$(?![A-Za-z0-9{(])  # and not prices or variables
    | \\\([^`\n]{1,500}?\\\)
    | \\\[(?=[^\]]{0,2000}?(?:[=^]|\\[A-Za-z]))[^`]{1,2000}?\\\]  # and not brackets that are only escaped
    """,
    re.VERBOSE,
)
_CLOSERS = {"$$": "$$", "\\[": "\\]"}


def inline_formula(state: StateInline, silent: bool) -> bool:
    formula = _INLINE.match(state.src, state.pos, state.posMax)
    if formula:
        if not silent:
            state.push("text", "", 0).content = formula[0]
        state.pos = formula.end()
    return bool(formula)


def awaited_closer(line: str) -> str:
    """What ends the formula of several lines that this line opens. It is empty if the line opens none."""
    closer = _CLOSERS.get(line[:2], "")
    return "" if closer in line[2:] else closer
