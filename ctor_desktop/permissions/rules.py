"""Parses the person's permission rules, each `tool` or `tool(pattern)`, and tells what a rule matches."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import PurePath, PureWindowsPath

from ctor_desktop.language import tr
from ctor_desktop.protocol.grants import is_grant, split_grant
from ctor_desktop.settings import PermissionSettings
from ctor_desktop.system.paths import canonical, inside

READERS = ("read_file", "list_dir", "glob", "grep")
WRITERS = ("edit_file", "write_file")
_WITH_PATTERN = (*READERS, *WRITERS, "shell", "web_fetch", "host")
TOOLS = (
    *_WITH_PATTERN,
    *("git_status", "git_diff", "git_log", "web_search", "ask_user", "rename_session", "job", "load_skill"),
    *("enter_plan_mode", "exit_plan_mode", "finish_step"),
    *("agent", "send_message", "read_inbox", "review_teammate_plan"),
)
_RULE = re.compile(r"([\w*.-]+)(?:\((.+)\))?", re.DOTALL)
_HOST = re.compile(r"[\w*.-]+|\[?[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*\]?")
_GRANT_FORMS = {  # what each kind of grant can name, and an example
    "env_file": (r"[^*\0]+", "env_file(.env)"),
    "env": (r"[A-Za-z_][\w.-]*", "env(DATABASE_URL)"),
    "port": (r"[1-9][0-9]{0,4}", "port(5432)"),
    "socket": (r"[^*\0]+", "socket(/run/postgresql/.s.PGSQL.5432)"),
    "folder": (r"[^*\0]+", "folder(~/venvs)"),
}
_LAST_PORT = 65535
# Web pages, Option+Space and Chinese keyboards give these in place of a space, or of nothing.
_ODD_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " ") | dict.fromkeys(
    [0x200B, 0x2060, 0xFEFF], ""
)
_STAR = "[*]"  # how a pattern spells a real star; a backslash would clash with Windows paths


class RuleError(Exception):
    """A rule cannot be used. The message names it and the fix."""


@dataclass(frozen=True)
class Rule:
    """One parsed rule. `text` is the rule as the person wrote it."""

    text: str
    tool: str
    pattern: str = ""

    @property
    def exact(self) -> bool:
        """Whether the rule has a pattern with no wildcard in it."""
        return bool(self.pattern) and "*" not in self.pattern.replace(_STAR, "")

    def names(self, tool: str) -> bool:
        """Whether the rule is about every call of this tool."""
        server = self.tool.startswith("mcp__") and tool.startswith(f"{self.tool}__")
        return not self.pattern and (server or fnmatchcase(tool, self.tool))

    def matches_text(self, text: str) -> bool:
        """Whether the pattern matches a command's text. `git log *` also matches a bare `git log`."""
        pattern = self.pattern or "*"
        return _wildcard(pattern, text) or (pattern.endswith(" *") and _wildcard(pattern[:-2], text))

    def matches_host(self, host: str) -> bool:
        return _wildcard(_normal_host(self.pattern or "*"), _normal_host(host))

    def matches_path(self, path: PurePath, project: PurePath, home: PurePath, *, widely: bool) -> bool:
        """Whether the pattern matches the path or a folder that holds it.

        Rules that restrict match `widely`: in any letter case, and a bare name outside the project too.
        """
        if not self.pattern:
            return True
        pattern, parts = _path_pattern(self.pattern, project, home), canonical(path).parts
        if pattern[0] == "**" and not widely:
            if not inside(path, project):
                return False
            parts = parts[len(canonical(project).parts) :]
        if widely or isinstance(path, PureWindowsPath):
            return _matches_or_contains(
                tuple(part.casefold() for part in pattern), tuple(part.casefold() for part in parts)
            )
        return _matches_or_contains(pattern, parts)


@dataclass(frozen=True)
class Rules:
    """The four lists of the settings' `permissions`, parsed."""

    allow: tuple[Rule, ...]
    ask: tuple[Rule, ...]
    deny: tuple[Rule, ...]
    disabled: tuple[Rule, ...]
    left_out: tuple[str, ...]  # why each grant under `allow` that does not parse is not among them


def check_rules(permissions: PermissionSettings) -> None:
    """Raise `RuleError` if a rule cannot be used. A grant under `allow` is only left out, which opens nothing."""
    rules_of(permissions)


@lru_cache(maxsize=16)
def rules_of(permissions: PermissionSettings) -> Rules:
    lists: dict[str, list[Rule]] = {"allow": [], "ask": [], "deny": [], "disabled": []}
    left_out = []
    for kind, rules in lists.items():
        for pasted in getattr(permissions, kind):
            text = pasted.translate(_ODD_SPACES)
            try:
                rules.append(parse_grant(text.strip()) if is_grant(text) else _parse(text))
                if rules[-1].pattern and text != pasted:  # a file's name may really hold such a space
                    rules.append(replace(rules[-1], pattern=pasted.partition("(")[2].rpartition(")")[0].strip()))
            except RuleError as error:
                problem = tr("In permissions.{kind}, {error}", kind=kind, error=error)
                if not (kind == "allow" and is_grant(text)):
                    raise RuleError(problem) from None
                left_out.append(tr("{problem} It is left out.", problem=problem))
    return Rules(**{kind: tuple(rules) for kind, rules in lists.items()}, left_out=tuple(left_out))


def literal(text: str) -> str:
    """A pattern that matches only this text."""
    return text.replace("*", _STAR)


def is_host(text: str) -> bool:
    """Whether the text is one host's name or address, so that a `host(...)` rule can name it."""
    return "*" not in text and bool(_HOST.fullmatch(text))


def parse_grant(text: str) -> Rule:
    """Parse a rule for which `is_grant` holds. Raises `RuleError`."""
    kind, subject = split_grant(text)
    form, example = _GRANT_FORMS[kind]
    if not (_RULE.fullmatch(text) and re.fullmatch(form, subject)) or (kind == "port" and int(subject) > _LAST_PORT):
        raise RuleError(
            tr(
                "the rule {text} must name one thing, with no wildcard, as in {example}.",
                text=repr(text),
                example=example,
            )
        )
    return Rule(text, kind, subject)


def _parse(text: str) -> Rule:
    match = _RULE.fullmatch(text.strip())
    if not match or (match[2] and not match[2].strip()):
        raise RuleError(
            tr("the rule {text} does not parse. Write tool or tool(pattern), as in shell(npm test*).", text=repr(text))
        )
    tool, pattern = match[1], (match[2] or "").strip()
    if tool not in TOOLS and not re.fullmatch(r"mcp__[A-Za-z0-9_*-]+", tool):
        close = get_close_matches(tool.lower().replace("bash", "shell"), (*TOOLS, *_GRANT_FORMS), 1, 0.5)
        hint = (
            tr("Did you mean {tool}?", tool=close[0])
            if close
            else tr("The tools are {tools} and mcp__SERVER__TOOL.", tools=", ".join(TOOLS))
        )
        raise RuleError(tr("the rule {text} names no known tool. {hint}", text=repr(text), hint=hint))
    if pattern == "*" and tool not in _WITH_PATTERN:
        pattern = ""
    if pattern and tool not in _WITH_PATTERN:
        raise RuleError(
            tr("the rule {text} has a pattern, but {tool} takes none. Write {tool}.", text=repr(text), tool=tool)
        )
    if (tool == "host" or (tool == "web_fetch" and pattern)) and not _HOST.fullmatch(pattern):
        raise RuleError(
            tr(
                "the rule {text} needs a host with no scheme, port or path, as in {tool}(example.com).",
                text=repr(text),
                tool=tool,
            )
        )
    return Rule(text.strip(), tool, pattern)


def _wildcard(pattern: str, text: str) -> bool:
    """Whether the pattern matches the text. Only `*` is special, since commands and paths hold `?` and brackets."""
    return fnmatchcase(text, re.sub(r"\[(?!\*\])|\?", r"[\g<0>]", pattern))


def _normal_host(name: str) -> str:
    return name.lower().strip("[]").rstrip(".")


@lru_cache(maxsize=256)
def _path_pattern(pattern: str, project: PurePath, home: PurePath) -> tuple[str, ...]:
    """A path pattern as its parts from the root of the disk. One that matches at any depth starts with `**`."""
    written = canonical(type(project)(pattern))
    if written.parts[:1] == ("~",):
        base, rest = canonical(home), written.parts[1:]
    elif written.anchor:
        base, rest = type(project)(written.anchor), written.parts[1:]
    elif written.parts and not pattern.startswith(("./", "..")) and (len(written.parts) == 1 or pattern[:2] == "**"):
        return ("**", *written.parts)
    else:
        base, rest = canonical(project), written.parts
    while rest[:1] == ("..",):
        base, rest = base.parent, rest[1:]
    return (*(literal(part) for part in base.parts), *rest)


def _matches_or_contains(pattern: tuple[str, ...], parts: tuple[str, ...]) -> bool:
    """Whether the pattern matches the path or a folder above it."""
    reached = {0}  # each number of the path's parts that the pattern so far can match
    for piece in pattern:
        if piece == "**":
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _wildcard(piece, parts[at])}
        if not reached:
            return False
    return True
