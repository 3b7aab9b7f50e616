import json
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QComboBox, QDialog

MCP_SERVER = str(Path(__file__).parents[2] / "support/mcp_server.py")


def fill(window, name, text):
    window.find(name).clear()
    window.type(name, text)


def save(window):
    window.click("Save")
    window.shows("Saved")


def test_every_section_is_saved(window, stored):
    window.main.show_settings("permissions")
    assert not window.main.findChild(QDialog).isModal()
    window.choose("Starting mode", "Accept edits")
    window.click("Offer auto mode where a sandbox holds")
    fill(window, "Allow", " shell(npm test*) \n\nhost(example.com)\n")
    fill(window, "Ask", "shell(git push*)")
    fill(window, "Deny", "read_file(.env*)")
    fill(window, "Disabled", "web_search")
    window.main.show_settings("plans")
    window.choose("Where plans are saved", "In the app's data folder")
    window.click("Commit each finished task")
    window.choose("MCP tools while planning", "Refuse them all")
    fill(window, "Folders that planning may write", "~/my index")
    fill(window, "Spending cap", "$2,50")
    window.main.show_settings("web")
    fill(window, "SearXNG address", "https://searx.example")
    save(window)
    assert stored() == {
        "permissions": {
            "mode": "accept-edits",
            "auto": False,
            "allow": ["shell(npm test*)", "host(example.com)"],
            "ask": ["shell(git push*)"],
            "deny": ["read_file(.env*)"],
            "disabled": ["web_search"],
        },
        "plan": {"location": "data", "commit": False, "mcp": "off", "writable": ["~/my index"], "spending_cap": 2.5},
        "web": {"searxng": "https://searx.example"},
    }
    window.lacks("Save")


@pytest.mark.parametrize("typed", ["-1", "1,000", "nan"])
def test_a_cap_that_is_no_amount_is_refused(window, stored, typed):
    window.main.show_settings("plans")
    fill(window, "Spending cap", typed)
    window.click("Save")
    window.shows("The spending cap must be an amount")
    assert not stored()


def test_servers_are_tuned_remembered_and_forgotten(window, server, stored):
    window.main.show_settings("model")
    window.click("Ollama")
    window.choose("Model", "scripted")
    window.choose("Reasoning effort", "High")
    fill(window, "Context window", "128")
    window.click("Use this model")
    window.shows("The context window must be")
    fill(window, "Context window", "32k")
    window.click("Use this model")
    window.shows("scripted is saved")
    ollama = stored()["model"]
    assert (ollama["effort"], ollama["context_window"]) == ("high", 32000)
    window.click("Other")
    fill(window, "Address", f"{server.url}/other")
    window.find("Model", QComboBox).setEditText("second")
    window.click("Use this model")
    window.shows("second is saved")
    assert stored()["other_models"] == [ollama]
    window.click("Ollama")
    window.holds("Context window", "32,000")
    window.click("Forget this server")
    window.until(lambda: not stored().get("other_models"))
    assert stored()["model"]["name"] == "second"


def test_a_bad_rule_is_refused_and_the_edits_stay(window, stored):
    window.main.show_settings("permissions")
    fill(window, "Deny", "shell(rm *")
    window.click("Save")
    window.shows("does not parse")
    assert not stored()
    window.click("Discard changes")
    assert window.value("Deny") == ""
    window.lacks("Settings problem")


def test_edits_outlast_closing_and_keep_what_was_saved_meanwhile(window, configure, stored):
    window.main.show_settings("permissions")
    fill(window, "Allow", "shell(make*)")
    window.press("Esc", "Allow")
    window.lacks("Allow")
    configure(permissions={"allow": ["host(example.com)"]}, web={"searxng": "https://searx.example"})
    window.main.show_settings("web")
    window.holds("SearXNG address", "https://searx.example")
    window.main.show_settings("permissions")
    assert window.value("Allow") == "shell(make*)"
    save(window)
    assert window.value("Allow") == "shell(make*)\nhost(example.com)"
    assert stored()["web"] == {"searxng": "https://searx.example"}


def test_a_rule_of_several_lines_survives_an_edit_beside_it(window, configure, stored):
    rule = "shell(python -c 'a\n  b')"
    configure(permissions={"deny": [rule]})
    window.main.show_settings("permissions")
    window.until(lambda: "python" in window.value("Deny"))
    window.type("Deny", "web_search\n")
    save(window)
    assert stored()["permissions"]["deny"] == ["web_search", rule]


def test_enter_in_a_field_presses_no_button(window, stored):
    window.main.show_settings("web")
    fill(window, "SearXNG address", "searx.example")
    window.press("Return", "SearXNG address")
    assert window.value("SearXNG address") == "searx.example"
    assert not window.has("Settings problem")
    window.click("Save")
    window.shows("must start with http://")
    assert not stored()


def test_a_broken_file_is_shown_and_left_alone(window, home, configure, monkeypatch):
    opened = []
    monkeypatch.setattr("ctor_desktop.ui.setup.settings_dialog.open_file", opened.append)
    configure()
    path = home / "ctor/settings.json"
    path.write_text('{\n"plan": oops}')
    window.main.show_settings("permissions")
    assert f"{path}, line 2" in window.value("Settings problem")
    assert not window.has("Allow")
    window.click("Open file")
    assert opened == [path]
    assert path.read_text() == '{\n"plan": oops}'

    configure(permissions={"allow": ["web_search"]})
    window.click("Close")
    window.main.show_settings("permissions")
    window.holds("Allow", "web_search")
    window.lacks("Settings problem")


def test_a_file_that_breaks_during_an_edit_is_not_overwritten(window, home, configure):
    configure()
    window.main.show_settings("permissions")
    fill(window, "Allow", "web_search")
    (home / "ctor/settings.json").write_text("{oops")
    window.click("Save")
    window.shows("line 1")
    assert (home / "ctor/settings.json").read_text() == "{oops"
    assert "web_search" in window.text()


def test_pasted_servers_start_and_show_their_state(window, stored):
    good = {"mcpServers": {"notes": {"command": sys.executable, "args": [MCP_SERVER]}}}
    bad = {"mcpServers": {"gone": {"command": "no-such-program", "note": "kept"}}}
    window.main.show_settings("mcp")
    fill(window, "MCP servers", f"{json.dumps(good)}\n{json.dumps(bad)}")
    save(window)
    assert stored() == {"mcpServers": good["mcpServers"] | bad["mcpServers"]}
    assert "no-such-program" in window.value("gone: failed")
    assert "read-only" in window.value("notes: ready")
    session, states = window.main.sessions.current, []
    session.changed.connect(lambda: states.append(session.servers[-1].state))
    window.click("Restart servers")
    window.until(lambda: "starting" in states and window.has("notes: ready"))


def test_bad_json_is_pointed_out_from_any_page(window, stored):
    window.main.show_settings("mcp")
    fill(window, "MCP servers", '{"a": {\n"command" "x"}}')
    window.main.show_settings("web")
    window.click("Save")
    window.shows("MCP servers, line 2, column 11")
    assert window.value("MCP servers") == '{"a": {\n"command" "x"}}'
    assert not stored()


def test_the_model_page_shows_the_saved_model_and_changes_it(server, configure, launch, project, stored):
    configure(model={"provider": "ollama", "base_url": server.url, "name": "scripted"})
    window = launch(project.root)
    window.main.show_settings("model")
    window.until(lambda: window.find("Ollama").isChecked())
    window.holds("Model", "scripted")
    window.choose("Model", "scripted-large")
    window.click("Use this model")
    window.shows("scripted-large is saved as your model.")
    assert stored()["model"]["name"] == "scripted-large"


def test_the_model_page_says_when_the_environment_has_chosen(window):
    window.main.show_settings("model")
    assert "CTOR_BASE_URL and CTOR_MODEL have chosen scripted" in window.value("Environment")
