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

# "allow" means that the plan creates the file if it is missing. "name" means that the plan only mentions it.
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
_QUALIFIER = rf"(?:{_VERB}|affected|touched|relevant|key|critical|to|be|and|or|涉及|相关|需|要|的|[ /,])"
_LIST_TITLE = re.compile(
    rf"(?:[\d.]+ ?|[一二三四五六七八九十]+、)?{_QUALIFIER}*+{_FILE}"
    rf"(?:{_QUALIFIER}|changes|structure|map|list|清单|列表|变更|變更|结构|改动)*+",
    re.IGNORECASE,
)
_LEADING_VERB = re.compile(
    rf"\[?(?P<verb>{_VERBS_JOINED})(?: ?{_FILE})?\]?\s*+(?:[:：]\s*+|(?=\0)|$|(?<=\])|(?<=\] ))", re.IGNORECASE
)
_ENTRY_OUTSIDE_LIST = re.compile(
    r"(?:create|modify|新建|修改)[:：]\s*`[^`]*/[^`]*\.\w+[`:]|\[(?:new|modify|delete)\] ", re.IGNORECASE
)
_TRAILING_VERB = re.compile(
    rf"\s*+(?:[(（\[]|[:：|—–-]++)\s*+(?P<verb>{_VERB})(?: ?{_FILE})?\s*+(?:[)）\],，;|.。—–]|$)", re.I
)
_SAID_TO_BE_NEW = re.compile(
    r"[(（\[]\s*(?:new(?: file)?|新建?|新文件)\s*[,，)）\]]|\bcreated (?:in|by|above)|中(?:新建|创建)的", re.IGNORECASE
)
_HEDGE = re.compile(
    r"\bif (?:it |they |not |already |does ?n[o']t )*(?:exist|present|missing|absent|needed|necessary|any)"
    r"|\(optional\)|\bor (?:create|wherever|similar|equivalent)|(?:如果?|若)(?:不?存在|有|没有|需要)|（可[选選]）",
    re.IGNORECASE,
)
_AND = re.compile(r"(?:\s*[(（][^()（）\0]*[)）])?(?:\s*(?:[,，、;；和与及&+]|and\b))++\s*\0")
_INSIDE = re.compile(r"\s*(?:in|from|to|of|under|inside)\s+(?:the )?\0")
_PART_OF_FILE = re.compile(r"\s*(?:[中里裡内]|['’]s )")
_BARE_PATH = re.compile(r"(?:[\w.@/\\-]|(?<=/)\[\w+\])++(?::[\d-]+)?+(?![*{<])", re.ASCII)
_LINK = re.compile(r"\[[^\[\]\n]*\]\(([^()\s]+)\)")
_PLACE_IN_FILE = re.compile(r"(?::~?L?\d|#|::|:[A-Za-z_]| \().*")
_PATH = re.compile(
    r"[^\s=()]*/[^\s=]*|[^=()]*\.[a-z][a-z0-9]{0,9}|<.+>|TODO|TBD|\.[\w.-]+|[A-Z][a-z]+file|LICEN[CS]E|README"
)
_WILDCARD = re.compile(r"[*?{<…]|\.\.\.")
_LINE_LENGTH = 1_000
_PATH_BYTES = 255  # a file system refuses to look up a longer name


@dataclass(frozen=True)
class Listed:
    """A file, folder or pattern in one of the plan's lists, and what the plan will do to it."""

    action: Action
    path: str  # relative to the project; a folder's may end with a slash
    line: int

    @cached_property
    def fixed(self) -> str:
        """The path, or for a pattern the folder that holds all its matches."""
        wild = _WILDCARD.search(self.path)
        return (self.path[: wild.start()].rpartition("/")[0] if wild else self.path).rstrip("/")

    def covers(self, path: str) -> bool:
        """Whether creating this entry would also account for the file or folder at `path`."""
        own = self.path.rstrip("/")
        if own == self.fixed:
            return f"{path}/".startswith(f"{own}/") or own.startswith(f"{path}/")
        return fnmatchcase(path, re.sub(r"\{.*\}|\*\*/", "*", own))


def listed_files(outline: Outline) -> list[Listed]:
    """The project's files that the plan lists, in the order of their lines."""
    return [
        Listed(action, path, line)
        for line, text, default in _entries(outline.tokens)
        for action, spelling in _files_in_entry(text, default)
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
        if _LIST_TITLE.fullmatch(name) and (opens or rest):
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
        elif _ENTRY_OUTSIDE_LIST.match(text):
            yield line, text, "name"


def _lines(tokens: list[Token]) -> Iterator[tuple[int, int, int, str]]:
    """Each line and table row as its token's index, its rank, its line number and its text without bold marks.

    A lower rank encloses a higher one. A heading's rank is below 0, and other text's is its depth of nesting.
    """
    cells: list[str] = []
    for index, token in enumerate(tokens):
        if token.type == "tr_close":
            yield index - 2, token.level, rows(tokens[index - 2]).start + 1, _row_as_entry(cells)
            cells = []
        elif token.type == "inline":
            opener = tokens[index - 1]
            if opener.tag in ("td", "th"):
                cells.append(token.content)
                continue
            rank = int(opener.tag[1]) - 7 if opener.type == "heading_open" else token.level
            for offset, text in enumerate(token.content.split("\n")):
                line_rank = rank + 1 if offset else rank  # a paragraph's later lines belong under its first
                yield index, line_rank, rows(token).start + offset + 1, _without_bold(text)


def _row_as_entry(cells: list[str]) -> str:
    """A table's row in the form of a list's entry, with the cell that holds its verb first."""
    cells = [_without_bold(cell) for cell in cells]
    verbs = [cell for cell in cells if re.fullmatch(rf"{_VERB}(?: ?{_FILE})?", cell, re.IGNORECASE)]
    rest = " | ".join(cell for cell in cells if cell not in verbs and not cell.isdigit())
    return f"{verbs[0]}: {rest}" if verbs else rest


def _without_bold(text: str) -> str:
    return re.sub(r"(`[^`]*`)|\*\*(?!/)", r"\1", text[:_LINE_LENGTH]).strip()


def _action(words: str) -> Action:
    """The action that a verb or a list's title stands for. It is "name" if the words give no single action."""
    if len(re.findall(_VERB, words, re.IGNORECASE)) != 1 or re.search(r"change|变更", words, re.IGNORECASE):
        return "modify" if words.lower() == "change" else "name"  # a list of "Files changed" may hold new files
    return next(action for action, verbs in _VERBS.items() if re.search(verbs, words, re.IGNORECASE))


def _files_in_entry(text: str, default: Action) -> Iterator[tuple[Action, str]]:
    """Each path that one entry may name, with its action. `default` is the action of the entry's list.

    Only the paths at the start of the entry take its verb. Those later in the sentence are merely named.
    """
    masked, spans = mask_code(_LINK.sub(r"`\1`", text))
    lead = _LEADING_VERB.match(masked)
    action, rest = (_action(lead["verb"]), masked[lead.end() :]) if lead else (default, masked)
    if lead and action == "name":  # as in "Create or modify:"
        action = "allow"
    if (bare := _BARE_PATH.match(rest)) and _PATH.fullmatch(name := _PLACE_IN_FILE.sub("", bare[0].rstrip("."))):
        spans, rest = [name, *spans], CODE + rest[bare.end() :]
    # The entry starts with `count` paths, which end at `position`.
    position, count = (1, 1) if rest.startswith(CODE) else (0, 0)
    while count and (more := _AND.match(rest, position)):
        position, count = more.end(), count + 1
    if not lead and (trail := _TRAILING_VERB.match(rest, position)):
        action = _action(trail["verb"]) if count == 1 else "allow"
    if _HEDGE.search(rest) or (action != "create" and _SAID_TO_BE_NEW.search(rest)):
        action = "allow"
    elif action != "move" and _INSIDE.match(rest, position) and _relative(spans[count]):
        action = "name"  # as in "`Parser.parse` in `parser.py`"
    elif action in ("create", "delete") and _PART_OF_FILE.match(rest, position):
        action = "name"
    for index, span in enumerate(spans):
        is_sibling = index > 0 and "/" in spans[0] and "/" not in span  # as in "`src/a.py` and `b.py`"
        if index < count and not is_sibling:
            yield action, span
        else:
            yield "allow" if action == "move" else "name", span


def _relative(spelling: str) -> str:
    """The path from the project's root. It is empty for what is no path, or lies outside the project."""
    spelling = spelling.strip().replace("\\", "/")
    if re.match(r"[/~$%]|\w+:/", spelling):
        return ""
    spelling = _PLACE_IN_FILE.sub("", spelling)
    path = posixpath.normpath(spelling)
    if (
        not _PATH.fullmatch(spelling)
        or path.split("/")[0] in (".", "..")
        or len(path.encode(errors="replace")) > _PATH_BYTES
    ):
        return ""
    return f"{path}/" if spelling.endswith("/") else path
