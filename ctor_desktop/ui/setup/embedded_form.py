"""A model that the app runs itself: one to download, or a file on disk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.models.conversation import ModelError
from ctor_desktop.models.providers import embedded_folder, embedded_model
from ctor_desktop.protocol import local_model as e
from ctor_desktop.protocol.commands import Command, ModelCommand, TryModel, UseModel
from ctor_desktop.protocol.signals import ModelTried, Output, SettingsFailed, SettingsLoaded
from ctor_desktop.settings import ModelSettings
from ctor_desktop.ui.setup.parts import Field, StatusLine, choice, choose
from ctor_desktop.ui.setup.tuning import Tuning
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, frame, named, paragraph, row

ABOUT = mark(
    "The model runs here, with no key and no account, and what you say to it stays here. "
    "It is slower and less able than a hosted one: without a Mac's graphics chip, a first answer may take minutes."
)
STEPS = 1000  # of the progress bar, which cannot count to a file's size


class EmbeddedForm(QWidget):
    """The form that chooses, downloads and tests a model that runs on this computer."""

    def __init__(self, send: Callable[[Command], None], tunable: bool) -> None:
        super().__init__()
        self._send = send
        self._offered = e.Offered((), "", 0)
        self._wanted = ""  # the path that the person chose, or that is saved
        self._awaited: ModelSettings | None = None  # the model to use once its file is ready
        self._asking: ModelCommand | None = None
        self._tuning = Tuning(tunable, "32,768")
        self._build()
        self._refresh()

    def _build(self) -> None:
        self._files, browse = choice({}), button(tr("Choose a file…"), icon="file")
        self._field = Field(tr("Local model"), self._files, beside=browse)
        self._test, self._use = button(tr("Test model")), button(tr("Use this model"), "primary")
        self._bar = named(tr("Download progress"), QProgressBar(maximum=STEPS, textVisible=False))
        self._amount, cancel = paragraph(), button(tr("Cancel download"))
        progress = row(column(self._amount, self._bar), cancel, gap=16, margins=(14, 12, 14, 12))
        progress.setStretch(0, 1)
        self._download = frame("card", progress)
        self._download.hide()
        self._status = StatusLine(tr("Local model status"))
        parts = self._field, self._tuning, row(STRETCH, self._test, self._use), self._download, self._status
        self.setLayout(column(paragraph(tr(ABOUT), "muted"), *parts, gap=16))
        self.setFocusProxy(self._files)

        self._files.activated.connect(lambda: self._want(self._files.currentData()))
        browse.clicked.connect(self._browse)
        self._test.clicked.connect(self._try_chosen)
        self._use.clicked.connect(self._use_chosen)
        cancel.clicked.connect(lambda: self._send(e.CancelDownload()))

    @property
    def saving(self) -> bool:
        return isinstance(self._asking, UseModel)

    def show_model(self, model: ModelSettings | None) -> None:
        """Fill the form from this model. A running download goes on, but its end does not change the model."""
        self._tuning.show_model(model)
        self._want(str(embedded_folder(model) / model.name) if model else "")

    def take(self, output: Output) -> None:
        match output:
            case e.Offered():
                self._offered = output
                self._refresh()
            case e.Downloading():
                self._show_progress(output)
            case e.DownloadEnded():
                self._download.hide()
            case e.FileReady() if self._awaited and embedded_model(Path(output.path)).name == self._awaited.name:
                self._ask(UseModel(self._awaited), tr("Saving…"))
            case e.FileFailed() if self._awaited or not self._download.isHidden():
                self._end(output.reason)
            case ModelTried() if self._asking and output.model is self._asking.model:
                self._end(output.error, tr("{name} answered.", name=output.model.name))
            case SettingsLoaded() if self.saving and self._asking and output.settings.model == self._asking.model:
                self._end("", tr("{name} is saved as your model.", name=self._asking.model.name))
            case SettingsFailed() if self.saving:
                self._end(output.reason)

    def _want(self, path: str) -> None:
        self._wanted = path
        self._end("")
        self._refresh()

    def _browse(self) -> None:
        dialog = QFileDialog(self, tr("Choose a model"), str(Path.home()), tr("GGUF models (*.gguf);;All files (*)"))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda path: self._want(str(Path(path))))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _refresh(self) -> None:
        offers = {offer.path: offer for offer in self._offered.offers}
        self._files.clear()
        for path, listed in offers.items():
            self._files.addItem(_entry(listed, listed.title == self._offered.advised), path)
        if self._wanted and self._wanted not in offers:
            self._files.addItem(Path(self._wanted).name, self._wanted)
        advised = next((path for path, listed in offers.items() if listed.title == self._offered.advised), "")
        choose(self._files, self._wanted or advised)
        offer = self._to_download()
        chosen = offers.get(self._files.currentData())
        self._field.set_hint(_about(chosen, self._offered.memory) if chosen else self._wanted)
        if offer is None:
            self._use.setText(tr("Use this model"))
        elif offer.arrived:
            self._use.setText(tr("Resume download"))
        else:
            self._use.setText(tr("Download and use"))
        self._use.setEnabled(bool(self._files.count()) and not (offer and self._download.isVisibleTo(self)))
        self._test.setVisible(bool(self._files.count()) and not offer)

    def _to_download(self) -> e.Offer | None:
        """The chosen model's offer, if its file is not all here yet."""
        path = self._files.currentData()
        return next((offer for offer in self._offered.offers if offer.path == path and not offer.complete), None)

    def _show_progress(self, progress: e.Downloading) -> None:
        amount = tr(
            "Downloading {title}: {amount}", title=progress.title, amount=_part(progress.arrived, progress.size)
        )
        self._amount.setText(
            amount if progress.arrived < progress.size else tr("Checking {title}…", title=progress.title)
        )
        self._bar.setValue(STEPS * progress.arrived // max(progress.size, 1))
        if self._download.isHidden():
            self._download.show()
            self._refresh()

    def _chosen(self) -> ModelSettings | None:
        """The settings that the form stands for, or None after showing why they are not valid."""
        self._end("")
        try:
            return self._tuning.applied(embedded_model(Path(self._files.currentData())))
        except ModelError as error:
            self._end(str(error))
            return None

    def _try_chosen(self) -> None:
        if model := self._chosen():
            self._ask(TryModel(model), tr("Loading the model…"))

    def _use_chosen(self) -> None:
        if model := self._chosen():
            self._awaited, offer = model, self._to_download()
            self._send(e.Download(offer.title) if offer else e.CheckFile(self._files.currentData()))

    def _ask(self, command: ModelCommand, waiting: str) -> None:
        self._awaited, self._asking = None, command
        self._status.say(waiting, "working")
        self._send(command)

    def _end(self, error: str, success: str = "") -> None:
        """Stop waiting for an answer, and show the error or else the success. With neither, clear the status."""
        self._awaited = self._asking = None
        self._status.say(error or success, "danger" if error else "success")


def _entry(offer: e.Offer, advised: bool) -> str:
    amount = _part(offer.arrived, offer.size) if offer.arrived else _size(offer.size)
    facts = offer.title, tr("downloaded") if offer.complete else amount, tr("recommended") if advised else ""
    return " · ".join(filter(None, facts))


def _about(offer: e.Offer, memory: int) -> str:
    wanted, had = round(offer.memory / 2**30), round(memory / 2**30)
    wants = tr("It wants {wanted} GB of memory, and this computer has {had} GB.", wanted=wanted, had=had)
    return " ".join(
        filter(None, (tr(offer.summary), wants, "" if offer.complete else tr("It comes from Hugging Face.")))
    )


def _part(arrived: int, size: int) -> str:
    return tr("{arrived} of {size}", arrived=_size(arrived), size=_size(size))


def _size(count: int) -> str:
    return f"{count / 10**9:.1f} GB" if count >= 10**9 else f"{count / 10**6:.0f} MB"
