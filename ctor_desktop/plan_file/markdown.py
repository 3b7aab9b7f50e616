"""Parses markdown as GitHub does, with allowances for common slips in plans, such as fences inside fences."""

import re
from collections.abc import Sequence
from functools import cache

from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.rules_inline import emphasis, strikethrough
from markdown_it.token import Token

from ctor_desktop.plan_file.emphasis import beside_cjk
from ctor_desktop.plan_file.formulas import awaited_closer, inline_formula
from ctor_desktop.plan_file.front_matter import FrontMatter, read_front_matter

BOX = re.compile(r"\[(?P<state>[ xX~/-])\](?![(\[:])(?P<optional>\\?\*(?=\s|[^*\n]*(?:\n|$)))?")
LINE_END = re.compile(r"\r\n?|\n")
MAX_NESTING = 100

_FENCE = re.compile(r"(`{3,}+|~{3,}+)[ \t]*+([^`]*+)")
# Option+Space, a web page or a Chinese keyboard leaves these after `#` or `-`, where they would hide a task or a step.
_ODD_SPACES = str.maketrans("\xa0\u3000", "  ")
_LINE_MARKERS = re.compile(r"(?<![^\r\n])[ \t\xa0\u3000#>*+\d.)-]++(?:\[.\][\xa0\u3000]?)?")
_WIDE_STOP = re.compile(r"[\s，。、；：！？（）「」“”]")
# Most steps have no markup but code and bold words, and parsing each would take a third of the time of reading a plan.
_WORDS = r"[^\\`*_~\[<&\0]|(?<=[^\W_])_(?=[^\W_])|`(?! )[^`\0\r\n]++`(?!`)"
_SIMPLE = re.compile(rf"(?:{_WORDS}|(?<![^ ])\*\*(?=[^\W_])(?:{_WORDS})++(?<=[^\W_])\*\*(?!\*))*+")
_MARKUP = re.compile(r"`([^`]*)`|\*\*")
_MAX_FENCE_DEPTH = 4  # giving up here keeps a file of unclosed fences linear


class _Links(LinkifyIt):  # type: ignore[misc]
    def test_schema_at(self, text: str, name: str, position: int) -> int:
        """The length of the address at `position`. Chinese punctuation ends one, as Chinese puts no space after it."""
        stop = _WIDE_STOP.search(text, position)
        return int(super().test_schema_at(text[: stop.start()] if stop else text, name, position))


def parser() -> MarkdownIt:
    """A parser with tables, strike-through and bare addresses, to which HTML and formulas are plain text.

    A checkbox stays part of its item's text, where `box_at` finds it.
    """
    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    markdown.enable("linkify").options["linkify"] = True
    markdown.linkify = _Links(options={"fuzzy_link": False, "fuzzy_email": False})  # greet.py is a file, not a site
    markdown.block.ruler.before("fence", "nested_fence", _nested_fence)
    markdown.block.ruler.before("fence", "comment", _comment, {"alt": ["paragraph"]})
    markdown.block.ruler.before("fence", "formula", _formula, {"alt": ["paragraph"]})
    markdown.inline.ruler.before("escape", "formula", inline_formula)
    markdown.inline.ruler.at("emphasis", beside_cjk(emphasis.tokenize))
    markdown.inline.ruler.at("strikethrough", beside_cjk(strikethrough.tokenize))
    return markdown


def plan_tokens(text: str) -> list[Token]:
    """The tokens for showing a plan. Front matter is left out, but todos that are its steps follow as a checklist."""
    front = read_front_matter(text)
    tokens = parser().parse(_body(text, front))
    if not any(box_at(tokens, index) for index in range(len(tokens))):
        items = (f"- [{'x' if todo.mark.done else ' '}] {LINE_END.sub(' ', todo.text)}\n" for todo in front.todos)
        tokens += parser().parse("".join(items))
    return tokens


def block_tokens(text: str, front: FrontMatter, most_boxes: int) -> list[Token]:
    """The plan's block tokens, with lines numbered as in `text` and inline markup left unparsed.

    Parsing stops after `most_boxes` checkboxes, so that a plan with too many steps is refused quickly.
    """
    boxes = 0

    def stop_when_full(state: StateBlock, start: int, end: int, _silent: bool) -> bool:
        nonlocal boxes
        if state.tokens and state.tokens[-1].type == "list_item_open" and BOX.match(_line(state, start)):
            boxes += 1
        if boxes > most_boxes:
            state.line = end
        return boxes > most_boxes

    markdown = parser().disable(["inline", "linkify", "text_join"])
    markdown.block.ruler.before("fence", "stop_when_full", stop_when_full)
    return markdown.parse(_body(text, front))


def box_at(tokens: Sequence[Token], index: int) -> re.Match[str] | None:
    """The checkbox of the list item that opens at `index`, matched in the inline token two places on."""
    if tokens[index].type != "list_item_open" or tokens[index + 1].type not in ("paragraph_open", "heading_open"):
        return None
    return BOX.match(tokens[index + 2].content)


def rows(token: Token) -> range:
    """The lines of a block or an inline token, from 0."""
    assert token.map
    return range(*token.map)


def plain_text(source: str) -> str:
    """Inline markdown as one line without its markup."""
    if _SIMPLE.fullmatch(source):
        return " ".join(_MARKUP.sub(r"\1", source).split())
    children = _inline_parser().parseInline(source)[0].children or ()
    return " ".join("".join(" " if token.type.endswith("break") else token.content for token in children).split())


@cache
def _inline_parser() -> MarkdownIt:
    return parser().disable("linkify")


def _body(text: str, front: FrontMatter) -> str:
    """The markdown to parse. Blank lines replace the front matter, so that line numbers stay those of `text`."""
    body = "\n" * len(LINE_END.findall(text, 0, front.end)) + text[front.end :].removeprefix("\ufeff")
    return _LINE_MARKERS.sub(lambda lead: lead[0].translate(_ODD_SPACES), body)


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _left_container(state: StateBlock, number: int) -> bool:
    """Whether this line is outside the list item that is being parsed."""
    return state.sCount[number] < state.blkIndent and not state.isEmpty(number)


def _nested_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Close a `markdown` or bare fence only once the fences that were opened inside it are closed."""
    outer = _FENCE.fullmatch(_line(state, start))
    if not outer or outer[2].strip().lower() not in ("", "md", "markdown"):
        return False
    last = _closing_line(state, start, end, outer[1])
    if last is None or not fence(state, start, end, silent):
        return False
    token = state.tokens[-1]
    token.content = state.getLines(start + 1, last, state.sCount[start], True)
    token.map = [start, last + 1]
    state.line = last + 1
    return True


def _closing_line(state: StateBlock, start: int, end: int, marker: str) -> int | None:
    """The line that closes the fence at `start`, counting the fences inside it. It is None if there is none."""
    depth = 1
    for number in range(start + 1, end):
        if _left_container(state, number) or depth > _MAX_FENCE_DEPTH:
            break
        inner = _FENCE.fullmatch(_line(state, number))
        if not inner or not inner[1].startswith(marker) or state.is_code_block(number):
            continue
        if not inner[2]:
            depth -= 1
        elif inner[1] == marker:
            depth += 1
        if depth == 0:
            return number
    return None


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Show an HTML comment of several lines as code, so that steps which were commented out are no steps."""
    first = _line(state, start)
    if not first.startswith("<!--") or "-->" in first:
        return False
    for number in range(start + 1, end):
        line = _line(state, number)
        if _left_container(state, number) or line.startswith("<!--"):
            break
        if "-->" in line:
            if not silent:
                _push_as_code(state, start, number + 1)
            return True
    return False


def _formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Show a formula of several lines as code, so that no line of it is read as a list or a heading."""
    closer = awaited_closer(_line(state, start))
    for number in range(start + 1, end) if closer else ():
        line = _line(state, number).rstrip()
        if _left_container(state, number) or not line:
            break
        if line.endswith(closer):
            if not silent:
                _push_as_code(state, start, number + 1)
            return True
        if awaited_closer(line):
            break
    return False


def _push_as_code(state: StateBlock, start: int, stop: int) -> None:
    token = state.push("code_block", "code", 0)
    token.content = state.getLines(start, stop, state.blkIndent, True)
    token.map = [start, stop]
    state.line = stop
