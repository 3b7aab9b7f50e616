"""Asks for a project's folder."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QWidget

from ctor_desktop.language import tr
from ctor_desktop.ui.widgets.icons import icon

_BUTTONS = {
    "backButton": "chevron-left",
    "forwardButton": "chevron-right",
    "toParentButton": "chevron-up",
    "newFolderButton": "plus",
}


class FolderDialog(QFileDialog):
    """The desktop's own dialog where there is one, and else Qt's, in our icons."""

    def __init__(self, parent: QWidget, start: Path) -> None:
        super().__init__(parent, tr("Open folder"), str(start))
        self.setFileMode(QFileDialog.FileMode.Directory)
        self.setOption(QFileDialog.Option.ShowDirsOnly)
        self.setViewMode(QFileDialog.ViewMode.List)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for button in self.findChildren(QAbstractButton):
            if name := _BUTTONS.get(button.objectName()):
                button.setIcon(icon(name))
            elif button.objectName().endswith("ModeButton"):
                button.hide()
