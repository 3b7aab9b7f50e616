"""Reads the app's own `/` commands, and the person's `!` commands."""

import re
from dataclasses import dataclass

from ctor_desktop.system.paths import MARKDOWN

_PLAN = re.compile(r"\s*/plan(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
_FOLLOW_UP = re.compile(r"\s*/follow-up(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
_DIFF = re.compile(r"\s*/diff(?:\s+(.*))?", re.IGNORECASE | re.DOTALL)
_CHALLENGE = re.compile(r"\s*/challenge(\s+fix(?:[\s,]+\d{1,9})*)?\s*", re.IGNORECASE)
_LEAVING = ("exit", "off", "cancel", "stop", "quit")


@dataclass(frozen=True)
class Enter:
    """`/plan`, with or without a task."""

    task: str


@dataclass(frozen=True)
class Leave:
    """`/plan exit`, or another word for it."""


@dataclass(frozen=True)
class Execute:
    """`/plan execute`."""

    path: str  # empty if none was given


@dataclass(frozen=True)
class CompactCommand:
    """`/compact`."""


@dataclass(frozen=True)
class Diff:
    """`/diff`, with or without a scope."""

    scope: str


@dataclass(frozen=True)
class Challenge:
    """`/challenge`, or `/challenge fix` with any numbers of faults."""

    fix: tuple[int, ...] | None


@dataclass(frozen=True)
class FollowUp:
    """`/follow-up`."""

    task: str


@dataclass(frozen=True)
class OwnCommand:
    """`!` and a shell line."""

    line: str


def parse_command(
    text: str,
) -> Enter | Leave | Execute | CompactCommand | Challenge | Diff | FollowUp | OwnCommand | None:
    """The command that a message gives, or None if it is an ordinary message."""
    if text.startswith("!") and not text.startswith("!["):  # which is an image in markdown
        return OwnCommand(text[1:].strip())
    if text.strip().lower() == "/compact":
        return CompactCommand()
    if diff := _DIFF.fullmatch(text):
        return Diff((diff[1] or "").strip().lower())
    if challenge := _CHALLENGE.fullmatch(text):
        return Challenge(tuple(map(int, re.findall(r"\d+", challenge[1]))) if challenge[1] else None)
    if follow_up := _FOLLOW_UP.fullmatch(text):
        return FollowUp((follow_up[1] or "").strip())
    if not (command := _PLAN.fullmatch(text)):
        return None
    rest = (command[1] or "").strip()
    if rest.lower() in _LEAVING:
        return Leave()
    word, *argument = rest.split(maxsplit=1) or [""]
    path = "".join(argument).removeprefix("@").strip("`'\"“”")
    # "/plan run the linter in CI" is a task, and so is "/plan execute jobs in parallel".
    lone_word = word.lower() == "execute" and len(path.split()) <= 1
    if lone_word or (word.lower() in ("execute", "run") and path.lower().endswith(MARKDOWN)):
        return Execute(path)
    return Enter(rest)
