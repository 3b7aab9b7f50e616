from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QDesktopServices, QImage

from ctor_desktop.ui.widgets import style, theme
from ctor_desktop.ui.window import manual, manual_pages
from ctor_desktop.ui.window.manual_pages import FOLDER, html_of, titles

README = Path(__file__).parents[2] / "README.md"
FILLER = "Words.\n\n" * 80


def parsed(html):
    return BeautifulSoup(html, "lxml")


def is_broken(page, link):
    url = urlsplit(link)
    if url.scheme:
        return url.scheme not in ("https", "mailto")
    target = (page.parent / unquote(url.path)).resolve() if url.path else page
    if not target.exists() or (page != README and not target.is_relative_to(FOLDER)):  # the app has only the manual
        return True
    return bool(url.fragment) and not parsed(html_of(target)).find(id=unquote(url.fragment))


@pytest.mark.parametrize("page", [README, *titles()], ids=lambda page: page.name)
def test_no_link_anchor_or_image_is_broken(page):
    links = [tag.get("href") or tag["src"] for tag in parsed(html_of(page)).select("a[href], img")]
    assert not [link for link in links if is_broken(page, link)]


@pytest.mark.parametrize("page", titles(), ids=lambda page: page.name)
def test_a_page_has_the_same_parts_in_the_app_as_on_github(page):
    """`markdown` wants a blank line before a list or a table, and four spaces before what is nested."""
    ours, theirs = html_of(page), MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))
    for part in ("li", "li li", "td", "pre", "h2", "a", "img"):
        assert len(parsed(ours).select(part)) == len(parsed(theirs).select(part)), part


@pytest.fixture
def reader(window, tmp_path, monkeypatch):
    """Of a manual of two pages, with a picture inside it and one outside."""
    (folder := tmp_path.resolve() / "docs").mkdir()
    (folder / "a.md").write_text("# First\n\n| Key | Use |\n|---|---|\n| a | b |\n\n![](in.png) ![](../out.png)")
    (folder / "b.md").write_text(f"# Second\n\n{FILLER}## A project's `own` part\n\n{FILLER}")
    (tmp_path / "secret.md").write_text("Secret")
    picture = QImage(3000, 60, QImage.Format.Format_RGB32)
    for path, colour in ((folder / "in.png", "#00ff00"), (tmp_path / "out.png", "#ff00ff")):
        picture.fill(QColor(colour))
        picture.save(str(path))
    for module in (manual, manual_pages):
        monkeypatch.setattr(module, "FOLDER", folder)
    window.menu("Help", "Manual")
    return window.find("Page")


def colours_in(widget):
    image = widget.grab().toImage()
    return {image.pixelColor(x, y).name() for x in range(0, image.width(), 20) for y in range(0, image.height(), 3)}


def test_the_manual_lists_and_shows_the_real_pages(window):
    window.action("Help", "Manual")
    window.press("F1", "Message")
    window.pick("Pages", "The window")
    window.shows("Command palette: every action")
    assert window.entries("Pages") == list(titles().values())


def test_links_lead_to_pages_and_headings_and_back(window, reader):
    assert reader.document().rootFrame().childFrames()[0].columns() == 2
    reader.anchorClicked.emit(QUrl("b.md#a-projects-own-part"))
    assert window.find("Pages").current.title == "Second"
    assert 0 < (place := reader.verticalScrollBar().value()) < reader.verticalScrollBar().maximum()
    reader.anchorClicked.emit(QUrl("#second"))
    assert reader.verticalScrollBar().value() < place
    window.click("Back")
    window.click("Back")
    assert reader.toPlainText().startswith("First")


def test_only_the_web_opens_outside_and_only_the_manual_inside(reader, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    for link in ("../secret.md", (tmp_path / "secret.md").as_uri(), "in.png", "absent.md", "https://example.org/a"):
        reader.anchorClicked.emit(QUrl(link))
    assert opened == ["https://example.org/a"]
    assert reader.toPlainText().startswith("First")


def test_only_its_own_images_show_and_they_fit(reader):
    assert colours_in(reader) & {"#00ff00", "#ff00ff"} == {"#00ff00"}
    assert reader.horizontalScrollBar().maximum() == 0


def test_it_follows_the_theme(window, reader, styled):
    try:
        window.menu("View", "Dark theme")
        window.until(lambda: {theme.DARK.page, theme.DARK.card} <= colours_in(reader))
    finally:
        style.apply(styled)


def test_about_gives_the_version(window):
    window.menu("Help", "About CTOR Desktop")
    window.shows(f"Version {version('ctor-desktop')}")
