"""Finds the tests that share a source file with the code. Lines are given by their index."""

import re
from collections.abc import Collection, Iterator, Sequence

_OPENS_TESTS = re.compile(
    r"\s*(#\[(cfg\((all\()?test\b|(\w+::)*(test|rstest|test_case)\b)"  # Rust
    r"|test \".*\{|unittest\b\s*\{?$"  # Zig and D
    r"|if \(import\.meta\.vitest\)|class \w+\((unittest\.)?TestCase\):)"
)
_TEST_FUNCTION = re.compile(r"(async )?def _?(self_?)?test\w*\(")
ASSERTION = re.compile(r"\s*(assert|self\.assert|console\.assert|expect\(|with (pytest\.)?raises)")
_SELF_CHECK = re.compile(r"AssertionError|raise SystemExit|\bexit[ (]+1\b|^if __name__ ==|^if \(require\.main ==")
_ATTRIBUTE = ("#[", "@")
_DOC_COMMENT = ("///", "//!")


def test_blocks(lines: Sequence[str]) -> set[int]:
    """The blocks that their language marks as tests, such as Rust's `#[cfg(test)]` modules."""
    found: set[int] = set()
    for index, line in enumerate(lines):
        is_function = bool(_TEST_FUNCTION.match(line))
        if index not in found and (is_function or _OPENS_TESTS.match(line)):
            block = _block_at(lines, index)
            if not is_function or any(ASSERTION.match(lines[each]) for each in block):
                found.update(block)
    return found


def examples(lines: Sequence[str]) -> set[int]:
    """The examples in documentation that run as tests: Python's doctests, and fenced code in Rust's comments."""
    found, in_session, in_fence = set(), False, False
    for index, line in enumerate(map(str.strip, lines)):
        in_session = line.startswith(">>> ") or (in_session and bool(line) and not line.startswith(('"""', "'''")))
        is_comment = line.startswith(_DOC_COMMENT)
        is_fence = is_comment and line[3:].lstrip().startswith("```")
        if in_session or is_fence or (in_fence and is_comment):
            found.add(index)
        in_fence = is_comment and in_fence != is_fence
    return found


def asserting(lines: Sequence[str], among: Collection[int]) -> set[int]:
    """Those paragraphs of the given lines that assert something."""
    return {
        index
        for paragraph in _paragraphs(lines, among)
        if any(ASSERTION.match(lines[each]) or _SELF_CHECK.search(lines[each]) for each in paragraph)
        for index in paragraph
    }


def _block_at(lines: Sequence[str], marker: int) -> range:
    """The item that a line marks or opens, with its attributes. It ends at its closing brace, or by indentation."""
    start = header = marker
    while start and lines[start - 1].lstrip().startswith(_ATTRIBUTE):
        start -= 1
    while header + 1 < len(lines) and _is_bare_attribute(lines[header]):
        header += 1
    depth, end = _indentation(lines[header]), header
    has_braces = lines[header].rstrip().endswith("{")
    for index in range(header + 1, len(lines)):
        text, level = lines[index].strip(), _indentation(lines[index])
        if has_braces and level == depth and text == "}":
            return range(start, index + 1)
        if text and level <= depth and not has_braces and not text.startswith(("{", "}", ")")):
            break
        if text:
            end = index
    return range(start, end + 1)


def _is_bare_attribute(line: str) -> bool:
    return line.lstrip().startswith("#[") and line.rstrip().endswith("]")


def _paragraphs(lines: Sequence[str], among: Collection[int]) -> Iterator[list[int]]:
    """Split lines where they are not adjacent, and at a blank line that an unindented one follows."""
    paragraph: list[int] = []
    for index in sorted(among):
        starts_item = index > 0 and not lines[index - 1].strip() and lines[index][:1].strip()
        if paragraph and (starts_item or index != paragraph[-1] + 1):
            yield paragraph
            paragraph = []
        paragraph.append(index)
    if paragraph:
        yield paragraph


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
