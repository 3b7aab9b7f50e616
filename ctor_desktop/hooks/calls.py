"""Describes a call as hooks expect it, and picks the hooks that are about it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.rules import Rule
from ctor_desktop.permissions.shell_rules import rule_for_line
from ctor_desktop.permissions.shell_syntax import parse_shell
from ctor_desktop.settings import Hook, HookGroup

# Claude Code's names for our tools and their arguments.
_TOOL_NAMES = {
    "shell": "Bash",
    "read_file": "Read",
    "write_file": "Write",
    "edit_file": "Edit",
    "list_dir": "LS",
    "glob": "Glob",
    "grep": "Grep",
    "web_fetch": "WebFetch",
    "web_search": "WebSearch",
    "agent": "Agent",
    "ask_user": "AskUserQuestion",
    "enter_plan_mode": "EnterPlanMode",
    "exit_plan_mode": "ExitPlanMode",
    "load_skill": "Skill",
}
_EARLIER_NAMES = {"agent": "Task"}
_ARGUMENT_NAMES = {
    "shell": {"background": "run_in_background"},
    "edit_file": {"old": "old_string", "new": "new_string"},
    "agent": {"task": "prompt", "kind": "subagent_type"},
    "load_skill": {"name": "skill"},
}
_ON_A_FILE = ("read_file", "write_file", "edit_file")
_LIST_OF_NAMES = re.compile(r"[\w|, -]+")
_CONDITION = re.compile(r"([\w-]+)(?:\((.+)\))?", re.DOTALL)


@dataclass(frozen=True)
class HookedCall:
    """A call with its arguments under both our names and Claude Code's."""

    tool: str  # our name for it
    arguments: dict[str, Any]
    policy: PolicyContext

    @classmethod
    def of(cls, tool: str, arguments: Mapping[str, Any], policy: PolicyContext) -> "HookedCall":
        theirs = {new: arguments[old] for old, new in _ARGUMENT_NAMES.get(tool, {}).items() if old in arguments}
        if tool in _ON_A_FILE:
            theirs["file_path"] = arguments["path"]
            with suppress(OSError, ValueError):  # a path that leads nowhere fails the call, and not its hooks
                theirs["file_path"] = str(policy.resolve(arguments["path"]))
        return cls(tool, {**arguments, **theirs}, policy)

    @property
    def fields(self) -> dict[str, Any]:
        """The call's part of a hook's input."""
        return {"tool_name": _TOOL_NAMES.get(self.tool, self.tool), "tool_input": self.arguments}

    def hooks_in(self, groups: Iterable[HookGroup]) -> list[Hook]:
        """The hooks whose matcher, and whose `if` if they have one, fit this call."""
        named = (hook for group in groups if self._is_named_by(group.matcher) for hook in group.hooks)
        return [hook for hook in named if self._meets(hook.condition)]

    def _is_named_by(self, matcher: str) -> bool:
        """Whether a matcher names the tool. Names between bars must be whole, and anything else is a pattern."""
        names = {self.tool, _TOOL_NAMES.get(self.tool, self.tool), _EARLIER_NAMES.get(self.tool, self.tool)}
        if matcher.strip() in ("", "*"):
            return True
        if _LIST_OF_NAMES.fullmatch(matcher):
            return not names.isdisjoint(re.split(r"[|, ]+", matcher))
        return any(re.search(matcher, name) for name in names)

    def _meets(self, condition: str) -> bool:
        """Whether the call fits a rule such as `Bash(git push*)`. In doubt it does, since the hook may be a guard."""
        if not (parts := _CONDITION.fullmatch(condition.strip())):
            return True
        if not (self._is_named_by(parts[1]) or (parts[1], self.tool) == ("Edit", "write_file")):
            return False
        rule, policy = Rule(condition, self.tool, (parts[2] or "").replace(":*", " *")), self.policy
        if self.tool == "shell":
            line = self.arguments["command"]
            script = parse_shell(line)
            return not script.clear or rule_for_line([rule], line, script, policy) is not None
        if self.tool in _ON_A_FILE:
            return rule.matches_path(Path(self.arguments["file_path"]), policy.project, policy.home, widely=True)
        return True
