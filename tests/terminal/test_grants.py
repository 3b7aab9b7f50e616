"""`ctor` offers grants in the review, at a first connection and when a run is blocked."""

import socket

import pytest

from ctor_desktop.store.grants import granted
from tests.support.model_server import Call, Say
from tests.support.script import PATH, draft, finish, ticks
from tests.support.terminal import ctor, start

PLAN = "# Change\n\n## Task 1: Do it\n\n- [ ] Write it.\n  Verify: `{check}`\n"


def test_a_first_connection_asks_and_the_review_offers_what_a_tried_check_lacked(project, model):
    project.write(".env", "MODE=test\n")
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        connect = Call("shell", command=f"bash -c ': </dev/tcp/127.0.0.1/{port}' && echo reached")
        model.play(connect, *draft(PLAN.format(check="grep MODE .env")))
        status, output = ctor(project, "/plan change", answers=["a", "try", "n", "try", "grant"])
    assert "outside that promise" in output
    assert f"Always allow port({port}) in this project" in output
    assert "reached" in connect.result
    assert output.count("Fails now: grep MODE .env\n\nThe sandbox did not let commands do this:\n  1  Read the") == 2
    assert "Already passes: grep MODE .env" in output
    assert (status, granted(project.root)) == (3, ("env_file(.env)", f"port({port})"))


@pytest.mark.slow
def test_a_late_answer_to_a_withdrawn_question_allows_nothing_else(project, model):
    def wait_for(words):
        assert any(words in line for line in process.stdout)

    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"bash -c ': </dev/tcp/127.0.0.1/{server.getsockname()[1]}'"
        first, second = (f"until [ -e {name} ]; do sleep 0.02; done" for name in ("late", "go"))
        outside = Call("shell", command="touch allowed", unsandboxed=True)
        model.play(Call("shell", command=f"{connect} & {first}"), Call("shell", command=second), outside)
        with start(project, "--permission-mode", "auto", "Test.") as process:
            wait_for("Deny, and say why")
            project.write("late", "")
            wait_for("no longer needs an answer")
            process.stdin.write("y\n")
            process.stdin.close()
            wait_for("No question was waiting for this answer: y")
            project.write("go", "")
            process.stdout.read()
    assert ("nobody is there to ask" in outside.result, project.has("allowed")) == (True, False)


def test_the_review_offers_once_what_planning_lacked(project, model):
    project.write(".env", "MODE=test\n")
    model.play(Call("shell", command="grep MODE .env"), *draft(PLAN.format(check="test -e new.txt")))
    _, output = ctor(project, "/plan change", answers=["try", "grant"])
    assert output.count("The sandbox did not let commands do this") == 1
    assert granted(project.root) == ("env_file(.env)",)


def test_a_blocked_run_grants_only_what_is_chosen(project, model):
    project.write(".env", "MODE=test\n")
    project.write(".env.local", "MODE=mine\n")
    project.write(PATH, PLAN.format(check="cat .env .env.local | grep MODE"))
    write = Call("write_file", path="a.txt", content="new\n")
    model.play(write, finish(1), finish(1, blocked="It is hidden."), finish(1), Say("Done."))
    arguments = "--permission-mode", "auto", f"/plan execute {PATH}"
    status, output = ctor(project, *arguments, answers=["grant: 3", "grant: 2"])
    assert "Run outside the sandbox, with all your rights: cat .env" in output
    assert output.count("not one of the answers") == 1
    (rule,) = granted(project.root)
    assert f"  2  Read the env file {rule.removeprefix('env_file(')[:-1]}\n" in output
    assert (status, ticks(project)) == (0, 1)
