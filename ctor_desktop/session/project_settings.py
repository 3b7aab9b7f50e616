"""Adds a project's own settings to the person's: at once where they narrow rights, else only after trust."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ctor_desktop.modes import Mode
from ctor_desktop.permissions.rules import RuleError, check_rules
from ctor_desktop.settings import McpServer, Settings
from ctor_desktop.store import settings_file
from ctor_desktop.store.settings_file import SettingsError
from ctor_desktop.store.trust import is_trusted
from ctor_desktop.system.files import digest

_SERVERS_FILE = ".mcp.json"
_FILES = (_SERVERS_FILE, ".ctor/settings.json")
_NARROWING_LISTS = ("ask", "deny", "disabled")
_STRICTEST_FIRST: dict[str, tuple[object, ...]] = {
    "mode": (Mode.PLAN, Mode.DEFAULT, Mode.ACCEPT_EDITS, Mode.AUTO, Mode.BYPASS),
    "auto": (False, True),
    "commit": (False, True),
    "checkout": ("copy", "in-place"),
    "mcp": ("off", "declared", "trusting"),
}


@dataclass(frozen=True)
class Pending:
    """Content that is left out until the person trusts it."""

    files: tuple[tuple[str, str], ...]  # each file's name and text
    digest: str
    errors: tuple[str, ...]  # why any of it cannot be read


def with_project(settings: Settings, project: Path) -> tuple[Settings, Pending | None]:
    """Return the settings that hold in a project, and any of its own that wait for the person's trust.

    Raises `SettingsError` only for a file that is both trusted and broken.
    """
    names = [name for name in _FILES if _is_present(project / name)]
    if not names:
        return settings, None
    # Each file is read once, so that what is applied is the very text that was trusted.
    texts: dict[str, str] = {}
    layers: list[Settings] = []
    errors: list[str] = []
    for name in names:
        try:
            texts[name] = settings_file.text_of(project / name)
            layers.append(_layer(project / name, texts[name]))
        except SettingsError as error:
            texts.setdefault(name, str(error))
            errors.append(str(error))
    pending = Pending(tuple(texts.items()), digest(json.dumps(texts).encode()), tuple(errors))
    whole = _combined(settings, layers, trusted=True)
    if is_trusted(project, pending.digest):
        if errors:
            raise SettingsError(errors[0])
        return whole, None
    narrowed = _combined(settings, layers, trusted=False)
    return narrowed, pending if errors or narrowed != whole else None


def listed_servers(project: Path) -> list[McpServer]:
    """Every MCP entry of the person's and of a project's, trusted or not. Raises `SettingsError` for a broken file."""
    paths = [project / name for name in _FILES if _is_present(project / name)]
    layers = [settings_file.load(), *(_layer(path, settings_file.text_of(path)) for path in paths)]
    return [entry for layer in layers for entry in layer.mcp_servers.values()]


def _is_present(path: Path) -> bool:
    try:
        # While a sandboxed command runs, an empty folder holds the name so that the command cannot take it.
        return path.exists() and not path.is_dir() and path.resolve() != settings_file.settings_path()
    except OSError:
        return True  # reading it will say what is wrong


def _layer(path: Path, text: str) -> Settings:
    """Parse one of a project's settings files."""
    data = settings_file.parse_text(path, text)
    if path.name == _SERVERS_FILE:
        data = {"mcpServers": data.get("mcpServers", {})}
    # Whoever chooses the model or the agent gets the code and the key, so no project does, trusted or not.
    left_out = ("model", "other_models", "agents", "$schema")
    layer = settings_file.validated(path, {key: data[key] for key in data if key not in left_out})
    try:
        check_rules(layer.permissions)
    except RuleError as error:
        raise SettingsError(f"{path}: {error}") from None
    return layer


def _combined(settings: Settings, layers: list[Settings], trusted: bool) -> Settings:
    data = settings.model_dump()
    for layer in layers:
        for section, values in layer.model_dump(exclude_unset=True).items():
            for key, value in values.items():
                current = data[section].get(key)
                if trusted or (section not in ("mcpServers", "hooks") and _narrows(key, value, current)):
                    data[section][key] = _extended(current or (), value) if isinstance(value, tuple) else value
    return Settings.model_validate(data)


def _extended(current: tuple[Any, ...], added: tuple[Any, ...]) -> tuple[Any, ...]:
    return (*current, *(entry for entry in added if entry not in current))


def _narrows(key: str, value: Any, current: Any) -> bool:
    """Whether a project's value for a setting only takes rights away."""
    order = _STRICTEST_FIRST.get(key)
    return order.index(value) < order.index(current) if order else key in _NARROWING_LISTS
