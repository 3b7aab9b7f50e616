"""The sandbox of auto mode, checks and hooks."""

import asyncio
import errno
import os

import pytest

from ctor_desktop.sandbox import hard_links, held_calls
from ctor_desktop.system.files import write_atomically
from ctor_desktop.system.processes import Process
from tests.sandbox.test_containment import no_repository
from tests.sandbox.world import PROJECT, python, stop, write

pytestmark = pytest.mark.anyio

SERVE = python(
    "import socket; server = socket.create_server(('127.0.0.1', 8000)); print('up', flush=True)\n"
    "while True: server.accept()[0].sendall(b'hello')"
)
FETCH = python("import socket; print(socket.create_connection(('127.0.0.1', 8000)).recv(5).decode())")


async def test_it_writes_the_project_and_leaves_nothing_else_there(either):
    no_repository(either)
    assert (await either.run("echo x > made; echo y > /tmp/kept", PROJECT)).note == ""
    assert await either.output("cat /tmp/kept", PROJECT) == "y"
    assert {path.name for path in either.root.iterdir()} == {"README.md", "greet.py", "made"}


async def test_one_command_reaches_anothers_server_but_planning_does_not(either):
    server = await either.start(SERVE)
    assert await asyncio.gather(*(either.output(FETCH, PROJECT) for _ in range(3))) == ["hello"] * 3
    assert "ConnectionRefusedError" in (await either.run(FETCH)).text
    await stop(server)
    assert "ConnectionRefusedError" in (await either.run(FETCH, PROJECT)).text
    assert not either.project.has(".ctor")


async def test_names_stay_reserved_when_another_sessions_command_ends(world):
    no_repository(world)
    other = world.another_sandbox(world.other_folder)
    task = await world.start("echo up; until test -e go; do sleep 0.01; done; git init")
    await other.run(Process(["true"], world.root), PROJECT)
    world.project.write("go", "")
    assert (await task).status != 0
    assert not world.project.has(".git")


async def test_a_background_command_cannot_write_the_plan_after_a_tick(world):
    plan = world.project.write("plan/today.md", "- [ ] One\n- [ ] Two\n")
    world.access["protected"] = [plan]
    task = await world.start("echo up; until test -e go; do sleep 0.01; done; echo '- [x] Two' > plan/today.md")
    write_atomically(plan, b"- [x] One\n- [ ] Two\n")
    world.project.write("go", "")
    assert "Read-only file system" in (await task).text
    assert plan.read_text() == "- [x] One\n- [ ] Two\n"


async def test_a_placeholder_that_a_crash_left_is_removed(world):
    (world.root / ".mcp.json").mkdir()
    await world.output("true", PROJECT)
    assert not world.project.has(".mcp.json")


async def test_the_person_can_make_a_repository_while_a_command_runs(world):
    no_repository(world)
    task = await world.start("echo up; sleep 60")
    world.project.git("init")
    world.project.git("config", "core.editor", "vi")
    await stop(task)
    assert world.project.git("config", "core.editor") == "vi\n"


async def test_the_persons_nested_repositories_are_left_alone(world):
    await world.output("git init -q nested", PROJECT)
    world.project.git("-C", "nested", "config", "core.editor", "vi")
    task = await world.start("echo up; sleep 60")
    world.project.git("worktree", "add", "-q", "linked")
    await stop(task)
    assert world.project.has("linked/.git")
    assert world.project.git("-C", "nested", "config", "core.editor") == "vi\n"


async def test_a_build_can_clone_update_and_remove_a_dependency(world):
    assert (await world.run("git clone -q . build/dependency", PROJECT)).note == ""
    await world.output("git -C build/dependency fetch -q origin; rm -rf build", PROJECT)


async def test_the_model_is_told_of_a_disarmed_repository(world):
    finished = await world.run("git init -q nested; git -C nested config core.pager less", PROJECT)
    assert finished.note.startswith("nested/.git/config was renamed")


async def test_a_reserved_name_that_is_a_link_is_put_back(world):
    servers = world.project.write("shared/servers.json", "{}")
    (world.root / ".mcp.json").symlink_to(servers)
    await world.run("echo x > .mcp.json; rm .mcp.json; echo x > .mcp.json", PROJECT)
    assert world.project.read(".mcp.json") == "{}"


async def test_a_hook_can_write_the_index_that_it_is_given(either):
    for folder in (either.app / "commit", either.root / ".git/private"):
        either.access["writable"] = [write(folder / "message", "").parent]
        await either.output("git read-tree HEAD", PROJECT, env={"GIT_INDEX_FILE": str(folder / "index")})
        assert (folder / "index").exists()


async def test_without_nsenter_commands_still_run_and_the_status_says_why(world):
    world.put_on_path("nsenter", "exit 1")
    assert "nsenter" in (await world.sandbox.probe()).problem
    assert await world.output("echo ran", PROJECT) == "ran"


async def test_only_a_changed_file_that_is_linked_from_outside_becomes_a_copy(world):
    (world.outside / "file").chmod(0o750)
    for name in ("changed", "read"):
        (world.root / name).hardlink_to(world.outside / "file")
    (world.root / "injected").hardlink_to(world.project.write("dist/built", "old"))
    assert await world.output("echo ! >> changed; echo new > dist/built; cat read changed injected", PROJECT) == (
        "theirstheirs!\nnew"
    )
    assert (world.root / "read").samefile(world.outside / "file")
    assert (world.root / "changed").stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize("watched", [True, False], ids=["watched", "older-kernel"])
async def test_a_linked_file_that_cannot_be_copied_is_not_written(world, monkeypatch, watched):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    if not watched:
        monkeypatch.setattr(held_calls, "_MACHINE", None)
    monkeypatch.setattr(hard_links, "copy_file", fill_the_disk)
    (world.root / "twin").hardlink_to(world.outside / "file")
    assert "No space left" in (await world.run("echo x > twin", PROJECT)).text
    assert world.project.read("twin") == "theirs"
