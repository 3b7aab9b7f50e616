"""Where the person chooses a model: on the first run, and in the Settings dialog."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from ctor_desktop.language import tr
from ctor_desktop.models.providers import AGENT, EMBEDDED, ENVIRONMENT, PRESETS, key_variable
from ctor_desktop.protocol.commands import Command, SaveSettings
from ctor_desktop.protocol.local_model import ListLocalModels, ServersFound
from ctor_desktop.protocol.signals import Output, SettingsLoaded
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.ui.setup.agent_form import AgentForm
from ctor_desktop.ui.setup.embedded_form import EmbeddedForm
from ctor_desktop.ui.setup.parts import StatusLine
from ctor_desktop.ui.setup.server_form import ServerForm, provider_of
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, paragraph, row
from ctor_desktop.ui.widgets.icons import icon
from ctor_desktop.ui.widgets.theme import GAP

COLUMNS = 3


class ModelPage(QWidget):
    """A choice of provider, above the form that it needs. No provider is contacted until it is chosen."""

    def __init__(self, send: Callable[[Command], None], tunable: bool = False) -> None:
        super().__init__()
        self._send = send
        self._settings = Settings()
        self._shown = ""  # the provider whose form is shown
        self._unlisted = False  # whether its models are to be listed once the page is visible
        self._override = StatusLine(tr("Environment"))
        self._found = paragraph("", "small")
        self._form, self._embedded = ServerForm(send, tunable), EmbeddedForm(send, tunable)
        self._agent = AgentForm(send)
        self._forget = button(tr("Forget this server"), "quiet")
        self._forget.clicked.connect(self._forget_shown)
        self._choices = {name: button(tr(preset.title), "choice") for name, preset in PRESETS.items()}
        group, grid = QButtonGroup(self), QGridLayout()
        grid.setSpacing(GAP)
        for place, (name, choice) in enumerate(self._choices.items()):
            choice.setCheckable(True)
            choice.setIconSize(QSize(18, 14))
            choice.clicked.connect(lambda _=False, name=name: self._choose(name))
            group.addButton(choice)
            grid.addWidget(choice, *divmod(place, COLUMNS))
            grid.setColumnStretch(place % COLUMNS, 1)
        notes = row(self._found, self._forget)
        notes.setStretch(0, 1)
        forms = self._form, self._embedded, self._agent
        self.setLayout(column(self._override, column(grid, notes), *forms, STRETCH, gap=16))
        self._mark(running=())
        self._show(next(iter(_with_keys() or PRESETS)))

    @property
    def saving(self) -> bool:
        """Whether the next `SettingsFailed` is this page's to show."""
        return self._form.saving or self._embedded.saving or self._agent.saving

    def take(self, output: Output) -> None:
        ours = self.saving
        self._form.take(output)
        self._embedded.take(output)
        self._agent.take(output)
        if isinstance(output, ServersFound):
            self._mark(output.providers)
        if not isinstance(output, SettingsLoaded):
            return
        self._override.say(_overridden(output.model) if output.model and output.model.provider == ENVIRONMENT else "")
        earlier, self._settings = self._settings.model, output.settings
        self._offer_to_forget()
        if (saved := self._settings.model) and saved != earlier and not ours:
            self._show(provider_of(saved))
            self._unlisted = True
            self._list_if_seen()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._send(ListLocalModels())
        self._list_if_seen()

    def _list_if_seen(self) -> None:
        if self._unlisted and self.isVisible():
            self._unlisted = False
            self._list()

    def _list(self) -> None:
        if self._shown == AGENT:
            self._agent.list_models()
        elif self._shown != EMBEDDED:
            self._form.list_models(quietly=True)

    def _mark(self, running: tuple[str, ...]) -> None:
        """Point out the choices that are ready for use."""
        found = {
            name: tr("A key for {title} is in your environment.", title=PRESETS[name].title) for name in _with_keys()
        }
        found |= {name: tr("{title} is running.", title=PRESETS[name].title) for name in running}
        for name, choice in self._choices.items():
            choice.setIcon(icon("check", "success") if name in found else QIcon())
            choice.setAccessibleDescription(found.get(name, ""))
        self._found.setText(" ".join(found.values()) or tr("No key? “This computer” needs none, and no account."))

    def _choose(self, name: str) -> None:
        if name != self._shown:
            self._show(name)
        if not any(choice.hasFocus() for choice in self._choices.values()):  # leave the focus to the arrow keys
            self.setFocus()
        self._list()

    def _show(self, name: str) -> None:
        self._shown, preset = name, PRESETS[name]
        self._choices[name].setChecked(True)
        form = self._embedded if name == EMBEDDED else self._agent if name == AGENT else self._form
        for each in (self._form, self._embedded, self._agent):
            each.setVisible(each is form)
        self.setFocusProxy(form)
        self._offer_to_forget()
        self._embedded.show_model(self._remembered(EMBEDDED))
        self._agent.show_model(self._remembered(AGENT))
        if form is self._form:
            fresh = ModelSettings(provider=name, base_url=preset.base_url, protocol=preset.protocol)
            remembered = self._remembered(name)
            self._form.show_model(remembered or fresh, saved=bool(remembered))

    def _remembered(self, provider: str) -> ModelSettings | None:
        """The model that the settings hold for this provider, if any."""
        known = filter(None, (self._settings.model, *self._settings.other_models))
        return next((model for model in known if provider_of(model) == provider), None)

    def _offer_to_forget(self) -> None:
        self._forget.setVisible(self._remembered(self._shown) in self._settings.other_models)

    def _forget_shown(self) -> None:
        loaded, shown = self._settings, self._remembered(self._shown)
        others = tuple(model for model in loaded.other_models if model != shown)
        self._settings = loaded.model_copy(update={"other_models": others})
        self._send(SaveSettings(loaded, self._settings))
        self._show(self._shown)


def _with_keys() -> list[str]:
    """The providers that have a key in the environment."""
    return [name for name, preset in PRESETS.items() if preset.key_variable and key_variable(preset.base_url)]


def _overridden(model: ModelSettings) -> str:
    return tr(
        "CTOR_BASE_URL and CTOR_MODEL have chosen {name} at {address}. "
        "A model chosen here is used when the app starts without them.",
        name=model.name,
        address=model.base_url,
    )
