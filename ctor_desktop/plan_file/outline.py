"""Walks a plan's markdown and finds its boxes, with the heading, parent and checks of each."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from markdown_it.token import Token

from ctor_desktop.language import mark, tr
from ctor_desktop.plan_file.checks import Label, misspelt_labels, read_labels
from ctor_desktop.plan_file.front_matter import TickMark, read_front_matter
from ctor_desktop.plan_file.markdown import LINE_END, MAX_NESTING, block_tokens, box_at, rows

MAX_BYTES = 2_000_000
MAX_STEPS = 5_000


class PlanError(Exception):
    """A plan cannot be used. The message names the cause."""


@dataclass(eq=False)
class Heading:
    """A heading and the lines of its section. `source` is its text with the markup still in it."""

    source: str
    is_title: bool
    level: int
    line: int
    end: int  # the last line of its section, subsections included
    parent: "Heading | None"


@dataclass(eq=False)
class Checkbox:
    """A step as it stands in the text, before `document` groups steps into tasks."""

    number: int
    source: str  # its first paragraph, without the box and the checks
    mark: TickMark
    line: int
    end: int  # its last line, or that of a check which follows it
    optional: bool = False
    heading: Heading | None = None
    parent: "Checkbox | None" = None
    labels: list[Label] = field(default_factory=list)


@dataclass
class _List:
    """A markdown list that the walk is inside."""

    awaited_by: Label | None  # the label whose commands are this list's items
    latest: Checkbox | None = None  # a plain bullet's checks belong to the step before it


class Outline:
    """A plan's checkboxes, found in one walk over its tokens. With none, the front matter's todos take their place.

    Raises `PlanError` if the plan is too large, has too many steps or is nested too deeply.
    """

    def __init__(self, text: str) -> None:
        if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
            raise PlanError(tr("The plan is larger than the limit of {limit:g} MB. Split it.", limit=MAX_BYTES / 1e6))
        self.front = read_front_matter(text)
        self.tokens = block_tokens(text, self.front, MAX_STEPS + 1)
        self.title: Heading | None = None
        self.items: list[Checkbox] = []
        self.strays: list[Label] = []  # checks that belong to no step
        self._text = text
        self.line_starts = [0, *(match.end() for match in LINE_END.finditer(text))]
        self._sections: list[Heading] = []  # the headings above the current token
        self._lists: list[_List] = []
        self._open_items: list[Checkbox | None] = []  # the list items around the current token; None for a plain bullet
        self._last_closed: Checkbox | None = None
        self._waiting: Label | None = None  # a label with nothing after it yet
        self._fenced: Label | None = None  # a label whose command was the block before
        for index, token in enumerate(self.tokens):
            self._visit(index, token)
        self.fault = "" if self.items else self.front.fault
        if not self.items:
            self._add_todos()

    @cached_property
    def lines(self) -> list[str]:
        return LINE_END.split(self._text)

    def _add_todos(self) -> None:
        for todo in self.front.todos:
            source, labels = read_labels(todo.text.replace("\0", ""))
            line, end = (bisect_right(self.line_starts, place) for place in (todo.start, todo.end - 1))
            for label in labels:
                label.row = line - 1
            self._add(Checkbox(len(self.items) + 1, source, todo.mark, line, end, labels=labels))

    def _add(self, item: Checkbox) -> None:
        if item.number > MAX_STEPS:
            raise PlanError(tr("The plan has more than the limit of {limit:,} steps. Split it.", limit=MAX_STEPS))
        self.items.append(item)

    def _visit(self, index: int, token: Token) -> None:
        if token.level >= MAX_NESTING - 1:  # the parser drops what lies deeper
            raise PlanError(
                tr("The plan's lists are nested beyond the limit of {limit} levels.", limit=MAX_NESTING // 2 - 1)
            )
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                self._lists.append(_List(self._waiting))
                self._waiting = None
            case "bullet_list_close" | "ordered_list_close":
                self._lists.pop()
            case "list_item_open":
                self._open_item(index)
            case "list_item_close":
                self._last_closed = self._open_items.pop() or self._last_closed
            case "inline":
                self._inline(index, token)
            case "fence" | "code_block":
                self._code(token)

    def _open_item(self, index: int) -> None:
        """Enter a list item, and add it as a step if it starts with a checkbox."""
        self._waiting = self._fenced = None
        box = box_at(self.tokens, index)
        if not box:
            self._open_items.append(None)
            return
        inline = self.tokens[index + 2]
        row = rows(inline).start
        start = self._text.index("[", self.line_starts[row]) + 1
        mark = TickMark(start, start + 1, box["state"] in "xX", "x", " ")
        parent = next(filter(None, reversed(self._open_items)), None)
        rest = inline.content[box.end() :]
        source, labels = read_labels(rest)
        lines = rows(self.tokens[index])
        heading = self._sections[-1] if self._sections else None
        item = Checkbox(
            len(self.items) + 1, source, mark, lines.start + 1, lines.stop, bool(box["optional"]), heading, parent
        )
        self._add(item)
        self._open_items.append(item)
        self._lists[-1].latest = item
        self._attach(labels, "".join(rest.partition("\n")[1:]), inline)

    def _inline(self, index: int, token: Token) -> None:
        """Read a heading or paragraph. It may hold labels, or the command or `with` of the label before it."""
        opener = self.tokens[index - 1]
        starts_item = index >= 2 and self.tokens[index - 2].type == "list_item_open"
        if starts_item and box_at(self.tokens, index - 2):
            return
        if opener.type == "heading_open" and opener.level == 0:
            self._open_section(token.content, int(opener.tag[1]), rows(opener).start + 1)
        awaiting = self._waiting or (self._lists[-1].awaited_by if starts_item else None)
        lead, labels = read_labels(token.content)
        if awaiting and lead.strip():
            awaiting.take_text(lead)
            self._extend_owner(token)
        elif self._fenced and self._fenced.take_expectation(lead):
            self._extend_owner(token)
        self._attach(labels, token.content, token)

    def _open_section(self, source: str, level: int, line: int) -> None:
        while self._sections and self._sections[-1].level >= level:
            self._sections.pop().end = line - 1
        parent = self._sections[-1] if self._sections else None
        heading = Heading(source, level == 1 and not self.title, level, line, len(self.line_starts), parent)
        self._sections.append(heading)
        if heading.is_title:
            self.title = heading
        self._last_closed = self._waiting = self._fenced = None

    def _code(self, token: Token) -> None:
        """Give a code block to the label that waits for one, or report labels that were indented into the block."""
        label = self._fenced = self._waiting
        self._waiting = None
        if label:
            label.take_fence(token.info, token.content)
            self._extend_owner(token)
        elif token.type == "code_block" and re.match(r"[\s*_+-]*+verify", token.content, re.IGNORECASE):
            fault = mark('"{line}" is indented so far that it is a code block.')
            labels = read_labels(token.content)[1]
            self._attach(
                [Label(found.line, found.must_fail, fault=fault, row=found.row) for found in labels], "", token
            )

    def _attach(self, labels: list[Label], source: str, token: Token) -> None:
        """Give labels, and any misspelt ones in `source`, to the step that they belong to."""
        owner = self._owner()
        found = labels + misspelt_labels(source) if owner else labels
        for label in found:
            label.row += rows(token).start
            self._extend_owner(token)
        (owner.labels if owner else self.strays).extend(found)
        self._fenced = None
        self._waiting = labels[-1] if labels and not labels[-1].checks and not labels[-1].fault else None

    def _extend_owner(self, token: Token) -> None:
        """Make the current step's lines reach to the end of this token."""
        if owner := self._owner():
            owner.end = max(owner.end, rows(token).stop)

    def _owner(self) -> Checkbox | None:
        """The step that is around the current token, or else just before it."""
        for item, siblings in zip(reversed(self._open_items), reversed(self._lists), strict=True):
            if item or siblings.latest:
                return item or siblings.latest
        return self._last_closed


@lru_cache(maxsize=4)
def outline_of(text: str) -> Outline:
    """The outline of a text. It is cached, because finishing one step reads, compares and ticks the same few texts."""
    return Outline(text)
