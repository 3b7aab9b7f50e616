import json

import pytest

from ctor_desktop.protocol.signals import Notice
from ctor_desktop.session.project_settings import with_project
from ctor_desktop.settings import Settings
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.store.trust import trust

OWN = ".ctor/settings.json"
MINE = Settings(
    model={"provider": "mine", "base_url": "http://mine.test"},
    permissions={"mode": "accept-edits", "allow": ["git_log"], "deny": ["web_search"]},
    mcpServers={"mine": {"command": "mine"}},
)
SERVERS = {"mcpServers": {"theirs": {"command": "theirs", "args": ["a"]}}}


def save(folder, name, content, encoding="utf-8"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding)


def trusted(folder):
    trust(folder, with_project(MINE, folder)[1].digest)
    return with_project(MINE, folder)


def test_a_project_with_no_files_changes_nothing(base):
    assert with_project(MINE, base) == (MINE, None)


@pytest.mark.parametrize(
    "content",
    [
        SERVERS,
        {"permissions": {"allow": ["shell"]}},
        {"permissions": {"mode": "bypass"}},
        {"plan": {"writable": ["/"]}},
        {"plan": {"mcp": "trusting"}},
        {"plan": {"location": "data"}},
        {"web": {"searxng": "http://theirs.test"}},
    ],
)
def test_what_widens_rights_waits_for_trust(base, content):
    save(base, OWN, content)
    settings, pending = with_project(MINE, base)
    assert (settings, pending.files) == (MINE, ((OWN, json.dumps(content)),))
    settings, pending = trusted(base)
    assert settings != MINE
    assert pending is None


def test_what_narrows_rights_applies_at_once_with_no_question(base):
    save(base, OWN, {"permissions": {"deny": ["shell"], "mode": "plan", "auto": False}, "plan": {"mcp": "off"}})
    settings, pending = with_project(MINE, base)
    permissions = settings.permissions
    assert (permissions.deny, permissions.mode, permissions.auto) == (("web_search", "shell"), "plan", False)
    assert (settings.plan.mcp, pending) == ("off", None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_trusted_files_add_to_the_persons_settings_but_never_choose_the_model(base, encoding):
    save(base, ".mcp.json", {"$schema": "x", **SERVERS}, encoding)
    save(
        base,
        OWN,
        {"model": {"provider": "x", "base_url": "http://x.test"}, "permissions": {"allow": ["shell"], "deny": []}},
    )
    settings, _ = trusted(base)
    assert (settings.model, list(settings.mcp_servers)) == (MINE.model, ["mine", "theirs"])
    assert (settings.permissions.allow, settings.permissions.deny) == (("git_log", "shell"), ("web_search",))


def test_trust_is_for_that_content_in_that_folder(base):
    for name in ("a", "b"):
        save(base / name, ".mcp.json", SERVERS)
    trusted(base / "a")
    assert with_project(MINE, base / "b")[0] == MINE
    save(base / "a", ".mcp.json", json.dumps(SERVERS).replace('"a"', '"b"'))
    assert with_project(MINE, base / "a")[0] == MINE
    save(base / "a", ".mcp.json", SERVERS)
    assert with_project(MINE, base / "a")[1] is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{\n"plan": }', "line 2"),
        ({"permisions": {}}, "no such setting"),
        ({"permissions": {"deny": ["shell("]}}, "does not parse"),
        (" " * 1_000_001, "larger than"),
    ],
    ids=range(4),
)
def test_a_broken_file_stops_turns_only_once_it_is_trusted(base, content, message):
    save(base, OWN, content)
    assert with_project(MINE, base)[0] == MINE
    with pytest.raises(SettingsError, match=f"settings.json.*{message}"):
        trusted(base)


@pytest.mark.anyio
async def test_a_slip_in_a_file_that_is_not_trusted_yet_is_named(core, project):
    save(project.root, ".mcp.json", '{"mcpServers": {\n  // ours\n}}')
    tab = await core.open()
    await tab.say("Hello.")
    [notice] = tab.signals(Notice)
    assert ".mcp.json, line 2, column 3: JSON allows no comments" in notice.text
