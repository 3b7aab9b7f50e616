"""The one line that stands for a run of reads and searches."""

from collections.abc import Sequence

from ctor_desktop.language import plural, tr
from ctor_desktop.protocol.events import ToolCall
from ctor_desktop.ui.chat.calls import subject_of
from ctor_desktop.ui.chat.cards import SUBJECT, SUBJECT_LENGTH, folding, header
from ctor_desktop.ui.chat.history import ChatItem
from ctor_desktop.ui.richtext.rows import QUIET, Mark, Row, Span, indented, spaced
from ctor_desktop.ui.richtext.text import shortened

_SEARCHES = ("glob", "grep", "web_search")


def lookup_rows(item: ChatItem, calls: Sequence[ToolCall]) -> list[Row]:
    """The line counts the calls and names what they were about. While it is open, their own cards follow it."""
    searches = sum(call.name in _SEARCHES for call in calls)
    reads = len(calls) - searches
    counts = [plural("{n:,} read", "{n:,} reads", reads)] if reads else []
    counts += [plural("{n:,} search", "{n:,} searches", searches)] if searches else []
    subjects = dict.fromkeys(filter(None, map(_short_subject, calls[:SUBJECT_LENGTH])))
    about = Span(shortened(", ".join(subjects), SUBJECT_LENGTH * 3 // 4), SUBJECT)
    head = header(Mark(icon="search"), Span(tr(", ").join(counts), QUIET), about)
    return spaced(indented(folding(item, head, list), 12, 12), 12)


def _short_subject(call: ToolCall) -> str:
    subject = subject_of(call)
    return subject.rpartition("/")[2] if call.name == "read_file" else subject
