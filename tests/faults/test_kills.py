"""`kill -9` at random moments of the main job, again and again until the job is done."""

import json
import os
import random
import select
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import Journal
from ctor_desktop.workspace.paths import data_folder
from tests.support.model_server import Call, Calls, Say, transcript
from tests.support.script import PATH, PLAN, first_task, second_task, ticks

KILLS = 10  # for each seed and front end
PATIENCE = 60
PERSONS_STATUS = " M notes.txt\nA  staged.txt\n?? untracked.txt\n"


@pytest.fixture(scope="module")
def zygote():
    command = [sys.executable, "-m", "tests.faults.zygote"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        yield process
        process.stdin.close()


def next_reply(project, request):
    """A kill loses replies, so this model follows the project's state and not a script."""
    notes = [text for kind, _, text in transcript(request) if kind == "user" and "[CTOR]" in text and " mode" in text]
    if "Plan mode is on" in notes[-1]:
        return Call("exit_plan_mode", path=PATH) if project.has(PATH) else Call("write_file", path=PATH, content=PLAN)
    write, red, edit, green = first_task()
    document, last, _ = second_task()
    steps = [
        red if project.has("check.sh") else write,
        green if "upper" in project.read("greet.py") else edit,
        last if "loudly" in project.read("README.md") else document,
        None,
    ]
    return steps[ticks(project)]


def processes_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink().is_relative_to(folder):
                found.append((process / "cmdline").read_bytes())
    return found


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.001)
    return condition()


def stored_records():
    with closing(Journal(data_folder())) as journal:
        return [record for each in journal.sessions() for record in journal.records(each.id)]


def check_promises(project, shown):
    assert wait_for(lambda: not processes_in(project.root)), processes_in(project.root)
    records = stored_records()
    events = [record.event for record in records]
    assert set(shown.read_text().splitlines()) <= {f"{record.session} {record.number}" for record in records}
    assert [event for event in events if isinstance(event, e.TurnEnded) and event.error] == []  # a valid history
    proven = {event.number for event in events if isinstance(event, e.StepSettled) and event.evidence}
    assert not project.has(PATH) or ticks(project) <= len(proven)
    assert any(isinstance(event, e.RunStarted) for event in events) or not project.has("check.sh")
    assert len(project.subjects()) == len(set(project.subjects()))
    assert [project.read(f"{name}.txt") for name in ("notes", "staged", "untracked")] == ["mine"] * 3
    return events


@pytest.mark.seeds(1, 35)
@pytest.mark.parametrize("front_end", ["terminal", "window"])
def test_nothing_is_lost_or_done_twice(zygote, project, model, base, monkeypatch, front_end, seed, record_property):
    project.write("notes.txt", "old")
    project.commit("Notes")
    for name in ("notes", "staged", "untracked"):
        project.write(f"{name}.txt", "mine")
    project.git("add", "staged.txt")
    answer = model.answer

    def following(request):
        refusal, call = answer(request), next_reply(project, request)
        return refusal if not isinstance(refusal, Say) else Calls(call) if call else Say("It shouts.")

    monkeypatch.setattr(model, "answer", following)
    chance, events, kills = random.Random(f"{front_end} {seed}"), [], 0
    shown, output = project.write("../shown", ""), base / "output"
    job = {"env": dict(os.environ), "cwd": str(project.root), "shown": str(shown), "output": str(output)}
    while not any(isinstance(event, e.RunFinished) for event in events):
        message = "" if any(isinstance(event, e.Said) for event in events) else "/plan shout"
        zygote.stdin.write(json.dumps(job | {"front_end": front_end, "message": message}).encode() + b"\n")
        pid, moment = int(zygote.stdout.readline()), shown.read_text().count("\n") + chance.randint(1, 18)

        def ended():
            return select.select([zygote.stdout], [], [], 0)[0]

        if kills < KILLS:
            wait_for(lambda: ended() or shown.read_text().count("\n") >= moment)  # noqa: B023
            time.sleep(chance.choice([0, 0.003, 0.02, 0.1]) * chance.random())
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        status = int(zygote.stdout.readline())
        assert status in (0, -signal.SIGKILL), output.read_text()
        kills += status != 0
        events = check_promises(project, shown)

    record_property("kills", kills)
    assert project.subjects()[2:] == ["Add shouting", "Document it"], [e for e in events if getattr(e, "problem", "")]
    assert project.files_of("HEAD~") == {"check.sh", "greet.py", PATH}
    assert project.files_of() == {"README.md", PATH}
    assert (project.git("status", "--short"), ticks(project)) == (PERSONS_STATUS, 3)
