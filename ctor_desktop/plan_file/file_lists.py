"""Reads the files that a plan says it will create, modify or delete."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Literal

from markdown_it.token import Token

from ctor_desktop.plan_file.checks import CODE, mask_code
from ctor_desktop.plan_file.markdown import BOX, rows
from ctor_desktop.plan_file.outline import Outline

# A file that the plan "allows" may be there or not. Of one that it only "names", nothing is known.
Action = Literal["create", "modify", "delete", "move", "allow", "name"]

_VERBS: dict[Action, str] = {
    "create": r"created?|new|add(?:ed)?|新建|新增|创建|創建|建立",
    "modify": r"modify|modified|edit(?:ed)?|updated?|changed?|修改|更新|编辑|編輯",
    "delete": r"deleted?|removed?|删除|刪除|移除",
    "move": r"renamed?|moved?|重命名|移动|移動",
    "allow": r"tests?|测试|測試",
}
_VERB = rf"(?<![a-z])(?:{'|'.join(_VERBS.values())})(?![a-z])"
_VERBS_JOINED = rf"{_VERB}(?: ?(?:/|or|或) ?{_VERB})?"
_FILE = r"(?:files?|文件|檔案)"
_QUALITY = rf"(?:{_VERB}|affected|touched|relevant|key|critical|to|be|and|or|涉及|相关|需|要|的|[ /,])"
_TITLE = re.compile(
    rf"(?:[\d.]+ ?|[一二三四五六七八九十]+、)?{_QUALITY}*+{_FILE}"
    rf"(?:{_QUALITY}|changes|structure|map|list|清单|列表|变更|變更|结构|改动)*+",
    re.IGNORECASE,
)
_LEAD = re.compile(
    rf"\[?(?P<verb>{_VERBS_JOINED})(?: ?{_FILE})?\]?\s*+(?:[:：]\s*+|(?=\0)|$|(?<=\])|(?<=\] ))", re.IGNORECASE
)
_LOOSE = re.compile(
    r"(?:create|modify|新建|修改)[:：]\s*`[^`]*/[^`]*\.\w+[`:]|\[(?:new|modify|delete)\] ", re.IGNORECASE
)
_TRAIL = re.compile(rf"\s*+(?:[(（\[]|[:：|—–-]++)\s*+(?P<verb>{_VERB})(?: ?{_FILE})?\s*+(?:[)）\],，;|.。—–]|$)", re.I)
_NEW = re.compile(
    r"[(（\[]\s*(?:new(?: file)?|新建?|新文件)\s*[,，)）\]]|\bcreated (?:in|by|above)|中(?:新建|创建)的", re.IGNORECASE
)
_HEDGE = re.compile(
    r"\bif (?:it |they |not |already |does ?n[o']t )*(?:exist|present|missing|absent|needed|necessary|any)"
    r"|\(optional\)|\bor (?:create|wherever|similar|equivalent)|(?:如果?|若)(?:不?存在|有|没有|需要)|（可[选選]）",
    re.IGNORECASE,
)
_AND = re.compile(r"(?:\s*[(（][^()（）\0]*[)）])?(?:\s*(?:[,，、;；和与及&+]|and\b))++\s*\0")
_INSIDE = re.compile(r"\s*(?:in|from|to|of|under|inside)\s+(?:the )?\0")
_PART = re.compile(r"\s*(?:[中里裡内]|['’]s )")
_BARE = re.compile(r"(?:[\w.@/\\-]|(?<=/)\[\w+\])++(?::[\d-]+)?+(?![*{<])", re.ASCII)
_LINK = re.compile(r"\[[^\[\]\n]*\]\(([^()\s]+)\)")
_PLACE = re.compile(r"(?::~?L?\d|#|::|:[A-Za-z_]| \().*")
_PATH = re.compile(
    r"[^\s=()]*/[^\s=]*|[^=()]*\.[a-z][a-z0-9]{0,9}|<.+>|TODO|TBD|\.[\w.-]+|[A-Z][a-z]+file|LICEN[CS]E|README"
)
_WILD = re.compile(r"[*?{<…]|\.\.\.")
_LINE_LENGTH = 1_000
_PATH_BYTES = 255  # a file system refuses to look up a longer name


@dataclass(frozen=True)
class Listed:
    action: Action
    path: str  # relative to the project; a folder's may end with a slash
    line: int

    @cached_property
    def fixed(self) -> str:
        """The path, or for a pattern the folder that holds all its matches."""
        wild = _WILD.search(self.path)
        return (self.path[: wild.start()].rpartition("/")[0] if wild else self.path).rstrip("/")

    def covers(self, path: str) -> bool:
        """Whether making this makes that file or folder."""
        own = self.path.rstrip("/")
        if own == self.fixed:
            return f"{path}/".startswith(f"{own}/") or own.startswith(f"{path}/")
        return fnmatchcase(path, re.sub(r"\{.*\}|\*\*/", "*", own))


def listed_files(outline: Outline) -> list[Listed]:
    return [
        Listed(action, path, line)
        for line, text, default in _entries(outline.tokens)
        for action, spelling in _claims(text, default)
        if (path := _relative(spelling))
    ]


def _entries(tokens: list[Token]) -> Iterator[tuple[int, str, Action]]:
    """The lines of each list of files, with the action that the headings and labels above them give."""
    scopes: list[tuple[int, Action | None]] = []  # the rank of each such heading or label, outermost first
    for index, rank, line, text in _lines(tokens):
        is_step = bool(BOX.match(text))
        while scopes and (scopes[-1][0] >= rank or (is_step and scopes[-1][0] > 0)):
            scopes.pop()
        name, colon, rest = (part.strip() for part in re.split(r"([:：]|$)", text, maxsplit=1))
        opens = not rest and (colon or rank < 0 or tokens[index].content.startswith("**"))
        if _TITLE.fullmatch(name) and (opens or rest):
            if rest:
                yield line, rest, _action(name)
            else:
                scopes.append((rank, _action(name)))
        elif is_step:
            scopes.clear()
        elif scopes and not rest and re.fullmatch(_VERB, name, re.IGNORECASE):
            scopes.append((rank, _action(name)))
        elif scopes and scopes[-1][1]:
            yield line, text, scopes[-1][1]
            if "`" in text and tokens[index].level > 1:  # what is nested under a file describes it
                scopes.append((rank, None))
        elif _LOOSE.match(text):
            yield line, text, "name"


def _lines(tokens: list[Token]) -> Iterator[tuple[int, int, int, str]]:
    """Lines and table rows without emphasis. A heading's rank is below 0, and other text's is its depth."""
    cells: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "tr_close":
            yield index - 2, token.level, rows(tokens[index - 2]).start + 1, _row(cells)
            cells = []
        elif token.type == "inline":
            opener = tokens[index - 1]
            if opener.tag in ("td", "th"):
                cells.append(token.content)
                continue
            rank = int(opener.tag[1]) - 7 if opener.type == "heading_open" else token.level
            for offset, text in enumerate(token.content.split("\n")):
                yield index, rank + bool(offset), rows(token).start + offset + 1, _unstressed(text)


def _row(cells: list[str]) -> str:
    cells = [_unstressed(cell) for cell in cells]
    verbs = [cell for cell in cells if re.fullmatch(rf"{_VERB}(?: ?{_FILE})?", cell, re.IGNORECASE)]
    rest = " | ".join(cell for cell in cells if cell not in verbs and not cell.isdigit())
    return f"{verbs[0]}: {rest}" if verbs else rest


def _unstressed(text: str) -> str:
    return re.sub(r"(`[^`]*`)|\*\*(?!/)", r"\1", text[:_LINE_LENGTH]).strip()


def _action(words: str) -> Action:
    if len(re.findall(_VERB, words, re.IGNORECASE)) != 1 or re.search(r"change|变更", words, re.IGNORECASE):
        return "modify" if words.lower() == "change" else "name"  # "Files changed" may hold new ones
    return next(action for action, verbs in _VERBS.items() if re.search(verbs, words, re.IGNORECASE))


def _claims(text: str, default: Action) -> Iterator[tuple[Action, str]]:
    masked, spans = mask_code(_LINK.sub(r"`\1`", text))
    lead = _LEAD.match(masked)
    action, rest = (_action(lead["verb"]), masked[lead.end() :]) if lead else (default, masked)
    action = "allow" if lead and action == "name" else action
    if (bare := _BARE.match(rest)) and _PATH.fullmatch(name := _PLACE.sub("", bare[0].rstrip("."))):
        spans, rest = [name, *spans], CODE + rest[bare.end() :]
    position, count = (1, 1) if rest.startswith(CODE) else (0, 0)
    while count and (more := _AND.match(rest, position)):
        position, count = more.end(), count + 1
    if not lead and (trail := _TRAIL.match(rest, position)):
        action = _action(trail["verb"]) if count == 1 else "allow"
    if _HEDGE.search(rest) or (action != "create" and _NEW.search(rest)):
        action = "allow"
    elif action != "move" and _INSIDE.match(rest, position) and _relative(spans[count]):
        action = "name"  # as in "`Parser.parse` in `parser.py`"
    elif action in ("create", "delete") and _PART.match(rest, position):
        action = "name"
    for index, span in enumerate(spans):
        is_sibling = index > 0 and "/" in spans[0] and "/" not in span  # as in "`src/a.py` and `b.py`"
        if index < count and not is_sibling:
            yield action, span
        else:
            yield "allow" if action == "move" else "name", span


def _relative(spelling: str) -> str:
    """Empty for what is no path, or lies outside the project."""
    spelling = spelling.strip().replace("\\", "/")
    if re.match(r"[/~$%]|\w+:/", spelling):
        return ""
    spelling = _PLACE.sub("", spelling)
    path = posixpath.normpath(spelling)
    if (
        not _PATH.fullmatch(spelling)
        or path.split("/")[0] in (".", "..")
        or len(path.encode(errors="replace")) > _PATH_BYTES
    ):
        return ""
    return path + "/" * spelling.endswith("/")
