"""Recognises file paths in text by their looks alone, so that it never waits for a disk."""

import re
from dataclasses import replace

from ctor_desktop.ui.richtext.rows import Span, Spans, Style

_SCHEME = "path:"
# In a name with no folder, only these extensions tell `calc.py` from `os.path`.
_EXTENSIONS = (
    "bash|bat|c|cc|cfg|cjs|cmake|conf|cpp|cs|css|csv|dart|ex|exs|go|gradle|h|hpp|hs|html|ini|ipynb|java|js|json|jsonl|"
    "jsx|kt|lock|lua|md|mjs|php|proto|ps1|py|pyi|qss|rb|rs|rst|scala|scss|sh|sql|svelte|svg|swift|tf|toml|ts|tsx|txt|"
    "vue|xml|yaml|yml|zig"
)
_FOLDERS = r"(?:[A-Za-z]:[/\\]|~?/)?(?:[\w.@+\[\]-]+[/\\])"
_PATH = rf"(?:{_FOLDERS}+[\w.@+\[\]-]*\.[A-Za-z]\w{{0,9}}|[\w.+-]+\.(?:{_EXTENSIONS}))"
_LINE = r"(?::|#L)(\d{1,9})(?:[-:]L?\d+)?"
_REFERENCE = re.compile(rf"({_PATH})(?:{_LINE})?")
_ADDRESS = re.compile(rf"(?![/\\]{{2}})((?:[A-Za-z]:[/\\])?[^:#?\n]+)(?:{_LINE}|#[^:]*)?")
_IN_OUTPUT = re.compile(rf'(?<![^\s("])({_PATH})(?::|", line )(\d{{1,9}})|^({_PATH})$')


def linked(style: Style, path: str, line: int | str | None = 0) -> Style:
    """The style as a link to a file. `file_of` reads the path and line back from it."""
    return replace(style, colour="accent", link=f"{_SCHEME}{line or 0}:{path}")


def file_of(link: str) -> tuple[str, int] | None:
    """The path and line that a link leads to, if it leads to a file."""
    line, _, path = link.removeprefix(_SCHEME).partition(":")
    return (path, int(line)) if link.startswith(_SCHEME) else None


def code_style(code: str, style: Style) -> Style:
    """The style for inline code: a link to a file if the code is a path, such as `src/a.py:12`."""
    match = _REFERENCE.fullmatch(code) if len(code) < 300 else None
    return linked(style, match[1], match[2]) if match else style


def address_style(address: str, style: Style) -> Style:
    """The style for a markdown link: a link to a file if its address has no scheme and names no other machine."""
    match = _ADDRESS.fullmatch(address)
    return linked(style, match[1], match[2]) if match else style


def output_spans(line: str, style: Style) -> Spans:
    """A line of a program's output, with a link on the first place that it names."""
    match = _IN_OUTPUT.search(line) if len(line) < 300 else None
    if match is None:
        return (Span(line, style),)
    link = Span(match[0], linked(style, match[1] or match[3], match[2]))
    spans = Span(line[: match.start()], style), link, Span(line[match.end() :], style)
    return tuple(span for span in spans if span.text)
