"""The button that shows a model and its reasoning effort, and opens the list of others."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QPushButton

from ctor_desktop import protocol
from ctor_desktop.language import tr
from ctor_desktop.models.providers import CHATGPT, PRESETS
from ctor_desktop.ui.state.context import WindowContext
from ctor_desktop.ui.widgets.basics import tooltip
from ctor_desktop.ui.widgets.effort_names import EFFORTS

WIDEST_NAME = 170


class ModelMenu(QPushButton):
    """A button that names the chosen model, and opens a `ModelList` to choose another."""

    chosen = Signal(object)  # a ModelChoice, or None
    shown = Signal()  # the model that it names may have changed

    def __init__(self, context: WindowContext, name: str, none_label: str) -> None:
        """`none_label` names the choice of no model. If it is empty, the model of the settings stands for that."""
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("role", "quiet")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)
        self.choice: protocol.requests.ModelChoice | None = None
        self._context, self._none_label = context, none_label
        self.clicked.connect(self._offer)
        context.model_changed.connect(self._show)
        self._show()

    def set_choice(self, choice: protocol.requests.ModelChoice | None) -> None:
        if choice != self.choice:
            self.choice = choice
            self._show()

    @property
    def is_on_plan(self) -> bool:
        """Whether the model that it names runs on the person's ChatGPT plan."""
        model = self.choice or self._context.model
        return model is not None and model.base_url == PRESETS[CHATGPT].base_url

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(QSize(60, 100))

    def _show(self) -> None:
        shown = self.choice or (None if self._none_label else self._context.model)
        name = shown.name if shown else self._none_label
        short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideLeft, WIDEST_NAME) if shown else name
        if shown and shown.effort:
            short += " · " + tr(EFFORTS[shown.effort]).lower()
        self.setText(short.replace("&", "&&"))
        self.setToolTip(tooltip(f"{name}\n{shown.base_url}" if shown else name))
        self.shown.emit()

    def _offer(self) -> None:
        from ctor_desktop.ui.setup.model_list import ModelList

        models = ModelList(self, self._context, self.choice, self._none_label or tr("As in Settings"))
        models.chosen.connect(self._choose)

    def _choose(self, choice: protocol.requests.ModelChoice | None) -> None:
        self.set_choice(choice)
        self.chosen.emit(choice)
