"""Finds the tool calls that a model wrote into its text, as happens when a server does not parse the model's format."""

import json
import re
from collections.abc import Collection
from typing import Any

WrittenCall = tuple[str, dict[str, Any]]  # the tool's name and the arguments

# What opens a call for Qwen, Hermes and GLM; Claude and MiniMax; Mistral; Llama; and DeepSeek, Kimi and gpt-oss.
_OPENING = re.compile(
    r"<(?:\w+:)?(?:tool_calls?|function_calls?)>|<function[= ]|<invoke name=|\[TOOL_CALLS\]|<\|python_tag\|>"
    r"|<[|｜](?:tool[_▁]calls?[_▁]|DSML)|\bto=functions\."
)
_CODE = re.compile(r"^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|\Z)|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_FENCED_END = re.compile(r"^```\w*\n((?:(?!^```).)*)\n```\Z", re.DOTALL | re.MULTILINE)
_WRAPPING = re.compile(r"(?:\s|</?(?:\w+:)?(?:tool_calls?|function_calls?)>|\[TOOL_CALLS\]|<\|python_tag\|>)*")
_AFTER_MARK = re.compile(r"[=\">\].](\w+)")  # where the formats put a tool's name
_NAMED = re.compile(r"(\w+)\[ARGS\]")
_ELEMENT = re.compile(r"<(function|invoke)(?:=| name=)\"?([\w.-]+)\"?>(.*?)</\1>", re.DOTALL)
_PARAMETER = re.compile(r"\s*<parameter(?:=| name=)\"?([\w-]+)\"?>(.*?)</parameter>", re.DOTALL)
_JSON = json.JSONDecoder(strict=False)


def written_calls(text: str, tools: Collection[str]) -> tuple[str, list[WrittenCall]]:
    """Split a reply into its prose and the calls that it ends with. There are no calls unless they are beyond doubt.

    That takes whole calls of real tools, outside any code span, with nothing after them. Plain JSON counts only if it
    is the whole reply.
    """
    start = _first_opening(text) or 0
    calls = _calls_in(text[start:])
    return (text[:start].strip(), calls) if calls and all(name in tools for name, _ in calls) else (text, [])


def seems_to_call(text: str, tools: Collection[str]) -> bool:
    """Whether a reply seems meant as a call, though `written_calls` cannot be sure of it."""
    text = text.strip()
    if (start := _first_opening(text)) is not None:
        on_own_line = not text[:start].rpartition("\n")[2].strip()
        return on_own_line or any(name in tools for name in _AFTER_MARK.findall(text, start))
    fenced = _FENCED_END.search(text)
    body = fenced[1].strip() if fenced else text.rpartition("\n\n")[2]
    if fenced and fenced.start() and _OPENING.match(body):
        return False  # a format is being explained
    opening = re.match(r'(\w+)\(\w+=|\[?\s*\{\s*"(?:name|tool)":\s*"(\w+)",\s*"(?:arguments|parameters|args)"', body)
    names = [opening[1] or opening[2]] if opening else [name for name, _ in _calls_in(body)]
    return any(name in tools for name in names)


def _first_opening(text: str) -> int | None:
    found = _OPENING.search(_CODE.sub(lambda code: " " * len(code[0]), text))
    return found.start() if found else None


def _calls_in(text: str) -> list[WrittenCall]:
    """The calls that make up the whole of `text`, or none if it holds anything else."""
    calls: list[WrittenCall] = []
    place = _past_wrapping(text, 0)
    try:
        while place < len(text):
            if element := _ELEMENT.match(text, place):
                calls.append((element[2], _arguments_in(element[3])))
                place = element.end()
            elif named := _NAMED.match(text, place):
                arguments, place = _JSON.raw_decode(text, named.end())
                calls.append(_call_of({"name": named[1], "arguments": arguments}))
            else:
                value, place = _JSON.raw_decode(text, place)
                calls += map(_call_of, value if isinstance(value, list) else [value])
            place = _past_wrapping(text, place)
    except (ValueError, RecursionError):
        return []
    return calls


def _past_wrapping(text: str, place: int) -> int:
    found = _WRAPPING.match(text, place)
    return found.end() if found else place


def _call_of(value: Any) -> WrittenCall:
    match value:
        case {"name": str(name), "arguments": dict(arguments)} | {"name": str(name), "parameters": dict(arguments)}:
            return name, arguments
    raise ValueError(value)


def _arguments_in(body: str) -> dict[str, Any]:
    """The arguments inside a call's element. One line break at each end of a value is the format's, not the value's."""
    if body.lstrip().startswith("{"):
        return dict(_JSON.decode(body))
    arguments, place = {}, 0
    while parameter := _PARAMETER.match(body, place):
        if "<parameter" in parameter[2]:  # the one before it was never closed
            raise ValueError(body)
        arguments[parameter[1]], place = parameter[2].removeprefix("\n").removesuffix("\n"), parameter.end()
    if body[place:].strip():
        raise ValueError(body)
    return arguments
