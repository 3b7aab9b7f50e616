"""Reads source for the text that is marked for translation, and for text that should be."""

import ast
import re
from typing import get_args

from ctor_desktop.protocol import challenge, events, git, requests, signals

EXCUSE = "# not translated"
# Products, keys and Unicode categories.
NAMES = re.compile(r"CTOR Desktop|SearXNG|^Esc$|^[CZ][a-z]$|\b(Ctrl|Shift|Alt)\+\S+")
# A word with a capital, or a word that follows another, a name or a placeholder.
PROSE = re.compile(r"(^|[\s&])[A-Z][a-z&]+(?![\w/-])|((^|\s)[a-z]{2,},?|[A-Z]{2,}|\0) [a-z]{2,}(\W*$|:?\s)")
FOR_PROGRAMMERS = {"TypeVar", "ValueError", "preference", "keep_preference", "Thread", "setStyleSheet"}
LITERALS = events.TrialResult, requests.FindingKind, signals.BusyWork, challenge.FaultState, git.GitWork
KEYS = {key for keys in LITERALS for key in get_args(keys)}
# Most of the core's words are for the model. What is given to one of these reaches the person.
FOR_THE_PERSON = {
    *("Ask", "Blocked", "Declined", "FileFailed", "Finding", "Notice", "Preview", "Told"),
    *("SandboxStatus", "no_sandbox", "ProcessError"),
    *("FileError", "GitError", "JournalError", "PlanError", "RuleError", "ServerError", "SettingsError"),
    *("ContextOverflow", "ImagesRefused", "ModelError", "PassingFault", "Unreachable"),
}


def marked(source):
    """Each marked text, with its meaning or its plural."""
    for node in ast.walk(ast.parse(source)):
        if texts := _marked_by(node):
            yield texts[0].value, texts[1].value if texts[1:] else ""


def unmarked(source, core=False):
    """The literals that read like words for a person. `EXCUSE` on the line where one starts excuses it.

    In the `core`, only the arguments of `FOR_THE_PERSON` count.
    """
    lines = source.splitlines()

    def search(node, counts):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return
        if isinstance(node, ast.Assign | ast.Constant | ast.JoinedStr) and EXCUSE in lines[node.lineno - 1]:
            return
        if _called(node) in FOR_PROGRAMMERS or isinstance(node, ast.Assert) or _text_of(node) in KEYS:
            return
        if counts and PROSE.search(NAMES.sub("\0", _text_of(node))):
            yield node
        elif not isinstance(node, ast.JoinedStr):
            for child in ast.iter_child_nodes(node):
                if child not in _marked_by(node):
                    yield from search(child, counts or _called(node) in FOR_THE_PERSON)

    return list(search(ast.parse(source), not core))


def _called(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", ""))


def _marked_by(node):
    if _called(node) in ("tr", "plural", "mark") and isinstance(node.func, ast.Name):
        return [each for each in node.args[:2] if isinstance(each, ast.Constant)]
    return []


def _text_of(node):
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_of(part) or "\0" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
