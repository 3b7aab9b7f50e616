"""The commands that approving a plan lets run."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ctor_desktop.language import plural, tr
from ctor_desktop.ui.richtext.text import revealed
from ctor_desktop.ui.widgets.basics import button, column, label, paragraph, row, tooltip
from ctor_desktop.ui.widgets.containers import Snug

TALLEST = 104
PAGE = 20  # rows made at a time: a plan may have thousands, and each takes a millisecond or two
_UNBROKEN = re.compile(r"\S{24}(?=\S{8})")  # a label would cut a longer word off, not wrap it


class CommandList(QWidget):
    """Lists the plan's commands, each with a box that lets it run outside the sandbox."""

    changed = Signal()

    def __init__(self, commands: tuple[str, ...], exempt: list[str]) -> None:
        """`exempt` holds the commands whose boxes start ticked."""
        super().__init__()
        rows, more = column(gap=5), button(tr("Show more"), "quiet")
        title = plural("Approval lets {n} command run", "Approval lets {n} commands run", len(commands))
        self._list = Snug(column(rows, more, margins=(0, 0, 4, 4)), TALLEST)
        self.setLayout(column(label(title, "small"), self._list, gap=4, margins=(6, 4, 0, 0)))
        self._commands, self._rows, self._more = commands, rows, more
        self.ticked = set(exempt)  # one that a revision drops stays here, since it may come back
        more.clicked.connect(self._show_more)
        self._show_more()

    @property
    def exempt(self) -> tuple[str, ...]:
        """The commands of this plan that may run outside the sandbox."""
        return tuple(command for command in self._commands if command in self.ticked)

    def showEvent(self, event: QShowEvent) -> None:
        """Halve the list's height in a low window, to leave room for the plan."""
        self._list.setMaximumHeight(TALLEST if self.window().height() >= 720 else TALLEST // 2)

    def _show_more(self) -> None:
        shown = self._rows.count()
        for command in self._commands[shown : shown + PAGE]:
            self._add(command)
        self._more.setHidden(shown + PAGE >= len(self._commands))

    def _add(self, command: str) -> None:
        box = QCheckBox(tr("Run outside the sandbox"))
        box.setChecked(command in self.ticked)
        box.setProperty("role", "small")
        box.setAccessibleName(tr("Run {command} outside the sandbox", command=command))
        box.setToolTip(tooltip(tr("Run this check outside the sandbox, with all of your rights.")))
        box.toggled.connect(lambda: self.ticked.symmetric_difference_update({command}))
        box.toggled.connect(self.changed)
        line = row(paragraph(_UNBROKEN.sub("\\g<0>\u200b", revealed(command)), "code"), box)
        line.setStretch(0, 1)
        line.setAlignment(box, Qt.AlignmentFlag.AlignTop)
        self._rows.addLayout(line)
