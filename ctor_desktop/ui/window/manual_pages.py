"""The pages of `docs/`, as HTML."""

import importlib
import re
from pathlib import Path

from markdown import markdown
from markdown.extensions.fenced_code import FencedCodeExtension
from markdown.extensions.sane_lists import SaneListExtension
from markdown.extensions.tables import TableExtension
from markdown.extensions.toc import TocExtension

FOLDER = Path(importlib.import_module("ctor_desktop.docs").__path__[0]).resolve()
# Pages that are not named here follow, by their file's name.
_ORDER = (
    *("first-plan", "window", "steering", "review", "proof", "challenge", "plan-format", "commits", "changes"),
    *("undo", "permissions", "sandbox", "models", "sign-in", "agents", "context", "mcp", "hooks", "settings"),
    *("languages", "terminal", "install", "troubleshooting"),
)


def titles() -> dict[Path, str]:
    """Return each page with its first heading, in reading order."""
    found = {page.stem: page for page in sorted(FOLDER.glob("*.md"))}
    pages = (found[name] for name in dict.fromkeys((*_ORDER, *found)) if name in found)
    return {page: page.read_text(encoding="utf-8").partition("\n")[0].strip("# ").replace("`", "") for page in pages}


def html_of(page: Path) -> str:
    extensions = [FencedCodeExtension(), SaneListExtension(), TableExtension(), TocExtension(slugify=_anchor)]
    return markdown(page.read_text(encoding="utf-8"), extensions=extensions)


def _anchor(heading: str, separator: str) -> str:
    """Make a heading's anchor as GitHub does, so that a link works both there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", separator)
