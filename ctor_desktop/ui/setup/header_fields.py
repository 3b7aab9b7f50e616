"""The extra headers that are sent to a model's server."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.headers import check_header
from ctor_desktop.settings import ModelSettings
from ctor_desktop.ui.widgets.basics import LineEdit, button, column, icon_button, label, named, paragraph, row
from ctor_desktop.ui.widgets.containers import discard


class _HeaderRow(QWidget):
    """One header. A new one is secret until the person says otherwise, so that no token reaches a file by default."""

    def __init__(self, name: str, value: str, secret: bool, changed: Callable[[], None]) -> None:
        super().__init__()
        self.name = named(tr("Header name"), LineEdit(name, placeholderText=tr("Name")))
        self.value = named(tr("Header value"), LineEdit(value, placeholderText=tr("Value")))
        self.secret = QCheckBox(tr("Secret"))
        self.remove = icon_button(tr("Remove header"), "close")
        self.controls = self.name, self.value, self.secret, self.remove
        fields = row(*self.controls)
        fields.setStretch(0, 1)
        fields.setStretch(1, 1)
        self.setLayout(fields)
        self.secret.toggled.connect(self._mask)
        self.secret.setChecked(secret)
        for signal in (self.name.textEdited, self.value.textEdited, self.secret.toggled):
            signal.connect(lambda _: changed())

    def show_saved(self) -> None:
        """Drop a secret value from the screen, now that the core has it."""
        if self.secret.isChecked() and self.name.text():
            self.value.clear()
            self.value.setPlaceholderText(tr("Leave empty to keep it"))

    def _mask(self, secret: bool) -> None:
        self.value.setEchoMode(QLineEdit.EchoMode.Password if secret else QLineEdit.EchoMode.Normal)


class HeaderFields(QWidget):
    """A row for each header, hidden while there is none. The form places `add_button`."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.add_button = button(tr("Add a header"), "quiet", "plus")
        self.add_button.clicked.connect(lambda: self._add("", "", secret=True).name.setFocus())
        self._rows: list[_HeaderRow] = []
        self._list = column(gap=6)
        hint = paragraph(tr("Secret values go to the system keyring, and the others to the settings file."), "small")
        self.setLayout(column(label(tr("Headers"), "heading"), self._list, hint, gap=6))
        self.hide()

    def show_model(self, model: ModelSettings) -> None:
        for each in list(self._rows):
            self._drop(each)
        for name, value in model.headers.items():
            self._add(name, value, secret=False)
        for name in model.secret_headers:
            self._add(name, "", secret=True).show_saved()

    def show_saved(self) -> None:
        for each in self._rows:
            each.show_saved()

    def clear_secrets(self) -> None:
        for each in self._rows:
            if each.secret.isChecked():
                each.value.clear()

    def applied(self, model: ModelSettings) -> tuple[ModelSettings, dict[str, str]]:
        """The model with these headers, and the secret values that were typed. Raises `ModelError` for a bad one."""
        plain: dict[str, str] = {}
        secret: dict[str, str] = {}
        for each in self._rows:
            name, value = each.name.text().strip().removesuffix(":"), each.value.text().strip()
            if name or value:
                check_header(name, value)
                if name.lower() in map(str.lower, plain | secret):
                    raise ModelError(tr("The header {name} is there twice. Remove one.", name=name))
                (secret if each.secret.isChecked() else plain)[name] = value
        typed = {name: value for name, value in secret.items() if value}
        return model.model_copy(update={"headers": plain, "secret_headers": tuple(secret)}), typed

    def _add(self, name: str, value: str, secret: bool) -> _HeaderRow:
        made = _HeaderRow(name, value, secret, self.changed.emit)
        made.remove.clicked.connect(lambda: self._remove(made))
        self._rows.append(made)
        self._list.addWidget(made)
        self.show()
        made.show()
        for before, after in pairwise([self.add_button.previousInFocusChain() or self, *made.controls]):
            QWidget.setTabOrder(before, after)
        return made

    def _remove(self, header: _HeaderRow) -> None:
        self.add_button.setFocus()
        self._drop(header)
        self.changed.emit()

    def _drop(self, header: _HeaderRow) -> None:
        self._rows.remove(header)
        discard(header)
        self.setVisible(bool(self._rows))
