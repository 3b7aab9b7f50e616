"""What a task or the whole run changed, file by file. A comment on its lines goes to the agent."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QSplitter, QWidget

from ctor_desktop.language import mark, tr
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol.commands import ShowChanges
from ctor_desktop.protocol.signals import ChangesShown, FileChange
from ctor_desktop.ui.desktop.launch import open_in_editor
from ctor_desktop.ui.plan.actions import icon_action, switch
from ctor_desktop.ui.plan.comment_box import CommentBox
from ctor_desktop.ui.plan.comments import quoted
from ctor_desktop.ui.plan.diff_table import DiffTable
from ctor_desktop.ui.plan.dock_state import DockState
from ctor_desktop.ui.richtext.diff_lines import Line, first_change
from ctor_desktop.ui.richtext.text import file_count, revealed
from ctor_desktop.ui.widgets.basics import STRETCH, ElidedLabel, column, frame, label, named, row, tooltip
from ctor_desktop.ui.widgets.containers import holder, holds_keyboard
from ctor_desktop.ui.widgets.icons import icon

LIST_WIDTH, LIST_HEIGHT = 170, 100
CODE_WIDTH = 480  # for each side; with less, the list of files moves above the diff
_CHANGING = (e.CallFinished, e.TaskClosed, e.TaskUndone, e.TaskRedone, e.RunFinished, e.TurnEnded, e.Rewound)


class ChangesPanel(QFrame):
    """The dock's page with a list of changed files, the chosen file's diff, and a box to comment on its lines."""

    def __init__(self, dock_state: DockState) -> None:
        super().__init__()
        self.setProperty("role", "page")
        self._dock_state, self._session = dock_state, dock_state.session
        self._task = ""
        self._work: object = None  # how far the work was when the changes were last asked for
        self._changes: tuple[FileChange, ...] | None = None  # None until they arrive
        self._shown: FileChange | None = None
        self._folder = ""  # the folder that the files' paths are relative to
        self._split = False
        self._about = ""  # the place and the quoted lines, which are sent before the comment
        self._title = ElidedLabel(role="heading")
        self._facts = named(tr("Summary of the changes"), ElidedLabel(role="small"))
        back = icon_action(tr("Back to the run"), "chevron-left", lambda: dock_state.turn_to("run"))
        views = switch(tr("Unified"), tr("Side by side"), self._set_split)
        heading = row(back, column(self._title, self._facts, gap=0), views, margins=(8, 6, 8, 6))
        heading.setStretch(1, 1)
        self._files = named(tr("Changed files"), QListWidget())
        self._files.setProperty("role", "files")
        self._files.setIconSize(QSize(16, 16))
        self._files.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self._files.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._files.currentRowChanged.connect(self._show_file)
        self._body = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._body.setProperty("role", "ruled")
        self._body.addWidget(self._files)
        self._body.addWidget(self._make_file())
        self._body.setStretchFactor(1, 1)
        self._body.setSizes([LIST_WIDTH, CODE_WIDTH])
        layout = column(frame("masthead", heading), self._body, gap=0)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setFocusProxy(self._table)
        self._session.streamed.connect(self._take)

    def refresh(self) -> None:
        """Ask the core for the changes if another task was chosen, or if files may have changed since."""
        run, (task, title) = self._session.state.run, self._dock_state.changes_of
        if task != self._task or run is None:
            self._task = task
            self._list(None if run else ())
        if run is None:
            return
        self._title.setText(title or run.progress.title)
        calls = sum(isinstance(each.event, _CHANGING) for each in self._session.records)
        work = task, run.path, calls
        if work != self._work:
            self._work = work
            self._session.send(ShowChanges, task)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dock_state.turn_to("run")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Put the list of files beside the diff if there is room, and otherwise above it."""
        sides = 2 if self._split else 1
        beside = self.width() >= LIST_WIDTH + CODE_WIDTH * sides
        orientation = Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
        if orientation != self._body.orientation():
            self._body.setOrientation(orientation)
            self._body.setSizes([LIST_WIDTH if beside else LIST_HEIGHT, 1])

    def _make_file(self) -> QWidget:
        self._path, self._unnamed = ElidedLabel(role="code"), label(tr("Not named in the plan"), "unnamed")
        self._opener = icon_action(tr("Open in your editor"), "external", self._open)
        self._table = DiffTable()
        self._table.lines_chosen.connect(self._follow_selection)
        self._box = CommentBox(tr("Comment on these lines"), tr("Send comment"))
        self._table.comment_wanted.connect(lambda: self._box.isVisible() and self._box.setFocus())
        self._box.field.setPlaceholderText(tr("Tell the agent about these lines"))
        self._box.submitted.connect(self._send)
        self._box.cancelled.connect(self._close_box)
        self._below = frame("footer", row(self._box, margins=(10, 10, 10, 10)))
        self._below.hide()
        name = frame("masthead", row(self._path, self._unnamed, STRETCH, self._opener, margins=(12, 2, 8, 2)))
        layout = column(name, self._table, self._table.sideways, self._below, gap=0)
        layout.setStretch(1, 1)
        return holder(layout)

    def _take(self, output: object) -> None:
        if isinstance(output, ChangesShown) and output.task == self._task:
            self._folder = output.folder
            if output.files != self._changes:
                self._list(output.files)

    def _list(self, changes: tuple[FileChange, ...] | None) -> None:
        self._changes, files = changes, changes or ()
        with QSignalBlocker(self._files):
            self._files.clear()
            for change in files:
                self._files.addItem(_item(change))
            paths = [change.path for change in files]
            self._files.setCurrentRow(paths.index(self._shown.path) if self._shown and self._shown.path in paths else 0)
        self._facts.setText(tr("Reading the changes…") if changes is None else _summary(changes))
        self._show_file()

    def _set_split(self, split: bool) -> None:
        self._split, self._shown = split, None
        self._arrange()
        self._show_file()

    def _show_file(self) -> None:
        change = self._changes[self._files.currentRow()] if self._changes else None
        self._unnamed.setVisible(bool(change and not change.named))
        self._opener.setVisible(change is not None)
        if change is None or change != self._shown:
            self._shown = change
            self._path.setText(revealed(change.path, prose=True) if change else "")
            diff = (change.diff or "\\ " + tr("It is not text, or too large to show.")) if change else ""
            self._table.show_diff(self._path.text(), diff, self._split)
            self._follow_selection()

    def _open(self) -> None:
        if self._shown:
            line = next((line.new for line in self._table.chosen_lines() if line.new), first_change(self._shown.diff))
            open_in_editor(Path(self._folder, self._shown.path), line)

    def _follow_selection(self) -> None:
        """Point the comment box at the selected lines.

        A comment that is begun keeps its lines until others are chosen.
        """
        if self._shown and (lines := self._table.chosen_lines()):
            place = _place(f"`{self._shown.path}`", lines)
            code = quoted("\n".join(line.sign + line.text[:500] for line in lines))
            self._about = tr("On {place}:", place=place) + f"\n\n{code}"
            self._box.set_subject(place.replace("`", ""))
            self._below.show()
        elif not self._box.field.toPlainText():
            self._below.hide()

    def _send(self) -> None:
        if text := self._box.field.toPlainText().strip():
            self._dock_state.send_message(f"{self._about}\n\n{text}")
            self._close_box()

    def _close_box(self) -> None:
        if holds_keyboard(self._box):
            self._table.setFocus()
        self._box.field.clear()
        self._table.clearSelection()
        self._below.hide()


def _place(path: str, lines: list[Line]) -> str:
    """Name the lines by their new numbers, or by their old ones if all of them were removed."""
    kept = [line.new for line in lines if line.new]
    first, *rest = kept or [line.old for line in lines]
    if rest:
        words = mark("{path}, lines {first}–{last}") if kept else mark("{path}, removed lines {first}–{last}")
        return tr(words, path=path, first=first, last=rest[-1])
    return tr(mark("{path}, line {first}") if kept else mark("{path}, removed line {first}"), path=path, first=first)


def _item(change: FileChange) -> QListWidgetItem:
    name = revealed(change.path, prose=True)
    item = QListWidgetItem(icon("file") if change.named else icon("warning", "warning"), name)
    whole = name if change.named else tr("{name}, not named in the plan", name=name)
    item.setToolTip(tooltip(whole))
    item.setData(Qt.ItemDataRole.AccessibleTextRole, whole)
    return item


def _count_lines(change: FileChange, sign: str, header: str) -> int:
    """Count the diff's lines that start with `sign`, but for the header. Parsing every diff would be slow."""
    return f"\n{change.diff}".count(f"\n{sign}") - change.diff.count(f"{header}{change.path}\n")


def _summary(changes: tuple[FileChange, ...]) -> str:
    if not changes:
        return tr("Nothing has changed.")
    added = sum(_count_lines(change, "+", "+++ b/") for change in changes)
    removed = sum(_count_lines(change, "-", "--- a/") for change in changes)
    unnamed = sum(not change.named for change in changes)
    facts = [file_count(len(changes)), f"+{added:,} −{removed:,}"]
    if unnamed:
        facts.append(tr("{count:,} not named in the plan", count=unnamed))
    return " · ".join(facts)
