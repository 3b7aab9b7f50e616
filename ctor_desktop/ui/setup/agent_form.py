"""The choice of an outside agent, and of one of its models."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.models.agents import agent_model, agent_name, agents
from ctor_desktop.models.providers import AGENT
from ctor_desktop.protocol.commands import Command, ListModels, UseModel
from ctor_desktop.protocol.signals import ModelsListed, Output, SettingsFailed, SettingsLoaded
from ctor_desktop.settings import ModelSettings, Settings
from ctor_desktop.ui.setup.model_picker import ModelPicker
from ctor_desktop.ui.setup.parts import Field, StatusLine, choice, choose
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, paragraph, row


class AgentForm(QWidget):
    """Lists an agent's models, which shows that it is installed and signed in, and saves the one that is chosen."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__()
        self._send = send
        self._settings = Settings()
        self._saving: ModelSettings | None = None
        self._agent, self._name, self._status = choice({}), ModelPicker(), StatusLine(tr("Agent status"))
        about = paragraph(
            tr(
                "Experimental. An agent that you have installed and signed in to does the thinking, on your own plan "
                "with its vendor. Its tools are off and it uses this app's, so the four promises hold. Sub-agents, "
                "Challenge, Compact and the spending cap need a model that the app calls itself."
            ),
            "small",
        )
        refresh, use = button(tr("List models"), icon="retry"), button(tr("Use this model"), "primary")
        fields = Field(tr("Agent"), self._agent), Field(tr("Model"), self._name, beside=refresh)
        self.setLayout(column(about, *fields, row(STRETCH, use), self._status, gap=16))
        self.setFocusProxy(self._agent)
        self._agent.activated.connect(self._agent_changed)
        self._name.list_wanted.connect(self.list_models)
        refresh.clicked.connect(self.list_models)
        use.clicked.connect(self._use)
        self._offer_agents()

    @property
    def saving(self) -> bool:
        return self._saving is not None

    def show_model(self, model: ModelSettings | None) -> None:
        if model:
            choose(self._agent, agent_name(model))
            self._name.setEditText(model.name)

    def list_models(self) -> None:
        self._status.say(tr("Starting {agent}…", agent=self._agent.currentText()), "working")
        self._send(ListModels(self._model("")))

    def take(self, output: Output) -> None:
        match output:
            case ModelsListed(model, names, error) if model == self._model(""):
                self._name.offer(names)
                if names and not self._name.currentText():
                    self._name.setCurrentIndex(0)
                ready = tr("{agent} is installed.", agent=self._agent.currentText())
                self._status.say(error or ready, "danger" if error else "success")
            case SettingsLoaded():
                self._settings = output.settings
                self._offer_agents()
                if self._saving and output.settings.model == self._saving:
                    self._status.say(tr("{name} is saved as your model.", name=self._saving.name), "success")
                    self._saving = None
            case SettingsFailed() if self._saving:
                self._saving = None
                self._status.say(output.reason, "danger")

    def _offer_agents(self) -> None:
        for name, agent in agents(self._settings).items():
            if self._agent.findData(name) < 0:
                self._agent.addItem(agent.title, name)

    def _agent_changed(self) -> None:
        known = filter(None, (self._settings.model, *self._settings.other_models))
        names = {agent_name(model): model.name for model in known if model.provider == AGENT}
        self._name.offer(())
        self._name.setEditText(names.get(self._agent.currentData(), ""))
        self.list_models()

    def _use(self) -> None:
        if not (name := self._name.currentText().strip()):
            self._status.say(tr("Choose a model, or type its name."), "danger")
            return
        self._saving = self._model(name)
        self._send(UseModel(self._saving))

    def _model(self, name: str) -> ModelSettings:
        return agent_model(self._agent.currentData(), name)
