"""What fills a page that has no conversation to show."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.ui.widgets.basics import STRETCH, Glyph, button, column, paragraph, row
from ctor_desktop.ui.widgets.containers import centred, scrolling
from ctor_desktop.ui.widgets.notification import Notification
from ctor_desktop.ui.widgets.theme import GAP

SUGGESTIONS = (
    (mark("Plan"), "plan", "/plan "),
    (mark("Run a saved plan"), "play", "/plan execute "),
    (mark("Explain this project"), "search", mark("Explain how this project is laid out, and how to run its tests.")),
)


class EmptyState(QFrame):
    """A picture, a headline, a sentence, and what can be done next."""

    def __init__(self, glyph: Glyph, title: str, text: str, *actions: QWidget, below: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("role", "page")
        heading, self._text = paragraph(title, "hero"), paragraph(text, "muted")
        for each in (heading, self._text):
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        body = column(row(STRETCH, glyph, STRETCH, margins=(0, 0, 0, 8)), heading, self._text)
        self._actions, self._buttons = actions, row(*actions)
        body.addLayout(row(STRETCH, self._buttons, STRETCH, margins=(0, 14, 0, 0)))
        if below:
            body.addLayout(below)
        self.setLayout(column(scrolling(column(STRETCH, centred(body, 520), STRETCH, margins=(20, 8, 20, 8)))))
        self.setFocusProxy(actions[0])

    def explain(self, text: str) -> None:
        self._text.setText(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stack the actions if they do not fit in a row, as beside a wide diff."""
        fits = sum(each.sizeHint().width() + GAP for each in self._actions if not each.isHidden()) + 40 <= self.width()
        self._buttons.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)


class Suggestions(EmptyState):
    """The page of a new session. `chosen` gives the text of the suggestion that was clicked."""

    chosen = Signal(str)

    def __init__(self, folder: str) -> None:
        chips = [button(tr(title), "chip", icon) for title, icon, _ in SUGGESTIONS]
        text = tr("Start with a plan, and nothing in the project changes until you approve it.")
        super().__init__(Glyph("app", size=44), tr("What shall we do in {folder}?", folder=folder), text, *chips)
        for chip, (_, _, words) in zip(chips, SUGGESTIONS, strict=True):
            chip.clicked.connect(lambda _=False, words=words: self.chosen.emit(tr(words)))


class Welcome(EmptyState):
    """The page that shows while no session is open."""

    folder_wanted = Signal()
    search_wanted = Signal()

    def __init__(self) -> None:
        opener, search = button(tr("Open folder…"), "primary", "folder"), button(tr("Find a session"), icon="search")
        notification, below = Notification(), column(margins=(0, 24, 0, 0), gap=16)
        below.addWidget(notification)
        text = tr("Plan a change, approve it, and watch each step be checked and committed.")
        super().__init__(Glyph("app", size=64), tr("Welcome to CTOR Desktop"), text, opener, search, below=below)
        self.notification = notification
        search.clicked.connect(self.search_wanted)
        notification.dismissed.connect(lambda: notification.say(""))
        opener.clicked.connect(self.folder_wanted)
