import json
import signal
import time
from contextlib import closing

import pytest

from ctor_desktop.protocol.events import TurnEnded
from ctor_desktop.store.journal import Journal
from ctor_desktop.system.paths import data_folder
from tests.support.core import configure
from tests.support.model_server import Call, Calls, Say, failure
from tests.support.script import PATH, PLAN, draft, finish, first_task, second_task, ticks
from tests.support.terminal import ctor, start


def test_a_review_waits_for_a_later_run(project, model):
    model.play(*draft(), *draft(PLAN.replace("Say so", "Mention it")), *first_task(), *second_task())
    status, output = ctor(project, "/plan shout", answers=["yes", "feedback: 再短一點: a bit"])
    assert (status, ticks(project)) == (3, 0)
    assert "not one of the answers" in output
    assert model.heard("再短一點: a bit")
    session = ctor(project, "--sessions")[1].split()[0]
    status, output = ctor(project, "--session", session, answers=["2"])
    assert "Mention it" in output
    assert "3 of 3 steps done" in output
    assert (status, project.subjects()) == (0, ["Begin", "Add shouting", "Document it"])


def test_calls_that_were_dropped_are_not_shown(project, model):
    miss = Call("read_file", path="absent")
    model.play(Calls(Call("list_dir"), miss, finish(1), Call("shell", command="touch later")))
    lines = ctor(project, "go")[1].splitlines()
    assert [line.split()[:2][-1] for line in lines if line.startswith("•")] == ["list_dir", "read_file"]
    assert not any("Not run" in line for line in lines)


def test_approvals_and_questions_are_read_by_line(project, model):
    ask = Call("ask_user", questions=[{"question": "Which?", "options": ["red", "blue"]}, {"question": "Why?"}])
    shells = [Call("shell", command=f"touch {name}") for name in "abc"]
    model.play(ask, *shells, Say("Bell \x1b[2J"))
    status, output = ctor(project, "go", answers=["2", "because", "y", "n: not b"])
    assert ask.result == "Which?\nAnswer: blue\n\nWhy?\nAnswer: because"
    assert [project.has(name) for name in "abc"] == [True, False, False]
    assert "not b" in shells[1].result
    assert "nobody is there" in shells[2].result
    assert (status, output.splitlines()[-1]) == (0, "Bell \\x1b[2J")


@pytest.mark.parametrize(
    "ending",
    [
        signal.SIGKILL,
        signal.SIGTERM,
        *(pytest.param(each, marks=pytest.mark.long) for each in (signal.SIGHUP, signal.SIGINT)),
    ],
)
def test_an_ended_run_resumes_and_repeats_no_command(project, model, base, ending):
    project.write(PATH, PLAN)
    cut = Call("shell", command="echo once >> ran; touch ../began; sleep 600")
    model.play(*first_task(), cut, *second_task())
    with start(project, "--yolo", f"/plan execute {PATH}") as process:
        while process.poll() is None and not (base / "began").exists():
            time.sleep(0.02)
        process.send_signal(ending)
    assert process.returncode == (-ending if ending == signal.SIGKILL else 128 + ending)
    with closing(Journal(data_folder())) as journal:
        last = journal.records(journal.sessions()[0].id)[-1].event
    assert (last == TurnEnded("stopped")) == (ending != signal.SIGKILL)
    status, _ = ctor(project, "--resume")
    assert (status, project.read("ran")) == (0, "once\n")
    assert "Interrupted" in cut.result
    assert project.subjects() == ["Begin", "Add shouting", "Document it"]


def test_uncommitted_changes_are_named_and_a_conflict_waits_for_resume(project, model):
    mine = project.read("greet.py").replace("Hello", "Hi")
    project.write("greet.py", mine)
    project.write(PATH, PLAN)
    model.play(*first_task(), *second_task())
    status, output = ctor(project, "--yolo", f"/plan execute {PATH}")
    assert ("leaves out your uncommitted changes in greet.py" in output, "has not landed" in output) == (True, True)
    assert (status, project.read("greet.py"), project.subjects()) == (3, mine, ["Begin"])
    project.git("stash", "-q")
    assert (ctor(project, "--resume")[0], len(project.subjects())) == (0, 3)


@pytest.mark.parametrize(("answer", "files"), [("y", {"a", "b"}), ("n", set()), ("2", {"b"})])
def test_files_are_chosen_by_number(project, model, answer, files):
    configure(plan={"checkout": "in-place"})
    project.write(PATH, "- [ ] Step\n")
    model.play(Call("shell", command="touch a b"), finish(1))
    assert ctor(project, "--yolo", f"/plan execute {PATH}", answers=["3", answer])[0] == 0
    assert (project.files_of(), project.has("a")) == (files | {PATH}, True)


def test_a_skipped_step_is_an_open_one(project, model):
    project.write(PATH, "- [ ] By hand\n")
    model.play(finish(1, blocked="It needs a person."))
    assert ctor(project, f"/plan execute {PATH}", answers=["skip"])[0] == 3


def test_a_failed_request_is_an_error(project, model):
    model.play(failure("Incorrect API key", 401))
    status, output = ctor(project, "hello")
    assert status == 1
    assert "Incorrect API key" in output


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ([], 2, "give a MESSAGE"),
        (["--resume"], 1, "no session to resume"),
        (["--session", "none", "hi"], 1, "no session none"),
        (["--project", "gone", "hi"], 1, "not a folder"),
        (["hi"], 1, "CTOR_BASE_URL"),
        (["--inspect", "none.md"], 1, "does not exist"),
    ],
)
def test_what_is_missing_is_named(project, arguments, status, words):
    result = ctor(project, *arguments)
    assert result[0] == status
    assert words in result[1]


def test_inspect_needs_no_model(project):
    project.write(PATH, PLAN.replace("[ ]", "[x]", 1))
    shown = json.loads(ctor(project, "--inspect", PATH)[1])
    assert (shown["title"], shown["done"], shown["total"]) == ("Shout the greeting", 1, 3)


def test_a_projects_settings_count_once_they_are_trusted(project, model):
    project.write(".ctor/settings.json", '{"permissions": {"allow": ["shell(touch *)"]}}')
    model.play(Call("shell", command="touch a"), Say("No."), Call("shell", command="touch b"))
    assert "ctor --trust" in ctor(project, "go")[1]
    assert "shell(touch *)" in ctor(project, "--trust", answers=["y"])[1]
    ctor(project, "go")
    assert (project.has("a"), project.has("b")) == (False, True)


def test_the_turn_stops_when_the_reader_has_gone(project, model):
    model.play(Call("shell", command="until [ -e go ]; do sleep 0.05; done"), Call("shell", command="sleep 100"))
    with start(project, "--yolo", "go") as process:
        assert "shell" in next(line for line in process.stdout if "•" in line)
        process.stdout.close()
        project.write("go", "")
        assert process.wait(60) == 141
    with closing(Journal(data_folder())) as journal:
        assert journal.records(journal.sessions()[0].id)[-1].event == TurnEnded("stopped")
