"""Names the slip behind an error in JSON that a person wrote or pasted."""

import json
import unicodedata

from ctor_desktop.language import tr


def json_fault(error: json.JSONDecodeError) -> tuple[int, int, str]:
    """The line and the column of what is wrong, and its cause in plain words."""
    before, rest = error.doc[: error.pos].rstrip(" \t\r\n"), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("}", "]")):  # Python before 3.13 points past the comma
        error = json.JSONDecodeError("Illegal trailing comma", error.doc, len(before) - 1)
    return error.lineno, error.colno, _cause(error.msg, error.doc[error.pos :])


def _cause(message: str, rest: str) -> str:
    if "trailing comma" in message:
        return tr("JSON allows no trailing comma after the last entry. Remove it")
    if rest.startswith(("//", "/*", "#")):
        return tr("JSON allows no comments. Remove this one")
    if rest.startswith("```"):
        return tr("This line is markdown's fence, and no part of the JSON. Remove it")
    if "escape" in message:
        return tr("A backslash in JSON must be doubled, as in C:\\\\Users")
    if rest.startswith(tuple("'‘’“”„")):
        return tr('JSON takes only straight double quotes. Replace {quote} with "', quote=rest[0])
    if rest and not rest[0].isascii():
        character = f"U+{ord(rest[0]):04X} {unicodedata.name(rest[0], '').lower()}".rstrip()
        return tr("JSON does not allow the character {character} here. Type it again in ASCII", character=character)
    return message.removesuffix(" at").removesuffix(" starting")
