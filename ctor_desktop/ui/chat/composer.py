"""The box that a person types a message in."""

import re
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QBuffer, QEvent, QMetaMethod, QMimeData, QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QFocusEvent, QHideEvent, QImage, QImageWriter, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from ctor_desktop.language import tr
from ctor_desktop.ui.chat.completions import Completions
from ctor_desktop.ui.chat.recall import Recall
from ctor_desktop.ui.richtext.background import in_background

MAX_LINES = 10
MAX_MENTION = 300

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_MENTION = re.compile(r'(?<![A-Za-z0-9_@])@("[^"]*|[^\s"]*)$')


class MessageEdit(QPlainTextEdit):
    """A text box that grows with its text, completes commands and @ mentions, and recalls earlier messages."""

    submitted = Signal()
    shift_tabbed = Signal()
    paths_wanted = Signal(str)  # what is typed of a mention, to be answered by `show_paths`
    image_pasted = Signal(bytes)  # a PNG, to be kept and then named by `mention`

    def __init__(self, name: str, commands: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._commands = commands or {}
        self._completions: Completions | None = None
        self._query: str | None = None  # what follows the @ of the mention that is being typed
        self._history: Sequence[str] = ()
        self._recall: Recall | None = None  # while an earlier message stands in for the draft
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QPlainTextEdit { background: transparent; border: none; padding: 0; }")
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._leave_mention)

    def set_commands(self, commands: Mapping[str, str]) -> None:
        self._commands = commands

    def set_history(self, messages: Sequence[str]) -> None:
        """Set the earlier messages that Up and Down go through, oldest first."""
        self._history = list(messages)

    def show_paths(self, query: str, paths: Sequence[str]) -> None:
        """Offer these paths in answer to `paths_wanted`, unless the person has typed on since."""
        if query == self._query:
            self._show(tr("Files"), dict.fromkeys(paths, ""))

    def mention(self, path: str) -> None:
        """Insert an @ mention of the path at the cursor."""
        before = self.document().characterAt(self.textCursor().selectionStart() - 1)
        space = "" if before.isspace() or before == "\0" else " "  # Qt gives a NUL before the text's start
        self.insertPlainText(f"{space}{_written(path)} ")
        self.ensureCursorVisible()

    def sizeHint(self) -> QSize:
        document, height = self.document(), 0.0
        cap = MAX_LINES * self.fontMetrics().lineSpacing()
        block = document.firstBlock()
        while block.isValid() and height < cap:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        # The last block's rectangle holds the bottom margin already.
        return QSize(super().sizeHint().width(), int(min(height, cap) + document.documentMargin()) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        """Handle the box's own keys.

        Qt gives Tab to the focus chain, and Esc to shortcuts, before `keyPressEvent` sees them.
        """
        if isinstance(event, QKeyEvent) and not self._composing():
            if event.type() == QEvent.Type.KeyPress and self._obey(event):
                return True
            if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Escape and self._offered():
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ENTER:  # an Enter that gets this far belongs to the input method
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or (source.hasImage() and self._is_connected(self.image_pasted))

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Paste files as mentions, a picture as an attachment, and anything else as plain text.

        Where both text and a picture are offered, the text wins, as for a spreadsheet's cells. The picture wins if the
        text is only its address, as from a browser.
        """
        words = source.hasText() and not re.fullmatch(r"(?:https?|data|blob):\S+\s*", source.text())
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            for path in files:
                self.mention(path)
        elif source.hasImage() and not words and self._is_connected(self.image_pasted):
            if not (image := QImage(source.imageData())).isNull():
                in_background(self, lambda: _png(image), self.image_pasted.emit)
        else:
            self.insertPlainText(source.text())
            self.ensureCursorVisible()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._withdraw()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._withdraw()
        if self._recall and self._recall.draft:  # the box's text is what gets saved as the draft
            self._return_to_draft()
        super().hideEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._offered():
            self._offer()

    def _composing(self) -> bool:
        """Whether an input method is in the middle of a word."""
        return bool(self.textCursor().block().layout().preeditAreaText())

    def _obey(self, event: QKeyEvent) -> bool:
        """Act on a key that has a meaning in this box, and return whether it had one."""
        key, shift = event.key(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if (key == Qt.Key.Key_Backtab or (key == Qt.Key.Key_Tab and shift)) and not (
            event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.shift_tabbed.emit()
        elif key in _ENTER and shift:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif (offered := self._offered()) and self._obey_in_list(offered, key):
            pass
        elif key in _ENTER:
            self._withdraw()
            self.submitted.emit()
        elif key in _STEPS and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return self._walk_history(_STEPS[key])
        else:
            return False
        return True

    def _obey_in_list(self, offered: Completions, key: int) -> bool:
        """Act on a key that works the open list of completions, and return whether it did."""
        typed = self.toPlainText() if self._query is None else self._query
        if key in _STEPS:
            offered.move_by(_STEPS[key])
        elif key == Qt.Key.Key_Escape:
            self._withdraw()
        elif key == Qt.Key.Key_Tab or (key in _ENTER and offered.choice() != typed):
            self._complete(offered.choice())
        else:
            return False
        return True

    def _walk_history(self, step: int) -> bool:
        """Show an older or newer message, and return whether one was shown.

        This happens for Up on the first line and Down on the last, and for both in a message that was just recalled.
        """
        text, cursor, move = self.toPlainText(), self.textCursor(), QTextCursor.MoveOperation
        fresh = self._recall and self._recall.text == text and cursor.atEnd()
        if not fresh and cursor.movePosition(move.Up if step < 0 else move.Down):
            return False
        recall = self._recall or Recall(self._history, text)
        if not recall.move(step, text):
            return False
        self._put(recall.text)
        self._recall = recall if recall.away else None
        return True

    def _put(self, text: str) -> None:
        self._recall = None
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self._withdraw()

    def _changed(self) -> None:
        if self._recall and self.document().isEmpty():  # wait until whoever emptied the box is done
            QTimer.singleShot(0, self, self._return_to_draft)
        self._offer()

    def _return_to_draft(self) -> None:
        """Put the draft back, unless that would throw away what the person wrote into a recalled message."""
        if self._recall and self.toPlainText() in ("", self._recall.text):
            self._put(self._recall.draft)

    def _is_connected(self, signal: SignalInstance) -> bool:
        return self.isSignalConnected(QMetaMethod.fromSignal(signal))

    def _typed_mention(self) -> re.Match[str] | None:
        """The unfinished @ mention that ends at the cursor, if there is one."""
        cursor = self.textCursor()
        start = max(cursor.block().position(), cursor.position() - MAX_MENTION)
        cursor.setPosition(cursor.position())
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        return _MENTION.search(cursor.selectedText())

    def _offered(self) -> Completions | None:
        """The list of completions, if it is open."""
        return self._completions if self._completions and self._completions.isVisible() else None

    def _offer(self) -> None:
        """Open, update or close the list of completions to suit what is typed."""
        if self.hasFocus() and (mention := self._typed_mention()):
            self._query = mention[1].removeprefix('"')
            self.paths_wanted.emit(self._query)
            return
        self._withdraw()
        typed = self.toPlainText() if self.document().characterCount() < 100 else ""
        # After a space the person is writing an argument, until its first letters match.
        if typed.startswith("/") and not typed.endswith(" ") and self.hasFocus():
            self._show(tr("Commands"), {name: what for name, what in self._commands.items() if name.startswith(typed)})

    def _show(self, name: str, choices: Mapping[str, str]) -> None:
        if self._completions is None:
            self._completions = Completions()
            self._completions.chosen.connect(self._complete)
            self.destroyed.connect(self._completions.deleteLater)
        self._completions.offer(name, choices, self)

    def _withdraw(self) -> None:
        """Close the list of completions."""
        self._query = None
        if offered := self._offered():
            offered.hide()

    def _leave_mention(self) -> None:
        if self._query is not None and not self._typed_mention():
            self._withdraw()

    def _complete(self, choice: str) -> None:
        """Replace the mention or command that is being typed with the choice."""
        cursor = self.textCursor()
        if self._query is not None and (mention := self._typed_mention()):
            length = len(mention[0].encode("utf-16-le", "surrogatepass")) // 2  # as Qt counts
            start, end = cursor.position() - length, cursor.position()
            while (after := self.document().characterAt(end)).isalnum() or after in "./_-":  # the rest of the word
                end += 1
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(f"{_written(choice)} ")
        else:
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(f"{choice} ")
        self.setTextCursor(cursor)


def _written(path: str) -> str:
    return f'@"{path}"' if re.search(r"\s", path) else f"@{path}"


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
