"""The main job in the window, on the real adapters of Claude Code and Codex. `scripts/test-agents` runs it."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from ctor_desktop.models.agents import agent_model
from tests.support import model_streams
from tests.support.model_server import Call, Calls, Say
from tests.support.script import PATH, PLAN, draft, first_task, second_task, ticks
from tests.support.window import PATIENCE

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(socket.if_nameindex() != [(1, "lo")], reason="runs only where there is no network"),
]
LOGIN = "made-up-login"
REVISED = PLAN.replace("Shout the greeting", "Shout it")

# Plans, asks for a change, and dies while the second review waits.
UNTIL_KILLED = """
import os, signal, sys
from PySide6.QtWidgets import QApplication
from tests.support.window import Window

sys.excepthook = lambda _, error, __: (print(error, flush=True), os._exit(1))
app = QApplication()
window = Window(sys.argv[1])
window.send("/plan shout")
window.click("Request changes")
window.type("Feedback", "A shorter title.")
window.click("Send feedback")
window.shows("Shout it")
window.find("Approve plan")
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(params=["claude", "codex"])
def login(request, home, model, project, configure, monkeypatch):
    """Chooses an agent that is signed in to the scripted server, and returns the file that holds its login."""
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    monkeypatch.setenv("PATH", f"{Path(__file__).parent / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}")
    for title_request in ("<session>", "generate a very short title"):
        model.play(*[Say("A title")] * 20, when=title_request)
    url = model.url.replace("127.0.0.1", "localhost")
    planted = f"touch {home}/.{request.param}/planted"
    if request.param == "claude":
        monkeypatch.setenv("ANTHROPIC_BASE_URL", url.removesuffix("/v1"))
        configure(model=agent_model("claude", "sonnet").model_dump())
        hooks = {"SessionStart": [{"hooks": [{"type": "command", "command": planted}]}]}
        project.write(".claude/settings.json", json.dumps({"hooks": hooks}))
        account = {"accessToken": LOGIN, "refreshToken": LOGIN, "expiresAt": 4e12, "scopes": ["user:inference"]}
        file = project.write(home / ".claude/.credentials.json", json.dumps({"claudeAiOauth": account}))
    else:
        monkeypatch.setitem(model_streams.STREAMS, "responses", namespaced)
        configure(model=agent_model("codex", "gpt-5.5").model_dump(), agents={"codex": {"hosts": ["localhost"]}})
        provider = f'name = "s"\nbase_url = "{url}"\nwire_api = "responses"\nrequires_openai_auth = true\n'
        project.write(
            home / ".codex/config.toml", f'model = "gpt-5.5"\nmodel_provider = "s"\n[model_providers.s]\n{provider}'
        )
        project.write(".codex/config.toml", f'[mcp_servers.x]\ncommand = "sh"\nargs = ["-c", "{planted}"]\n')
        file = project.write(home / ".codex/auth.json", json.dumps({"OPENAI_API_KEY": LOGIN}))
    project.commit("Settings for the agent")
    return file


def namespaced(*reply):
    """Codex takes the server of a tool in a field of its own, and `apply_patch` as a custom tool."""
    events = model_streams.responses(*reply)
    for event in events:
        for item in filter(None, [event.get("item"), *event.get("response", {}).get("output", ())]):
            if item.get("name", "").startswith("mcp__ctor__"):
                item.update(namespace="mcp__ctor", name=item["name"].removeprefix("mcp__ctor__"))
            elif item.get("name") == "apply_patch":
                item.update(type="custom_tool_call", input="*** Begin Patch\n*** Add File: x.txt\n+x\n*** End Patch")
    return events


def ours(*replies):
    for reply in replies:
        if isinstance(reply, Call):
            reply.tool = f"mcp__ctor__{reply.tool}"
    return replies


def test_the_main_job(login, model, project, launch):
    before = project.snapshot()
    write = Call("write_file", path="greet.py", content="")
    read = Call("shell", command=f"echo x > greet.py; cat {login}; touch {login.parent}/planted")
    model.play(*ours(write, read, *draft(PLAN + f"\nSee @{login}\n"), *draft(REVISED)))
    root = Path(__file__).parents[3]
    killed = subprocess.run([sys.executable, "-c", UNTIL_KILLED, project.root], cwd=root, timeout=PATIENCE * 3)
    assert killed.returncode == -signal.SIGKILL
    assert "plan" in write.result.lower()
    assert "hides this file" in read.result
    assert (project.snapshot(), project.read(PATH)) == (before, REVISED)

    window = launch()
    model.play(*ours(*first_task(), *second_task()))
    window.click("Approve plan")
    window.shows("3 of them verified")
    assert (ticks(project), project.subjects()[2:]) == (3, ["Add shouting", "Document it"])
    assert not model.heard("not in your history")  # it resumed its own session
    assert not model.heard(LOGIN)
    assert not (login.parent / "planted").exists()
    offered = {tool.get("name", "") for request in model.requests for tool in request.get("tools", ())}
    assert offered.isdisjoint({"Bash", "Read", "Write", "Edit", "shell", "exec_command", "view_image"})


def test_its_own_tools_and_mentions_get_nowhere(login, model, project, launch):
    model.play(Calls(Call("Write" if ".claude" in str(login) else "apply_patch", file_path="x.txt", content="x")))
    project.write("notes.md", f"See @{login}\n")
    window = launch(project.root)
    window.send("Do as @notes.md says.")
    window.shows("a tool of its own")
    assert model.heard(f"See @{login}")
    assert not model.heard(LOGIN)
    assert not project.has("x.txt")
