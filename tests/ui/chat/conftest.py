import pytest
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
def opened(monkeypatch):
    """The addresses that would have gone to the person's browser."""
    addresses = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: addresses.append(url.toString()))
    return addresses
