"""Tells which heading a step's task is named after: a sub-heading may only be a part of the phase above it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ctor_desktop.plan_file.outline import Checkbox, Heading

NUMBERED = re.compile(r"\W*(?P<word>[^\W\d]+ ?)?(?:\d+(?:\.\d+)*|[一二三四五六七八九十]+(?=[\W]|$))\W*")
_PHASE = re.compile(
    r"[\W_]*(?:(?:phase|task|step|stage|milestone|part|(?:user )?story)"
    r"(?: ?[:：]| (?:[a-z]?\d+|[a-z]|[ivx]+|one|two|three|four|five|six|seven|eight|nine|ten)\b)"
    r"|第.{1,4}?(?:[阶階]段|步|部分))",
    re.IGNORECASE,
)
_PART = re.compile(
    r"[\W_]*(?:(?:\w+ )?(?:criteria|verification|validation|checks|checklist)|definition of done|acceptance"
    r"|deliverables|(?:sub-?)?tasks|steps|tests|testing|implementation|changes(?: required)?|to ?do"
    r"|\w{0,4}(?:[标標][准準]|[验驗][证證收]|清[单單]|步[骤驟]))[\W_]*",
    re.IGNORECASE,
)
_LENGTH = 100  # of a heading's start, which is all that is judged


def task_headings(items: Sequence[Checkbox]) -> dict[Heading | None, Heading | None]:
    """For each heading that has steps, the heading of their task.

    Under a phase such as "Phase 2", every sub-heading with no number of its own is a part of it. Under any other
    heading, sub-headings such as "Success criteria" are, unless another sub-heading there has steps too.
    """
    headings = list(dict.fromkeys(item.heading for item in items if item.heading))
    wholes = {
        heading: next((each for each in _upwards(heading) if not _is_part(each)), heading) for heading in headings
    }
    subtasks: dict[Heading, set[Heading]] = defaultdict(set)
    for whole in wholes.values():
        for above in list(_upwards(whole))[1:]:
            subtasks[above].add(whole)

    def task_heading(heading: Heading) -> Heading:
        numbered = next((each for each in _upwards(heading) if _has_number(each)), None)
        if numbered and _is_phase(numbered):
            return numbered
        return heading if subtasks[wholes[heading]] else wholes[heading]

    return {None: None} | {heading: task_heading(heading) for heading in headings}


def _upwards(heading: Heading | None) -> Iterator[Heading]:
    """A heading and those above it, without the plan's title."""
    while heading and not heading.is_title:
        yield heading
        heading = heading.parent


def _is_part(heading: Heading) -> bool:
    return bool(_PART.fullmatch(heading.source[:_LENGTH]))


def _has_number(heading: Heading) -> bool:
    return bool(NUMBERED.match(heading.source[:_LENGTH]) or _PHASE.match(heading.source[:_LENGTH]))


def _is_phase(heading: Heading) -> bool:
    """Whether a heading has a word before its number. One with a bare number may be a section of a document."""
    number = NUMBERED.match(heading.source[:_LENGTH])
    return bool((number and number["word"]) or _PHASE.match(heading.source[:_LENGTH]))
