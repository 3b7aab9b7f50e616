import pytest

from ctor_desktop.settings import Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.settings_file import SettingsError, settings_path


def save(data):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(data)


def with_rules(**rules):
    return Settings.model_validate({"permissions": rules})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(encoding):
    save('{\r\n\t"permissions": {"deny": ["read_file(機密/*)"]}\r\n}'.encode(encoding))
    assert settings_file.load() == with_rules(deny=["read_file(機密/*)"])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b'{"plan": {},\n}', "line 1, column 12: JSON allows no trailing comma"),
        (b'{"plan": {"writable": ["a,]" ,\r\n ]}}', "line 1, column 30: JSON allows no trailing comma"),
        (b"// mine\n{}", "line 1, column 1: JSON allows no comments"),
        (b'{"plan": {} /* mine */}', "column 13: JSON allows no comments"),
        (b"{}\n# mine", "line 2, column 1: JSON allows no comments"),
        (b'{"plan": {"writable": ["C:\\Users"]}}', "must be doubled"),
        ("{“plan”: {}}".encode(), "straight double quotes"),
        ('{\n\xa0"plan": {}}'.encode(), "no-break space"),
        ('{"plan"：{}}'.encode(), "fullwidth colon"),
        (b"```json\n{}\n```", "markdown's fence"),
        (b'{"plan": {"commit": "perhaps"}}', "plan.commit"),
        (b'{"permissions": {"deny": ["a"], "deny": []}}', '"deny" is given twice'),
        (b"[]", "JSON object"),
        (b" " * 1_000_001, "1 MB"),
    ],
    ids=range(14),
)
def test_a_broken_file_is_named_and_never_overwritten(data, words):
    save(data)
    with pytest.raises(SettingsError, match=r"settings\.json") as error:
        settings_file.update(lambda settings: settings)
    assert words in str(error.value)
    assert settings_path().read_bytes() == data


def test_saving_keeps_what_came_while_the_dialog_was_open():
    loaded, edited = with_rules(allow=["a", "b"]), with_rules(allow=["b", "c"])
    current = with_rules(allow=["a", "b", "always"], auto=False)
    assert settings_file.merged(current, loaded, edited) == with_rules(allow=["b", "c", "always"], auto=False)
    current, loaded, edited = (
        Settings(mcpServers={name: {"command": name} for name in names}) for names in ("abx", "ab", "bc")
    )
    assert sorted(settings_file.merged(current, loaded, edited).mcp_servers) == ["b", "c", "x"]
