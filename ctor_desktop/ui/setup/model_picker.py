"""A model's name: chosen from the server's list, or typed."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QStyledItemDelegate

from ctor_desktop.language import tr
from ctor_desktop.ui.widgets.basics import LineEdit


class ModelPicker(QComboBox):
    """An editable drop-down of model names. Opened while empty, it emits `list_wanted` and waits for `offer`."""

    list_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._opening = False
        self.setLineEdit(LineEdit(placeholderText=tr("Choose a model, or type its name")))
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(12)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        completer = QCompleter(self.model(), self)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)  # OpenRouter lists hundreds
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        if popup := completer.popup():
            popup.setItemDelegate(QStyledItemDelegate(popup))
        self.setCompleter(completer)

    def offer(self, names: tuple[str, ...]) -> None:
        """Replace the list. A name that is already typed stays, and a list of one chooses itself."""
        typed = self.currentText()
        self.blockSignals(True)
        self.clear()
        self.addItems(names)
        self.setCurrentIndex(self.findText(typed))
        self.setEditText(typed)
        self.blockSignals(False)
        if len(names) == 1 and not typed:
            self.setCurrentIndex(0)
        elif names and self._opening and self.hasFocus():
            self.showPopup()
        self._opening = False

    def showPopup(self) -> None:
        if self.count():
            super().showPopup()
        else:
            self._opening = True
            self.list_wanted.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change the model
