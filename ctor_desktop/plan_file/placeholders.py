"""Finds what a plan's author left to be filled in. The same words as a plan's subject are let be."""

import re
from collections.abc import Iterator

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
_SUBJECT = re.compile(
    r"\b(?:remov|delet|resolv|replac|clean|clear|grep|search|scan|detect|highlight)\w*+(?=.*(?:TODO|FIXME|TB[CD]))"
    r"|(?:TODO|FIXME|TB[CD])[*_]* ?(?:comment|marker|note|list|item|app|entr|tag|column|stat|注释|标记|列表|应用|事项)"
    r"|(?-i:\b(?:DONE|DOING|IN.PROGRESS)\b)|清理|删除|移除|状态",
    re.IGNORECASE,
)
_ARTICLE = re.compile(r"\b(?:an?|the|each|every|any|all|no|new|one|this|that|its|as|of)[ *_]+$", re.IGNORECASE)
_OPENING = re.compile(r"(?:^|[:：(（\[<.。;；,，—–]|\s-|\bis|\bare)[\s*_]*$")
_CLOSING = re.compile(r"[\s*_]*(?:$|[.。,，;；)）])")
_ANGLED = re.compile(r"(?<![A-Za-z0-9_<])<(?P<words>[^\W\d][^<>=/@]*(?<![\s-]))>")
_SLOT = re.compile(r"(?:^|[:：]|\b(?:in|to|run|with|edit|create|modify))[\s*_]*$", re.IGNORECASE)
_SLOT_WORD = re.compile(r"path|file(?:[ _-]?(?:name|path))?|command|cmd|goal|description|todo|tbd|placeholder|[^ -~]+")
_TAG = re.compile(
    r"(?:[A-Z]\w* extends .*|[A-Z]\w*(?:, ?[A-Z]\w*)+|\S+(?: (?:disabled|required|open|hidden|setup|scoped))+)"
)
_SAMPLE = re.compile(r"(?<![\w<])<[^\W\d](?:[\w ./-]*\w)?>|\bpath/to/\S*|^(?:TODO|TBD|\.\.\.|…)$")
_LINE_LENGTH = 2_000


def in_prose(line: str) -> Iterator[str]:
    box = BOX.match(line)
    masked, spans = mask_code(line[box.end() if box else 0 : _LINE_LENGTH].strip())
    masked = _QUOTED.sub(lambda quoted: "“" + CODE * quoted[0].count(CODE) + "”", masked)
    if masked in ("...", "…"):
        yield masked
    yield from (phrase[0] for phrase in _PHRASE.finditer(masked))
    yield from (marker[0] for marker in _MARKER.finditer(masked) if _is_left_open(marker))
    for angled in _ANGLED.finditer(masked):
        if _is_slot(angled["words"], masked[: angled.start()], masked[angled.end() :]):
            yield re.sub(CODE, "…", angled[0])
    for code, span in zip(re.finditer(CODE, masked), spans, strict=True):
        whole = _ANGLED.fullmatch(span)
        if whole and _is_slot(whole["words"], masked[: code.start()], masked[code.end() :]):
            yield span


def in_code(code: str) -> Iterator[str]:
    """In a path or a command, where no `<name>` can stand for itself unless it is quoted."""
    if "<<" not in code:
        yield from _SAMPLE.findall(re.sub(r"\"[^\"]*\"|'[^']*'", "''", code[:_LINE_LENGTH]))


def _is_left_open(marker: re.Match[str]) -> bool:
    before, after = marker.string[: marker.start()], marker.string[marker.end() :]
    opens = _OPENING.search(before)
    if marker[0] not in ("TODO", "FIXME"):
        alone = opens and _CLOSING.match(after)
        return bool(alone) or not (_ARTICLE.search(before) or _SUBJECT.search(marker.string))
    if _ARTICLE.search(before) or _SUBJECT.search(marker.string):
        return False
    return bool(opens or re.match(r"[*_]*[:：]", after))


def _is_slot(words: str, before: str, after: str) -> bool:
    """Whether words in angle brackets stand where a value should, unlike a tag, a type or a command's usage."""
    if _TAG.fullmatch(words) or not _SLOT.search(before) or not _CLOSING.match(after):
        return False
    return " " in words or bool(_SLOT_WORD.fullmatch(words.lower()))
