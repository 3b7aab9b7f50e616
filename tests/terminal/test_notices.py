from ctor_desktop.modes import Mode
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.terminal.notices import Notices


def record(event, agent=e.LEAD):
    return e.Record("session", 1, 0, agent, event)


def warnings(*outputs, mode=Mode.DEFAULT):
    notices = Notices()
    return [text for output in outputs for text in notices.take(output, SessionState(mode=mode))]


def servers(**states):
    rows = (s.ServerStatus(name, state, error="It exited." * (state == "failed")) for name, state in states.items())
    return s.ServersChanged("session", tuple(rows))


REPLY = record(e.AssistantMessage("Done."))


def test_a_server_that_the_model_went_without_is_named_once():
    starting = servers(quick="starting", slow="starting", dead="starting")
    later = servers(quick="ready", slow="starting", dead="failed")
    assert warnings(starting, later, later, REPLY, REPLY) == [
        "MCP server dead: It exited.",
        "MCP server slow has not started yet, so this turn goes on without its tools.",
    ]


def test_a_sandbox_that_does_not_hold_is_named_while_planning():
    probed = s.SandboxProbed("session", s.SandboxStatus("none", False, problem="Install bubblewrap."), False)
    assert [warnings(probed, REPLY, REPLY, mode=mode) for mode in (Mode.PLAN, Mode.DEFAULT)] == [
        ["Install bubblewrap."],
        [],
    ]


def test_a_cut_reply_is_named_whichever_agent_wrote_it():
    cut = e.AssistantMessage("As I", cut_off=True)
    assert warnings(record(cut), record(cut, "agent-1")) == [
        "This reply was cut off.",
        "agent-1: This reply was cut off.",
    ]
