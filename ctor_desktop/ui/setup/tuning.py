"""A model's reasoning effort and context window."""

import re

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.settings import ModelSettings
from ctor_desktop.ui.setup.parts import Field, choice, choose
from ctor_desktop.ui.widgets.basics import LineEdit, row
from ctor_desktop.ui.widgets.effort_names import EFFORTS

LEAST_WINDOW = 4000  # the instructions and the tools alone take most of this


class Tuning(QWidget):
    """The fields for reasoning effort and context window. While hidden, they pass on what the model already has."""

    changed = Signal()

    def __init__(self, shown: bool, usual_window: str) -> None:
        super().__init__()
        self._effort = choice({effort: tr(name) for effort, name in EFFORTS.items()})
        self._window = LineEdit(placeholderText=usual_window)
        fields = row(
            Field(tr("Reasoning effort"), self._effort, tr("Left out for a model that takes none.")),
            Field(tr("Context window"), self._window, tr("In tokens, such as 128k.")),
            gap=12,
        )
        for place in range(fields.count()):
            fields.setStretch(place, 1)
        self.setLayout(fields)
        if not shown:
            self.hide()
        self._effort.activated.connect(self.changed)
        self._window.textEdited.connect(self.changed)

    def show_model(self, model: ModelSettings | None) -> None:
        choose(self._effort, model.effort if model else "")
        self._window.setText(f"{model.context_window:,}" if model and model.context_window else "")

    def applied(self, model: ModelSettings) -> ModelSettings:
        """The model with the fields' values. Raises `ModelError` if the context window is not valid."""
        window = _tokens(self._window.text())
        return model.model_copy(update={"effort": self._effort.currentData(), "context_window": window})


def _tokens(typed: str) -> int:
    """Read a number of tokens such as `32,768` or `128k`. An empty text gives 0."""
    if not (text := re.sub(r"\s|[,._'](?=\d{3}\b)", "", typed).lower()):
        return 0
    number = re.fullmatch(r"(\d{1,8}(?:\.\d+)?)([km]?)", text)
    tokens = round(float(number[1]) * {"": 1, "k": 1000, "m": 10**6}[number[2]]) if number else 0
    if not LEAST_WINDOW <= tokens <= 10**8:
        raise ModelError(
            tr(
                "The context window must be {least:,} tokens or more, such as 32768 or 128k, or empty.",
                least=LEAST_WINDOW,
            )
        )
    return tokens
