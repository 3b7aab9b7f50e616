"""What goes wrong around a run: the disk, the project, the repository, the journal and the app itself."""

import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from ctor_desktop.modes import Mode
from ctor_desktop.protocol import commands as c
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from ctor_desktop.workspace.paths import log_path
from tests.support.model_server import Call, Raw, Say
from tests.support.model_streams import STREAMS, sse
from tests.support.script import PATH, PLAN, finish, first_task, second_task, ticks
from tests.support.terminal import ctor

pytestmark = pytest.mark.anyio

CTOR = f"{shlex.quote(sys.executable)} -P -m ctor_desktop.cli"


def with_mounts(project, mounts, script):
    command = ["bwrap", "--dev-bind", "/", "/", *map(str, mounts), "--chdir", project.root, "sh", "-c", script]
    output = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120
    ).stdout
    assert "Traceback" not in output
    assert "unexpected error" not in output
    return output


async def halfway(core):
    """The first task's work is done, and its last step is still to be finished."""
    core.project.write(PATH, PLAN)
    tab = await core.open(Mode.AUTO)
    await tab.say(f"/plan execute {PATH}", *first_task()[:3], Say("Ready?"))
    return tab


def test_a_full_data_disk_ends_the_turn_and_the_session_goes_on_later(project, model, home):
    (data := home / "ctor").mkdir()
    model.play(fill := Call("shell", command=f"cat /dev/zero > {data}/filler"), Say("Room again."))
    script = f"{CTOR} --yolo first; echo status $?; rm {data}/filler; {CTOR} --resume second"
    output = with_mounts(project, ["--size", 4_000_000, "--tmpfs", data], script)
    assert "free space" in output
    assert "status 1" in output
    assert "Room again." in output
    assert ("first" in str(model.requests[-1]), "Interrupted" in fill.result) == (True, True)


def test_a_full_project_disk_leaves_the_file_whole(project, model):
    grow = Call("edit_file", path="small/a.txt", old="kept", new="x" * 200_000)
    model.play(grow)
    script = f"echo kept > small/a.txt; {CTOR} --yolo go; cat small/a.txt; ls -A small"
    (project.root / "small").mkdir()
    assert with_mounts(project, ["--size", 65536, "--tmpfs", project.root / "small"], script).endswith("kept\na.txt\n")
    assert "No space left" in grow.result


def test_a_read_only_project_is_named(project, model):
    project.write(PATH, "- [ ] Step\n")
    model.play(write := Call("write_file", path="a", content="x"), finish(1))
    output = with_mounts(project, ["--ro-bind", project.root, project.root], f"{CTOR} --yolo '/plan execute {PATH}'")
    assert "Read-only file system" in write.result
    assert f"{PATH} is read-only" in output


async def test_a_project_that_vanishes_mid_turn_is_named_and_not_made_anew(core, project):
    tab = await halfway(core)
    await tab.say("go", Call("shell", command="ls", unsandboxed=True), finish(2))
    shutil.move(project.root, moved := project.root.with_name("moved"))
    await tab.do(c.SetMode, Mode.BYPASS)
    await tab.rest()
    assert "does not exist" in tab.events(e.CallFinished)[-1].output
    assert not project.root.exists()
    shutil.move(moved, project.root)
    await tab.say("it is back", finish(2), *second_task())
    assert project.subjects() == ["Begin", "Add shouting", "Document it"]


async def test_after_a_switch_of_branch_the_commit_goes_on_the_current_head(core, project):
    tab = await halfway(core)
    project.git("switch", "-qc", "other")
    project.write("theirs.txt", "x")
    project.git("add", "theirs.txt")
    project.git("commit", "-qm", "Theirs")
    await tab.say("go", finish(2), Say("More?"))
    assert project.subjects() == ["Begin", "Theirs", "Add shouting"]
    assert project.git("log", "--format=%s", "main") == "Begin\n"


@pytest.mark.parametrize(
    ("name", "words"), [("MERGE_HEAD", "merge"), ("rebase-merge/head-name", "rebase"), ("index.lock", "index.lock")]
)
async def test_a_busy_repository_is_left_alone_and_the_work_stays(core, project, name, words):
    tab = await halfway(core)
    project.write(f".git/{name}", project.git("rev-parse", "HEAD"))
    await tab.say("go", finish(2), Say("More?"))
    assert words in tab.events(e.TaskClosed)[0].problem
    assert (ticks(project), project.subjects(), project.has(f".git/{name}")) == (2, ["Begin"], True)
    assert "upper" in project.read("greet.py")


@pytest.mark.parametrize("damage", ["newer", "rubbish", "record"])
async def test_a_journal_that_cannot_be_read_is_named_and_left_as_it_is(core, home, damage):
    tab = await core.open()
    await tab.say("hello")
    await core.runtime.close()
    path = home / "ctor/journal.sqlite"
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA user_version = 99" if damage == "newer" else "UPDATE events SET event = '{'")
    if damage == "rubbish":
        path.write_bytes(b"rubbish" * 999)
    before = path.read_bytes()
    tab = await core.restart(tab)
    assert str(path) in tab.signals(s.OpenFailed)[0].reason
    assert path.read_bytes() == before


async def test_the_terminal_works_beside_an_open_session_but_not_in_it(core, project):
    tab = await core.open()
    await tab.say("in the window")
    status, output = ctor(project, "--resume", "me too")
    assert (status, "open in another window" in output) == (1, True)
    assert ctor(project, "in the terminal")[0] == 0
    await tab.say("and again")
    await core.runtime.handle(c.ListSessions())
    assert [each.title for each in core.outputs[-1].sessions] == ["in the window", "in the terminal"]


@pytest.mark.parametrize("protocol", STREAMS)
async def test_a_stream_cut_at_any_byte_runs_nothing(core, model, project, monkeypatch, request, protocol):
    monkeypatch.setenv("CTOR_PROTOCOL", protocol)
    monkeypatch.setattr("ctor_desktop.models.client.BACK_OFF", [0] * 100_000)
    whole = sse(STREAMS[protocol]("Writing.", [Call("write_file", path="half", content="x")]))
    ending = whole.rindex(b"tool_calls" if protocol == "chat" else b"event: ")  # the event that says it is whole
    cuts = range(0, ending, 1 if request.config.getoption("long") else 41)
    tab = await core.open(Mode.BYPASS)
    await tab.say("go", *[Raw(whole[:cut]) for cut in cuts], Say("Whole."))
    assert (len(tab.signals(s.Retrying)), project.has("half")) == (len(cuts), False)
    assert [reply.text for reply in tab.events(e.Replied)] == ["Whole."]


async def test_an_unexpected_error_ends_one_turn_and_logs_no_key(core, monkeypatch):
    async def broken(*_):
        raise KeyError("surprise")

    tab, other = await core.open(), await core.open()
    monkeypatch.setattr("ctor_desktop.tools.read.ListDir.run", broken)
    await tab.say("go", Call("list_dir"))
    assert str(log_path()) in tab.state.last_turn.error
    assert "KeyError: 'surprise'" in log_path().read_text()
    assert "sk-scripted" not in log_path().read_text()
    core.outputs.clear()
    for each in (tab, other):
        assert (await each.call("read_file", path="greet.py")).outcome == "ok"
