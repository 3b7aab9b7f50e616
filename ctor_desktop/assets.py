"""Finds the prompts, icons and themes that ship with the app."""

import importlib
from functools import cache
from pathlib import Path
from string import Template


def asset(name: str) -> Path:
    """The path of a file under `resources/`."""
    # importlib.resources would do the same, but importing it delays the first paint.
    return Path(importlib.import_module("ctor_desktop.resources").__path__[0], name)


def prompt(name: str, /, **values: object) -> str:
    """Read `resources/prompts/NAME.md`, and fill in its `$placeholders`."""
    return _template(name).substitute(values)


@cache
def _template(name: str) -> Template:
    return Template(asset(f"prompts/{name}.md").read_text(encoding="utf-8").strip())
