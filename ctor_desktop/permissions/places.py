"""Tells what kind of place a path is, and which of the person's rules apply to it."""

from collections.abc import Iterable
from pathlib import Path

from ctor_desktop.language import mark
from ctor_desktop.permissions.effects import PolicyContext, Reads, Writes
from ctor_desktop.permissions.rules import READERS, WRITERS, Rule
from ctor_desktop.sandbox.secrets import AGENT_FILES, CREDENTIAL_STORES, is_env_file, is_secret
from ctor_desktop.system.paths import MARKDOWN, canonical, inside

_STORE_NAMES = frozenset(store.rpartition("/")[2].casefold() for store in CREDENTIAL_STORES)


def in_app_folder(path: Path, context: PolicyContext) -> bool:
    return any(inside(path, folder) for folder in context.app_folders)


def is_in_plans(path: Path, context: PolicyContext) -> bool:
    return inside(path, context.plans) and path.suffix.lower() in MARKDOWN


def is_own_plan(path: Path, context: PolicyContext) -> bool:
    return context.own_plan is not None and canonical(path) == canonical(context.own_plan)


def belongs_to_session(path: Path, context: PolicyContext) -> bool:
    """Whether this is the session's own plan, or one of its stored tool results."""
    return is_own_plan(path, context) or (context.outputs is not None and inside(path, context.outputs))


def guard_reason(effect: Reads | Writes, context: PolicyContext) -> str:
    """Why reading or writing this file asks in every mode but bypass. It is empty for an ordinary file.

    The reason is not translated yet, and has a `{path}` to fill in.
    """
    path = effect.path
    if isinstance(effect, Reads):
        # A search asks this of every file, and most are cleared by their names alone.
        suspect = is_env_file(path.name) or not _STORE_NAMES.isdisjoint(map(str.casefold, path.parts))
        if (suspect or AGENT_FILES) and is_secret(path, context.home):
            return mark("{path} may hold credentials.")
        if not in_app_folder(path, context):
            return ""
        plans = (context.plans, *(folder / "plans" for folder in context.app_folders))
        if belongs_to_session(path, context) or any(inside(path, folder) for folder in plans):
            return ""
    else:
        project_depth = len(canonical(context.project).parts) if inside(path, context.project) else 0
        # Some file systems ignore letter case, and Windows ignores a last dot or space.
        names = {part.casefold().rstrip(". ") for part in canonical(path).parts[project_depth:]}
        if ".git" in names:
            return mark("{path} is part of git's own data, which can run programs.")
        if names & {".ctor", ".mcp.json"}:
            return mark("{path} holds settings that can start programs or widen rights.")
        if is_secret(path, context.home) and not is_env_file(path.name):
            return mark("{path} is part of a credential store.")
    return mark("{path} is part of this app's own settings and data.") if in_app_folder(path, context) else ""


def rule_for_file(rules: Iterable[Rule], tool: str, effect: Reads | Writes, context: PolicyContext) -> Rule | None:
    """The first of these `deny`, `disabled` or `ask` rules that covers the read or write."""
    tools = _rule_tools(tool, effect)
    if tool == "edit_file":  # whether an edit matches tells what the file holds
        tools = (*tools, "read_file")
    where = (effect.path, context.project, context.home)
    return next((rule for rule in rules if rule.tool in tools and rule.matches_path(*where, widely=True)), None)


def file_allowed(rules: Iterable[Rule], tool: str, effect: Reads | Writes, context: PolicyContext) -> bool:
    """Whether one of these `allow` rules covers the read or write.

    A guarded file needs a rule that names it: `read_file(.env*)` opens `.env`, and `read_file(**)` does not.
    """
    matching = [
        rule
        for rule in rules
        if rule.tool in _rule_tools(tool, effect)
        and rule.matches_path(effect.path, context.project, context.home, widely=False)
    ]
    if not guard_reason(effect, context):
        return bool(matching)
    named = [path_named(rule.pattern.replace("*", ""), context) for rule in matching]
    return any(guard_reason(type(effect)(path), context) for path in named)


def path_named(word: str, context: PolicyContext) -> Path:
    """The path that a word of a command or rule names. Only its spelling is used, so links are not followed."""
    path = context.project
    for home in ("~", "$HOME", "${HOME}"):
        if f"{word}/".startswith(f"{home}/"):
            path, word = context.home, word[len(home) :].lstrip("/")
    for part in type(path)(word).parts:
        path = path.parent if part == ".." else path / part
    return path


def _rule_tools(tool: str, effect: Reads | Writes) -> tuple[str, ...]:
    """The tools whose rules apply to this effect. A `read_file` rule applies to every tool that reads."""
    if isinstance(effect, Writes):
        return WRITERS
    return ("read_file", tool) if tool in READERS else ("read_file",)
