"""`kill -9` at random moments of the main job, again and again until it is done, while a person works on."""

import random
import signal
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from ctor_desktop.protocol import events as e
from ctor_desktop.store.journal import Journal
from ctor_desktop.system.paths import data_folder
from tests.faults import front_ends
from tests.support.model_server import Call, Calls, Say, transcript
from tests.support.person import Worker, failing_commits, with_stashing_hook
from tests.support.script import CHECKS, PATH, PLAN, finish, ticks
from tests.support.terminal import fork

KILLS = 10  # for each seed and front end
PATIENCE = 60
DELAYS = [0, 0.003, 0.02, 0.1, 0.4]  # after a record; the longer ones reach into a copy, a hook or a landing


def next_reply(project, request):
    """A kill loses replies, so this model follows the project's state and not a script."""
    notes = [text for kind, _, text in transcript(request) if kind == "user" and "[CTOR]" in text and " mode" in text]
    if "Plan mode is on" in notes[-1]:
        return Call("exit_plan_mode", path=PATH) if project.has(PATH) else Call("write_file", path=PATH, content=PLAN)
    work = [
        Call("shell", command="echo 'grep -q upper greet.py || { echo quiet; exit 1; }' > check.sh"),
        Call("edit_file", path="greet.py", old="+ name\n", new="+ name.upper()\n"),
        Call("edit_file", path="README.md", old="hello.", new="hello loudly."),
    ]
    if (done := ticks(project)) == len(work):
        return None
    last = request["messages"][-1]
    worked = last["role"] == "tool" and not any(
        word in str(last["content"]) for word in ("Step ", "Interrupted", "approved")
    )
    return finish(done + 1) if worked else work[done]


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


def check_promises(project, person, shown):
    assert wait_for(lambda: not processes_in(project.root)), processes_in(project.root)
    records = stored_records()
    events = [record.event for record in records]
    assert set(shown.read_text().splitlines()) <= {f"{record.session} {record.number}" for record in records}
    assert [event for event in events if isinstance(event, e.TurnEnded) and event.error] == []  # a valid history
    proven = {event.number for event in events if isinstance(event, e.StepSettled) and event.evidence}
    assert not project.has(PATH) or ticks(project) <= len(proven)
    assert any(isinstance(event, e.RunStarted) for event in events) or not project.has("check.sh")
    assert len(project.subjects()) == len(set(project.subjects()))
    assert list((project.root / ".git").rglob("*.lock")) == []
    person.check()
    return events


@pytest.mark.seeds(1, 35)
@pytest.mark.parametrize("front_end", [pytest.param("terminal", marks=pytest.mark.long), "window"])
@pytest.mark.slow
def test_nothing_is_lost_or_done_twice(project, model, base, monkeypatch, front_end, seed, record_property):
    project.write(".gitignore", "packages\n")
    for number in range(300):
        project.write(f"packages/{number % 10}/{number}.js", "x")
    person = Worker(project, random.Random(f"person {front_end} {seed}"))
    with_stashing_hook(project)
    answer = model.answer

    def following(request):
        refusal, call = answer(request), next_reply(project, request)
        return refusal if not isinstance(refusal, Say) else Calls(call) if call else Say("It shouts.")

    monkeypatch.setattr(model, "answer", following)
    chance, events, kills = random.Random(f"{front_end} {seed}"), [], []
    shown, output = project.write("../shown", ""), base / "output"
    while not any(isinstance(event, e.RunFinished) for event in events):
        message = "" if any(isinstance(event, e.UserMessage) for event in events) else "/plan shout"
        moment = shown.read_text().count("\n") + chance.randint(1, 18)
        process = fork(project, front_ends.run, (front_end, message, shown), front_ends.ANSWERS, output)

        def due():
            if len(kills) < KILLS and person.chance.random() < 0.003:
                person.act()
            return not process.is_alive() or shown.read_text().count("\n") >= moment  # noqa: B023

        if len(kills) < KILLS:
            wait_for(due)
            time.sleep(chance.choice(DELAYS) * chance.random())
            if chance.random() < 0.3:
                person.act()
            process.kill()
        process.join()
        status = process.exitcode
        assert status in (0, 3, -signal.SIGKILL), output.read_text()
        assert status != 3 or len(kills) < KILLS, output.read_text()  # only the person's git can hold a run up
        events = check_promises(project, person, shown)
        if status < 0:
            kills.append(type(events[-1]).__name__ if events else "")
            person.act()

    record_property("kills", kills)
    ours = project.git("log", "--reverse", "--format=%H", "--grep=^Plan-Task:").split()
    assert [project.files_of(commit) for commit in ours] == [{"check.sh", "greet.py", PATH}, {"README.md", PATH}]
    assert (failing_commits(project, CHECKS), ticks(project)) == ([], 3)
    assert "upper()  # tidy\n" in project.read("greet.py")
    assert project.git("status", "--short", "check.sh", "README.md", "plan") == ""
    assert "upper" not in project.git("diff", "HEAD", "--unified=0")
