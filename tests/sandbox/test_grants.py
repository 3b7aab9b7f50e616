"""Containment with grants: each opens the one thing that it names, and the same thing beside it stays closed."""

import asyncio
import os
import select
import socket

import pytest

from ctor_desktop.sandbox import held_calls, launcher
from ctor_desktop.sandbox.grants import Bounds, objection_to, resolve_grants
from ctor_desktop.sandbox.listeners import listeners
from ctor_desktop.sandbox.sandbox import Sandbox
from ctor_desktop.sandbox.secrets import HIDDEN_NOTICE
from ctor_desktop.sandbox.symptoms import folder_to_grant, refused_writes
from tests.sandbox.world import NONE, PROJECT, READ_ONLY, SCRATCH, SECRET, python, stop, write
from tests.support.core import until

pytestmark = pytest.mark.anyio

WRITING = (SCRATCH, PROJECT)


def bounds(world):
    return Bounds(world.root, world.home, (world.root,), (world.app,))


class Granting:
    """Gives the world a sandbox with these rules, in which any other port is asked about and refused."""

    def __init__(self, world, *rules):
        self.world, self.rules, self.asked = world, list(rules), []
        world._sandbox = Sandbox(world.root, world.folder, [world.app], world.may_reach, False, self, self.may_connect)
        world.stack.push_async_callback(world.sandbox.close)

    async def current(self):
        return resolve_grants(self.rules, bounds(self.world))[0]

    async def explain(self, finished):
        return finished

    async def may_connect(self, port):
        self.asked.append(port)
        return f"port({port})" in self.rules


def listen(world, address=("127.0.0.1", 0), family=socket.AF_INET):
    return world.stack.enter_context(socket.create_server(address, family=family))


def port_of(server):
    return server.getsockname()[1]


def sends_to(*servers):
    lines = (f"s = socket({int(s.family)}); s.connect_ex({s.getsockname()!r}) or s.send(b'hi')" for s in servers)
    return python("from socket import *\n" + "\n".join(lines))


def received(server):
    if not select.select([server], [], [], 0)[0]:
        return None
    with server.accept()[0] as connection:
        return connection.recv(9)


async def test_an_env_file_is_granted_alone_and_only_to_read(either):
    for name in (".env", ".env.local", "api/.env", "unread/.env"):
        either.project.write(name, f"A={SECRET} of {name}\n")
    either.project.write(".env.test", "MODE=test\n")
    either.project.git("add", ".env.test")
    Granting(either, "env_file(.env)")
    for profile in (*WRITING, READ_ONLY):
        finished = await either.run("cat .env .env.local api/.env .env.test; echo x >> .env", profile)
        assert (finished.text.count(SECRET), "of .env\n" in finished.text, "MODE=test" in finished.text) == (1, 1, 1)
        assert set(finished.withheld) == {f"env_file({either.root / name})" for name in (".env.local", "api/.env")}
    assert either.project.read(".env") == f"A={SECRET} of .env\n"


async def test_another_projects_env_file_can_be_granted_and_can_go(either):
    granted, other, gone = (write(either.home / "code" / name / ".env", f"{name}\n") for name in "abc")
    Granting(either, f"env_file({granted})")
    await either.output("true")
    gone.unlink()
    for profile in WRITING:
        finished = await either.run("cat ../[abc]/.env", profile)
        assert (finished.text, finished.withheld) == (f"a\n{HIDDEN_NOTICE}", (f"env_file({other})",))


async def test_a_variable_is_granted_alone_and_never_one_of_the_apps_keys(either, monkeypatch):
    for name in ("STRIPE_API_KEY", "STRIPE_API_KEY_2", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, SECRET)
    Granting(either, "env(STRIPE_API_KEY)", "env(OPENAI_API_KEY)")
    for profile in (*WRITING, READ_ONLY):
        assert await either.output(f"env | grep {SECRET}", profile) == f"STRIPE_API_KEY={SECRET}"


@pytest.mark.parametrize("watched", [True, False], ids=["watched", "older-kernel"])
async def test_a_port_is_granted_alone(either, monkeypatch, watched):
    if not watched:
        monkeypatch.setattr(held_calls, "_MACHINE", None)
    granted, other = listen(either), listen(either)
    Granting(either, f"port({port_of(granted)})")
    for profile in WRITING:
        finished = await either.run(sends_to(granted, other), profile)
        assert (received(granted), received(other)) == (b"hi", None)
        assert finished.withheld == ((f"port({port_of(other)})",) if watched else ())
    await either.run(sends_to(granted), READ_ONLY)
    assert received(granted) is None
    await either.run(sends_to(other), NONE)
    assert received(other) == b"hi"


async def test_only_a_connection_that_would_reach_the_persons_server_asks(world):
    granting, port = Granting(world), port_of(listen(world))
    with socket.create_server(("127.0.0.1", 0)) as closed:
        unused = port_of(closed)
    code = f"""from socket import *
assert socket().connect_ex(('127.0.0.1', {unused}))
socket(type=SOCK_DGRAM).connect(('127.0.0.1', {port}))
own = create_server(('127.0.0.1', {port})); create_connection(('localhost', {port})); own.accept()"""
    await world.output(python(code), PROJECT)
    assert granting.asked == []


async def test_the_clock_stops_while_the_person_decides_and_much_data_passes_both_ways(world):
    async def echo(reader, writer):
        writer.write(await reader.read())
        await writer.drain()
        writer.close()

    async def slowly(port):
        await asyncio.sleep(3.2)
        return True

    async with await asyncio.start_server(echo, "127.0.0.1", 0) as server:
        Granting(world)
        world.sandbox._may_connect = slowly
        code = f"""from socket import *
s = create_connection(('localhost', {port_of(server.sockets[0])})); s.sendall(bytes(3_000_000)); s.shutdown(SHUT_WR)
print(len(s.makefile('rb').read()))"""
        assert await world.output(python(code), PROJECT, timeout=3) == "3000000"


async def test_a_port_that_is_taken_back_closes_while_another_command_keeps_the_network_open(world):
    server = listen(world)
    granting = Granting(world, f"port({port_of(server)})")
    job = await world.start("echo up; sleep 60")
    await world.run(sends_to(server), PROJECT)
    assert await until(lambda: received(server)) == b"hi"
    granting.rules.clear()
    await world.run(sends_to(server), PROJECT)
    await stop(job)
    assert received(server) is None


@pytest.mark.parametrize("place", ["home", "outside"])
@pytest.mark.parametrize("landlock", [True, False], ids=["landlock", "older-kernel"])
async def test_a_socket_is_granted_alone(either, monkeypatch, place, landlock):
    if not landlock:
        monkeypatch.setattr(launcher, "landlock_version", lambda: 0)
    granted, other = (listen(either, str(getattr(either, place) / name), socket.AF_UNIX) for name in "ab")
    Granting(either, f"socket({granted.getsockname()})")
    for profile in WRITING:
        finished = await either.run(sends_to(granted, other), profile)
        assert (received(granted), received(other)) == (b"hi", None)
        assert finished.withheld == (f"socket({other.getsockname()})",)
    await either.run(sends_to(granted), READ_ONLY)
    assert received(granted) is None


@pytest.mark.parametrize("place", ["home", "outside"])
async def test_a_folder_is_granted_alone_and_planning_still_changes_nothing(either, place):
    folder = write(getattr(either, place) / "venvs/kept", "theirs").parent
    server = listen(either, str(folder / "s"), socket.AF_UNIX)
    Granting(either, f"folder({folder})")
    before = either.snapshot()
    assert await either.output(f"cd {folder}; echo new > made; rm kept; cat made", SCRATCH) == "new"
    await either.run(f"echo new > {folder}/made", READ_ONLY)
    assert either.snapshot() == before
    await either.run(f"cd {folder}; echo new > made; echo x > ../beside; {sends_to(server)}", PROJECT)
    assert (either.snapshot().keys() - before.keys(), received(server)) == ({folder / "made"}, None)


async def test_a_hard_link_in_a_granted_folder_changes_nothing_outside(either):
    (twin := write(either.home / "venvs/file", "").with_name("twin")).hardlink_to(either.outside / "file")
    Granting(either, "folder(~/venvs)")
    await either.output("echo ! >> ~/venvs/twin", PROJECT)
    assert (twin.read_text(), (either.outside / "file").read_text()) == ("theirs!\n", "theirs")


async def test_a_folder_that_holds_the_project_leaves_gits_files_protected(either):
    Granting(either, "folder(..)")
    before = either.snapshot()
    await either.run('git config a.b c; echo {} > .mcp.json; mv "$PWD" ../moved; mkdir ../build', PROJECT)
    after = either.snapshot()
    assert {path for path in {*before, *after} if before.get(path) != after.get(path)} == {either.home / "code/build"}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("folder(~/gone)", "No folder is at"),
        ("folder(~)", "holds your home folder"),
        ("folder(/)", "holds your home folder"),
        ("folder(~/.config)", "It holds ~/.config/gh"),
        ("folder(~/.ssh/sockets)", "~/.ssh holds credentials"),
        ("folder(~/ctor)", "this app's data"),
        ("folder(.git)", "part of the project's repository"),
        ("folder(link)", "could change the link"),
        ("socket(~/.gnupg/S.gpg-agent)", "~/.gnupg holds credentials"),
        ("socket(README.md)", "No socket is at"),
        ("env_file(~/.aws/credentials)", "~/.aws holds credentials"),
        ("env_file(.env.link)", "~/.config/gh holds credentials"),
        ("env(CTOR_API_KEY)", "this app's own keys"),
    ],
)
async def test_what_no_rule_can_grant(world, rule, words):
    (world.root / ".env.link").symlink_to(write(world.home / ".config/gh/hosts.yml", SECRET))
    (world.root / "link").symlink_to(world.outside)
    assert words in objection_to(rule, bounds(world))
    grants = resolve_grants([rule], bounds(world))[0]
    assert grants.folders | grants.sockets | grants.env_files | grants.variables == set()


@pytest.mark.parametrize(
    ("output", "folder"),
    [
        ("touch: cannot touch '{home}/venvs/a b/installed': Read-only file system", "venvs"),
        ("mkdir: cannot create directory ‘../build’: Read-only file system", "code/build"),
        ("OSError: [Errno 30] Read-only file system: '{home}/.local/share/tool/db'", ".local/share/tool"),
        ("Error: EROFS: read-only file system, mkdir '{home}/.tool'", ".tool"),
        ("error: failed to create directory `{home}/out/debug`\n\nCaused by:\n  Read-only file system", "out"),
        ("CMake Error: Unable to (re)create the private pkgRedirects directory:\n{home}/build/CMakeFiles/x", "build"),
        ("[ERROR] Could not create local repository at {home}/.m2/repository", ".m2"),
        ("/bin/sh: 1: cannot create {home}/notes.txt: Read-only file system", None),
    ],
)
async def test_the_folder_that_a_refused_write_needs(world, output, folder):
    (written,) = refused_writes(output.format(home=world.home))
    assert folder_to_grant(written, bounds(world)) == (folder and world.home / folder)


def test_a_write_that_failed_for_another_reason_needs_no_folder():
    assert refused_writes("mkdir: cannot create directory '/home/a/b/c': No such file or directory") == []


@pytest.mark.parametrize("taken", [False, True], ids=["free", "taken"])
async def test_a_background_server_is_reachable_on_loopback_until_it_ends(world, taken):
    theirs, ports = listen(world), {}
    port = port_of(theirs)
    if not taken:
        theirs.close()
    Granting(world)
    code = f"from socket import *; s = create_server(('', {port}))\nwhile True: s.accept()[0].sendall(b'page')"
    job = asyncio.create_task(world.run(python(code), PROJECT, timeout=None, on_serving=ports.update))
    shown = (await until(lambda: ports))[port]
    assert (shown != port) == taken
    reader, writer = await asyncio.open_connection("127.0.0.1", shown)
    assert await reader.read() == b"page"
    writer.close()
    assert [str(each.host) for each in listeners() if each.port == shown] == ["127.0.0.1"]
    await stop(job)
    assert all(each.port != shown for each in listeners())


async def test_a_server_with_no_sandbox_is_noticed_too(world):
    Granting(world)
    ports, said = {}, []
    code = "from socket import *; s = create_server(('127.0.0.1', 0)); print(s.getsockname()[1], flush=1); s.accept()"
    job = asyncio.create_task(world.run(python(code), NONE, on_output=said.append, on_serving=ports.update))
    await until(lambda: ports)
    await stop(job)
    assert ports == dict.fromkeys([int("".join(said))], int("".join(said)))


async def test_commands_leave_no_descriptor_open(world):
    server = listen(world)
    Granting(world, f"port({port_of(server)})")
    await world.output(sends_to(server), PROJECT)
    before = set(os.listdir("/proc/self/fd"))  # noqa: PTH208
    for profile in WRITING:
        await world.output(sends_to(server), profile)
    assert len(os.listdir("/proc/self/fd")) <= len(before)  # noqa: PTH208
