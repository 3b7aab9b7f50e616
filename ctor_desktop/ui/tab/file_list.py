"""A list of files to choose from, each with a box and perhaps a note."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from ctor_desktop.language import tr
from ctor_desktop.protocol.requests import ListedFile
from ctor_desktop.ui.richtext.text import revealed
from ctor_desktop.ui.widgets.basics import button, tooltip
from ctor_desktop.ui.widgets.icons import icon

ROWS_IN_SIGHT = 6


class FileList(QListWidget):
    """Files with a box each. A file that is `fixed` is shown, but its box cannot be changed."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "choices")
        self.setIconSize(QSize(14, 14))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.toggle = button(tr("All or none"), "quiet")  # for the owner to place
        self.toggle.clicked.connect(self._toggle_all)
        self._files: Sequence[ListedFile] = ()

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(file.path for file, item in self._rows() if item.checkState() == Qt.CheckState.Checked)

    @property
    def unchosen(self) -> tuple[str, ...]:
        chosen = set(self.chosen)
        return tuple(file.path for file in self._files if file.path not in chosen)

    def show_files(self, files: Sequence[ListedFile]) -> None:
        self._files = files
        self.clear()
        for file in files:
            self.addItem(_item(file))
        self.setFixedHeight(max(self.sizeHintForRow(0), 0) * min(len(files), ROWS_IN_SIGHT) + 2 * self.frameWidth())

    def _rows(self) -> list[tuple[ListedFile, QListWidgetItem]]:
        """Return the files whose boxes can be changed, each with its item."""
        return [(file, self.item(place)) for place, file in enumerate(self._files) if not file.fixed]

    def _toggle_all(self) -> None:
        state = Qt.CheckState.Unchecked if len(self.chosen) == len(self._rows()) else Qt.CheckState.Checked
        for _, item in self._rows():
            item.setCheckState(state)


def _item(file: ListedFile) -> QListWidgetItem:
    text = " · ".join(filter(None, [revealed(file.path, prose=True), file.note]))
    item = QListWidgetItem(icon("warning", "warning") if file.note else icon("file"), text)
    item.setToolTip(tooltip(text))
    item.setCheckState(Qt.CheckState.Checked if file.chosen else Qt.CheckState.Unchecked)
    if file.fixed:
        item.setFlags(Qt.ItemFlag.NoItemFlags)
    return item
