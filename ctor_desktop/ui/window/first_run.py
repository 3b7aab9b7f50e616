"""The page that asks for a model when none has been chosen."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from ctor_desktop.language import tr
from ctor_desktop.protocol.commands import Command
from ctor_desktop.ui.setup.model_page import ModelPage
from ctor_desktop.ui.widgets.basics import STRETCH, Glyph, column, label, paragraph, row
from ctor_desktop.ui.widgets.containers import centred, scrolling


class FirstRun(QFrame):
    """The model page of Settings under a heading, shown in place of the sessions."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self.model_page = ModelPage(send)
        words = paragraph(tr("It does the planning and the work. You can change it later in Settings."), "muted")
        heading = row(Glyph("app", size=48), column(label(tr("Choose a model"), "hero"), words, gap=2), gap=14)
        body = centred(column(heading, self.model_page, gap=24), 640)
        self.setLayout(column(scrolling(column(body, STRETCH, margins=(20, 48, 20, 16)))))
