import re
from pathlib import Path

import pytest

import ctor_desktop
from ctor_desktop.permissions.effects import CallsMcp, Reaches, Reads, Writes
from ctor_desktop.permissions.policy import decide
from ctor_desktop.permissions.rules import TOOLS, RuleError, check_rules
from ctor_desktop.sandbox.secrets import CREDENTIAL_STORES
from ctor_desktop.settings import PermissionSettings
from tests.support.policy_context import HOME, PROJECT, judge_line, policy_context, word


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("", "does not parse"),
        ("shell(npm test", "does not parse"),
        ("shell()", "does not parse"),
        ("shell( )", "does not parse"),
        ("npm test", "does not parse"),
        ("Bash(ls)", "Did you mean shell?"),
        ("readfile(.env)", "Did you mean read_file?"),
        ("zzz", "no known tool"),
        ("git_log(main)", "takes none"),
        ("mcp__db__query(x)", "takes none"),
        ("host", "needs a host"),
        ("host(https://example.com/)", "needs a host"),
        ("host(localhost:3000)", "needs a host"),
    ],
)
def test_a_bad_rule_is_named_with_its_list_and_the_fix(rule, message):
    with pytest.raises(RuleError) as caught:
        check_rules(PermissionSettings(deny=(rule,)))
    assert all(part in str(caught.value) for part in ("permissions.deny", repr(rule), message))


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("*.pem", "a/b/key.pem", True),
        ("*.pem", "a/KEY.PEM", True),
        ("*.pem", "/etc/key.pem", True),
        ("*.pem", "key.pem.txt", False),
        ("private", "a/private/b/c.txt", True),
        ("src/*.py", "src/a.py", True),
        ("src/*.py", "src/deep/a.py", False),
        ("src/*.py", "other/src/a.py", False),
        ("src/**/*.py", "src/a.py", True),
        ("src/**/*.py", "src/x/y/a.py", True),
        ("src/**", "src", True),
        ("./a.txt", "sub/a.txt", False),
        ("./a.txt", "a.txt", True),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", True),
        ("app/[id]/page.tsx", "app/i/page.tsx", False),
        ("~/notes/**", HOME / "notes/a", True),
        ("../other", HOME / "code/other/a", True),
        ("/etc", "/etc/hosts", True),
        ("/etc", "/etcetera", False),
    ],
)
def test_path_patterns(pattern, path, matches):
    denying = policy_context("bypass", deny=[f"read_file({pattern})"])
    assert (word(decide("read_file", [Reads(PROJECT / path)], denying)) == "refused") == matches


@pytest.mark.parametrize(
    ("rules", "tool", "effect", "expected"),
    [
        ({"deny": ["read_file(a)"]}, "grep", Reads, "refused"),
        ({"deny": ["read_file(a)"]}, "list_dir", Reads, "refused"),
        ({"deny": ["read_file(a)"]}, "git_diff", Reads, "refused"),
        ({"deny": ["read_file(a)"]}, "edit_file", Writes, "refused"),
        ({"deny": ["grep(a)"]}, "read_file", Reads, "runs"),
        ({"deny": ["edit_file(a)"]}, "write_file", Writes, "refused"),
        ({"deny": ["write_file"]}, "edit_file", Writes, "refused"),
        ({"deny": ["edit_file(a)"]}, "read_file", Reads, "runs"),
        ({"disabled": ["write_file"]}, "edit_file", Writes, "asks"),
        ({"allow": ["edit_file(a)"]}, "write_file", Writes, "runs"),
        ({"allow": ["read_file(a)"]}, "edit_file", Writes, "asks"),
    ],
)
def test_a_rule_covers_sibling_tools(rules, tool, effect, expected):
    assert word(decide(tool, [effect(PROJECT / "a")], policy_context(**rules))) == expected


def test_allowing_a_bare_name_opens_nothing_outside_the_project():
    allowing = policy_context(allow=["edit_file(*.md)", "edit_file(code)"])
    paths = (PROJECT / "docs/a.md", HOME / "a.md", PROJECT / "a.py")
    assert [word(decide("edit_file", [Writes(path)], allowing)) for path in paths] == ["runs", "asks", "asks"]


@pytest.mark.parametrize(
    ("rule", "path", "expected"),
    [
        ("read_file", ".env", "asks"),
        ("read_file(**)", ".env", "asks"),
        ("read_file(.env*)", "api/.env.local", "runs"),
        ("read_file(~/**)", HOME / ".ssh/config", "asks"),
        ("read_file(~/.ssh/*)", HOME / ".ssh/config", "runs"),
    ],
)
def test_only_a_rule_that_names_a_secret_opens_it(rule, path, expected):
    assert word(decide("read_file", [Reads(PROJECT / path)], policy_context(allow=[rule]))) == expected


def test_rules_know_exactly_the_built_in_tools():
    sources = (path.read_text() for path in Path(ctor_desktop.__file__).parent.rglob("*.py"))
    names = {name for source in sources for name in re.findall(r'tool_name = "(\w+)"', source)}
    assert {*names, "host"} == {*TOOLS, "report_fault"}  # its command is judged as a call of `shell`


def test_every_credential_store_asks():
    verdicts = {
        word(decide("grep", [Reads(HOME / store / "a")], policy_context("auto"))) for store in CREDENTIAL_STORES
    }
    assert verdicts == {"asks"}


def test_always_allow_for_a_name_with_a_star_opens_no_other_file():
    allowing = policy_context(allow=decide("edit_file", [Writes(PROJECT / "a*")], policy_context()).always)
    assert [word(decide("edit_file", [Writes(PROJECT / name)], allowing)) for name in ("a*", "ab")] == ["runs", "asks"]


@pytest.mark.parametrize(
    ("rule", "effect", "expected"),
    [
        ("host(*)", Reaches("pypi.test"), "runs"),
        ("host(*)", Reaches("localhost", private=True), "asks"),
        ("web_fetch", Reaches("localhost", private=True), "asks"),
        ("host(*.corp.test)", Reaches("wiki.corp.test", private=True), "asks"),
        ("host(localhost)", Reaches("localhost", private=True), "runs"),
        ("host([::1])", Reaches("::1", private=True), "runs"),
        ("host(Docs.Test)", Reaches("docs.test."), "runs"),
        ("host(docs.test)", Reaches("api.docs.test"), "asks"),
        ("host(*.docs.test)", Reaches("api.docs.test"), "runs"),
        ("host(*.docs.test)", Reaches("otherdocs.test"), "asks"),
        ("web_fetch(docs.test)", Reaches("docs.test"), "runs"),
    ],
)
def test_host_rules(rule, effect, expected):
    assert word(decide("web_fetch", [effect], policy_context(allow=[rule]))) == expected


def test_allowing_a_tool_opens_no_host_to_commands():
    assert word(decide("shell", [Reaches("a.test")], policy_context("auto", allow=["shell", "web_fetch"]))) == "asks"


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("mcp__db__*", "runs"),
        ("mcp__db", "runs"),
        ("mcp__db__query", "runs"),
        ("mcp__d", "asks"),
        ("mcp__db__q", "asks"),
    ],
)
def test_mcp_rules(rule, expected):
    assert word(decide("mcp__db__query", [CallsMcp(None)], policy_context(allow=[rule]))) == expected


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", " \u200b"], ids=ascii)
def test_a_rule_that_was_pasted_with_odd_spaces_works(space):
    rule = f"\u200b{space}shell(git{space}push{space}*)"
    assert word(judge_line("git push", "bypass", deny=[rule])) == "refused"
    assert word(judge_line("git push origin", allow=[rule])) == "runs"
    assert word(judge_line(f"git{space}push", allow=["shell(git push*)"])) == "asks"
    named = policy_context(deny=[f"read_file(my{space}keys)"])
    assert {word(decide("read_file", [Reads(PROJECT / f"my{each}keys")], named)) for each in (" ", space)} == {
        "refused"
    }
