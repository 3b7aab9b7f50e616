from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ctor_desktop.ui.widgets import style, theme
from tests.support.model_server import Call, Hang
from tests.ui.story import PATH, PLAN

FIELD = "Type a command or a session's name"


@pytest.fixture
def usual_look(styled):
    yield
    style.apply(styled)


def menus(window):
    window.action("View", "Keyboard shortcuts")
    return [menu.actions() for menu in window.main.menu_bar.findChildren(QMenu)]


def keys(window):
    shortcuts = (key for menu in menus(window) for action in menu for key in action.shortcuts())
    return [key.toString() for key in shortcuts]


@pytest.mark.parametrize("shortcut", ["Ctrl+K", "Ctrl+Shift+P"])
def test_the_palette_runs_a_menus_action(window, shortcut):
    window.find("Change model")
    window.press(shortcut, "Message")
    assert "Stop" not in window.entries("Command palette")
    window.type(FIELD, "mode pl")
    window.press("Return", FIELD)
    window.find("Exit plan mode")
    assert not window.has("Command palette")


def test_the_palette_goes_to_a_closed_session(window, model):
    model.play(Call("rename_session", title="An errand"))
    window.send("hello")
    window.shows("Done.")
    window.click("Close tab")
    window.until(lambda: "An errand" in window.entries("Past sessions"))
    window.menu("View", "Command palette")
    window.type(FIELD, "errand")
    window.press("Return", FIELD)
    window.shows("Done.")


def test_no_key_or_mnemonic_has_two_meanings(window):
    assert len(set(keys(window))) == len(keys(window))
    for menu in menus(window):
        letters = [QKeySequence.mnemonic(action.text()).toString() for action in menu if "&" in action.text()]
        assert len(set(letters)) == len(letters)


def test_the_sheet_and_the_manual_list_every_key(window):
    window.menu("View", "Keyboard shortcuts")
    manual = (Path(__file__).parents[2] / "docs/window.md").read_text(encoding="utf-8")
    for key in keys(window):
        assert QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) in window.text()
        assert (f"``{key} ``" if "`" in key else f"`{key}`") in manual


def test_zoom_and_theme_apply_at_once_and_are_remembered(usual_look, window, launch, styled):
    def look():
        sizes = (window.find(name).font().pixelSize() for name in ("Message", "Mode"))
        return *sizes, window.main.grab().toImage().pixelColor(1270, 400).name()

    window.menu("View", "Zoom in")
    window.press("Ctrl+=", "Message")
    window.menu("View", "Dark theme")
    window.until(lambda: look() == (16, 15, theme.DARK.page))
    window.quit()
    style.apply(styled)
    window = launch()
    assert look() == (16, 15, theme.DARK.page)
    window.menu("View", "Reset zoom")
    window.menu("View", "System theme")
    window.until(lambda: look() == (14, 13, theme.LIGHT.page))


def test_the_session_menu_opens_the_plans_and_the_run(window, model, project):
    project.write(PATH, PLAN)
    model.play(Hang())
    window.send(f"/plan execute {PATH}")
    for action, title in (("Plans", "Plans"), ("Show run", "Run")):
        window.menu("Session", action)
        assert window.main.dock.isVisible()
        assert window.main.dock.windowTitle() == title
