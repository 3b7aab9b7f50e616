"""Matches the commands and redirections of a parsed line against `shell(...)` rules."""

import re
import shlex
from collections.abc import Iterator, Sequence

from ctor_desktop.permissions import places
from ctor_desktop.permissions.effects import PolicyContext, Reads, Writes
from ctor_desktop.permissions.rules import Rule, literal
from ctor_desktop.permissions.shell_syntax import Command, Redirect, Script
from ctor_desktop.permissions.wrappers import without_git_options
from ctor_desktop.system.paths import inside

_PRINTS_FILES = {"base64", "cat", "cut", "head", "less", "more", "nl", "od", "sort", "strings", "tac", "tail", "xxd"}
_SEARCHES_FILES = {"awk", "grep", "jq", "rg", "sed"}  # their first operand is no file
_INERT = {":", "true", "false", "break", "continue", "exit", "nice", "timeout"}
# Always allow leaves the arguments open only after these, which read, build or test.
_OPEN_ENDED = re.compile(
    r"(cat|echo|grep|head|ls|pwd|tail|wc|which|sleep|expr|pytest|mypy|tsc|eslint|ruff (check|format)"
    r"|git (add|blame|commit|diff|log|show|status)|(cargo|go|dotnet) (build|check|clippy|fmt|test|vet)"
    r"|(npm|pnpm|yarn|bun) (test|run [\w:-]+)|(uv run |python3? -m )(pytest|unittest|mypy))(?= |$)"
)


def rule_for_line(rules: Sequence[Rule], line: str, script: Script, context: PolicyContext) -> Rule | None:
    """The first of these restricting rules that matches a part of the line, or a file that it reads or writes.

    Each command is tried in several spellings, so that quotes, a program's folder or git's options cannot hide it.
    """
    spellings = {line.strip(), *(_rule_text(redirect) for redirect in script.redirects)}
    for command in script.commands:
        short = (command.program, *command.words[1:])
        spellings |= {
            command.source,
            _rule_text(command),
            *map(" ".join, (command.words, short, without_git_options(short))),
        }
    for rule in _for_shell(rules):
        lower = Rule(rule.text, rule.tool, rule.pattern.lower())
        if any(
            rule.matches_text(text) or (context.powershell and lower.matches_text(text.lower())) for text in spellings
        ):
            return rule
    found = (places.rule_for_file(rules, "shell", effect, context) for effect in _file_effects(script, context))
    return next(filter(None, found), None)


def missing_rules(allow: Sequence[Rule], line: str, script: Script, context: PolicyContext) -> tuple[str, ...]:
    """The `allow` rules that the line still needs, which Always allow would store. With none, the line is allowed."""
    rules = _for_shell(allow)
    if not line.strip() or any(
        rule.pattern in ("", "*") or (rule.exact and rule.matches_text(line.strip())) for rule in rules
    ):
        return ()
    reads = (effect for effect in _file_effects(script, context) if isinstance(effect, Reads))
    guarded = (read for read in reads if places.guard_reason(read, context))
    reads_secret = any(not places.file_allowed(allow, "shell", read, context) for read in guarded)
    missing = [command for command in script.commands if not _command_allowed(rules, command, context)]
    # What `python3 -` or `rm $x` does depends on the rest of the line, so no rule for that command alone is narrow.
    needs_whole_line = re.search(r"[|<$`]", line) and not all(_open_ended_pattern(command) for command in missing)
    if reads_secret or needs_whole_line or not script.clear:
        return (f"shell({literal(line.strip())})",)
    outermost = (each for each in missing if not each.wrapper or each.wrapper not in missing)
    patterns = [_open_ended_pattern(each) or literal(_rule_text(each)) for each in outermost]
    patterns += [literal(_rule_text(each)) for each in script.redirects if not _redirect_allowed(rules, each, context)]
    return tuple(f"shell({pattern})" for pattern in dict.fromkeys(patterns))


def _for_shell(rules: Sequence[Rule]) -> list[Rule]:
    return [rule for rule in rules if rule.tool == "shell"]


def _file_effects(script: Script, context: PolicyContext) -> Iterator[Reads | Writes]:
    """The files that a line plainly reads or writes. What other programs open cannot be told from the line."""
    for redirect in script.redirects:
        yield (Writes if redirect.writes else Reads)(places.path_named(redirect.path, context))
    for command in script.commands:
        paths = [word for word in command.words[1:] if not word.startswith("-")]
        if command.program in _PRINTS_FILES:
            yield from (Reads(places.path_named(path, context)) for path in paths)
        elif command.program in _SEARCHES_FILES:
            yield from (Reads(places.path_named(path, context)) for path in paths[1:])
        elif command.program == "tee":
            yield from (Writes(places.path_named(path, context)) for path in paths)


def _rule_text(part: Command | Redirect) -> str:
    """A command or redirection as a rule spells it: with single spaces, and quotes only where a word needs them."""
    if isinstance(part, Redirect):
        return f"{'>' if part.writes else '<'} {part.path}".strip()
    words = (word if re.fullmatch(r"\S+", word) else shlex.quote(word) for word in part.words)
    return " ".join((*part.assignments, *words)) or "''"


def _matches(rule: Rule, command: Command) -> bool:
    return rule.matches_text(_rule_text(command)) or (bool(command.source) and rule.matches_text(command.source))


def _command_allowed(rules: list[Rule], command: Command, context: PolicyContext) -> bool:
    """Whether the command needs no rule, has one, or is named in a rule for a wrapper that starts it."""
    if _is_inert(command, context) or any(_matches(rule, command) for rule in rules):
        return True
    # `shell(sudo apt *)` covers the `apt` that it names; `shell(sudo *)` covers nothing that sudo starts.
    naming = [rule for rule in rules if rule.exact or set(command.words[:1]) & set(rule.pattern.rstrip("*").split())]
    wrapper = command.wrapper
    while wrapper and not any(_matches(rule, wrapper) for rule in naming):
        wrapper = wrapper.wrapper
    return wrapper is not None


def _is_inert(command: Command, context: PolicyContext) -> bool:
    """Whether the command needs no rule, because it only steers the commands around it."""
    if command.assignments:
        return False
    match command.words:
        case ("cd", folder):
            return _plainly_in_project(folder, context)
        case ("[" | "test", *_):
            return not re.search(r"-v\b|\$(?!\w+\")", command.source or "$")  # -v evaluates a subscript
        case ("time", program, *_):
            return bool(re.fullmatch(r"\w[\w./-]*", program))
        case ("set", *options):
            return all(re.fullmatch(r"[-+][euxo]+|pipefail", option) for option in options) and bool(options)
        case (program, *_):
            return program in _INERT
    return False


def _redirect_allowed(rules: list[Rule], redirect: Redirect, context: PolicyContext) -> bool:
    """Whether the redirection reads from the project, or has a rule of its own such as `shell(> log)`."""
    if not redirect.writes and _plainly_in_project(redirect.path, context):
        return True
    own = (rule for rule in rules if rule.pattern.startswith((">", "<")))
    return any(rule.matches_text(_rule_text(redirect)) and (rule.exact or ".." not in redirect.path) for rule in own)


def _plainly_in_project(word: str, context: PolicyContext) -> bool:
    """Whether the word names a path in the project, with no expansion that could lead elsewhere."""
    return not re.search(r"^[-~]|[$`*?]", word) and inside(places.path_named(word, context), context.project)


def _open_ended_pattern(command: Command) -> str:
    """A pattern such as `pytest *` if the command only reads, builds or tests. Otherwise it is empty."""
    start = _OPEN_ENDED.match(_rule_text(Command(command.words)))
    return f"{literal(' '.join((*command.assignments, start[0])))} *" if start else ""
