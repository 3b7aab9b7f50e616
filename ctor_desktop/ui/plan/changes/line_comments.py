"""The person's comments on lines of a diff. They are gathered, and sent together."""

import contextlib
import json
import re
from dataclasses import asdict, dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from ctor_desktop.language import mark, plural, tr
from ctor_desktop.modes import Mode
from ctor_desktop.ui.plan.actions import action, icon_action
from ctor_desktop.ui.plan.comments import QUOTED_LINES
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.richtext.diff_lines import Line
from ctor_desktop.ui.richtext.text import shortened
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, Glyph, column, row, tooltip
from ctor_desktop.ui.widgets.containers import Snug, discard, holder

LIST_HEIGHT = 96
QUOTED_CHARACTERS = 500  # of each line


@dataclass(frozen=True)
class LineComment:
    """A remark on some lines of a file's diff."""

    path: str
    place: str  # the file and the lines' numbers, in words
    code: str  # the lines, each after its sign
    of_run: bool  # they are work that the session's run has committed
    text: str = ""

    @classmethod
    def on(cls, path: str, lines: list[Line], of_run: bool) -> "LineComment":
        code = "\n".join(line.sign + line.text[:QUOTED_CHARACTERS] for line in lines)
        return cls(path, _place(f"`{path}`", lines), code, of_run)

    @property
    def subject(self) -> str:
        return self.place.replace("`", "")

    @property
    def worded(self) -> str:
        """The comment as it is sent to the agent, under the lines that it concerns."""
        return tr("On {place}:", place=self.place) + f"\n\n{_fenced(self.code)}\n\n{self.text}"


class CommentTray(QWidget):
    """Lists the comments that have not been sent, and saves them at every change."""

    edit_wanted = Signal(object)  # a comment, which has left the list

    def __init__(self, dock_state: DockState) -> None:
        super().__init__()
        self._dock_state, self._session = dock_state, dock_state.session
        self._comments: list[LineComment] = []
        self._begun: LineComment | None = None
        with contextlib.suppress(ValueError, TypeError):
            self._comments = [LineComment(**each) for each in json.loads(self._session.saved.line_comments)]
        self._rows = holder(column())
        self._list = column(self._rows)
        self._hint = ElidedLabel(role="small")
        self._sender = action("", self._send, "primary")
        self.setLayout(column(Snug(self._list, LIST_HEIGHT), row(self._hint, STRETCH, self._sender), gap=4))
        self._show()

    def add(self, comment: LineComment) -> None:
        self._keep([*self._comments, comment])

    def keep_begun(self, comment: LineComment | None) -> None:
        """Save the comment that is being written, so that it is in the list after a restart."""
        self._begun = comment
        self._save()

    def refresh(self) -> None:
        self.setVisible(bool(self._comments))
        self._sender.setText(plural("Send {n:,} comment", "Send {n:,} comments", len(self._comments)))
        self._hint.setText(tr("They become one more task, checked as the others were.") if self._is_follow_up else "")

    @property
    def _is_follow_up(self) -> bool:
        state = self._session.state
        over = state.run is not None and state.run.finished and state.mode is not Mode.PLAN
        return over and all(comment.of_run for comment in self._comments)

    def _send(self) -> None:
        text = "\n\n".join(comment.worded for comment in self._comments)
        self._dock_state.send_message(f"/follow-up\n\n{text}" if self._is_follow_up else text)
        self._keep([])

    def _remove(self, place: int) -> None:
        self._sender.setFocus()  # or Qt would pass the keyboard on to any button
        self._keep(self._comments[:place] + self._comments[place + 1 :])

    def _edit(self, place: int) -> None:
        comment = self._comments[place]
        self._remove(place)
        self.edit_wanted.emit(comment)

    def _keep(self, comments: list[LineComment]) -> None:
        self._comments = comments
        self._save()
        self._session.changed.emit()
        self._show()

    def _save(self) -> None:
        kept = [asdict(each) for each in (*self._comments, self._begun) if each]
        self._session.saved.line_comments = json.dumps(kept) if kept else ""
        self._session.save()

    def _show(self) -> None:
        rows = holder(column(*(self._row(place) for place in range(len(self._comments))), gap=0))
        self._list.replaceWidget(self._rows, rows)
        discard(self._rows)
        self._rows = rows
        self.refresh()

    def _row(self, place: int) -> QLayout:
        comment = self._comments[place]
        text = ElidedLabel(shortened(comment.text, 300))
        text.setToolTip(tooltip(comment.text))
        edit = icon_action(tr("Edit comment {number}", number=place + 1), "edit", partial(self._edit, place))
        remove = icon_action(tr("Delete comment {number}", number=place + 1), "close", partial(self._remove, place))
        line = row(Glyph("chat", "accent", 14), ElidedLabel(comment.subject, "small"), text, edit, remove, gap=6)
        line.setStretch(2, 1)
        return line


def _fenced(code: str) -> str:
    """Return the first lines of a diff as markdown's code block, whose fence is longer than any that they hold."""
    lines = code.split("\n")
    fence = "`" + max(["``", *re.findall("`+", code)], key=len)
    return "\n".join([f"{fence}diff", *lines[:QUOTED_LINES], *(["…"] if lines[QUOTED_LINES:] else []), fence])


def _place(path: str, lines: list[Line]) -> str:
    """Name the lines by their new numbers, or by their old ones if all of them were removed."""
    kept = [line.new for line in lines if line.new]
    first, *rest = kept or [line.old for line in lines]
    if rest:
        words = mark("{path}, lines {first}–{last}") if kept else mark("{path}, removed lines {first}–{last}")
        return tr(words, path=path, first=first, last=rest[-1])
    return tr(mark("{path}, line {first}") if kept else mark("{path}, removed line {first}"), path=path, first=first)
