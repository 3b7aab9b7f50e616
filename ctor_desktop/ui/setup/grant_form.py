"""The part of Settings in which the person names a new grant."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol.grants import SERVER_WHILE_PLANNING, leads_to_a_server
from ctor_desktop.ui.setup.parts import StatusLine
from ctor_desktop.ui.widgets.basics import LineEdit, button, column, combo_box, label, named, paragraph, row

_KINDS = {  # the words for each kind of grant, and an example of what it names
    "env_file": (mark("Read an env file"), ".env"),
    "env": (mark("See a variable"), "DATABASE_URL"),
    "port": (mark("Connect to a port"), "5432"),
    "socket": (mark("Connect to a socket"), "/run/postgresql/.s.PGSQL.5432"),
    "folder": (mark("Write in a folder"), "~/venvs"),
}


class GrantForm(QWidget):
    """Takes a kind of grant and what it names. What was typed stays until the project has that grant."""

    wanted = Signal(str)  # a rule

    def __init__(self) -> None:
        super().__init__()
        self._stored: tuple[str, ...] = ()
        self._kind, self._subject = combo_box(tr("Kind of grant")), named(tr("What to grant"), LineEdit())
        for kind, (words, _) in _KINDS.items():
            self._kind.addItem(tr(words), kind)
        self._grant = button(tr("Grant"))
        self._caution, self._problem = paragraph(tr(SERVER_WHILE_PLANNING), "small"), StatusLine(tr("Grant problem"))
        heading, fields = label(tr("Add a grant"), "heading"), row(self._kind, self._subject, self._grant)
        self.setLayout(column(heading, fields, self._caution, self._problem, gap=6, margins=(0, 10, 0, 0)))
        self.setFocusProxy(self._subject)
        self._kind.currentIndexChanged.connect(self._refresh)
        self._subject.textChanged.connect(self._refresh)
        self._subject.returnPressed.connect(self._grant.click)
        self._grant.clicked.connect(self._ask)
        self._refresh()

    def follow(self, stored: tuple[str, ...]) -> None:
        """Take note of the project's grants, and empty the field if they hold the one in it."""
        self._stored = stored
        if self._rule in stored:
            self._subject.clear()

    def show_refusal(self, reason: str) -> None:
        self._problem.say(reason, "danger")

    @property
    def _rule(self) -> str:
        return f"{self._kind.currentData()}({self._subject.text().strip()})"

    def _ask(self) -> None:
        self._subject.setFocus()
        self.wanted.emit(self._rule)
        self.follow(self._stored)  # the core does not answer if the project has it already

    def _refresh(self) -> None:
        self._subject.setPlaceholderText(_KINDS[self._kind.currentData()][1])
        self._grant.setEnabled(bool(self._subject.text().strip()))
        self._caution.setVisible(leads_to_a_server(self._rule))
        self._problem.say("")
