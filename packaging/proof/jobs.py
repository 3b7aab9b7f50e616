"""The main job, as each way of installing must do it."""

from desktop import until

from tests.support import script
from tests.support.model_server import Call, Hang

ENTRY = "/usr/share/applications/ctor-desktop.desktop"


def launch(root, entry=ENTRY, folder="", **variables):
    """As a desktop does it."""
    assert root.start(f"gio launch {entry} {folder}", **variables).wait() == 0


def in_the_terminal(root, model, project, command):
    model.play(*script.draft(), *script.first_task(), *script.second_task())
    root.run(f'cd "$PROJECT" && {command} /plan shout', stdin="2\n")
    assert script.ticks(project) == 3
    assert len(project.subjects()) == 3


def in_the_window(root, model, project, desktop, entry=ENTRY):
    launch(root, entry)
    desktop.click("Open folder", "button")
    desktop.find("Open folder", "dialog")
    desktop.type(f"{project.inside}\n")
    desktop.find("Message")
    desktop.click("Session", "menu item")
    desktop.click("Plan mode", "menu item")
    desktop.find("Exit plan mode")

    scribble = Call("shell", command="echo scribble > greet.py && cat greet.py && id -un")
    model.play(scribble, *script.draft(), *script.first_task(), halfway := Hang())
    desktop.click("Message")
    desktop.type("Shout the greeting\n")
    desktop.find("Approve plan")
    assert "scribble\nuser" in scribble.result
    assert project.git("status", "--short") == "?? plan/"

    desktop.click("Approve plan")
    until(halfway.reached.is_set, "the first task")
    desktop.press("ctrl+q")
    until(lambda: not desktop.screen.windows(), "the window to close")
    assert (script.ticks(project), len(project.subjects())) == (2, 2)

    asked = len(model.requests)
    launch(root, entry)
    desktop.find("Resume", "button")
    assert (desktop.value("Plan progress"), len(model.requests)) == (2, asked)
    model.play(*script.second_task())
    desktop.click("Resume", "button")
    until(lambda: "It shouts." in desktop.text("Conversation"), "the summary")
    assert (desktop.value("Plan progress"), script.ticks(project), len(project.subjects())) == (3, 3, 3)
    assert not project.git("status", "--short")
