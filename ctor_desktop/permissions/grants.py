"""Tells which grants the person's rules give, and what they say about one that is wanted."""

from collections.abc import Iterable

from ctor_desktop.permissions.effects import PolicyContext
from ctor_desktop.permissions.places import path_named
from ctor_desktop.permissions.rules import Rule, rules_of
from ctor_desktop.protocol.grants import GRANT_KINDS, split_grant


def rule_for_grant(rules: Iterable[Rule], wanted: str, context: PolicyContext) -> Rule | None:
    """The first of these rules that covers a grant. A rule for a folder covers what is in it, and what holds it."""
    kind, subject = split_grant(wanted)

    def covers(pattern: str) -> bool:
        if kind in ("env", "port"):
            return pattern == subject
        theirs, ours = path_named(pattern, context), path_named(subject, context)
        return ours.is_relative_to(theirs) or theirs.is_relative_to(ours)

    return next((rule for rule in rules if rule.tool == kind and covers(rule.pattern)), None)


def is_held_back(wanted: str, context: PolicyContext) -> bool:
    """Whether a `deny`, `disabled` or `ask` rule keeps a grant from holding."""
    rules = rules_of(context.settings.permissions)
    return rule_for_grant((*rules.deny, *rules.disabled, *rules.ask), wanted, context) is not None


def grants_in_force(context: PolicyContext) -> list[str]:
    """The grants among the `allow` rules that no other rule holds back."""
    allowed = (rule.text for rule in rules_of(context.settings.permissions).allow if rule.tool in GRANT_KINDS)
    return [rule for rule in allowed if not is_held_back(rule, context)]
