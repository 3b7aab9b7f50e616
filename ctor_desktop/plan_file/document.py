"""A plan as the app runs it: steps, their checks, and the tasks that they make up."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import PurePath

from ctor_desktop.language import tr
from ctor_desktop.plan_file.checks import Check
from ctor_desktop.plan_file.markdown import plain_text
from ctor_desktop.plan_file.outline import MAX_BYTES, MAX_STEPS, Checkbox, Heading, Outline, PlanError, outline_of
from ctor_desktop.plan_file.phases import NUMBERED, task_headings

__all__ = ["MAX_BYTES", "MAX_STEPS", "Check", "Plan", "PlanError", "Step", "Task", "parse_plan", "read_plan"]

_MAX_TITLE = 200
_COMMIT = re.compile(
    r"(?:(?:step|task|t|步骤|步驟)? ?[\d.]+\W*)?(?:git )?"
    r"(?:commit(?: (?:it|this|(?:the |all |your )?(?:changes?|work|task)))?|提交(?:代码|更改|變更)?)"
    r"(?:[.。!]?|(?: -a?m|:| with(?: the)? message:?) ?[\"'“].*[\"'”]\.?)",
    re.IGNORECASE,
)
_GOAL = re.compile(
    r"^[*_]{0,3}(?:goal|objective|目标|目標)[*_]{0,3} ?(?:[:：][*_]{0,3}|\Z)", re.IGNORECASE | re.MULTILINE
)
_FIELD = re.compile(r"\n\*\*[^*\n]+(?:[:：]\*\*|\*\*[:：])")
_GOAL_LENGTH = 2_000
_PATH_WORD = re.compile(r"[\w.@+/-]+", re.ASCII)


@dataclass(frozen=True)
class Step:
    """One checkbox of a plan. `parent` and `children` are steps' numbers, and `task` is its task's key."""

    number: int
    key: str  # unique in its plan; it follows the step's own text and checks, not its number
    text: str
    done: bool
    optional: bool
    checks: tuple[Check, ...]
    parent: int | None
    children: tuple[int, ...]
    task: str
    says_commit: bool  # it only says "Commit", so the task's commit finishes it
    line: int  # from 1
    end: int  # its last line, with its children and checks


@dataclass(frozen=True)
class Task:
    """The steps that become one commit."""

    key: str
    title: str
    steps: tuple[Step, ...]
    line: int  # of its heading, or of its first step if the heading is not this task's alone
    end: int


@dataclass(frozen=True)
class Plan:
    """A parsed plan, with the text that it was read from."""

    title: str
    goal: str  # as one line of markdown, or empty if it states none
    steps: tuple[Step, ...]
    tasks: tuple[Task, ...]
    faults: tuple[str, ...]  # checks and todos that could not be understood, each with its fix
    text: str = field(repr=False)

    @property
    def done(self) -> int:
        return sum(step.done for step in self.steps)

    @property
    def total(self) -> int:
        return len(self.steps)

    @cached_property
    def order(self) -> tuple[Step, ...]:
        """The steps as they must be finished: a parent after its children."""

        def finishing(step: Step) -> Iterator[Step]:
            for child in step.children:
                yield from finishing(self.steps[child - 1])
            yield step

        return tuple(step for top in self.steps if top.parent is None for step in finishing(top))

    @property
    def commands(self) -> tuple[str, ...]:
        """The commands of all the checks, each once, in the order in which they run."""
        return tuple(dict.fromkeys(check.command for step in self.order for check in step.checks))

    def mentions(self, path: str) -> bool:
        """Whether the plan names this project-relative file: by its path, the end of its path, or a `folder/`."""
        parts = path.split("/")
        endings = ["/".join(parts[index:]) for index in range(len(parts))]
        folders = ["/".join(parts[:index]) + "/" for index in range(1, len(parts))]
        return any(
            name in self._words if _PATH_WORD.fullmatch(name) else self._mentions_unusual_name(name)
            for name in endings + folders
        )

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(word.removeprefix("./").rstrip(".") for word in _PATH_WORD.findall(self._text_with_slashes))

    @cached_property
    def _text_with_slashes(self) -> str:
        return self.text.replace("\\_", "_").replace("\\", "/")

    def _mentions_unusual_name(self, name: str) -> bool:
        """Look for a name with spaces or other characters that `_words` would split it at."""
        whole = rf"(?<![\w/-]){re.escape(name)}(?![\w/-]|\.\w)"
        return name in self._text_with_slashes and bool(re.search(whole, self._text_with_slashes, re.ASCII))


def read_plan(text: str, path: PurePath) -> Plan:
    """Parse a plan. `path` gives the title if the text has none. Raises `PlanError` for a plan that is past a limit."""
    outline = outline_of(text)
    tasks = read_tasks(outline)
    steps = tuple(step for task in tasks for step in task.steps)
    faults = tuple(fault for _, fault in read_faults(outline))
    return Plan(_title(outline, path), _goal(outline), steps, tasks, faults, text)


parse_plan = lru_cache(maxsize=8)(read_plan)  # cached, as a run reads its plan before every request


def read_tasks(outline: Outline) -> tuple[Task, ...]:
    """Group an outline's checkboxes into tasks, and give each task and step its key.

    A key comes from words and checks and not from a position, so it survives when other steps are added or removed.
    """
    keys = _UniqueKeys()
    children: dict[int, list[int]] = defaultdict(list)
    names: dict[Checkbox, str] = {}  # a digest of each step's text, with those of its parents and its heading
    step_keys = {}
    for item in outline.items:
        if item.parent:
            children[item.parent.number].append(item.number)
        names[item] = _digest(names[item.parent] if item.parent else _unnumbered(item.heading), item.source.split())
        step_keys[item] = keys.new(
            names[item], [(check.command, check.must_fail, check.expected) for check in _checks(item)]
        )
    tasks = []
    for heading, items in _group_into_tasks(outline.items):
        key = keys.new(_unnumbered(heading) if heading else names[items[0]])
        steps = tuple(_step(item, step_keys[item], key, tuple(children[item.number])) for item in items)
        title = _short_plain_text(heading.source) if heading else steps[0].text
        tasks.append(Task(key, title, steps, *_task_lines(outline, heading, items)))
    return tuple(tasks)


def read_faults(outline: Outline) -> Iterator[tuple[int, str]]:
    """The line and the message of each check or todo that could not be understood."""
    if outline.fault:
        yield 1, outline.fault
    for item in outline.items:
        for label in item.labels:
            if label.problem:
                fault = tr(label.problem, line=_truncated(label.line))
                yield label.row + 1, tr("Step {number}: {fault}", number=item.number, fault=fault)
    for label in outline.strays:
        if label.checks and outline.items:
            yield (
                label.row + 1,
                tr(
                    '"{line}" belongs to no step. Put it under the checkbox that it checks.',
                    line=_truncated(label.line),
                ),
            )


def _title(outline: Outline, path: PurePath) -> str:
    heading = _short_plain_text(outline.title.source) if outline.title else ""
    folder = path.parent.name if path.name.lower() == "tasks.md" else ""
    return heading or outline.front.title or folder or path.stem


def _goal(outline: Outline) -> str:
    """The text after a Goal label or heading, or else the front matter's overview."""
    texts = (token.content for token in outline.tokens if token.type == "inline" and token.level == 1)
    for text in texts:
        if label := _GOAL.search(text):
            words = _FIELD.split(text[label.end() :])[0].strip() or next(texts, "")
            return " ".join(words[:_GOAL_LENGTH].split())
    return " ".join(outline.front.overview[:_GOAL_LENGTH].split())


def _task_lines(outline: Outline, heading: Heading | None, items: list[Checkbox]) -> tuple[int, int]:
    """A task's first and last line: its heading's whole section if that is the task's alone, or else its steps'."""
    neighbours = [
        *outline.items[max(items[0].number - 2, 0) : items[0].number - 1],
        *outline.items[items[-1].number : items[-1].number + 1],
    ]
    if heading and not heading.is_title and not any(heading.line <= item.line <= heading.end for item in neighbours):
        return heading.line, heading.end
    return items[0].line, max(item.end for item in items)


class _UniqueKeys:
    """Makes keys from content. Content that repeats gets `-2`, `-3` and so on after its key."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def new(self, *parts: object) -> str:
        key = _digest(*parts)
        self._seen[key] += 1
        return key if self._seen[key] == 1 else f"{key}-{self._seen[key]}"


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def _group_into_tasks(items: list[Checkbox]) -> Iterator[tuple[Heading | None, list[Checkbox]]]:
    """Each task's steps, with its heading if the heading is the task."""
    headings = task_headings(items)
    for heading, group in groupby(items, lambda item: headings[item.heading]):
        section = list(group)
        numbered = heading and not heading.is_title and NUMBERED.match(heading.source)
        if heading and (numbered or not any(item.parent for item in section)):
            yield heading, section
            continue
        starts = [index for index, item in enumerate(section) if not item.parent]
        for start, end in zip(starts, [*starts[1:], len(section)], strict=True):
            yield None, section[start:end]


def _unnumbered(heading: Heading | None) -> str:
    """A heading without its number, which changes when a task is put in before it."""
    words = " ".join(heading.source[: _MAX_TITLE * 2].split()) if heading else ""
    number = NUMBERED.match(words)
    if number and number.end() < len(words):
        return words[number.end() :]
    return words


def _step(item: Checkbox, key: str, task: str, children: tuple[int, ...]) -> Step:
    checks = _checks(item)
    text = _short_plain_text(item.source).rstrip(" ,;(（，；—–-")
    if not text and item.labels:  # the step is only a Verify line
        text = _short_plain_text(item.labels[0].line)
    parent = item.parent.number if item.parent else None
    says_commit = not checks and not children and bool(_COMMIT.fullmatch(text))
    done, lines = item.mark.done, (item.line, item.end)
    return Step(item.number, key, text, done, item.optional, checks, parent, children, task, says_commit, *lines)


def _checks(item: Checkbox) -> tuple[Check, ...]:
    return tuple(check for label in item.labels for check in label.checks)


def _short_plain_text(source: str) -> str:
    return _truncated(plain_text(source.strip()[: _MAX_TITLE * 4]))


def _truncated(text: str) -> str:
    """The text, cut to a title's length after a word. Text with few spaces, such as Chinese, is cut anywhere."""
    if len(text) <= _MAX_TITLE:
        return text
    words = text[:_MAX_TITLE].rpartition(" ")[0]
    return (words if len(words) > _MAX_TITLE // 2 else text[: _MAX_TITLE - 1]).rstrip() + "…"
