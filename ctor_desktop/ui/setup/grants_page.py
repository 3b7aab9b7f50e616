"""The page that shows what a project's commands are granted, and gives and takes back grants."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ctor_desktop.language import tr
from ctor_desktop.protocol.grants import describe_grant
from ctor_desktop.protocol.signals import GrantsListed
from ctor_desktop.ui.setup.grant_form import GrantForm
from ctor_desktop.ui.widgets.basics import STRETCH, button, column, frame, label, paragraph, row
from ctor_desktop.ui.widgets.containers import discard, holds_keyboard


class GrantsPage(QWidget):
    """Lists the grants of the project in the current tab. A change holds at once, with nothing to save."""

    take_back = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._listed: GrantsListed | None = None
        self._project, self._hint = paragraph(role="heading"), paragraph(role="small")
        self._list = column(gap=6)
        self._rows: list[QWidget] = []
        self.form = GrantForm()
        self.setLayout(column(self._project, self._list, self._hint, self.form, STRETCH, gap=10))
        self._fill()

    def show_grants(self, listed: GrantsListed | None) -> None:
        """Show a project's grants, or with None, that no project is open."""
        if listed != self._listed:
            self._listed = listed
            self._fill()

    def _fill(self) -> None:
        listed, had_keyboard = self._listed, any(map(holds_keyboard, self._rows))
        for each in self._rows:
            discard(each)
        stored, written = (listed.stored, listed.written) if listed else ((), ())
        self._rows = [
            *map(self._stored_row, stored),
            *(self._row(rule, label(tr("From a rule"), "small")) for rule in written),
        ]
        for each in self._rows:
            self._list.addWidget(each)
        self._project.setText(listed.project if listed else tr("No project is open"))
        self._hint.setText(self._hint_text())
        self.form.setVisible(listed is not None)
        self.form.follow(stored)
        if had_keyboard:
            (self._rows[0] if stored else self.form).setFocus()

    def _stored_row(self, rule: str) -> QWidget:
        action = button(tr("Take back"))
        action.setAccessibleName(tr("Take back {rule}", rule=rule))
        action.clicked.connect(partial(self.take_back.emit, rule))
        made = self._row(rule, action)
        made.setFocusProxy(action)
        return made

    def _hint_text(self) -> str:
        if self._listed is None:
            return tr("Open a session in a project to see its grants.")
        if not self._rows:
            return tr(
                "Nothing is granted. When a command needs an env file, a variable, a server or a folder from outside "
                "the sandbox, you are offered it, and what you grant is listed here."
            )
        hint = tr("A background command keeps its files, variables and open connections until it ends.")
        where = tr("Remove a rule under Permissions, or in the project's own settings.")
        return f"{hint} {where}" if self._listed.written else hint

    def _row(self, rule: str, beside: QWidget) -> QWidget:
        words = column(paragraph(describe_grant(rule)), paragraph(rule, "code"), gap=2)
        if why := self._listed and dict(self._listed.unused).get(rule):
            words.addWidget(paragraph(tr("Not in use. {why}", why=why), "warning"))
        line = row(words, beside, margins=(14, 8, 10, 8))
        line.setStretch(0, 1)
        return frame("card", line)
