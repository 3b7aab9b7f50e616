"""Turns a downloaded page into text for the model."""

from contextlib import suppress
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from markdownify import ATX, MarkdownConverter

from ctor_desktop.system.files import FileError, decode_text
from ctor_desktop.tools.tool import ToolError
from ctor_desktop.tools.web_download import WebPage

_NOT_CONTENT = ["head", "script", "style", "template", "svg", "iframe", "nav", "button"]


def readable(page: WebPage) -> str:
    """Return a page as the model reads it: where it came from, then its text, with HTML turned into markdown."""
    is_html = "html" in page.kind or (not page.kind and b"<html" in page.body[:1000].lower())
    text = _text_of(page)
    if text is None or "\0" in text[:8000]:
        raise ToolError(f"{page.url} is binary data, not text. If you need it, download it with a command.")
    head = [f"{page.url} answered with status {page.status}." if page.status >= 300 else f"From {page.url}"]
    if page.cut:
        head.append(f"[Only the start of the page is here: {page.cut}.]")
    body = _markdown(text, page.url) if is_html else text
    return "\n\n".join([*head, body.strip() or "[The page has no text. It may need JavaScript.]"])


def _text_of(page: WebPage) -> str | None:
    """Return the page's text, or None if it is not text. Without a charset that fits, its encoding is unknown."""
    if page.charset:
        with suppress(LookupError, ValueError):
            return page.body.decode(page.charset).removeprefix("\N{BYTE ORDER MARK}")
    try:
        return decode_text(bytes(page.body), page.url).text
    except FileError:
        return None


def _markdown(html: str, url: str) -> str:
    """Convert a page's main content to markdown, with absolute links and without scripts or navigation."""
    # The declaration keeps the library from warning that this looks like XML or a URL.
    soup = BeautifulSoup(f"<!DOCTYPE html>{html}", "lxml")
    title = soup.title.get_text().strip() if soup.title else ""
    for element in soup(_NOT_CONTENT):
        element.extract()
    for link in soup("a", href=True):
        with suppress(ValueError):
            link["href"] = urljoin(url, str(link["href"]))
    for image in soup("img"):
        image.replace_with(str(image.get("alt", "")))
    content = soup.main if soup.main and soup.main.get_text(strip=True) else soup
    converter = MarkdownConverter(heading_style=ATX, escape_underscores=False, escape_asterisks=False)
    try:
        text = converter.convert_soup(content).strip()
    except RecursionError:  # tags that are never closed
        text = content.get_text("\n", strip=True)
    return f"# {title}\n\n{text}" if title and not content.h1 else text
