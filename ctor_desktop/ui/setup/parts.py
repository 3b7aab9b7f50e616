"""The pieces that the set-up pages share."""

from collections.abc import Mapping
from typing import Any, Literal

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QPlainTextEdit, QScrollArea, QWidget

from ctor_desktop.ui.widgets.basics import Glyph, column, combo_box, label, paragraph, restyle, row

Tone = Literal["info", "working", "success", "danger"]
LAYOUT_MS = 50  # for nested layouts to make room, which takes them several turns of the event loop
_BREAK = "␤"  # a line break inside an entry, as in a rule for a script
_LOOKS = {  # the card's role, the icon and its colour
    "info": ("accent-card", "info", "accent"),
    "working": ("card", "working", "muted"),
    "success": ("success-card", "check", "success"),
    "danger": ("danger-card", "warning", "danger"),
}


class Field(QWidget):
    """A control with its name above it, and a hint below."""

    def __init__(self, name: str, control: QWidget, hint: str = "", beside: QWidget | None = None) -> None:
        super().__init__()
        control.setAccessibleName(name)
        self._hint = paragraph("", "small")
        controls = row(control, beside) if beside else row(control)
        controls.setStretch(0, 1)
        self.setLayout(column(label(name, "heading"), controls, self._hint, gap=6))
        self.set_hint(hint)

    def set_hint(self, text: str) -> None:
        self._hint.setText(text)
        self._hint.setVisible(bool(text))


class StatusLine(QFrame):
    """One message in a tinted card, which is hidden while there is none."""

    def __init__(self, name: str, *actions: QWidget | QLayout) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._glyph, self._text = Glyph("info"), paragraph()
        line = row(column(self._glyph, None, margins=(0, 2, 0, 0)), self._text, *actions, margins=(12, 10, 12, 10))
        line.setStretch(1, 1)
        self.setLayout(line)
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def say(self, text: str, tone: Tone = "info") -> None:
        role, icon, colour = _LOOKS[tone]
        restyle(self, "role", role)
        self._glyph.set_icon(icon, colour)
        self._text.setText(text)
        self.setAccessibleDescription(text)
        self.setVisible(bool(text))
        if text and tone != "info":
            QTimer.singleShot(LAYOUT_MS, self, self._scroll_into_view)

    def _scroll_into_view(self) -> None:
        """Scroll the page to this message. It answers a click, and on a small screen it may be out of sight."""
        outer = self.parentWidget()
        while outer and not isinstance(outer, QScrollArea):
            outer = outer.parentWidget()
        if isinstance(outer, QScrollArea) and self.isVisible():
            outer.ensureWidgetVisible(self, 0, 16)


class CodeBox(QPlainTextEdit):
    """A text box in the code font, `lines` lines high."""

    def __init__(self, lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self.setProperty("role", "code")
        self.setFixedHeight(18 * lines + 20)

    def entries(self) -> tuple[str, ...]:
        """The text as one entry for each line that is not blank."""
        lines = self.toPlainText().split("\n")
        return tuple(entry.replace(_BREAK, "\n") for line in lines if (entry := line.strip()))

    def set_entries(self, entries: tuple[str, ...]) -> None:
        self.setPlainText("\n".join(entry.replace("\n", _BREAK) for entry in entries))


def choice(options: Mapping[Any, str]) -> QComboBox:
    """A drop-down of values. `options` gives the words for each one."""
    box = combo_box("")
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, words in options.items():
        box.addItem(words, str(value))
    return box


def choose(box: QComboBox, value: str) -> None:
    """Select this value in a drop-down that `choice` made."""
    box.setCurrentIndex(box.findData(str(value), flags=Qt.MatchFlag.MatchExactly))
