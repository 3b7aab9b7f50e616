"""The link to the page on which a person manages what apps use of their ChatGPT plan."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QPushButton

from ctor_desktop.models.providers import CHATGPT_USAGE_PAGE
from ctor_desktop.ui.widgets.basics import button, tooltip


def usage_link(text: str) -> QPushButton:
    made = button(text, "quiet", "external")
    made.setToolTip(tooltip(CHATGPT_USAGE_PAGE))
    made.clicked.connect(lambda: QDesktopServices.openUrl(QUrl(CHATGPT_USAGE_PAGE)))
    return made
