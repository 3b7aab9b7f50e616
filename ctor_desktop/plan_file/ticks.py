"""Ticks boxes, and tells a change of ticks from a change of plan."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ctor_desktop.language import tr
from ctor_desktop.plan_file.checks import mask_code
from ctor_desktop.plan_file.document import read_tasks
from ctor_desktop.plan_file.front_matter import TickMark
from ctor_desktop.plan_file.outline import Outline, PlanError, outline_of


def set_ticks(text: str, numbers: Iterable[int], done: bool = True) -> str:
    """`text` with these steps ticked or unticked, and no other character changed."""
    marks = {item.number: item.mark for item in outline_of(text).items}
    wanted = sorted(set(numbers))
    if unknown := [number for number in wanted if number not in marks]:
        raise PlanError(tr("The plan has no step {number}.", number=unknown[0]))
    return _rewrite(text, [marks[number] for number in wanted if marks[number].done != done], done)


def without_ticks(text: str) -> str:
    return _cleared(text, outline_of(text))


def same_but_for_ticks(a: str, b: str) -> bool:
    """Whether two texts are the same plan, apart from their ticks.

    White space is ignored too, unless it changes a step, a check or a piece of code.
    """
    try:
        return a == b or _meaning(a) == _meaning(b)
    except PlanError:
        return False


def differs_only_in_white_space(before: bytes, after: bytes) -> bool:
    """Whether a formatter has changed a plan's file, but none of its words, ticks or checks."""
    if before == after or before.split() != after.split():
        return False
    return same_but_for_ticks(before.decode(errors="replace"), after.decode(errors="replace"))


@lru_cache(maxsize=4)  # a run compares its plan several times in each step
def _meaning(text: str) -> tuple[object, ...]:
    """What two texts of the same plan have in common: their words without ticks, their steps and their code."""
    outline = outline_of(text)
    steps = [replace(step, done=False, line=0, end=0) for task in read_tasks(outline) for step in task.steps]
    code = []
    for token in outline.tokens:
        if token.type == "inline":
            code += mask_code(token.content)[1]
        elif token.type in ("fence", "code_block"):
            code += [line.rstrip() for line in token.content.split("\n") if line.strip()]
    return _cleared(text, outline).removeprefix("\ufeff").split(), steps, code


def _cleared(text: str, outline: Outline) -> str:
    return _rewrite(text, [item.mark for item in outline.items], False)


def _rewrite(text: str, marks: list[TickMark], done: bool) -> str:
    """`text` with each of these marks ticked or unticked. The marks must be in the order of the text."""
    pieces, position = [], 0
    for mark in marks:
        pieces += [text[position : mark.start], mark.ticked if done else mark.unticked]
        position = mark.end
    return "".join(pieces) + text[position:]
