"""The box that a person types a message in."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QMimeData, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from ctor_desktop.ui.chat.completions import Completions

MAX_LINES = 10

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class MessageEdit(QPlainTextEdit):
    submitted = Signal()
    shift_tabbed = Signal()
    paths_wanted = Signal(str)
    image_pasted = Signal(bytes)

    def __init__(self, name: str, commands: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self._commands = commands or {}
        self._completions: Completions | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("QPlainTextEdit { background: transparent; border: none; padding: 0; }")
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.textChanged.connect(self._offer)

    def set_commands(self, commands: Mapping[str, str]) -> None:
        self._commands = commands

    def set_history(self, messages: Sequence[str]) -> None:
        """Oldest first."""
        self._history = list(messages)

    def show_paths(self, query: str, paths: Sequence[str]) -> None:
        self._paths = query, paths

    def mention(self, path: str) -> None:
        self.insertPlainText(f'@"{path}" ' if " " in path else f"@{path} ")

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
        """Qt gives Tab to the focus chain, and Esc to shortcuts, before `keyPressEvent` sees them."""
        if isinstance(event, QKeyEvent) and not self._composing():
            if event.type() == QEvent.Type.KeyPress and self._obey(event):
                return True
            if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Escape and self._offered():
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ENTER:  # here, Enter is the input method's
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        files = [url.toLocalFile() for url in source.urls() if url.isLocalFile()]
        self.insertPlainText(" ".join(files) or source.text())
        self.ensureCursorVisible()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._withdraw()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._withdraw()
        super().hideEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._offered():
            self._offer()

    def _composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def _obey(self, event: QKeyEvent) -> bool:
        key, shift = event.key(), event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if (key == Qt.Key.Key_Backtab or (key == Qt.Key.Key_Tab and shift)) and not (
            event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.shift_tabbed.emit()
        elif key in _ENTER and shift:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif (offered := self._offered()) and self._obey_for(offered, key):
            pass
        elif key in _ENTER:
            self._withdraw()
            self.submitted.emit()
        else:
            return False
        return True

    def _obey_for(self, offered: Completions, key: int) -> bool:
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            offered.move_by(1 if key == Qt.Key.Key_Down else -1)
        elif key == Qt.Key.Key_Escape:
            offered.hide()
        elif key == Qt.Key.Key_Tab or (key in _ENTER and offered.command() != self.toPlainText()):
            self._complete(offered.command())
        else:
            return False
        return True

    def _offered(self) -> Completions | None:
        return self._completions if self._completions and self._completions.isVisible() else None

    def _offer(self) -> None:
        typed = self.toPlainText() if self.document().characterCount() < 100 else ""
        # After a space the person is writing an argument, until its first letters match.
        wanted = typed.startswith("/") and not typed.endswith(" ") and self.hasFocus()
        matches = {name: what for name, what in self._commands.items() if wanted and name.startswith(typed)}
        if not matches:
            self._withdraw()
            return
        if self._completions is None:
            self._completions = Completions()
            self._completions.chosen.connect(self._complete)
            self.destroyed.connect(self._completions.deleteLater)
        self._completions.offer(matches, self.window(), self.mapTo(self.window(), QPoint(0, 0)))

    def _withdraw(self) -> None:
        if offered := self._offered():
            offered.hide()

    def _complete(self, command: str) -> None:
        self.selectAll()
        self.insertPlainText(f"{command} ")
        self.moveCursor(QTextCursor.MoveOperation.End)
