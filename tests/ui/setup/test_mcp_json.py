import pytest

from ctor_desktop.settings import McpServer
from ctor_desktop.ui.setup.mcp_json import read_servers, servers_text
from ctor_desktop.ui.setup.sections import InvalidEdit

ENTRY = '"git": {"command": "uvx", "args": ["mcp-server-git"]}'
GIT = {"git": McpServer(command="uvx", args=("mcp-server-git",))}


@pytest.mark.parametrize(
    "form", ['{"mcpServers": {%s}}', '{"servers": {%s}, "inputs": []}', "{%s}", "\n  %s,\n", '"mcpServers": {%s}']
)
def test_the_forms_that_people_paste(form):
    assert read_servers(form % ENTRY) == GIT


def test_an_entry_pasted_below_the_rest_is_added():
    assert list(read_servers(servers_text(GIT) + '\n"web": {"url": "https://mcp.example"},')) == ["git", "web"]


def test_text_and_servers_agree():
    servers = GIT | {"遠": McpServer(url="https://mcp.example", headers={"A": "${B}"}, disabled=True)}
    assert read_servers(servers_text(servers)) == servers
    assert read_servers(servers_text({})) == {}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[]", "go in a JSON object"),
        ('{"command": "uvx"}', "needs a name"),
        ('{"git": {"command": "uvx", "args": "one"}}', "at git.args: It must be a list"),
        ('{"git": 1}', "at git: It must be an object"),
        ('{"git": {"command": "a"},\n}', "line 1, column 25: JSON allows no trailing comma"),
        (f"{{{ENTRY}, {ENTRY}}}", "given twice"),
        (f"{{{ENTRY}}} {{{ENTRY}}}", "two MCP servers named “git”"),
        (f'{{"mcpServers": {{}}, {ENTRY}}}', "“git” is outside"),
        ("[" * 100_000, "MCP servers: "),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_explained(text, words):
    with pytest.raises(InvalidEdit, match=words):
        read_servers(text)
