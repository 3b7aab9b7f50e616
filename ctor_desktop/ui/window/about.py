"""Help → About."""

import platform
from importlib.metadata import version

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QWidget

from ctor_desktop.language import tr
from ctor_desktop.system.paths import APP_NAME
from ctor_desktop.ui.widgets import theme
from ctor_desktop.ui.widgets.basics import STRETCH, Glyph, button, column, label, paragraph, row


class About(QDialog):
    """A dialog with the versions of the app, Qt and Python."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("About CTOR Desktop"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        name = column(label("CTOR Desktop", "hero"), paragraph(tr("Version {number}", number=version(APP_NAME))), gap=2)
        parts = f"Qt {qVersion()} · Python {platform.python_version()}"  # not translated
        close = button(tr("Close"))
        close.clicked.connect(self.close)
        body = (
            row(Glyph("app", size=56), name, gap=16),
            paragraph(tr("A coding agent whose plan is a contract.")),
            paragraph(tr("The Chinese translations were made by a language model."), "small"),
            row(label(parts, "small"), STRETCH, close),
        )
        self.setLayout(column(*body, gap=12, margins=(24, 24, 24, 16)))
        self.setFixedWidth(theme.TEXT_SIZE * 30)
