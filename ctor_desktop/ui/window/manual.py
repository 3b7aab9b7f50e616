"""Help → Manual: the list of pages, and the one that is being read."""

import html
import re
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QShortcut, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from ctor_desktop.assets import asset
from ctor_desktop.language import tr
from ctor_desktop.ui.widgets import style, theme
from ctor_desktop.ui.widgets.basics import STRETCH, column, frame, icon_button, label, row
from ctor_desktop.ui.widgets.entries import EntryList, ListEntry
from ctor_desktop.ui.window.manual_pages import FOLDER, html_of, titles


class Manual(QDialog):
    """A dialog with the manual's pages on the left and the chosen page on the right."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._titles = titles()
        self._list, self._reader = EntryList(tr("Pages")), _Reader()
        back = icon_button(tr("Back"), "chevron-left")
        back.setEnabled(False)
        top = row(label(tr("Manual"), "heading"), STRETCH, back, margins=(8, 0, 0, 0))
        side = frame("sidebar", column(top, self._list, margins=(8, 10, 8, 8)))
        side.setFixedWidth(theme.TEXT_SIZE * 17)
        self.setLayout(row(side, self._reader, gap=0))
        self.resize(min(theme.TEXT_SIZE * 74, parent.width() - 40), parent.height() - 40)

        self._list.chosen.connect(lambda entry: self._reader.setSource(QUrl.fromLocalFile(entry.key)))
        self._reader.sourceChanged.connect(self._list_pages)
        self._reader.backwardAvailable.connect(back.setEnabled)
        back.clicked.connect(self._reader.backward)
        QShortcut(QKeySequence.StandardKey.Back, self).activated.connect(self._reader.backward)
        self._reader.setSource(QUrl.fromLocalFile(next(iter(self._titles))))
        self._list.setFocus()

    def _list_pages(self, source: QUrl) -> None:
        shown = Path(source.toLocalFile())
        self._list.set_entries(
            [ListEntry(name, key=str(page), marked=page == shown) for page, name in self._titles.items()]
        )
        self._list.go_to_first()


class _Reader(QTextBrowser):
    """Shows a page of the manual. It reads no file outside the manual's folder."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Page"))
        self.document().setDocumentMargin(28)
        self._apply_theme()
        self.anchorClicked.connect(self._follow)

    def setSource(self, url: QUrl | str, *_: object) -> None:
        super().setSource(url, QTextDocument.ResourceType.HtmlResource)  # by its name, Qt would read it as markdown

    def loadResource(self, kind: int, name: QUrl | str) -> str | QImage:
        """Return a page's HTML or an image. A missing one gets a stand-in, or Qt would look for the file itself."""
        path = self._manual_file(QUrl(name))
        if kind == QTextDocument.ResourceType.ImageResource.value:
            image = QImage(str(path or asset("icons/image.svg")))
            widest = round(theme.COLUMN_WIDTH * self.devicePixelRatioF())  # Qt's own shrinking drops thin lines
            return image.scaledToWidth(min(image.width(), widest), Qt.TransformationMode.SmoothTransformation)
        # Qt would draw the line break that ends a block of code as an empty line.
        return re.sub(r"\n(?=</code></pre>)", "", html_of(path)) if path else html.escape(QUrl(name).toString())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and self._apply_theme():
            place = self.verticalScrollBar().value()
            self.reload()
            self.verticalScrollBar().setValue(place)

    def _apply_theme(self) -> bool:
        """Style the page for the current theme, and return whether that changed anything."""
        sheet = style.sheet(theme.current(), "manual.css")
        changed = sheet != self.document().defaultStyleSheet()
        self.document().setDefaultStyleSheet(sheet)
        return changed

    def _manual_file(self, link: QUrl) -> Path | None:
        """Return the file that a link leads to, if it is inside the manual."""
        url = self.source().resolved(link)
        path = Path(url.toLocalFile()).resolve()
        return path if url.isLocalFile() and path.is_relative_to(FOLDER) and path.is_file() else None

    def _follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https", "mailto"):
            QDesktopServices.openUrl(link)
        elif (path := self._manual_file(link)) and path.suffix == ".md":
            self.setSource(self.source().resolved(link))
