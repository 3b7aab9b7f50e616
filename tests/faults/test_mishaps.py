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
from ctor_desktop.protocol import requests as r
from ctor_desktop.protocol import signals as s
from ctor_desktop.system.paths import log_path
from tests.support.core import configure
from tests.support.model_server import Call, Raw, Say
from tests.support.model_streams import STREAMS, sse
from tests.support.project import GREET
from tests.support.script import PATH, PLAN, finish, first_task, second_task, ticks
from tests.support.terminal import ctor

pytestmark = pytest.mark.anyio

CTOR = f"{shlex.quote(sys.executable)} -P -m ctor_desktop.cli"


def with_mounts(project, mounts, script):
    command = ["bwrap", "--dev-bind", "/", "/", *map(str, mounts), "--chdir", project.root, "sh", "-c", script]
    output = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600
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


@pytest.mark.slow
def test_a_full_data_disk_ends_the_turn_and_the_session_goes_on_later(project, model, home):
    (data := home / "ctor").mkdir()
    model.play(fill := Call("shell", command=f"cat /dev/zero > {data}/filler"), Say("Room again."))
    script = f"{CTOR} --yolo first; echo status $?; rm {data}/filler; {CTOR} --resume second"
    output = with_mounts(project, ["--size", 4_000_000, "--tmpfs", data], script)
    assert "free space" in output
    assert "status 1" in output
    assert "Room again." in output
    assert ("first" in str(model.requests[-1]), "Interrupted" in fill.result) == (True, True)


@pytest.mark.slow
def test_a_full_project_disk_leaves_the_file_whole(project, model):
    grow = Call("edit_file", path="small/a.txt", old="kept", new="x" * 200_000)
    model.play(grow)
    script = f"echo kept > small/a.txt; {CTOR} --yolo go; cat small/a.txt; ls -A small"
    (project.root / "small").mkdir()
    assert with_mounts(project, ["--size", 65536, "--tmpfs", project.root / "small"], script).endswith("kept\na.txt\n")
    assert "No space left" in grow.result


@pytest.mark.slow
def test_a_full_disk_during_landing_costs_the_person_nothing(project, model, base, request):
    """The project's disk gains room little by little, so that one write after another is the one that fails."""
    attempts, step = (20, 4) if request.config.getoption("long") else (2, 400)
    project.write("greet.py", f"{GREET}\n\n# The end\n")
    project.commit()
    project.write("greet.py", f"{GREET}\n\n# The end\n# mine\n")
    project.write("staged.txt", "staged\n")
    project.git("add", "staged.txt")
    project.write(PATH, "- [ ] Shout in `greet.py`.\n  Verify: `grep -q upper greet.py`\n")
    model.play(Call("edit_file", path="greet.py", old="+ name", new="+ name.upper()"), Say("Ready?"), Say("Ready?"))
    model.play(finish(1))
    shutil.copytree(project.root, before := base / "before")
    script = f"""
        cp -a {before}/. . && {CTOR} --yolo '/plan execute {PATH}'
        cat /dev/zero > .git/filler
        message=go
        for attempt in $(seq {attempts}); do
            {CTOR} --yolo --resume $message && break
            echo "MINE $(tail -1 greet.py) $(git --no-optional-locks diff --cached --name-only | xargs)"
            truncate --size -$((attempt * {step}))K .git/filler
            message=
        done
        rm .git/filler; git fsck --no-dangling && cp -a . {base}/after
    """
    output = with_mounts(project, ["--size", 1_000_000, "--tmpfs", project.root], script)
    assert ("No space left" in output, "usage:" in output) == (True, False)
    assert {line for line in output.splitlines() if line.startswith("MINE")} == {"MINE # mine staged.txt"}
    project.root = base / "after"
    assert (len(project.subjects()), ticks(project), project.files_of()) == (3, 1, {"greet.py", PATH})
    assert project.read("greet.py") == GREET.replace("+ name", "+ name.upper()") + "\n\n# The end\n# mine\n"
    assert project.git("status", "--short") == " M greet.py\nA  staged.txt\n"


@pytest.mark.slow
def test_a_read_only_project_is_named(project, model):
    configure(plan={"checkout": "in-place", "commit": False})
    project.write(PATH, "- [ ] Step\n")
    model.play(write := Call("write_file", path="a", content="x"), finish(1))
    output = with_mounts(project, ["--ro-bind", project.root, project.root], f"{CTOR} --yolo '/plan execute {PATH}'")
    assert "Read-only file system" in write.result
    assert f"{PATH} is read-only" in output


@pytest.mark.slow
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


@pytest.mark.slow
async def test_a_session_follows_its_project_once_the_person_points_to_it(core, project):
    tab = await halfway(core)
    shutil.move(project.root, moved := project.root.with_name("moved"))
    project.root = moved
    await tab.say("go")
    assert (tab.signals(s.ProjectMissing)[-1].missing, len(tab.signals(s.Returned))) == (True, 1)
    await tab.do(c.MoveProject, str(moved))
    await tab.say("go", finish(2), *second_task())
    assert (project.subjects(), ticks(project)) == (["Begin", "Add shouting", "Document it"], 3)
    await core.runtime.handle(c.ListSessions())
    assert [each.project for each in core.outputs[-1].sessions] == [str(moved)]


def test_the_terminal_follows_a_project_that_has_moved(project, model):
    ctor(project, "hello")
    session = ctor(project, "--sessions")[1].split()[0]
    shutil.move(project.root, moved := project.root.with_name("moved"))
    project.root = moved
    assert ctor(project, "--session", session, "again")[0] == 1
    assert ctor(project, "--session", session, "--project", ".", "again")[0] == 0
    assert ctor(project, "--resume", "once more")[0] == 0


@pytest.mark.parametrize(
    ("name", "words"), [("MERGE_HEAD", "merge"), ("rebase-merge/head-name", "rebase"), ("index.lock", "index.lock")]
)
@pytest.mark.slow
async def test_a_busy_repository_is_left_alone_until_it_is_idle(core, project, name, words):
    tab = await halfway(core)
    busy = project.write(f".git/{name}", project.git("rev-parse", "HEAD"))
    await tab.say("go", finish(2))
    assert words in tab.request.detail
    assert (ticks(project), project.subjects(), busy.exists(), project.read("greet.py")) == (1, ["Begin"], True, GREET)
    busy.unlink()
    shutil.rmtree(project.root / ".git/rebase-merge", ignore_errors=True)
    await tab.answer(r.Unblock("retry"), *second_task())
    assert project.subjects() == ["Begin", "Add shouting", "Document it"]


def test_with_no_room_for_the_copy_the_run_can_work_in_place(project, model, home):
    (checkouts := home / "ctor/checkouts").mkdir(parents=True)
    configure(plan={"copy_limit": 1})
    project.write(".git/info/exclude", "data\n")
    project.write("data/large", "x" * 3_000_000)
    project.write(PATH, PLAN)
    script = f"{CTOR} --yolo '/plan execute {PATH}'; echo status $?; ls -A {checkouts} | wc -l"
    output = with_mounts(project, ["--size", 2_000_000, "--tmpfs", checkouts], script)
    assert ("no room for a copy" in output, "Work in my folder" in output) == (True, True)
    assert (output.endswith("status 3\n0\n"), model.requests) == (True, [])


async def test_a_damaged_journal_is_set_aside_and_all_that_can_be_read_is_kept(core, project, home):
    hurt, whole = await core.open(), await core.open()
    for tab, words in ((hurt, "first"), (hurt, "second"), (whole, "other")):
        await tab.say(words)
    await core.runtime.close()
    with closing(sqlite3.connect(home / "ctor/journal.sqlite")) as database, database:
        database.execute("UPDATE events SET event = '{' WHERE event LIKE '%\"second\"%'")
    status, output = ctor(project, "--session", hurt.id, "hello")
    assert (status, "ctor --repair" in output) == (1, True)
    assert ctor(project, "--repair")[0] == 0
    assert len(list(home.glob("ctor/journal-damaged-*.sqlite"))) == 1
    assert [event.text for event in (await core.restart(hurt)).events(e.UserMessage)] == ["first"]
    assert (await core.open(session=whole.id)).records == whole.records


def test_a_journal_of_rubbish_is_set_aside_too(project, model, home):
    project.write(home / "ctor/journal.sqlite", b"rubbish" * 999)
    assert [ctor(project, *arguments)[0] for arguments in (["hello"], ["--repair"], ["hello"])] == [1, 0, 0]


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
@pytest.mark.slow
async def test_a_stream_cut_at_any_byte_runs_nothing(core, model, project, monkeypatch, request, protocol):
    monkeypatch.setenv("CTOR_PROTOCOL", protocol)
    monkeypatch.setattr("ctor_desktop.models.client.BACK_OFF", [0] * 100_000)
    whole = sse(STREAMS[protocol]("Writing.", [Call("write_file", path="half", content="x")]))
    ending = whole.rindex(b"tool_calls" if protocol == "chat" else b"event: ")  # the event that says it is whole
    cuts = range(0, ending, 1 if request.config.getoption("long") else 41)
    tab = await core.open(Mode.BYPASS)
    await tab.say("go", *[Raw(whole[:cut]) for cut in cuts], Say("Whole."))
    assert (len(tab.signals(s.Retrying)), project.has("half")) == (len(cuts), False)
    assert [reply.text for reply in tab.events(e.AssistantMessage)] == ["Whole."]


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
