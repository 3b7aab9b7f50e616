import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from ctor_desktop.models.providers import PRESETS
from ctor_desktop.protocol.signals import ModelsListed, ModelTried
from ctor_desktop.ui.setup.model_page import ModelPage
from ctor_desktop.ui.setup.parts import StatusLine
from tests.support.model_client import refusing_address
from tests.support.model_server import Say, failure

LISTED = ["scripted", "scripted-large"]


@pytest.fixture
def first_run(server, launch, project):
    window = launch(project.root)
    window.find("Use this model")
    return window


def enter(window, name, text):
    window.find(name).clear()
    window.type(name, text)
    window.press("Return", name)


@pytest.mark.slow
def test_a_first_run_from_key_to_answer(first_run, server, stored, home):
    assert not server.headers
    enter(first_run, "API key", "sk-typed-by-hand")
    first_run.choose("Model", "scripted-large")
    first_run.click("Test connection")
    first_run.shows("scripted-large answered.")
    first_run.click("Use this model")
    first_run.shows("held only until you quit")
    server.play(Say("At your service."))
    first_run.send("hello")
    first_run.shows("At your service.")
    assert {headers["x-api-key"] for headers in server.headers} == {"sk-typed-by-hand"}
    url = PRESETS["anthropic"].base_url
    saved = {"provider": "anthropic", "base_url": url, "protocol": "anthropic", "name": "scripted-large"}
    assert stored() == {"model": saved}
    assert not [path for path in home.rglob("*") if path.is_file() and b"sk-typed-by-hand" in path.read_bytes()]


def test_headers_are_added_by_keyboard_and_only_plain_ones_reach_the_file(first_run, server, stored, home):
    first_run.click("Ollama")
    first_run.choose("Model", "scripted")
    for name, value, secret in (("X-Gate", "gate-token", True), ("X-Team", "shop", False)):
        first_run.click("Add a header")
        for text in (name, value):
            first_run.until(QApplication.focusWidget).insert(text)
            first_run.press("Tab")
        if not secret:
            first_run.press("Space")
    first_run.click("Use this model")
    first_run.shows("would take the header X-Gate")
    first_run.send("hello")
    first_run.shows("Done.")
    assert (server.headers[-1]["x-gate"], server.headers[-1]["x-team"]) == ("gate-token", "shop")
    assert (stored()["model"]["headers"], stored()["model"]["secret_headers"]) == ({"X-Team": "shop"}, ["X-Gate"])
    assert not [path for path in home.rglob("*") if path.is_file() and b"gate-token" in path.read_bytes()]


def test_a_key_in_the_environment_is_named_and_used(server, launch, project, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-exported")
    window = launch(project.root)
    window.shows("ANTHROPIC_API_KEY is set in your environment")
    window.find("Model", QComboBox).showPopup()  # an empty list fetches itself
    window.choose("Model", "scripted")
    assert server.headers[0]["x-api-key"] == "sk-exported"


def test_what_is_missing_is_asked_for(first_run, stored):
    first_run.click("Use this model")
    first_run.holds("Model status", "Enter your API key first.")
    first_run.click("Other")
    first_run.click("Use this model")
    first_run.shows("The address must start with http://")
    first_run.click("Ollama")
    first_run.until(lambda: first_run.options("Model") == LISTED)
    first_run.click("Use this model")
    first_run.holds("Model status", "Choose a model, or type its name.")
    assert not stored()


def test_a_wrong_key_is_shown_as_text_and_kept_for_mending(first_run, server):
    server.pages["/v1/models"] = failure("Invalid <b>key</b>.", 401)
    enter(first_run, "API key", "sk-wrong")
    first_run.holds("Model status", "Invalid <b>key</b>.\nCheck the key in the model settings.")
    assert first_run.value("API key") == "sk-wrong"


def test_an_answer_below_the_fold_is_scrolled_to(first_run):
    first_run.main.resize(1000, 480)
    first_run.click("Other")
    first_run.click("Use this model")
    status = first_run.find("Model status")
    first_run.until(lambda: status.visibleRegion().boundingRect().height() == status.height())


def test_a_server_that_is_off_is_named(first_run):
    first_run.click("LM Studio")
    with refusing_address() as url:
        enter(first_run, "Address", url)
        first_run.shows(f"Cannot reach {url}.\nStart LM Studio")


def test_any_address_and_a_typed_name_work_without_a_list(first_run, server, stored):
    del server.pages["/v1/models"]
    first_run.click("Other")
    first_run.choose("Protocol", "OpenAI Responses")
    enter(first_run, "Address", f" {server.url}/responses ")
    first_run.shows("No such page.")
    first_run.find("Model", QComboBox).setEditText(" unlisted ")
    first_run.click("Use this model")
    first_run.find("Message")
    assert stored()["model"] == {
        "provider": "other",
        "base_url": server.url,
        "protocol": "responses",
        "name": "unlisted",
    }


def test_a_typed_key_does_not_follow_to_another_server(first_run, server):
    first_run.type("API key", "sk-for-anthropic")
    first_run.click("Other")
    assert first_run.value("API key") == ""
    assert first_run.find("Address").hasFocus()
    first_run.type("API key", "sk-for-the-first")
    enter(first_run, "Address", server.url)
    first_run.until(lambda: any("sk-for-the-first" in str(headers) for headers in server.headers))
    enter(first_run, "Address", server.url.replace("127.0.0.1", "localhost"))
    assert first_run.value("API key") == ""


def test_late_answers_are_dropped(server, qtbot):
    sent = []
    qtbot.addWidget(page := ModelPage(sent.append))
    page.show()
    buttons = {button.text(): button for button in page.findChildren(QAbstractButton)}
    picker = next(box for box in page.findChildren(QComboBox) if box.isEditable())
    buttons["Ollama"].click()
    picker.setEditText("one")
    buttons["Test connection"].click()
    buttons["LM Studio"].click()
    _survey, old_list, old_trial, new_list = sent
    page.take(ModelsListed(new_list.model, ("only",)))
    page.take(ModelsListed(old_list.model, ("a", "b")))
    page.take(ModelTried(old_trial.model, "It failed."))
    assert (picker.count(), picker.currentText()) == (1, "only")
    assert not any(status.text() for status in page.findChildren(StatusLine))
