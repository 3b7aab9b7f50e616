"""Where the person chooses a model: on the first run, and in the Settings dialog."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from ctor_desktop.models.providers import ENVIRONMENT, PRESETS, key_variable
from ctor_desktop.protocol.commands import Command
from ctor_desktop.protocol.signals import Output, SettingsLoaded
from ctor_desktop.settings import ModelSettings
from ctor_desktop.ui.setup.parts import Status
from ctor_desktop.ui.setup.server_form import ServerForm, provider_of
from ctor_desktop.ui.theme import GAP
from ctor_desktop.ui.widgets import STRETCH, button, column

COLUMNS = 4


class ModelPage(QWidget):
    """A choice of provider, above the form that it needs. Nothing is contacted until there is a choice."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__()
        self._saved: ModelSettings | None = None
        self._shown = ""
        self._unlisted = False
        self._override = Status("Environment")
        self._form = ServerForm(send)
        self._choices = {name: button(preset.title, "choice") for name, preset in PRESETS.items()}
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(GAP)
        for place, (name, choice) in enumerate(self._choices.items()):
            choice.setCheckable(True)
            choice.clicked.connect(lambda _=False, name=name: self._choose(name))
            group.addButton(choice)
            grid.addWidget(choice, *divmod(place, COLUMNS))
            grid.setColumnStretch(place % COLUMNS, 1)
        self.setLayout(column(self._override, grid, self._form, STRETCH, gap=20))
        self.setFocusProxy(self._form)
        with_key = (name for name, preset in PRESETS.items() if preset.key_variable and key_variable(preset.base_url))
        self._show(next(with_key, next(iter(PRESETS))))

    @property
    def saving(self) -> bool:
        """Whether the next `SettingsFailed` is this page's to show."""
        return self._form.saving

    def take(self, output: Output) -> None:
        ours = self.saving
        self._form.take(output)
        if not isinstance(output, SettingsLoaded):
            return
        self._override.say(_overridden(output.model) if output.model and output.model.provider == ENVIRONMENT else "")
        earlier, self._saved = self._saved, output.settings.model
        if self._saved and self._saved != earlier and not ours:
            self._show(provider_of(self._saved))
            self._unlisted = True
            self._list_if_seen()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._list_if_seen()

    def _list_if_seen(self) -> None:
        if self._unlisted and self.isVisible():
            self._unlisted = False
            self._form.list_models(quietly=True)

    def _choose(self, name: str) -> None:
        if name != self._shown:
            self._show(name)
        if not any(choice.hasFocus() for choice in self._choices.values()):  # or the arrow keys are going through them
            self._form.setFocus()
        self._form.list_models(quietly=True)

    def _show(self, name: str) -> None:
        self._shown, preset = name, PRESETS[name]
        self._choices[name].setChecked(True)
        if self._saved and provider_of(self._saved) == name:
            self._form.show_model(self._saved, saved=True)
        else:
            self._form.show_model(ModelSettings(provider=name, base_url=preset.base_url, protocol=preset.protocol))


def _overridden(model: ModelSettings) -> str:
    return (
        f"CTOR_BASE_URL and CTOR_MODEL have chosen {model.name} at {model.base_url}. "
        "A model chosen here is used when the app starts without them."
    )
