"""Mends a call that is nearly right, where only one reading is possible. The toolbox explains any other fault."""

import json
import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ctor_desktop.models.conversation import ToolSpec
from ctor_desktop.protocol.events import ToolCall

# What other agents call our arguments, in lower case and without underscores.
_SYNONYMS = {
    "path": ("filepath", "file", "filename", "absolutepath", "targetfile", "dirpath", "directory"),
    "old": ("oldstring", "oldstr", "oldtext"),
    "new": ("newstring", "newstr", "newtext"),
    "content": ("contents", "filetext"),
    "command": ("cmd",),
    "background": ("runinbackground", "isbackground"),
    "glob": ("include",),
    "step": ("stepnumber",),
}
_REMARKS = ("description", "explanation")  # other agents' tools take these, and they change nothing
_DURATION = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(ms|milliseconds?|s|sec(?:ond)?s?|m|min(?:ute)?s?)?", re.IGNORECASE)
_LEAST_MILLISECONDS = 5000  # a round number from here on is no count of seconds that anyone would wait
_TYPES: dict[str, type | tuple[type, ...]] = {
    "integer": int,
    "number": (int, float),
    "boolean": bool,
    "array": list,
    "object": dict,
}


def mended(call: ToolCall, tools: Mapping[str, ToolSpec]) -> ToolCall:
    """The call as the model must have meant it. One that is right, or beyond mending, is returned as it is."""
    tool = tools.get(call.name) or tools.get(call.name.removeprefix("functions.").strip().lower())
    if tool is None:
        return call
    call = replace(call, name=tool.name)
    given = _decoded(call.arguments, strict=False)  # which allows a line break in a string
    arguments = _decoded(given, strict=False) if isinstance(given, str) else given
    if not isinstance(arguments, dict):
        return call
    if not tool.name.startswith("mcp__"):  # a server's tool may take arguments that it does not list
        arguments = _renamed(arguments, tool.schema.get("properties", {}))
    text = json.dumps(_fitted(arguments, tool.schema), ensure_ascii=False)
    is_same = text == json.dumps(_decoded(call.arguments, strict=True), ensure_ascii=False)
    return call if is_same or re.search("[\ud800-\udfff]", text) else replace(call, arguments=text)


def _decoded(text: str, strict: bool) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=strict)
    return None


def _renamed(arguments: dict[str, Any], properties: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments under our names for them. None takes the place of another."""
    match arguments:
        case {"arguments": dict(inner)} | {"parameters": dict(inner)} if len(arguments) == 1:
            arguments = inner
    ours = {other: name for name in properties for other in (name.replace("_", ""), *_SYNONYMS.get(name, ()))}
    renamed: dict[str, Any] = {}
    for name, value in arguments.items():
        if name == "timeout_ms" and "timeout" in properties and "timeout" not in arguments:
            renamed["timeout"] = f"{value} ms"
        elif name in properties or name not in _REMARKS:
            meant = ours.get(name.lower().replace("_", ""), name)
            renamed[name if meant in arguments or meant in renamed else meant] = value
    return renamed


def _fitted(value: Any, schema: Any) -> Any:
    """The value in the type and unit that the schema asks for, if it plainly stands for one."""
    kind = schema.get("type") if isinstance(schema, dict) else None
    if not isinstance(kind, str) or value is None:
        return value
    if kind == "string":
        return str(value) if type(value) is int else value
    if kind == "integer" and str(schema.get("description")).startswith("Seconds"):
        return _seconds(value, schema.get("maximum", math.inf))
    if isinstance(value, str):
        meant = _decoded(value.strip().lower() if kind == "boolean" else value, strict=False)
        value = meant if isinstance(meant, _TYPES.get(kind, ())) else value
    if kind == "array":
        if isinstance(value, str) and (not value.strip() or value.lstrip().startswith("[")):
            return value  # no item, or a list that cannot be read
        return [_fitted(item, schema.get("items")) for item in (value if isinstance(value, list) else [value])]
    if kind == "object" and isinstance(value, dict) and isinstance(properties := schema.get("properties"), dict):
        return {name: _fitted(each, properties.get(name)) for name, each in value.items()}
    return value


def _seconds(value: Any, most: float) -> Any:
    """A duration in whole seconds. Other agents' tools take milliseconds, so models often send those."""
    found = _DURATION.fullmatch(str(value).strip())
    if not found:
        return value
    number, unit = float(found[1]), (found[2] or "").lower()
    is_round = number >= _LEAST_MILLISECONDS and number % 1000 == 0
    if unit.startswith(("ms", "milli")) or (not unit and is_round and number > most >= number / 1000):
        return math.ceil(number / 1000)
    return math.ceil(number * 60 if unit.startswith("m") else number)
