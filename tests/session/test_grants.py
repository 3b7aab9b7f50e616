"""Grants in a whole session: the questions, what is remembered, the causes that are named, and secrets."""

import json
import socket
import subprocess
import sys

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.store import grants, settings_file
from tests.support.core import configure, until
from tests.support.model_server import Call, Say
from tests.support.script import PATH, draft, finish, ticks

pytestmark = pytest.mark.anyio

VALUE = "made-up-secret-value"


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def connect(port):
    return f"bash -c ': </dev/tcp/127.0.0.1/{port}'"


def plan(*checks):
    tasks = (f"## Task {n}: Part {n}\n\n- [ ] Do {n}.\n  Verify: `{check}`\n" for n, check in enumerate(checks, 1))
    return "# Change\n\n" + "\n".join(tasks)


def edit(name="a.txt"):
    return Call("write_file", path=name, content="changed\n")


async def running(core, text, *replies):
    core.project.write(PATH, text)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {PATH}", *replies)
    return tab


def commit(project, files):
    for name, text in files.items():
        project.write(name, text)
    project.git("add", *files)
    project.git("commit", "-qm", "Prepare")


def notices(tab):
    return "\n".join(each.text for each in (*tab.signals(s.Notice), *tab.events(e.UserNotice)))


@pytest.mark.slow
async def test_one_allow_covers_the_run_through_a_restart_and_no_more(core, project, port):
    tab = await running(core, plan(connect(port), connect(port)), edit(), finish(1))
    assert (tab.request.always, tab.request.under_way) == ((f"port({port})",), True)
    await tab.answer(r.Allow(), Say("Halfway."), Say("Still."))
    tab = await core.restart(tab)
    await tab.say("Go on.", edit("b.txt"), finish(2), Say("Done."))
    assert (ticks(project), len(tab.events(e.Asked)), grants.granted(project.root)) == (2, 1, ())
    await tab.say("Again.", Call("shell", command=connect(port)))
    assert str(port) in tab.request.title


async def test_the_question_about_a_private_address_says_so_in_its_title(core, port):
    tab = await core.open(Mode.AUTO)
    await tab.say("Look.", Call("shell", command=f"no_proxy= NO_PROXY= git ls-remote http://127.0.0.1:{port}/"))
    assert tab.request.title == "Let a command reach 127.0.0.1 at a private address"


async def test_always_allow_holds_for_the_project_alone_until_it_is_taken_back(core, project, port, tmp_path):
    tab = await core.open(Mode.PLAN)
    await tab.say("Look.", Call("shell", command=connect(port)))
    assert "outside that promise" in tab.request.reason
    await tab.answer(r.Allow(always=True), Say("Seen."))
    assert tab.signals(s.GrantsListed)[-1].stored == (f"port({port})",)
    assert (settings_file.load().permissions.allow, grants.granted(tmp_path), project.git("status", "-s")) == (
        (),
        (),
        "",
    )
    other = await core.open(Mode.AUTO)
    assert (await other.call("shell", command=connect(port))).outcome == "ok"
    await tab.do(c.SetGrant, f"port({port})", False)
    await other.say("Again.", call := Call("shell", command=f"{connect(port)} || {connect(port)}"))
    await other.answer(r.Deny("Not now."), Say("Fine."))
    assert f"the person's server on port {port}" in other.result(call).output


async def test_a_project_cannot_grant_itself_anything_and_a_deny_rule_wins(core, project, port, monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", VALUE)
    commit(project, {".ctor/settings.json": json.dumps({"permissions": {"allow": ["env(DB_PASSWORD)"]}})})
    configure(permissions={"allow": [f"port({port})"], "deny": [f"port({port})"]})
    tab = await core.open(Mode.AUTO)
    result = await tab.call("shell", command=f"printenv DB_PASSWORD || {connect(port)}")
    assert (result.outcome, result.withheld) == ("failed", ("env(DB_PASSWORD)",))
    await tab.do(c.Trust, tab.signals(s.Untrusted)[-1].digest)
    assert (await tab.call("shell", command="printenv DB_PASSWORD")).output == "[secret DB_PASSWORD]"


async def test_grants_that_cannot_be_used_are_named_once_and_the_session_goes_on(core):
    configure(permissions={"allow": ["port(http)", "port(70000)", "env(A*)", "socket(", "folder(~/gone)", "folder(~)"]})
    tab = await core.open(Mode.AUTO)
    assert (await tab.call("shell", command="true")).outcome == "ok"
    said = notices(tab)
    assert (said.count("must name one thing"), said.count("No folder is at"), said.count("your home folder")) == (
        4,
        1,
        1,
    )


async def test_a_failed_or_skipping_command_names_only_what_it_may_have_needed(core, project, monkeypatch):
    for name in ("DB_PASSWORD", "UNRELATED_TOKEN"):
        monkeypatch.setenv(name, VALUE)
    commit(project, {"settings.py": "DB_PASSWORD\n"})
    project.write(".env", f"SECRET={VALUE}\n")
    tab = await core.open(Mode.AUTO)
    skipping = await tab.call("shell", command="cat .env; echo '=== 1 passed, 2 skipped in 0.01s ==='")
    assert "the contents of .env; the variable DB_PASSWORD." in skipping.output
    failing = await tab.call("shell", command="mkdir ~/venvs")
    assert failing.withheld == ("folder(~/venvs)", "env(DB_PASSWORD)")
    assert (await tab.call("shell", command="echo fine")).output == "fine"


async def test_the_trial_lists_what_it_wanted_without_asking_and_tries_again_with_a_grant(core, project, port, home):
    check = f"{connect(port)}; mkdir -p ~/venvs/one"
    tab = await core.open()
    await tab.say("/plan change", *draft(plan(check)))
    for rule in (f"port({port})", "folder(~/venvs)"):
        await until(lambda rule=rule: check in tab.state.trials and tab.state.trials[check].withheld == (rule,))
        await tab.do(c.SetGrant, rule, True)
    await until(lambda: tab.state.trials[check].prospect == "already passes")
    for rule in ("shell(*)", "folder(~)", "env(*)"):
        await tab.do(c.SetGrant, rule, True)
    assert not (home / "ctor/settings.json").exists()
    assert grants.granted(project.root) == ("folder(~/venvs)", f"port({port})")
    assert (len(tab.events(e.Asked)), list((home / "venvs").iterdir())) == (1, [])


async def test_a_blocked_run_offers_the_grant_and_its_secret_is_never_shown_or_committed(core, project, model):
    commit(project, {"load": "cat .env; grep -q SECRET .env\n", "compose.yml": "password: postgres\n"})
    project.write(".env", f"SECRET={VALUE}\nDB_PASSWORD=postgres\n")
    tab = await running(core, plan("sh load"), edit(), finish(1), Say("It is hidden."), Say("Still."))
    assert (tab.request.grants, tab.request.command) == (("env_file(.env)",), "sh load")
    copy, read, again = Call("shell", command="cp .env leak"), Call("read_file", path="leak"), finish(1)
    overwrite = Call("write_file", path="leak", content="SECRET=[secret SECRET]\n")
    mend = Call("shell", command="echo postgres > leak")
    granted = r.Unblock("grant", grants=tab.request.grants)
    await tab.answer(granted, copy, read, overwrite, again, mend, finish(1), Say("Done."))
    assert "SECRET=[secret SECRET]" in tab.result(read).output
    assert tab.result(overwrite).outcome == "refused"
    assert "leak: SECRET" in tab.result(again).output
    assert (ticks(project), project.read("leak"), project.git("status", "-s")) == (1, "postgres\n", "?? .env\n")
    assert VALUE not in f"{tab.outputs}{model.requests}{project.git('log', '-p')}"


@pytest.mark.slow
async def test_a_blocked_check_can_run_outside_the_sandbox_and_the_run_can_move_to_the_folder(core, project, home):
    tab = await running(core, plan("touch ~/mark.txt"), edit(), finish(1), finish(1, blocked="It is read-only."))
    assert (tab.request.grants, tab.request.remedies[-1]) == ((), "outside")
    await tab.answer(r.Unblock("outside"))
    assert tab.request.remedies == ("in-place", "own-checkout")
    await tab.answer(r.Unblock("in-place"), finish(1), Say("Done."))
    assert (home / "mark.txt").exists()
    assert (tab.events(e.StepSettled)[0].basis, project.git("show", "HEAD:a.txt")) == ("verified", "changed\n")
    assert project.git("status", "-s") == ""


@pytest.mark.parametrize(
    ("remedy", "basis"), [pytest.param("in-place", "verified", marks=pytest.mark.long), ("own-checkout", "unverified")]
)
@pytest.mark.slow
async def test_a_server_that_runs_from_the_project_brings_the_offer_of_the_folder(core, project, remedy, basis):
    code = "from socket import *; s = create_server(('127.0.0.1', 0)); print(s.getsockname()[1], flush=1); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", code], cwd=project.root, **pipes) as server:
        port = int(server.stdout.readline())
        grants.grant(project.root, [f"port({port})"])
        tab = await running(core, plan(connect(port), "test -f b.txt"))
        assert "runs from your folder" in tab.request.detail
        await tab.answer(r.Unblock(remedy), edit(), finish(1), edit("b.txt"), finish(2), Say("Done."))
    assert [step.basis for step in tab.events(e.StepSettled)] == [basis, "verified"]


async def test_a_socket_that_is_named_for_docker_brings_that_offer_too(core, project, home):
    with socket.create_server(str(home / "docker.sock"), family=socket.AF_UNIX):
        grants.grant(project.root, ["socket(~/docker.sock)"])
        tab = await running(core, plan("true"))
    assert "leads to Docker" in tab.request.detail


@pytest.mark.long
async def test_a_check_that_skips_without_its_refused_server_is_unverified(core, port):
    check = f"{connect(port)} || echo '=== 1 passed, 2 skipped in 0.01s ==='"
    tab = await running(core, plan(check), edit(), finish(1))
    await tab.answer(r.Deny(), Say("Done."))
    assert tab.events(e.StepSettled)[0].basis == "unverified"
    assert f"skipped tests, and the sandbox has no grant of port({port})" in notices(tab)


async def test_a_check_that_skips_without_a_hidden_variable_or_env_file_is_unverified(core, project, monkeypatch):
    for name in ("DB_PASSWORD", "GITHUB_TOKEN"):
        monkeypatch.setenv(name, VALUE)
    skips = "cat .env; test -n \"$DB_PASSWORD\" || echo '=== 1 passed, 2 skipped in 0.01s ==='\n"
    commit(project, {"check": skips, ".github/workflows/ci.yml": "GITHUB_TOKEN\n"})
    project.write(".env", f"SECRET={VALUE}\n")
    tab = await running(core, plan("sh check"), edit(), finish(1), Say("Done."))
    assert tab.events(e.StepSettled)[0].basis == "unverified"
    assert "has no grant of env_file(.env), env(DB_PASSWORD)." in notices(tab)


async def test_the_chat_links_to_a_background_server_on_another_port_if_its_own_is_taken(core, port):
    tab = await core.open(Mode.AUTO)
    await tab.call("shell", command=f"python3 -m http.server {port} -b 127.0.0.1", background=True)
    (notice,) = await until(lambda: tab.events(e.UserNotice))
    assert (f"Port {port} is taken" in notice.text, str(port) in notice.link) == (True, False)
    assert notice.link in (await tab.call("job", id=1)).output
