import asyncio
import json
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.settings import McpServer
from ctor_desktop.tools import mcp, mcp_connection
from ctor_desktop.tools.tool import ToolError
from tests.support.core import configure

pytestmark = pytest.mark.anyio

SERVER = str(Path(__file__).parents[1] / "support/mcp_server.py")
APP = """
import asyncio, pathlib, sys
from ctor_desktop.settings import McpServer
from ctor_desktop.tools import mcp

async def main():
    mcp.WAIT_SECONDS = 60
    servers = mcp.McpServers(pathlib.Path.cwd(), mcp.McpAccounts(), lambda _: None)
    servers.configure({"s": McpServer(command=sys.executable, args=(sys.argv[1], "stubborn"))})
    [tool] = [tool for tool in await servers.tools() if tool.spec.name == "mcp__s__pids"]
    print((await tool.parse({}).run(None)).output, flush=True)
    await asyncio.sleep(60)

asyncio.run(main())
"""


def entry(*args, **fields):
    return McpServer(command=sys.executable, args=(SERVER, *args), **fields)


class Servers(mcp.McpServers):
    def __init__(self, project):
        super().__init__(
            project, mcp.McpAccounts(), lambda statuses: setattr(self, "status", {each.name: each for each in statuses})
        )

    async def start(self, **entries):
        self.configure(entries)
        return {tool.spec.name: tool for tool in await self.tools()}

    async def call(self, name, **arguments):
        [tool] = [tool for tool in await self.tools() if tool.spec.name == f"mcp__s__{name}"]
        return await tool.parse(arguments).run(None)

    async def value(self, name, **arguments):
        return json.loads((await self.call(name, **arguments)).output)


@pytest.fixture
async def servers(base, monkeypatch):
    monkeypatch.setattr(mcp, "WAIT_SECONDS", 60)
    servers = Servers(base)
    yield servers
    await servers.close()


async def until(condition):
    for _ in range(3000):
        if condition():
            return
        await asyncio.sleep(0.01)
    pytest.fail("The condition never held.")


def running(pids):
    found = psutil.process_iter(["status"])
    return [each.pid for each in found if each.pid in pids and each.info["status"] != psutil.STATUS_ZOMBIE]


async def test_hints_are_taken_as_sent_from_every_page(servers):
    tools = await servers.start(s=entry())
    expected = {"echo": None, "yes": True, **dict.fromkeys(["no", "quoted", "one", "maybe", "null"], False)}
    assert {name: tools[f"mcp__s__{name}"].parse({}).effects(None)[0].read_only for name in expected} == expected
    assert servers.status["s"].state == "ready"
    assert tools["mcp__s__yes"].spec.schema == {"type": "object", "properties": {}}


async def test_names_are_valid_unique_and_in_a_stable_order(servers):
    names = ["s", "my.db", "my__db", "資料", "x" * 80]
    tools = await servers.start(**dict.fromkeys(names, entry()))
    assert len(tools) == 19 * len(names)
    assert all(re.fullmatch(r"mcp__[A-Za-z0-9_-]{1,59}", name) for name in tools)
    assert {await servers.value(name[8:]) for name in tools if name.startswith("mcp__s__a_b")} == {"a.b", "a_b"}
    assert list(await servers.start(**dict.fromkeys(reversed(names), entry()))) == list(tools)


async def test_results(servers):
    await servers.start(s=entry())
    assert await servers.value("echo", text="專案\n", nothing=None) == {"text": "專案\n", "nothing": None}
    assert (await servers.call("fail")).outcome == "failed"
    assert await servers.value("echo", _top=[1]) == {"$top": [1]}
    assert await servers.value("odd", reply={"structuredContent": {"sum": 5}}) == {"sum": 5}
    assert await servers.value("odd", reply={"content": [{"type": "table"}]}) == {"type": "table"}


async def test_the_model_gets_a_servers_images_and_its_instructions_once(core, model, monkeypatch):
    monkeypatch.setattr(mcp, "WAIT_SECONDS", 60)
    configure(mcpServers={"s": entry().model_dump()})
    tab = await core.open(Mode.BYPASS)
    await tab.call("mcp__s__picture")
    sent = json.dumps(model.requests[-1])
    assert [sent.count(words) for words in ("data:image/png", "is damaged", "Be odd.")] == [1, 1, 1]
    configure(mcpServers={"s": entry().model_dump(), "late": entry().model_dump()})
    await tab.call("list_dir")
    assert json.dumps(model.requests[-1]).count("Be odd.") == 2


@pytest.mark.parametrize(("manner", "count"), [("strict", 19), ("deaf", 19), ("toolless", 0)])
async def test_an_older_server_starts_however_it_takes_what_it_does_not_know(servers, monkeypatch, manner, count):
    monkeypatch.setattr(mcp_connection, "PROBE_SECONDS", 0.2)
    assert (len(await servers.start(s=entry(manner))), servers.status["s"].state) == (count, "ready")


async def test_the_variables_of_editors_are_filled_in(servers, base):
    await servers.start(s=entry(env={"A": "${workspaceFolder}${/}a", "B": "${CLAUDE_PROJECT_DIR:-.}"}))
    seen = await servers.value("env")
    assert (seen["A"], seen["B"]) == (str(base / "a"), str(base))


async def test_a_server_gets_only_the_secrets_that_its_entry_names(servers, monkeypatch):
    for name in ("CTOR_API_KEY", "GITHUB_TOKEN", "DB_PASSWORD"):
        monkeypatch.setenv(name, f"value of {name}")
    await servers.start(s=entry(env={"A": "${DB_PASSWORD}!", "B": "${NOT_SET:-usual}", "C": "$HOME"}))
    seen = await servers.value("env")
    assert (seen["A"], seen["B"], seen["C"]) == ("value of DB_PASSWORD!", "usual", "$HOME")
    assert not {"CTOR_API_KEY", "GITHUB_TOKEN", "DB_PASSWORD"} & set(seen)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (entry("crash"), "status 1.\nno database at /nowhere"),
        (entry("endless"), "did not end"),
        (entry("${NOT_SET}"), "NOT_SET is not set"),
        (entry(cwd="missing"), "missing does not exist"),
        (McpServer(command="no-such-program"), "no-such-program was not found"),
        (McpServer(), '"command" or a "url"'),
        (McpServer(url="ftp://a.test"), "not a valid http"),
        (McpServer(url="https://a.test", oauth={"callbackPort": "any"}), "oauth.callbackPort"),
        (entry("${input:token}"), "Only VS Code"),
    ],
)
async def test_a_broken_server_shows_its_error_and_blocks_nothing(servers, broken, message):
    await servers.start(broken=broken, s=entry())
    assert servers.status["broken"].state == "failed"
    assert message in servers.status["broken"].error
    assert await servers.value("yes") == "yes"


async def test_a_turn_does_not_wait_for_a_hung_server(servers, monkeypatch):
    monkeypatch.setattr(mcp, "WAIT_SECONDS", 0.1)
    monkeypatch.setattr(mcp_connection, "START_SECONDS", 0.5)
    assert await servers.start(s=entry("silent")) == {}
    assert servers.status["s"].state == "starting"
    await until(lambda: "did not answer" in servers.status["s"].error)


async def test_a_call_that_hangs_or_is_stopped_is_cancelled_at_the_server(servers, monkeypatch):
    await servers.start(s=entry())
    with monkeypatch.context() as patch:
        patch.setattr(mcp_connection, "CALL_SECONDS", 0.2)
        with pytest.raises(ToolError, match="did not answer"):
            await servers.call("hang")
    assert len(await servers.value("cancelled")) == 1


async def test_a_server_that_dies_says_why_and_can_be_restarted(servers):
    tools = await servers.start(s=entry())
    with pytest.raises(ToolError, match="out of cheese"):
        await servers.call("die")
    await until(lambda: "out of cheese" in servers.status["s"].error)
    assert await servers.start(s=entry()) == {}
    with pytest.raises(ToolError, match="no longer running"):
        await tools["mcp__s__yes"].parse({}).run(None)
    servers.restart()
    assert await servers.value("yes") == "yes"


async def test_a_changed_list_of_tools_is_read_again(servers):
    await servers.start(s=entry())
    await servers.call("grow")
    await until(lambda: "mcp__s__grown" in [tool.name for tool in servers.status["s"].tools])


async def test_only_what_differs_is_stopped_with_its_whole_tree(servers):
    await servers.start(s=entry("stubborn"))
    pids = await servers.value("pids")
    await servers.start(s=entry("stubborn"), other=entry(), off=entry(disabled=True))
    assert (len(running(pids)), list(servers.status)) == (2, ["other", "s"])
    await servers.start(other=entry())
    await until(lambda: not running(pids))


async def test_closing_at_any_moment_of_the_start_is_clean(servers):
    for delay in (0, 0.001, 0.003, 0.01, 0.05):
        servers.configure({"s": entry("silent")})
        await asyncio.sleep(delay)
        await servers.close()
    assert await servers.tools() == []


async def test_no_server_outlives_a_killed_app():
    app = await asyncio.create_subprocess_exec(sys.executable, "-c", APP, SERVER, stdout=subprocess.PIPE)
    pids = json.loads(await app.stdout.readline())
    assert len(running(pids)) == 2
    app.kill()
    await app.communicate()
    await until(lambda: not running(pids))


@pytest.fixture(scope="module")
def site():
    """The address of the package's own server. `tests/support/mcp_site.py` lists its paths."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, number = listener.getsockname()[1], listener.fileno()
        process = subprocess.Popen([sys.executable, SERVER.replace("_server", "_site"), str(number)], pass_fds=[number])
    with process:
        yield f"http://127.0.0.1:{port}"
        process.kill()


async def test_streamable_http(servers, site, monkeypatch):
    monkeypatch.setenv("WORD", "sesame")
    await servers.start(s=McpServer(httpUrl=f"{site}/keyed/mcp", headers={"Authorization": "Bearer ${WORD}"}))
    assert await servers.value("add", a=2, b=3) == 5
    assert servers.status["s"].tools[0].read_only is True
    assert len((await servers.call("large")).output) == 2_000_000
    await servers.call("grow")
    await until(lambda: "mcp__s__grown" in [tool.name for tool in servers.status["s"].tools])


async def test_a_refusal_says_what_the_server_needs(servers, site):
    stale = McpServer(url=f"{site}/oauth/mcp", headers={"Authorization": "Bearer old"})
    await servers.start(stale=stale, **{name: McpServer(url=f"{site}/{name}/mcp") for name in ("keyed", "oauth", "no")})
    causes = {"keyed": "takes a key instead", "oauth": "asks you to sign in", "stale": "expired", "no": "the address"}
    assert [name for name, cause in causes.items() if cause not in servers.status[name].error] == []
    assert [name for name in causes if servers.status[name].state == "needs sign-in"] == ["keyed", "oauth"]


@pytest.mark.parametrize("kind", ["sse", ""])
async def test_the_older_sse_transport(servers, site, kind):
    await servers.start(s=McpServer(url=f"{site}/sse", type=kind))
    assert await servers.value("add", a=2, b=3) == 5


@pytest.mark.parametrize("status", [404, 400])
async def test_a_call_in_an_expired_session_runs_once_in_a_new_one(servers, site, status):
    await servers.start(s=McpServer(url=f"{site}/sessions/mcp"))
    calls = await servers.value("expire", status=status)
    assert await servers.value("expire", status=status) == calls + 1
    assert servers.status["s"].state == "ready"


async def test_a_server_that_is_out_of_reach_shows_as_failed_until_it_is_back(servers, site, monkeypatch):
    writers = []

    async def copy(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", site.rpartition(":")[2])
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as network:
        port = network.sockets[0].getsockname()[1]
        await servers.start(s=McpServer(url=f"http://127.0.0.1:{port}/sessions/mcp"))
        for writer in writers:
            writer.transport.abort()
    monkeypatch.setattr(mcp_connection, "PAUSES", (0, 0.05))
    with pytest.raises(ToolError, match="connection to the server failed"):
        await servers.call("add", a=2, b=3)
    await until(lambda: servers.status["s"].state == "failed")
    async with await asyncio.start_server(relay, "127.0.0.1", port):
        await until(lambda: servers.status["s"].state == "ready")
        assert await servers.value("add", a=2, b=3) == 5
        await servers.close()
        await until(lambda: all(writer.is_closing() for writer in writers))
