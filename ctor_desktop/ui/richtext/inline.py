"""Turns markdown's inline tokens into lines of spans."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import unquote

from ctor_desktop.language import tr
from ctor_desktop.ui.richtext.files import address_style, code_style
from ctor_desktop.ui.richtext.rows import Span, Spans, Style
from ctor_desktop.ui.richtext.text import revealed

if TYPE_CHECKING:
    from markdown_it.token import Token

_OPENABLE = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE)


def inline_lines(tokens: Sequence[Token], base: Style, *, disclose: bool) -> list[Spans]:
    """The spans of each line that the tokens make.

    With `disclose`, the address and title of each link stand after its text, and paths are not made into links.
    """
    lines: list[list[Span]] = [[]]
    opened: list[tuple[Token, Style]] = []  # the tokens that are not closed yet, each with the style inside it
    for token in tokens:
        style = opened[-1][1] if opened else base
        if token.type in ("softbreak", "hardbreak"):
            lines.append([])
        elif token.nesting > 0:
            opened.append((token, _inside(token, style, files=not disclose)))
        elif token.nesting < 0:
            opener, _ = opened.pop()
            if token.type == "link_close" and (disclose or not style.link):
                label = lines[-1][-1].text if lines[-1] else ""
                lines[-1] += _target(opener, "href", label, base)
        elif token.type == "image":
            words = tr("Image: {description}", description=token.content) if token.content else tr("Image")
            lines[-1].append(_span(words, _linked(token, "src", style)))
            lines[-1] += _target(token, "src", "", base)
        elif token.type == "code_inline":
            chip = replace(style, mono=True, chip=True, size=style.size - 1)
            in_link = any(opener.type == "link_open" for opener, _ in opened)
            lines[-1].append(_span(token.content, chip if disclose or in_link else code_style(token.content, chip)))
        elif token.content:
            lines[-1].append(_span(token.content, style))
    return [tuple(line) for line in lines]


def _span(text: str, style: Style) -> Span:
    return Span(revealed(text.replace("\n", " "), prose=True), style)


def _inside(token: Token, style: Style, *, files: bool) -> Style:
    """The style of the text that an opening token starts."""
    match token.type:
        case "strong_open":
            return replace(style, weight=600)
        case "em_open":
            return replace(style, italic=True)
        case "s_open":
            return replace(style, struck=True)
    web = _linked(token, "href", style)
    return address_style(unquote(str(token.attrs.get("href", ""))), style) if files and not web.link else web


def _linked(token: Token, attribute: str, style: Style) -> Style:
    address = str(token.attrs.get(attribute, ""))
    return replace(style, colour="accent", link=address) if _OPENABLE.match(address) else style


def _target(token: Token, attribute: str, label: str, base: Style) -> list[Span]:
    """A link's address and title in brackets. An address that only repeats the label is left out."""
    address, title = unquote(str(token.attrs.get(attribute, ""))), str(token.attrs.get("title", ""))
    if address.removeprefix("mailto:") in (label, f"http://{label}"):
        address = ""
    target = f"{address} {title}".strip()
    return [_span(f" ({target})", Style("muted", base.size))] if target else []
