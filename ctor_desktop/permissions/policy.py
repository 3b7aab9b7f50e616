"""Decides whether a call runs, asks or is refused, from its effects, the mode and the person's rules.

Every call passes `decide`. Nothing here touches a disk, a process or the network.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.permissions import places, shell_rules
from ctor_desktop.permissions.dangerous import danger
from ctor_desktop.permissions.effects import (
    Ask,
    CallsMcp,
    ChangesSession,
    Connects,
    Effect,
    Grant,
    InspectsGit,
    PolicyContext,
    Questioned,
    Reaches,
    Reads,
    Refuse,
    Runs,
    Verdict,
    Writes,
)
from ctor_desktop.permissions.grants import rule_for_grant
from ctor_desktop.permissions.rules import Rule, is_host, literal, rules_of
from ctor_desktop.permissions.shell_syntax import Script, parse_powershell, parse_shell
from ctor_desktop.protocol.grants import SERVER_WHILE_PLANNING
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox.secrets import is_secret
from ctor_desktop.settings import Settings
from ctor_desktop.system.paths import inside, shown

_OUTSIDE = mark("{path} is outside the project.")
_PLANNING = "Plan mode is on, so"
_INSTEAD = "Put it in the plan, and call exit_plan_mode when the plan is ready."
_EXPLORING = "An explore agent only reads. Say in your report what should be done."


def auto_offered(settings: Settings, sandbox: SandboxStatus) -> bool:
    """Whether auto mode can be chosen. The settings must allow it, and a sandbox must let commands write."""
    return settings.permissions.auto and sandbox.holds and sandbox.writable


def hidden_from_search(path: Path, context: PolicyContext) -> bool:
    """Whether searches skip this file, because it is guarded or a rule restricts reading it."""
    rules = rules_of(context.settings.permissions)
    limits = [rule for rule in (*rules.deny, *rules.disabled, *_ask_rules(context)) if rule.pattern]
    return bool(places.guard_reason(Reads(path), context) or places.rule_for_file(limits, "grep", Reads(path), context))


def reads_unasked(path: Path, context: PolicyContext) -> bool:
    """Whether the agent could read this path without a question, so that an error may tell what it holds."""
    return isinstance(decide("read_file", [Reads(path)], context), Grant)


def decide(tool: str, effects: Sequence[Effect], context: PolicyContext) -> Verdict:
    """The verdict on one call.

    A refusal, by a rule or by the mode, comes first. Then come the `ask` rules, and last what the mode says once the
    `allow` rules are applied. A call with several effects gets the strictest of their verdicts.
    """
    if context.mode is Mode.AUTO and not context.settings.permissions.auto:
        context = replace(context, mode=Mode.ACCEPT_EDITS)
    rules = rules_of(context.settings.permissions)
    refusing = (*rules.deny, *(rule for rule in rules.disabled if rule.pattern or rule.names(tool)))
    if rule := _first_match(refusing, tool, effects, context):
        return Refuse(f"The person's rule {rule.text} forbids this. Do not work around it; do without, or tell them.")
    verdict = _strictest(
        [_judge(tool, effect, context) for effect in (*effects, *_implied_reads(tool, effects, context))]
    )
    if isinstance(verdict, Refuse):
        return verdict
    asking = _ask_rules(context)
    if rule := _first_match(asking, tool, effects, context):
        return _strictest([Ask(tr("Your rule {rule} asks first.", rule=rule.text)), verdict])
    if _may_hide_a_match((*refusing, *asking), effects, context):
        return _strictest([Ask(tr("Not every command in this line can be checked against your rules.")), verdict])
    return verdict


def _implied_reads(tool: str, effects: Sequence[Effect], context: PolicyContext) -> list[Effect]:
    """A read of each secret that the call edits, because whether an edit matches tells what the file holds."""
    if tool != "edit_file":
        return []
    paths = [effect.path for effect in effects if isinstance(effect, Writes)]
    return [Reads(path) for path in paths if is_secret(path, context.home)]


def _ask_rules(context: PolicyContext) -> tuple[Rule, ...]:
    """The `ask` rules in force. Full Access switches them off in bypass."""
    full_access = context.full_access and context.mode is Mode.BYPASS
    return () if full_access else rules_of(context.settings.permissions).ask


def _allow_rules(context: PolicyContext) -> tuple[Rule, ...]:
    return rules_of(context.settings.permissions).allow


def _script(effect: Runs, context: PolicyContext) -> Script:
    return parse_powershell(effect.line) if context.powershell else parse_shell(effect.line)


def _first_match(rules: Sequence[Rule], tool: str, effects: Sequence[Effect], context: PolicyContext) -> Rule | None:
    """The first of these restricting rules that names the tool, or else that covers one of the call's effects."""
    if not rules:
        return None
    found: list[Rule | None] = [rule for rule in rules if rule.names(tool)]
    for effect in effects:
        match effect:
            case Reads() | Writes():
                found.append(places.rule_for_file(rules, tool, effect, context))
            case Runs():
                found.append(shell_rules.rule_for_line(rules, effect.line, _script(effect, context), context))
            case Reaches():
                found += _host_rules(rules, tool, effect.host)
            case Connects():
                found.append(rule_for_grant(rules, f"port({effect.port})", context))
    return next(filter(None, found), None)


def _host_rules(rules: Sequence[Rule], tool: str, host: str) -> list[Rule]:
    tools = ("host", tool) if tool.startswith("web_") else ("host",)
    return [rule for rule in rules if rule.tool in tools and rule.matches_host(host)]


def _may_hide_a_match(rules: Sequence[Rule], effects: Sequence[Effect], context: PolicyContext) -> bool:
    """Whether a shell rule could be evaded, because the line may run a command that the parser did not find."""
    if context.powershell or not any(rule.tool == "shell" for rule in rules):
        return False
    return any(isinstance(effect, Runs) and not parse_shell(effect.line).clear for effect in effects)


def _strictest(verdicts: Sequence[Verdict]) -> Verdict:
    """Combine verdicts: any refusal wins, and then all the questions are asked as one."""
    profile = SandboxProfile.NONE
    for verdict in verdicts:
        if isinstance(verdict, Refuse):
            return verdict
        if verdict.profile is not SandboxProfile.NONE:
            profile = verdict.profile
    asks = [verdict for verdict in verdicts if isinstance(verdict, Ask)]
    if not asks:
        return Grant(profile)
    reason = " ".join(dict.fromkeys(ask.reason for ask in asks))
    if not all(ask.always for ask in asks):
        return Ask(reason, profile)  # Always allow would not stop the same call from asking again
    return Ask(reason, profile, tuple(dict.fromkeys(rule for ask in asks for rule in ask.always)))


def _judge(tool: str, effect: Effect, context: PolicyContext) -> Verdict:
    """The mode's verdict on one effect. Where the mode would ask, an `allow` rule can grant instead."""
    match effect:
        case Reads():
            return _read(tool, effect, context)
        case Writes():
            return _write(tool, effect, context)
        case Runs():
            return _run(effect, context)
        case InspectsGit():
            return _inspect_git(tool, context)
        case Reaches():
            return _reach(tool, effect, context)
        case Connects():
            return _connect(effect, context)
        case CallsMcp():
            return _call_mcp(tool, effect, context)
        case Questioned():
            return Ask(effect.reason)
        case ChangesSession():
            return _change_session(tool, context)


def _change_session(tool: str, context: PolicyContext) -> Verdict:
    if context.mode is Mode.PLAN:
        return Refuse(f"{_PLANNING} {tool} is refused. It works once the person has approved a plan.")
    return Refuse(_EXPLORING) if context.read_only else Grant()


def _read(tool: str, effect: Reads, context: PolicyContext) -> Verdict:
    why = places.guard_reason(effect, context)
    is_ours = inside(effect.path, context.project) or places.belongs_to_session(effect.path, context)
    if context.mode is Mode.BYPASS or (not why and (is_ours or context.mode in (Mode.PLAN, Mode.AUTO))):
        return Grant()
    return _ask_for_file(tool, effect, why or _OUTSIDE, context)


def _write(tool: str, effect: Writes, context: PolicyContext) -> Verdict:
    if context.read_only:
        return Refuse(_EXPLORING)
    path = effect.path
    if context.view.is_lent(path):
        return Refuse("That lies in a folder that is too large to copy, so it is read-only in this run.")
    if places.is_own_plan(path, context) and places.in_app_folder(path, context) and not effect.foreign_plan:
        return Grant()
    if context.mode is Mode.PLAN:
        return _write_while_planning(effect, context)
    why = places.guard_reason(effect, context) or ("" if inside(path, context.project) else _OUTSIDE)
    if context.mode is Mode.BYPASS or (not why and context.mode is not Mode.DEFAULT):
        return Grant()
    why = why or mark("{path} would change, and this mode asks before each edit.")
    return _ask_for_file(tool, effect, why, context)


def _write_while_planning(effect: Writes, context: PolicyContext) -> Verdict:
    folder = shown(context.plans, context.project)
    if effect.foreign_plan:
        return Refuse(f"That is another session's plan. Write yours to a new file in {folder}/.")
    if places.is_in_plans(effect.path, context):
        return Grant()
    return Refuse(f"{_PLANNING} only markdown files inside {folder}/ can be written, and this is not one. {_INSTEAD}")


def _ask_for_file(tool: str, effect: Reads | Writes, why: str, context: PolicyContext) -> Verdict:
    """Ask about a file, unless an `allow` rule covers it."""
    if places.file_allowed(_allow_rules(context), tool, effect, context):
        return Grant()
    # Rules hold in every project, so this one names the file in full.
    rule = f"{'read_file' if isinstance(effect, Reads) else 'edit_file'}({literal(effect.path.as_posix())})"
    return Ask(tr(why, path=shown(effect.path, context.project)), always=(rule,))


def _run(effect: Runs, context: PolicyContext) -> Verdict:
    script = _script(effect, context)
    if harm := danger(script, context.project, context.home):
        return Refuse(f"This command {harm}, which no mode allows. If it is really needed, the person must run it.")
    if context.read_only and (effect.unsandboxed or effect.background):
        return Refuse(f"`unsandboxed` and `background` are refused. {_EXPLORING}")
    if context.read_only and (context.powershell or not context.sandbox.holds):
        return Refuse("No sandbox here can keep an explore agent's commands read-only. Use read_file, glob and grep.")
    if context.mode is Mode.PLAN:
        return _run_while_planning(effect, context)
    verdict = _run_by_mode(effect, context)
    profile = SandboxProfile.READ_ONLY if context.read_only else verdict.profile
    if isinstance(verdict, Grant):
        return Grant(profile)
    missing = shell_rules.missing_rules(_allow_rules(context), effect.line, script, context)
    return Ask(verdict.reason, profile, missing) if missing else Grant(profile)


def _run_while_planning(effect: Runs, context: PolicyContext) -> Verdict:
    if effect.unsandboxed or effect.background:
        option = "unsandboxed" if effect.unsandboxed else "background"
        return Refuse(f"{_PLANNING} `{option}` is refused. Run the command without it, or put it in the plan.")
    if context.powershell or not context.sandbox.holds:
        # No `allow` rule applies here: a command that the person allows during a run may still change the project.
        return Ask(
            _with_sandbox_problem(
                tr("No sandbox can hold it, so this command could change the project while planning."), context
            )
        )
    return Grant(SandboxProfile.SCRATCH if context.sandbox.writable else SandboxProfile.READ_ONLY)


def _run_by_mode(effect: Runs, context: PolicyContext) -> Grant | Ask:
    """The verdict on a command outside plan mode, before the `allow` rules are applied."""
    if context.mode is Mode.BYPASS or (effect.approved and effect.unsandboxed):
        return Grant()
    if context.mode is not Mode.AUTO and not effect.approved:
        return Ask(tr("This mode asks before each command."))
    if effect.unsandboxed:
        return Ask(tr("This command would run outside the sandbox, with all your rights."))
    if context.powershell or not (context.sandbox.holds and context.sandbox.writable):
        return Ask(
            _with_sandbox_problem(
                tr("No sandbox can hold it, so this command would run with all your rights."), context
            )
        )
    return Grant(SandboxProfile.PROJECT)


def _with_sandbox_problem(reason: str, context: PolicyContext) -> str:
    return f"{reason} {context.sandbox.problem}".strip()


def _allowed_by_name(tool: str, context: PolicyContext) -> bool:
    return any(rule.names(tool) for rule in _allow_rules(context))


def _inspect_git(tool: str, context: PolicyContext) -> Verdict:
    if context.sandbox.holds:
        return Grant(SandboxProfile.READ_ONLY)
    if context.mode is Mode.BYPASS or _allowed_by_name(tool, context):
        return Grant()
    return Ask(
        _with_sandbox_problem(
            tr("No sandbox can hold it, so git could run programs that the repository configures."), context
        ),
        always=(tool,),
    )


def _reach(tool: str, effect: Reaches, context: PolicyContext) -> Verdict:
    rules = _host_rules(_allow_rules(context), tool, effect.host)
    if context.mode is Mode.BYPASS or any(rule.exact or not effect.private for rule in rules) or effect.vouched:
        return Grant()
    always = (f"host({effect.host})",) if is_host(effect.host) else ()
    if effect.private:
        return Ask(tr("{host} is on this computer or a private network.", host=effect.host), always=always)
    return Ask(tr("This is the first contact with {host}.", host=effect.host), always=always)


def _connect(effect: Connects, context: PolicyContext) -> Verdict:
    rule = f"port({effect.port})"
    if context.mode is Mode.BYPASS or effect.allowed or rule_for_grant(_allow_rules(context), rule, context):
        return Grant()
    if context.mode is Mode.PLAN:
        reason = tr(SERVER_WHILE_PLANNING)
    else:
        reason = tr("The server runs outside the sandbox, so a command can change its data for real.")
    return Ask(reason, always=(rule,))


def _call_mcp(tool: str, effect: CallsMcp, context: PolicyContext) -> Verdict:
    if context.read_only and not effect.read_only:
        return Refuse(f"{tool} is not declared read-only. {_EXPLORING}")
    reason = tr("This mode asks before each MCP call.")
    if context.mode is Mode.PLAN:
        setting = context.settings.plan.mcp
        if setting == "off":
            return Refuse(f"{_PLANNING} MCP tools are refused (plan.mcp is off). Use the built-in tools.")
        if effect.read_only is False:
            return Refuse(f"{_PLANNING} {tool} is refused: its server does not declare it read-only. {_INSTEAD}")
        if effect.read_only or setting == "trusting":
            return Grant()
        reason = tr("The server does not say whether this tool only reads, and no sandbox holds it while planning.")
    if context.mode is Mode.BYPASS or _allowed_by_name(tool, context):
        return Grant()
    return Ask(reason, always=(tool,))
