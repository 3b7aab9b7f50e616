import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import requests as r
from ctor_desktop.store import settings_file
from tests.support.core import configure
from tests.support.model_server import Call, Calls

pytestmark = pytest.mark.anyio


@pytest.fixture
def site():
    class Page(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/plain\r\n\r\nserved")

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


async def test_a_denial_reaches_the_model_with_its_reason(core, project):
    tab = await core.open()
    await tab.say("go", edit := Call("edit_file", path="greet.py", old="Hello", new="Bye"))
    assert '+    return "Bye " + name' in tab.request.diff
    await tab.answer(r.Deny("stay polite"))
    assert "stay polite" in edit.result
    assert "Hello" in project.read("greet.py")


async def test_always_allow_stores_a_rule_beside_the_others(core):
    configure(permissions={"deny": ["shell(curl *)"]})
    tab = await core.open()
    await tab.say("go", Call("shell", command="expr 1 + 1"), again := Call("shell", command="expr 1 + 1"))
    rules = tab.request.always
    await tab.answer(r.Allow(always=True))
    assert again.result == "2"
    permissions = settings_file.load().permissions
    assert (permissions.allow, permissions.deny) == (rules, ("shell(curl *)",))


async def test_a_switch_to_bypass_releases_what_waited_on_the_mode_alone(core, project):
    configure(permissions={"ask": ["shell(touch b)"]})
    tab = await core.open()
    await tab.say("go", Call("shell", command="touch a"), Call("shell", command="touch b"))
    await tab.do(c.SetMode, Mode.BYPASS)
    await tab.rest()
    assert (project.has("a"), tab.request.command) == (True, "touch b")


async def test_an_approval_survives_a_restart_with_the_calls_behind_it(core, project):
    tab = await core.open(Mode.ACCEPT_EDITS)
    await tab.say("go", Calls(Call("shell", command="echo x >> a"), Call("write_file", path="b", content="x")))
    tab = await core.restart(tab)
    assert not project.has("a")
    await tab.answer(r.Allow())
    assert (project.read("a"), project.read("b")) == ("x\n", "x")


async def test_a_denial_after_a_restart_stands_in_any_mode(core, project):
    tab = await core.open()
    await tab.say("go", Call("shell", command="touch a"))
    tab = await core.restart(tab)
    await tab.do(c.SetMode, Mode.BYPASS)
    await tab.answer(r.Deny())
    assert not project.has("a")


async def test_an_edit_is_checked_again_after_its_approval(core, project):
    tab = await core.open()
    await tab.say("go", edit := Call("edit_file", path="greet.py", old="Hello", new="Bye"))
    project.write("greet.py", "Hello Hello")
    await tab.answer(r.Allow())
    assert "2 matches" in edit.result
    assert project.read("greet.py") == "Hello Hello"


async def test_an_approval_does_not_follow_a_link_made_meanwhile(core, project, base):
    tab = await core.open()
    await tab.say("go", Call("write_file", path="new.txt", content="x"))
    (project.root / "new.txt").symlink_to(base / "outside.txt")
    await tab.answer(r.Allow())
    assert not (base / "outside.txt").exists()


async def test_a_private_host_asks_once_in_a_session(core, site):
    tab = await core.open(Mode.AUTO)
    fetches = [Call("web_fetch", url=site), Call("web_fetch", url=f"{site}other")]
    await tab.say(f"read {site}", *fetches)
    await tab.answer(r.Allow())
    assert ["served" in fetch.result for fetch in fetches] == [True, True]
    assert len(tab.events(e.Asked)) == 1


@pytest.mark.parametrize(("answer", "served"), [(r.Allow(), 3), (r.Deny("stay offline"), 0)])
async def test_a_command_that_opens_many_connections_asks_once(core, site, answer, served):
    fetch = f"python3 -c \"import urllib.request as u; print(u.urlopen('{site}').read())\""
    tab = await core.open(Mode.PLAN)
    await tab.say("go", shell := Call("shell", command=f"unset no_proxy NO_PROXY; {fetch} & {fetch} & {fetch}; wait"))
    assert "127.0.0.1" in tab.request.title
    await tab.answer(answer)
    assert shell.result.count("b'served'") == served
    assert core.model.heard("stay offline") == (not served)
    assert len(tab.events(e.Asked)) == 1


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("cat", "{}", "read_file"),
        ("read_file", '{"path": a', "not valid JSON"),
        ("read_file", "[]", "JSON object"),
        ("read_file", '{"what": "a"}', "read_file takes path (string), offset (integer"),
        ("read_file", '{"path": "a\\u0000"}', "null"),
        ("write_file", '{"path": "a", "content": "\\ud800"}', "surrogate"),
        ("shell", '{"command": "true", "timeout": 9999}', "1800"),
    ],
)
async def test_a_bad_call_goes_back_to_the_model(core, tool, arguments, words):
    call = Call(tool)
    call.arguments = arguments
    await (await core.open(Mode.BYPASS)).say("go", call)
    assert words in call.result
