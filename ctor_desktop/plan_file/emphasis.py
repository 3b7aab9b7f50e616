"""Lets emphasis start and end beside Chinese, Japanese and Korean text.

CommonMark ends `**Goal:**` only before a space, and these languages put none there.
"""

import re
from collections.abc import Callable

from markdown_it.rules_inline import StateInline

Rule = Callable[[StateInline, bool], bool]

_CJK = re.compile(
    "[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uffee\U00020000-\U0003ffff]"
)


def beside_cjk(rule: Rule) -> Rule:
    """A rule for delimiters, changed so that beside these scripts only white space stops one from working."""

    def relaxed(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        run = state.src[start : state.pos]
        before, after = (
            state.src[start - 1 : start] or " ",
            state.src[state.pos : min(state.pos + 1, state.posMax)] or " ",
        )
        if run[0] != "_" and _CJK.search(before + after):
            for delimiter in state.delimiters[known:]:
                # One star beside ASCII punctuation is likelier to be part of a glob such as `*.py`.
                delimiter.open |= not after.isspace() and (len(run) > 1 or not after.isascii())
                delimiter.close |= not before.isspace() and (len(run) > 1 or not before.isascii())
        return True

    return relaxed
