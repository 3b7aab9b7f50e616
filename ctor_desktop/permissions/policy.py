"""The one gate: what a call would do, the mode and the rules go in; run, ask or refuse comes out.

Nothing here touches a disk, a process or the network.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ctor_desktop.language import mark, tr
from ctor_desktop.modes import Confinement, Mode
from ctor_desktop.permissions import places, shell_rules
from ctor_desktop.permissions.dangerous import danger
from ctor_desktop.permissions.effects import (
    Ask,
    CallsMcp,
    ChangesSession,
    Effect,
    Grant,
    InspectsGit,
    Reaches,
    Reads,
    Refuse,
    Runs,
    Situation,
    Verdict,
    Writes,
)
from ctor_desktop.permissions.rules import Rule, is_host, literal, rules_of
from ctor_desktop.permissions.shell_syntax import Script, parse, parse_powershell
from ctor_desktop.protocol.signals import SandboxStatus
from ctor_desktop.sandbox.secrets import is_secret
from ctor_desktop.settings import Settings
from ctor_desktop.workspace.paths import inside, shown

_OUTSIDE = mark("{path} is outside the project.")
_PLANNING = "Plan mode is on, so"
_INSTEAD = "Put it in the plan, and call exit_plan_mode when the plan is ready."
_EXPLORING = "An explore agent only reads. Say in your report what should be done."


def auto_offered(settings: Settings, sandbox: SandboxStatus) -> bool:
    return settings.permissions.auto and sandbox.holds and sandbox.writable


def hidden_from_search(path: Path, situation: Situation) -> bool:
    """Whether searches skip this file: reading it would be refused, or is a matter for the person."""
    rules = rules_of(situation.settings.permissions)
    limits = [rule for rule in (*rules.deny, *rules.disabled, *_ask_rules(situation)) if rule.pattern]
    return bool(places.guarded(Reads(path), situation) or places.restricting(limits, "grep", Reads(path), situation))


def decide(tool: str, effects: Sequence[Effect], situation: Situation) -> Verdict:
    if situation.mode is Mode.AUTO and not situation.settings.permissions.auto:
        situation = replace(situation, mode=Mode.ACCEPT_EDITS)
    rules = rules_of(situation.settings.permissions)
    refusing = (*rules.deny, *(rule for rule in rules.disabled if rule.pattern or rule.names(tool)))
    if rule := _restricting(refusing, tool, effects, situation):
        return Refuse(f"The person's rule {rule.text} forbids this. Do not work around it; do without, or tell them.")
    verdict = _strictest(
        [_judge(tool, effect, situation) for effect in (*effects, *_implied(tool, effects, situation))]
    )
    if isinstance(verdict, Refuse):
        return verdict
    asking = _ask_rules(situation)
    if rule := _restricting(asking, tool, effects, situation):
        return _strictest([Ask(tr("Your rule {rule} asks first.", rule=rule.text)), verdict])
    if _may_hide_a_match((*refusing, *asking), effects, situation):
        return _strictest([Ask(tr("Not every command in this line can be checked against your rules.")), verdict])
    return verdict


def _implied(tool: str, effects: Sequence[Effect], situation: Situation) -> list[Effect]:
    """Whether an edit matches tells what the file holds, so an edit of a secret is also a read of it."""
    paths = [effect.path for effect in effects if tool == "edit_file" and isinstance(effect, Writes)]
    return [Reads(path) for path in paths if is_secret(path, situation.home)]


def _ask_rules(situation: Situation) -> tuple[Rule, ...]:
    full_access = situation.full_access and situation.mode is Mode.BYPASS
    return () if full_access else rules_of(situation.settings.permissions).ask


def _allow_rules(situation: Situation) -> tuple[Rule, ...]:
    return rules_of(situation.settings.permissions).allow


def _script(effect: Runs, situation: Situation) -> Script:
    return parse_powershell(effect.line) if situation.powershell else parse(effect.line)


def _restricting(rules: Sequence[Rule], tool: str, effects: Sequence[Effect], situation: Situation) -> Rule | None:
    found = [next((rule for rule in rules if rule.names(tool)), None)]
    for effect in effects if rules else ():
        match effect:
            case Reads() | Writes():
                found.append(places.restricting(rules, tool, effect, situation))
            case Runs():
                found.append(shell_rules.restricting(rules, effect.line, _script(effect, situation), situation))
            case Reaches():
                found += _host_rules(rules, tool, effect.host)
    return next(filter(None, found), None)


def _host_rules(rules: Sequence[Rule], tool: str, host: str) -> list[Rule]:
    tools = ("host", tool) if tool.startswith("web_") else ("host",)
    return [rule for rule in rules if rule.tool in tools and rule.matches_host(host)]


def _may_hide_a_match(rules: Sequence[Rule], effects: Sequence[Effect], situation: Situation) -> bool:
    if situation.powershell or not any(rule.tool == "shell" for rule in rules):
        return False
    return any(isinstance(effect, Runs) and not parse(effect.line).clear for effect in effects)


def _strictest(verdicts: Sequence[Verdict]) -> Verdict:
    confinement = Confinement.NONE
    for verdict in verdicts:
        if isinstance(verdict, Refuse):
            return verdict
        if verdict.confinement is not Confinement.NONE:
            confinement = verdict.confinement
    asks = [verdict for verdict in verdicts if isinstance(verdict, Ask)]
    if not asks:
        return Grant(confinement)
    always = dict.fromkeys(rule for ask in asks for rule in ask.always) if all(ask.always for ask in asks) else {}
    return Ask(" ".join(dict.fromkeys(ask.reason for ask in asks)), confinement, tuple(always))


def _judge(tool: str, effect: Effect, situation: Situation) -> Verdict:
    """What the mode says, once `allow` rules have settled what they can."""
    match effect:
        case Reads():
            return _read(tool, effect, situation)
        case Writes():
            return _write(tool, effect, situation)
        case Runs():
            return _run(effect, situation)
        case InspectsGit():
            return _inspect_git(tool, situation)
        case Reaches():
            return _reach(tool, effect, situation)
        case CallsMcp():
            return _call_mcp(tool, effect, situation)
        case ChangesSession():
            if situation.mode is Mode.PLAN:
                return Refuse(f"{_PLANNING} {tool} is refused. It works once the person has approved a plan.")
            return Refuse(_EXPLORING) if situation.read_only else Grant()


def _read(tool: str, effect: Reads, situation: Situation) -> Verdict:
    why = places.guarded(effect, situation)
    near = inside(effect.path, situation.project) or places.belongs_to_session(effect.path, situation)
    if situation.mode is Mode.BYPASS or (not why and (near or situation.mode in (Mode.PLAN, Mode.AUTO))):
        return Grant()
    return _ask_for_file(tool, effect, why or _OUTSIDE, situation)


def _write(tool: str, effect: Writes, situation: Situation) -> Verdict:
    if situation.read_only:
        return Refuse(_EXPLORING)
    path = effect.path
    if situation.view.is_lent(path):
        return Refuse("That lies in a folder that is too large to copy, so it is read-only in this run.")
    if places.is_own_plan(path, situation) and places.in_app_folder(path, situation) and not effect.foreign_plan:
        return Grant()
    if situation.mode is Mode.PLAN:
        return _write_while_planning(effect, situation)
    why = places.guarded(effect, situation) or ("" if inside(path, situation.project) else _OUTSIDE)
    if situation.mode is Mode.BYPASS or (not why and situation.mode is not Mode.DEFAULT):
        return Grant()
    why = why or mark("{path} would change, and this mode asks before each edit.")
    return _ask_for_file(tool, effect, why, situation)


def _write_while_planning(effect: Writes, situation: Situation) -> Verdict:
    folder = shown(situation.plans, situation.project)
    if effect.foreign_plan:
        return Refuse(f"That is another session's plan. Write yours to a new file in {folder}/.")
    if places.is_in_plans(effect.path, situation):
        return Grant()
    return Refuse(f"{_PLANNING} only markdown files inside {folder}/ can be written, and this is not one. {_INSTEAD}")


def _ask_for_file(tool: str, effect: Reads | Writes, why: str, situation: Situation) -> Verdict:
    if places.allowed(_allow_rules(situation), tool, effect, situation):
        return Grant()
    # Rules hold in every project, so this one names the file in full.
    rule = f"{'read_file' if isinstance(effect, Reads) else 'edit_file'}({literal(effect.path.as_posix())})"
    return Ask(tr(why, path=shown(effect.path, situation.project)), always=(rule,))


def _run(effect: Runs, situation: Situation) -> Verdict:
    script = _script(effect, situation)
    if harm := danger(script, situation.project, situation.home):
        return Refuse(f"This command {harm}, which no mode allows. If it is really needed, the person must run it.")
    if situation.read_only and (effect.unsandboxed or effect.background):
        return Refuse(f"`unsandboxed` and `background` are refused. {_EXPLORING}")
    if situation.read_only and (situation.powershell or not situation.sandbox.holds):
        return Refuse("No sandbox here can keep an explore agent's commands read-only. Use read_file, glob and grep.")
    if situation.mode is Mode.PLAN:
        return _run_while_planning(effect, situation)
    verdict = _run_by_mode(effect, situation)
    confinement = Confinement.READ_ONLY if situation.read_only else verdict.confinement
    if isinstance(verdict, Ask) and (
        missing := shell_rules.missing_rules(_allow_rules(situation), effect.line, script, situation)
    ):
        return Ask(verdict.reason, confinement, missing)
    return Grant(confinement)


def _run_while_planning(effect: Runs, situation: Situation) -> Verdict:
    if effect.unsandboxed or effect.background:
        option = "unsandboxed" if effect.unsandboxed else "background"
        return Refuse(f"{_PLANNING} `{option}` is refused. Run the command without it, or put it in the plan.")
    if situation.powershell or not situation.sandbox.holds:
        # No rule settles this: a command that is fine at work may still change the project.
        return Ask(
            _no_sandbox(
                tr("No sandbox can hold it, so this command could change the project while planning."), situation
            )
        )
    return Grant(Confinement.SCRATCH if situation.sandbox.writable else Confinement.READ_ONLY)


def _run_by_mode(effect: Runs, situation: Situation) -> Grant | Ask:
    if situation.mode is Mode.BYPASS or (effect.approved and effect.unsandboxed):
        return Grant()
    if situation.mode is not Mode.AUTO and not effect.approved:
        return Ask(tr("This mode asks before each command."))
    if effect.unsandboxed:
        return Ask(tr("This command would run outside the sandbox, with all your rights."))
    if situation.powershell or not (situation.sandbox.holds and situation.sandbox.writable):
        return Ask(
            _no_sandbox(tr("No sandbox can hold it, so this command would run with all your rights."), situation)
        )
    return Grant(Confinement.PROJECT)


def _no_sandbox(reason: str, situation: Situation) -> str:
    return f"{reason} {situation.sandbox.problem}".strip()


def _allowed_by_name(tool: str, situation: Situation) -> bool:
    return any(rule.names(tool) for rule in _allow_rules(situation))


def _inspect_git(tool: str, situation: Situation) -> Verdict:
    if situation.sandbox.holds:
        return Grant(Confinement.READ_ONLY)
    if situation.mode is Mode.BYPASS or _allowed_by_name(tool, situation):
        return Grant()
    return Ask(
        _no_sandbox(tr("No sandbox can hold it, so git could run programs that the repository configures."), situation),
        always=(tool,),
    )


def _reach(tool: str, effect: Reaches, situation: Situation) -> Verdict:
    rules = _host_rules(_allow_rules(situation), tool, effect.host)
    if situation.mode is Mode.BYPASS or any(rule.exact or not effect.private for rule in rules) or effect.vouched:
        return Grant()
    always = (f"host({effect.host})",) if is_host(effect.host) else ()
    if effect.private:
        return Ask(tr("{host} is on this computer or a private network.", host=effect.host), always=always)
    return Ask(tr("This is the first contact with {host}.", host=effect.host), always=always)


def _call_mcp(tool: str, effect: CallsMcp, situation: Situation) -> Verdict:
    if situation.read_only and not effect.read_only:
        return Refuse(f"{tool} is not declared read-only. {_EXPLORING}")
    reason = tr("This mode asks before each MCP call.")
    if situation.mode is Mode.PLAN:
        setting = situation.settings.plan.mcp
        if setting == "off":
            return Refuse(f"{_PLANNING} MCP tools are refused (plan.mcp is off). Use the built-in tools.")
        if effect.read_only is False:
            return Refuse(f"{_PLANNING} {tool} is refused: its server does not declare it read-only. {_INSTEAD}")
        if effect.read_only or setting == "trusting":
            return Grant()
        reason = tr("The server does not say whether this tool only reads, and no sandbox holds it while planning.")
    if situation.mode is Mode.BYPASS or _allowed_by_name(tool, situation):
        return Grant()
    return Ask(reason, always=(tool,))
