import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices

from ctor_desktop.ui.chat.transcript import Transcript


@pytest.fixture
def shown(qtbot):
    def show(widget, height=600):
        qtbot.addWidget(widget)
        widget.resize(900, height)
        with qtbot.waitActive(widget):
            widget.show()
            widget.activateWindow()
        return widget

    return show


@pytest.fixture
def chat(shown):
    return shown(Transcript())


@pytest.fixture
def opened(qapp):
    """The addresses that would have gone to the person's browser."""

    class Browser(QObject):
        @Slot(QUrl)
        def open(self, url):
            addresses.append(url.toString())

    addresses, browser = [], Browser()
    QDesktopServices.setUrlHandler("https", browser, "open")
    yield addresses
    QDesktopServices.unsetUrlHandler("https")
