"""Notices a rewrite in which a comment such as "rest of the file unchanged" stands for lines that it drops."""

import re
from collections import Counter

from ctor_desktop.tools.tool import ToolError

_PROSE = (".md", ".mdx", ".rst", ".txt")  # where `#` starts a heading, and code samples leave things out on purpose
_COMMENT = re.compile(r"(?:#|//|/\*|\{/\*|\(\*|--|;|%|<!--|\[|\(|\.\.\.|…)")
_PROSE_REMARK = re.compile(r"(?:<!--|\[|\(|\.\.\.|…)")
_PART = r"(?:code|file|class|functions?|methods?|implementation|contents?|imports|tests|lines|logic|document|sections?)"
_OTHER = r"(?:the |all |keep )*(?:rest|remainder|remaining|existing|previous|original|other|unchanged|everything else)"
_SAYS_SO = re.compile(
    rf"(?:{_OTHER}|{_PART})\b.{{0,50}}\b(?:unchanged|omitted|(?:remains?|stays?) the same|as (?:before|is|they are))"
    rf"|{_OTHER}(?: \w+){{0,3}}? {_PART} (?:go(?:es)? )?here|same as before|.*omitted for brevity"
    r"|(?:其余|其他|其它|剩余|原有|现有|以下).{0,10}(?:不变|省略)",
    re.IGNORECASE,
)
_NAMES_A_PART = re.compile(rf"{_OTHER}(?: \w+){{0,3}}? {_PART}|{_OTHER} of(?: \w+){{1,4}}|unchanged", re.IGNORECASE)
_MARKS = " \t#/*{}()[]<>!-;%.…:,。（）"
_LONGEST = 120  # characters in such a comment


def refuse_elision(name: str, before: str, after: str) -> None:
    """Raise `ToolError` if the new text loses lines, and has a new comment that claims to stand for them."""
    old, new = (Counter(filter(None, map(str.strip, text.splitlines()))) for text in (before, after))
    lost = (old - new).total()
    opening = _PROSE_REMARK if name.lower().endswith(_PROSE) else _COMMENT
    for line in new - old if lost else ():
        if len(line) <= _LONGEST and opening.match(line) and _stands_in(line, shrinks=new.total() < old.total()):
            raise ToolError(
                f"Not written: `{line}` would take the place of real lines, and {name} would lose {lost}. "
                "Nothing fills such a comment in. Change only the parts that differ with edit_file, "
                "or send the text in full."
            )


def _stands_in(comment: str, shrinks: bool) -> bool:
    """Whether a comment says that something is left out. Without dots it counts only if the file gets shorter."""
    words, has_dots = comment.strip(_MARKS), "..." in comment or "…" in comment
    if not words:
        return has_dots and shrinks and not comment.startswith(("...", "(", "["))  # those are code in Python
    if _SAYS_SO.fullmatch(words):
        return has_dots or shrinks
    return bool(_NAMES_A_PART.fullmatch(words)) and (has_dots or (shrinks and "rest of" in words.lower()))
