"""The chat and the message box, with the real core behind them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage

from ctor_desktop.modes import Mode
from tests.support.model_server import Call, Say


def test_a_commands_output_shows_while_it_runs(model, project, launch):
    window = launch(project.root, Mode.BYPASS)
    model.play(Call("shell", command="echo $((6 * 7000)); sleep 600"))
    window.send("Build it")
    window.shows("42000")
    window.click("Stop")
    window.shows("Stopped")


def test_a_mention_and_a_pasted_image_go_with_the_message(model, project, launch):
    (project.root / "my notes.txt").write_text("the gist")
    window = launch(project.root)
    model.play(Say("Ready."))
    window.send("Hello")
    window.shows("Ready.")
    window.type("Message", "Read @mynot")
    window.find("Files")
    window.press("Tab", "Message")
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    QGuiApplication.clipboard().setImage(image)
    window.find("Message").paste()
    window.holds("Message", 'Read @"my notes.txt" @pasted-1.png ')
    model.play(Say("Seen."))
    window.click("Send")
    window.shows("\npasted-1.png\nSeen.")
    assert model.heard("the gist")


def test_the_draft_outlives_a_recalled_message_and_a_restart(window, model, launch):
    model.play(Say("One."), Say("Two."))
    window.send("Count")
    window.shows("One.")
    window.type("Message", "half a thought")
    window.press("Up", "Message")
    window.holds("Message", "Count")
    window.press("Return", "Message")
    window.shows("Two.")
    window.holds("Message", "half a thought")
    window.press("Up", "Message")
    window.holds("Message", "Count")
    window.quit()
    launch().holds("Message", "half a thought")
