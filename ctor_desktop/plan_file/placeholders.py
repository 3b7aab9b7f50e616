"""Finds what a plan's author left to be filled in, such as `TBD` or `<path>`.

The same words are not reported where they are what the plan is about, as in "Remove the TODO comment".
"""

import re
from collections.abc import Iterator
from itertools import islice

from ctor_desktop.plan_file.checks import CODE, mask_code
from ctor_desktop.plan_file.markdown import BOX

_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|(?<!\w)\'[^\']*\'(?!\w)|\]\([^)]*\)|https?://\S+')
_MARKER = re.compile(r"(?<![A-Za-z0-9_/.#@-])(?:TODO|FIXME|TBD|TBC|tbd|\?\?\?)(?![A-Za-z0-9_/?]|[.-][A-Za-z])")
_PHRASE = re.compile(
    r"\b(?:(?:fill(?:ed)? (?:(?:this|it|these) )?in|decided?|figure (?:this |it )?out)(?: (?:the )?details)? later"
    r"|to be (?:determined|decided|filled in)(?= *(?:[.,;)\]]|later|$)))"
    r"|\[(?:NEEDS CLARIFICATION|placeholder\]|insert [^\]]*here\]|FEATURE(?: NAME)?\]|DATE\])[^\]]*+\]?(?![(\[])"
    r"|(?<![等期对對])(?:待定|待补充|待補充|待填写|待填寫|[稍以]后补充|后续补充)(?![\w、/])",
    re.IGNORECASE,
)
# Words that show a marker to be the subject: of a clean-up, or of an app that keeps a list.
_SUBJECT_BEFORE = re.compile(
    r"(?:\b(?:an?|the|each|every|any|all|no|new|one|this|that|its|as|(?:remov|delet|resolv|replac|find|search)\w*)"
    r"(?: \w+ing| old| stale| for)?|清理|删除|移除)[ *_]*$",
    re.IGNORECASE,
)
_SUBJECT_AFTER = re.compile(r"[*_]* ?(?:comment|marker|note|label|badge|tag|entr|stat|注释|标记|状态)", re.IGNORECASE)
_STATES = re.compile(r"\b(?:DONE|DOING|IN.PROGRESS)\b|TODO.{1,6}FIXME")
_INSTRUCTION = re.compile(
    r"[*_]*(?:[:：(]| ?-->| [—–-] | (?:add|write|implement|decide|choose|fill|handle|fix|finish|describe|figure)\b)"
)
_OPENING = re.compile(r"(?:^|[:：(（\[<|.。;；—–]|\s-|\bis|\bare)[\s*_]*$")
_CLOSING = re.compile(r"[\s*_]*(?:$|[.。,，;；)）\]>]|(?:and|to|so|with|for)\b)")
_ANGLED = re.compile(r"(?<![A-Za-z0-9_<])<(?P<words>[^\W\d][^<>=/@]*(?<![\s-]))>")
_SLOT = re.compile(r"(?:^|[:：]|\b(?:in|to|run|with|edit|create|modify))[\s*_]*$", re.IGNORECASE)
_SLOT_WORD = re.compile(r"path|file(?:[ _-]?(?:name|path))?|command|cmd|goal|description|todo|tbd|placeholder|[^ -~]+")
_TAG = re.compile(
    r"(?:[A-Z]\w* extends .*|[A-Z]\w*(?:, ?[A-Z]\w*)+|\S+(?: (?:disabled|required|open|hidden|setup|scoped))+)"
)
_SAMPLE = re.compile(r"(?<![\w<])<[^\W\d](?:[\w ./-]*\w)?>|\bpath/to/\S*|^(?:TODO|TBD|\.\.\.|…)$")
_LINE_LENGTH = 2_000
_NEARBY = 60
_MARKERS_PER_LINE = 5


def in_prose(line: str) -> Iterator[str]:
    """The placeholders in one line of prose. Quotations and addresses are skipped."""
    box = BOX.match(line)
    masked, spans = mask_code(line[box.end() if box else 0 : _LINE_LENGTH].strip())
    masked = _QUOTED.sub(lambda quoted: "“" + CODE * quoted[0].count(CODE) + "”", masked)
    if masked in ("...", "…"):
        yield masked
    yield from (phrase[0] for phrase in _PHRASE.finditer(masked))
    yield from (marker[0] for marker in islice(_MARKER.finditer(masked), _MARKERS_PER_LINE) if _is_left_open(marker))
    for angled in _ANGLED.finditer(masked):
        if _is_slot(angled["words"], *_around(angled)):
            yield re.sub(CODE, "…", angled[0])
    for code, span in zip(re.finditer(CODE, masked), spans, strict=True):
        whole = _ANGLED.fullmatch(span)
        before, after = _around(code)
        is_value = span in ("TBD", "TODO") and before.rstrip(" *").endswith((":", "：")) and not after.strip(".。")
        if is_value or (whole and _is_slot(whole["words"], before, after)):
            yield span


def in_code(code: str) -> Iterator[str]:
    """The placeholders in a path or a command. There, any `<name>` outside quotes and here-documents is one."""
    if "<<" not in code:
        yield from _SAMPLE.findall(re.sub(r"\"[^\"]*\"|'[^']*'", "''", code[:_LINE_LENGTH]))


def _is_left_open(marker: re.Match[str]) -> bool:
    """Whether a marker such as TODO stands for something undecided, and is not the subject of its sentence."""
    before, after = _around(marker)
    if _SUBJECT_BEFORE.search(before) or _SUBJECT_AFTER.match(after) or _STATES.search(marker.string):
        return False
    is_everyday_word = marker[0] in ("TODO", "FIXME")
    return not is_everyday_word or bool(
        _INSTRUCTION.match(after) or (_OPENING.search(before) and _CLOSING.match(after))
    )


def _around(match: re.Match[str]) -> tuple[str, str]:
    """The text just before a match, and all the text after it."""
    return match.string[max(match.start() - _NEARBY, 0) : match.start()], match.string[match.end() :]


def _is_slot(words: str, before: str, after: str) -> bool:
    """Whether words in angle brackets stand where a value should, unlike a tag, a type or a command's usage."""
    if _TAG.fullmatch(words) or not _SLOT.search(before) or not _CLOSING.match(after):
        return False
    return " " in words or bool(_SLOT_WORD.fullmatch(words.lower()))
