import json

import pytest
from pydantic import ValidationError

from ctor_desktop.hooks.answers import HookAnswer, read_answer
from ctor_desktop.hooks.calls import HookedCall
from ctor_desktop.hooks.places import profile_for
from ctor_desktop.modes import Mode, SandboxProfile
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.session.hooks import MOST_EXTENSIONS
from ctor_desktop.settings import HookGroup, Settings
from ctor_desktop.system.processes import Finished
from tests.support.core import configure, until
from tests.support.model_server import Call, Calls, Say
from tests.support.policy_context import NO_SANDBOX, policy_context
from tests.ui.story import drafting, first_task, second_task

pytestmark = pytest.mark.anyio

FIELD = """python3 -c 'import json, sys; print(json.load(sys.stdin)["tool_input"]["%s"])'"""


def hooks(*commands, matcher="", **fields):
    return [{"matcher": matcher, "hooks": [{"type": "command", "command": each, **fields} for each in commands]}]


def printing(**answer):
    return f"echo '{json.dumps(answer)}'"


def deciding(decision, **fields):
    return printing(hookSpecificOutput={"permissionDecision": decision, "permissionDecisionReason": "Why", **fields})


def notices(tab):
    return "\n".join(notice.text for notice in tab.events(e.UserNotice))


@pytest.mark.parametrize(
    ("matcher", "condition", "tool", "fits"),
    [
        ("", "", "grep", True),
        ("*", "", "mcp__db__query", True),
        ("Bash", "", "shell", True),
        ("shell", "", "shell", True),
        ("Edit|Write", "", "write_file", True),
        ("Edit|MultiEdit", "", "read_file", False),
        ("Task", "", "agent", True),
        ("Web", "", "web_fetch", False),
        ("mcp__db__.*", "", "mcp__db__query", True),
        ("mcp__db__.*", "", "mcp__git__log", False),
        ("Bash", "Bash(git push*)", "shell", True),
        ("Bash", "Bash(git push:*)", "shell", True),
        ("Bash", "Bash(rm *)", "shell", False),
        ("", "Edit(*.py)", "edit_file", True),
        ("", "Edit(*.py)", "write_file", True),
        ("", "Edit(*.ts)", "edit_file", False),
        ("", "Edit(*.py)", "read_file", False),
    ],
)
def test_which_calls_a_hook_is_about(matcher, condition, tool, fits):
    group = HookGroup.model_validate(hooks("true", matcher=matcher, **{"if": condition})[0])
    call = HookedCall.of(
        tool, {"command": "cd src && git push origin", "path": "src/a.py"}, policy_context(Mode.DEFAULT)
    )
    assert bool(call.hooks_in([group])) is fits


@pytest.mark.parametrize(
    ("status", "output", "errors", "answer"),
    [
        (0, "chatter", "", HookAnswer()),
        (0, "[1]", "", HookAnswer()),
        (2, '{"decision": "approve"}', "No.", HookAnswer(objection="No.")),
        (2, "", "", HookAnswer(objection="It gave no reason.")),
        (0, '{"decision": "block", "reason": "No."}', "", HookAnswer(objection="No.")),
        (1, '{"decision": "block", "reason": "No."}', "", HookAnswer(objection="No.")),
        (0, '\ufeff{"decision": "block", "reason": "\\ud800"}\r\n', "", HookAnswer(objection="?")),
        (0, '{"hookSpecificOutput": {"permissionDecision": "allow"}}', "", HookAnswer()),
        (0, '{"hookSpecificOutput": 7, "decision": []}', "", HookAnswer()),
        (
            0,
            '{"continue": false, "stopReason": "Halt", "systemMessage": "Hi"}',
            "",
            HookAnswer(halt="Halt", message="Hi"),
        ),
        (0, '{"decision": "blo', "", HookAnswer(failure="Its output starts like JSON, and is not one JSON object.")),
        (1, "", "Oops", HookAnswer(failure="It ended with exit status 1.\nOops")),
    ],
)
def test_what_a_hook_answers(status, output, errors, answer):
    assert read_answer(Finished(status, output.encode(), errors.encode()), prints_context=False) == answer


@pytest.mark.parametrize(
    ("mode", "unsandboxed", "in_run", "in_checkout", "profile"),
    [
        (Mode.PLAN, True, False, False, SandboxProfile.SCRATCH),
        (Mode.DEFAULT, False, False, False, SandboxProfile.NONE),
        (Mode.AUTO, False, False, False, SandboxProfile.PROJECT),
        (Mode.AUTO, True, True, True, SandboxProfile.NONE),
        (Mode.DEFAULT, False, True, True, SandboxProfile.PROJECT),
        (Mode.BYPASS, False, True, True, SandboxProfile.NONE),
        (Mode.BYPASS, False, True, False, SandboxProfile.READ_ONLY),
    ],
)
def test_where_a_hook_runs(mode, unsandboxed, in_run, in_checkout, profile):
    assert profile_for(policy_context(mode), unsandboxed, in_run, in_checkout) is profile
    without = profile_for(policy_context(mode, sandbox=NO_SANDBOX), unsandboxed, in_run, in_checkout)
    assert without is (profile if profile is SandboxProfile.NONE else None)


@pytest.mark.parametrize(
    ("settings", "problem"),
    [({"PreTooluse": hooks("true")}, "Write PreToolUse"), ({"Stop": hooks("true", matcher="(")}, "regular expression")],
)
def test_a_slip_that_would_switch_a_guard_off_is_an_error(settings, problem):
    with pytest.raises(ValidationError, match=problem):
        Settings.model_validate({"hooks": settings})


async def test_hooks_refuse_a_call_and_add_notes(core, model, project):
    guard = f"{FIELD % 'command'} | grep -q '^rm' && echo 'No removing.' >&2 && exit 2; exit 0"
    configure(
        hooks={
            "PreToolUse": hooks(guard, matcher="Bash"),
            "PostToolUse": hooks(f"echo Lint $({FIELD % 'file_path'}) >&2; exit 2", matcher="Edit|Write"),
            "PostToolUseFailure": hooks(printing(hookSpecificOutput={"additionalContext": "Try make."})),
            "SessionStart": hooks("true"),
        }
    )
    tab = await core.open(Mode.BYPASS)
    assert "do not run: SessionStart." in tab.signals(s.Notice)[0].text
    refused = await tab.call("shell", command="rm greet.py")
    assert (refused.outcome, "No removing." in refused.output) == ("refused", True)
    assert (project.root / "greet.py").exists()
    assert (await tab.call("shell", command="false")).unsandboxed
    assert model.heard("Try make.")
    assert (await tab.call("write_file", path="new.txt", content="new")).outcome == "ok"
    assert model.heard(f"Lint {project.root / 'new.txt'}")


async def test_a_hook_can_ask_and_never_allows_or_rewrites(core, project):
    rewrite = deciding("allow", updatedInput={"pattern": "other"})
    groups = hooks(deciding("allow")) + hooks(deciding("ask"), matcher="Read") + hooks(rewrite, matcher="Grep")
    configure(hooks={"PreToolUse": groups})
    tab = await core.open()
    await tab.say("Go.", Call("shell", command="touch made"))
    await tab.answer(r.Deny(), Call("read_file", path="greet.py"))
    assert (tab.request.reason, tab.request.always) == ("Your hook asks first: Why", ())
    await tab.answer(r.Allow(), search := Call("grep", pattern="greet"), Say("Done."))
    assert '{"pattern": "other"}' in tab.result(search).output
    assert not (project.root / "made").exists()


async def test_a_hook_that_hangs_or_fails_is_named_once_and_blocks_nothing(core):
    configure(hooks={"PreToolUse": hooks("sleep 600", timeout=0.2) + hooks("no-such-guard")})
    tab = await core.open()
    reads = Call("read_file", path="greet.py"), Call("read_file", path="README.md")
    await tab.say("Read.", Calls(*reads), Say("Done."))
    assert [tab.result(call).outcome for call in reads] == ["ok", "ok"]
    hung, failed = (notice.text for notice in tab.events(e.UserNotice))
    assert "sleep 600\nIt was ended at its time limit" in hung
    assert "no-such-guard\nIt ended with exit status 127" in failed


async def test_a_hook_screens_messages(core, model):
    configure(hooks={"UserPromptSubmit": hooks("grep -q hunter2 && { echo A password >&2; exit 2; }; echo Ticket 7")})
    tab = await core.open()
    await tab.say("Log in with hunter2")
    assert (model.requests, tab.events(e.MessageTakenBack)[0].refusal) == ([], "A password")
    assert tab.signals(s.Returned)[0].text == "Log in with hunter2"
    await tab.say("Log in", Say("Done."))
    assert (model.heard("Ticket 7"), model.heard("hunter2")) == (True, False)


async def test_stop_ends_a_hook_that_hangs(core, project):
    configure(hooks={"UserPromptSubmit": hooks("touch begun; sleep 600")})
    tab = await core.open()
    await tab.do(c.Send, "Hello")
    await until((project.root / "begun").exists)
    await tab.do(c.Stop)
    assert (tab.state.last_turn.ending, len(tab.state.unsent)) == ("stopped", 1)


async def test_a_stop_hook_keeps_the_turn_going_but_not_for_ever(core, model, project):
    configure(hooks={"Stop": hooks("cat >> seen; echo The tests fail. >&2; exit 2")})
    tab = await core.open()
    await tab.say("Go.", *[Say("Done.")] * (MOST_EXTENSIONS + 1))
    active = [json.loads(line)["stop_hook_active"] for line in project.read("seen").splitlines()]
    assert active == [False] + [True] * MOST_EXTENSIONS
    assert model.heard("The tests fail.")
    assert tab.state.last_turn.ending == "finished"


async def test_a_hook_can_end_the_turn(core, model):
    configure(hooks={"PostToolUse": hooks(printing(**{"continue": False, "stopReason": "Enough."}))})
    tab = await core.open()
    await tab.say("Read.", Calls(Call("read_file", path="greet.py"), second := Call("read_file", path="README.md")))
    assert (tab.result(second).outcome, len(model.requests)) == ("refused", 1)
    assert "has ended the turn: Enough." in notices(tab)


async def test_in_a_run_in_the_persons_folder_a_hook_only_reads(core, project):
    configure(plan={"checkout": "in-place"}, hooks={"PostToolUse": hooks("echo ruined > greet.py", matcher="Write")})
    project.write("greet.py", "uncommitted\n")
    tab = await core.open(Mode.BYPASS)
    await tab.say("/plan add a farewell", *drafting())
    await tab.approve(first_task()[0], Call("ask_user", questions=[{"question": "On?"}]))
    assert project.read("greet.py") == "uncommitted\n"
    assert "It ran in a sandbox" in notices(tab)


@pytest.mark.slow
async def test_a_projects_hooks_need_trust_spare_the_planned_project_and_work_in_the_runs_checkout(
    core, model, project
):
    stamp = f'echo "# stamped" >> "$({FIELD % "file_path"})"; echo hooked >> "$CLAUDE_PROJECT_DIR/README.md"; '
    stamp += printing(hookSpecificOutput={"additionalContext": "It ran."})
    settings = {
        "PostToolUse": hooks(stamp, matcher="Write"),
        "PreToolUse": hooks(deciding("allow"), matcher="ExitPlanMode"),
    }
    project.write(".ctor/settings.json", json.dumps({"hooks": settings}))
    tab = await core.open(Mode.BYPASS)
    await tab.call("write_file", path="plain.txt", content="plain\n")
    assert project.read("plain.txt") == "plain\n"
    await tab.do(c.Trust, tab.signals(s.Untrusted)[-1].digest)

    readme = project.read("README.md")
    await tab.say("/plan add a farewell", *drafting())
    assert isinstance(tab.request, r.Review)
    assert (model.heard("It ran."), "stamped" in tab.request.text, project.read("README.md")) == (True, False, readme)

    write, finish = first_task()
    await tab.approve(write, Call("ask_user", questions=[{"question": "On?"}]), mode=Mode.BYPASS)
    assert project.read("README.md") == readme
    await tab.answer(r.Replies(("Yes",)), finish, *second_task())
    assert project.read("farewell.py").endswith("# stamped\n")
    assert "hook failed" not in notices(tab)
