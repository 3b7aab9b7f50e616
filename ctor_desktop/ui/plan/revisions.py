"""The texts that a plan has had in review, and what differs between them."""

from collections.abc import Sequence
from itertools import groupby

from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.requests import Review
from ctor_desktop.ui.richtext.diff_lines import diff_lines


def revisions(records: Sequence[e.Record], path: str) -> list[str]:
    """Return the plan's reviewed texts, oldest first. Reviews of the same text in a row count as one."""
    requests = (record.event.request for record in records if isinstance(record.event, e.Asked))
    reviews = (request for request in requests if isinstance(request, Review) and request.path == path)
    return [next(same).text for _, same in groupby(reviews, lambda review: review.digest)]


def changed_lines(diff: str) -> tuple[set[int], dict[int, int]]:
    """Return the numbers of the new text's changed lines, and its deletions.

    The deletions map a line's number to how many lines were removed after it with nothing in their place.
    """
    changed: set[int] = set()
    removed: dict[int, int] = {}
    last = 1
    for differs, group in groupby(diff_lines(diff), lambda line: line.sign in "+-"):
        lines = list(group)
        written = [line for line in lines if line.text.strip()]
        if not differs:
            last = lines[-1].new or last
        elif added := [line.new for line in written if line.new]:
            changed.update(added)
        elif written:
            removed[last] = len(written)
    return changed, removed
