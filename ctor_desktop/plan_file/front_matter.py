"""The YAML at the top of a plan: its name, and the todos that Cursor keeps there."""

import re
from dataclasses import dataclass

import yaml

from ctor_desktop.language import tr

_BLOCK = re.compile(r"\ufeff?---[ \t]*[\r\n](.*?[\r\n])(?:---|\.\.\.)[ \t]*(?=[\r\n]|\Z)", re.DOTALL)
_FIRST_KEY = re.compile(r"(?:\s|#[^\r\n]*+)*+[\w\"'-]+:")
_CHECKLIST = re.compile(r"[\r\n](?:[-*+]|\d+[.)])[ \t]+\[.\]")
_TODOS = re.compile(r"[\r\n]todos:")
_COMMA = re.compile(r"\s*,\s*")
_REST_OF_LINE = re.compile(r"(?<![\r\n])[^\r\n]*(?:\r\n?|\n)")


@dataclass(frozen=True)
class TickMark:
    """The characters of a plan that say whether a step is done, and what they are in each state."""

    start: int
    end: int
    done: bool
    ticked: str
    unticked: str


@dataclass(frozen=True)
class Todo:
    """One entry of the front matter's `todos`."""

    text: str
    mark: TickMark
    start: int  # from here to `end` is its text in the plan, with what separates it from the next
    end: int


@dataclass(frozen=True)
class FrontMatter:
    """What a plan's front matter says. `end` is the offset at which the markdown starts, or 0 if there is none."""

    end: int = 0
    title: str = ""
    todos: tuple[Todo, ...] = ()
    overview: str = ""
    fault: str = ""  # why its todos cannot be read


def read_front_matter(text: str) -> FrontMatter:
    """Read the front matter of a plan. Broken YAML raises nothing, and is a `fault` only if it holds todos."""
    block = _BLOCK.match(text)
    # Two horizontal rules look like front matter, and must not hide the steps between them.
    if not block or not _FIRST_KEY.match(block[1]) or _CHECKLIST.search(block[1]):
        return FrontMatter()
    # Spaces stand in for what comes before, so that YAML's positions are those of `text`.
    source = " " * (block.start(1) - 1) + text[block.start(1) - 1 : block.end(1)]
    try:
        fields = _fields(yaml.compose(source, yaml.SafeLoader))
        title = _scalar(fields, "name") or _scalar(fields, "title")
        return FrontMatter(block.end(), " ".join(title.split()), _todos(fields, text), _scalar(fields, "overview"))
    except (yaml.YAMLError, RecursionError) as error:
        place = getattr(error, "problem_mark", None)
        cause = (
            tr("line {line}: {problem}", line=place.line + 1, problem=getattr(error, "problem", ""))
            if place
            else str(error).partition("\n")[0]
        )
        fault = tr("The todos in the front matter cannot be read ({cause}). Correct its YAML.", cause=cause)
        return FrontMatter(block.end(), fault=fault if _TODOS.search(source) else "")


_Fields = dict[str, tuple[yaml.Node, yaml.Node]]


def _fields(node: yaml.Node | None) -> _Fields:
    """A YAML mapping's key node and value node for each name. Nodes keep their places in the text, which ticks need."""
    pairs = node.value if isinstance(node, yaml.MappingNode) else ()
    return {key.value: (key, value) for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _scalar(fields: _Fields, name: str) -> str:
    node = fields[name][1] if name in fields else None
    return str(node.value) if isinstance(node, yaml.ScalarNode) else ""


def _todos(fields: _Fields, text: str) -> tuple[Todo, ...]:
    entries = fields["todos"][1] if "todos" in fields else None
    if not isinstance(entries, yaml.SequenceNode):
        return ()
    todos = tuple(Todo(*_todo(entry, text), *_extent(entry, entries, text)) for entry in entries.value)
    if any(text[todo.mark.start] == "&" for todo in todos) or len({todo.mark for todo in todos}) < len(todos):
        raise yaml.YAMLError(tr("each todo needs a status of its own, not an alias"))
    return todos


def _todo(entry: yaml.CollectionNode, text: str) -> tuple[str, TickMark]:
    """A todo's text and its tick mark. If it has no `status`, the mark inserts one before its `content`."""
    fields = _fields(entry)
    content = _scalar(fields, "content")
    if not content:
        raise yaml.MarkedYAMLError(problem=tr("a todo has no `content`"), problem_mark=entry.start_mark)
    if "status" in fields:
        status = fields["status"][1]
        start, end = status.start_mark.index, status.end_mark.index
        gap = " " if start == end else ""
        done = _scalar(fields, "status").lower() in ("completed", "done")
        return content, TickMark(start, end, done, gap + "completed", gap + "pending")
    key = fields["content"][0].start_mark
    newline = re.search(r"\r\n?|\n", text)
    gap = newline[0] + " " * key.column if newline and not entry.flow_style else ", "
    return content, TickMark(key.index, key.index, False, "status: completed" + gap, "status: pending" + gap)


def _extent(entry: yaml.Node, entries: yaml.SequenceNode, text: str) -> tuple[int, int]:
    """The offsets of the text to cut in order to remove a todo, with its dash and line end, or its comma."""
    start, last = entry.start_mark.index, entry
    while isinstance(last, yaml.CollectionNode) and not last.flow_style:
        last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
    if not entries.flow_style:
        start = text.rindex("-", 0, start)
        while text[start - 1] == " ":
            start -= 1
    rest = (_COMMA if entries.flow_style else _REST_OF_LINE).match(text, last.end_mark.index)
    return start, rest.end() if rest else last.end_mark.index
