"""Reads and writes `settings.json`. One that cannot be read is never overwritten or half applied."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock
from pydantic import ValidationError

from ctor_desktop.language import tr
from ctor_desktop.settings import Settings
from ctor_desktop.store.json_faults import json_fault
from ctor_desktop.system.files import FileError, read_text, write_atomically
from ctor_desktop.system.paths import config_folder, private_folder

MAX_BYTES = 1_000_000


class SettingsError(Exception):
    """A settings file cannot be read or written. The message names the file and the place in it."""


def settings_path() -> Path:
    return config_folder() / "settings.json"


def parse_settings(path: Path) -> dict[str, Any]:
    """The file's JSON object. A missing or blank file is an empty one."""
    return parse_text(path, text_of(path)) if path.exists() else {}


def text_of(path: Path) -> str:
    """A settings file's text. Raises `SettingsError` if it cannot be read."""
    try:
        return read_text(path, MAX_BYTES).text
    except FileError as error:
        raise SettingsError(str(error)) from None


def parse_text(path: Path, text: str) -> dict[str, Any]:
    """The JSON object in `text`. `path` is only for naming the file in an error."""
    try:
        data = json.loads(text, object_pairs_hook=unique_keys) if text.strip() else {}
    except json.JSONDecodeError as error:
        line, column, reason = json_fault(error)
        raise SettingsError(
            tr("{path}, line {line}, column {column}: {reason}.", path=path, line=line, column=column, reason=reason)
        ) from None
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: {error}.") from None
    if not isinstance(data, dict):
        raise SettingsError(tr("{path} must hold a JSON object.", path=path))
    return data


def validated(path: Path, data: dict[str, Any]) -> Settings:
    """`data` as settings. Raises `SettingsError` for the first setting that is unknown or wrong."""
    try:
        return Settings.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = tr("There is no such setting") if first["type"] == "extra_forbidden" else first["msg"]
        raise SettingsError(
            tr("{path}, at {setting}: {cause}.", path=path, setting=".".join(map(str, first["loc"])), cause=cause)
        ) from None


def load() -> Settings:
    return validated(settings_path(), parse_settings(settings_path()))


def update(change: Callable[[Settings], Settings]) -> Settings:
    """Apply a change to the file as it is now, so that what another process or the person saved stays."""
    path = settings_path()
    with FileLock(private_folder(path.parent) / "settings.lock"):
        settings = change(load())
        text = json.dumps(settings.model_dump(mode="json", exclude_defaults=True), indent=2, ensure_ascii=False)
        try:
            write_atomically(path, f"{text}\n".encode())
        except FileError as error:
            raise SettingsError(str(error)) from None
    return settings


def merged(current: Settings, loaded: Settings, edited: Settings) -> Settings:
    """`current` with the changes that led from `loaded` to `edited`."""
    result = current.model_dump()
    before, after = loaded.model_dump(), edited.model_dump()
    for section in ("permissions", "plan", "web"):
        for key, value in after[section].items():
            if value != before[section][key]:
                result[section][key] = _with_additions(value, before[section][key], result[section][key])
    result |= {name: after[name] for name in ("model", "other_models") if after[name] != before[name]}
    if (servers := after["mcpServers"]) != before["mcpServers"]:
        added = {name: entry for name, entry in result["mcpServers"].items() if name not in before["mcpServers"]}
        result["mcpServers"] = added | servers
    return Settings.model_validate(result)


def _with_additions(edited: object, loaded: object, current: object) -> object:
    """The edited value. A list also keeps the entries that came meanwhile, such as a rule from Always allow."""
    if isinstance(edited, tuple) and isinstance(loaded, tuple) and isinstance(current, tuple):
        return edited + tuple(entry for entry in current if entry not in loaded + edited)
    return edited


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, and refuse a key that is given twice: a second `deny` would silently undo the first."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(tr('"{key}" is given twice', key=key))
        data[key] = value
    return data
