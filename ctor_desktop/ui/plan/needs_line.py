"""The review's line of what commands and checks wanted from outside the sandbox, with a box to grant each thing."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from ctor_desktop.language import plural, tr
from ctor_desktop.protocol.commands import SetGrant
from ctor_desktop.protocol.grants import SERVER_WHILE_PLANNING, describe_grant, leads_to_a_server
from ctor_desktop.protocol.state import SessionState
from ctor_desktop.ui.state.session import SessionView
from ctor_desktop.ui.widgets.basics import column, frame, paragraph
from ctor_desktop.ui.widgets.containers import Fold, Snug, holder
from ctor_desktop.ui.widgets.grant_boxes import GrantBox


class NeedsLine(Fold):
    """Is hidden until a command has wanted something, and folded until the person opens it."""

    def __init__(self, session: SessionView) -> None:
        self._list = column(gap=4)
        hint = tr("Tick a box to grant it to this project and try the checks again. Settings can take it back.")
        self._caution = paragraph(tr(SERVER_WHILE_PLANNING), "small")
        body = column(Snug(self._list, 130), paragraph(hint, "small"), self._caution, gap=6, margins=(12, 8, 12, 8))
        super().__init__("", holder(column(frame("card", body), margins=(0, 0, 0, 6))), unfolded=False)
        self._session = session
        self._boxes: dict[str, QCheckBox] = {}  # one stays after it is ticked, though no check wants it then
        self.heading.setAccessibleName(tr("What the checks need"))
        self.hide()

    def refresh(self) -> None:
        state = self._session.state
        wanted = state.wanted_grants if isinstance(state, SessionState) else []
        for rule in (rule for rule in wanted if rule not in self._boxes):
            self._list.addWidget(line := GrantBox(rule))
            self._boxes[rule] = line.box
            line.box.clicked.connect(partial(self._set_grant, rule))
        stored = self._session.grants.stored if self._session.grants else ()
        for rule, box in self._boxes.items():
            box.setChecked(rule in stored)
        lacking = [rule for rule in wanted if not self._boxes[rule].isChecked()]
        summary = plural(
            "The checks may need {n} thing from outside the sandbox",
            "The checks may need {n} things from outside the sandbox",
            len(lacking),
        )
        self.heading.setText(summary if lacking else tr("The checks have what they asked for"))
        self.heading.setAccessibleDescription(". ".join(map(describe_grant, lacking)))
        self._caution.setVisible(any(map(leads_to_a_server, self._boxes)))
        self.setVisible(bool(self._boxes))

    def _set_grant(self, rule: str) -> None:
        self._session.send(SetGrant, rule, self._boxes[rule].isChecked())
