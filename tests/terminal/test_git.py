import pytest

from tests.support.model_server import Call, Say
from tests.support.project import GREET
from tests.support.terminal import ctor


@pytest.mark.long
def test_a_session_works_apart_and_is_read_committed_merged_and_pushed(project, model, base):
    project.git("clone", "-q", "--bare", ".", str(bare := base / "remote.git"))
    project.git("remote", "add", "origin", str(bare))
    model.play(Call("edit_file", path="greet.py", old="Hello", new="Hi"), Say("Changed."), Say("Say Hi"), Say("Say Hi"))
    assert ctor(project, "--worktree", "--permission-mode", "accept-edits", "say Hi")[0] == 0
    assert '+    return "Hi " + name' in ctor(project, "--resume", "/diff")[1]
    status, output = ctor(project, "--resume", "--merge", "--push")
    assert (status, "uncommitted changes in greet.py" in output, "Pushed" in output) == (1, True, False)
    assert (ctor(project, "--resume", "--commit")[0], project.read("greet.py")) == (3, GREET)
    status, output = ctor(project, "--resume", "--push", "--merge", "--commit", answers=["y"])
    assert (status, "Merged ctor/session into main." in output) == (0, True)
    assert project.git("-C", str(bare), "log", "--format=%s", "main") == "Say Hi\nBegin\n"


@pytest.mark.long
def test_diff_prints_what_is_uncommitted(project, model):
    project.write("README.md", "# greet\n\nSays hi.\n")
    status, output = ctor(project, "/diff")
    assert (status, output.splitlines()[-2:], model.requests) == (0, ["-Says hello.", "+Says hi."], [])
