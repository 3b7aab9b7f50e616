import sys

from tests.support import small_agent
from tests.support.model_server import Say


def test_a_first_run_with_an_outside_agent(server, launch, project, configure, stored, home):
    project.write(home / ".small/login", "made-up-login")
    arguments = [small_agent.__file__, server.url.replace("127.0.0.1", "localhost")]
    small = {"command": sys.executable, "args": arguments, "files": ["~/.small"], "hosts": ["localhost"]}
    configure(agents={"small": small, "claude": {"command": "not-installed"}})
    window = launch(project.root)
    window.click("Claude Code or Codex")
    window.shows("npm install -g @agentclientprotocol/claude-agent-acp")
    window.choose("Agent", "small")
    window.choose("Model", "deep")
    window.click("Use this model")
    server.play(Say("At your service."))
    window.send("hello")
    window.shows("At your service.")
    assert stored()["model"] == {"provider": "agent", "base_url": "agent:small", "name": "deep"}
