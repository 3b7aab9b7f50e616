"""Tells whether tests have lost something. New tests, new imports, comments and a formatter's work are no loss."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import PurePosixPath

from ctor_desktop.runs.proof.inline import ASSERTION
from ctor_desktop.runs.proof.lines import stretches
from ctor_desktop.runs.proof.names import is_source

Tokens = tuple[str, ...]

_TOKEN = re.compile(r"""(?P<quote>["'])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*+)(?P=quote)|\w+|#\s|//\s|[^\s,;()]""")
_HASH_COMMENTS = {".py", ".pyi", ".rb", ".sh", ".bash", ".zsh", ".pl", ".ex", ".exs", ".r", ".jl", ".tcl"}
_IMPORT = re.compile(
    r"(?!.*;\s*\w)"  # with no other statement on its line
    r"\s*(import\b|from \S+ import |(pub )?use \w|#include\b|using \w|(const|let|var) .*= require\()"
)
_OPEN_LIST = re.compile(r"[({][^)}]*$")
_MORE_NAMES = re.compile(r"""[\w\s,.:*/"-]*([)}]( from \S+|;)?\s*)?""")
_DOC_COMMENT = re.compile(r"^\s*//[/!]")
_SWITCHES_OFF = re.compile(
    r"@(\w+\.)*(skip|xfail|expectedFailure|Ignore|Disabled)|#\[(ignore|should_panic|cfg\((any\(\)|false))|\[Ignore"
    r"|\b[sS]kip(Test|Now|f)?\(|SkipTest|\bxfail\b|mark\.skip|\.(only|todo)\(|__test__ = |//go:build"
    r"|\bexit[ (]+0\b|\|\| *(true|:)|set \+e|--deselect|--ignore|collect_ignore|IgnorePatterns|passWithNoTests"
    r"|\b(auto|doc)?tests? *= *false|skipTests|test\.skip|FailureIgnore|ignoreFailures|WILL_FAIL"
    r"|^\s*(skip|pending) ['\"]"
)
_ALWAYS_OFF = re.compile(
    r"\s*(@(\w+\.)*(skip|xfail|expectedFailure|Ignore|Disabled)\b(?!\((?![\"')]|reason))|#\[ignore\b|\[Ignore\b"
    r"|pytestmark = pytest\.mark\.skip\b|(test|it|describe)\.(skip|only)\([\"'`]|x(it|test|describe)[( ][\"'`])"
)
_ENCLOSES = re.compile(r"""\s*(try(:| ?\{)|if \(?(False|false|0)\b.*|/\*|\"\"\"|''')\s*""")
_RETURNS = re.compile(r"(^|[:{)])\s*return( None| Ok\(\(\)\)| \w+\.end\(\)| done\(\))?[;\s}]*($|#|//)")
_FUNCTION = re.compile(r"\b(def|fn|func|function)\b|=>")
_MARK_LINES = 3  # a longer insertion is a test of its own, which may well have a condition


def weakened(path: str, before: Sequence[str], after: Sequence[str], moved: Iterable[str] = ()) -> bool:
    """Whether tests lost or changed a line, or were switched off. `moved` are the lines that other files gained."""
    old, new = _significant(path, before), _significant(path, after)
    changed = [each for each in stretches(list(old.values()), list(new.values())) if not each.same]
    old_tokens, old_lines = list(old.values()), [before[index] for index in old]
    new_tokens, new_lines = list(new.values()), [after[index] for index in new]
    gained = {new_tokens[index] for each in changed for index in each.after}
    gained.update(_significant(path, list(moved)).values())
    for _, lost, added in changed:
        if not lost and old and _switch_off([new_lines[index] for index in added]):
            return True
        gone, come = [old_tokens[index] for index in lost], [new_tokens[index] for index in added]
        # An assertion that was rewritten in its place has not moved, even if another test now has its old words.
        is_rewritten = lost and come and all(ASSERTION.match(old_lines[index]) for index in lost)
        has_moved = gained.issuperset(gone) and not (is_rewritten and set(come).isdisjoint(old_tokens))
        if not (has_moved or _is_reflowed(gone, come)):
            return True
    return False


def is_reworded(path: str, before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether two versions differ only in their imports, comments and formatting."""
    old, new = ([token for line in _significant(path, lines).values() for token in line] for lines in (before, after))
    return old == new


def skip_marks(lines: Iterable[str]) -> int:
    """How many of the lines switch tests off whatever the circumstances."""
    return sum(bool(_ALWAYS_OFF.match(line)) for line in lines)


def switches_off(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a runner's configuration has gained a line that leaves tests out or ignores their failure."""
    return any(map(_SWITCHES_OFF.search, set(after).difference(before)))


def _switch_off(inserted: Sequence[str]) -> bool:
    if len(inserted) > _MARK_LINES:
        return False
    returns_early = any(map(_RETURNS.search, inserted)) and not any(map(_FUNCTION.search, inserted))
    encloses = len(inserted) == 1 and _ENCLOSES.fullmatch(inserted[0])
    return bool(returns_early or encloses or any(map(_SWITCHES_OFF.search, inserted)))


def _significant(path: str, lines: Sequence[str]) -> dict[int, Tokens]:
    """The lines that can matter to a test, by their index, in a form that a formatter does not change."""
    if not is_source(path):
        return {index: (line.rstrip().rstrip(","),) for index, line in enumerate(lines) if line.strip()}
    comment = "#" if PurePosixPath(path).suffix.lower() in _HASH_COMMENTS else "//"
    imports = set(_imports(lines))
    tokens = ((index, _tokens(line, comment)) for index, line in enumerate(lines) if index not in imports)
    return {index: each for index, each in tokens if each}


def _imports(lines: Sequence[str]) -> Iterator[int]:
    """The indexes of the lines that import, with those that go on with a list of names in brackets."""
    is_open = False
    for index, line in enumerate(lines):
        if _IMPORT.match(line):
            is_open = bool(_OPEN_LIST.search(line))
            yield index
        elif is_open and _MORE_NAMES.fullmatch(line):
            is_open = not re.search(r"[)}]", line)
            yield index
        else:
            is_open = False


def _tokens(line: str, comment: str) -> Tokens:
    found = []
    for token in _TOKEN.finditer(_DOC_COMMENT.sub("", line)):
        if token[0][-1].isspace() and token[0].strip() == comment:
            break
        found.append(f'"{token["text"]}' if token["quote"] else token[0].strip())
    return tuple(found)


def _is_reflowed(old: Sequence[Tokens], new: Sequence[Tokens]) -> bool:
    """Whether each old line, or each run of them, is still there in order, with other line breaks."""
    wanted, present = ([token for line in lines for token in line] for lines in (old, new))
    old_ends, new_ends = (set(accumulate(map(len, lines))) for lines in (old, new))
    done = position = 0
    for start in (0, *sorted(new_ends)):
        length = 0
        while start >= position and done + length < len(wanted) and start + length < len(present):
            if wanted[done + length] != present[start + length]:
                break
            length += 1
            if done + length in old_ends and start + length in new_ends:
                done, position = done + length, start + length
                break
    return done == len(wanted)
