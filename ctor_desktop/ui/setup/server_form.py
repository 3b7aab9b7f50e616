"""The address, key and model of one provider, and the requests that check them."""

from collections.abc import Callable
from urllib.parse import urlsplit

from PySide6.QtWidgets import QLineEdit, QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import CHATGPT, OTHER, PRESETS, address, key_variable, preset_at
from ctor_desktop.protocol.commands import Command, ListModels, ModelCommand, TryModel, UseModel
from ctor_desktop.protocol.signals import ModelsListed, ModelTried, Output, SettingsFailed, SettingsLoaded
from ctor_desktop.settings import ModelSettings
from ctor_desktop.ui.setup.header_fields import HeaderFields
from ctor_desktop.ui.setup.model_picker import ModelPicker
from ctor_desktop.ui.setup.parts import Field, StatusLine, choice, choose
from ctor_desktop.ui.setup.plan_usage import usage_link
from ctor_desktop.ui.setup.sign_in_row import SignInRow
from ctor_desktop.ui.setup.tuning import Tuning
from ctor_desktop.ui.widgets.basics import STRETCH, LineEdit, button, column, paragraph, row

PROTOCOLS = {  # not translated
    "chat": "Chat Completions",
    "responses": "OpenAI Responses",
    "anthropic": "Anthropic Messages",
}
SIGN_INS = {CHATGPT: mark("Continue with ChatGPT"), "openrouter": mark("Sign in with OpenRouter")}
MODEL_HINT = mark("It must be able to call tools.")


class ServerForm(QWidget):
    """The form that sets up, tests and saves a model at a server."""

    def __init__(self, send: Callable[[Command], None], tunable: bool) -> None:
        super().__init__()
        self._tuning = Tuning(tunable, tr("Automatic"))
        self._send = send
        self._provider = OTHER
        self._listing: ModelCommand | None = None  # the latest request of each kind; other answers are stale
        self._asking: ModelCommand | None = None
        self._quietly = False  # whether a failure of the listing is kept from the person
        self._key_sent_to = ""  # the host that the typed key or secret headers were last sent to
        self._has_key: set[str] = set()  # addresses that the core is known to have a key for
        self._build()

    def _build(self) -> None:
        self._address = LineEdit(placeholderText="http://localhost:8080/v1")
        self._protocol = choice(PROTOCOLS)
        self._key = LineEdit(echoMode=QLineEdit.EchoMode.Password)
        self._name = ModelPicker()
        self._status = StatusLine(tr("Model status"))
        refresh = button(tr("List models"), icon="retry")
        test, use = button(tr("Test connection")), button(tr("Use this model"), "primary")
        self._address_field = Field(tr("Address"), self._address)
        self._protocol_field = Field(tr("Protocol"), self._protocol)
        self._protocol_field.setFixedWidth(190)
        self._key_field = Field(tr("API key"), self._key)
        self._name_field = Field(tr("Model"), self._name, beside=refresh)
        self._place = QWidget()
        self._place.setLayout(row(self._address_field, self._protocol_field, gap=12))
        self._headers = HeaderFields()
        self._usage = usage_link(tr("Manage usage"))
        self._plan_words = paragraph(tr("Use your ChatGPT Plus or Pro plan, with no API key."), "muted")
        self._accounts = {name: SignInRow(self._send, name, tr(title)) for name, title in SIGN_INS.items()}
        access = self._place, self._plan_words, *self._accounts.values(), self._key_field
        actions = row(self._headers.add_button, self._usage, STRETCH, test, use)
        self.setLayout(column(*access, self._name_field, self._tuning, self._headers, actions, self._status, gap=16))

        self._address.textEdited.connect(self._address_edited)
        self._address.editingFinished.connect(lambda: self._finished(self._address))
        self._key.textEdited.connect(self._key_edited)
        self._key.editingFinished.connect(lambda: self._finished(self._key))
        self._protocol.activated.connect(self._forget_status)
        self._name.editTextChanged.connect(self._forget_status)
        self._tuning.changed.connect(self._forget_status)
        self._headers.changed.connect(self._forget_status)
        for account in self._accounts.values():
            account.changed.connect(self._account_changed)
        self._name.list_wanted.connect(self.list_models)
        refresh.clicked.connect(lambda: self.list_models())
        test.clicked.connect(lambda: self._ask(TryModel, tr("Waiting for an answer…")))
        use.clicked.connect(lambda: self._ask(UseModel, tr("Saving…")))

    @property
    def saving(self) -> bool:
        return isinstance(self._asking, UseModel)

    def show_model(self, model: ModelSettings, saved: bool = False) -> None:
        """Fill the form from this model. `saved` says that it is from the settings, so that the core has its key."""
        self._provider = provider_of(model)
        preset = PRESETS[self._provider]
        if saved:
            self._has_key.add(model.base_url)
        self._address.setText(model.base_url)
        choose(self._protocol, model.protocol)
        on_plan = self._provider == CHATGPT
        self._place.setVisible(not on_plan and (not preset.key_variable or model.base_url != preset.base_url))
        self._key_field.setVisible(not on_plan)
        self._headers.add_button.setVisible(not on_plan)
        self._plan_words.setVisible(on_plan)
        self._usage.setVisible(on_plan)
        for name, account in self._accounts.items():
            account.setVisible(name == self._provider and model.base_url == preset.base_url)
        self._protocol_field.setVisible(self._provider == OTHER)
        self._tuning.show_model(model)
        self._headers.show_model(model)
        self._key.clear()
        self._forget_list()
        self._name.setEditText(model.name)
        self._explain_key()
        if self._lacks_sign_in():
            self.setFocusProxy(self._accounts[CHATGPT])
        elif self._lacks_key():
            self.setFocusProxy(self._key)
        elif model.base_url:
            self.setFocusProxy(self._name)
        else:
            self.setFocusProxy(self._address)

    def list_models(self, quietly: bool = False) -> None:
        """Ask the server for its models.

        `quietly` is for a list that the person did not ask for, where a missing address or key is not shown as an
        error.
        """
        try:
            self._listing = self._command(ListModels)
        except ModelError as error:
            self._status.say("" if quietly else str(error), "danger")
            return
        self._quietly = quietly and (self._lacks_key() or self._lacks_sign_in())
        self._name_field.set_hint(tr("Asking for the list…"))
        self._send(self._listing)

    def take(self, output: Output) -> None:
        for account in self._accounts.values():
            account.take(output)
        match output:
            case ModelsListed() if self._listing and output.model is self._listing.model:
                self._listed(output, keyless=not self._listing.key)
            case ModelTried(error=error) if self._asking and output.model is self._asking.model:
                self._asking = None
                self._status.say(
                    error or tr("{name} answered.", name=output.model.name), "danger" if error else "success"
                )
            case SettingsLoaded() if self.saving and self._asking and output.settings.model == self._asking.model:
                model, self._asking = self._asking.model, None
                self._has_key.add(model.base_url)
                self._key.clear()
                self._headers.show_saved()
                self._explain_key()
                self._status.say(tr("{name} is saved as your model.", name=model.name), "success")
            case SettingsFailed() if self.saving:
                self._asking = None
                self._status.say(output.reason, "danger")

    def _listed(self, listed: ModelsListed, keyless: bool) -> None:
        self._listing = None
        self._name.offer(listed.names)
        self._name_field.set_hint(tr(MODEL_HINT) if listed.error else _summary(len(listed.names)))
        if keyless and not listed.error:
            self._has_key.add(listed.model.base_url)
            self._explain_key()
        if not self._asking:
            self._status.say("" if self._quietly else listed.error, "danger")

    def _ask(self, kind: type[ModelCommand], waiting: str) -> None:
        """Send a command to test or save the model, or say what the form still lacks."""
        try:
            command = self._command(kind)
            if self._lacks_sign_in():
                self._accounts[CHATGPT].setFocus()
                raise ModelError(tr("Continue with ChatGPT first."))
            if self._lacks_key():
                self._key.setFocus()
                raise ModelError(tr("Enter your API key first."))
            if not command.model.name:
                self._name.setFocus()
                raise ModelError(tr("Choose a model, or type its name."))
        except ModelError as error:
            self._status.say(str(error), "danger")
            return
        self._asking = command
        self._status.say(waiting, "working")
        self._send(command)

    def _command(self, kind: type[ModelCommand]) -> ModelCommand:
        """A command of this kind for the form's values. Raises `ModelError` if they are not valid."""
        base_url, name = address(self._address.text()), self._name.currentText().strip()
        model = ModelSettings(
            provider=self._provider, base_url=base_url, protocol=self._protocol.currentData(), name=name
        )
        model, secrets = self._headers.applied(model)
        self._key_sent_to = urlsplit(base_url).netloc if self._key.text() or secrets else ""
        return kind(model if kind is ListModels else self._tuning.applied(model), self._key.text().strip(), secrets)

    def _base_url(self) -> str:
        try:
            return address(self._address.text())
        except ModelError:
            return ""

    def _lacks_key(self) -> bool:
        base_url = self._base_url()
        needed = bool(PRESETS[preset_at(base_url)].key_variable)
        return needed and not (self._key.text().strip() or key_variable(base_url) or base_url in self._has_key)

    def _lacks_sign_in(self) -> bool:
        return self._provider == CHATGPT and not self._accounts[CHATGPT].state.signed_in

    def _account_changed(self) -> None:
        if account := self._accounts.get(self._provider):
            self._has_key.discard(self._base_url())
            self._forget_list()
            if account.state.signed_in:
                self._has_key.add(self._base_url())
                self.list_models()
                if account.hasFocus():
                    self._name.setFocus()
            self._explain_key()

    def _explain_key(self) -> None:
        base_url = self._base_url()
        preset = PRESETS[preset_at(base_url)]
        hint = tr("It goes to the system keyring, never to a file.")
        if variable := key_variable(base_url):
            empty = tr("Found in {variable}", variable=variable)
            hint = tr("{variable} is set in your environment, so you can leave this empty.", variable=variable)
        elif not preset.key_variable:
            empty = tr("Only if the server asks for one")
        elif base_url in self._has_key:
            empty = tr("Leave empty to keep the saved key")
        else:
            empty = tr("Paste your {title} key", title=preset.title)
            hint = tr("Get one at {address}. {hint}", address=preset.key_page, hint=hint)
        self._key.setPlaceholderText(empty)
        self._key_field.set_hint(hint)

    def _address_edited(self) -> None:
        if self._key_sent_to and urlsplit(self._base_url()).netloc != self._key_sent_to:
            self._key.clear()  # it was given for another server
            self._headers.clear_secrets()
            self._key_sent_to = ""
        self._forget_list()
        self._explain_key()

    def _key_edited(self) -> None:
        self._key_sent_to = ""
        self._forget_status()

    def _finished(self, field: QLineEdit) -> None:
        if field.isModified():
            field.setModified(False)
            self.list_models(quietly=True)

    def _forget_list(self) -> None:
        self._listing = None
        self._name.offer(())
        self._name_field.set_hint(tr(MODEL_HINT))
        self._forget_status()

    def _forget_status(self) -> None:
        """Clear the status and stop waiting for an answer, since both were about the form before it changed."""
        self._asking = None
        self._status.say("")


def provider_of(model: ModelSettings) -> str:
    return model.provider if model.provider in PRESETS else OTHER


def _summary(count: int) -> str:
    if not count:
        return tr("The server lists no model. Download or load one there, then list again.")
    return plural("The server lists one model.", "{n} models. Type to search them.", count)
