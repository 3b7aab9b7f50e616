import stat

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QTabBar

from ctor_desktop.ui.widgets import style, theme
from tests.support.model_server import Call, Hang, Say
from tests.ui.story import review


def test_with_nothing_to_restore_it_offers_a_folder(model, project, launch):
    window = launch()
    window.shows("Welcome")
    window.click("Open folder")
    dialog = window.main.findChild(QFileDialog)
    dialog.setDirectory(str(project.root))
    dialog.accept()
    window.find("Message")
    assert window.tabs() == ["my 專案"]


def test_sessions_run_side_by_side_and_return_in_their_order(window, model, launch):
    model.play(Call("rename_session", title="Salt & <b>pepper"), Hang(), when="first")
    model.play(Call("rename_session", title="Second"), Say("An answer."), when="second")
    window.send("first")
    window.until(lambda: window.tabs() == ["Salt & <b>pepper, working"])
    window.menu("File", "New session")
    window.send("second")
    window.shows("An answer.")
    window.main.findChild(QTabBar).moveTab(1, 0)
    window.quit()
    window = launch()
    assert window.tabs() == ["Second", "Salt & <b>pepper"]
    window.shows("An answer.")


def test_a_closed_session_comes_back_with_its_draft(window, model):
    model.play(Call("rename_session", title="An errand"))
    window.send("hello")
    window.shows("Done.")
    window.type("Message", "and then")
    window.click("Close tab")
    window.pick("Past sessions", "An errand")
    window.shows("Done.")
    assert window.value("Message") == "and then"


def test_a_first_run_asks_for_a_model(project, launch):
    window = launch(project.root)
    window.shows("Choose a model")
    assert not window.has("Message")


def test_the_model_menu_leads_to_its_settings(window):
    window.holds("Change model", "scripted")
    window.click("Change model")
    window.click("Model settings")
    assert window.find("Settings pages").currentItem().text() == "Model"
    window.menu("Session", "MCP servers")
    assert window.find("Settings pages").currentItem().text() == "MCP"


def test_a_missing_folder_has_a_face_and_a_retry(model, base, launch):
    window = launch(base / "not yet")
    window.send("hello")
    window.shows("not yet is not a folder")
    (base / "not yet").mkdir()
    window.click("Try again")
    window.holds("Message", "hello")


def test_a_session_in_use_elsewhere_opens_once_it_is_free(window, launch, home):
    window.send("hello")
    window.shows("Done.")
    window.until(lambda: "[tabs]" in (home / "ctor/window.ini").read_text())
    second = launch()
    second.shows("open in another window")
    window.type("Message", "typed meanwhile")
    window.quit()
    second.click("Try again")
    second.shows("Done.")
    assert second.value("Message") == "typed meanwhile"


def test_a_message_that_starts_nothing_comes_back_with_the_reason(window, model):
    window.send("/plan execute plan/missing.md")
    assert "missing.md" in window.value("Notification")
    assert window.value("Message") == "/plan execute plan/missing.md"
    window.click("Dismiss notification")
    assert not window.has("Notification")
    assert not model.requests


def test_broken_settings_are_named_and_the_message_is_kept(model, project, launch, home):
    (home / "ctor").mkdir()
    (home / "ctor/settings.json").write_text('{"permissions": ')
    window = launch(project.root)
    window.send("hello")
    window.holds("Message", "hello")
    assert "settings.json" in window.value("Notification")
    assert not model.requests


@pytest.mark.parametrize(
    "content",
    [b"\xff\x00[[[", b"[tabs]\nopen=7\n", b'[tabs]\nopen="[1, null]"\n[layout]\nwindow="\\"abc\\""\ndocks=[]\n'],
)
def test_damaged_saved_state_is_a_fresh_start(model, launch, home, content):
    (home / "ctor").mkdir()
    (home / "ctor/window.ini").write_bytes(content)
    launch().shows("Welcome")


def test_a_data_folder_that_cannot_be_made_is_named(model, project, launch, home):
    (home / "ctor").write_text("a file in the way")
    window = launch(project.root)
    window.shows(str(home / "ctor"))
    assert (home / "ctor").read_text() == "a file in the way"


def test_a_middle_click_closes_a_tab(window):
    bar = window.find("Sessions")
    QTest.mouseClick(bar, Qt.MouseButton.MiddleButton, pos=bar.tabRect(0).center())
    assert window.tabs() == []


def test_saved_state_is_private(window, home):
    window.type("Message", "a secret")
    window.quit()
    saved = home / "ctor/window.ini"
    assert "a secret" in saved.read_text()
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600


def test_every_button_has_a_name(window, model):
    review(window, model).click("Request changes")
    assert all(button.text() or button.accessibleName() for button in window.visible(QAbstractButton))


def test_the_window_follows_the_theme(window, styled):
    window.find("Plan")
    for colours in (theme.DARK, theme.LIGHT):
        style.wear(styled, colours)
        assert window.main.grab().toImage().pixelColor(1270, 400).name() == colours.page
