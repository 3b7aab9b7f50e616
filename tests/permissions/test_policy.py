from pathlib import Path, PureWindowsPath

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.permissions.effects import Ask, CallsMcp, ChangesSession, InspectsGit, Reaches, Reads, Runs, Writes
from ctor_desktop.permissions.policy import auto_offered, decide, hidden_from_search
from tests.support.policy_context import (
    DATA,
    HOME,
    NO_SANDBOX,
    PROJECT,
    READ_ONLY_SANDBOX,
    SANDBOX,
    judge_line,
    policy_context,
    word,
)

R, A, X = "runs", "asks", "refused"
SCRATCH, BOXED, READ_ONLY = "runs (scratch)", "runs (project)", "runs (read-only)"
OWN_PLAN = DATA / "plans/own.md"
BARE = {"sandbox": NO_SANDBOX}
EXPLORE = {"read_only": True}


def row(tool, effect, rule, *cells, **fields):
    return tool, effect, rule, dict(zip(Mode, cells, strict=True)), fields


def read(path, *cells, **fields):
    return row("read_file", Reads(path), f"read_file({path})", *cells, **fields)


def write(path, *cells, foreign=False, **fields):
    return row("write_file", Writes(path, foreign), f"edit_file({path})", *cells, **fields)


def run(options, *cells, **fields):
    return row("shell", Runs("npm test", **options), "shell(npm test*)", *cells, **fields)


def mcp(hint, *cells, **fields):
    return row("mcp__db__query", CallsMcp(hint), "mcp__db__*", *cells, **fields)


def reach(options, *cells):
    return row("web_fetch", Reaches("docs.test", **options), "host(docs.test)", *cells)


# Columns: plan, default, accept-edits, auto, bypass.
TABLE = {
    "Read in the project": read(PROJECT / "a.py", R, R, R, R, R),
    "Read outside it": read(Path("/usr/include/a.h"), R, A, A, R, R),
    "Read a credential store": read(HOME / ".ssh/config", A, A, A, A, R),
    "Read a `.env` file": read(PROJECT / "api/.env.local", A, A, A, A, R),
    "Read the app's data": read(DATA / "journal.db", A, A, A, A, R),
    "Read the session's plan in the data folder": read(OWN_PLAN, R, R, R, R, R, own_plan=OWN_PLAN),
    "Write in the project": write(PROJECT / "a.md", X, A, R, R, R),
    "Write markdown in `plan/`": write(PROJECT / "plan/a.md", R, A, R, R, R),
    "Write another session's plan": write(PROJECT / "plan/b.md", X, A, R, R, R, foreign=True),
    "Write the session's plan in the data folder": write(OWN_PLAN, R, R, R, R, R, own_plan=OWN_PLAN),
    "Write outside the project": write(HOME / "notes.md", X, A, A, A, R),
    "Write in `.git`": write(PROJECT / ".git/config", X, A, A, A, R),
    "Write `.ctor/` or `.mcp.json`": write(PROJECT / ".mcp.json", X, A, A, A, R),
    "Write the app's settings": write(DATA / "settings.json", X, A, A, A, R),
    "Shell": run({}, SCRATCH, A, A, BOXED, R),
    "Shell, `background`": run({"background": True}, X, A, A, BOXED, R),
    "Shell, `unsandboxed`": run({"unsandboxed": True}, X, A, A, A, R),
    "Shell, with a read-only sandbox (macOS)": run({}, READ_ONLY, A, A, A, R, sandbox=READ_ONLY_SANDBOX),
    "Shell, with no sandbox": run({}, A, A, A, A, R, **BARE),
    "PowerShell": run({}, A, A, A, A, R, powershell=True),
    "An approved check, or a hook": run({"approved": True}, SCRATCH, BOXED, BOXED, BOXED, R),
    "The same, exempted in review": run({"approved": True, "unsandboxed": True}, X, R, R, R, R),
    "The same, with no writable sandbox": run({"approved": True}, A, A, A, A, R, **BARE),
    "A destructive command": row("shell", Runs("sudo reboot"), "shell(sudo reboot)", X, X, X, X, X),
    "The git tools": row("git_log", InspectsGit(), "git_log", *[READ_ONLY] * 5),
    "The git tools, with no sandbox": row("git_log", InspectsGit(), "git_log", A, A, A, A, R, **BARE),
    "First contact with a host": reach({}, A, A, A, A, R),
    "A URL from the person or a search": reach({"vouched": True}, R, R, R, R, R),
    "A loopback or private address": reach({"private": True}, A, A, A, A, R),
    "MCP, `readOnlyHint` true": mcp(True, R, A, A, A, R),
    "MCP, no hint": mcp(None, A, A, A, A, R),
    "MCP, any other hint": mcp(False, X, A, A, A, R),
    "Change the session, or `finish_step`": row("finish_step", ChangesSession(), "finish_step", X, R, R, R, R),
    "`explore`: write": write(PROJECT / "plan/a.md", X, X, X, X, X, **EXPLORE),
    "`explore`: shell": run({}, SCRATCH, "asks (read-only)", "asks (read-only)", READ_ONLY, READ_ONLY, **EXPLORE),
    "`explore`: shell, with no sandbox": run({}, X, X, X, X, X, **EXPLORE, **BARE),
    "`explore`: MCP, unless the hint is true": mcp(None, X, X, X, X, X, **EXPLORE),
}


def verdict_of(name, mode, **rules):
    tool, effect, _, _, fields = TABLE[name]
    return decide(tool, [effect], policy_context(mode, **fields, **rules))


@pytest.mark.parametrize("name", TABLE)
def test_every_mode_and_kind_of_rule(name):
    _, effect, rule, cells, fields = TABLE[name]
    for mode, plain in cells.items():
        unsettled = isinstance(effect, Runs) and (mode is Mode.PLAN or "powershell" in fields)
        asking = plain.replace(R, A)
        expected = [
            ({}, plain),
            ({"allow": [rule]}, plain if unsettled else plain.replace(A, R)),
            ({"ask": [rule], "allow": [rule]}, asking),
            ({"ask": [rule], "full_access": True}, plain if mode is Mode.BYPASS else asking),
            ({"deny": [rule], "allow": [rule], "full_access": True}, X),
            ({"disabled": [rule], "allow": [rule], "full_access": True}, X),
        ]
        for rules, result in expected:
            assert word(verdict_of(name, mode, **rules)) == result, (mode, rules)


@pytest.mark.parametrize("name", TABLE)
def test_always_allow_settles_the_same_call_and_every_answer_has_a_reason(name):
    for mode in Mode:
        verdict = verdict_of(name, mode)
        assert word(verdict).startswith(R) or verdict.reason.endswith(".")
        if isinstance(verdict, Ask) and verdict.always:
            assert word(verdict_of(name, mode, allow=verdict.always)) == word(verdict).replace(A, R)


def test_the_manual_states_the_same_table():
    manual = (Path(__file__).parents[2] / "docs/permissions.md").read_text()
    table = manual.partition(f"| Call | {' | '.join(Mode)} |\n")[2].partition("\n\n")[0]
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in table.splitlines()[1:]]
    assert rows == [[name, *cells.values()] for name, (_, _, _, cells, _) in TABLE.items()]


@pytest.mark.parametrize(
    ("setting", "expected"), [("off", [X, X, X]), ("declared", [R, A, X]), ("trusting", [R, R, X])]
)
def test_mcp_while_planning(setting, expected):
    planning = policy_context("plan", mcp=setting)
    assert [word(decide("mcp__a__b", [CallsMcp(hint)], planning)) for hint in (True, None, False)] == expected


@pytest.mark.parametrize(
    "name", [".GIT/hooks/x", "vendor/lib/.git/config", "sub/.git", ".git./config", ".Ctor/settings.json", "a/.MCP.json"]
)
def test_files_that_can_run_programs_ask_even_under_a_wide_rule(name):
    wide = policy_context("auto", allow=["edit_file", "write_file(**)", f"edit_file({PROJECT})"])
    assert word(decide("write_file", [Writes(PROJECT / name)], wide)) == A


@pytest.mark.parametrize("name", [".gitignore", ".github/ci.yml", "a.git/x", ".env", ".env.example"])
def test_lookalikes_are_ordinary_writes(name):
    assert word(decide("write_file", [Writes(PROJECT / name)], policy_context("accept-edits"))) == R


def test_an_edit_of_a_secret_asks_as_a_read_would():
    verdict = decide("edit_file", [Writes(PROJECT / ".env")], policy_context("auto"))
    assert "credentials" in verdict.reason
    assert word(decide("edit_file", [Writes(PROJECT / ".env")], policy_context("auto", allow=verdict.always))) == R


def test_a_project_that_is_the_home_folder_still_guards_what_lies_in_it():
    at_home = policy_context("auto", project=HOME)
    for path in (HOME / ".ssh/authorized_keys", DATA / "settings.json"):
        assert word(decide("write_file", [Writes(path)], at_home)) == A


@pytest.mark.parametrize("name", ["plan/run.py", "plans/a.md", "plan.md", "docs/plan/a.md"])
def test_planning_writes_only_markdown_in_the_plan_folder(name):
    verdict = decide("write_file", [Writes(PROJECT / name)], policy_context("plan", own_plan=PROJECT / name))
    assert "only markdown files inside plan/" in verdict.reason


@pytest.mark.parametrize("spelling", [r"C:\app\plan\a.md", "c:/app/Plan/a.MD", r"\\?\C:\app\plan\a.md"])
def test_windows_spellings_name_the_same_file(spelling):
    root = PureWindowsPath(r"C:\app")
    fields = {"project": root, "plans": root / "plan", "home": PureWindowsPath(r"C:\Users\ada"), "app_folders": ()}
    effects = [Writes(PureWindowsPath(spelling))]
    assert word(decide("write_file", effects, policy_context("plan", **fields))) == R
    assert word(decide("write_file", effects, policy_context("plan", deny=[r"edit_file(plan\*.md)"], **fields))) == X
    always = decide("write_file", effects, policy_context(**fields)).always
    assert word(decide("write_file", effects, policy_context(allow=always, **fields))) == R


def test_kept_outputs_are_readable_and_other_sessions_outputs_are_not():
    here = policy_context(outputs=DATA / "outputs/1")
    assert [word(decide("grep", [Reads(DATA / f"outputs/{n}/a")], here)) for n in (1, 2)] == [R, A]


@pytest.mark.parametrize("mode", ["plan", "auto"])
def test_with_no_sandbox_the_person_learns_why_and_the_fix(mode):
    reason = judge_line("ls", mode, ask=["shell"], **BARE).reason
    assert "No sandbox" in reason
    assert "Install bubblewrap." in reason


def test_auto_is_offered_only_when_on_and_a_writable_sandbox_holds():
    offers = [auto_offered(policy_context().settings, sandbox) for sandbox in (SANDBOX, READ_ONLY_SANDBOX, NO_SANDBOX)]
    assert offers == [True, False, False]
    assert not auto_offered(policy_context(auto=False).settings, SANDBOX)
    assert word(judge_line("ls", "auto", auto=False)) == A


def test_the_strictest_effect_decides_and_the_sandbox_stays():
    verdict = decide("git_diff", [InspectsGit(), Reads(PROJECT / ".env")], policy_context("auto"))
    assert word(verdict) == "asks (read-only)"
    assert word(decide("x", [Reads(PROJECT / ".env"), ChangesSession()], policy_context("plan"))) == X


def test_a_tool_with_no_effects_still_obeys_rules():
    assert [word(decide("agent", [], policy_context(**{kind: ["agent"]}))) for kind in ("allow", "ask", "deny")] == [
        R,
        A,
        X,
    ]


@pytest.mark.parametrize("mode", ["default", "bypass"])
def test_searches_skip_secrets_and_restricted_files(mode):
    here = policy_context(mode, deny=["read_file(secrets/)"], ask=["read_file(*.pem)"])
    names = [".env", "secrets/a.txt", "tls/key.pem", DATA / "journal.db", "a.py", ".env.example", DATA / "plans/a.md"]
    assert [hidden_from_search(PROJECT / name, here) for name in names] == [True] * 4 + [False] * 3
